# Adds the parts that depend on what the user's machine has. The library is only headers, so an installed copy
# decides this when it is found, not when it was installed.
function(kedge_add_optional_parts core)
  if(NOT DEFINED KEDGE_OPENMP OR KEDGE_OPENMP)
    find_package(OpenMP QUIET COMPONENTS CXX)
    if(TARGET OpenMP::OpenMP_CXX)
      target_link_libraries(${core} INTERFACE $<BUILD_INTERFACE:OpenMP::OpenMP_CXX>)
    endif()
  endif()

  find_package(ZLIB QUIET)
  kedge_add_part(gzip ZLIB::ZLIB)
  find_package(ICU QUIET COMPONENTS uc data)
  kedge_add_part(text ICU::uc ICU::data)
  # Looking for MPI compiles test programs, so it is done only on request.
  if(KEDGE_MPI OR "mpi" IN_LIST kedge_FIND_COMPONENTS)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI QUIET COMPONENTS CXX)
    kedge_add_part(mpi MPI::MPI_CXX)
  endif()

  # Built only if something links it.
  add_library(kedge-compiled STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compiled_fit.cpp)
  add_library(kedge::compiled ALIAS kedge-compiled)
  target_link_libraries(kedge-compiled PUBLIC kedge::kedge)
  target_compile_definitions(kedge-compiled INTERFACE KEDGE_COMPILED)
  set_target_properties(kedge-compiled PROPERTIES CXX_SCAN_FOR_MODULES OFF)
endfunction()

# Defines kedge::<name> if the library that it needs was found.
function(kedge_add_part name library)
  if(TARGET ${library} AND NOT TARGET kedge::${name})
    add_library(kedge-${name} INTERFACE)
    add_library(kedge::${name} ALIAS kedge-${name})
    target_link_libraries(kedge-${name} INTERFACE kedge::kedge ${library} ${ARGN})
  endif()
endfunction()
