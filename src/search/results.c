#include "search/results.h"

#include "base/error.h"
#include "base/output/place.h"
#include "base/pngfile.h"
#include "generate/output/output.h"

#define BEST "best"
#define ELITES "elites"
#define PAGE_FILE "report.html"
#define RESULTS_FILE "results.json"
enum { LARGEST_FILE = 256 }; /* MiB */

static json_t *number_json(double number, bool is_whole) {
    return is_whole && ABS(number) < 1e15 && number == (double)(json_int_t)number
               ? json_integer((json_int_t)number)
               : json_real(number);
}

static json_t *elite_json(const SearchArchive *archive, const Member *elite) {
    const Candidate *game = elite->game;
    json_t *cell = json_array();
    for (int i = 0; i < archive->grid.axis_count; i++) {
        const Axis *axis = &archive->grid.axes[i];
        const Bin *bin = &elite->cell.bins[i];
        json_array_append_new(cell, bin->text
                                        ? json_string(bin->text)
                                        : number_json(axis_bin_start(axis, bin->index), axis->is_whole));
    }
    return json_pack("{si so? so so so so? ss? sO}", "game", game->number, "score",
                     archive->terms->sign ? json_real(member_score(archive, elite)) : NULL, "cell", cell,
                     "blueprint", json_sprintf(ELITES "/%d.json", game->number), "map",
                     json_sprintf(ELITES "/%d.png", game->number), "parent",
                     game->parent ? json_integer(game->parent) : NULL, "change", game->change, "metrics",
                     game->metrics);
}

const char *results_why_none(Pool *memory, const SearchArchive *archive) {
    const Terms *terms = archive->terms;
    if (archive->elites->len || !archive->counted)
        return NULL;
    if (archive->failed == archive->counted)
        return "No game could be made and proved. Each row.json in tried/ has its error.";
    if (archive->failed + archive->rejected == archive->counted)
        return pool_printf(
            memory,
            "Your fitness gave null, which rejects a game, for all that it was given (%d). Check "
            "it, and search again in another folder.",
            archive->rejected);
    const char *lack = terms->condition_count              ? "met the conditions"
                       : json_array_size(terms->mechanics) ? "every mechanic that was asked for, and a score"
                                                           : "a value for every metric that was asked for";
    return pool_printf(
        memory, "No proved game has %s%s. More --games will go on from the nearest.", lack,
        archive->rejected ? pool_printf(memory, ", and your fitness rejected %d", archive->rejected) : "");
}

static cw_buffer results_format(const SearchArchive *archive) {
    g_autoptr(Pool) memory = pool_new();
    json_t *axes = json_array(), *elites = json_array();
    for (const Axis *axis = archive->grid.axes; axis < archive->grid.axes + archive->grid.axis_count; axis++)
        json_array_append_new(axes, json_pack("{ss so}", "metric", metric_name(memory, axis->metric), "step",
                                              number_json(axis->step, axis->is_whole)));
    for (guint i = 0; i < archive->elites->len; i++)
        json_array_append_new(elites, elite_json(archive, member_at(archive->elites, i)));
    g_autoptr(json_t) results =
        json_pack("{si sO si si so sO? so}", "format", SEARCH_FORMAT, "terms", archive->terms->json, "games",
                  archive->counted, "failed", archive->failed, "axes", axes, "best",
                  json_object_get(json_array_get(elites, 0), "game"), "elites", elites);
    const char *why_none = results_why_none(memory, archive);
    if (why_none)
        json_object_set_new(results, "why_none", json_string(why_none));
    if (archive->rejected)
        json_object_set_new(results, "rejected", json_integer(archive->rejected));
    if (archive->elites->len)
        json_object_set(results, "warnings", member_at(archive->elites, 0)->game->warnings);
    return jsonfile_format(results, SEARCH_JSON_FLAGS);
}

bool cw_search_read(const char *folder, cw_buffer *results, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    json_t *json = tried_read_terms(memory, folder, error);
    Terms terms;
    if (!json)
        return false;
    if (!terms_read(memory, json, NULL, &terms, error))
        return error_prefix(error, "%s", path_join(memory, folder, TERMS_FILE));
    g_autoptr(SearchArchive) archive = search_archive_new(&terms);
    while (!archive_has_found_its_game(archive) && tried_has(folder, archive->counted + 1)) {
        const Candidate *game = tried_read(memory, folder, archive->counted + 1, error);
        if (!game)
            return false;
        search_archive_add(archive, game);
    }
    search_archive_scale(archive);
    *results = results_format(archive);
    return true;
}

static void list_single_files(Pool *memory, const Search *search, OutputFile files[2]) {
    files[0] = (OutputFile){search->rule, path_join(memory, search->folder, PAGE_FILE), {0}};
    files[1] = (OutputFile){search->rule, path_join(memory, search->folder, RESULTS_FILE), {0}};
}

bool results_check(const Search *search, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    OutputFile files[2];
    list_single_files(memory, search, files);
    return output_check_folder(&search->rule, path_join(memory, search->folder, BEST), error) &&
           output_check_folder(&search->rule, path_join(memory, search->folder, ELITES), error) &&
           output_check_files(files, G_N_ELEMENTS(files), error);
}

/* A map is drawn only for a game that ends as an elite, and stays beside its row for other runs. A fault is
 * left for add_stored_file to find. */
static void draw_map(void *elite, void *context) {
    const Search *search = context;
    g_autoptr(Pool) memory = pool_new();
    int number = ((const Member *)elite)->game->number;
    const char *path = tried_path(memory, search->folder, number, MAP_FILE);
    const cw_game *game =
        g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : evaluate_remake(memory, search, number, NULL);
    if (game) {
        Image map = output_map(memory, game);
        pngfile_write(path, &map, NULL);
    }
}

/* Processes that end together start at different elites, and so share this work too. */
static void draw_maps(const Search *search, const GArray *elites) {
    GThreadPool *threads = g_thread_pool_new(draw_map, (void *)search, search->options.jobs, true, NULL);
    uint64_t start = rng_mix((uint64_t)g_get_monotonic_time()) >> 1;
    for (guint i = 0; i < elites->len; i++)
        g_thread_pool_push(threads, (void *)member_at(elites, (guint)((start + i) % elites->len)), NULL);
    g_thread_pool_free(threads, false, true);
}

static bool add_stored_file(const Search *search, int number, const char *name, cw_files *files,
                            cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    cw_buffer contents = {0};
    if (!file_read(tried_path(memory, search->folder, number, name), LARGEST_FILE * MEBIBYTE, &contents,
                   error))
        return false;
    files_take(files, pool_printf(memory, "%d%s", number, strrchr(name, '.')), contents);
    return true;
}

static cw_files *elite_files(const Search *search, const GArray *elites, cw_error *error) {
    g_autoptr(cw_files) files = files_new();
    draw_maps(search, elites);
    for (guint i = 0; i < elites->len; i++) {
        int number = member_at(elites, i)->game->number;
        if (!add_stored_file(search, number, BLUEPRINT_FILE, files, error) ||
            !add_stored_file(search, number, MAP_FILE, files, error))
            return NULL;
    }
    return g_steal_pointer(&files);
}

/* It is proved again, for its solution, and as a pack may have been edited since. */
static cw_files *best_files(const Search *search, const GArray *elites, cw_error *error) {
    if (!elites->len)
        return files_new();
    g_autoptr(Pool) memory = pool_new();
    int number = member_at(elites, 0)->game->number;
    cw_game *game = evaluate_remake(memory, search, number, error);
    if (!game)
        return NULL;
    if (cw_game_prove(game) == CW_VERDICT_PROVED)
        return cw_game_files(game, CW_GAME_EVERYTHING, error);
    error_format(error, "game %d is no longer proved, perhaps as a pack was edited: %s", number,
                 cw_game_proof_summary(game));
    return NULL;
}

/* Takes over the files. With none, it only takes away those of an earlier run. */
static bool write_folder(const Search *search, const char *name, cw_files *files, cw_error *error) {
    g_autoptr(cw_files) owned = files;
    g_autofree char *path = g_build_filename(search->folder, name, NULL);
    return owned && ((!cw_files_count(owned) && !g_file_test(path, G_FILE_TEST_EXISTS)) ||
                     output_write_folder(&search->rule, path, owned, error));
}

bool results_write(const Search *search, const SearchArchive *archive, const GArray *history,
                   cw_error *error) {
    if (!write_folder(search, BEST, best_files(search, archive->elites, error), error) ||
        !write_folder(search, ELITES, elite_files(search, archive->elites, error), error))
        return false;
    g_autoptr(Pool) memory = pool_new();
    g_auto(cw_buffer) page = results_page(search, archive, history);
    g_auto(cw_buffer) results = results_format(archive);
    OutputFile files[2];
    list_single_files(memory, search, files);
    files[0].contents = page;
    files[1].contents = results;
    return output_write_files(files, G_N_ELEMENTS(files), error);
}
