# The arena page's wasm module: the engine, and all of src/arena that needs no C library.
include(${CMAKE_CURRENT_LIST_DIR}/wasm.cmake)

set(arena_folders engine/arena src/arena/rules src/arena/judge src/arena/learn src/arena/page src/arena/play src/arena/wasm)
list(TRANSFORM arena_folders APPEND /*.c)
file(GLOB arena_sources CONFIGURE_DEPENDS ${arena_folders})
cartwright_wasm(arena SOURCES ${arena_sources})

# The working game of the critique.
cartwright_embed(examples/three-colours.rules ${PROJECT_SOURCE_DIR}/examples/three-colours.rules)
