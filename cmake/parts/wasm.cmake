# cartwright_wasm(NAME SOURCES file... [EXPORTS function...])
#
# Compiles freestanding C (paths from the repository's root) to WebAssembly, and embeds it as the resource
# "wasm/NAME.wasm". It exports its memory, every function marked CW_API or otherwise given default visibility,
# and EXPORTS. There is no C library, but __builtin_memcpy, __builtin_memmove and __builtin_memset work.
# Parts are read in alphabetical order, so a part that calls this first includes this file.
include_guard(GLOBAL)
find_program(WASM_CLANG clang REQUIRED)

function(cartwright_wasm name)
    cmake_parse_arguments(PARSE_ARGV 1 wasm "" "" "SOURCES;EXPORTS")
    set(folder ${PROJECT_BINARY_DIR}/wasm)
    file(MAKE_DIRECTORY ${folder}/${name})
    set(flags --target=wasm32 -mbulk-memory -msign-ext -std=c11 -O2 -ffreestanding -fvisibility=hidden
              -ffp-contract=off -Wall -Wextra $<$<BOOL:${CARTWRIGHT_WERROR}>:-Werror>
              -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR})
    foreach(source IN LISTS wasm_SOURCES)
        get_filename_component(source ${source} ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
        file(RELATIVE_PATH relative ${PROJECT_SOURCE_DIR} ${source})
        string(MAKE_C_IDENTIFIER ${relative} stem)
        set(object ${folder}/${name}/${stem}.o)
        add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d
                           COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${WASM_CLANG} ${flags} -MD -MF ${object}.d
                                   -c ${source} -o ${object}
                           COMMENT "Compiling ${relative} to wasm" COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND objects ${object})
    endforeach()
    list(TRANSFORM wasm_EXPORTS PREPEND -Wl,--export=)
    add_custom_command(OUTPUT ${folder}/${name}.wasm DEPENDS ${objects}
                       COMMAND ${WASM_CLANG} --target=wasm32 -nostdlib ${objects} ${wasm_EXPORTS}
                               -Wl,--no-entry,--export-dynamic,--strip-all,--stack-first,-z,stack-size=262144
                               -o ${folder}/${name}.wasm
                       COMMENT "Linking ${name}.wasm" VERBATIM)
    cartwright_embed(wasm/${name}.wasm ${folder}/${name}.wasm)
endfunction()
