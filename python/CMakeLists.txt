# What pip builds for ../pyproject.toml: the shared library, placed inside the package.
cmake_minimum_required(VERSION 3.22)
project(cartwright_wheel LANGUAGES NONE)

set(CARTWRIGHT_LIBRARY "" CACHE FILEPATH "A libcartwright.so of this checkout that is built already")
if(NOT CARTWRIGHT_LIBRARY)
    include(ExternalProject)
    set(CARTWRIGHT_LIBRARY ${PROJECT_BINARY_DIR}/library/libcartwright.so)
    ExternalProject_Add(library SOURCE_DIR ${PROJECT_SOURCE_DIR}/.. BINARY_DIR ${PROJECT_BINARY_DIR}/library
        CMAKE_ARGS -DBUILD_TESTING=OFF -DCARTWRIGHT_WERROR=OFF
        BUILD_COMMAND ${CMAKE_COMMAND} --build . --target cartwright_shared
        INSTALL_COMMAND "" USES_TERMINAL_BUILD ON)
endif()

# A wheel cannot hold links, and COPY_FILE follows them.
set(copy ${PROJECT_BINARY_DIR}/libcartwright.so.0)
install(CODE "file(COPY_FILE [[${CARTWRIGHT_LIBRARY}]] [[${copy}]])")
install(FILES ${copy} DESTINATION cartwright)
