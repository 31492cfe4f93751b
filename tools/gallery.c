/* Usage: gallery PICTURES SHEETS
 * Makes the README's pictures in the folder PICTURES, and contact sheets of each of their games in SHEETS.
 * Every screen is the emulator's own, taken while a game's solution plays. */
#include "base/files.h"
#include "base/pngfile.h"
#include "generate/output/game.h"
#include "report/draw.h"
#include "run/record.h"
#include "run/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SETTLING_FRAMES = 40, GLANCE_FRAMES = 16, ENDING_FRAMES = 210, READING_FRAMES = 50, BOX_WAITING = 3 };
enum { GAP = 4, CAPTION = 12, PAPER = 0xFFFFFF, INK = 0x12261F, GALLERY_COLUMNS = 4, SHEET_COLUMNS = 8 };

typedef enum { OTHER, TITLE, OPENING, PLACE, SIGHT, PUZZLE, INDOORS, BATTLE, SHOWDOWN, ENDING } Kind;

/* Screens are asked for by kind, so that the choice outlives changes to the generator. */
typedef struct {
    Kind kind;
    const char *region; /* NULL for any */
    bool with_box;
    int frames; /* of a clip */
} Choice;

static const uint64_t SEEDS[] = {1, 2, 3, 4, 5};
static const Choice GALLERY[] = {
    {.kind = TITLE},
    {OPENING, .with_box = true},
    {SIGHT, .region = "forest"},
    {BATTLE, "ruins", .with_box = true},
    {SIGHT, .region = "caves"},
    {SIGHT, .region = "coast"},
    {.kind = TITLE},
    {SIGHT, .region = "temple"},
    {PUZZLE, .region = "coast"},
    {SIGHT, .region = "sewer"},
    {SIGHT, .region = "town"},
    {.kind = INDOORS},
    {SIGHT, .region = "ruins"},
    {SHOWDOWN, .with_box = true},
    {PLACE, "town", .with_box = true},
    {ENDING, .with_box = true},
};
static const Choice CLIPS[] = {
    {TITLE, .frames = 90},   {OPENING, .with_box = true, .frames = 200},
    {SIGHT, .frames = 130},  {SIGHT, .frames = 130},
    {PUZZLE, .frames = 220}, {SIGHT, .frames = 130},
    {SIGHT, .frames = 130},  {SHOWDOWN, .with_box = true, .frames = 260},
};

typedef struct {
    const Game *game;
    size_t scene;
    bool with_box;
    Kind kind;
    const char *region;
    uint64_t arrival, frame; /* when the visit began, and when the still was taken */
    int merit;
    Image screen;
} Still;

typedef struct {
    Still *stills;
    int count;
} Album;

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "gallery: %s\n", message);
        exit(1);
    }
}

static cw_emu *power_on(Pool *memory, const Game *game, cw_model model) {
    const cw_buffer *rom = cw_rom_bytes(game->rom);
    return pool_adopt(memory, cw_emu_new(rom->data, rom->size, model, NULL), (GDestroyNotify)cw_emu_free);
}

static const cw_game_info *info_of(Pool *memory, const Game *game) {
    const cw_buffer *rom = cw_rom_bytes(game->rom);
    return pool_adopt(memory, cw_game_info_read(rom->data, rom->size, NULL),
                      (GDestroyNotify)cw_game_info_free);
}

static Kind kind_of_room(const Game *game, int index) {
    const Room *room = &game->blueprint->rooms[index];
    const Template *template = game->scenes[index].template;
    if (index == game->blueprint->start)
        return OPENING;
    if (room->challenge != NONE && g_str_equal(game->blueprint->challenges[room->challenge].kind, "blocks"))
        return PUZZLE;
    if (template_is_interior(template))
        return INDOORS;
    return template_serves(template, PURPOSE_LANDMARK) || room->kind == ROOM_VILLAGE ? SIGHT : PLACE;
}

static void classify(Still *still) {
    const Game *game = still->game;
    const GbsScene *scene = game->project->scenes[still->scene];
    if (scene == game->screens.ending)
        still->kind = ENDING;
    else if (strcmp(scene->name, "Title") == 0)
        still->kind = TITLE;
    else if (g_str_has_prefix(scene->name, "Battle"))
        still->kind = strstr(scene->name, game->cast->premise->villain->name) ? SHOWDOWN : BATTLE;
    for (int room = 0; room < game->blueprint->room_count; room++)
        if (game->scenes[room].scene == scene) {
            still->kind = kind_of_room(game, room);
            still->region = plan_look(game->blueprint, game->library, room)->name;
        }
}

/* How much there is to see: the number of different 8-pixel squares, wherever the camera stands. */
static int variety_of(const Image *screen) {
    enum { SIDE = 8, BITS = 12 };
    bool seen[1 << BITS] = {0};
    int count = 0;
    for (int top = 0; top < screen->height; top += SIDE)
        for (int left = 0; left < screen->width; left += SIDE) {
            uint64_t hash = 0;
            for (int i = 0; i < SIDE * SIDE; i++)
                hash = hash * 31 + image_get(screen, left + i % SIDE, top + i / SIDE);
            bool *slot = &seen[rng_mix(hash) >> (64 - BITS)];
            count += !*slot;
            *slot = true;
        }
    return count;
}

/* Every scene has dark outlines, which a fade washes out. */
static bool is_fading(const Image *screen) {
    enum { BRIGHT_BITS = 0xC0C0C0 };
    for (int i = 0; i < screen->width * screen->height; i++)
        if (!(image_get(screen, i % screen->width, i / screen->width) & BRIGHT_BITS))
            return false;
    return true;
}

static bool is_whole_sentence(const char *text) {
    return g_ascii_isupper(*text) && strchr(".!?", text[strlen(text) - 1]);
}

/* A screen counts for more when its words stand alone, and the hero is clear of the edges and of the box. */
static int merit_of(const Still *still, const cw_game_info *info, const uint8_t *ram) {
    enum { BONUS = 100, MARGIN = 2, BOX_ROWS = 6, FRAMES_A_POINT = 40 };
    int x = (int)cw_game_info_value(info, CW_GAME_X, ram), y = (int)cw_game_info_value(info, CW_GAME_Y, ram);
    int below = still->with_box ? BOX_ROWS : MARGIN;
    bool in_view = x >= MARGIN && x + 2 + MARGIN <= cw_game_info_scene_width(info, still->scene) &&
                   y > MARGIN && y + below < cw_game_info_scene_height(info, still->scene);
    const char *text =
        (const char *)cw_rom_bytes(still->game->rom)->data + cw_game_info_value(info, CW_GAME_TEXT, ram);
    /* Puzzles and battles are best seen before they are won. */
    bool contest = still->kind == PUZZLE || still->kind == BATTLE || still->kind == SHOWDOWN;
    int lateness = contest ? (int)(still->frame - still->arrival) / FRAMES_A_POINT : 0;
    return variety_of(&still->screen) - lateness +
           BONUS * (in_view + (still->with_box && is_whole_sentence(text)));
}

/* An album has the best still of each scene, and its best with a box of text. */
static void offer(Pool *memory, Album *album, Still still) {
    Still *kept = album->stills;
    while (kept < album->stills + album->count &&
           (kept->game != still.game || kept->scene != still.scene || kept->with_box != still.with_box))
        kept++;
    if (kept == album->stills + album->count)
        kept = pool_append(memory, album->stills, album->count);
    else if (kept->merit >= still.merit)
        return;
    still.screen = image_enlarge(memory, &still.screen, 1);
    *kept = still;
}

static void take_stills(Pool *memory, Album *album, const Game *game, cw_model model) {
    cw_emu *emu = power_on(memory, game, model);
    size_t size = 0;
    const cw_game_info *info = info_of(memory, game);
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    Playback play = playback_start(emu, cw_game_solution(game));
    const char *region = NULL;
    /* The solution stops while the ending still fades in. */
    for (int settled = 0, after = 0, steady = 0, box = 0; after < ENDING_FRAMES;) {
        if (!playback_advance(&play, 1)) {
            cw_emu_step(emu, 1, 0);
            after++;
        }
        settled = cw_game_info_value(info, CW_GAME_CHANGING, ram) ? 0 : settled + 1;
        int box_now = (int)cw_game_info_value(info, CW_GAME_BOX, ram);
        steady = box_now == box ? steady + 1 : 0;
        box = box_now;
        if (settled < SETTLING_FRAMES ||
            (box ? box != BOX_WAITING || steady != 1 : steady % GLANCE_FRAMES != GLANCE_FRAMES - 1))
            continue;
        g_autoptr(Pool) scratch = pool_new();
        Still still = {game,
                       cw_game_info_value(info, CW_GAME_SCENE, ram),
                       box != 0,
                       .arrival = cw_emu_frames(emu) - (uint64_t)settled,
                       .frame = cw_emu_frames(emu),
                       .screen = state_screen(scratch, emu)};
        classify(&still);
        /* A battle is in the region of the room before it. */
        if (still.kind == BATTLE || still.kind == SHOWDOWN)
            still.region = region;
        region = still.region;
        still.merit = merit_of(&still, info, ram);
        if (!is_fading(&still.screen))
            offer(memory, album, still);
    }
}

static void write_sheet(Pool *memory, const char *path, Album album, int columns, int scale) {
    int width = CW_SCREEN_WIDTH + GAP, height = CW_SCREEN_HEIGHT + CAPTION + GAP;
    Image sheet =
        image_new(memory, columns * width + GAP, (album.count + columns - 1) / columns * height + GAP, PAPER);
    const DrawFont *font = draw_font(memory);
    for (int i = 0; i < album.count; i++) {
        const Still *still = &album.stills[i];
        int x = i % columns * width + GAP, y = i / columns * height + GAP;
        image_draw(&sheet, x, y, &still->screen);
        const char *name = still->game->project->scenes[still->scene]->name;
        const char *caption = pool_printf(memory, "Seed %" PRIu64 ": %.*s", still->game->blueprint->seed,
                                          (int)strcspn(name, ",:"), name);
        if (draw_text_width(font, caption, 1) > CW_SCREEN_WIDTH && still->region)
            caption =
                pool_printf(memory, "Seed %" PRIu64 ": the %s", still->game->blueprint->seed, still->region);
        draw_text(&sheet, font, x, y + CW_SCREEN_HEIGHT + 3, caption, 1, INK);
    }
    sheet = image_enlarge(memory, &sheet, scale);
    cw_error error;
    require(pngfile_write(path, &sheet, &error), error.message);
}

/* The best still for each choice. One of a kindred sort will do, and repeats of a game or region count less.
 */
static Album choose(Pool *memory, Album from, const Choice *choices, size_t count) {
    enum { WRONG_KIND = 1000, SAME_SCENE = 10000, SAME_REGION = 150, SAME_SORT = 100, SAME_GAME = 5 };
    Album chosen = {0};
    for (const Choice *choice = choices; choice < choices + count; choice++) {
        const Still *best = NULL;
        int highest = G_MININT;
        for (const Still *still = from.stills; still < from.stills + from.count; still++) {
            int merit = still->merit - WRONG_KIND * (still->kind != choice->kind);
            for (const Still *other = chosen.stills; other < chosen.stills + chosen.count; other++) {
                if (other->game == still->game)
                    merit -= SAME_GAME + SAME_SORT * (other->kind == still->kind && !still->region) +
                             SAME_SCENE * (other->scene == still->scene);
                merit -= SAME_REGION * (still->region && other->region == still->region);
            }
            if (still->with_box == choice->with_box && merit > highest &&
                (!choice->region || g_strcmp0(choice->region, still->region) == 0)) {
                best = still;
                highest = merit;
            }
        }
        require(best, "a region of the gallery is in none of its games: change the seeds");
        *pool_append(memory, chosen.stills, chosen.count) = *best;
    }
    return chosen;
}

/* The solution around a still, from no earlier than the scene's fading in. */
static PlaybackCut *cut_to(Pool *memory, const Still *still, int frames) {
    cw_emu *emu = power_on(memory, still->game, CW_MODEL_AUTO);
    Playback play = playback_start(emu, cw_game_solution(still->game));
    playback_advance(&play, MAX(still->arrival + SETTLING_FRAMES, still->frame - (uint64_t)frames / 2));
    uint8_t *snapshot = pool_alloc(memory, cw_emu_snapshot_bound(emu), 1);
    cw_inputs *inputs = pool_adopt(memory, cw_inputs_new(), (GDestroyNotify)cw_inputs_free);
    PlaybackCut cut = {snapshot, cw_emu_snapshot(emu, snapshot), inputs, NULL};
    const cw_game_info *info = info_of(memory, still->game);
    size_t size = 0, box = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    /* The solution waits for no reader, so the title and each box are left to stand a while. */
    for (int frame = 0; (frame < frames || (box && box < BOX_WAITING)) && playback_advance(&play, 1);
         frame++) {
        cw_inputs_append(inputs, 1, still->kind == TITLE ? 0 : cw_emu_buttons(emu));
        size_t before = box;
        box = cw_game_info_value(info, CW_GAME_BOX, ram);
        if (box == BOX_WAITING && before != box)
            cw_inputs_append(inputs, READING_FRAMES, 0);
        if (cw_game_info_value(info, CW_GAME_CHANGING, ram))
            break;
    }
    return pool_copy(memory, &cut, sizeof cut);
}

static void write_film(Pool *memory, const char *path, Album of_one_game) {
    Album clips = choose(memory, of_one_game, CLIPS, G_N_ELEMENTS(CLIPS));
    Playback reel = {.emu = power_on(memory, of_one_game.stills->game, CW_MODEL_AUTO)};
    for (int i = clips.count; i-- > 0;) {
        PlaybackCut *cut = cut_to(memory, &clips.stills[i], CLIPS[i].frames);
        cut->next = reel.then;
        reel.then = cut;
    }
    g_auto(cw_buffer) gif = gif_record(&(Clip){reel, 1, 2});
    cw_error error;
    require(file_write(path, gif.data, gif.size, &error), error.message);
}

int main(int argc, char **argv) {
    require(argc == 3, "give two folders: for the pictures, and for the contact sheets");
    g_autoptr(Pool) memory = pool_new();
    cw_generator *generator =
        pool_adopt(memory, cw_generator_new(NULL, NULL), (GDestroyNotify)cw_generator_free);
    Album all = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SEEDS); i++) {
        Game *game = pool_adopt(memory, cw_generate(generator, SEEDS[i], NULL), (GDestroyNotify)cw_game_free);
        require(game && cw_game_prove(game) == CW_VERDICT_PROVED, "a game was not proved");
        Album colour = {0}, grey = {0};
        take_stills(memory, &colour, game, CW_MODEL_AUTO);
        take_stills(memory, &grey, game, CW_MODEL_MONOCHROME);
        const char *stem = pool_printf(memory, "%s/seed-%" PRIu64, argv[2], SEEDS[i]);
        write_sheet(memory, pool_printf(memory, "%s.png", stem), colour, SHEET_COLUMNS, 1);
        write_sheet(memory, pool_printf(memory, "%s-grey.png", stem), grey, SHEET_COLUMNS, 1);
        if (i == 0)
            write_film(memory, pool_printf(memory, "%s/play.gif", argv[1]), colour);
        for (int j = 0; j < colour.count; j++)
            *pool_append(memory, all.stills, all.count) = colour.stills[j];
    }
    write_sheet(memory, pool_printf(memory, "%s/gallery.png", argv[1]),
                choose(memory, all, GALLERY, G_N_ELEMENTS(GALLERY)), GALLERY_COLUMNS, 2);
    return 0;
}
