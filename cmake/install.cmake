include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(kedge_config_dir ${CMAKE_INSTALL_DATADIR}/cmake/kedge)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/kedge-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(TARGETS kedge EXPORT kedge-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT kedge-targets NAMESPACE kedge:: DESTINATION ${kedge_config_dir})
install(DIRECTORY include/kedge DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES cmake/kedge-config.cmake cmake/kedge-optional.cmake
  ${PROJECT_BINARY_DIR}/kedge-config-version.cmake DESTINATION ${kedge_config_dir})
install(DIRECTORY cmake/compiled DESTINATION ${kedge_config_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME kedge-${PROJECT_VERSION})
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES [[/[.]git]] "^${PROJECT_SOURCE_DIR}/build")
  include(CPack)
endif()
