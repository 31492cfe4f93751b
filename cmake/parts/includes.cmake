# `make lint` runs the check of includes on the tree. This tests the check itself.
if(BUILD_TESTING)
    add_test(NAME includes COMMAND ${PROJECT_SOURCE_DIR}/tests/system/includes.sh
                                   ${PROJECT_SOURCE_DIR}/scripts/check-includes)
    set_tests_properties(includes PROPERTIES LABELS system)
endif()
