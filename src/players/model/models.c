#include "players/model/models.h"

enum { SECOND = 60, MINUTE = 60 * SECOND, ALWAYS = G_MAXINT, EVERY_POSITION = 4096 };

/* These numbers are guesses. None was fitted to people. */
const Model MODELS[MODEL_COUNT] = {
    [MODEL_RUSHER] = {"rusher", "Skips text and side quests, mashes Attack, and soon asks for hints.",
                      WORTH_NEEDED, .letter_ticks = 0, .look_ticks = SECOND / 3, .memory_ticks = ALWAYS,
                      .wrong_turn = 30, .slip = 10, .board = {1, 80, EVERY_POSITION, 40 * SECOND},
                      .habit = PLAYER_MASHER, .habit_percent = 70},
    [MODEL_EXPLORER] = {"explorer",
                        "Goes everywhere, reads everything, and thinks long before it takes a hint.",
                        WORTH_OPTIONAL, .letter_ticks = 2, .look_ticks = 3 * SECOND / 2,
                        .memory_ticks = ALWAYS, .slip = 4, .board = {3, 200, EVERY_POSITION, 3 * MINUTE},
                        .habit = PLAYER_OBEDIENT_WARY, .habit_percent = 70},
    [MODEL_FORGETFUL] = {"forgetful",
                         "Forgets its aim, rooms, people and lessons after three minutes, and often errs.",
                         WORTH_NEEDED, .letter_ticks = 2, .look_ticks = SECOND, .memory_ticks = 3 * MINUTE,
                         .wrong_turn = 45, .distraction = 20, .slip = 20, .board = {1, 80, 12, 90 * SECOND},
                         .habit = PLAYER_OBEDIENT, .habit_percent = 70},
};
