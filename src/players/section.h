/* What the playtest's report and a batch take from a study. study.h has the rest. */
#ifndef PLAYERS_SECTION_H
#define PLAYERS_SECTION_H

#include "base/files.h"
#include "base/json.h"
#include "cartwright/players.h"
#include "playtest/know/subject.h"

#define PLAYERS_FILE "players.json"
#define PLAYERS_CAVEAT "The simulated players are models, and no person has validated them."
enum { PLAYERS_FORMAT = 1 };

typedef struct cw_players Study;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, cw_players_free)

/* `subject`, which was opened from `path` unless that is NULL, must have knowledge and outlive the result. */
Study *study_of_subject(const Subject *subject, const char *path);

/* Its findings as HTML, after the ROM has confirmed the plays that they show. */
const char *study_section(Pool *memory, const Study *study);
/* players.json and players/. */
void study_add_files(const Study *study, cw_files *files);

/* The models' metrics as a batch's row has them. The names end with NULL. */
extern const char *const STUDY_ROW_METRICS[];
void study_add_to_row(const Study *study, json_t *row);

#endif
