# The emulator core: its flags for the host, and the same sources as the player page's wasm module.
include(${CMAKE_CURRENT_LIST_DIR}/wasm.cmake)

# These passes of GCC's merge the interpreter's many jumps into a few, which the processor predicts badly.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    set_source_files_properties(src/emu/cpu.c PROPERTIES COMPILE_OPTIONS "-fno-crossjumping;-fno-gcse")
endif()

file(GLOB emu_sources CONFIGURE_DEPENDS src/emu/*.c)
cartwright_wasm(player SOURCES ${emu_sources})
