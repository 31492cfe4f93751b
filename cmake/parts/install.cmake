# The libraries that others link, `make install`, and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_library(cartwright_shared SHARED $<TARGET_OBJECTS:cartwright_objects>)
target_link_libraries(cartwright_shared PRIVATE cartwright_settings)
set_target_properties(cartwright_shared PROPERTIES OUTPUT_NAME cartwright VERSION ${PROJECT_VERSION} SOVERSION 0)

# Joining the objects into one lets every name but the public ones be made local, so that none can clash.
add_custom_command(
    OUTPUT libcartwright.a
    COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:cartwright_internal> -o cartwright.o
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=cw_* cartwright.o
    COMMAND ${CMAKE_AR} rcs libcartwright.a cartwright.o
    DEPENDS cartwright_internal VERBATIM)
add_custom_command(
    OUTPUT cartwright.1.gz cartwright.bash
    COMMAND cartwright manpage > cartwright.1
    COMMAND gzip -9nf cartwright.1
    COMMAND cartwright completion > cartwright.bash
    DEPENDS cartwright)
add_custom_target(release_files ALL DEPENDS libcartwright.a cartwright.1.gz cartwright.bash)

# Both package files find the prefix from their own place, so an installed tree can move.
file(RELATIVE_PATH PREFIX_FROM_PC /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
set(PRIVATE_LIBRARIES ${DEPENDENCIES_LIBRARIES} gif m pthread)
list(TRANSFORM PRIVATE_LIBRARIES PREPEND -l)
list(JOIN PRIVATE_LIBRARIES " " PRIVATE_LIBS)
configure_file(cmake/cartwright.pc.in cartwright.pc @ONLY)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cartwright)
configure_package_config_file(cmake/cartwright-config.cmake.in cartwright-config.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(cartwright-config-version.cmake COMPATIBILITY AnyNewerVersion)

# Debian wants every licence in one file.
set(licences LICENSE LICENSE-FONTS)
file(READ LICENSE own_licence)
file(READ LICENSE-FONTS fonts_licence)
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${own_licence}\n${fonts_licence}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${licences})

set(built ${PROJECT_BINARY_DIR})
install(TARGETS cartwright cartwright_shared)
install(DIRECTORY include/cartwright TYPE INCLUDE)
install(FILES ${built}/libcartwright.a TYPE LIB)
install(FILES ${built}/cartwright.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${built}/cartwright-config.cmake ${built}/cartwright-config-version.cmake DESTINATION ${package_folder})
install(FILES ${built}/cartwright.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${built}/cartwright.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME cartwright)
install(FILES README.md ${licences} ${built}/copyright TYPE DOC)
install(FILES ${built}/studio.html DESTINATION share/cartwright OPTIONAL)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(DIRECTORY python/cartwright python/cartwright_gym DESTINATION lib/python3/dist-packages PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Cartwright contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "make Game Boy games and find out whether they work")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Generates role-playing games as GB Studio projects, compiles and proves them,\nand playtests any ROM. Includes the C library and its headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, xdg-utils")
include(CPack)

if(BUILD_TESTING)
    add_test(NAME installed COMMAND ${PROJECT_SOURCE_DIR}/tests/system/installed.sh ${PROJECT_SOURCE_DIR} ${built})
    set_tests_properties(installed PROPERTIES LABELS system TIMEOUT 900)
endif()
