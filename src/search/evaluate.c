/* A game is measured in stages, the cheapest first: making it, the proof, a batch row's further stages, and
 * the user's fitness. A stage runs only if a metric of it is asked for, and only while the game can still
 * meet the conditions. Besides that, a game is proved if it would become an elite. */
#include "search/evaluate.h"

#include "base/error.h"
#include "batch/row.h"
#include "search/fitness.h"

#include <math.h>

enum { USUAL_PLAYTEST_FRAMES = 10 * 1000 * 1000 };

typedef struct {
    const Search *search;
    const SearchArchive *archive;
    cw_game *game;
    json_t *metrics; /* with "error" if the game has failed */
    bool is_proved;
    bool is_cut_short; /* before a stage that the terms need */
} Evaluation;

static Rng game_stream(const Search *search, int number) {
    Rng stream = rng_stream(search->options.seed, "search");
    return rng_fork(&stream, "game", (uint64_t)number);
}

static void add_game_metrics(json_t *metrics, const cw_game *game) {
    json_object_update_new(metrics, row_game_metrics(game));
    json_object_del(metrics, "format");
}

const json_t *evaluate_sample(Pool *memory, const Search *search, cw_error *error) {
    Rng random = game_stream(search, 1);
    g_autoptr(cw_game) game = cw_generate(search->generator, mutation_new_seed(&random), error);
    if (!game)
        return NULL;
    json_t *sample = pool_adopt(memory, json_object(), (GDestroyNotify)json_delete);
    add_game_metrics(sample, game);
    json_object_set_new(sample, "verdict", json_string("proved"));
    for (const RowStage *stage = ROW_STAGES; stage->metrics; stage++)
        for (const char *const *name = stage->metrics; *name; name++)
            json_object_set_new(sample, *name, json_null());
    if (search->options.fitness || search->options.fitness_command)
        json_object_set_new(sample, FITNESS, json_real(0));
    return sample;
}

static bool has_failed(const Evaluation *evaluation) {
    return json_object_get(evaluation->metrics, "error") != NULL;
}

static void prove(Evaluation *evaluation) {
    if (evaluation->is_proved || has_failed(evaluation))
        return;
    evaluation->is_proved = cw_game_prove(evaluation->game) == CW_VERDICT_PROVED;
    add_game_metrics(evaluation->metrics, evaluation->game);
    if (!evaluation->is_proved)
        json_object_set_new(evaluation->metrics, "error",
                            json_sprintf("not proved: %s", cw_game_proof_summary(evaluation->game)));
}

/* Whether a stage that the terms need is worth running, in which case the game has been proved for it. The
 * first games are measured in full, as the grid's steps come from them. */
static bool goes_on(Evaluation *evaluation) {
    evaluation->is_cut_short |= evaluation->archive->is_scaled &&
                                terms_shortfall(&evaluation->search->terms, evaluation->metrics, 0) > 0;
    if (!evaluation->is_cut_short)
        prove(evaluation);
    return !evaluation->is_cut_short && evaluation->is_proved && !has_failed(evaluation);
}

/* Before the proof, what it measures is null. */
static bool needs_proof(const Evaluation *evaluation) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(evaluation->metrics, name, value) {
        if (json_is_null(value) && terms_use_column(&evaluation->search->terms, name))
            return true;
    }
    return false;
}

static bool needs_stage(const Terms *terms, const RowStage *stage) {
    bool is_needed = false;
    for (const char *const *name = stage->metrics; *name; name++)
        is_needed |= terms_use_column(terms, *name);
    return is_needed;
}

static bool add_fitness(const Evaluation *evaluation, cw_error *error) {
    const Search *search = evaluation->search;
    double score = NAN;
    if (!(search->options.fitness
              ? search->options.fitness(evaluation->game, &score, search->options.context, error)
              : fitness_run(search->fitness_words, evaluation->game, &score, error)))
        return false;
    if (fabs(score) > 1e300)
        return error_set(error, "a fitness must be finite");
    /* As its row will have it. */
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    score = g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", score), NULL);
    json_object_set_new(evaluation->metrics, FITNESS, isnan(score) ? json_null() : json_real(score));
    return true;
}

static bool measure(Evaluation *evaluation, cw_error *error) {
    const Search *search = evaluation->search;
    uint64_t frames = search->options.playtest_frames;
    const cw_batch_options options = {.playtest_frames = frames ? frames : USUAL_PLAYTEST_FRAMES};
    add_game_metrics(evaluation->metrics, evaluation->game);
    if (needs_proof(evaluation))
        goes_on(evaluation);
    for (const RowStage *stage = ROW_STAGES; stage->metrics; stage++)
        if (needs_stage(&search->terms, stage) && goes_on(evaluation))
            stage->measure(evaluation->metrics, evaluation->game, &options);
    return !search->terms.has_fitness || !goes_on(evaluation) || add_fitness(evaluation, error);
}

/* An elite is proved, and has been through the stages that were asked for by name. */
static void qualify(Evaluation *evaluation) {
    const cw_batch_options options = {.playtest_frames = evaluation->search->options.playtest_frames};
    prove(evaluation);
    for (const RowStage *stage = ROW_STAGES; stage->metrics && !has_failed(evaluation); stage++)
        if (!needs_stage(&evaluation->search->terms, stage) && stage->is_asked_for(&options))
            stage->measure(evaluation->metrics, evaluation->game, &options);
}

/* Fills in the row, and gives whether the game is worth keeping. */
static bool judge(Evaluation *evaluation, json_t *row) {
    json_t *metrics = evaluation->metrics;
    double shortfall =
        terms_shortfall(&evaluation->search->terms, metrics, evaluation->is_cut_short ? 1 : -1) +
        json_is_null(json_object_get(metrics, FITNESS));
    shortfall = ceil(shortfall * 1e6) / 1e6; /* It is the same when read back, and still above 0. */
    bool is_kept =
        !has_failed(evaluation) && search_archive_would_take(evaluation->archive, metrics, shortfall);
    if (is_kept && shortfall == 0)
        qualify(evaluation);
    is_kept &= !has_failed(evaluation);
    json_object_set(row, "error", json_object_get(metrics, "error"));
    json_object_del(metrics, "error");
    json_object_update_new(
        row, json_pack("{sb sf sO}", "kept", is_kept, "shortfall", shortfall, "metrics", metrics));
    return is_kept;
}

static const Blueprint *open_blueprint(Pool *memory, const Search *search, int number, cw_error *error) {
    Blueprint *blueprint =
        cw_blueprint_open(tried_path(memory, search->folder, number, BLUEPRINT_FILE), error);
    if (!blueprint)
        return NULL;
    blueprint->name = NULL; /* A row does not depend on where its folder is. */
    return pool_adopt(memory, blueprint, (GDestroyNotify)cw_blueprint_free);
}

static cw_game *make(Pool *memory, const Search *search, const Blueprint *blueprint, cw_error *error) {
    cw_game *game = blueprint ? cw_generate_from(mutation_generator(memory, search->generator, blueprint),
                                                 blueprint, error)
                              : NULL;
    return game ? pool_adopt(memory, game, (GDestroyNotify)cw_game_free) : NULL;
}

cw_game *evaluate_remake(Pool *memory, const Search *search, int number, cw_error *error) {
    return make(memory, search, open_blueprint(memory, search, number, error), error);
}

/* What a game from a seed was warned of holds for its children too, whose own warnings are only about their
 * mutations. A missing mechanic is left out, as no elite lacks one. */
static void add_warnings(json_t *row, const cw_game *game, const Candidate *parent) {
    g_autoptr(json_t) warnings = parent ? json_deep_copy(parent->warnings) : json_array();
    for (size_t i = 0; !parent && i < cw_blueprint_warning_count(cw_game_blueprint(game)); i++) {
        const char *warning = cw_blueprint_warning(cw_game_blueprint(game), i);
        if (!strstr(warning, "for the mechanic"))
            json_array_append_new(warnings, json_string(warning));
    }
    if (json_array_size(warnings))
        json_object_set(row, "warnings", warnings);
}

bool evaluate_game(const Search *search, const SearchArchive *archive, int number, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Rng random = game_stream(search, number);
    const Candidate *parent = search_archive_pick_parent(archive, &random);
    const Blueprint *blueprint = parent ? open_blueprint(memory, search, parent->number, error)
                                        : pool_adopt(memory, cw_blueprint_new(mutation_new_seed(&random)),
                                                     (GDestroyNotify)cw_blueprint_free);
    if (!blueprint)
        return false;
    cw_error fault;
    const char *change = NULL;
    if (parent) {
        int weights[MOST_MUTATIONS];
        search_archive_weigh(archive, parent, weights);
        blueprint = mutate(memory, search->generator, blueprint, weights, &random, &change, &fault);
    }
    g_autoptr(json_t) metrics = json_object();
    g_autoptr(json_t) row = json_pack("{si so? ss?}", "format", SEARCH_FORMAT, "parent",
                                      parent ? json_integer(parent->number) : NULL, "change", change);
    Evaluation evaluation = {search, archive, make(memory, search, blueprint, &fault), .metrics = metrics};
    if (evaluation.game && !measure(&evaluation, error))
        return error_prefix(error, "game %d", number);
    if (parent && evaluation.game && terms_see_alike(&search->terms, metrics, parent->metrics))
        json_object_set_new(row, "like_parent", json_true());
    if (evaluation.game)
        add_warnings(row, evaluation.game, parent);
    g_autoptr(cw_files) files = files_new();
    if (!evaluation.game)
        json_object_set_new(row, "error",
                            json_string(pool_adopt(memory, g_utf8_make_valid(fault.message, -1), g_free)));
    else if (judge(&evaluation, row))
        files_take(files, BLUEPRINT_FILE, cw_blueprint_format(cw_game_blueprint(evaluation.game)));
    files_take(files, ROW_FILE, jsonfile_format(row, SEARCH_JSON_FLAGS));
    return tried_publish(search->folder, number, files, error);
}
