#include "pack_tools/mechanic_sample.h"

#include "content/template/pick.h"
#include "content/template/sample.h"
#include "mechanics/script/board_script.h"
#include "report/draw.h"

enum { PATIENCE = 8, MARK_STEP = 0xE01060, MARK_BUTTON = 0x2040FF };

bool mechanic_sample(const Library *library, Solver *solver, const Mechanic *rules, int level, uint64_t seed,
                     MechanicSample *sample) {
    Rng random = rng_stream(seed, rules->name);
    if (library->region_count == 0)
        return false;
    TemplateQuery query = {library->regions[rng_below(&random, (uint32_t)library->region_count)],
                           PURPOSE_PATH, BOARD_COLUMNS, .height = BOARD_ROWS};
    sample->request =
        (SceneRequest){library_pick(library, &query, NULL, &random),
                       query.region,
                       seed,
                       BOARD_COLUMNS,
                       BOARD_ROWS,
                       .exits = {{.kind = EXIT_SOUTH}, {.kind = (ExitKind)(seed / 2 % 2), .gate = true}},
                       .exit_count = 1 + (int)(seed % 2),
                       .library = library,
                       .board = &sample->board};
    Scenery exits;
    if (!scenery_frame_board(&sample->request, &sample->board, &exits))
        return false;
    sample->board.rules = rules;
    sample->board.facing = GBS_UP;
    sample->board.barred = seed % 2 ? 1 : -1;
    sample->solution = board_make(solver, &sample->board, level, PATIENCE, &random);
    return true;
}

static void draw_sprite(Image *canvas, const Library *library, const char *name, int frame, int cell,
                        bool monochrome) {
    const ArtEntry *art = library_sprite(library, name);
    if (!art || cell == NOWHERE)
        return;
    g_autoptr(Pool) memory = pool_new();
    Picture picture =
        picture_crop(memory, &art->picture, (Rectangle){CELL_PIXELS * frame, 0, CELL_PIXELS, CELL_PIXELS});
    image_draw_picture(canvas, CELL_PIXELS * (cell % BOARD_STRIDE), CELL_PIXELS * (cell / BOARD_STRIDE),
                       &picture, sprite_palette(monochrome ? NULL : art).colours);
}

static double middle_x(int cell) {
    return CELL_PIXELS * (cell % BOARD_STRIDE + 0.5);
}

static double middle_y(int cell) {
    int row = cell / BOARD_STRIDE;
    return CELL_PIXELS * (row + 0.5);
}

static void draw_solution(Image *canvas, const MechanicSample *sample) {
    BoardState state = sample->board.start;
    GbsDirection facing = sample->board.facing;
    for (int i = 0; i < sample->solution.length; i++) {
        int key = sample->solution.keys[i], from = state.cells[0];
        state = board_turn(&sample->board, state, facing, key, false).state;
        facing = key < KEY_A ? (GbsDirection)key : facing;
        draw_line(canvas, middle_x(from), middle_y(from), middle_x(state.cells[0]), middle_y(state.cells[0]),
                  1.5, MARK_STEP, 0.8);
        if (key >= KEY_A)
            draw_disc(canvas, middle_x(from), middle_y(from), 3, MARK_BUTTON);
    }
}

void mechanic_sample_draw(Image *canvas, const MechanicSample *sample, bool monochrome, bool shows_solution) {
    const Board *board = &sample->board;
    const Library *library = sample->request.library;
    g_autoptr(Scenery) scene = scenery_make(&sample->request);
    g_autoptr(GPtrArray) heroes = library_sprites_tagged(library, "hero");
    scenery_draw(canvas, 0, 0, scene, monochrome);
    for (int body = board->body_count - 1; body > 0; body--)
        draw_sprite(canvas, library, board_thing(board, body)->look,
                    board_frame(board, body, board->start.on >> body & 1), board->start.cells[body],
                    monochrome);
    draw_sprite(canvas, library, board->barred < 0 ? "chest" : "gate_bell", 0, board->prize, monochrome);
    if (shows_solution)
        draw_solution(canvas, sample);
    if (heroes->len > 0)
        draw_sprite(canvas, library, ((const ArtEntry *)heroes->pdata[0])->name, 0, board->start.cells[0],
                    monochrome);
}
