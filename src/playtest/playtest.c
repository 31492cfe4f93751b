#include "playtest/playtest.h"

#include "base/error.h"
#include "base/system.h"
#include "playtest/black_box/black_box.h"
#include "playtest/softlocks.h"
#include "playtest/store.h"

#include <string.h>

enum {
    USUAL_MEMORY_MIB = 1024,
    MIB_BESIDE_THE_ARCHIVE = 40, /* the program, the game and the report */
    ARCHIVE_PERCENT = 70, /* of the rest: the allocator loses some, and the archive file is made beside it */
    MOST_ADDRESSES = 256,
};

const char *const CELL_NAMES[] = {"best", "game", "machine", "screen", "ram", "none", NULL};

cw_cells cells_named(const char *name) {
    for (cw_cells cells = CW_CELLS_GAME; CELL_NAMES[cells]; cells++)
        if (!g_ascii_strcasecmp(name, CELL_NAMES[cells]))
            return cells;
    return CW_CELLS_BEST;
}

static bool read_address(char *text, guint64 *address) {
    text = g_strstrip(text);
    text += text[0] == '$' ? 1 : g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    return g_ascii_string_to_unsigned(text, 16, 0x8000, 0xFFFF, address, NULL);
}

static bool read_addresses(Pool *memory, const char *list, CellSpec *spec, cw_error *error) {
    uint16_t *addresses = NULL;
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        g_auto(GStrv) ends = g_strsplit(*item, "-", 2);
        guint64 first = 0, last = 0;
        if (!ends[0] || !read_address(ends[0], &first) || !read_address(ends[1] ? ends[1] : ends[0], &last) ||
            last < first)
            return error_set(
                error, "\"%s\" is not a RAM address (8000 to FFFF) or a range, such as C100-C103", *item);
        if (spec->address_count + (last - first) >= MOST_ADDRESSES)
            return error_set(error, "more than the limit of %d RAM addresses are named", MOST_ADDRESSES);
        for (guint64 address = first; address <= last; address++)
            *pool_append(memory, addresses, spec->address_count) = (uint16_t)address;
    }
    spec->addresses = addresses;
    return true;
}

static bool choose_cell_spec(const Playtest *test, const cw_playtest_options *options, CellSpec *spec,
                             cw_error *error) {
    const Subject *subject = test->subject;
    if ((unsigned)spec->cells > CW_CELLS_NONE)
        return error_set(error, "there are no cells of kind %d", (int)spec->cells);
    if (spec->cells == CW_CELLS_BEST)
        spec->cells = subject->knowledge ? CW_CELLS_GAME : CW_CELLS_MACHINE;
    if (spec->cells == CW_CELLS_GAME && !subject->knowledge)
        return error_set(error,
                         "game cells need a ROM built by Cartwright, or GB Studio 3 or 4's symbol file%s%s",
                         subject->notice ? ": " : "", subject->notice ? subject->notice : "");
    spec->knowledge = spec->cells == CW_CELLS_GAME ? subject->knowledge : NULL;
    if (options->ram && !read_addresses(test->memory, options->ram, spec, error))
        return false;
    return spec->cells != CW_CELLS_RAM || spec->address_count ||
           error_set(error, "ram cells need RAM addresses");
}

static bool start(Playtest *test, Subject *subject, const cw_playtest_options *options, cw_error *error) {
    test->subject = subject;
    size_t mib = options->memory_mib ? MIN(options->memory_mib, SIZE_MAX / MEBIBYTE) : USUAL_MEMORY_MIB;
    if (mib < CW_PLAYTEST_LEAST_MEMORY_MIB)
        return error_set(error, "a playtest needs at least %d MB of memory", CW_PLAYTEST_LEAST_MEMORY_MIB);
    SearchSettings settings = {.truth = subject->knowledge,
                               .seed = options->seed,
                               .jobs = options->jobs > 0 ? options->jobs : cores_available(),
                               .memory = (mib - MIB_BESIDE_THE_ARCHIVE) * MEBIBYTE / 100 * ARCHIVE_PERCENT};
    g_autoptr(Pool) scratch = pool_new();
    const StoredSearch *stored = options->resume ? store_open(scratch, options->resume, error) : NULL;
    if (options->resume && !stored)
        return false;
    settings.spec.cells = stored && options->cells == CW_CELLS_BEST ? store_cells(stored) : options->cells;
    if ((options->goal && !subject_set_goal(subject, options->goal, error)) ||
        !choose_cell_spec(test, options, &settings.spec, error))
        return false;
    settings.strategy = settings.spec.cells == CW_CELLS_MACHINE ? &BLACK_BOX : NULL;
    test->search = go_explore_new(&settings, subject->emu, NULL);
    test->coverage = coverage_new(subject->knowledge, test->search);
    if (!stored)
        go_explore_add_root(test->search, subject->emu);
    else if (!store_read(test, stored, error))
        return false;
    if (settings.spec.knowledge && subject->project && subject->knowledge->read_bodies)
        test->planner = planner_new(survey_project(test->memory, subject), test->search);
    return true;
}

/* A new version builds another ROM from the same project, and may make another game from the same seed. So a
 * search goes on with the ROM that its report kept. For a ROM that we did not build no version explains a
 * difference, and the archive will refuse it. */
static Subject *kept_subject(Playtest *test, Subject *given, const char *archive, cw_error *error) {
    g_autofree char *folder = g_path_get_dirname(archive);
    const char *path = pool_printf(test->memory, "%s/" KEPT_ROM_FILE, folder);
    const LoadedGame *kept = game_load(test->memory, path, CW_MODEL_AUTO, NULL);
    if (!kept || !kept->info || !given->is_ours ||
        (kept->rom.size == given->rom.size && !memcmp(kept->rom.data, given->rom.data, kept->rom.size)))
        return given;
    test->kept_rom = path;
    return subject_open(test->memory, path, NULL, error);
}

static Playtest *new_playtest(void) {
    Pool *memory = pool_new();
    Playtest *test = pool_one(memory, Playtest);
    test->memory = memory;
    return test;
}

Playtest *playtest_of_project(const GbsProject *project, const cw_rom *built,
                              const cw_playtest_options *options, cw_error *error) {
    g_autoptr(Playtest) test = new_playtest();
    Subject *subject = subject_of_project(test->memory, project, built, error);
    return subject && start(test, subject, options, error) ? g_steal_pointer(&test) : NULL;
}

static Playtest *open_game(const char *path, const void *rom, size_t size, const cw_playtest_options *asked,
                           cw_error *error) {
    cw_playtest_options options = asked ? *asked : (cw_playtest_options){0};
    g_autoptr(Playtest) test = new_playtest();
    test->path = path ? pool_adopt(test->memory, g_canonicalize_filename(path, NULL), g_free) : NULL;
    Subject *subject = path ? subject_open(test->memory, path, options.symbols, error)
                            : subject_new(test->memory, rom, size, options.symbols, error);
    if (subject && options.resume)
        subject = kept_subject(test, subject, options.resume, error);
    return subject && start(test, subject, &options, error) ? g_steal_pointer(&test) : NULL;
}

cw_playtest *cw_playtest_open(const char *game, const cw_playtest_options *options, cw_error *error) {
    return open_game(game, NULL, 0, options, error);
}

cw_playtest *cw_playtest_new(const void *rom, size_t size, const cw_playtest_options *options,
                             cw_error *error) {
    return open_game(NULL, rom, size, options, error);
}

void cw_playtest_free(cw_playtest *test) {
    if (!test)
        return;
    g_clear_pointer(&test->planner, planner_free);
    g_clear_pointer(&test->coverage, coverage_free);
    g_clear_pointer(&test->search, go_explore_free);
    pool_free(test->memory);
}

void cw_playtest_run(cw_playtest *test, uint64_t frames) {
    for (uint64_t start = test->search->frames; test->search->frames - start < frames;) {
        if (test->planner)
            planner_round(test->planner);
        else
            go_explore_round(test->search);
        coverage_add_round(test->coverage, test->search);
        softlocks_note_wins(test->search, test->subject->goal);
    }
}

cw_playtest_status cw_playtest_get_status(const cw_playtest *test) {
    const Subject *subject = test->subject;
    const Coverage *coverage = test->coverage;
    const Moment *win =
        subject->goal == NO_SCENE ? NULL : coverage_moment(coverage, MOMENT_ARRIVAL, subject->goal);
    return (cw_playtest_status){
        .frames = test->search->frames,
        .cells = test->search->archive->found,
        .scenes_reached = subject->knowledge ? (size_t)coverage->counts[MOMENT_ARRIVAL] : 0,
        .scene_count = subject->knowledge ? (size_t)subject->knowledge->scene_count : 0,
        .has_goal = subject->goal != NO_SCENE,
        .goal_reached = win,
        .goal_frames = win ? win->found_at : 0,
        .faults = (size_t)coverage->counts[MOMENT_FAULT]};
}
