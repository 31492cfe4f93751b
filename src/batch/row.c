#include "batch/row.h"

#include "batch/folder.h"
#include "players/section.h"
#include "playtest/playtest.h"

#include <inttypes.h>
#include <math.h>

enum { PLAYTEST_MEMORY_MIB = 256, PLAYTEST_STRETCH = 10000 };

static json_t *rounded(double value) {
    return json_real(round(value * 1000) / 1000);
}

/* It stops early once there is nothing left to measure. */
static void add_playtest(json_t *row, cw_game *game, const cw_batch_options *asked) {
    uint64_t seed = cw_blueprint_seed(cw_game_blueprint(game)), frames = asked->playtest_frames;
    cw_playtest_options options = {.seed = seed, .jobs = 1, .memory_mib = PLAYTEST_MEMORY_MIB};
    cw_error error;
    g_autoptr(Playtest) test =
        playtest_of_project(cw_game_project(game), cw_game_rom(game), &options, &error);
    if (!test) {
        json_object_set_new(row, "error", json_string(error.message));
        return;
    }
    cw_playtest_status status = cw_playtest_get_status(test);
    while (status.frames < frames && status.scenes_reached < status.scene_count) {
        cw_playtest_run(test, MIN(PLAYTEST_STRETCH, frames - status.frames));
        status = cw_playtest_get_status(test);
    }
    json_object_update_new(
        row, json_pack("{s:o, s:b, s:o, s:I}", "playtest_coverage",
                       rounded((double)status.scenes_reached / (double)status.scene_count), "playtest_won",
                       status.goal_reached, "playtest_win_frames",
                       status.goal_reached ? json_integer((json_int_t)status.goal_frames) : json_null(),
                       "playtest_faults", (json_int_t)status.faults));
}

static bool asks_for_playtest(const cw_batch_options *options) {
    return options->playtest_frames > 0;
}

static void add_players(json_t *row, cw_game *game, const cw_batch_options *asked G_GNUC_UNUSED) {
    cw_error error;
    g_autoptr(Study) study = cw_players_of_game(game, &error);
    if (study)
        study_add_to_row(study, row);
    else
        json_object_set_new(row, "error", json_string(error.message));
}

static bool asks_for_players(const cw_batch_options *options) {
    return options->players;
}

const RowStage ROW_STAGES[] = {
    {STUDY_ROW_METRICS, asks_for_players, add_players},
    {(const char *const[]){"playtest_coverage", "playtest_won", "playtest_win_frames", "playtest_faults",
                           NULL},
     asks_for_playtest, add_playtest},
    {0},
};

json_t *row_game_metrics(const cw_game *game) {
    g_auto(cw_buffer) metrics = cw_game_metrics(game);
    return jsonfile_parse(metrics.data, metrics.size, "game.json", NULL);
}

static void add_warnings(json_t *row, const cw_blueprint *blueprint) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < cw_blueprint_warning_count(blueprint); i++)
        g_string_append_printf(text, "%s%s", i ? "; " : "", cw_blueprint_warning(blueprint, i));
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    if (*valid)
        json_object_set_new(row, "warnings", json_string(valid));
}

static bool keep_game(const cw_game *game, uint64_t seed, const char *folder, const OutputRule *rule,
                      cw_error *error) {
    g_autoptr(cw_files) files = cw_game_files(game, CW_GAME_EVERYTHING, error);
    g_autofree char *path = g_strdup_printf("%s/games/%" PRIu64, folder, seed);
    return files && output_write_folder(rule, path, files, error);
}

json_t *row_make(const cw_generator *generator, uint64_t seed, const cw_batch_options *options,
                 const char *folder, const OutputRule *rule, cw_error *error) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(json_t) row = json_pack("{s:i, s:o}", "format", BATCH_FORMAT, "seed", batch_seed_json(seed));
    cw_error why;
    cw_game *game = cw_generate(generator, seed, &why);
    bool kept = true;
    if (game) {
        bool proved = cw_game_prove(game) == CW_VERDICT_PROVED;
        g_autoptr(json_t) measured = row_game_metrics(game);
        json_object_update_missing(row, measured);
        add_warnings(row, cw_game_blueprint(game));
        for (const RowStage *stage = ROW_STAGES; stage->metrics; stage++)
            if (stage->is_asked_for(options))
                stage->measure(row, game, options);
        kept = !options->keep || !proved || keep_game(game, seed, folder, rule, error);
    } else {
        g_autofree char *message = g_utf8_make_valid(why.message, -1);
        json_object_set_new(row, "version", json_string(cw_version()));
        json_object_set_new(row, "error", json_string(message));
    }
    cw_game_free(game);
    json_object_set_new(row, "took_seconds",
                        rounded((double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC));
    return kept ? g_steal_pointer(&row) : NULL;
}

bool row_has_failed(const json_t *row) {
    return json_object_get(row, "error") ||
           g_strcmp0(json_string_value(json_object_get(row, "verdict")), "proved") != 0;
}
