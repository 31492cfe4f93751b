#include "players/statistics.h"
#include "players/study.h"

#include <math.h>

const char *const METRIC_NAMES[METRIC_COUNT] = {"won",
                                                "newcomer_seconds",
                                                "lull_seconds",
                                                "puzzle_seconds",
                                                "hardest_puzzle_seconds",
                                                "battle_seconds",
                                                "hardest_battle_seconds",
                                                "difficulty_trend",
                                                "hints",
                                                "defeats"};

/* The metrics in their order, and then each model's own time. */
const char *const STUDY_ROW_METRICS[] = {"model_won",
                                         "model_newcomer_seconds",
                                         "model_lull_seconds",
                                         "model_puzzle_seconds",
                                         "model_hardest_puzzle_seconds",
                                         "model_battle_seconds",
                                         "model_hardest_battle_seconds",
                                         "model_difficulty_trend",
                                         "model_hints",
                                         "model_defeats",
                                         "model_rusher_seconds",
                                         "model_explorer_seconds",
                                         "model_forgetful_seconds",
                                         NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(STUDY_ROW_METRICS) == METRIC_COUNT + MODEL_COUNT + 1);

Difficulty metrics_difficulty(const Study *study, int group, int challenge) {
    g_autoptr(GArray) seconds = sample_new();
    Encounter sum = {0};
    for (int i = 0; i < study->play_count; i++) {
        const Encounter *encounter = &study->plays[i].timeline.encounters[challenge];
        if (!play_is_in(&study->plays[i], group) || !encounter->solved || !encounter->frames)
            continue;
        sample_add(seconds, frames_to_seconds(encounter->frames));
        sum.tries += encounter->tries;
        sum.hints += encounter->hints;
        sum.hearts_lost += encounter->hearts_lost;
    }
    double count = seconds->len ? (double)seconds->len : NAN;
    return (Difficulty){sample_geometric_mean(seconds), sum.tries / count, sum.hints / count,
                        sum.hearts_lost / count};
}

static void measure_challenges(const Study *study, int group, double *values) {
    g_autoptr(GArray) puzzles = sample_new();
    g_autoptr(GArray) battles = sample_new();
    g_autoptr(GArray) all = sample_new();
    g_autoptr(GArray) order = sample_new();
    for (int i = 0; i < study->facts->challenge_count; i++) {
        double seconds = metrics_difficulty(study, group, i).seconds;
        sample_add(rated_is_fight(&study->facts->challenges[i]) ? battles : puzzles, seconds);
        sample_add(all, seconds);
        sample_add(order, isnan(seconds) ? NAN : (double)i);
    }
    values[METRIC_PUZZLE] = sample_mean(puzzles);
    values[METRIC_HARDEST_PUZZLE] = sample_most(puzzles);
    values[METRIC_BATTLE] = sample_mean(battles);
    values[METRIC_HARDEST_BATTLE] = sample_most(battles);
    values[METRIC_TREND] = sample_rank_correlation(order, all);
}

static Encounter total_of(const Study *study, const Timeline *timeline) {
    Encounter total = {0};
    for (int i = 0; i < study->facts->challenge_count; i++) {
        total.hints += timeline->encounters[i].hints;
        total.defeats += timeline->encounters[i].defeats;
    }
    return total;
}

GroupMetrics metrics_of(const Study *study, int group) {
    g_autoptr(GArray) wins = sample_new();
    g_autoptr(GArray) lulls = sample_new();
    int hints = 0, defeats = 0;
    for (int i = 0; i < study->play_count; i++) {
        const Timeline *timeline = &study->plays[i].timeline;
        if (!play_is_in(&study->plays[i], group))
            continue;
        sample_add(wins, timeline->won ? frames_to_seconds(timeline->frames) : NAN);
        sample_add(lulls, frames_to_seconds(timeline->longest_lull.frames));
        hints += total_of(study, timeline).hints;
        defeats += total_of(study, timeline).defeats;
    }
    double plays = lulls->len ? (double)lulls->len : NAN, rated = study->facts->is_generated ? plays : NAN;
    GroupMetrics metrics = {(int)lulls->len,
                            {[METRIC_WON] = study->facts->subject->goal == NO_SCENE ? NAN : wins->len / plays,
                             [METRIC_NEWCOMER] = sample_geometric_mean(wins),
                             [METRIC_LULL] = sample_geometric_mean(lulls),
                             [METRIC_HINTS] = hints / rated,
                             [METRIC_DEFEATS] = defeats / rated}};
    measure_challenges(study, group, metrics.values);
    return metrics;
}

static json_t *rounded(double value) {
    return isnan(value) ? json_null() : json_real(round(value * 100) / 100);
}

void study_add_to_row(const Study *study, json_t *row) {
    GroupMetrics all = metrics_of(study, GROUP_MODELS);
    for (int i = 0; i < METRIC_COUNT + MODEL_COUNT; i++)
        json_object_set_new(row, STUDY_ROW_METRICS[i],
                            rounded(i < METRIC_COUNT
                                        ? all.values[i]
                                        : metrics_of(study, i - METRIC_COUNT).values[METRIC_NEWCOMER]));
}

static json_t *group_json(const Study *study, int group) {
    GroupMetrics metrics = metrics_of(study, group);
    json_t *object = json_pack("{s:i}", "plays", metrics.plays);
    for (int i = 0; i < METRIC_COUNT; i++)
        json_object_set_new(object, METRIC_NAMES[i], rounded(metrics.values[i]));
    return object;
}

static json_t *challenge_json(const Study *study, int index) {
    const RatedChallenge *challenge = &study->facts->challenges[index];
    json_t *seconds = json_object();
    for (int group = 0; group <= GROUP_MODELS; group++)
        json_object_set_new(seconds, group_name(group),
                            rounded(metrics_difficulty(study, group, index).seconds));
    return json_pack("{s:s, s:s, s:s, s:o, s:o}", "id", challenge->id, "room", challenge->name, "kind",
                     challenge->kind_name, "level",
                     challenge->level == NONE ? json_null() : json_integer(challenge->level), "seconds",
                     seconds);
}

static json_t *play_json(const Study *study, const Play *play) {
    const Timeline *timeline = &play->timeline;
    const Lull *lull = &timeline->longest_lull;
    json_t *encounters = json_object();
    for (int i = 0; i < study->facts->challenge_count; i++) {
        const Encounter *met = &timeline->encounters[i];
        if (met->frames)
            json_object_set_new(encounters, study->facts->challenges[i].id,
                                json_pack("{s:b, s:o, s:i, s:i, s:i, s:i}", "solved", met->solved, "seconds",
                                          rounded(frames_to_seconds(met->frames)), "tries", met->tries,
                                          "hints", met->hints, "hearts_lost", met->hearts_lost, "defeats",
                                          met->defeats));
    }
    return json_pack(
        "{s:s, s:s, s:b, s:o, s:i, s:i, s:i, s:o, s:o, s:s?, s:o}", "name", play->name, "group",
        group_name(play->group), "won", timeline->won, "seconds",
        rounded(frames_to_seconds(timeline->frames)), "scenes", timeline->scenes, "texts", timeline->texts,
        "returns", timeline->returns, "lull_seconds", rounded(frames_to_seconds(lull->frames)), "lull_start",
        rounded(frames_to_seconds(lull->start)), "lull_scene",
        lull->scene == NO_SCENE ? NULL : study->facts->subject->knowledge->scenes[lull->scene].id,
        "challenges", encounters);
}

cw_buffer cw_players_json(const cw_players *study) {
    json_t *groups = json_object(), *challenges = json_array(), *plays = json_array();
    for (int group = 0; group <= GROUP_MODELS; group++)
        json_object_set_new(groups, group_name(group), group_json(study, group));
    for (int i = 0; i < study->facts->challenge_count; i++)
        json_array_append_new(challenges, challenge_json(study, i));
    for (int i = 0; i < study->play_count; i++)
        json_array_append_new(plays, play_json(study, &study->plays[i]));
    g_autofree char *title = g_utf8_make_valid(study->facts->subject->title, -1);
    g_autoptr(json_t) root = json_pack("{s:i, s:s, s:s, s:s, s:o, s:o, s:o}", "format", PLAYERS_FORMAT,
                                       "version", cw_version(), "title", title, "caveat", PLAYERS_CAVEAT,
                                       "groups", groups, "challenges", challenges, "plays", plays);
    return jsonfile_format(root, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
}
