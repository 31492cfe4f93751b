/* Showing a trial: its bodies and marks as sprites, and the panel under them. It takes over all of the
 * sprites and their tiles, and is only in games that have a trial. */
#include "cartridge.h"
#include "draw.h"

#include <string.h>

#define ROUND (world_trial.round)
#define ARENA arena_only

enum {
    ROW_BLOCKS = WORLD_PANEL_ROW_BYTES / VRAM_BLOCK_BYTES,
    SCORE_COLUMN = 6,
    GOAL_COLUMN = 15,
    NUMBER_COLUMNS = 5,
    CLOCK_COLUMNS = 3,
    NOTHING_SHOWN = 0xFF,
    BANDS = 20,
    CROWD_CHECK_BEAT = 3,
    FRAME_STEPS = 8
};

/* A sprite's registers hold its top left corner plus 8 and 16. */
enum { CENTRE_TO_X = 4, CENTRE_TO_Y = 8, HALF_WIDTH = 4 };

static WorldTrialLook look;
static struct {
    int16_t score, goal;
    uint8_t stage, seconds, bar;
} Shown;

/* What is being placed. These are static because SDCC reaches them several times faster than locals. */
static uint8_t *sprite;
static const ArenaBody *body;
static uint8_t slot, column, row, attributes;

static uint8_t sprites_end;
static bool takes_turns, is_reversed;

static void load_tiles(const WorldFar *tiles, uint16_t to, uint8_t count) {
    rom_seek(tiles, 0);
    rom_to_vram(to, count);
    rom_to_vram(to + (uint16_t)count * VRAM_BLOCK_BYTES, count);
}

void trial_load(void) {
    rom_seek(&world_trial.terms.look, 0);
    rom_read(&look, sizeof look);
    load_tiles(&look.sprite_tiles, SPRITE_TILES, look.sprite_tile_count);
    load_tiles(&look.panel_tiles, tile_address(WORLD_PANEL_DIGITS), look.panel_tile_count);
    vram_copy(WINDOW_MAP, look.top_row, ROW_BLOCKS);
    Shown.score = Shown.goal = INT16_MIN;
    Shown.stage = NOTHING_SHOWN;
    sprites_end = 0;
}

/* ---- The panel ---- */

/* After a space, unless it needs every column. */
static void draw_number(uint16_t place, uint8_t columns, int16_t number) {
    static const uint16_t powers[] = {1000, 100, 10, 1};
    uint8_t tiles[1 + NUMBER_COLUMNS];
    uint8_t *end = tiles + 1;
    uint16_t rest = (uint16_t)number;
    bool has_begun = false;
    memset(tiles, WORLD_PANEL_BLANK, sizeof tiles);
    if (number < 0) {
        *end++ = WORLD_PANEL_MINUS;
        rest = (uint16_t)-number;
    }
    for (uint8_t index = 0; index != 4; index++) {
        uint16_t power = powers[index];
        uint8_t tile = WORLD_PANEL_DIGITS;
        for (; rest >= power; rest -= power)
            tile++;
        if (tile != WORLD_PANEL_DIGITS || index == 3)
            has_begun = true;
        if (has_begun)
            *end++ = tile;
    }
    for (const uint8_t *tile = end == tiles + sizeof tiles ? tiles + 1 : tiles; columns; columns--)
        vram_put(place++, *tile++);
}

static void draw_bar_tile(uint8_t index) {
    uint8_t start = (uint8_t)(index * 8);
    uint8_t pixels = ROUND.bar > start ? ROUND.bar - start : 0;
    vram_put(WINDOW_MAP + MAP_ROW_BYTES + WORLD_PANEL_BAR_COLUMN + index,
             WORLD_PANEL_BAR + (pixels < 8 ? pixels : 8));
}

static void draw_time(void) {
    if (Shown.seconds != ROUND.seconds_left) {
        Shown.seconds = ROUND.seconds_left;
        draw_number(WINDOW_MAP + MAP_ROW_BYTES, CLOCK_COLUMNS, Shown.seconds);
    }
    while (Shown.bar != ROUND.bar) {
        Shown.bar--;
        if (Shown.bar == ROUND.bar || !(Shown.bar & 7))
            draw_bar_tile(Shown.bar >> 3);
    }
}

static void draw_panel(void) {
    if (Shown.score != ARENA.score) {
        Shown.score = ARENA.score;
        draw_number(WINDOW_MAP + SCORE_COLUMN, NUMBER_COLUMNS, Shown.score);
    }
    if (Shown.goal != ROUND.goal) {
        Shown.goal = ROUND.goal;
        draw_number(WINDOW_MAP + GOAL_COLUMN, NUMBER_COLUMNS, Shown.goal);
    }
    if (Shown.stage != ROUND.stage) {
        Shown.stage = ROUND.stage;
        vram_copy(WINDOW_MAP + MAP_ROW_BYTES, look.messages[Shown.stage], ROW_BLOCKS);
        Shown.seconds = NOTHING_SHOWN;
        Shown.bar = WORLD_TRIAL_BAR_PIXELS;
    }
    if (Shown.stage == WORLD_TRIAL_RUNNING)
        draw_time();
}

/* ---- Sprites ---- */

static void put(uint8_t tile) {
    uint8_t *out = sprite;
    *out++ = row;
    *out++ = column;
    *out++ = tile;
    *out++ = attributes;
    sprite = out;
}

static void place(const WorldPose *pose) {
    static uint8_t left, right;
    const uint8_t *part = &pose->left;
    left = *part++;
    right = *part++;
    attributes = *part;
    row += CENTRE_TO_Y;
    column += CENTRE_TO_X;
    if (right != WORLD_POSE_NARROW) {
        column += HALF_WIDTH;
        put(right);
        column -= 2 * HALF_WIDTH;
    }
    put(left);
}

static void place_body(void) {
    enum { HALF_A_HEADING = 128 / WORLD_TRIAL_HEADINGS };
    static uint8_t pose;
    pose = body->kind;
    if (pose == ARENA_NOBODY)
        return;
    if ((uint8_t)((uint8_t)ARENA.steps + slot) & FRAME_STEPS)
        pose += ARENA_KINDS;
    pose *= WORLD_TRIAL_HEADINGS;
    pose += (uint8_t)(body->heading + HALF_A_HEADING) >> 4;
    column = ARENA.column[slot];
    row = ARENA.row[slot];
    place(&look.bodies[0][0][0] + pose);
}

/* A dot ahead of the player, which shows its heading more finely than a picture can. */
static void place_pointer(void) {
    static const int8_t reach[32] = {13,  13,  12,  11,  9,  7,  5,  3,  0, -3, -5, -7, -9, -11, -12, -13,
                                     -13, -13, -12, -11, -9, -7, -5, -3, 0, 3,  5,  7,  9,  11,  12,  13};
    uint8_t index = (uint8_t)(ARENA.bodies[ARENA_PLAYER].heading + 4) >> 3;
    column = (uint8_t)(ARENA.column[ARENA_PLAYER] + reach[index]);
    row = (uint8_t)(ARENA.row[ARENA_PLAYER] + reach[(uint8_t)(index - 8) & 31]);
    if (row < ARENA_HEIGHT)
        place(&look.pointer);
}

/* Points float up from the player, and a puff stays where it is. */
static void place_marks(void) {
    const WorldMark *mark = ROUND.marks;
    for (uint8_t count = WORLD_TRIAL_MARKS; count; count--, mark++) {
        if (!mark->steps_left)
            continue;
        column = mark->column;
        row = mark->row;
        if (mark->kind != WORLD_MARK_PUFF) {
            uint8_t rise = 2 * WORLD_MARK_STEPS - 4 - mark->steps_left;
            row = row > rise + ARENA_RADIUS ? row - rise : ARENA_RADIUS;
        }
        place(&look.marks[mark->kind]);
    }
}

/* Whether a line may have too many sprites. They start on a page, so a pointer's low byte counts them. */
static bool is_crowded(void) {
    static uint8_t band_loads[BANDS];
    if ((uint8_t)(uint16_t)sprite <= SPRITES_A_LINE * sizeof(Sprite))
        return false;
    memset(band_loads, 0, sizeof band_loads);
    for (const uint8_t *y = sprite; (uint8_t)(uint16_t)y;) {
        y -= sizeof(Sprite);
        band_loads[*y >> 3]++;
    }
    const uint8_t *load = band_loads;
    for (uint8_t count = BANDS - 2; count; count--, load++)
        if (*load && (uint8_t)(load[0] + load[1] + load[2]) > SPRITES_A_LINE)
            return true;
    return false;
}

/* A line shows only its first ten sprites. Where there may be more, the things take turns to come first. */
static void place_things(void) {
    if (is_reversed) {
        body += ARENA.slots;
        for (slot = ARENA.slots - 1; slot; slot--) {
            body--;
            place_body();
        }
    } else {
        for (slot = 1; slot != ARENA.slots; slot++) {
            body++;
            place_body();
        }
    }
    if (!((uint8_t)ARENA.steps & CROWD_CHECK_BEAT))
        takes_turns = is_crowded();
    is_reversed = takes_turns && !is_reversed;
}

void trial_draw(void) {
    sprite = &next_sprites[0].y;
    place_marks();
    body = ARENA.bodies;
    slot = ARENA_PLAYER;
    place_body();
    place_pointer();
    place_things();
    uint8_t end = (uint8_t)(uint16_t)sprite;
    for (; (uint8_t)(uint16_t)sprite < sprites_end; sprite += sizeof(Sprite))
        *sprite = 0;
    sprites_end = end;
    frame_commit |= COMMIT_SPRITES;
    draw_panel();
}
