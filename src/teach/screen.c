#include "teach/screen.h"

#include "content/template/pick.h"
#include "content/template/sample.h"
#include "mechanics/script/board_script.h"

#define REGION "temple"
#define HERO "scout"
#define DOOR "portcullis"

static int left_of(int cell) {
    return CELL_PIXELS * (cell % BOARD_STRIDE);
}

static int top_of(int cell) {
    return CELL_PIXELS * (cell / BOARD_STRIDE);
}

Image screen_ground(Pool *memory, const Library *library, const Board *board) {
    Rng random = rng_stream(0, REGION);
    TemplateQuery query = {library_region(library, REGION), PURPOSE_PATH, BOARD_COLUMNS,
                           .height = BOARD_ROWS};
    Board shown = *board;
    FOR_EACH_BOARD_CELL(cell)
    shown.is_fixed[cell] = !board_is_inside(cell);
    SceneRequest request = {library_pick(library, &query, NULL, &random),
                            query.region,
                            0,
                            BOARD_COLUMNS,
                            BOARD_ROWS,
                            .exits = {{EXIT_NORTH, DOOR_CELL, .gate = true}},
                            .exit_count = 1,
                            .library = library,
                            .board = &shown};
    g_autoptr(Scenery) scene = scenery_make(&request);
    Image ground = image_new(memory, CELL_PIXELS * BOARD_COLUMNS, CELL_PIXELS * BOARD_ROWS, 0);
    scenery_draw(&ground, 0, 0, scene, false);
    return ground;
}

static Picture frame_of(Pool *memory, const ArtEntry *art, int frame, bool is_mirrored) {
    Picture cut =
        picture_crop(memory, &art->picture, (Rectangle){CELL_PIXELS * frame, 0, CELL_PIXELS, CELL_PIXELS});
    Picture shown = picture_new(memory, CELL_PIXELS, CELL_PIXELS, SHADE_CLEAR);
    picture_draw(&shown, 0, 0, &cut, is_mirrored);
    return shown;
}

static void draw_sprite(Image *canvas, int x, int y, const ArtEntry *art, int frame, bool is_mirrored) {
    g_autoptr(Pool) memory = pool_new();
    Picture picture = frame_of(memory, art, frame, is_mirrored);
    image_draw_picture(canvas, x, y, &picture, sprite_palette(art).colours);
}

static void draw_body(Image *canvas, int x, int y, const Library *library, const Board *board, int body,
                      BoardState state, GbsDirection facing) {
    static const int HERO_FRAMES[] = {[GBS_DOWN] = 0, [GBS_UP] = 2, [GBS_LEFT] = 4, [GBS_RIGHT] = 4};
    if (body == 0)
        draw_sprite(canvas, x, y, library_sprite(library, HERO), HERO_FRAMES[facing], facing == GBS_LEFT);
    else
        draw_sprite(canvas, x, y, library_sprite(library, board_thing(board, body)->look),
                    board_frame(board, body, state.on >> body & 1), false);
}

static Image clear_cell(Pool *memory) {
    return (Image){CELL_PIXELS, CELL_PIXELS, pool_alloc(memory, (size_t)CELL_PIXELS * CELL_PIXELS, 4)};
}

Image screen_sprite(Pool *memory, const Library *library, const char *name, int frame) {
    Image cell = clear_cell(memory);
    draw_sprite(&cell, 0, 0, library_sprite(library, name), frame, false);
    return cell;
}

Image screen_body(Pool *memory, const Library *library, const Board *board, int body, BoardState state,
                  GbsDirection facing) {
    Image cell = clear_cell(memory);
    draw_body(&cell, 0, 0, library, board, body, state, facing);
    return cell;
}

Image screen_door(Pool *memory, const Library *library) {
    return screen_sprite(memory, library, DOOR, 0);
}

Image screen_thing(Pool *memory, const Library *library, const Mechanic *things, int index) {
    const Thing *thing = &things->things[index];
    if (index >= BUILT_IN_THINGS)
        return screen_sprite(memory, library, thing->is_tool ? thing->name : thing->look,
                             thing->turns ? GBS_RIGHT : 0);
    int middle = board_cell(BOARD_COLUMNS / 2, BOARD_ROWS / 2);
    Board board;
    board_clear(&board, NOWHERE);
    board.rules = things;
    board.terrain[middle] = (uint8_t)index;
    Image ground = screen_ground(memory, library, &board), cell = clear_cell(memory);
    image_draw(&cell, -left_of(middle), -top_of(middle), &ground);
    return cell;
}

static void take_in(Rectangle *area, int cell) {
    if (cell == NOWHERE)
        return;
    int right = MAX(area->x + area->width, left_of(cell) + CELL_PIXELS),
        bottom = MAX(area->y + area->height, top_of(cell) + CELL_PIXELS);
    area->x = MIN(area->x, left_of(cell));
    area->y = MIN(area->y, top_of(cell));
    area->width = right - area->x;
    area->height = bottom - area->y;
}

Rectangle screen_focus(const Situation *situation, Outcome one, Outcome other, bool shows_all_pieces) {
    enum { MARGIN = CELL_PIXELS / 2 };
    const Board *board = &situation->board;
    BoardState before = situation->state;
    Rectangle area = {left_of(before.cells[0]), top_of(before.cells[0]), CELL_PIXELS, CELL_PIXELS};
    TurnTrace trace;
    situation_play(situation, board->rules, &trace);
    for (int i = 0; i < trace.count; i++)
        take_in(&area, trace.events[i].cell);
    for (int body = 0; body < board->body_count; body++) {
        if (!shows_all_pieces && one.state.cells[body] == before.cells[body] &&
            other.state.cells[body] == before.cells[body] &&
            !(((one.state.on ^ before.on) | (other.state.on ^ before.on)) >> body & 1))
            continue;
        take_in(&area, before.cells[body]);
        take_in(&area, one.end == TURN_GOES_ON ? one.state.cells[body] : NOWHERE);
        take_in(&area, other.end == TURN_GOES_ON ? other.state.cells[body] : NOWHERE);
    }
    area = (Rectangle){area.x - MARGIN, area.y - MARGIN, area.width + 2 * MARGIN, area.height + 2 * MARGIN};
    return rectangle_clip(area, CELL_PIXELS * BOARD_COLUMNS, CELL_PIXELS * BOARD_ROWS);
}

Image screen_crop(Pool *memory, const Library *library, const Image *ground, Rectangle focus,
                  const Board *board, BoardState state, GbsDirection facing) {
    Image part = image_new(memory, focus.width, focus.height, 0);
    image_draw(&part, -focus.x, -focus.y, ground);
    for (int body = board->body_count - 1; body >= 0; body--)
        if (state.cells[body] != NOWHERE)
            draw_body(&part, left_of(state.cells[body]) - focus.x, top_of(state.cells[body]) - focus.y,
                      library, board, body, state, facing);
    return part;
}
