# The programs behind `make gallery`, `make sequences` and `make events`. They are built with the tests, so that they keep
# compiling.
if(BUILD_TESTING)
    cartwright_support_program(gallery tools/gallery.c tools)
    cartwright_support_program(sequences tools/sequences.c tools)
    target_sources(sequences PRIVATE src/emu/cpu.c src/emu/decode.c)
    target_compile_definitions(sequences PRIVATE CARTWRIGHT_COUNT_OPERATIONS)
    target_compile_options(sequences PRIVATE -Og)
    cartwright_support_program(events tools/events.c tools)
    add_dependencies(tests events)
    add_test(NAME event_reference
             COMMAND sh -c "\"$0\" | diff \"$1\" - || ! echo 'docs/events.md is stale: run make events'"
                     $<TARGET_FILE:events> ${PROJECT_SOURCE_DIR}/docs/events.md)
    if(NOT CARTWRIGHT_SANITIZE)
        add_dependencies(tests gallery sequences)
    endif()
endif()
