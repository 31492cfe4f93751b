# A fresh build folder has no timings for ctest to go by, and a long test that starts last leaves the other cores
# idle. So those that take more than a few seconds start first. The longest are left to `make test-long`. A name that
# is no longer a test does no harm.
if(BUILD_TESTING)
    get_property(tests DIRECTORY PROPERTY TESTS)
    list(FILTER tests INCLUDE REGEX
         "^(browser_.*|installed|test_(playtest_games|proof_truth|drawings|outputs|conformance|games|locality))$")
    set_tests_properties(${tests} PROPERTIES COST 10)
    list(FILTER tests EXCLUDE REGEX "^(browser_(packages|play|reports)|installed|test_(conformance|games))$")
    set_property(TEST ${tests} APPEND PROPERTY LABELS long)
endif()
