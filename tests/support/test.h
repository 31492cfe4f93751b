/* What most tests need: cmocka, places to find and put files, and a way to run the program. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include "support/paths.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The sanitizers make a test ten times slower, so the longest take a smaller sample under them. */
#ifdef CARTWRIGHT_SANITIZED
#define TEST_SAMPLE(usual, sanitized) (sanitized)
#else
#define TEST_SAMPLE(usual, sanitized) (usual)
#endif

/* Fails the test with the error's message, unless `call` is true or not NULL. */
#define assert_ok(call, error)                                                                               \
    do {                                                                                                     \
        if (!(call))                                                                                         \
            test_stop(#call, (error).message, __FILE__, __LINE__);                                           \
    } while (0)

#define assert_contains(text, part) test_check_contains((text), (part), __FILE__, __LINE__)

__attribute__((noreturn)) void test_stop(const char *what, const char *why, const char *file, int line);
void test_check_contains(const char *text, const char *part, const char *file, int line);

/* Skips the test when the shared data is absent, or in CI fails it. Call it before allocating. */
void test_need_shared(void);

/* These keep their results in test_memory(). */
const char *test_write(const char *folder, const char *name, const char *text);
const cw_buffer *test_read(const char *path);
const char *test_read_text(const char *path);

typedef struct {
    int status; /* 128 plus the signal, when one ended it. */
    const char *out, *err;
} TestResult;

/* Runs `cartwright` with these arguments. */
#define test_run(...) test_spawn((const char *[]){test_program(), __VA_ARGS__, NULL})
TestResult test_spawn(const char *const *argv);

#endif
