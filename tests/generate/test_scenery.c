#include "content/library/library.h"
#include "content/template/grid.h"
#include "content/template/openings.h"
#include "content/template/pick.h"
#include "content/template/sample.h"
#include "support/scene_audit.h"
#include "support/test.h"

#include <string.h>

enum { CROWDED_ROUNDS = 12, SCRIBBLED_ROUNDS = 6, USUAL_ROUNDS = 4 };

static Library *library;

static SceneRequest plain_request(const char *name) {
    const Template *template = library_template(library, name);
    assert_non_null(template);
    return (SceneRequest){
        template,       library_region(library, template->regions[0]), 1, template->width, template->height,
        .exit_count = 0};
}

static size_t picture_size(const Scenery *scene) {
    return 64 * (size_t)scene->width * (size_t)scene->height;
}

static void every_legal_request_keeps_the_promises(void **state) {
    (void)state;
    Rng stream = rng_stream(7, "requests");
    for (int i = 0; i < CROWDED_ROUNDS * library->template_count; i++) {
        const Template *template = library->templates[i % library->template_count];
        SceneRequest request = scene_any_request(library, template, &stream);
        assert_null(scenery_request_fault(&request));
        g_autoptr(Scenery) scene = scenery_make(&request);
        const char *fault = scene_audit(&request, scene);
        if (fault)
            fail_msg("request %d, %s: %s", i, template->name, fault);
    }
}

static void scribble_on(Template *template, Rng *stream) {
    for (int i = rng_between(stream, 0, template->width * template->height); i > 0 && !template->algorithm;
         i--) {
        char symbol = GRID_SYMBOLS[rng_below(stream, sizeof GRID_SYMBOLS - 1)];
        if (template->legend_count && rng_percent(stream, 20))
            symbol = template->legend[rng_below(stream, (uint32_t) template->legend_count)].symbol;
        char *row = template->grid[rng_below(stream, (uint32_t) template->height)];
        row[rng_below(stream, (uint32_t) template->width)] = symbol;
    }
}

static void any_plan_in_any_tileset_keeps_the_promises(void **state) {
    (void)state;
    const char *frozen = test_source_path("tests/frozen/pack-1");
    g_autoptr(Library) mixed = library_read(&frozen, 1, false);
    Rng stream = rng_stream(7, "scribbles");
    for (int i = 0; i < SCRIBBLED_ROUNDS * mixed->template_count; i++) {
        Template template = *mixed->templates[i % mixed->template_count];
        scribble_on(&template, &stream);
        SceneRequest request = scene_any_request(mixed, &template, &stream);
        request.region = mixed->regions[rng_below(&stream, (uint32_t)mixed->region_count)];
        g_autoptr(Scenery) scene = scenery_make(&request);
        const char *fault = scene_audit(&request, scene);
        if (fault)
            fail_msg("request %d, %s in %s: %s", i, template.name, request.region->name, fault);
    }
}

static void the_audit_sees_a_spoiled_scene(void **state) {
    (void)state;
    SceneRequest request = plain_request("glade");
    request.exits[request.exit_count++] = (ExitRequest){.kind = EXIT_SOUTH, .gate = true};
    g_autoptr(Scenery) scene = scenery_make(&request);
    assert_null(scene_audit(&request, scene));
    Scenery spoiled = *scene;
    spoiled.solid[scene->exits[0].gate.y * scene->width + scene->exits[0].gate.x] = true;
    assert_contains(scene_audit(&request, &spoiled), "cannot be reached");
    spoiled = *scene;
    spoiled.exits[0].arrival.y++;
    assert_contains(scene_audit(&request, &spoiled), "on a trigger");
    spoiled = *scene;
    memset(spoiled.solid, 0, sizeof spoiled.solid);
    assert_contains(scene_audit(&request, &spoiled), "wrong exits");
}

static void every_template_varies_and_repeats_by_seed(void **state) {
    (void)state;
    for (int i = 0; i < library->template_count; i++) {
        const Template *template = library->templates[i];
        const Region *region = library_region(library, template->regions[0]);
        SceneRequest request = scenery_sample(library, template, region ? region : library->regions[0], 1);
        g_autoptr(Scenery) first = scenery_make(&request);
        g_autoptr(Scenery) again = scenery_make(&request);
        assert_memory_equal(first->shades, again->shades, picture_size(first));
        assert_memory_equal(first->solid, again->solid, sizeof first->solid);
        bool varies = false;
        for (int round = 0; round < USUAL_ROUNDS && !varies; round++) {
            request.seed++;
            g_autoptr(Scenery) other = scenery_make(&request);
            varies = memcmp(first->shades, other->shades, picture_size(first)) != 0;
        }
        if (!varies || first->bare)
            fail_msg("%s %s", template->name, varies ? "gave way to an empty room" : "is always the same");
    }
}

static void illegal_requests_are_named(void **state) {
    (void)state;
    SceneRequest request = plain_request("glade");
    request.exit_count = 2;
    assert_contains(scenery_request_fault(&request), "two openings");
    assert_null(scenery_make(&request));
    request.exits[1] = (ExitRequest){.kind = EXIT_EAST, .offset = 6};
    assert_contains(scenery_request_fault(&request), "corner");
    request.exits[1].offset = 5;
    assert_null(scenery_request_fault(&request));
    request.width = 11;
    assert_contains(scenery_request_fault(&request), "size");
}

static void the_library_is_as_large_as_promised(void **state) {
    (void)state;
    assert_true(library->region_count >= 6);
    assert_true(library->template_count >= 70);
    for (const char *const *name = ALGORITHM_NAMES; *name; name++) {
        int users = 0;
        for (int i = 0; i < library->template_count; i++)
            users += g_strcmp0(library->templates[i]->algorithm, *name) == 0;
        assert_true(users > 0);
    }
    for (int i = 0; i < library->template_count; i++)
        for (int k = 0; k < i && !library->templates[i]->algorithm; k++)
            if (memcmp(library->templates[i]->grid, library->templates[k]->grid,
                       sizeof library->templates[i]->grid) == 0)
                fail_msg("%s has the plan of %s", library->templates[i]->name, library->templates[k]->name);
}

static void every_region_has_its_art(void **state) {
    (void)state;
    for (int i = 0; i < library->region_count; i++) {
        const Tileset *tileset = library->regions[i]->tileset;
        int props = 0;
        int largest = 0;
        for (int k = 0; k < tileset->pieces.count; k++) {
            const Piece *piece = tileset->pieces.items[k];
            props += piece->is_prop;
            largest = MAX(largest, piece->is_prop * piece->width * piece->height);
        }
        assert_true(props >= 10 && largest >= 9);
        assert_true(tileset->parts[TERRAIN_GROUND][PART_MIDDLE].count >= 3);
        assert_true(tileset->parts[TERRAIN_WATER][PART_EDGES].count && tileset->roles[ROLE_BACKDROP].count);
        g_autoptr(Scenery) backdrop = scenery_backdrop(library->regions[i]);
        assert_int_equal(backdrop->merged_tiles, 0);
    }
}

static void a_game_finds_a_template_for_each_purpose(void **state) {
    (void)state;
    for (int i = 0; i < library->region_count; i++) {
        for (Purpose purpose = PURPOSE_PATH; purpose < PURPOSE_COUNT; purpose++) {
            TemplateQuery query = {library->regions[i], purpose, .width = TEMPLATE_MIN_WIDTH,
                                   .height = TEMPLATE_MIN_HEIGHT};
            const Template *template = library_pick(library, &query, NULL, &(Rng){0});
            assert_non_null(template);
            if (!template_serves(template, purpose) && (purpose != PURPOSE_VILLAGE || query.region->town))
                fail_msg("%s has no %s of one screen", query.region->name, PURPOSE_NAMES[purpose]);
        }
    }
}

static void openings_keep_clear_of_landmarks(void **state) {
    (void)state;
    const Template *sanctum = library_template(library, "sanctum");
    assert_true(opening_least_harm(sanctum, EXIT_NORTH) > 4 * opening_least_harm(sanctum, EXIT_SOUTH));
    TemplateQuery query = {library_region(library, "temple"), PURPOSE_BOSS, 10, 9,
                           .openings = 1U << EXIT_NORTH};
    for (uint64_t seed = 0; seed < 20; seed++)
        assert_ptr_not_equal(library_pick(library, &query, NULL, &(Rng){seed}), sanctum);
    /* The river of this one runs down the third and fourth columns, or their mirror image. */
    const Template *drain = library_template(library, "main-drain");
    assert_int_not_equal(opening_between(drain, drain, EXIT_SOUTH, 10, 4), 4);
}

static int count_symbol(const SymbolGrid *grid, char symbol) {
    int count = 0;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            count += grid->cells[y][x] == symbol;
    return count;
}

static void stretching_neither_tears_props_nor_widens_a_street(void **state) {
    (void)state;
    const Template *walk = library_template(library, "pillar-walk");
    for (uint64_t seed = 0; seed < 20; seed++) {
        SymbolGrid grid;
        grid_vary(&grid, walk, 10, 16, &(Rng){seed});
        assert_int_equal(grid.height, 16);
        assert_int_equal(count_symbol(&grid, 'C'), 8);
        assert_int_equal(count_symbol(&grid, '='), 15);
    }
}

static void a_maze_fills_its_scene_round_a_whole_centrepiece(void **state) {
    (void)state;
    Template maze = *library_template(library, "hedge-maze");
    for (uint64_t seed = 0; seed < 40; seed++) {
        SymbolGrid grid;
        grid_vary(&grid, &maze, 10 + (int)seed % 7, 16, &(Rng){seed});
        assert_true(count_symbol(&grid, 'A') > 0 && count_symbol(&grid, 'A') % 9 == 0);
        assert_int_equal(count_symbol(&grid, '$'), 1);
        assert_int_not_equal(grid.cells[14][1], '#');
        assert_int_not_equal(grid.cells[14][grid.width - 2], '#');
    }
    /* A legend need not name one. */
    maze.legend_count = 1;
    SymbolGrid grid;
    grid_vary(&grid, &maze, 10, 9, &(Rng){1});
    assert_int_equal(count_symbol(&grid, 'A'), 0);
}

static int open_library(void **state) {
    (void)state;
    library = library_open(NULL, 0, false, NULL);
    return library ? 0 : -1;
}

static int close_library(void **state) {
    (void)state;
    library_free(library);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_legal_request_keeps_the_promises),
        cmocka_unit_test(any_plan_in_any_tileset_keeps_the_promises),
        cmocka_unit_test(the_audit_sees_a_spoiled_scene),
        cmocka_unit_test(every_template_varies_and_repeats_by_seed),
        cmocka_unit_test(illegal_requests_are_named),
        cmocka_unit_test(the_library_is_as_large_as_promised),
        cmocka_unit_test(every_region_has_its_art),
        cmocka_unit_test(a_game_finds_a_template_for_each_purpose),
        cmocka_unit_test(openings_keep_clear_of_landmarks),
        cmocka_unit_test(stretching_neither_tears_props_nor_widens_a_street),
        cmocka_unit_test(a_maze_fills_its_scene_round_a_whole_centrepiece),
    };
    return cmocka_run_group_tests(tests, open_library, close_library);
}
