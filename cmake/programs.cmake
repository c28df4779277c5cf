# Settings for kedge's own programs. None of them reaches a project that links kedge::kedge.
function(kedge_configure_target target)
  target_link_libraries(${target} PRIVATE kedge::kedge)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
      $<$<BOOL:${KEDGE_WERROR}>:-Werror>)
  endif()
  # With -march=native on an AVX-512 machine, GCC 12 warns falsely inside its own intrinsics header.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_FLAGS MATCHES "-march")
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
  endif()
endfunction()

function(kedge_add_program target)
  add_executable(${target} ${ARGN})
  kedge_configure_target(${target})
endfunction()

# Takes an installed package, or else downloads the given version. Either way, it sets <package>_VERSION.
macro(kedge_find_or_fetch package repository version)
  find_package(${package} CONFIG QUIET)
  if(NOT ${package}_FOUND)
    include(FetchContent)
    FetchContent_Declare(${package} GIT_REPOSITORY ${repository} GIT_TAG v${version} GIT_SHALLOW ON)
    FetchContent_MakeAvailable(${package})
    set(${package}_VERSION ${version})
  endif()
endmacro()
