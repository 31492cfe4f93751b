#include "compile/trial_look.h"

#include "arena/rules/rule.h"
#include "base/art.h"
#include "base/resource.h"

#include <string.h>

enum { TILE = 8, FRAME = 16, MIRRORED = 0x20, MARKS_PALETTE = ARENA_KINDS };

const GbsPalette TRIAL_PALETTES[ARENA_KINDS] = {
    {{0xFFFFFF, 0xF8C030, 0x986818, 0x181828}},
    {{0xFFF8F0, 0x701018, 0x701018, 0xE02830}},
    {{0xE8FFE0, 0x50D048, 0x288030, 0x084018}},
    {{0x78C8FF, 0x3880F0, 0x2050B0, 0x102070}},
};

const Picture *trial_picture(Pool *memory, const char *name) {
    const Resource *file = resource_find("content/arena/trial.art");
    ArtSheet sheet = {0};
    art_parse(memory, file->data, file->size, file->name, &sheet, NULL);
    return &art_find(&sheet, name)->picture;
}

/* ---- Sprites ---- */

/* Room for more than fits, so that the refusal can say how many were wanted. */
typedef struct {
    TileBytes tiles[2 * WORLD_TRIAL_SPRITE_TILES + 4 * (WORLD_MARK_KINDS + 1)];
    int count;
} SpriteTiles;

static uint8_t add_tall_sprite(SpriteTiles *set, const Picture *sheet, int left) {
    const TileBytes halves[] = {sprite_tile_at(sheet, left, 0), sprite_tile_at(sheet, left, TILE)};
    int index = 0;
    while (index < set->count && memcmp(&set->tiles[index], halves, sizeof halves) != 0)
        index += 2;
    if (index == set->count) {
        memcpy(&set->tiles[index], halves, sizeof halves);
        set->count += 2;
    }
    return (uint8_t)index;
}

static bool is_narrow(const Picture *sheet, int left) {
    for (int y = 0; y < FRAME; y++)
        for (int x = 0; x < TILE / 2; x++)
            if (picture_get(sheet, left + x, y) != SHADE_CLEAR ||
                picture_get(sheet, left + FRAME - 1 - x, y) != SHADE_CLEAR)
                return false;
    return true;
}

/* Sprite palette 0 stays the scene's player's. */
static WorldPose add_pose(SpriteTiles *set, const Picture *sheet, int frame, int palette, bool is_mirrored) {
    int left = frame * FRAME;
    WorldPose pose = {.right = WORLD_POSE_NARROW, .attributes = (palette + 1) | (is_mirrored ? MIRRORED : 0)};
    if (is_narrow(sheet, left)) {
        pose.left = add_tall_sprite(set, sheet, left + TILE / 2);
    } else {
        pose.left = add_tall_sprite(set, sheet, left + (is_mirrored ? TILE : 0));
        pose.right = add_tall_sprite(set, sheet, left + (is_mirrored ? 0 : TILE));
    }
    return pose;
}

/* A sheet has a frame for each heading, or is directional, or else alternates its first two frames. */
static WorldPose add_body_pose(SpriteTiles *set, const Picture *sheet, int kind, int beat, int heading) {
    enum { EAST, SOUTH, WEST, NORTH, QUARTER = WORLD_TRIAL_HEADINGS / 4 };
    static const int directions[] = {[SOUTH] = 0, [NORTH] = 1, [EAST] = 2, [WEST] = 2};
    int frames = sheet->width / FRAME;
    if (frames == WORLD_TRIAL_HEADINGS)
        return add_pose(set, sheet, heading, kind, false);
    if (frames != 3 && frames != 6)
        return add_pose(set, sheet, beat % frames, kind, false);
    int way = (heading + QUARTER / 2) / QUARTER % 4;
    return add_pose(set, sheet, directions[way] * (frames / 3) + beat % (frames / 3), kind, way == WEST);
}

static void add_sprites(Compiler *compiler, const GbsAsset *const *sheets, WorldTrialLook *look,
                        SpriteTiles *set) {
    for (int kind = 0; kind < ARENA_KINDS; kind++) {
        const Picture *sheet =
            sheets[kind] ? sheets[kind]->picture : trial_picture(compiler->scratch, rule_kind_names[kind]);
        for (int beat = 0; beat < 2; beat++)
            for (int heading = 0; heading < WORLD_TRIAL_HEADINGS; heading++)
                look->bodies[beat][kind][heading] = add_body_pose(set, sheet, kind, beat, heading);
    }
    look->pointer = add_pose(set, trial_picture(compiler->scratch, "pointer"), 0, MARKS_PALETTE, false);
    const Picture *marks = trial_picture(compiler->scratch, "marks");
    for (int mark = 0; mark < WORLD_MARK_KINDS; mark++)
        look->marks[mark] = add_pose(set, marks, mark, MARKS_PALETTE, false);
}

/* ---- The panel: the game's own font, light on dark ---- */

typedef struct {
    const Picture *font;
    TileBytes tiles[WORLD_FRAME_TILE - WORLD_PANEL_DIGITS];
    char letters[WORLD_FRAME_TILE - WORLD_PANEL_DIGITS]; /* of each tile; 0 for the bar's */
    int count;
} Panel;

/* Capitals leave their last row empty, so they can stand a row lower, clear of the field. */
static uint8_t add_letter(Panel *panel, char letter) {
    const char *known = memchr(panel->letters, letter, (size_t)panel->count);
    if (known)
        return (uint8_t)(WORLD_PANEL_DIGITS + (known - panel->letters));
    int glyph = letter - ' ';
    uint8_t ink = g_ascii_isdigit(letter) || letter == '-' ? SHADE_WHITE : SHADE_LIGHT;
    uint8_t pixels[TILE * TILE];
    for (int i = 0; i < TILE * TILE; i++) {
        uint8_t shade =
            picture_get(panel->font, glyph % 16 * TILE + i % TILE, glyph / 16 * TILE + i / TILE - 1);
        bool is_ink = i >= TILE && (shade >= SHADE_DARK) != (picture_get(panel->font, 0, 0) >= SHADE_DARK);
        pixels[i] = is_ink ? ink : SHADE_BLACK;
    }
    panel->tiles[panel->count] = background_tile_at(&(Picture){TILE, TILE, pixels}, 0, 0);
    panel->letters[panel->count] = letter;
    return (uint8_t)(WORLD_PANEL_DIGITS + panel->count++);
}

static void add_bar(Pool *memory, Panel *panel) {
    Picture piece = picture_new(memory, TILE, TILE, SHADE_BLACK);
    picture_fill(&piece, (Rectangle){0, 3, TILE, 3}, SHADE_DARK);
    for (int pixels = 0; pixels <= TILE; pixels++) {
        picture_fill(&piece, (Rectangle){0, 2, pixels, 3}, SHADE_WHITE);
        picture_fill(&piece, (Rectangle){0, 5, pixels, 2}, SHADE_LIGHT);
        panel->tiles[panel->count++] = background_tile_at(&piece, 0, 0);
    }
}

static void write_row(Panel *panel, uint8_t *row, const char *text) {
    memset(row, WORLD_PANEL_BLANK, WORLD_PANEL_ROW_BYTES);
    for (; *text; text++)
        *row++ = add_letter(panel, *text);
}

static void add_panel(Compiler *compiler, bool has_target, WorldTrialLook *look, Panel *panel) {
    for (const char *letter = "0123456789- "; *letter; letter++)
        add_letter(panel, *letter);
    add_bar(compiler->scratch, panel);
    write_row(panel, look->top_row, has_target ? " SCORE     GOAL" : " SCORE     BEST");
    write_row(panel, look->messages[WORLD_TRIAL_READY],
              has_target ? " A:GO    B:GIVE UP" : " A:GO      B:LEAVE");
    write_row(panel, look->messages[WORLD_TRIAL_WON],
              has_target ? " YOU WIN!  PRESS A" : " NEW BEST! PRESS A");
    write_row(panel, look->messages[WORLD_TRIAL_OUT_OF_TIME], " TIME UP!  PRESS A");
    write_row(panel, look->messages[WORLD_TRIAL_RUNNING], "");
    memset(look->messages[WORLD_TRIAL_RUNNING] + WORLD_PANEL_BAR_COLUMN, WORLD_PANEL_BAR + TILE,
           WORLD_TRIAL_BAR_PIXELS / TILE);
}

TrialLook compile_trial_look(Compiler *compiler, const GbsPlace *place, const GbsAsset *const *sheets,
                             bool has_target) {
    WorldTrialLook look = {0};
    SpriteTiles sprites = {0};
    Panel panel = {.font = ui_picture(compiler, "ascii")};
    add_sprites(compiler, sheets, &look, &sprites);
    add_panel(compiler, has_target, &look, &panel);
    if (sprites.count > WORLD_TRIAL_SPRITE_TILES)
        compiler_refuse(compiler, place, "its sprites come to %d different tiles; the limit is %d",
                        sprites.count, WORLD_TRIAL_SPRITE_TILES);
    look.sprite_tile_count = (uint8_t)sprites.count;
    look.panel_tile_count = (uint8_t)panel.count;

    Linker *linker = compiler->linker;
    Chunk *chunk = linker_chunk(linker, NULL, &look, sizeof look);
    linker_field(linker, chunk, WorldTrialLook, 0, sprite_tiles,
                 linker_share(linker, NULL, sprites.tiles, sprites.count * sizeof(TileBytes)));
    linker_field(linker, chunk, WorldTrialLook, 0, panel_tiles,
                 linker_share(linker, NULL, panel.tiles, panel.count * sizeof(TileBytes)));

    const GbsPalette *palettes[ARENA_KINDS + 1] = {[MARKS_PALETTE] = &TRIAL_PALETTES[ARENA_PLAYER]};
    for (int kind = 0; kind < ARENA_KINDS; kind++)
        palettes[kind] = sheets[kind] ? sheets[kind]->palette : &TRIAL_PALETTES[kind];
    return (TrialLook){&chunk->start, compile_sprite_colors(compiler, palettes, G_N_ELEMENTS(palettes))};
}
