# Every tests/**/test_NAME.c is a cmocka program, every bench/bench_NAME.c a benchmark, and every
# fuzz/fuzz_NAME.c a libFuzzer target. The `tests` target builds the first two kinds.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(test_support PUBLIC tests)
target_compile_definitions(test_support PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                                PROGRAM_PATH="${PROJECT_BINARY_DIR}/cartwright")
target_link_libraries(test_support PUBLIC cartwright_internal PkgConfig::CMOCKA ${CMAKE_DL_LIBS})
# Dozens of programs link the whole library, and lld does that several times faster.
target_link_options(test_support PUBLIC -fuse-ld=lld)

add_custom_target(tests DEPENDS cartwright)

function(cartwright_support_program name source folder)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE test_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
endfunction()

# cmocka lists failures last, so this matches only when nothing ran and nothing failed.
set(all_skipped "\\[  PASSED  \\] 0 test.* SKIPPED TEST\\(S\\)\n$")
# AddressSanitizer's strstr measures the whole text at each call, which makes a linear search quadratic.
set(environment G_SLICE=always-malloc G_DEBUG=fatal-warnings
                ASAN_OPTIONS=intercept_strstr=0:quarantine_size_mb=16:malloc_context_size=10)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/test_*.c)
foreach(source IN LISTS test_sources)
    get_filename_component(name ${source} NAME_WE)
    cartwright_support_program(${name} ${source} tests)
    add_dependencies(tests ${name})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION "${all_skipped}"
                                            ENVIRONMENT "${environment}")
endforeach()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/bench_*.c)
foreach(source IN LISTS bench_sources)
    get_filename_component(name ${source} NAME_WE)
    cartwright_support_program(${name} ${source} bench)
    if(NOT CARTWRIGHT_SANITIZE)
        add_dependencies(tests ${name})
    endif()
endforeach()

if(CARTWRIGHT_SANITIZE)
    add_custom_target(fuzzers)
    file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
    foreach(source IN LISTS fuzz_sources)
        get_filename_component(name ${source} NAME_WE)
        cartwright_support_program(${name} ${source} fuzz)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        add_dependencies(fuzzers ${name})
    endforeach()
endif()
