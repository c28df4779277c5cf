# Provides Eigen3::Eigen: the parent project's, else an installed one, else a download of its headers.
if(TARGET Eigen3::Eigen)
  return()
endif()

# No version is asked for, because no one request matches both Eigen 3.4.0 and Eigen 5.
find_package(Eigen3 CONFIG QUIET)
if(Eigen3_FOUND AND Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "kedge needs Eigen 3.4 or newer, but found ${Eigen3_VERSION} in ${Eigen3_DIR}")
elseif(NOT Eigen3_FOUND)
  include(FetchContent)
  # SOURCE_SUBDIR names a folder that does not exist, so that Eigen's own CMake code, which would add its targets
  # and hundreds of installed files to the parent project, never runs.
  FetchContent_Declare(kedge_eigen
    URL https://gitlab.com/libeigen/eigen/-/archive/5.0.1/eigen-5.0.1.tar.gz
    URL_HASH SHA256=e9c326dc8c05cd1e044c71f30f1b2e34a6161a3b6ecf445d56b53ff1669e3dec
    SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(kedge_eigen)
  add_library(Eigen3::Eigen INTERFACE IMPORTED)
  target_include_directories(Eigen3::Eigen INTERFACE ${kedge_eigen_SOURCE_DIR})
endif()
