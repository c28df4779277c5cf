# A project that uses kedge: fetched if KEDGE_REPOSITORY is given, otherwise installed.
cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES CXX)

if(KEDGE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(kedge GIT_REPOSITORY ${KEDGE_REPOSITORY} GIT_TAG ${KEDGE_TAG})
  FetchContent_MakeAvailable(kedge)
else()
  find_package(kedge 1.0 REQUIRED)
  link_libraries(kedge::compiled)
endif()

foreach(target kedge-tests kedge-cli kedge-bench example-demo)
  if(TARGET ${target})
    message(FATAL_ERROR "kedge added ${target} to a project that only uses it")
  endif()
endforeach()

add_executable(consumer main.cpp topics.cpp)
target_link_libraries(consumer PRIVATE kedge::kedge)
target_compile_options(consumer PRIVATE -Wall -Wextra -Wconversion -Werror)
