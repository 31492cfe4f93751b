/* Usage: gallery PICTURES SHEETS
 * Makes the README's pictures in the folder PICTURES, and a contact sheet of each of their games in SHEETS.
 * Every screen is the emulator's own, taken while a game's solution plays. */
#include "base/files.h"
#include "base/pngfile.h"
#include "cartwright/generate.h"
#include "report/draw.h"
#include "run/record.h"
#include "run/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SETTLING_FRAMES = 40, GAP = 4, CAPTION = 12, PAPER = 0xFFFFFF, INK = 0x12261F };
enum { GALLERY_COLUMNS = 4, SHEET_COLUMNS = 8, BOX_WAITING = 3, CLIP_FRAMES = 210, CLIP_LEAD = 30 };

typedef struct {
    uint64_t seed;
    const char *scene; /* part of its name */
    bool with_box;
} Choice;

static const uint64_t SEEDS[] = {1, 2, 3, 4, 5};
static const Choice GALLERY[] = {{1, "Title", false}};
static const Choice CLIPS[] = {{1, "Title", false}};

typedef struct {
    uint64_t seed, frame;
    const char *scene;
    bool with_box;
    image screen;
} Still;

typedef struct {
    pool *memory;
    cw_game *games[G_N_ELEMENTS(SEEDS)];
    Still *stills;
    int still_count;
} Studio;

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "gallery: %s\n", message);
        exit(1);
    }
}

static cw_emu *power_on(pool *memory, const cw_game *game) {
    const cw_buffer *rom = cw_rom_bytes(cw_game_rom(game));
    return pool_adopt(memory, cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL),
                      (GDestroyNotify)cw_emu_free);
}

static const Still *find_still(const Studio *studio, Choice choice) {
    for (const Still *still = studio->stills; still < studio->stills + studio->still_count; still++)
        if (still->seed == choice.seed && still->with_box == choice.with_box &&
            strstr(still->scene, choice.scene))
            return still;
    return NULL;
}

/* Each scene's first screen once it has settled, and its first with a whole box of text. */
static void take_stills(Studio *studio, uint64_t seed, const cw_game *game) {
    cw_emu *emu = power_on(studio->memory, game);
    size_t size = 0;
    const cw_buffer *rom = cw_rom_bytes(cw_game_rom(game));
    cw_game_info *info = pool_adopt(studio->memory, cw_game_info_read(rom->data, rom->size, NULL),
                                    (GDestroyNotify)cw_game_info_free);
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    cw_emu_set_video(emu, true);
    playback play = playback_start(emu, cw_game_solution(game));
    for (int settled = 0; playback_advance(&play, 1);) {
        settled = cw_game_info_value(info, CW_GAME_CHANGING, ram) ? 0 : settled + 1;
        size_t box = cw_game_info_value(info, CW_GAME_BOX, ram);
        Choice choice = {seed, cw_game_info_scene_name(info, cw_game_info_value(info, CW_GAME_SCENE, ram)),
                         box != 0};
        if (settled >= SETTLING_FRAMES && (!box || box == BOX_WAITING) && !find_still(studio, choice))
            *pool_append(studio->memory, studio->stills, studio->still_count) = (Still){
                seed, cw_emu_frames(emu), choice.scene, choice.with_box, state_screen(studio->memory, emu)};
    }
    /* The solution stops while the ending still fades in. */
    cw_emu_step(emu, CLIP_FRAMES, 0);
    studio->stills[studio->still_count - 1].screen = state_screen(studio->memory, emu);
}

static void write_sheet(pool *memory, const char *path, const Still *const *stills, int count, int columns,
                        int scale) {
    int width = CW_SCREEN_WIDTH + GAP, height = CW_SCREEN_HEIGHT + CAPTION + GAP;
    image sheet =
        image_new(memory, columns * width + GAP, (count + columns - 1) / columns * height + GAP, PAPER);
    const DrawFont *font = draw_font(memory);
    for (int i = 0; i < count; i++) {
        int x = i % columns * width + GAP, y = i / columns * height + GAP;
        image_draw(&sheet, x, y, &stills[i]->screen);
        const char *name = stills[i]->scene;
        const char *caption =
            pool_printf(memory, "Seed %" PRIu64 ": %.*s", stills[i]->seed, (int)strcspn(name, ","), name);
        image_fill(&sheet, (rectangle){x - GAP, y + CW_SCREEN_HEIGHT, width, CAPTION}, PAPER);
        draw_text(&sheet, font, x, y + CW_SCREEN_HEIGHT + 3, caption, 1, INK);
    }
    sheet = image_enlarge(memory, &sheet, scale);
    cw_error error;
    require(pngfile_write(path, &sheet, &error), error.message);
}

static const Still *chosen(const Studio *studio, Choice choice) {
    const Still *still = find_still(studio, choice);
    require(still,
            pool_printf(studio->memory,
                        "the solution of seed %" PRIu64 " shows no \"%s\": choose another from the sheets",
                        choice.seed, choice.scene));
    return still;
}

/* The solution from a little before a still. */
static playback_cut *cut_to(const Studio *studio, const cw_game *game, const Still *still) {
    cw_emu *emu = power_on(studio->memory, game);
    playback play = playback_start(emu, cw_game_solution(game));
    playback_advance(&play, still->frame - CLIP_LEAD);
    uint8_t *snapshot = pool_alloc(studio->memory, cw_emu_snapshot_bound(emu), 1);
    cw_inputs *inputs = pool_adopt(studio->memory, cw_inputs_new(), (GDestroyNotify)cw_inputs_free);
    playback_cut cut = {snapshot, cw_emu_snapshot(emu, snapshot), inputs, NULL};
    for (int frame = 0; frame < CLIP_FRAMES && playback_advance(&play, 1); frame++)
        cw_inputs_append(inputs, 1, cw_emu_buttons(emu));
    return pool_copy(studio->memory, &cut, sizeof cut);
}

/* The clips are all of the first game. */
static void write_film(const Studio *studio, const char *path) {
    playback reel = {.emu = power_on(studio->memory, studio->games[0])};
    for (size_t i = G_N_ELEMENTS(CLIPS); i-- > 0;) {
        playback_cut *cut = cut_to(studio, studio->games[0], chosen(studio, CLIPS[i]));
        cut->next = reel.then;
        reel.then = cut;
    }
    g_auto(cw_buffer) gif = gif_record(&(clip){reel, 1, 2});
    cw_error error;
    require(file_write(path, gif.data, gif.size, &error), error.message);
}

int main(int argc, char **argv) {
    require(argc == 3, "give two folders: for the pictures, and for the contact sheets");
    g_autoptr(pool) memory = pool_new();
    cw_generator *generator =
        pool_adopt(memory, cw_generator_new(NULL, NULL), (GDestroyNotify)cw_generator_free);
    Studio studio = {memory, .still_count = 0};
    for (size_t i = 0; i < G_N_ELEMENTS(SEEDS); i++) {
        cw_game *game = studio.games[i] =
            pool_adopt(memory, cw_generate(generator, SEEDS[i], NULL), (GDestroyNotify)cw_game_free);
        require(game && cw_game_prove(game) == CW_VERDICT_PROVED, "a game was not proved");
        int first = studio.still_count;
        take_stills(&studio, SEEDS[i], game);
        const Still **stills = pool_array(memory, const Still *, (size_t)studio.still_count);
        for (int j = first; j < studio.still_count; j++)
            stills[j - first] = &studio.stills[j];
        write_sheet(memory, pool_printf(memory, "%s/seed-%" PRIu64 ".png", argv[2], SEEDS[i]), stills,
                    studio.still_count - first, SHEET_COLUMNS, 1);
    }
    const Still *stills[G_N_ELEMENTS(GALLERY)];
    for (size_t i = 0; i < G_N_ELEMENTS(GALLERY); i++)
        stills[i] = chosen(&studio, GALLERY[i]);
    write_sheet(memory, pool_printf(memory, "%s/gallery.png", argv[1]), stills, G_N_ELEMENTS(GALLERY),
                GALLERY_COLUMNS, 2);
    write_film(&studio, pool_printf(memory, "%s/play.gif", argv[1]));
    return 0;
}
