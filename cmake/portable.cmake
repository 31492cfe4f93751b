# The library and the program as WebAssembly, for `make studio`. Nothing here is built by default, so `make` needs
# none of its tools. docs/webassembly.md says how it fits together.
set(CARTWRIGHT_EMSCRIPTEN_CLANG clang-14 CACHE STRING "The clang that Emscripten uses")
set(CARTWRIGHT_EMSCRIPTEN_AR llvm-ar-14 CACHE STRING "Its archiver")
set(CARTWRIGHT_EMSCRIPTEN_SYSROOT /usr/share/emscripten/cache/sysroot CACHE PATH "Emscripten's C library")

set(port ${PROJECT_SOURCE_DIR}/port)
set(portable ${PROJECT_BINARY_DIR}/portable)
set(fetched ${portable}/sources)

# These are the flags that emcc gives clang. Starting emcc for each file would triple the time.
set(portable_flags --target=wasm32-unknown-emscripten --sysroot=${CARTWRIGHT_EMSCRIPTEN_SYSROOT}
    "-isystem${CARTWRIGHT_EMSCRIPTEN_SYSROOT}/include/compat" -mllvm -enable-emscripten-sjlj
    -O2 -mbulk-memory -msign-ext -mnontrapping-fptoint -ffp-contract=off -D_GNU_SOURCE)

# Appends the objects to the list named LIST.
function(portable_compile list)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS;DEPENDS")
    foreach(source IN LISTS arg_SOURCES)
        file(RELATIVE_PATH relative ${PROJECT_SOURCE_DIR} ${source})
        string(MAKE_C_IDENTIFIER ${relative} stem)
        set(object ${portable}/objects/${stem}.o)
        # A fetched source does not exist yet, so only the depfile names it.
        add_custom_command(OUTPUT ${object} DEPENDS ${portable}/sources.stamp ${arg_DEPENDS} DEPFILE ${object}.d
            COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${CARTWRIGHT_EMSCRIPTEN_CLANG} ${portable_flags} ${library_headers}
                    ${arg_FLAGS} -MD -MF ${object}.d -c ${source} -o ${object}
            COMMENT "Compiling ${relative} for Emscripten" VERBATIM)
        list(APPEND ${list} ${object})
    endforeach()
    set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# Our own sources. A file in port/ takes the place of the one with the same path in src/.
function(portable_compile_own list)
    foreach(source IN LISTS ARGN)
        string(REPLACE ${PROJECT_SOURCE_DIR}/src/ ${port}/ replacement ${source})
        if(replacement IN_LIST port_sources)
            set(source ${replacement})
        endif()
        get_source_file_property(definitions ${source} COMPILE_DEFINITIONS)
        portable_compile(${list} SOURCES ${source} FLAGS -std=c11 -Wall -Wextra ${portable_werror}
            -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}
            -I${PROJECT_BINARY_DIR}/generated -D$<IF:$<BOOL:${definitions}>,${definitions},_GNU_SOURCE>)
    endforeach()
    set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# Writes OUTPUT, a loader in JavaScript, and its module beside it. Above -O1 emcc runs wasm-opt, which is slow.
function(portable_link output)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OBJECTS;FLAGS")
    string(REGEX REPLACE "\\.js$" .wasm module ${output})
    add_custom_command(OUTPUT ${output} ${module} DEPENDS ${arg_OBJECTS} ${portable}/library.a ${port}/imports.js
        COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs
                emcc -O1 ${arg_OBJECTS} ${portable}/library.a -o ${output} --js-library ${port}/imports.js
                -Wl,--wrap=g_array_sort,--wrap=g_ptr_array_sort,--stack-first
                -Wl,--wrap=g_slist_free_full,--wrap=g_list_free_full
                -sASSERTIONS=0 -sMODULARIZE
                -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sTOTAL_STACK=8MB -sWASM_BIGINT ${arg_FLAGS}
        COMMENT "Linking ${module}" VERBATIM)
endfunction()

if(CARTWRIGHT_WERROR)
    set(portable_werror -Werror)
endif()
file(MAKE_DIRECTORY ${portable}/objects)
file(GLOB_RECURSE port_sources CONFIGURE_DEPENDS ${port}/*.c)
include(${port}/libraries.cmake)

portable_compile_own(portable_objects ${library_sources})
get_source_file_property(resource_files ${CARTWRIGHT_RESOURCE_TABLE} OBJECT_DEPENDS)
portable_compile(portable_objects SOURCES ${CARTWRIGHT_RESOURCE_TABLE} DEPENDS ${resource_files}
                 FLAGS -Wno-unused-command-line-argument)
list(JOIN portable_objects "\"\n\"" object_list)
file(CONFIGURE OUTPUT ${portable}/objects.txt CONTENT "\"${object_list}\"\n")
add_custom_command(OUTPUT ${portable}/library.a DEPENDS ${portable_objects} ${portable}/objects.txt
    COMMAND ${CMAKE_COMMAND} -E rm -f ${portable}/library.a
    COMMAND ${CARTWRIGHT_EMSCRIPTEN_AR} rcsT ${portable}/library.a @${portable}/objects.txt VERBATIM)
portable_compile_own(glib_objects ${port}/glib.c)

# The studio.
set(page ${PROJECT_BINARY_DIR}/studio.html)
set(licence_files ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/LICENSE-FONTS ${portable}/LICENSE-LIBRARIES)
portable_compile_own(studio_objects ${PROJECT_SOURCE_DIR}/src/studio/studio_wasm.c)
portable_link(${portable}/studio.js OBJECTS ${studio_objects} ${glib_objects}
              FLAGS --no-entry -sENVIRONMENT=worker -sEXPORTED_RUNTIME_METHODS=UTF8ToString,allocateUTF8
                    -sEXPORTED_FUNCTIONS=_malloc,_free,_cw_files_count,_cw_files_path,_cw_files_find,_cw_files_free)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS web/studio/*)
add_custom_command(OUTPUT ${page}
    DEPENDS ${portable}/studio.js ${page_sources} ${licence_files} scripts/bundle-studio.mjs package-lock.json
    COMMAND node ${PROJECT_SOURCE_DIR}/scripts/bundle-studio.mjs ${PROJECT_VERSION} ${portable}/studio.js ${page}
            ${licence_files} VERBATIM)

# The npm package.
set(package ${portable}/npm)
portable_compile_own(program_objects ${program_sources})
portable_link(${package}/program.js OBJECTS ${program_objects} ${glib_objects}
              FLAGS -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sINVOKE_RUN=0
                    -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0 -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV)
configure_file(${port}/npm/package.json.in ${package}/package.json @ONLY)
file(GLOB package_files CONFIGURE_DEPENDS ${port}/npm/*.mjs README.md)
list(APPEND package_files ${licence_files} ${page})
set(tarball ${PROJECT_BINARY_DIR}/cartwright-${PROJECT_VERSION}.tgz)
add_custom_command(OUTPUT ${tarball} DEPENDS ${package}/program.js ${package}/package.json ${package_files}
    COMMAND ${CMAKE_COMMAND} -E copy ${package_files} ${package}
    COMMAND npm pack --loglevel=error --no-update-notifier --pack-destination ${PROJECT_BINARY_DIR}
    WORKING_DIRECTORY ${package} VERBATIM)

add_custom_target(studio DEPENDS ${tarball})
