/* Invokes a template, by generating and testing. One attempt varies the template's symbol grid, then runs
 * the stages of layout.h on it: open the edges, lay the puzzle floor, add doors and stairs, join the floor
 * up, and choose spots for actors. A stage may have to spoil some of the template to make room, say by
 * removing a statue, and adds that to the layout's `damage`. A stage that finds no room fails the attempt.
 *
 * The first attempt without damage is kept, or else the least damaged of the first few. If attempts keep
 * failing, the puzzle floor shrinks, and at last the grid gives way to an empty room, which is why a legal
 * request never fails. Only the layout that is kept is decorated and painted. */
#include "content/template/canvas.h"
#include "content/template/layout.h"

#include <string.h>

enum {
    TRIES_FOR_BEST = 10,    /* before any damage is accepted */
    TRIES_FULL_PUZZLE = 12, /* before the puzzle floor shrinks to make room */
    TRIES_WITH_GRID = 40,   /* before the grid gives way to an empty room */
    TRIES_IN_ALL = 20000,
};

static int request_width(const SceneRequest *request) {
    return request->width ? request->width : request->template->width;
}

static int request_height(const SceneRequest *request) {
    return request->height ? request->height : request->template->height;
}

int scenery_max_offset(const SceneRequest *request, ExitKind side) {
    int length = side == EXIT_NORTH || side == EXIT_SOUTH ? request_width(request) : request_height(request);
    return length - SCENERY_MIN_OFFSET - SCENERY_OPENING;
}

static const char *exits_fault(const SceneRequest *request) {
    if (request->exit_count < 0 || request->exit_count > SCENERY_MAX_EXITS)
        return "too many exits";
    int kinds[EXIT_UP + 1] = {0};
    int gates = 0;
    for (int i = 0; i < request->exit_count; i++) {
        const ExitRequest *exit = &request->exits[i];
        gates += exit->gate;
        if (kinds[exit->kind]++ && exit->kind <= EXIT_WEST)
            return "two openings on one side";
        if (exit->kind <= EXIT_WEST && exit->offset &&
            (exit->offset < SCENERY_MIN_OFFSET || exit->offset > scenery_max_offset(request, exit->kind)))
            return "an opening too near a corner";
    }
    if (kinds[EXIT_DOOR] + kinds[EXIT_DOWN] + kinds[EXIT_UP] >
        request->template->door_count + SCENERY_EXTRA_PORTALS)
        return "too many doors and ladders";
    return gates > SCENERY_MAX_GATES ? "too many gates" : NULL;
}

const char *scenery_request_fault(const SceneRequest *request) {
    if (!request->template || !request->region)
        return "no template or no region";
    int width = request_width(request);
    int height = request_height(request);
    if ((!request->library && (width < request->template->width || height < request->template->height)) ||
        MAX(width, height) > TEMPLATE_MAX_SIDE || width * height % 2)
        return "a size that the template cannot take";
    if (request->blend && request->blend_side > EXIT_WEST)
        return "a blend towards no edge";
    int spots = 0;
    for (int kind = 0; kind < SPOT_KIND_COUNT; kind++)
        spots += request->spots[kind];
    return spots > SCENERY_MAX_SPOTS ? "too many spots" : exits_fault(request);
}

static bool try_layout(Layout *layout, const SceneRequest *request, int attempt) {
    const Template *template = request->template;
    Rng root = rng_stream(request->seed, template->name);
    memset(layout, 0, sizeof *layout);
    layout->request = request;
    layout->sets[0] = template_tileset(template, request->region);
    layout->sets[1] = request->blend && !template->tileset ? request->blend->tileset : layout->sets[0];
    layout->width = request_width(request);
    layout->height = request_height(request);
    layout->stream = rng_fork(&root, "layout", (uint64_t)attempt);
    layout->small_puzzle = attempt >= TRIES_FULL_PUZZLE;
    layout->bare = attempt >= TRIES_WITH_GRID;
    layout->scene.exit_count = request->exit_count;
    SymbolGrid grid = {.width = layout->width, .height = layout->height};
    if (layout->bare || request->library)
        memset(grid.cells, '.', sizeof grid.cells);
    else
        grid_vary(&grid, template, layout->width, layout->height, &layout->stream);
    layout_furnish(layout, &grid);
    if (!layout_cut_edges(layout))
        return false;
    layout_relocate_props(layout);
    if (request->library)
        return layout_place_portals(layout) && layout_frame_board(layout, &(Board){0});
    return layout_lay_puzzle(layout) && layout_place_portals(layout) && layout_connect(layout) &&
           layout_mark_spots(layout);
}

static Layout *choose_layout(const SceneRequest *request) {
    if (scenery_request_fault(request))
        return NULL;
    g_autofree Layout *trial = g_new(Layout, 1);
    Layout *best = NULL;
    for (int attempt = 0; attempt < (best ? TRIES_FOR_BEST : TRIES_IN_ALL) && (!best || best->damage);
         attempt++) {
        if (!try_layout(trial, request, attempt) || (best && best->damage <= trial->damage))
            continue;
        g_free(best);
        best = g_memdup2(trial, sizeof *trial);
    }
    return best;
}

bool scenery_frame_board(const SceneRequest *request, Board *board, Scenery *exits) {
    g_autofree Layout *layout = choose_layout(request);
    if (layout)
        *exits = layout->scene;
    return layout && layout_frame_board(layout, board);
}

static void unmark_floor(Layout *layout) {
    for (int y = 0; y < layout->height; y++)
        for (int x = 0; x < layout->width; x++)
            if (layout->cells[y][x].terrain == TERRAIN_PUZZLE)
                layout_set_terrain(layout, (Point){x, y}, TERRAIN_GROUND);
}

Scenery *scenery_make(const SceneRequest *request) {
    g_autofree Layout *best = choose_layout(request);
    if (!best)
        return NULL;
    if (request->board)
        layout_lay_board(best, request->board);
    else
        layout_decorate(best);
    layout_scatter(best);
    if (request->unmarked)
        unmark_floor(best);
    layout_lay_gate_grounds(best);
    layout_paint(best);
    best->scene.bare = best->bare;
    return g_memdup2(&best->scene, sizeof best->scene);
}

Scenery *scenery_backdrop(const Region *region) {
    const Tileset *tileset = region->tileset;
    Canvas canvas = {0};
    canvas.width = 2 * TEMPLATE_MIN_WIDTH;
    canvas.height = 2 * TEMPLATE_MIN_HEIGHT;
    canvas.sets[0] = tileset;
    canvas.sets[1] = tileset;
    if (tileset->roles[ROLE_BACKDROP].count)
        canvas_lay_piece(&canvas, 0, 0, tileset->roles[ROLE_BACKDROP].items[0], 0);
    Scenery *scene = g_new0(Scenery, 1);
    canvas_finish(&canvas, SCENERY_BACKDROP_TILES, scene);
    return scene;
}

void scenery_free(Scenery *scene) {
    if (scene)
        g_free(scene->shades);
    g_free(scene);
}
