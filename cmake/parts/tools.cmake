# The programs behind `make gallery` and `make successors`. They are built with the tests, so that they keep
# compiling.
if(BUILD_TESTING)
    cartwright_support_program(gallery tools/gallery.c tools)
    cartwright_support_program(successors tools/successors.c tools)
    target_sources(successors PRIVATE src/emu/cpu.c)
    target_compile_definitions(successors PRIVATE CARTWRIGHT_COUNT_SUCCESSORS)
    target_compile_options(successors PRIVATE -Og)
    if(NOT CARTWRIGHT_SANITIZE)
        add_dependencies(tests gallery successors)
    endif()
endif()
