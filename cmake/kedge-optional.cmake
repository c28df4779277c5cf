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
endfunction()

# Defines kedge::<name> if the library that it needs was found.
function(kedge_add_part name library)
  if(TARGET ${library} AND NOT TARGET kedge::${name})
    add_library(kedge-${name} INTERFACE)
    add_library(kedge::${name} ALIAS kedge-${name})
    target_link_libraries(kedge-${name} INTERFACE kedge::kedge ${library} ${ARGN})
  endif()
endfunction()
