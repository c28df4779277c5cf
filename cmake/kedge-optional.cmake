# What depends on the user's machine. The library is only headers, so an installed copy decides this when it is found,
# not when it was installed. Some find modules define their targets even when they fail, so only _FOUND variables tell.

function(kedge_use_openmp core)
  if(NOT DEFINED KEDGE_OPENMP OR KEDGE_OPENMP)
    find_package(OpenMP QUIET COMPONENTS CXX)
    if(OpenMP_CXX_FOUND)
      target_link_libraries(${core} INTERFACE $<BUILD_INTERFACE:OpenMP::OpenMP_CXX>)
    endif()
  endif()
endfunction()

# It may be called many times, from any folder. The parts are imported targets, which a user's install(EXPORT) refers to
# by name. They are global, so that a parent folder sees them too.
function(kedge_add_optional_parts)
  find_package(ZLIB QUIET)
  if(ZLIB_FOUND)
    kedge_add_part(gzip ZLIB::ZLIB)
  endif()
  find_package(ICU QUIET COMPONENTS uc data)
  if(ICU_FOUND AND TARGET ICU::uc AND TARGET ICU::data)
    kedge_add_part(text ICU::uc ICU::data)
  endif()
  # Looking for MPI compiles test programs, so it is done only on request.
  if(KEDGE_MPI OR "mpi" IN_LIST kedge_FIND_COMPONENTS)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI QUIET COMPONENTS CXX)
    if(MPI_CXX_FOUND)
      kedge_add_part(mpi MPI::MPI_CXX)
    endif()
  endif()

  # One for the whole project, built only if something links it.
  if(NOT TARGET kedge-compiled)
    add_library(kedge-compiled STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compiled_fit.cpp)
    target_link_libraries(kedge-compiled PUBLIC kedge::kedge)
    target_compile_definitions(kedge-compiled INTERFACE KEDGE_COMPILED)
    set_target_properties(kedge-compiled PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_SCAN_FOR_MODULES OFF)
  endif()
  kedge_add_part(compiled kedge-compiled)
endfunction()

# kedge_add_part(NAME LIBRARY...) defines kedge::NAME, unless it exists already.
function(kedge_add_part name)
  if(NOT TARGET kedge::${name})
    add_library(kedge::${name} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(kedge::${name} INTERFACE kedge::kedge ${ARGN})
  endif()
endfunction()
