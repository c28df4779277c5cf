kedge_find_or_fetch(Catch2 https://github.com/catchorg/Catch2.git 3.7.1)
if(catch2_SOURCE_DIR)
  list(APPEND CMAKE_MODULE_PATH ${catch2_SOURCE_DIR}/extras)
  # Under a compiler whose default is C++14, it would be built without the code that prints a string_view.
  target_compile_features(Catch2 PUBLIC cxx_std_20)
  # Its macros compare numbers of different types, and kedge's warnings are not meant for them.
  target_include_directories(Catch2 SYSTEM INTERFACE $<BUILD_INTERFACE:${catch2_SOURCE_DIR}/src>)
endif()
include(Catch)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
if(NOT TARGET kedge-commands)
  list(FILTER sources EXCLUDE REGEX "/cli/[^/]*$")
endif()
if(NOT TARGET kedge::gzip)
  list(FILTER sources EXCLUDE REGEX "/(gzip|real_data)[^/]*$")
endif()

list(FILTER sources EXCLUDE REGEX "/(mpi|faults)/[^/]*$|/release/")
if(NOT TARGET kedge::text)
  list(FILTER sources EXCLUDE REGEX "/text/[^/]*$")
endif()
foreach(part html stemming tables)
  if(NOT TARGET kedge::${part})
    list(FILTER sources EXCLUDE REGEX "/text/${part}_test.cpp$")
  endif()
endforeach()

kedge_add_program(kedge-tests ${sources})
# Most of the time to compile goes on instantiating the same templates, so the files are compiled in three batches.
set(stage_sources ${sources})
list(FILTER stage_sources INCLUDE REGEX "/(anchors|artm|core|regularizers|scores|tokens)/[^/]*$")
set(text_sources ${sources})
list(FILTER text_sources INCLUDE REGEX "/(effects|text)/[^/]*$|/cli/(effects|fuzz_cases|raw_text)_test")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP whole)
set_source_files_properties(${stage_sources} PROPERTIES UNITY_GROUP stages)
set_source_files_properties(${text_sources} PROPERTIES UNITY_GROUP text)
set_target_properties(kedge-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(kedge-tests PRIVATE .)
target_compile_definitions(kedge-tests PRIVATE KEDGE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
if((CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES "-stdlib=") AND Catch2_VERSION VERSION_LESS 3)
  # The installed main is for the machine that builds, and its usual standard library.
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  target_sources(kedge-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  set(catch_main Catch2::Catch2)
else()
  set(catch_main Catch2::Catch2WithMain)
endif()
target_link_libraries(kedge-tests PRIVATE ${catch_main}
  $<TARGET_NAME_IF_EXISTS:kedge-commands> $<TARGET_NAME_IF_EXISTS:kedge::gzip> $<TARGET_NAME_IF_EXISTS:kedge::text>
  $<TARGET_NAME_IF_EXISTS:kedge::html> $<TARGET_NAME_IF_EXISTS:kedge::stemming> $<TARGET_NAME_IF_EXISTS:kedge::tables>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Eigen's assertions stay on in every build type, and -O1 halves the time to compile.
  target_compile_options(kedge-tests PRIVATE -UNDEBUG $<$<CONFIG:Release>:-O1>)
endif()
catch_discover_tests(kedge-tests PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")

if(TARGET kedge-cli)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    add_test(NAME "the command in pipes, under limits and after signals"
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/check $<TARGET_FILE:kedge-cli>)
  endif()
  add_test(NAME "the report works in Chromium" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser/check $<TARGET_FILE:kedge-cli>)
  set_tests_properties("the report works in Chromium" PROPERTIES SKIP_RETURN_CODE 77)
endif()

# It stands in for glibc's malloc, which a sanitizer does too.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__GLIBC__ cstdlib KEDGE_HAS_GLIBC)
if(TARGET kedge-commands AND KEDGE_HAS_GLIBC AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  kedge_add_program(kedge-fault-tests faults/allocation_test.cpp faults/faults_test.cpp faults/injection.cpp)
  target_include_directories(kedge-fault-tests PRIVATE .)
  target_compile_definitions(kedge-fault-tests PRIVATE KEDGE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(kedge-fault-tests PRIVATE -O0)
  target_link_libraries(kedge-fault-tests PRIVATE Catch2::Catch2WithMain kedge-commands)
  catch_discover_tests(kedge-fault-tests)
endif()

if(TARGET kedge::mpi AND TARGET kedge-cli AND MPIEXEC_EXECUTABLE)
  kedge_add_program(kedge-mpi-tests mpi/mpi_test.cpp)
  target_include_directories(kedge-mpi-tests PRIVATE .)
  target_compile_definitions(kedge-mpi-tests PRIVATE KEDGE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(kedge-mpi-tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  target_link_libraries(kedge-mpi-tests PRIVATE Catch2::Catch2WithMain kedge::compiled kedge::mpi)
  set(launch ${CMAKE_CURRENT_SOURCE_DIR}/mpi/launch ${MPIEXEC_EXECUTABLE})
  foreach(ranks 1 2 3)
    add_test(NAME "the library on ${ranks} MPI ranks" COMMAND ${launch} ${ranks} $<TARGET_FILE:kedge-mpi-tests>)
  endforeach()
  add_test(NAME "the command on MPI ranks"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/mpi/check ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:kedge-cli>)
endif()

add_test(NAME "the report's header is made from its files"
  COMMAND ${CMAKE_COMMAND} -DCHECK=ON -P ${PROJECT_SOURCE_DIR}/cmake/report/embed.cmake)

include(reference.cmake)
add_subdirectory(release)
add_subdirectory(manual)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_test(NAME "a wrong functor's error names the member" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/functors/check
    ${CMAKE_CXX_COMPILER} "-I$<JOIN:$<TARGET_PROPERTY:kedge-tests,INCLUDE_DIRECTORIES>,;-I>" COMMAND_EXPAND_LISTS)
endif()

foreach(example IN LISTS KEDGE_EXAMPLES)
  add_test(NAME ${example} COMMAND ${example})
  set_tests_properties(${example} PROPERTIES FAIL_REGULAR_EXPRESSION "[ -]nan|[ -]inf[ \n]")
endforeach()
