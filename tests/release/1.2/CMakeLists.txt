set(subjects option_fields calls saved_models)
if(TARGET kedge::text)
  list(APPEND subjects text)
endif()
list(TRANSFORM subjects REPLACE ".+" "program/\\0.cpp" OUTPUT_VARIABLE sources)
target_sources(kedge-release-1.0 PRIVATE ${sources})

if(TARGET kedge-cli)
  add_test(NAME "1.2: each command takes its flags"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${CMAKE_COMMAND} $<TARGET_FILE:kedge-cli>)
endif()
