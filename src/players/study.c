#include "players/study.h"

#include "base/error.h"

enum { LONGEST_RECORDING_HOURS = 12 };

static void warn(Study *study, const char *warning) {
    *pool_append(study->memory, study->warnings, study->warning_count) = warning;
}

static void add_models(Study *study) {
    const GameFacts *facts = study->facts;
    g_autoptr(Pool) scratch = pool_new();
    const Playground *playground = facts->runs_on_host ? playground_new(scratch, facts) : NULL;
    if (!playground) {
        warn(study, facts->runs_on_host ? "the game's scripts are too large for the models to play"
                                        : "the models did not play: they need a generated game beside its "
                                          "blueprint.json, or a GB Studio 1.x project");
        return;
    }
    int unfinished = 0;
    for (int i = 0; i < MODEL_COUNT * PLAYS_A_MODEL; i++) {
        const Model *model = &MODELS[i / PLAYS_A_MODEL];
        int number = i % PLAYS_A_MODEL + 1;
        ButtonLog log = model_play(study->memory, playground, model, (uint64_t)number);
        Play play = {pool_printf(study->memory, "%s %d", model->name, number), i / PLAYS_A_MODEL,
                     timeline_on_host(study->memory, facts, log.buttons, log.ticks), log};
        *pool_append(study->memory, study->plays, study->play_count) = play;
        unfinished += !play.timeline.won;
    }
    if (unfinished && facts->subject->goal != NO_SCENE)
        warn(study, pool_printf(study->memory, "the models gave up in %d of their %d plays", unfinished,
                                study->play_count));
}

static Study *study_new(Pool *memory, const GameFacts *facts, const char *notice) {
    Study *study = pool_one(memory, Study);
    *study = (Study){memory, .facts = facts};
    if (notice)
        warn(study, pool_printf(memory, "puzzles and battles are not rated: %s", notice));
    if (facts->subject->goal == NO_SCENE)
        warn(study, "the game has no goal, so no play is won and a newcomer's time is unknown");
    add_models(study);
    return study;
}

static Study *study_in(Pool *memory, const Subject *subject, const char *path) {
    const char *notice = NULL;
    const GameFacts *facts = facts_find(memory, subject, path, &notice);
    return study_new(memory, facts, notice);
}

Study *study_of_subject(const Subject *subject, const char *path) {
    return study_in(pool_new(), subject, path);
}

cw_players *cw_players_open(const char *game, const char *goal, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Subject *subject = subject_open(memory, game, NULL, error);
    if (subject && !subject->knowledge)
        error_format(
            error,
            "%s: its scenes are unknown, so no play of it can be measured. Give a project, a ROM that "
            "Cartwright built, or a GB Studio 3 or 4 ROM with its symbol file beside it",
            game);
    if (!subject || !subject->knowledge || (goal && !subject_set_goal(subject, goal, error)))
        return NULL;
    return study_in(g_steal_pointer(&memory), subject, game);
}

cw_players *cw_players_of_game(const cw_game *game, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    const cw_buffer *rom = cw_rom_bytes(cw_game_rom(game));
    const Subject *subject = subject_new(memory, rom->data, rom->size, NULL, error);
    if (!subject)
        return NULL;
    const GameFacts *facts = facts_of_generated(memory, subject, game);
    return study_new(g_steal_pointer(&memory), facts, NULL);
}

void cw_players_free(cw_players *study) {
    if (study)
        pool_free(study->memory);
}

bool cw_players_add_recording(cw_players *study, const char *name, const cw_inputs *inputs, cw_error *error) {
    double seconds = frames_to_seconds((double)cw_inputs_frames(inputs));
    if (seconds == 0)
        return error_set(error, "%s: has no steps", name);
    if (seconds > LONGEST_RECORDING_HOURS * 3600)
        return error_set(error, "%s: lasts more than the limit of %d hours", name, LONGEST_RECORDING_HOURS);
    Play play = {pool_adopt(study->memory, g_utf8_make_valid(name, -1), g_free), GROUP_PEOPLE,
                 .timeline = timeline_on_rom(study->memory, study->facts, inputs)};
    *pool_append(study->memory, study->plays, study->play_count) = play;
    if (!play.timeline.won && study->facts->subject->goal != NO_SCENE)
        warn(study,
             pool_printf(study->memory,
                         "%s does not reach the goal. It counts as a play that was given up, so leave it "
                         "out if it was recorded on another game or build",
                         play.name));
    return true;
}

const char *cw_players_warning(const cw_players *study, size_t index) {
    return index < (size_t)study->warning_count ? study->warnings[index] : NULL;
}

const Play *study_middle_play(const Study *study, int group) {
    const Play *end = study->plays + study->play_count;
    for (int i = 0; i < study->play_count; i++) {
        const Play *play = &study->plays[i];
        int shorter = 0, count = 0;
        for (const Play *other = study->plays; other < end; other++) {
            uint32_t frames = other->timeline.frames;
            count += play_is_in(other, group);
            shorter += play_is_in(other, group) &&
                       (frames < play->timeline.frames || (frames == play->timeline.frames && other < play));
        }
        if (play_is_in(play, group) && shorter == count / 2)
            return play;
    }
    return NULL;
}
