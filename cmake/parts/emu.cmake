# The emulator core: its flags, and the same sources as the play page's wasm module.
include(${CMAKE_CURRENT_LIST_DIR}/wasm.cmake)

file(GLOB emu_sources CONFIGURE_DEPENDS src/emu/*.c)
cartwright_wasm(player SOURCES ${emu_sources} src/run/player_wasm.c src/run/battery.c engine/world/checksums.c)

# These checks keep the interpreter's registers in memory, which makes it ten times slower to compile. Its
# accesses to the machine's memory are still checked.
if(CARTWRIGHT_SANITIZE)
    set_source_files_properties(src/emu/cpu.c PROPERTIES COMPILE_OPTIONS
        "-fno-sanitize=null,alignment,object-size;-fno-sanitize-address-use-after-scope")
endif()
