# What pip builds for ../pyproject.toml: the shared library, placed inside the package.
cmake_minimum_required(VERSION 3.22)
project(cartwright_wheel LANGUAGES NONE)

set(CARTWRIGHT_LIBRARY "" CACHE FILEPATH "A libcartwright.so of this checkout that is built already")
option(CARTWRIGHT_WERROR "Treat compiler warnings as errors" OFF)
if(NOT CARTWRIGHT_LIBRARY)
    include(ExternalProject)
    # pip's own folder is new each time. In the checkout, ccache and a second install can reuse what was compiled.
    get_filename_component(root .. ABSOLUTE)
    set(CARTWRIGHT_LIBRARY ${root}/build-pip/libcartwright.so)
    ExternalProject_Add(library SOURCE_DIR ${root} BINARY_DIR ${root}/build-pip
        CMAKE_ARGS -DBUILD_TESTING=OFF -DCARTWRIGHT_WERROR=${CARTWRIGHT_WERROR}
        BUILD_COMMAND ${CMAKE_COMMAND} --build . --target cartwright_shared
        INSTALL_COMMAND "" USES_TERMINAL_BUILD ON)
endif()

# A wheel cannot hold links, and COPY_FILE follows them.
set(copy ${PROJECT_BINARY_DIR}/libcartwright.so.0)
install(CODE "file(COPY_FILE [[${CARTWRIGHT_LIBRARY}]] [[${copy}]])")
install(FILES ${copy} DESTINATION cartwright)
