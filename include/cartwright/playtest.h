/* Playing any Game Boy game by machine, with Go-Explore. docs/playtest.md says how it works.
 *
 *     cw_playtest *test = cw_playtest_open("game.gb", NULL, &error);
 *     cw_playtest_run(test, 10000000);
 *     cw_files *report = cw_playtest_report(test, CW_PLAYTEST_EVERYTHING, &error);
 *
 * The same game, options and runs give the same result, on any number of threads. */
#ifndef CARTWRIGHT_PLAYTEST_H
#define CARTWRIGHT_PLAYTEST_H

#include "cartwright/base.h"

/* What makes two states different. */
typedef enum {
    CW_CELLS_BEST,    /* CW_CELLS_GAME where the game is known, and otherwise CW_CELLS_MACHINE. */
    CW_CELLS_GAME,    /* Scene, tile and variables. */
    CW_CELLS_MACHINE, /* Black box: the tile maps, and the RAM bytes that prove to matter. */
    CW_CELLS_SCREEN,  /* The picture, shrunk. */
    CW_CELLS_RAM,     /* Only the bytes that `ram` names. */
    CW_CELLS_NONE,    /* No search: random buttons. */
} cw_cells;

/* A field of 0 is the default. */
typedef struct {
    cw_cells cells;
    const char *goal;    /* A scene's id or name. By default, the ending of a generated game. */
    const char *ram;     /* Addresses whose values are part of every cell, such as "C0B2,C100-C103". */
    const char *symbols; /* GB Studio 3 or 4's symbol file. By default, the one beside the ROM. */
    /* The archive.cwa of an earlier report, to go on from. If Cartwright built the game, the ROM that is
     * played is the game.gb beside the archive. */
    const char *resume;
    uint64_t seed;
    int jobs;          /* Threads. By default, one for each core. */
    size_t memory_mib; /* By default 1024; at least CW_PLAYTEST_LEAST_MEMORY_MIB. */
} cw_playtest_options;

enum { CW_PLAYTEST_LEAST_MEMORY_MIB = 64 };

typedef struct cw_playtest cw_playtest;

/* `game` is a ROM or a project. `options` may be NULL. */
CW_API cw_playtest *cw_playtest_open(const char *game, const cw_playtest_options *options, cw_error *error);
/* The same for a ROM in memory, which is copied. */
CW_API cw_playtest *cw_playtest_new(const void *rom, size_t size, const cw_playtest_options *options,
                                    cw_error *error);
CW_API void cw_playtest_free(cw_playtest *test);

/* Plays at least `frames` more, in rounds of a few thousand. */
CW_API void cw_playtest_run(cw_playtest *test, uint64_t frames);

typedef struct {
    uint64_t frames;
    uint64_t cells;                     /* All that were found, whether or not they are still kept. */
    size_t scenes_reached, scene_count; /* Both 0 for a game whose scenes are unknown. */
    bool has_goal, goal_reached;
    uint64_t goal_frames; /* Of search, when the goal was first reached. */
    size_t faults;        /* Different crashes and hangs. */
} cw_playtest_status;

CW_API cw_playtest_status cw_playtest_get_status(const cw_playtest *test);

enum {
    CW_PLAYTEST_PAGE = 1 << 0,   /* report.html */
    CW_PLAYTEST_VIDEOS = 1 << 1, /* highlight and best, as GIF, and as MP4 where ffmpeg is on the path */
    CW_PLAYTEST_ARCHIVE =
        1 << 2, /* archive.cwa; making it drops the least promising cells of a large search */
    CW_PLAYTEST_PLAYERS =
        1 << 3, /* for a game that Cartwright built: players.json, players/, and their curves in the page */
    CW_PLAYTEST_EVERYTHING = 0xFFFF,
};

/* Looks for softlocks, shortens the best route, and replays every claim from power-on. The files are
 * report.json, best.inputs, game.gb, findings/ and `parts`, a set of CW_PLAYTEST_ bits. */
CW_API cw_files *cw_playtest_report(cw_playtest *test, unsigned parts, cw_error *error);

#endif
