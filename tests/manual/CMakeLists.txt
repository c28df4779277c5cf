# Checks the manual's links, runs its commands, and compiles its C++ as one file.
find_program(KEDGE_AWK awk)
find_program(KEDGE_BASH bash)
if(NOT KEDGE_AWK OR NOT KEDGE_BASH)
  message(STATUS "The manual is not tested, as awk or bash is missing")
  return()
endif()
set(root ${PROJECT_SOURCE_DIR})

add_test(NAME "the manual's links lead somewhere" COMMAND ${root}/tests/links/check ${root})

if(TARGET kedge-cli AND NOT CMAKE_CROSSCOMPILING)
  foreach(page README.md examples/manual/command.md examples/manual/walks/csv.md examples/manual/walks/categories.md)
    add_test(NAME "the commands of ${page} run" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:kedge-cli> ${page})
  endforeach()
endif()

# The blocks of a story follow each other in one function, and those of a program make up a whole file. Both are run.
set(stories README.md examples/manual/guide.md)
set(programs examples/manual/walks/eigen-matrix.md examples/manual/walks/regularizer.md)

# The blocks of a reference page are only compiled. They use every optional library.
set(reference)
set(parts kedge::gzip kedge::html kedge::stemming kedge::tables)
if(TARGET kedge::gzip AND TARGET kedge::html AND TARGET kedge::stemming AND TARGET kedge::tables)
  file(GLOB reference CONFIGURE_DEPENDS RELATIVE ${root} ${root}/examples/manual/*.md)
  list(REMOVE_ITEM reference ${stories})
  if(TARGET kedge::mpi)
    list(APPEND parts kedge::mpi)
  else()
    list(FILTER reference EXCLUDE REGEX "/mpi[.]md$")
  endif()
else()
  set(parts)
endif()

set(source ${CMAKE_CURRENT_BINARY_DIR}/manual.cpp)
set(pages ${stories} ${programs} ${reference})
list(TRANSFORM pages PREPEND ${root}/)
add_custom_command(OUTPUT ${source}
  COMMAND ${KEDGE_AWK} -v out=${source} -f ${CMAKE_CURRENT_SOURCE_DIR}/extract.awk
    kind=story ${stories} kind=program ${programs} kind=reference ${reference}
  WORKING_DIRECTORY ${root} DEPENDS extract.awk ${pages} COMMENT "Extracting the manual's C++" VERBATIM)

kedge_add_program(kedge-manual ${source})
target_include_directories(kedge-manual PRIVATE .)
target_link_libraries(kedge-manual PRIVATE kedge::compiled ${parts})
# A block may show a result that it never uses, or declare a name again.
target_compile_options(kedge-manual PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0 -Wno-unused -Wno-shadow>)

foreach(page IN LISTS stories programs)
  string(MAKE_C_IDENTIFIER ${page} folder)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  add_test(NAME "the C++ of ${page} runs" COMMAND kedge-manual ${page} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  set_tests_properties("the C++ of ${page} runs" PROPERTIES FAIL_REGULAR_EXPRESSION "(^|[ \n-])(nan|inf)[ \n]")
endforeach()
