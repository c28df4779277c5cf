kedge_find_or_fetch(nlohmann_json https://github.com/nlohmann/json.git 3.11.3)
if(TARGET kedge::text)
  kedge_add_text_parts()  # again, as nlohmann-json may only now have been downloaded
endif()
foreach(part gzip tables html stemming)
  if(NOT TARGET kedge::${part})
    message(WARNING "The kedge command is left out, as kedge::${part} is missing. It needs zlib, ICU, libcsv, libxml2 and "
      "libstemmer (Debian: zlib1g-dev libicu-dev libcsv-dev libxml2-dev libstemmer-dev)")
    return()
  endif()
endforeach()
find_package(Threads REQUIRED)
kedge_find_or_fetch(CLI11 https://github.com/CLIUtils/CLI11.git 2.4.2)

# A library, so that the tests can run the commands in their own process. Most of the time to compile goes on Eigen's
# templates, so the files are compiled in three batches.
set(fit_sources category_output.cpp cluster.cpp fit_command.cpp fit_options.cpp fit_succession.cpp guide_flags.cpp progress.cpp
  regularizer_flags.cpp token_flags.cpp)
set(file_sources apply_commands.cpp column_flags.cpp effects_command.cpp effects_output.cpp formats.cpp input.cpp
  model_commands.cpp output.cpp output_files.cpp report_command.cpp score_command.cpp segments_command.cpp topics_command.cpp)
add_library(kedge-commands STATIC parser/command_line.cpp failure.cpp flag_names.cpp raw_text.cpp signals.cpp ${fit_sources} ${file_sources})
kedge_configure_target(kedge-commands)
set_source_files_properties(${fit_sources} PROPERTIES UNITY_GROUP fit)
set_source_files_properties(${file_sources} PROPERTIES UNITY_GROUP files)
set_target_properties(kedge-commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(kedge-commands PUBLIC .)
target_link_libraries(kedge-commands
  PRIVATE CLI11::CLI11 kedge::compiled kedge::gzip kedge::html kedge::stemming kedge::tables Threads::Threads
  PUBLIC nlohmann_json::nlohmann_json)

if(TARGET kedge::mpi)
  target_link_libraries(kedge-commands PRIVATE kedge::mpi)
  target_compile_definitions(kedge-commands PRIVATE KEDGE_WITH_MPI)
endif()

kedge_add_program(kedge-cli main.cpp)
target_link_libraries(kedge-cli PRIVATE kedge-commands)
set_target_properties(kedge-cli PROPERTIES OUTPUT_NAME kedge)

if(KEDGE_INSTALL)
  # Optional, so that the headers can be installed without building anything.
  install(TARGETS kedge-cli OPTIONAL)
endif()
