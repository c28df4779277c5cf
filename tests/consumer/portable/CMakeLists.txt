# A project that needs only Eigen, so that it builds for any platform. It fetches kedge if KEDGE_REPOSITORY is given.
cmake_minimum_required(VERSION 3.24)
project(portable LANGUAGES CXX)

if(KEDGE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(kedge GIT_REPOSITORY ${KEDGE_REPOSITORY} GIT_TAG ${KEDGE_TAG})
  FetchContent_MakeAvailable(kedge)
else()
  find_package(kedge 1.1 REQUIRED)
endif()

add_executable(portable main.cpp)
target_compile_options(portable PRIVATE -Wall -Wextra -Wconversion -Werror)
target_link_libraries(portable PRIVATE kedge::kedge)

enable_testing()
add_test(NAME portable COMMAND portable)
