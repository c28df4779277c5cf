# Compiles and runs the programs that the generated reference shows. Each would instantiate the same templates, so they
# are joined into one unoptimised program, whose argument names the one to run.
file(GLOB programs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/reference/*.cpp)
set(parts kedge::compiled)

# Links kedge::PART, or else leaves out the programs that need it.
macro(kedge_reference_needs part names)
  if(TARGET kedge::${part})
    list(APPEND parts kedge::${part})
  else()
    list(FILTER programs EXCLUDE REGEX "/(${names})[.]cpp$")
  endif()
endmacro()
kedge_reference_needs(text "read_text|read_text_folder|read_mallet|text_collector|text_inferencer")
kedge_reference_needs(tables "read_table|read_json_lines")
kedge_reference_needs(mpi mpi_fit)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${programs})
set(scratch ${CMAKE_CURRENT_BINARY_DIR}/reference-scratch)
file(MAKE_DIRECTORY ${scratch})
set(definitions "#include <string_view>\n")
set(calls "")
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  file(READ ${program} text)
  string(REPLACE "int main()" "void run_${name}()" text "${text}")
  string(APPEND definitions "#line 1 \"${program}\"\n${text}")
  string(APPEND calls "  if (name == \"${name}\") { run_${name}(); return 0; }\n")

  set(launcher "")
  if(name STREQUAL "mpi_fit")
    if(NOT MPIEXEC_EXECUTABLE)
      continue()
    endif()
    set(launcher ${CMAKE_CURRENT_SOURCE_DIR}/mpi/launch ${MPIEXEC_EXECUTABLE} 2)
  endif()
  add_test(NAME reference-${name}
    COMMAND ${launcher} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:kedge-reference-programs> ${name})
  set_tests_properties(reference-${name} PROPERTIES FAIL_REGULAR_EXPRESSION "[ -]nan|[ -]inf[ \n]")
  # Open MPI keeps sockets in the temporary folder, and their paths must be short.
  if(NOT launcher)
    set_tests_properties(reference-${name} PROPERTIES ENVIRONMENT "TMPDIR=${scratch};OMP_NUM_THREADS=1")
  endif()
endforeach()

file(CONFIGURE OUTPUT reference_programs.cpp @ONLY CONTENT [[
@definitions@
int main(int argc, char** argv) {
  const std::string_view name = argc == 2 ? argv[1] : "";
@calls@  return 2;
}
]])
kedge_add_program(kedge-reference-programs ${CMAKE_CURRENT_BINARY_DIR}/reference_programs.cpp)
target_compile_options(kedge-reference-programs PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_link_libraries(kedge-reference-programs PRIVATE ${parts})
