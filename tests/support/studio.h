/* Building a project with a real GB Studio, and seeing what its ROM is doing on our emulator. */
#ifndef SUPPORT_STUDIO_H
#define SUPPORT_STUDIO_H

#include "cartwright/emu.h"
#include "gbs/model/model.h"
#include "playtest/know/symbols.h"

typedef enum { STUDIO_1, STUDIO_4 } StudioVersion; /* 1.2.1 and 4.1.3 */

typedef struct {
    StudioVersion version;
    const GbsProject *project; /* that was built */
    cw_emu *emu;
    const Symbols *symbols;
    const char *globals;             /* version 4's list of variables */
    const uint32_t *scene_addresses; /* in version 4, by index */
    const uint8_t *rom;
    size_t rom_size;
} StudioGame;

typedef struct {
    int x, y;        /* tiles; between two, the lower */
    bool is_on_tile; /* and not in mid-step */
    bool is_shown, collides;
    GbsDirection direction;
    int frame;
} StudioBody;

/* The name of the environment variable that holds a version's command line, and its value or NULL. */
const char *studio_variable(StudioVersion version);
const char *studio_command(StudioVersion version);

/* Runs `COMMAND make:rom PROJECT ROM`, and returns the ROM's path. It lasts until the next build. */
const char *studio_build(StudioVersion version, const char *project_path, cw_error *error);
/* Builds, unless $CARTWRIGHT_GB_STUDIO_CACHE has a build of the same files, and powers on. The result is
 * freed with `memory`. */
StudioGame *studio_start(Pool *memory, StudioVersion version, const char *project_path, cw_model model,
                         cw_error *error);

/* The index of the present scene, or -1. */
int studio_scene(const StudioGame *game);
/* Body 0 is the player, and the scene's actors follow. */
StudioBody studio_body(const StudioGame *game, int index);
/* Version 4 only. A variable that the ROM lacks is 0. */
int studio_global(const StudioGame *game, const char *id);

/* Whether a script, a box or a fade has yet to end. */
bool studio_is_busy(const StudioGame *game);
/* Whether a script waits for the pad, as a puzzle and the map do. */
bool studio_awaits_direction(const StudioGame *game);
bool studio_has_box(const StudioGame *game);
/* Whether a box has all its text, and waits for a button. */
bool studio_box_is_ready(const StudioGame *game);
bool studio_has_menu(const StudioGame *game);
bool studio_is_faded_out(const StudioGame *game);
/* The row of its pattern that the song is on, or -1 if none plays. */
int studio_song_row(const StudioGame *game);

#endif
