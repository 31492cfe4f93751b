/* With a population of P, the first P games come from seeds, and game N after those is bred from the archive
 * as it stood after game max(P, N - P). So P games can be under way at once, and what each one is does not
 * depend on who makes it or when. Rows are counted in order, and always from the folder: one from another
 * thread, another process or an earlier run is all the same. */
#include "base/error.h"
#include "base/system.h"
#include "search/feasible.h"
#include "search/fitness.h"
#include "search/results.h"

enum { USUAL_GAMES = 200 };

typedef struct {
    Pool *memory;
    Search search;

    GMutex lock; /* of all that follows, and of `memory` */
    GCond has_changed;
    SearchArchive *archive;
    GArray *history; /* of Milestone */
    /* By number modulo P: the archive to breed a game from, until a thread takes it. */
    SearchArchive **open;
    int opened; /* the last game that has been given one */
    int made;
    bool is_stopping, is_broken;
    cw_error error;
} Run;

static bool is_finished(const Run *run) {
    return run->archive->counted >= (int)run->search.options.games ||
           archive_has_found_its_game(run->archive);
}

static SearchArchive **slot_of(const Run *run, int number) {
    return &run->open[number % run->search.terms.population];
}

static void open_games(Run *run) {
    int population = run->search.terms.population, counted = run->archive->counted;
    int last = MIN(counted < population ? population : counted + population, (int)run->search.options.games);
    while (run->opened < last) {
        SearchArchive **slot = slot_of(run, ++run->opened);
        search_archive_free(*slot);
        *slot = search_archive_copy(run->archive);
    }
}

static Milestone present_state(const SearchArchive *archive) {
    const GArray *elites = archive->elites;
    return (Milestone){archive->counted, (int)elites->len,
                       elites->len ? member_score(archive, member_at(elites, 0)) : 0};
}

static void note_milestone(Run *run) {
    Milestone now = present_state(run->archive), last = {0};
    if (run->history->len)
        last = g_array_index(run->history, Milestone, run->history->len - 1);
    if (now.elites != last.elites || now.best_score != last.best_score)
        g_array_append_val(run->history, now);
}

static void fail(Run *run, const cw_error *error) {
    if (!run->is_broken)
        run->error = *error;
    run->is_broken = true;
}

static void count_rows(Run *run) {
    const char *folder = run->search.folder;
    while (!is_finished(run) && tried_has(folder, run->archive->counted + 1)) {
        cw_error error;
        const Candidate *game = tried_read(run->memory, folder, run->archive->counted + 1, &error);
        if (!game) {
            fail(run, &error);
            return;
        }
        search_archive_add(run->archive, game);
        note_milestone(run);
        open_games(run);
    }
}

static void report(Run *run) {
    const cw_search_options *options = &run->search.options;
    Milestone now = present_state(run->archive);
    cw_search_progress progress = {
        .total = options->games,
        .done = (uint64_t)now.games,
        .made = (uint64_t)run->made,
        .failed = (uint64_t)run->archive->failed,
        .elites = (uint64_t)now.elites,
        .best = now.elites ? (uint64_t)member_at(run->archive->elites, 0)->game->number : 0,
        .best_score = now.best_score,
        .finished = is_finished(run)};
    run->is_stopping |= options->report && !options->report(&progress, options->context);
}

/* The first game that nobody has begun. Failing that, the first that another process began, as that process
 * may be dead and this one has nothing else to do. Or 0. */
static int choose_game(const Run *run) {
    for (int number = run->archive->counted + 1; number <= run->opened; number++)
        if (*slot_of(run, number) && tried_claim(run->search.folder, number))
            return number;
    for (int number = run->archive->counted + 1; number <= run->opened; number++)
        if (*slot_of(run, number) &&
            (number == run->archive->counted + 1 || !tried_has(run->search.folder, number)))
            return number;
    return 0;
}

/* The lock is let go meanwhile. */
static void make_game(Run *run, int number) {
    g_autoptr(SearchArchive) archive = g_steal_pointer(slot_of(run, number));
    cw_error error = {"the fitness function failed"};
    g_mutex_unlock(&run->lock);
    bool is_stored = evaluate_game(&run->search, archive, number, &error);
    if (!is_stored)
        tried_release(run->search.folder, number);
    g_mutex_lock(&run->lock);
    run->made += is_stored;
    count_rows(run);
    report(run);
    /* Ctrl-C ends the user's program too, which is no fault of it. */
    if (!is_stored && !run->is_stopping)
        fail(run, &error);
    g_cond_broadcast(&run->has_changed);
}

static void *work(void *context) {
    Run *run = context;
    g_mutex_lock(&run->lock);
    while (!run->is_stopping && !run->is_broken && !is_finished(run)) {
        int number = choose_game(run);
        if (number)
            make_game(run, number);
        else
            g_cond_wait(&run->has_changed, &run->lock);
    }
    g_mutex_unlock(&run->lock);
    return NULL;
}

static void work_on_all_cores(Run *run) {
    int jobs = MIN(run->search.options.jobs, run->search.terms.population);
    GThread **threads = pool_array(run->memory, GThread *, (size_t)jobs);
    g_mutex_init(&run->lock);
    g_cond_init(&run->has_changed);
    for (int i = 0; i < jobs; i++)
        threads[i] = g_thread_new("search", work, run);
    for (int i = 0; i < jobs; i++)
        g_thread_join(threads[i]);
    g_cond_clear(&run->has_changed);
    g_mutex_clear(&run->lock);
}

static bool evolve(Run *run, cw_error *error) {
    const Search *search = &run->search;
    int population = search->terms.population;
    g_autoptr(SearchArchive) archive = run->archive = search_archive_new(&search->terms);
    g_autoptr(GArray) history = run->history = g_array_new(false, false, sizeof(Milestone));
    run->open = pool_array(run->memory, SearchArchive *, (size_t)population);
    open_games(run);
    count_rows(run);
    report(run);
    work_on_all_cores(run);
    for (int i = 0; i < population; i++)
        search_archive_free(run->open[i]);
    /* What befell a game after the one that ended the search does not count. */
    if (run->is_broken && !is_finished(run))
        return error_set(error, "%s", run->error.message);
    tried_tidy(search->folder, archive->counted, archive_has_found_its_game(archive) ? population : 0);
    search_archive_scale(archive);
    note_milestone(run);
    report(run);
    return results_write(search, archive, history, error);
}

static bool check_options(Pool *memory, Search *search, cw_error *error) {
    cw_search_options *options = &search->options;
    options->games = options->games ? options->games : USUAL_GAMES;
    options->jobs = options->jobs > 0 ? options->jobs : cores_available();
    if (options->games > SEARCH_MOST_GAMES)
        return error_set(error, "a search tries at most %d games", SEARCH_MOST_GAMES);
    if (options->fitness && options->fitness_command)
        return error_set(error, "give a fitness function or a command, not both");
    if (options->fitness_command)
        search->fitness_words = fitness_parse(memory, options->fitness_command, error);
    return !options->fitness_command || search->fitness_words;
}

bool cw_search_run(const cw_settings *settings, const cw_search_options *options, const char *folder,
                   cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    InputSet *inputs = input_set_new(memory);
    if (settings)
        settings_add_inputs(settings, inputs);
    Run run = {memory, .search = {folder, *options, .rule = {"search", options->force, .inputs = inputs}}};
    Search *search = &run.search;
    if (!check_options(memory, search, error) || !tried_check_folder(folder, &search->rule, error))
        return false;
    g_autoptr(cw_generator) generator = cw_generator_new(settings, error);
    search->generator = generator;
    const json_t *sample = generator ? evaluate_sample(memory, search, error) : NULL;
    json_t *terms = terms_json(memory, settings, options);
    return sample && terms_read(memory, terms, sample, &search->terms, error) &&
           feasible_check(&search->terms, generator, sample, error) &&
           tried_join(folder, terms, options->force, error) && results_check(search, error) &&
           evolve(&run, error);
}
