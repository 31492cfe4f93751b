#include "batch/meanings.h"

#include <glib.h>

static const char *const MEANINGS[][2] = {
    {"title", "The game's name."},
    {"plot", "The kind of story."},
    {"premise", "What is at stake."},
    {"quest_shape", "How the regions are joined."},
    {"region_order", "The regions that a game has."},
    {"scenes", "All scenes, with battles and cutscenes."},
    {"map_scenes", "Scenes that are walked in."},
    {"regions", "Lands, each with its own look."},
    {"gates", "Barriers on the route that need a key."},
    {"keys", "Things that open gates."},
    {"dungeons", "Dungeons in the game."},
    {"loops", "Independent cycles in the map."},
    {"shortcuts", "Ways back that open later."},
    {"dead_ends", "Map scenes with one way out."},
    {"linearity", "Share of map scenes with at most two ways out."},
    {"puzzles", "Puzzles in the game."},
    {"mechanics", "The kinds of puzzle and tool."},
    {"difficulty", "The setting for puzzles."},
    {"battles", "Battles in the game."},
    {"trials", "Rounds in the arena that hold a key."},
    {"side_quests", "Optional errands."},
    {"secrets", "Hidden prizes, and dead ends that a key opens."},
    {"text_boxes", "Different boxes of text."},
    {"rom_bytes", "The size of the ROM."},
    {"verdict", "What the proof found."},
    {"route_seconds", "The solution's time from power-on."},
    {"route_steps", "The solution's steps."},
    {"route_scenes", "Different scenes that the solution enters."},
    {"backtracking", "Share of the solution's time spent walking in scenes already seen."},
    {"first_tool_seconds", "The solution's time until it has a key that is kept."},
    {"templates", "The designs that scenes are made from."},
    {"playtest_coverage", "Share of scenes that the playtest reached."},
    {"playtest_won", "Whether the playtest reached the goal."},
    {"playtest_win_frames", "Frames that the playtest took to win."},
    {"playtest_faults", "Faults that the playtest found."},
    {"model_won", "Share of simulated plays that won."},
    {"model_newcomer_seconds", "Simulated time to win."},
    {"model_lull_seconds", "Longest simulated stretch with nothing new."},
    {"model_puzzle_seconds", "Mean simulated time on a puzzle."},
    {"model_hardest_puzzle_seconds", "Simulated time on the hardest puzzle."},
    {"model_battle_seconds", "Mean simulated time on a battle."},
    {"model_hardest_battle_seconds", "Simulated time on the hardest battle."},
    {"model_difficulty_trend", "1 if each challenge takes longer than the last, -1 if shorter."},
    {"model_hints", "Hints taken in a simulated play."},
    {"model_defeats", "Defeats in a simulated play."},
    {"model_rusher_seconds", "Time to win for the model that rushes."},
    {"model_explorer_seconds", "Time to win for the model that explores."},
    {"model_forgetful_seconds", "Time to win for the model that forgets."},
    {"warnings", "What the generator could not do as asked."},
    {"error", "Why a seed failed."},
    {"settings", "What its batch was run with."},
};

const char *column_meaning(const char *column) {
    for (size_t i = 0; i < G_N_ELEMENTS(MEANINGS); i++)
        if (g_str_equal(MEANINGS[i][0], column))
            return MEANINGS[i][1];
    return "";
}
