/* Generated games, exports and the conformance cases, built by the real GB Studio and played on our emulator.
 *
 *     bench_gb_studio                          the four below, with 20 small games and 5 default ones
 *     bench_gb_studio games SIZE FIRST LAST    those seeds, built three ways; `generate` options may follow
 *     bench_gb_studio cases [NAME...]          the conformance cases, exported
 *     bench_gb_studio sample                   GB Studio's 1.2.1 sample, exported and finished
 *     bench_gb_studio speed                    how long 1.2.1 takes to build that sample, against us
 *
 * docs/export.md says how to name the command lines. If CARTWRIGHT_SCREENS names a folder, it gains sheets of
 * screens, with ours on the left of each pair. */
#include "base/error.h"
#include "base/pngfile.h"
#include "cartwright/export.h"
#include "cartwright/game_info.h"
#include "gbs/build/build.h"
#include "proof/proof.h"
#include "support/steering.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>

enum { MENU_SAVE = 4, TITLE_CONTINUE = 2, BOOT_FRAMES = 60 };

static bool have(StudioVersion version, const char *what) {
    if (!studio_command(version))
        printf("SKIPPED: %s, because %s names no GB Studio command line.\n", what, studio_variable(version));
    return studio_command(version);
}

static const char *shared_or_skip(const char *relative) {
    const char *path = test_shared_path(relative);
    if (!path)
        printf("SKIPPED: %s, because there is no shared folder.\n", relative);
    return path;
}

/* Returns the new folder. */
static const char *export_to_folder(const GbsProject *project, cw_error *error) {
    const char *folder = test_join(test_folder(), "exported");
    cw_files *files = cw_export(project, error);
    bool is_written = files && cw_files_write(files, folder, false, error);
    cw_files_free(files);
    return is_written ? folder : NULL;
}

/* ---- Screens side by side ---- */

static void write_pairs(const char *name, const Image *ours, const Image *theirs, int count) {
    enum { ACROSS = 3, MOST = 18, GAP = 8, PAIR_WIDTH = 2 * CW_SCREEN_WIDTH + 2 + GAP };
    const char *folder = g_getenv("CARTWRIGHT_SCREENS");
    int shown = MIN(count, MOST);
    if (!folder || shown == 0)
        return;
    g_autoptr(Pool) memory = pool_new();
    Image sheet = image_new(memory, MIN(shown, ACROSS) * PAIR_WIDTH,
                            (shown + ACROSS - 1) / ACROSS * (CW_SCREEN_HEIGHT + GAP), 0x404040);
    for (int i = 0; i < shown; i++) {
        int x = i % ACROSS * PAIR_WIDTH, y = i / ACROSS * (CW_SCREEN_HEIGHT + GAP);
        image_draw(&sheet, x, y, &ours[i * count / shown]);
        image_draw(&sheet, x + CW_SCREEN_WIDTH + 2, y, &theirs[i * count / shown]);
    }
    cw_error error;
    if (!pngfile_write(pool_printf(memory, "%s/%s.png", folder, name), &sheet, &error))
        puts(error.message);
}

static int count_unlike_pixels(const Image *left, const Image *right, int rows) {
    int unlike = 0;
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < CW_SCREEN_WIDTH; x++)
            unlike += image_get(left, x, y) != image_get(right, x, y);
    return unlike;
}

/* Boxes and avatars are known to differ, so this looks above the tallest box. */
static void write_unlike_pairs(const char *name, const Image *ours, const Image *theirs, int count) {
    enum { ROWS_ABOVE_BOX = CW_SCREEN_HEIGHT - 6 * 8 };
    g_autoptr(Pool) memory = pool_new();
    Image *left = pool_array(memory, Image, (size_t)count), *right = pool_array(memory, Image, (size_t)count);
    int unlike = 0;
    for (int i = 0, before = 0, pixels; i < count; i++, before = pixels) {
        pixels = count_unlike_pixels(&ours[i], &theirs[i], ROWS_ABOVE_BOX);
        if (pixels > 0 && pixels != before) /* once for a whole conversation */
            left[unlike] = ours[i], right[unlike++] = theirs[i];
    }
    write_pairs(pool_printf(memory, "%s-unlike", name), left, right, unlike);
}

/* Each box of the solution on our own ROM, as it waits for a button. */
static void compare_boxes(const Steering *steering, const cw_inputs *solution, const char *name,
                          bool has_our_colors) {
    enum { WAITING = 3 };
    const cw_buffer *rom = &steering->route->compiled->bytes;
    cw_emu *emu = cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL);
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, NULL);
    g_autoptr(GArray) ours = g_array_new(false, false, sizeof(Image));
    size_t count = 0, size = 0, before = 0;
    const cw_input_step *steps = cw_inputs_steps(solution, &count);
    for (size_t i = 0; i < count; i++) {
        for (uint32_t frame = 0; frame < steps[i].frames; frame++) {
            cw_emu_step(emu, 1, steps[i].buttons);
            size_t box = cw_game_info_value(info, CW_GAME_BOX, cw_emu_memory(emu, CW_MEMORY_WORK, &size));
            if (box == WAITING && before != WAITING) {
                cw_emu *later = cw_emu_clone(emu);
                cw_emu_step(later, 2, 0); /* the last letter is still to be drawn */
                Image screen = steering_screen(steering->memory, later);
                g_array_append_val(ours, screen);
                cw_emu_free(later);
            }
            before = box;
        }
    }
    const Image *left = &g_array_index(ours, Image, 0), *right = &g_array_index(steering->screens, Image, 0);
    int pairs = (int)MIN(ours->len, steering->screens->len);
    write_pairs(name, left, right, pairs);
    if (has_our_colors)
        write_unlike_pairs(name, left, right, pairs);
    cw_game_info_free(info);
    cw_emu_free(emu);
}

/* ---- Generated games ---- */

/* Saves from the Start menu, switches off and on, and continues. */
static bool save_and_continue(const Steering *steering) {
    SteeringRoute detour = {.answers = (int[]){MENU_SAVE, TITLE_CONTINUE}, .answer_count = 2};
    Steering aside = {steering->game, &detour, .error = steering->error};
    steering_tap(&aside, CW_BUTTON_START);
    if (!steering_settle(&aside, -1))
        return false;
    if (aside.next_answer == 0)
        return error_set(steering->error, "Start opens no menu");
    cw_emu_reset(steering->game->emu);
    cw_emu_step(steering->game->emu, BOOT_FRAMES, 0);
    return steering_settle(&aside, -1);
}

/* The frames that a row of the present song lasts, or 0 if nothing is heard. */
static double measure_music(const StudioGame *game) {
    enum { ROWS = 128, MOST_FRAMES = 4000, AUDIBLE = 500 };
    StudioGame copy = *game;
    copy.emu = cw_emu_clone(game->emu);
    int loudest = 0, rows = 0, first = 0, frame = 0;
    for (; frame < MOST_FRAMES && rows <= ROWS; frame++) {
        int row = studio_song_row(&copy);
        cw_emu_set_sound(copy.emu, loudest <= AUDIBLE);
        cw_emu_step(copy.emu, 1, 0);
        first = rows == 0 ? frame + 1 : first;
        rows += studio_song_row(&copy) != row;
        size_t pairs = 0;
        const int16_t *samples = cw_emu_sound(copy.emu, &pairs);
        for (size_t i = 0; loudest <= AUDIBLE && i < 2 * pairs; i++)
            loudest = MAX(loudest, samples[i]);
    }
    cw_emu_free(copy.emu);
    return loudest > AUDIBLE && rows > ROWS ? (double)(frame - first) / ROWS : 0;
}

/* A continued game enters its scene afresh, which may undo a cutscene. So this finds a leg that only crosses
 * a scene, from half-way on if it can. It is -1 if there is none. */
static int find_leg_to_save_at(const SteeringRoute *route) {
    for (int tried = 0; tried < route->leg_count; tried++) {
        int i = (route->leg_count / 2 + tried) % route->leg_count;
        const SteeringLeg *leg = &route->legs[i];
        if (i > 0 && i + 1 < route->leg_count && !leg->button && leg->scene != leg[-1].scene &&
            leg->scene != leg[1].scene)
            return i;
    }
    return -1;
}

/* Plays from power-on to the last leg. A generated game must have music, and is also saved and continued on
 * entering a scene about half-way. For any other game, `row_frames` is NULL. */
static bool follow(Steering *steering, double *row_frames) {
    const SteeringRoute *route = steering->route;
    int saving_leg = row_frames ? find_leg_to_save_at(route) : -1;
    if (row_frames && saving_leg < 0)
        return error_set(steering->error, "the route has no place to save");
    cw_emu_step(steering->game->emu, BOOT_FRAMES, 0);
    if (!steering_settle(steering, -1))
        return error_prefix(steering->error, "at the start");
    if (row_frames)
        *row_frames = measure_music(steering->game);
    if (row_frames && *row_frames == 0)
        return error_set(steering->error, "no music plays");
    for (int i = 0; i < route->leg_count; i++) {
        const SteeringLeg *leg = &route->legs[i];
        if (!steering_settle(steering, -1) || (i == saving_leg && !save_and_continue(steering)) ||
            !steering_play_leg(steering, leg))
            return error_prefix(steering->error, "at leg %d of %d, in \"%s\"", i + 1, route->leg_count,
                                leg->scene->name);
    }
    return true;
}

static bool ends_with_our_variables(const Steering *steering) {
    const CompiledGame *compiled = steering->route->compiled;
    for (int slot = 0; slot < compiled->variable_count; slot++) {
        const CompiledVariable *variable = &compiled->variables[slot];
        int found = variable->owner.scene ? 0 : studio_global(steering->game, variable->name);
        if (!variable->owner.scene && found != steering->route->variables[slot])
            return error_set(steering->error, "variable %s ends as %d, not %d", variable->name, found,
                             steering->route->variables[slot]);
    }
    return true;
}

typedef struct {
    const char *title, *file_name;
    StudioVersion version;
    bool is_exported;
    int won, played;
} Way;

static void play_game(Way *way, const char *name, const GbsProject *project, const SteeringRoute *route,
                      const cw_inputs *solution) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GArray) screens =
        g_getenv("CARTWRIGHT_SCREENS") ? g_array_new(false, false, sizeof(Image)) : NULL;
    double start = test_cpu_seconds() + test_children_cpu_seconds();
    cw_error error;
    const char *path = way->is_exported ? export_to_folder(project, &error) : project->path;
    Steering steering = {path ? studio_start(memory, way->version, path, CW_MODEL_AUTO, &error) : NULL,
                         route,
                         0,
                         screens,
                         memory,
                         &error,
                         0};
    if (steering.game)
        cw_emu_set_video(steering.game->emu, screens);
    double row_frames = 0;
    bool is_won =
        steering.game && follow(&steering, &row_frames) &&
        steering_settle(&steering, gbs_find_scene(project, project->settings.ending_scene_id)->index) &&
        (!way->is_exported || ends_with_our_variables(&steering));
    way->played++;
    way->won += is_won;
    printf("%-12s %-22s %5.1f s  %s\n", name, way->title,
           test_cpu_seconds() + test_children_cpu_seconds() - start,
           is_won ? pool_printf(memory, "won; a row of music lasts %.2f frames", row_frames) : error.message);
    fflush(stdout);
    if (screens && steering.game)
        compare_boxes(&steering, solution, pool_printf(memory, "%s-%s", name, way->file_name),
                      way->is_exported);
}

static TestResult generate(const char *size, int seed, const char *const *options, const char *folder) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_add_many(line, test_program(), "generate", "--size", size, "--seed",
                            pool_printf(test_memory(), "%d", seed), "--no-pictures", "-o", folder, NULL);
    g_strv_builder_addv(line, (const char **)options);
    g_auto(GStrv) argv = g_strv_builder_end(line);
    return test_spawn((const char *const *)argv);
}

static bool play_games(const char *size, int first, int last, const char *const *options) {
    Way ways[] = {{"1.2.1", "1.2.1", STUDIO_1, false, 0, 0},
                  {"4.1.3, as generated", "migrated", STUDIO_4, false, 0, 0},
                  {"4.1.3, exported", "exported", STUDIO_4, true, 0, 0}};
    bool can_build[] = {
        [STUDIO_1] = have(STUDIO_1, "games in 1.2.1"), [STUDIO_4] = have(STUDIO_4, "games in 4.1.3")};
    for (int seed = first; seed <= last && (can_build[STUDIO_1] || can_build[STUDIO_4]); seed++) {
        g_autoptr(Pool) memory = pool_new();
        const char *folder = test_join(test_folder(), "game");
        TestResult made = generate(size, seed, options, folder);
        if (made.status != 0)
            return fputs(made.err, stdout), false;
        g_autoptr(GbsProject) project = cw_project_open(folder, NULL);
        g_autoptr(CompiledGame) compiled = cw_build(project, NULL);
        cw_inputs *solution = cw_inputs_read(test_join(folder, "solution.inputs"), NULL);
        SteeringRoute route = steering_route(memory, compiled, solution,
                                             gbs_find_scene(project, project->settings.ending_scene_id));
        for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
            if (can_build[ways[i].version])
                play_game(&ways[i], pool_printf(memory, "%s-%d", size, seed), project, &route, solution);
        cw_inputs_free(solution);
    }
    bool all_won = true;
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        if (ways[i].played)
            printf("%s games in %s: %d of %d won\n", size, ways[i].title, ways[i].won, ways[i].played);
        all_won &= ways[i].won == ways[i].played;
    }
    return all_won;
}

/* ---- The conformance cases ---- */

/* These test what version 4's engine cannot be made to do. docs/export.md explains them. */
static const char *const KNOWN_DIFFERENCES[] = {"move_collisions_off", "scene_held_buttons", NULL};

static bool reaches_expected_state(const StudioGame *game, const GbsProject *original, json_t *expected,
                                   cw_error *error) {
    const char *scene, *direction, *id;
    int x, y;
    json_t *variables, *value;
    json_unpack(expected, "{s:s, s:{s:i, s:i, s:s}, s:o}", "scene", &scene, "player", "x", &x, "y", &y,
                "direction", &direction, "variables", &variables);
    if (studio_scene(game) != gbs_find_scene(original, scene)->index)
        return error_set(error, "it ends in another scene");
    json_object_foreach(variables, id, value) {
        if (studio_global(game, id) != json_integer_value(value))
            return error_set(error, "variable %s is %d, not %d", id, studio_global(game, id),
                             (int)json_integer_value(value));
    }
    StudioBody player = studio_body(game, 0);
    return (player.x == x && player.y == y && player.direction == gbs_direction_named(direction)) ||
           error_set(error, "the player is at %d, %d facing %s, not %d, %d facing %s", player.x, player.y,
                     gbs_direction_name(player.direction), x, y, direction);
}

/* How many pixels differ from 1.2.1's last screen, or -1 if the case has none. */
static int compare_last_screen(Pool *memory, const StudioGame *game, const char *stem) {
    Image expected, found = steering_screen(memory, game->emu);
    if (!pngfile_read(memory, pool_printf(memory, "%s.png", stem), &expected, NULL))
        return -1;
    int wrong = count_unlike_pixels(&expected, &found, CW_SCREEN_HEIGHT);
    write_pairs(strrchr(stem, '/') + 1, &expected, &found, wrong > 0);
    return wrong;
}

static bool play_case(const char *stem, int *wrong_pixels, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GbsProject) project = cw_project_open(pool_printf(memory, "%s.gbsproj", stem), error);
    const char *folder = project ? export_to_folder(project, error) : NULL;
    StudioGame *game = folder ? studio_start(memory, STUDIO_4, folder, CW_MODEL_MONOCHROME, error) : NULL;
    cw_inputs *inputs = game ? cw_inputs_read(pool_printf(memory, "%s.inputs", stem), error) : NULL;
    if (!inputs)
        return false;
    cw_emu_set_video(game->emu, true);
    cw_emu_play(game->emu, inputs);
    cw_inputs_free(inputs);
    *wrong_pixels = compare_last_screen(memory, game, stem);
    g_autoptr(json_t) expected = json_load_file(pool_printf(memory, "%s.expected.json", stem), 0, NULL);
    return reaches_expected_state(game, project, expected, error);
}

static bool play_cases(const char *const *names) {
    const char *folder = have(STUDIO_4, "the conformance cases") ? shared_or_skip("conformance") : NULL;
    glob_t found;
    if (!folder || glob(test_join(folder, "*.gbsproj"), 0, NULL, &found) != 0)
        return !folder;
    int played = 0, reached = 0, screens = 0, same_screens = 0, surprises = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_autofree char *stem = g_strndup(found.gl_pathv[i], strlen(found.gl_pathv[i]) - strlen(".gbsproj"));
        const char *name = strrchr(stem, '/') + 1;
        if (*names && !g_strv_contains(names, name))
            continue;
        cw_error error;
        int wrong_pixels = -1;
        bool is_reached = play_case(stem, &wrong_pixels, &error),
             is_known = g_strv_contains(KNOWN_DIFFERENCES, name);
        played++, reached += is_reached, surprises += !is_reached && !is_known;
        screens += wrong_pixels >= 0, same_screens += wrong_pixels == 0;
        if (!is_reached)
            printf("%-22s %s%s\n", name, error.message, is_known ? " (a known difference)" : "");
        if (wrong_pixels > 0)
            printf("%-22s %d pixels differ\n", name, wrong_pixels);
        fflush(stdout);
    }
    globfree(&found);
    printf("Conformance cases in 4.1.3, exported: %d of %d reach their scene, place and variables; %d of %d "
           "screens are the same\n",
           reached, played, same_screens, screens);
    return surprises == 0;
}

/* ---- GB Studio's sample ---- */

static const char SAMPLE[] = "corpus/gbs1/sample/project.gbsproj";

/* The sample has no ending, but tasks that its menu ticks off. Five can be done by playing; the sixth needs
 * the editor. For the proof, the block behind the boulders leads to a goal once those five are done. */
static const GbsScene *add_goal(GbsProject *sample) {
    static const char *const tasks[] = {"4", "5", "6", "7", "8"};
    GbsScript *script = gbs_resolve_scene(sample, "Underground", NULL)->actors[1]->script;
    for (size_t i = 0; i < G_N_ELEMENTS(tasks); i++)
        script = gbs_then(gbs_if_true(script, tasks[i]));
    const GbsScene *goal = gbs_add_blank_scene(sample, "Goal", GBS_SCREEN_COLUMNS, GBS_SCREEN_ROWS);
    gbs_switch_scene(script, goal, 0, 0, GBS_DOWN);
    return goal;
}

static bool finish_sample(void) {
    const char *path = have(STUDIO_4, "GB Studio's sample") ? shared_or_skip(SAMPLE) : NULL;
    if (!path)
        return true;
    g_autoptr(Pool) memory = pool_new();
    cw_error error;
    g_autoptr(GbsProject) sample = cw_project_open(path, &error);
    const char *folder = sample ? export_to_folder(sample, &error) : NULL;
    const GbsScene *goal = folder ? add_goal(sample) : NULL;
    g_autoptr(CompiledGame) compiled = goal ? cw_build(sample, &error) : NULL;
    g_autoptr(Proof) proof =
        compiled ? proof_run(sample, &(ProofOptions){.goal = goal, .game = compiled}, &error) : NULL;
    bool is_finished = false;
    if (proof && !proof->solution)
        error_format(&error, "the proof finds no route: %s", proof->summary);
    if (proof && proof->solution) {
        SteeringRoute route = steering_route(memory, compiled, proof->solution->inputs, goal);
        Steering steering = {studio_start(memory, STUDIO_4, folder, CW_MODEL_AUTO, &error), &route,
                             .error = &error};
        is_finished = steering.game && follow(&steering, NULL) && steering_settle(&steering, -1) &&
                      ends_with_our_variables(&steering);
    }
    printf("GB Studio's 1.2.1 sample in 4.1.3, exported: %s\n",
           is_finished ? "its five tasks are done" : error.message);
    return is_finished;
}

/* In CPU time, and at the best of several runs. */
static bool compare_build_times(void) {
    enum { RUNS = 5 };
    const char *path = have(STUDIO_1, "the time to build") ? shared_or_skip(SAMPLE) : NULL;
    double theirs = G_MAXDOUBLE, ours = G_MAXDOUBLE;
    for (int run = 0; path && run < RUNS; run++) {
        cw_error error;
        double start = test_children_cpu_seconds();
        if (!studio_build(STUDIO_1, path, &error))
            return puts(error.message), false;
        double middle = test_children_cpu_seconds();
        if (test_run("build", path, "-o", test_join(test_folder(), "game.gb")).status != 0)
            return false;
        double end = test_children_cpu_seconds();
        theirs = MIN(theirs, middle - start), ours = MIN(ours, end - middle);
    }
    if (path)
        printf("Building the 1.2.1 sample: GB Studio 1.2.1 takes %.0f ms of CPU and we take %.1f, a ratio of "
               "%.0f\n",
               1000 * theirs, 1000 * ours, theirs / ours);
    return true;
}

int main(int argc, char **argv) {
    const char *part = argc > 1 ? argv[1] : "";
    if (strcmp(part, "games") == 0 && argc >= 5)
        return !play_games(argv[2], (int)g_ascii_strtoll(argv[3], NULL, 10),
                           (int)g_ascii_strtoll(argv[4], NULL, 10), (const char *const *)argv + 5);
    if (strcmp(part, "cases") == 0)
        return !play_cases((const char *const *)argv + 2);
    if (strcmp(part, "sample") == 0)
        return !finish_sample();
    if (strcmp(part, "speed") == 0)
        return !compare_build_times();
    if (argc > 1)
        return fputs("Usage: bench_gb_studio [games SIZE FIRST LAST | cases [NAME...] | sample | speed]\n",
                     stderr),
               2;
    const char *const none[] = {NULL};
    int failures = !compare_build_times();
    failures += !play_cases(none);
    failures += !finish_sample();
    failures += !play_games("small", 1, 20, none);
    failures += !play_games("medium", 1, 5, none);
    return failures > 0;
}
