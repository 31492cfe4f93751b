/* The game under test, with all that can be found out about it. */
#ifndef PLAYTEST_KNOW_SUBJECT_H
#define PLAYTEST_KNOW_SUBJECT_H

#include "playtest/know/knowledge.h"
#include "playtest/know/symbols.h"
#include "run/game.h"

typedef struct {
    const char *title;
    cw_buffer rom;
    const cw_emu *emu;          /* at power-on */
    const Knowledge *knowledge; /* or NULL */
    const GbsProject *project;  /* or NULL */
    const cw_rom *built;        /* NULL unless the ROM was built from the project just now */
    bool is_ours;               /* Cartwright built the ROM */
    int goal;                   /* or NO_SCENE */
    const char *path;           /* of the file that was opened, or NULL */
    const Symbols *symbols;     /* GB Studio's, if the knowledge is from them */
    const char *notice;         /* why a symbol file beside the ROM was not used, or NULL */
} Subject;

/* A project of GB Studio 2 or later stands for the ROM that was last exported from it. `symbols` may be NULL.
 * `memory` owns the result. */
Subject *subject_open(Pool *memory, const char *path, const char *symbols, cw_error *error);
Subject *subject_new(Pool *memory, const void *rom, size_t size, const char *symbols, cw_error *error);
/* Borrows both. Without `built`, it is the project's exported ROM. */
Subject *subject_of_project(Pool *memory, const GbsProject *project, const cw_rom *built, cw_error *error);

/* The paths of the ROMs in the project's build/rom, sorted, and ending with NULL. */
const char **subject_exports(Pool *memory, const GbsProject *project);

bool subject_set_goal(Subject *subject, const char *id_or_name, cw_error *error);

#endif
