#include "content/map/picture.h"

#include "base/resource.h"
#include "blueprint/grid.h"
#include "blueprint/states.h"

#include <stdlib.h>

enum { TILE = 8, ROOM_TILES = 2, ROOM_PIXELS = ROOM_TILES * TILE, ICON_MARGIN = 2 };
enum { HEADING_ROW = 1, FOOTER_ROW = GBS_SCREEN_ROWS - 2, FIRST_ROW = 3, ROWS = FOOTER_ROW - FIRST_ROW };
enum { DOODLE_PERCENT = 45 };
enum { PALETTE_PAPER, PALETTE_LAND, PALETTE_RED, PALETTE_GOLD, PALETTE_STONE, PALETTE_COUNT };

static const char *const PALETTE_NAMES[PALETTE_COUNT] = {"paper", "land", "red", "gold", "stone"};
static const uint32_t PALETTES[PALETTE_COUNT][4] = {{0xF8E8C0, 0xE0C890, 0xA07040, 0x382018},
                                                    {0xF8E8C0, 0, 0, 0x382018},
                                                    {0xF8E8C0, 0xF07058, 0xB03838, 0x382018},
                                                    {0xF8E8C0, 0xF8C838, 0xB87828, 0x382018},
                                                    {0xF8E8C0, 0xB8B0B0, 0x787088, 0x382018}};

typedef struct {
    const MapArtist *artist;
    const Blueprint *blueprint;
    const MapPage *page;
    const ArtEntry *land;
    TitleScreen screen;
} Sheet;

static ArtSheet read_art(Pool *memory, const char *name) {
    const Resource *file = resource_find(name);
    ArtSheet art = {0};
    art_parse(memory, file->data, file->size, file->name, &art, NULL);
    return art;
}

MapArtist map_artist_new(Pool *memory) {
    return (MapArtist){memory, read_art(memory, "content/ui/map.art"), letters_open(memory)};
}

static const Picture *picture_named(const MapArtist *artist, const char *name) {
    return &art_find(&artist->art, name)->picture;
}

/* No frame is wholly clear, and the hero's hides what is under it. */
StoryThing map_marker(const MapArtist *artist, const StoryThing *hero) {
    Picture *sheet = pool_one(artist->memory, Picture);
    *sheet = picture_new(artist->memory, MAP_FRAMES * ROOM_PIXELS, ROOM_PIXELS, SHADE_CLEAR);
    Picture face = picture_crop(artist->memory, hero->sprite, (Rectangle){0, 0, ROOM_PIXELS, ROOM_PIXELS});
    for (int frame = 0; frame < MAP_FRAMES; frame++) {
        int x = frame * ROOM_PIXELS;
        bool is_unseen = frame == MAP_UNSEEN || frame == MAP_GOAL_UNSEEN;
        picture_draw(sheet, x, 0, picture_named(artist, is_unseen ? "unseen" : "box"), false);
        if (frame == MAP_HERE || frame == MAP_GOAL_UNSEEN)
            picture_fill(sheet, (Rectangle){x + 1, 1, ROOM_PIXELS - 2, ROOM_PIXELS - 2}, SHADE_WHITE);
        if (frame >= MAP_HERE)
            picture_draw(sheet, x, frame != MAP_HERE,
                         frame == MAP_HERE ? &face : picture_named(artist, "flag"), false);
    }
    StoryThing marker = {.kind = "map marker", .name = "Place", .sprite = sheet, .frames = MAP_FRAMES};
    memcpy(marker.colours, hero->colours, sizeof marker.colours);
    return marker;
}

/* In tiles, from one room to the next. A small page is spread out. */
static int pitch_of(const MapPage *page) {
    return ROOM_TILES + 1 +
           (page->right - page->left < MAP_PAGE_COLUMNS - 1 && page->bottom - page->top < MAP_PAGE_ROWS - 1);
}

void map_room_tile(const MapPage *page, const Room *room, int *x, int *y) {
    int pitch = pitch_of(page);
    *x = (GBS_SCREEN_COLUMNS - ROOM_TILES - pitch * (page->right - page->left)) / 2 +
         pitch * (room->x - page->left);
    *y = FIRST_ROW + (ROWS - ROOM_TILES - pitch * (page->bottom - page->top)) / 2 +
         pitch * (room->y - page->top);
}

static void colour(Sheet *sheet, Rectangle tiles, int palette) {
    Picture numbers = {GBS_SCREEN_COLUMNS, GBS_SCREEN_ROWS, (uint8_t *)sheet->screen.tile_palettes};
    picture_fill(&numbers, tiles, (uint8_t)('0' + palette));
}

/* Draws a tile that is made for the right or the top, turned towards a side, with its top left at a pixel. */
static void draw_turned(Sheet *sheet, const char *name, int left, int top, bool across, bool back) {
    const Picture *tile = picture_named(sheet->artist, name);
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE; x++) {
            int along = back ? TILE - 1 - x : x;
            if (picture_get(tile, x, y) != SHADE_CLEAR)
                picture_set(&sheet->screen.picture, left + (across ? along : y), top + (across ? y : along),
                            picture_get(tile, x, y));
        }
}

static void draw_border(Sheet *sheet) {
    Picture *picture = &sheet->screen.picture;
    const Picture *corner = picture_named(sheet->artist, "corner"),
                  *edge = picture_named(sheet->artist, "edge");
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            int in_x = MIN(x, picture->width - 1 - x), in_y = MIN(y, picture->height - 1 - y);
            if (in_x < TILE || in_y < TILE)
                picture_set(picture, x, y,
                            picture_get(MAX(in_x, in_y) < TILE ? corner : edge, MAX(in_x, in_y) % TILE,
                                        MIN(in_x, in_y)));
        }
}

static void write_centred(Sheet *sheet, int row, const char *text) {
    int length = MIN((int)g_utf8_strlen(text, -1), GBS_SCREEN_COLUMNS - 2);
    for (int i = 0; i < length; i++, text = g_utf8_next_char(text)) {
        Glyph glyph = letters_glyph(sheet->artist->font, g_utf8_get_char(text));
        for (int pixel = 0; pixel < TILE * TILE; pixel++)
            picture_set(&sheet->screen.picture, ((GBS_SCREEN_COLUMNS - length) / 2 + i) * TILE + pixel % TILE,
                        row * TILE + pixel / TILE,
                        glyph_has_ink(glyph, pixel % TILE, pixel / TILE) ? SHADE_BLACK : SHADE_WHITE);
    }
}

static const ArtEntry *icon_of(const Sheet *sheet, int index) {
    const Blueprint *blueprint = sheet->blueprint;
    const Room *room = &blueprint->rooms[index];
    const char *name = grid_position_of(blueprint, blueprint->goal) == room || room_has_boss(blueprint, index)
                           ? "lair"
                       : room_has_key(blueprint, index)          ? "chest"
                       : room->kind == ROOM_VILLAGE              ? "village"
                       : room->kind == ROOM_LANDMARK             ? "landmark"
                       : room_portal_count(blueprint, index) > 0 ? "stairs"
                                                                 : NULL;
    return name ? art_find(&sheet->artist->art, name) : sheet->land;
}

/* A road to a room that is not on the page ends in an arrow. */
static void draw_road(Sheet *sheet, int index, const Link *link, int x, int y) {
    const Room *rooms = sheet->blueprint->rooms;
    int other = link_other_room(link, index), side = grid_side_towards(&rooms[index], &rooms[other]);
    int dx = gbs_step_x(side), dy = gbs_step_y(side);
    bool leaves = map_page_slot(sheet->page, other) == NONE;
    if (!leaves && link->rooms[0] != index)
        return;
    int length = leaves ? 1 : pitch_of(sheet->page) - ROOM_TILES;
    /* Its pixels, and the tiles that it touches. */
    Rectangle tiles = {dx < 0 ? x - length : x + ROOM_TILES * dx, dy < 0 ? y - length : y + ROOM_TILES * dy,
                       dx ? length : ROOM_TILES, dy ? length : ROOM_TILES};
    int left = tiles.x * TILE + (tiles.width - 1) * TILE / 2,
        top = tiles.y * TILE + (tiles.height - 1) * TILE / 2;
    if (!leaves)
        picture_fill(&sheet->screen.picture,
                     dx ? (Rectangle){tiles.x * TILE, top + 3, length * TILE, 2}
                        : (Rectangle){left + 3, tiles.y * TILE, 2, length * TILE},
                     SHADE_DARK);
    if (link->needs != NONE || link->shortcut || link->open_while != NONE) {
        draw_turned(sheet, link->needs == NONE ? "bar" : "gate", left, top, true, false);
        colour(sheet, tiles,
               link->needs != NONE            ? PALETTE_GOLD
               : link->open_while == STATE_ON ? PALETTE_RED
                                              : PALETTE_PAPER);
    } else if (leaves || link->one_way) {
        draw_turned(sheet, "arrow", left, top, dx != 0,
                    (dx + dy < 0) != (link->one_way && link->rooms[1] == index));
    }
}

static void draw_room(Sheet *sheet, int index) {
    const ArtEntry *icon = icon_of(sheet, index);
    int x = 0, y = 0, palette = PALETTE_COUNT - 1;
    map_room_tile(sheet->page, &sheet->blueprint->rooms[index], &x, &y);
    while (palette > PALETTE_LAND && g_strcmp0(art_value(icon, "palette"), PALETTE_NAMES[palette]) != 0)
        palette--;
    picture_draw(&sheet->screen.picture, x * TILE + ICON_MARGIN, y * TILE + ICON_MARGIN, &icon->picture,
                 false);
    colour(sheet, (Rectangle){x, y, ROOM_TILES, ROOM_TILES}, palette);
    for (int i = 0; i < sheet->blueprint->rooms[index].link_count; i++)
        if (room_link(sheet->blueprint, index, i)->way == WAY_EDGE)
            draw_road(sheet, index, room_link(sheet->blueprint, index, i), x, y);
}

static bool is_clear_of_rooms(const Sheet *sheet, int x, int y) {
    for (int slot = 0; slot < sheet->page->room_count; slot++) {
        int room_x = 0, room_y = 0;
        map_room_tile(sheet->page, &sheet->blueprint->rooms[sheet->page->rooms[slot]], &room_x, &room_y);
        if (abs(room_x - x) <= ROOM_TILES && abs(room_y - y) <= ROOM_TILES)
            return false;
    }
    return true;
}

/* Faint pictures of the land fill the empty parts. */
static void draw_doodles(Sheet *sheet, Rng random) {
    const Picture *land = &sheet->land->picture;
    for (int y = FIRST_ROW; y + ROOM_TILES <= FOOTER_ROW; y += ROOM_TILES)
        for (int x = 1 + y / ROOM_TILES % 2; x + ROOM_TILES < GBS_SCREEN_COLUMNS; x += ROOM_TILES + 1) {
            if (!rng_percent(&random, DOODLE_PERCENT) || !is_clear_of_rooms(sheet, x, y))
                continue;
            for (int i = 0; i < land->width * land->height; i++)
                if (land->pixels[i] == SHADE_DARK || land->pixels[i] == SHADE_BLACK)
                    picture_set(&sheet->screen.picture, x * TILE + ICON_MARGIN + i % land->width,
                                y * TILE + ICON_MARGIN + i / land->width, SHADE_LIGHT);
        }
}

TitleScreen map_draw_page(const MapArtist *artist, const Blueprint *blueprint, const MapPages *map, int index,
                          const char *heading, const Region *look) {
    const ArtEntry *land = art_find(&artist->art, look->like);
    Sheet sheet = {artist, blueprint, &map->pages[index],
                   land && art_value(land, "colours") ? land : art_find(&artist->art, "land"),
                   .screen = {picture_new(artist->memory, GBS_SCREEN_COLUMNS * TILE, GBS_SCREEN_ROWS * TILE,
                                          SHADE_WHITE),
                              .palette_count = PALETTE_COUNT}};
    memcpy(sheet.screen.palettes, PALETTES, sizeof PALETTES);
    char *rest = NULL;
    sheet.screen.palettes[PALETTE_LAND][1] = (uint32_t)strtoul(art_value(sheet.land, "colours"), &rest, 16);
    sheet.screen.palettes[PALETTE_LAND][2] = (uint32_t)strtoul(rest + 1, NULL, 16);
    colour(&sheet, (Rectangle){0, 0, GBS_SCREEN_COLUMNS, GBS_SCREEN_ROWS}, PALETTE_PAPER);
    draw_border(&sheet);
    draw_doodles(&sheet, rng_stream((uint64_t)index, "doodles"));
    write_centred(&sheet, HEADING_ROW, heading);
    picture_fill(&sheet.screen.picture,
                 (Rectangle){2 * TILE, (HEADING_ROW + 1) * TILE + 1, (GBS_SCREEN_COLUMNS - 4) * TILE, 1},
                 SHADE_DARK);
    write_centred(&sheet, FOOTER_ROW,
                  !map->turns ? "B: back"
                              : pool_printf(artist->memory, "<%d/%d>   B: back", index + 1, map->page_count));
    for (int slot = 0; slot < sheet.page->room_count; slot++)
        draw_room(&sheet, sheet.page->rooms[slot]);
    return sheet.screen;
}
