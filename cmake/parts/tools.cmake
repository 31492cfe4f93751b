# The program behind `make gallery`. It is built with the tests, so that it keeps compiling.
if(BUILD_TESTING)
    cartwright_support_program(gallery tools/gallery.c tools)
    add_dependencies(tests gallery)
endif()
