cmake_minimum_required(VERSION 3.22)
project(cartwright VERSION 0.2.0 LANGUAGES C ASM)

option(CARTWRIGHT_WERROR "Treat compiler warnings as errors" ON)
option(CARTWRIGHT_SANITIZE "Build with AddressSanitizer and UBSan, and define the libFuzzer targets (needs clang)" OFF)
option(BUILD_TESTING "Define the tests and benchmarks" ON)

include(cmake/compiler.cmake)
include(cmake/resources.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
set(CARTWRIGHT_PC_MODULES glib-2.0 jansson libpng libjpeg freetype2 zlib libzstd)
pkg_check_modules(DEPENDENCIES REQUIRED IMPORTED_TARGET ${CARTWRIGHT_PC_MODULES})
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)

# What every piece of host code is compiled and linked with.
add_library(cartwright_settings INTERFACE)
target_include_directories(cartwright_settings INTERFACE include src .)
target_compile_definitions(cartwright_settings INTERFACE _GNU_SOURCE)
target_link_libraries(cartwright_settings INTERFACE PkgConfig::DEPENDENCIES Threads::Threads gif m)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c engine/world/*.c engine/arena/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/|_wasm\\.c$")
add_library(cartwright_objects OBJECT ${library_sources} ${CARTWRIGHT_RESOURCE_TABLE})
target_link_libraries(cartwright_objects PUBLIC cartwright_settings)
set_source_files_properties(src/base/version.c PROPERTIES COMPILE_DEFINITIONS VERSION="${PROJECT_VERSION}")

# The program, tests and benchmarks link this copy, whose internal names are visible.
add_library(cartwright_internal STATIC $<TARGET_OBJECTS:cartwright_objects>)
target_link_libraries(cartwright_internal PUBLIC cartwright_settings)

include(cmake/program.cmake)
if(BUILD_TESTING)
    enable_testing()
    include(cmake/tests.cmake)
endif()

file(GLOB parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
foreach(part IN LISTS parts)
    include(${part})
endforeach()

cartwright_embed_folder(content)
cartwright_embed_folder(web studio)
cartwright_write_resource_table()

include(cmake/portable.cmake)
