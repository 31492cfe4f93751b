/* That games from an imported pack look and sound like the project. */
#include "base/files.h"
#include "base/pngfile.h"
#include "blueprint/states.h"
#include "content/library/library.h"
#include "content/music/music.h"
#include "gbs/build/build.h"
#include "gbs/build/script.h"
#include "gbs/model/mod.h"
#include "import/uge.h"
#include "support/imports.h"
#include "support/projects.h"
#include "support/test.h"

#include <string.h>

static GbsScene *scene_named(const GbsProject *project, const char *name) {
    return gbs_resolve_scene(project, name, NULL);
}

/* A figure that looks like no other of another `pattern`. */
static GbsAsset *add_figure(GbsProject *project, const char *name, int frames, uint64_t pattern) {
    Picture sheet = picture_new(test_memory(), 16 * frames, 16, SHADE_CLEAR);
    for (int i = 0; i < sheet.width * 16; i++)
        if (i % 16 >= 3 && i % 16 < 13)
            sheet.pixels[i] = rng_mix(pattern << 16 | (uint64_t)(i / sheet.width << 8 | i % sheet.width)) & 1
                                  ? SHADE_BLACK
                                  : SHADE_WHITE;
    return gbs_add_sprite(project, name, &sheet);
}

static bool plays(Imported pack, const char *sprite, const char *tag) {
    const ArtEntry *art = library_sprite(pack.library, sprite);
    return art && art_value(art, tag);
}

static bool is_room(Imported pack, const char *name) {
    return imports_drawing(pack, name)->template.region_count > 0;
}

/* ---- The cast ---- */

static void the_hero_is_the_sprite_that_is_played(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    const char *scout = project->settings.player_sprite_id;
    project->settings.player_sprite_id = add_figure(project, "stand-in", 6, 1)->id;
    assert_true(plays(imports_pack(project, 0), "orchard_stand_in", "hero"));
    gbs_put_string(gbs_add(gbs_start_scene(project)->script, GBS_PLAYER_SET_SPRITE), "spriteSheetId", scout);
    Imported pack = imports_pack(project, 0);
    assert_true(plays(pack, "orchard_scout", "hero") && !plays(pack, "orchard_stand_in", "hero"));
}

static void the_editors_arrow_is_no_hero_until_it_is_drawn_over(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    GbsAsset *arrow = add_figure(project, "actor", 3, 1);
    project->settings.player_sprite_id = arrow->id;
    Imported pack = imports_pack(project, 0);
    assert_false(plays(pack, "orchard_actor", "hero"));
    assert_contains(pack.notes, "placeholder");
    picture_fill((Picture *)arrow->picture, (Rectangle){0, 0, 48, 3}, SHADE_CLEAR);
    assert_true(plays(imports_pack(project, 0), "orchard_actor", "hero"));
}

static GbsProject *crowded_orchard(void) {
    static const char *const NAMES[] = {"npc_01",       "NPC 02",   "evil witch",
                                        "enemy_slimes", "old-sage", "item book"};
    GbsProject *project = imports_orchard();
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        add_figure(project, NAMES[i], i < 3 ? 6 : 1, i);
    add_figure(project, "npc_01 still", 1, 0);
    add_figure(project, "crate", 1, 20);
    add_figure(project, "ui_enemy_icon", 1, 21);
    return project;
}

static void sprites_get_parts_by_name_and_use(void **state) {
    (void)state;
    GbsProject *project = crowded_orchard();
    GbsActor *brute = gbs_add_actor(scene_named(project, "Gate"), "", add_figure(project, "xq", 1, 30), 8, 8);
    gbs_switch_scene(brute->script, gbs_add_blank_scene(project, "Battle 1", 20, 18), 0, 0, GBS_UP);
    Imported pack = imports_pack(project, 0);
    static const char *const PARTS[][2] = {{"orchard_npc_01", "person"},    {"orchard_evil_witch", "villain"},
                                           {"orchard_enemy_slimes", "foe"}, {"orchard_xq", "foe"},
                                           {"orchard_old_sage", "mentor"},  {"orchard_item_book", "trinket"},
                                           {"orchard_crate_2", "instead"}};
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        if (!plays(pack, PARTS[i][0], PARTS[i][1]))
            fail_msg("%s is no %s", PARTS[i][0], PARTS[i][1]);
    assert_contains(pack.notes, "no part suits them: \"npc_01_still\", \"ui_enemy_icon\".");
}

/* ---- Whole games ---- */

static bool is_projects(const GbsProject *project, const GbsPalette *palette) {
    return memcmp(palette, &project->settings.colors, sizeof *palette) == 0;
}

static void a_game_has_the_projects_cast_colours_and_tiles(void **state) {
    (void)state;
    GbsProject *project = crowded_orchard();
    project->settings.colors = (GbsPalette){{0xFFEEDD, 0xCC8844, 0x884422, 0x221100}};
    Imported pack = imports_pack(project, 0);
    Game *game = SMALL_GAME(1, "pack", pack.folder, "packs-only", "true");
    imports_assert_sound(game);
    assert_string_equal(game->cast->premise->villain->kind, "orchard_evil_witch");
    assert_true(g_str_has_prefix(game->cast->premise->villain->name, "Witch "));
    assert_string_equal(game->cast->premise->mentor->kind, "orchard_old_sage");
    for (int i = 0; i < game->project->scene_count; i++)
        for (int k = 0; k < game->project->scenes[i]->palette_count; k++)
            assert_true(is_projects(project, &game->project->scenes[i]->palettes[k]));
    for (int i = 0; i < game->project->assets[GBS_SPRITE].count; i++)
        assert_true(is_projects(project, game->project->assets[GBS_SPRITE].items[i]->palette));
    assert_true(is_projects(project, game->project->settings.ui_palette));
    g_auto(cw_buffer) said = jsonfile_format(story_lines(game->cast->tale), 0);
    assert_null(g_strstr_len((char *)said.data, (gssize)said.size, "orchard_"));
    assert_null(g_strstr_len((char *)said.data, (gssize)said.size, "npc"));

    int boards = 0;
    for (int room = 0; room < game->blueprint->room_count; room++)
        boards += room_has_board(game->blueprint, room);
    assert_true(boards > 0 && game->blueprint->dungeon_count == 1);
    const Region *region = library_region(pack.library, "orchard");
    const Tile *ground = region->tileset->parts[TERRAIN_GROUND][PART_MIDDLE].items[0]->tiles;
    const Drawing *yard = imports_drawing(pack, "yard");
    assert_true(mask_count(mask_and(drawing_tiles_like(yard, ground), yard->floor)) > 0);
    assert_false(region->dungeon->built_in);
}

static void the_last_free_person_is_not_everyone(void **state) {
    (void)state;
    Imported pack = imports_pack(crowded_orchard(), 0);
    const Blueprint *game =
        SMALL_GAME(1, "pack", pack.folder, "packs-only", "true", "plot", "heist", "puzzles", "none")
            ->blueprint;
    int theirs = 0;
    for (int i = 0; i < game->role_count; i++)
        theirs += g_str_has_prefix(game->roles[i].role.sprite, "orchard_");
    assert_true(theirs >= 2);
    for (int i = 0; i < game->actor_count; i++) {
        const char *sprite = game->actors[i].role.sprite;
        int doubles = 0;
        for (int k = 0; sprite && plays(pack, sprite, "person") && k < game->actor_count; k++)
            doubles += g_strcmp0(sprite, game->actors[k].role.sprite) == 0;
        assert_in_range(doubles, 0, 4);
    }
}

static void houses_are_indoors_and_doors_do_not_lead_to_the_open_air(void **state) {
    (void)state;
    Imported pack = imports_pack(imports_orchard(), 0);
    int doors = 0, misleading = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const Game *game = SMALL_GAME(seed, "pack", pack.folder, "packs-only", "true", "puzzles", "none");
        for (int room = 0; room < game->blueprint->room_count; room++) {
            const Room *planned = &game->blueprint->rooms[room];
            const Invocation *drawn = game->scenes[room].drawn;
            if (drawn && planned->kind >= ROOM_HOUSE && room != game->blueprint->goal)
                assert_int_equal(drawn->pose.drawing->setting, DRAWN_INDOORS);
            for (int i = 0; drawn && i < planned->link_count; i++) {
                const Invocation *next =
                    game->scenes[link_other_room(room_link(game->blueprint, room, i), room)].drawn;
                bool is_door = drawn->scenery->exits[i].kind == EXIT_DOOR;
                doors += is_door;
                misleading += is_door && next && next->pose.drawing->setting == DRAWN_OUTDOORS;
            }
        }
    }
    assert_true(doors >= 3);
    assert_in_range(misleading, 0, doors / 4);
}

/* Hedged mazes with a gap in each side fit any room, and a field with no walls at its edges fits badly. */
static void every_scene_is_used_and_the_start_is_an_open_one(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Hedges", 1);
    for (int i = 0; i < 3; i++) {
        GbsScene *maze = gbs_add_blank_scene(project, pool_printf(test_memory(), "Maze %d", i), 32, 32);
        gbs_set_walls(maze, 0, 0, 32, 32, true);
        for (int lane = 3; lane < 32; lane += 12) {
            gbs_set_walls(maze, lane, 3, 2, 26, false);
            gbs_set_walls(maze, 3, lane, 26, 2, false);
        }
        gbs_set_walls(maze, 15, 0, 2, 32, false);
        gbs_set_walls(maze, 0, 15, 32, 2, false);
        gbs_add_trigger(maze, "@indoors=no", 3, 3, 1, 1);
    }
    for (int i = 0; i < 2; i++) {
        GbsScene *field = gbs_add_blank_scene(project, pool_printf(test_memory(), "Field %d", i), 24, 24);
        gbs_set_walls(field, 4, 4, 4, 2, true);
        gbs_add_trigger(field, "@indoors=no", 12, 12, 1, 1);
    }
    GbsScene *garden = gbs_add_blank_scene(project, "Garden", 20, 18);
    gbs_set_walls(garden, 0, 0, 20, 18, true);
    gbs_set_walls(garden, 2, 2, 16, 14, false);
    gbs_set_walls(garden, 9, 16, 2, 2, false);
    gbs_set_walls(garden, 0, 8, 20, 2, false);
    gbs_add_trigger(garden, "@indoors=no", 3, 3, 1, 1);
    Imported pack = imports_pack(project, 0);
    for (uint64_t seed = 1; seed <= 2; seed++) {
        const Blueprint *game =
            SMALL_GAME(seed, "pack", pack.folder, "packs-only", "true", "puzzles", "none")->blueprint;
        assert_string_equal(game->rooms[game->start].template, "garden");
        for (int i = 0; i < pack.library->drawing_count; i++) {
            int uses = 0;
            for (int room = 0; room < game->room_count; room++)
                uses += g_str_equal(game->rooms[room].template, pack.library->drawings[i]->template.name);
            assert_true(uses > 0);
        }
    }
}

static void rocks_stand_in_for_a_blank_wall_outdoors(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Moor", 1);
    Picture picture = picture_new(test_memory(), 160, 144, SHADE_WHITE);
    picture_fill(&picture, (Rectangle){0, 0, 160, 32}, SHADE_BLACK);
    for (int i = 0; i < 16 * 16; i++)
        picture_set(&picture, 64 + i % 16, 80 + i / 16, rng_mix((uint64_t)i) & 1 ? SHADE_DARK : SHADE_LIGHT);
    GbsScene *moor = gbs_add_scene(project, "Field", gbs_add_background(project, "moor", &picture));
    gbs_set_walls(moor, 0, 0, 20, 4, true);
    gbs_set_walls(moor, 8, 10, 2, 2, true);
    Imported pack = imports_pack(project, 0);
    const Region *region = library_region(pack.library, "moor");
    const Tile *rock = drawing_tile(imports_drawing(pack, "field"), (TilePoint){8, 10});
    assert_int_equal(region->tileset->parts[TERRAIN_WALL][PART_MIDDLE].items[0]->tiles->low, rock->low);
    assert_int_not_equal(region->dungeon->parts[TERRAIN_WALL][PART_MIDDLE].items[0]->tiles->low, rock->low);
}

/* ---- The text box ---- */

static void give_ui(GbsProject *project, const char *name, const Picture *picture) {
    cw_buffer file = pngfile_from_picture(picture, IMAGE_GREENS);
    GbsAsset *asset = gbs_add_ui(project, name, picture);
    asset->bytes = pool_adopt(test_memory(), file.data, g_free);
    asset->size = file.size;
}

static void games_have_the_font_and_frame_and_ours_fills_the_gaps(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    Picture font = picture_new(test_memory(), 128, 48, SHADE_BLACK),
            frame = picture_new(test_memory(), 24, 24, SHADE_DARK);
    picture_fill(&font, (Rectangle){8, 16, 3, 3}, SHADE_LIGHT); /* its only letter is A */
    give_ui(project, "ascii", &font);
    give_ui(project, "frame", &frame);
    give_ui(project, "cursor", &frame);
    Imported pack = imports_pack(project, 0);
    assert_contains(pack.notes,
                    "our cursor, since assets/ui/cursor.png is 24 by 24 pixels, and must be 8 by 8");
    const GbsProject *game = SMALL_GAME(1, "pack", pack.folder, "scenes", "12", "puzzles", "none")->project;
    assert_int_equal(picture_get(gbs_find_asset(game, GBS_UI, "frame")->picture, 12, 12), SHADE_DARK);
    const Picture *shown = gbs_find_asset(game, GBS_UI, "ascii")->picture,
                  *ours = gbs_built_in_ui(test_memory(), "ascii");
    for (int i = 0; i < 64; i++) {
        assert_int_equal(picture_get(shown, 8 + i % 8, 16 + i / 8),
                         picture_get(&font, 8 + i % 8, 16 + i / 8));
        int x = 72 + i % 8, y = 96 + i / 8; /* é */
        assert_int_equal(picture_get(shown, x, y),
                         picture_get(ours, x, y) >= SHADE_DARK ? SHADE_LIGHT : SHADE_BLACK);
    }
}

static void mistakes_in_a_packs_style_are_named(void **state) {
    (void)state;
    static const char MANIFEST[] = "{\"format\": 1, \"palettes\": {\"Text\": [\"FFFFFF\"], \"sprite\": []}}";
    Picture small = picture_new(test_memory(), 8, 8, SHADE_BLACK);
    g_auto(cw_buffer) png = pngfile_from_picture(&small, IMAGE_GREENS);
    const Resource files[] = {{"p/pack.json", (const uint8_t *)MANIFEST, sizeof MANIFEST - 1},
                              {"p/ui/Frame.PNG", png.data, png.size},
                              {"p/ui/cursr.png", png.data, png.size}};
    g_autoptr(Library) library = library_new();
    library_add(library, "p", files, G_N_ELEMENTS(files), false);
    assert_int_equal(library->fault_count, 4);
    assert_contains(library->faults[0], "takes four colours");
    assert_contains(library->faults[1], "did you mean \"sprites\"");
    assert_contains(library->faults[2], "must be 24 by 24");
    assert_contains(library->faults[3], "did you mean \"cursor\"");
}

static void the_first_stored_style_opens_whole(void **state) {
    (void)state;
    const char *folder = test_source_path("tests/frozen/style-1");
    cw_error error;
    g_autoptr(Library) library = library_open(&folder, 1, false, &error);
    assert_ok(library, error);
    const Style *style = &library->style;
    assert_true(style->scenery.count == 2 && style->sprites.count == 1 &&
                style->text.items[0].colours[1] == 0xAAAAAA);
    assert_int_equal(picture_get(style->pictures[UI_CURSOR], 2, 2), SHADE_BLACK);
    assert_int_equal(library->drawings[0]->setting, DRAWN_INDOORS);
}

static void automatic_colours_are_kept(void **state) {
    (void)state;
    GbsProject *project =
        projects_edited("3.2", "{'settings/colorMode': 'color', 'backgrounds/0/autoColor': true}");
    GbsAsset *background = project->assets[GBS_BACKGROUND].items[0];
    Image image = image_new(test_memory(), background->picture->width, background->picture->height, 0x40C040);
    for (int i = 0; i < 12; i++)
        image_fill(&image, (Rectangle){64 + 3 * i, 64, 3, 8}, 0xF01020 - 0x100C00U * (uint32_t)i + 0x10000);
    g_auto(cw_buffer) file = pngfile_from_image(&image);
    background->bytes = file.data, background->size = file.size;
    const Drawing *hall = imports_drawing(imports_pack(project, 0), "hall");
    for (int x = 56; x < 104; x++) {
        const uint8_t *rgba = &image.rgba[4 * (size_t)(64 * image.width + x)];
        const Palette *palette = &hall->colours.palettes[drawing_tile(hall, (TilePoint){x / 8, 8})->palette];
        assert_int_equal(palette->colours[drawing_shade(hall, hall->tiles, x, 64)],
                         rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    }
}

/* ---- Scenes ---- */

static GbsScene *add_copy_of_gate(GbsProject *project, const char *name, bool walls) {
    const GbsScene *gate = scene_named(project, "Gate");
    GbsScene *scene =
        gbs_add_scene(project, name, gbs_find_asset(project, GBS_BACKGROUND, gate->background_id));
    if (walls)
        memcpy(scene->collisions, gate->collisions, (size_t)gate->width * (size_t)gate->height);
    return scene;
}

static void screens_are_known_by_how_they_are_used(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    GbsScene *yard = scene_named(project, "Yard"), *duel = add_copy_of_gate(project, "a", true),
             *quiz = add_copy_of_gate(project, "b", false), *nook = add_copy_of_gate(project, "d", true);
    add_copy_of_gate(project, "c", false);
    add_copy_of_gate(project, "Forest tileset", true);
    GbsScript *ambush = gbs_add_trigger(yard, "", 4, 12, 2, 1)->script;
    gbs_add(ambush, GBS_SCENE_PUSH_STATE);
    gbs_switch_scene(ambush, duel, 8, 8, GBS_UP);
    gbs_add(gbs_then(gbs_if_true(duel->script, "1")), GBS_SCENE_POP_STATE);
    gbs_switch_scene(yard->actors[0]->script, quiz, 8, 8, GBS_UP);
    gbs_choice(quiz->script, "2", "Yes", "No");
    gbs_switch_scene(gbs_then(gbs_if_true(quiz->script, "2")), yard, 8, 12, GBS_UP);
    gbs_add_door(yard, 12, 12, 2, 1, nook, 8, 8, GBS_UP);
    Imported pack = imports_pack(project, 0);
    assert_false(is_room(pack, "a") || is_room(pack, "b") || is_room(pack, "c") ||
                 is_room(pack, "forest_tileset"));
    assert_true(is_room(pack, "d") && is_room(pack, "yard"));
}

static void nobody_walks_in_the_margin_of_a_room_without_collisions(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Margin", 1);
    Picture picture = picture_new(test_memory(), 160, 144, SHADE_BLACK);
    picture_fill(&picture, (Rectangle){32, 16, 96, 112}, SHADE_LIGHT);
    GbsScene *room = gbs_add_scene(project, "Room", gbs_add_background(project, "room", &picture));
    gbs_add_trigger(room, "@exit", 9, 15, 2, 1);
    const Drawing *drawing = imports_drawing(imports_pack(project, 0), "room");
    assert_in_range(mask_count(drawing->floor), 12 * 13, 12 * 14);
}

static void a_door_without_a_trigger_does_not_lead_onto_the_wall(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Doors", 1);
    Picture picture = picture_new(test_memory(), 160, 144, SHADE_WHITE);
    picture_fill(&picture, (Rectangle){32, 48, 16, 16}, SHADE_DARK);
    picture_fill(&picture, (Rectangle){96, 48, 16, 16}, SHADE_DARK);
    GbsScene *hall = gbs_add_scene(project, "Hall", gbs_add_background(project, "hall", &picture));
    gbs_set_walls(hall, 0, 0, 20, 8, true);
    gbs_set_walls(hall, 9, 2, 10, 5, false);
    gbs_set_walls(hall, 4, 7, 2, 1, false);
    gbs_set_walls(hall, 12, 7, 2, 1, false);
    gbs_add_trigger(hall, "@exit", 4, 7, 2, 1);
    const Drawing *drawing = imports_drawing(imports_pack(project, 0), "hall");
    assert_int_equal(mask_count_in(&drawing->floor, (Rectangle){9, 2, 10, 6}), 0);
}

static void only_words_for_places_reach_the_player(void **state) {
    (void)state;
    static const char *const NAMES[][3] = {{"house top right", "house_top_right", "house"},
                                           {"ForestMaze_02 copy", "forestmaze_02_copy", "forest maze"},
                                           {"Caves/zz final v2", "caves_zz_final_v2", "cave"}};
    GbsProject *project = imports_orchard();
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        gbs_set_walls(gbs_add_blank_scene(project, NAMES[i][0], 20, 18), 0, 0, 20, 2, true);
    gbs_add_trigger(scene_named(project, "Gate"), "@indoors", 0, 0, 1, 1);
    gbs_set_motion(scene_named(project, "Yard"), &(GbsMotion){.count = 1});
    Imported pack = imports_pack(project, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        assert_string_equal(imports_drawing(pack, NAMES[i][1])->template.noun, NAMES[i][2]);
    assert_int_equal(imports_drawing(pack, "cellar")->setting, DRAWN_INDOORS);
    assert_int_equal(imports_drawing(pack, "gate")->setting, DRAWN_INDOORS);
    assert_int_equal(imports_drawing(pack, "old_well")->setting, DRAWN_OUTDOORS);
    assert_contains(pack.notes, "moving tiles stand still");
}

static void a_large_scene_is_cut_at_its_walls(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Cuts", 1);
    GbsScene *wide = gbs_add_blank_scene(project, "Wide", 52, 18),
             *island = gbs_add_blank_scene(project, "Island", 90, 18);
    gbs_set_walls(wide, 0, 0, 52, 2, true);
    gbs_set_walls(wide, 22, 0, 2, 14, true);
    gbs_set_walls(island, 0, 0, 90, 18, true);
    gbs_set_walls(island, 36, 4, 22, 10, false);
    Imported pack = imports_pack(project, 0);
    const Drawing *left = imports_drawing(pack, "wide"), *right = imports_drawing(pack, "wide_2");
    assert_int_equal(mask_count_in(&left->walls, (Rectangle){left->width - 1, 0, 1, 14}), 14);
    assert_true(right->width <= 32 && pack.library->drawing_count == 3);
    assert_int_equal(mask_count(imports_drawing(pack, "island")->floor), 22 * 10);
}

/* ---- Music ---- */

static void put(GByteArray *file, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        g_byte_array_append(file, &(uint8_t){i < 4 ? (uint8_t)(value >> 8 * i) : 0}, 1);
}

/* One pattern at 7 frames a row, with a C on the first row in a thin pulse that fades fast. */
static GByteArray *small_uge(int version) {
    GByteArray *file = pool_adopt(test_memory(), g_byte_array_new(), (GDestroyNotify)g_byte_array_unref);
    put(file, (uint32_t)version, 4 + 3 * 256);
    for (uint32_t i = 0; i < 45; i++) {
        put(file, i / 15, 4 + 256 + 5);
        put(file, 12, 1), put(file, 1, 4), put(file, 1, 1);
        put(file, 0, 21 + (version == 6 ? 5 + 64 * 17 : 18));
    }
    put(file, 0, 16 * 32);
    put(file, 7, version == 6 ? 9 : 4);
    put(file, 2, 4);
    for (uint32_t cell = 0; cell < 2 * 64; cell++) {
        put(file, cell / 64, cell % 64 ? 0 : 4);
        put(file, cell == 0 ? 24 : 90, 4), put(file, cell == 0, version == 6 ? 8 : 4);
        put(file, cell == 8 ? 0xB : 0, 4), put(file, cell == 8, 1);
    }
    for (uint32_t channel = 0; channel < 4; channel++)
        put(file, 2, 4), put(file, channel > 0, 8);
    return file;
}

static uint32_t cell_of(const cw_buffer *module, int row, int channel) {
    const uint8_t *cell = &module->data[MOD_PATTERNS_AT + (row * MOD_CHANNELS + channel) * MOD_CELL_BYTES];
    return (uint32_t)cell[0] << 24 | (uint32_t)cell[1] << 16 | (uint32_t)cell[2] << 8 | cell[3];
}

static void a_uge_song_keeps_its_notes_speed_and_fades(void **state) {
    (void)state;
    for (int version = 5; version <= 6; version++) {
        GByteArray *file = small_uge(version);
        UgeConversion made = uge_convert(file->data, file->len);
        assert_null(made.problem);
        g_auto(cw_buffer) module = made.module;
        assert_null(mod_problem(module.data, module.size));
        assert_int_equal(cell_of(&module, 0, 0), 428U << 16 | 0x4C00 | 4 * 10);
        assert_int_equal(cell_of(&module, 0, 3), 0xF06);
        assert_int_equal(cell_of(&module, 2, 0), 0xC00);
        assert_int_equal(cell_of(&module, 8, 3), 0xB00);
        assert_contains(uge_convert(file->data, file->len - 1).problem, "cut short");
    }
}

static void songs_play_where_the_project_plays_them(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    g_auto(cw_buffer) walk = music_compose(99, "forest", 1), fight = music_compose(99, "battle", 2);
    gbs_play_song(scene_named(project, "Yard")->script, gbs_add_song(project, "a", walk.data, walk.size),
                  true);
    gbs_play_song(gbs_add_blank_scene(project, "Fight", 20, 18)->script,
                  gbs_add_song(project, "b", fight.data, fight.size), true);
    gbs_add_song(project, "spare", walk.data, walk.size);
    gbs_play_song(scene_named(project, "Gate")->script, gbs_add_song(project, "broken", "M.K.", 4), true);
    GbsAsset *tune = gbs_add_song(project, "title", small_uge(6)->data, small_uge(6)->len);
    tune->filename = "title.uge";
    gbs_play_song(gbs_add_blank_scene(project, "Logo", 20, 18)->script, tune, true);
    Imported pack = imports_pack(project, 0);
    assert_contains(pack.notes, "spare.mod is left out: it is never played");
    assert_contains(pack.notes, "broken.mod is left out: it is not a four-channel");
    const Blueprint *game =
        SMALL_GAME(1, "pack", pack.folder, "packs-only", "true", "puzzles", "none")->blueprint;
    assert_string_equal(game->songs[game->regions[0].song].file, "any/orchard/a");
    assert_string_equal(game->songs[blueprint_find(game, LIST_SONGS, BATTLE_SONG)].file, "battle/b");
    assert_string_equal(game->songs[blueprint_find(game, LIST_SONGS, TITLE_SONG)].file, "title/title");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_is_the_sprite_that_is_played),
        cmocka_unit_test(the_editors_arrow_is_no_hero_until_it_is_drawn_over),
        cmocka_unit_test(sprites_get_parts_by_name_and_use),
        cmocka_unit_test(a_game_has_the_projects_cast_colours_and_tiles),
        cmocka_unit_test(the_last_free_person_is_not_everyone),
        cmocka_unit_test(houses_are_indoors_and_doors_do_not_lead_to_the_open_air),
        cmocka_unit_test(every_scene_is_used_and_the_start_is_an_open_one),
        cmocka_unit_test(rocks_stand_in_for_a_blank_wall_outdoors),
        cmocka_unit_test(games_have_the_font_and_frame_and_ours_fills_the_gaps),
        cmocka_unit_test(mistakes_in_a_packs_style_are_named),
        cmocka_unit_test(the_first_stored_style_opens_whole),
        cmocka_unit_test(automatic_colours_are_kept),
        cmocka_unit_test(screens_are_known_by_how_they_are_used),
        cmocka_unit_test(nobody_walks_in_the_margin_of_a_room_without_collisions),
        cmocka_unit_test(a_door_without_a_trigger_does_not_lead_onto_the_wall),
        cmocka_unit_test(only_words_for_places_reach_the_player),
        cmocka_unit_test(a_large_scene_is_cut_at_its_walls),
        cmocka_unit_test(a_uge_song_keeps_its_notes_speed_and_fades),
        cmocka_unit_test(songs_play_where_the_project_plays_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
