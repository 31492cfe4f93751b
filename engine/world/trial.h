/* A trial: one timed round of the arena, played over the scene while a script waits.
 *
 * It stands ready until A is pressed, and takes its first step WORLD_TRIAL_GRACE_TICKS later and the
 * others on every second tick. Nothing before that press reaches a round with a target, so buttons
 * that win it once win it always. */
#ifndef CARTWRIGHT_WORLD_TRIAL_H
#define CARTWRIGHT_WORLD_TRIAL_H

#include "../arena/arena.h"
#include "format.h"

enum {
    WORLD_TRIAL_THINGS = 12, /* at most */
    WORLD_TRIAL_LEAST_SECONDS = 5,
    WORLD_TRIAL_MOST_SECONDS = 99,
    WORLD_TRIAL_STEP_TICKS = 2,
    WORLD_TRIAL_GRACE_TICKS = 30,
    WORLD_TRIAL_RESULT_TICKS = 45, /* before A can dismiss the result */
    WORLD_TRIAL_BAR_PIXELS = 120,
    WORLD_TRIAL_MARKS = 3
};

enum { WORLD_TRIAL_READY, WORLD_TRIAL_WON, WORLD_TRIAL_OUT_OF_TIME, WORLD_TRIAL_RUNNING };

/* What is drawn for a moment where a rule took effect. */
enum { WORLD_MARK_REWARD, WORLD_MARK_PUNISH, WORLD_MARK_PUFF, WORLD_MARK_CHASE, WORLD_MARK_KINDS };
enum { WORLD_MARK_STEPS = 12 };

#ifndef __SDCC
#pragma pack(push, 1)
#endif

/* In the ROM. A trial without a target is played for the high score, from a new start each time. */
typedef struct {
    uint16_t seed;
    int16_t target;
    uint8_t seconds;
    uint8_t identity[4]; /* tells its high score from another trial's */
    WorldFar look;       /* a WorldTrialLook */
    WorldFar colors;     /* in place of the scene's actor_colors */
    ArenaRules rules;
} WorldTrialTerms;

/* One hardware sprite, centred, or two side by side. */
enum { WORLD_POSE_NARROW = 0xFF };

typedef struct {
    uint8_t left, right; /* tiles; `right` may be WORLD_POSE_NARROW */
    uint8_t attributes;
} WorldPose;

/* The panel's tiles follow the background's. Its letters come after these. */
enum {
    WORLD_PANEL_DIGITS = WORLD_MAX_TILES,
    WORLD_PANEL_MINUS = WORLD_PANEL_DIGITS + 10,
    WORLD_PANEL_BLANK,
    WORLD_PANEL_BAR, /* from empty to full, a pixel more in each */
    WORLD_PANEL_LETTERS = WORLD_PANEL_BAR + 9
};

enum {
    WORLD_PANEL_ROW_BYTES = 24,
    WORLD_PANEL_BAR_COLUMN = 4,
    WORLD_TRIAL_HEADINGS = 16,
    WORLD_TRIAL_SPRITE_TILES = 128
};

typedef struct {
    WorldFar sprite_tiles, panel_tiles;
    uint8_t sprite_tile_count, panel_tile_count;
    uint8_t top_row[WORLD_PANEL_ROW_BYTES];
    uint8_t messages[WORLD_TRIAL_RUNNING + 1][WORLD_PANEL_ROW_BYTES]; /* the lower row, by stage */
    WorldPose pointer, marks[WORLD_MARK_KINDS];
    WorldPose bodies[2][ARENA_KINDS][WORLD_TRIAL_HEADINGS]; /* two frames of animation */
} WorldTrialLook;

/* In the battery RAM, apart from the saved game. */
typedef struct {
    uint8_t version; /* WORLD_SAVE_VERSION */
    uint8_t identity[4];
    int16_t score;
    uint16_t check;
} WorldHighScore;

#define WORLD_HIGH_SCORE_OFFSET 0x1F00

typedef struct {
    uint8_t steps_left; /* 0 if it is not shown */
    uint8_t kind, column, row;
} WorldMark;

/* The round without its arena, which is laid out differently on the host. */
typedef struct {
    uint8_t stage;
    uint8_t delay; /* ticks until the next step, or until the result can be dismissed */
    int16_t goal;  /* the target, or the high score */
    uint8_t seconds_left, steps_left;
    uint8_t bar; /* the time left, in pixels */
    uint16_t bar_debt, round_steps;
    uint8_t tone_ticks;
    uint8_t next_mark;
    WorldMark marks[WORLD_TRIAL_MARKS];
} WorldRound;

#ifndef __SDCC
#pragma pack(pop)
#endif

/* It is no part of WorldState, and means nothing between two trials. */
typedef struct {
    WorldRound round;
#ifndef __SDCC
    ArenaState arena;
#endif
    WorldTrialTerms terms;
} WorldTrial;

#endif
