# Builds the Game Boy engine once with SDCC, and embeds its two banks and its symbols.
find_program(SDCC sdcc REQUIRED)
find_program(SDAS sdasgb REQUIRED)
find_program(SDCC_MAKEBIN makebin REQUIRED)
set(CARTWRIGHT_SDCC_FLAGS -msm83 --std-c11 --Werror --opt-code-speed --max-allocs-per-node 10000)

set(engine_folder ${PROJECT_BINARY_DIR}/engine)
file(MAKE_DIRECTORY ${engine_folder})
file(GLOB engine_headers CONFIGURE_DEPENDS engine/world/*.h engine/arena/*.h engine/gb/*.h)
file(GLOB engine_rules CONFIGURE_DEPENDS engine/world/*.c)
list(FILTER engine_rules EXCLUDE REGEX "/(host|trial)\\.c$")
file(GLOB engine_trial CONFIGURE_DEPENDS engine/arena/*.c engine/world/trial.c engine/gb/trial_draw.c)

function(engine_assemble name)
    set(source ${PROJECT_SOURCE_DIR}/engine/gb/${name}.s)
    add_custom_command(OUTPUT ${engine_folder}/${name}.rel
        COMMAND ${SDAS} -g -I${PROJECT_SOURCE_DIR}/engine/gb -o ${engine_folder}/${name}.rel ${source}
        DEPENDS ${source} ${PROJECT_SOURCE_DIR}/engine/gb/memory.inc VERBATIM)
    set(engine_objects ${engine_objects} ${engine_folder}/${name}.rel PARENT_SCOPE)
endfunction()

# AREA is CODE for bank 0, CODE_1 for the drawing bank, or TRIAL for its end, which most games leave out.
function(engine_compile source area)
    get_filename_component(name ${source} NAME_WE)
    string(TOLOWER ${area}_${name} name)
    add_custom_command(OUTPUT ${engine_folder}/${name}.rel
        COMMAND ${SDCC} ${CARTWRIGHT_SDCC_FLAGS} --codeseg ${area} -c ${source} -o ${engine_folder}/${name}.rel
        DEPENDS ${source} ${engine_headers} VERBATIM)
    set(engine_objects ${engine_objects} ${engine_folder}/${name}.rel PARENT_SCOPE)
endfunction()

# start.s comes first, because it sets the order of the areas.
set(engine_objects)
foreach(name start frame vram place copy)
    engine_assemble(${name})
endforeach()
foreach(source IN LISTS engine_rules)
    engine_compile(${source} CODE)
endforeach()
foreach(name main music)
    engine_compile(${PROJECT_SOURCE_DIR}/engine/gb/${name}.c CODE)
endforeach()
foreach(name draw sprites window sound)
    engine_compile(${PROJECT_SOURCE_DIR}/engine/gb/${name}.c CODE_1)
endforeach()
foreach(source IN LISTS engine_trial)
    engine_compile(${source} TRIAL)
endforeach()

set(engine_outputs engine.bin engine.sym trial.sym engine.size)
list(TRANSFORM engine_outputs PREPEND ${engine_folder}/ OUTPUT_VARIABLE engine_paths)
add_custom_command(OUTPUT ${engine_paths}
    COMMAND ${SDCC} -msm83 --no-std-crt0 --code-loc 0x01C0 --data-loc 0xC200 -Wl-b_CODE_1=0x4000
            -o engine.ihx ${engine_objects}
    COMMAND ${CMAKE_COMMAND} -DMAKEBIN=${SDCC_MAKEBIN} -P ${PROJECT_SOURCE_DIR}/cmake/engine_image.cmake
    WORKING_DIRECTORY ${engine_folder}
    DEPENDS ${engine_objects} ${PROJECT_SOURCE_DIR}/cmake/engine_image.cmake VERBATIM)

foreach(name IN LISTS engine_outputs)
    cartwright_embed(engine/${name} ${engine_folder}/${name})
endforeach()
