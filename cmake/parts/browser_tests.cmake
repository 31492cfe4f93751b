# Every tests/browser/NAME.test.mjs is the test browser_NAME, run by Node.js against Chromium.
if(BUILD_TESTING)
    add_test(NAME browser_packages COMMAND ${PROJECT_SOURCE_DIR}/scripts/install-web-packages --browser)
    set_tests_properties(browser_packages PROPERTIES LABELS browser FIXTURES_SETUP web_packages)
    file(GLOB browser_tests CONFIGURE_DEPENDS tests/browser/*.test.mjs)
    foreach(source IN LISTS browser_tests)
        get_filename_component(name ${source} NAME_WE)
        add_test(NAME browser_${name} COMMAND node ${source} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(browser_${name} PROPERTIES LABELS browser FIXTURES_REQUIRED web_packages TIMEOUT 600
                             SKIP_RETURN_CODE 77 ENVIRONMENT CARTWRIGHT=${PROJECT_BINARY_DIR}/cartwright)
    endforeach()
endif()
