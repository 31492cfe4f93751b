/* Running the playtest command, and reading what it wrote. Results last until exit. */
#ifndef SUPPORT_PLAYTESTS_H
#define SUPPORT_PLAYTESTS_H

#include "base/json.h"
#include "support/test.h"

typedef struct {
    TestResult run;
    const char *folder;
    json_t *report; /* NULL if there is none */
} PlaytestResult;

/* `options` is a line of words. A NULL `folder` is a new one. */
PlaytestResult playtests_run(const char *game, const char *folder, const char *options);
/* The state that `cartwright run` reaches with one of the report's inputs files. */
json_t *playtests_replay(const PlaytestResult *result, const char *inputs);

/* By a path such as "findings/0/code". */
json_t *playtests_at(json_t *value, const char *path);
const char *playtests_text(json_t *value, const char *path);

#endif
