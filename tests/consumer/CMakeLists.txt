# A project that uses kedge: fetched if KEDGE_REPOSITORY is given, otherwise installed and found by each folder.
cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES CXX)

if(KEDGE_REPOSITORY)
  set(KEDGE_INSTALL ON)  # for a project that exports a library which links kedge
  set(KEDGE_MPI ON)
  include(FetchContent)
  FetchContent_Declare(kedge GIT_REPOSITORY ${KEDGE_REPOSITORY} GIT_TAG ${KEDGE_TAG} OVERRIDE_FIND_PACKAGE)
  FetchContent_MakeAvailable(kedge)
endif()

add_compile_options(-Wall -Wextra -Wconversion -Werror)
add_subdirectory(library)
add_subdirectory(program)

# This folder never calls find_package.
add_executable(parent parent.cpp)
target_link_libraries(parent PRIVATE kedge::gzip kedge::text kedge::mpi)
if(NOT TARGET kedge::compiled)
  message(FATAL_ERROR "kedge::compiled is hidden from the parent of the folder that found it")
endif()
if(NOT KEDGE_REPOSITORY)
  target_link_libraries(parent PRIVATE kedge::compiled)
endif()

foreach(target kedge-tests kedge-cli kedge-bench example-demo)
  if(TARGET ${target})
    message(FATAL_ERROR "kedge added ${target} to a project that only uses it")
  endif()
endforeach()
