# The target kedge-reference writes BUILD/reference/html/index.html. It fails if a public name has no comment.
find_package(Doxygen 1.9.4 QUIET)
if(DOXYGEN_FOUND)
  set(kedge_reference_dir ${PROJECT_BINARY_DIR}/reference)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/Doxyfile.in ${kedge_reference_dir}/Doxyfile @ONLY)
  add_custom_target(kedge-reference
    COMMAND ${CMAKE_COMMAND} -E rm -rf html xml
    COMMAND Doxygen::doxygen Doxyfile
    COMMAND ${CMAKE_COMMAND} -DXML_DIR=${kedge_reference_dir}/xml -P ${CMAKE_CURRENT_LIST_DIR}/check_comments.cmake
    WORKING_DIRECTORY ${kedge_reference_dir}
    COMMENT "Writing ${kedge_reference_dir}/html/index.html"
    VERBATIM)
endif()
