kedge_find_or_fetch(Catch2 https://github.com/catchorg/Catch2.git v3.7.1)
if(catch2_SOURCE_DIR)
  list(APPEND CMAKE_MODULE_PATH ${catch2_SOURCE_DIR}/extras)
endif()
include(Catch)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
if(NOT TARGET kedge-commands)
  list(FILTER sources EXCLUDE REGEX "/cli/[^/]*$")
endif()
if(NOT TARGET kedge::gzip)
  list(FILTER sources EXCLUDE REGEX "/(gzip|real_data)[^/]*$")
endif()

kedge_add_program(kedge-tests ${sources})
target_include_directories(kedge-tests PRIVATE .)
target_compile_definitions(kedge-tests PRIVATE KEDGE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(kedge-tests PRIVATE Catch2::Catch2WithMain
  $<TARGET_NAME_IF_EXISTS:kedge-commands> $<TARGET_NAME_IF_EXISTS:kedge::gzip>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Eigen's assertions stay on in every build type, and -O1 halves the time to compile.
  target_compile_options(kedge-tests PRIVATE -UNDEBUG $<$<CONFIG:Release>:-O1>)
endif()
catch_discover_tests(kedge-tests PROPERTIES SKIP_REGULAR_EXPRESSION "KEDGE_DATA is not set")

foreach(example IN LISTS KEDGE_EXAMPLES)
  add_test(NAME ${example} COMMAND ${example})
  set_tests_properties(${example} PROPERTIES FAIL_REGULAR_EXPRESSION "[ -]nan|[ -]inf[ \n]")
endforeach()
