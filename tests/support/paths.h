/* Where things are, for tests and benchmarks. Every result lasts until the program ends. */
#ifndef SUPPORT_PATHS_H
#define SUPPORT_PATHS_H

#include "base/pool.h"
#include "cartwright/base.h"

/* A pool that is freed at exit. For the main thread only. */
Pool *test_memory(void);

const char *test_program(void);
/* A path in the repository. */
const char *test_source_path(const char *relative);
/* A path in $CARTWRIGHT_SHARED or ../shared; NULL when that folder is absent. */
const char *test_shared_path(const char *relative);
/* A new empty folder, removed at exit. Its path has a space and an accent, as users' paths do. */
const char *test_folder(void);
/* The same with neither, for tools that cannot bear them. */
const char *test_plain_folder(void);
const char *test_join(const char *folder, const char *name);

/* CPU seconds used by this process, for benchmarks. */
double test_cpu_seconds(void);
/* The same for the programs that it has run and waited for. */
double test_children_cpu_seconds(void);

#endif
