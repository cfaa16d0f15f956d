include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Headers suit every architecture, so the package files go under share/.
set(wend_config_dir "${CMAKE_INSTALL_DATADIR}/cmake/wend")

install(DIRECTORY include/wend DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES src/wend.cpp src/wend_cuda.cu DESTINATION "${CMAKE_INSTALL_DATADIR}/wend")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/wend")
install(TARGETS wend EXPORT wend-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT wend-targets NAMESPACE wend:: DESTINATION "${wend_config_dir}")
write_basic_package_version_file(wend-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/wend-config.cmake cmake/wend-compiled.cmake cmake/wend-cuda.cmake
  "${PROJECT_BINARY_DIR}/wend-config-version.cmake" DESTINATION "${wend_config_dir}")

# wend.pc finds the headers from its own place, so an installation can be moved or unpacked anywhere.
file(RELATIVE_PATH wend_pc_to_include
  "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/wend.pc.in wend.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/wend.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")

if(NOT wend_is_top)
  return()
endif()

if(wend_programs)
  install(TARGETS ${wend_programs})
endif()
install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)

set(CPACK_GENERATOR TGZ)
find_program(WEND_DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(WEND_DPKG_SHLIBDEPS)
if(WEND_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_VENDOR "The wend authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION "The headers, CMake and pkg-config files, programs and manual.")
set(CPACK_PACKAGE_FILE_NAME wend-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "${PROJECT_SOURCE_DIR}/(\\.git(/|$)|\\.cache/|build[^/]*/)")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
