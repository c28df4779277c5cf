# The optional parts are left out below where their targets are missing, which must not hide a renamed target.
if(PROJECT_IS_TOP_LEVEL AND TARGET kedge::text)
  if(TARGET LibXml2::LibXml2 AND NOT TARGET kedge::html)
    message(SEND_ERROR "1.1 had the target kedge::html wherever ICU and libxml2 were found")
  endif()
  if(NOT DEFINED KEDGE_STEMMER_LIBRARY OR (TARGET nlohmann_json::nlohmann_json AND NOT DEFINED KEDGE_CSV_LIBRARY))
    message(SEND_ERROR "1.1 had the cache variables KEDGE_STEMMER_LIBRARY and KEDGE_CSV_LIBRARY")
  endif()
  if(KEDGE_STEMMER_LIBRARY AND KEDGE_STEMMER_INCLUDE_DIR AND NOT TARGET kedge::stemming)
    message(SEND_ERROR "1.1 had the target kedge::stemming wherever ICU and libstemmer were found")
  endif()
  if(KEDGE_CSV_LIBRARY AND KEDGE_CSV_INCLUDE_DIR AND TARGET nlohmann_json::nlohmann_json AND NOT TARGET kedge::tables)
    message(SEND_ERROR "1.1 had the target kedge::tables wherever ICU, libcsv and nlohmann-json were found")
  endif()
endif()

set(subjects option_fields result_fields corpus effects fit model regularizers tokens scores files saved_models)
file(STRINGS headers.txt headers REGEX "^kedge/")
set(parts gzip text html stemming tables)
set(their_headers io/gzip text/ text/html text/snowball "text/(table\\.|json_lines)")
foreach(part pattern IN ZIP_LISTS parts their_headers)
  if(TARGET kedge::${part})
    list(APPEND subjects ${part})
    target_link_libraries(kedge-release-1.0 PRIVATE kedge::${part})
  else()
    list(FILTER headers EXCLUDE REGEX "^kedge/${pattern}")
  endif()
endforeach()
if(TARGET kedge::html AND TARGET kedge::stemming)
  list(APPEND subjects saved_stems)
endif()
list(TRANSFORM subjects REPLACE ".+" "program/\\0.cpp" OUTPUT_VARIABLE sources)
list(TRANSFORM headers REPLACE "^([^ ]+) .*" "#include <\\1>")
list(JOIN headers "\n" includes)
file(CONFIGURE OUTPUT headers.cpp CONTENT "@includes@\n" @ONLY)

# Both programs instantiate much the same templates, so these files join the one translation unit of 1.0, at its end.
target_sources(kedge-release-1.0 PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/headers.cpp)

# The script of 1.0 reads the list that lies beside it.
configure_file(../1.0/headers.cmake headers.cmake COPYONLY)
configure_file(headers.txt headers.txt COPYONLY)
add_test(NAME "1.1: each header gives its names"
  COMMAND ${CMAKE_COMMAND} -DINCLUDE=${PROJECT_SOURCE_DIR}/include -P ${CMAKE_CURRENT_BINARY_DIR}/headers.cmake)

if(TARGET kedge-cli)
  add_test(NAME "1.1: each command takes its flags"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${CMAKE_COMMAND} $<TARGET_FILE:kedge-cli>)
endif()
