/* A search's folder. search.json has its terms, and tried/N what came of the Nth game: row.json, and
 * blueprint.json if the game was worth keeping.
 *
 * Processes share it with no locks. An empty tried/N says that one has begun the game. The finished folder is
 * renamed onto that, which succeeds only once, so all go on from the same row even if two made the game. */
#ifndef SEARCH_TRIED_H
#define SEARCH_TRIED_H

#include "base/files.h"
#include "base/json.h"
#include "base/output/output.h"

#define TERMS_FILE "search.json"
#define ROW_FILE "row.json"
#define BLUEPRINT_FILE "blueprint.json"
#define MAP_FILE "map.png"
enum { SEARCH_FORMAT = 1 };
#define SEARCH_JSON_FLAGS (JSON_INDENT(2) | JSON_REAL_PRECISION(15))

/* A game that was tried. It never changes, so threads share it. */
typedef struct {
    int number;         /* from 1 */
    int parent;         /* 0 for a game from a seed */
    const char *change; /* the name of the mutation that was chosen for it, or NULL */
    bool has_failed;
    bool is_rejected;    /* by the fitness */
    bool is_like_parent; /* in every metric that the terms name */
    /* Only of a game that was kept: */
    json_t *metrics;
    json_t *warnings; /* about the settings; or NULL */
    double shortfall; /* if it is 0, the game is proved */
} Candidate;

/* Refuses a folder that holds something other than a search. */
bool tried_check_folder(const char *folder, const OutputRule *rule, cw_error *error);
/* Begins the folder, or checks that its search has these terms. One with no game takes new terms, unless a
 * game has been begun and there is no `force`. */
bool tried_join(const char *folder, json_t *terms, bool force, cw_error *error);
json_t *tried_read_terms(Pool *memory, const char *folder, cw_error *error);

const char *tried_path(Pool *memory, const char *folder, int number, const char *name);
/* False if someone has begun the game already. */
bool tried_claim(const char *folder, int number);
/* Gives up a game that was begun and not finished. */
void tried_release(const char *folder, int number);
bool tried_has(const char *folder, int number);
/* It is no error if another process was first. */
bool tried_publish(const char *folder, int number, const cw_files *files, cw_error *error);
json_t *tried_read_row(const char *folder, int number, cw_error *error);
const Candidate *tried_read(Pool *memory, const char *folder, int number, cw_error *error);
/* Removes what killed runs left of the first `done` games, and all of the `spare` games after those. */
void tried_tidy(const char *folder, int done, int spare);

#endif
