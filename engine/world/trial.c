/* The rules of a trial. On the Game Boy this file is in the drawing bank, and only in games that have a
 * trial, so it cannot use ROM_AT: trial_ops.c has copied the terms. */
#include "checksums.h"
#include "rules.h"

#define ROUND (TRIAL.round)

/* Values of the sound registers, as in a SOUND instruction. */
enum { REWARD_PITCH = 1949, VICTORY_PITCH = 1964, BELL_PITCH = 1750, PUNISH_NOISE = 0x64, PUFF_NOISE = 0x2D };
enum { SHORT_TONE_TICKS = 5, LONG_TONE_TICKS = 24, LAST_SECONDS = 3 };

static void play_sound(WORLD_ uint8_t sound, uint16_t pitch) {
    VIEW.sound = sound;
    VIEW.sound_pitch = pitch;
    STATE.news |= WORLD_NEW_SOUND;
}

static void play_tone(WORLD_ uint16_t pitch, uint8_t ticks) {
    play_sound(SELF_ WORLD_SOUND_TONE, pitch);
    ROUND.tone_ticks = ticks;
}

static int16_t read_high_score(WORLD) {
    const WorldHighScore *kept = OPEN_HIGH_SCORE();
    int16_t score = kept->score;
    if (kept->version != WORLD_SAVE_VERSION ||
        memcmp(kept->identity, TRIAL.terms.identity, sizeof kept->identity) != 0 ||
        kept->check != world_sum_high_score(score) || (uint16_t)score > ARENA_MAX_SCORE)
        score = 0;
    CLOSE_SAVE();
    return score;
}

static void write_high_score(WORLD) {
    WorldHighScore *kept = OPEN_HIGH_SCORE();
    kept->version = WORLD_SAVE_VERSION;
    memcpy(kept->identity, TRIAL.terms.identity, sizeof kept->identity);
    kept->score = ARENA.score;
    kept->check = world_sum_high_score(ARENA.score);
    CLOSE_SAVE();
}

void world_start_trial(WORLD) {
    uint16_t seed = TRIAL.terms.seed;
    memset(&ROUND, 0, sizeof ROUND);
    ROUND.goal = TRIAL.terms.target;
    if (!ROUND.goal) {
        ROUND.goal = read_high_score(SELF);
        seed += STATE.script_random + STATE.clock;
    }
    ROUND.seconds_left = TRIAL.terms.seconds;
    ROUND.steps_left = ARENA_STEPS_PER_SECOND;
    ROUND.round_steps = (uint16_t)((uint16_t)TRIAL.terms.seconds * ARENA_STEPS_PER_SECOND);
    ROUND.bar = WORLD_TRIAL_BAR_PIXELS;
    ROUND.delay = 1; /* the press that led here does not also begin the round */
    arena_start(&ARENA, seed, ARENA_USUAL_THINGS, WORLD_TRIAL_THINGS);
}

static void hear(void *context, const ArenaNote *note) {
    SELF_FROM(context);
    if (note->sort != ARENA_NOTE_COMMAND)
        return;
    uint8_t verb = ARENA_VERB(note->what);
    uint8_t kind;
    if (verb == ARENA_REWARD) {
        kind = WORLD_MARK_REWARD;
        play_tone(SELF_ REWARD_PITCH, SHORT_TONE_TICKS);
    } else if (verb == ARENA_PUNISH) {
        kind = WORLD_MARK_PUNISH;
        play_sound(SELF_ WORLD_SOUND_CRASH, PUNISH_NOISE);
    } else if (verb == ARENA_ATTRACT) {
        kind = WORLD_MARK_CHASE;
    } else if (verb == ARENA_REVERSE || verb == ARENA_REPEL) {
        return;
    } else {
        kind = WORLD_MARK_PUFF;
        if (!STATE.news && !ROUND.tone_ticks)
            play_sound(SELF_ WORLD_SOUND_BEEP, PUFF_NOISE);
    }
    WorldMark *mark = &ROUND.marks[ROUND.next_mark];
    if (++ROUND.next_mark == WORLD_TRIAL_MARKS)
        ROUND.next_mark = 0;
    mark->steps_left = WORLD_MARK_STEPS;
    mark->kind = kind;
    mark->column = note->column;
    mark->row = note->row;
}

static void pass_time(WORLD) {
    for (uint8_t index = 0; index != WORLD_TRIAL_MARKS; index++)
        if (ROUND.marks[index].steps_left)
            ROUND.marks[index].steps_left--;
    ROUND.bar_debt += WORLD_TRIAL_BAR_PIXELS;
    while (ROUND.bar_debt >= ROUND.round_steps) {
        ROUND.bar_debt -= ROUND.round_steps;
        ROUND.bar--;
    }
    if (--ROUND.steps_left)
        return;
    ROUND.steps_left = ARENA_STEPS_PER_SECOND;
    if (--ROUND.seconds_left <= LAST_SECONDS)
        play_tone(SELF_ BELL_PITCH, SHORT_TONE_TICKS);
}

static void end_round(WORLD_ bool is_won) {
    ROUND.stage = is_won ? WORLD_TRIAL_WON : WORLD_TRIAL_OUT_OF_TIME;
    ROUND.delay = WORLD_TRIAL_RESULT_TICKS;
    memset(ROUND.marks, 0, sizeof ROUND.marks);
    play_tone(SELF_ is_won ? VICTORY_PITCH : BELL_PITCH, LONG_TONE_TICKS);
    STATE.changes |= WORLD_MOVED_SPRITES;
}

static void step(WORLD) {
    ArenaListener listener;
    listener.hear = hear;
    listener.context = SELF_CONTEXT;
    uint8_t buttons = STATE.input.held;
    if (buttons & WORLD_BUTTON_A)
        buttons |= ARENA_UP;
    pass_time(SELF);
    arena_step(&ARENA, &TRIAL.terms.rules, buttons, &listener);
    ROUND.delay = WORLD_TRIAL_STEP_TICKS;
    if (TRIAL.terms.target && ARENA.score >= ROUND.goal) {
        end_round(SELF_ true);
    } else if (!ROUND.seconds_left) {
        end_round(SELF_ ARENA.score > ROUND.goal);
        if (ROUND.stage == WORLD_TRIAL_WON) {
            ROUND.goal = ARENA.score;
            write_high_score(SELF);
        }
    }
}

/* A step may outlast its frame, so it is drawn in the tick after it: that keeps the pictures evenly spaced.
 */
static void run(WORLD) {
    if (!--ROUND.delay) {
        step(SELF);
        return;
    }
    STATE.changes |= WORLD_MOVED_SPRITES;
}

uint8_t world_tick_trial(WORLD) {
    if (ROUND.tone_ticks && !--ROUND.tone_ticks)
        play_sound(SELF_ WORLD_SOUND_OFF, 0);
    if (ROUND.stage == WORLD_TRIAL_RUNNING) {
        if (STATE.input.pressed & WORLD_BUTTON_START) {
            ROUND.stage = WORLD_TRIAL_READY;
            ROUND.delay = 0;
            STATE.changes |= WORLD_MOVED_SPRITES;
        } else {
            run(SELF);
        }
    } else if (ROUND.delay) {
        ROUND.delay--;
    } else if (ROUND.stage != WORLD_TRIAL_READY) {
        if (STATE.input.pressed & (WORLD_BUTTON_A | WORLD_BUTTON_START))
            return ROUND.stage == WORLD_TRIAL_WON || !TRIAL.terms.target ? TRIAL_PASSED : TRIAL_FAILED;
    } else if (STATE.input.pressed & (WORLD_BUTTON_A | WORLD_BUTTON_START)) {
        ROUND.stage = WORLD_TRIAL_RUNNING;
        ROUND.delay = WORLD_TRIAL_GRACE_TICKS;
    } else if (STATE.input.pressed & WORLD_BUTTON_B) {
        return TRIAL_FAILED;
    }
    return TRIAL_GOES_ON;
}
