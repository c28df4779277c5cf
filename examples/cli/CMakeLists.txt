kedge_find_or_fetch(CLI11 https://github.com/CLIUtils/CLI11.git v2.4.2)
kedge_find_or_fetch(nlohmann_json https://github.com/nlohmann/json.git v3.11.3)

# A library, so that the tests can run the commands in their own process.
add_library(kedge-commands STATIC command_line.cpp fit_command.cpp input.cpp model_commands.cpp output.cpp
  regularizer_flags.cpp score_command.cpp)
kedge_configure_target(kedge-commands)
target_include_directories(kedge-commands PUBLIC .)
target_link_libraries(kedge-commands PRIVATE CLI11::CLI11 PUBLIC nlohmann_json::nlohmann_json)
target_compile_definitions(kedge-commands PRIVATE KEDGE_VERSION_TEXT="${PROJECT_VERSION}")
if(TARGET kedge::gzip)
  target_link_libraries(kedge-commands PRIVATE kedge::gzip)
  target_compile_definitions(kedge-commands PRIVATE KEDGE_HAS_GZIP)
endif()

kedge_add_program(kedge-cli main.cpp)
target_link_libraries(kedge-cli PRIVATE kedge-commands)
set_target_properties(kedge-cli PROPERTIES OUTPUT_NAME kedge)

if(KEDGE_INSTALL)
  # Optional, so that the headers can be installed without building anything.
  install(TARGETS kedge-cli OPTIONAL)
endif()
