/* A board depends on where its room's exits fall, so it is the one part of the blueprint that is filled in as
 * the scenes are made. */
#include "generate/scenes/boards.h"

#include "base/error.h"
#include "mechanics/solve/make.h"

/* It needs no tool and little space, so it stands in for a mechanic that does not fit. */
#define PLAINEST_MECHANIC "blocks"

enum { MOST_PARTNERS_TRIED = 4, USUAL_PATIENCE = 2, LAST_PATIENCE = 60 };

typedef struct {
    Pool *memory;
    const SceneSource *source;
    Solver *solver;
    int index;
    Challenge *challenge;
    Board empty, *board;
    Solution *solution;
} Setter;

static bool frame_room(Setter *setter, const SceneRequest *request) {
    const Blueprint *blueprint = setter->source->blueprint;
    const Room *room = &blueprint->rooms[setter->challenge->room];
    const RoomProgress *progress = &setter->source->progression->rooms[setter->challenge->room];
    Board *empty = &setter->empty;
    Scenery exits;
    if (!scenery_frame_board(request, empty, &exits))
        return false;
    for (int i = 0; i < room->link_count; i++) {
        empty->barred = room->links[i] == setter->challenge->link ? i : empty->barred;
        empty->entrance = room->links[i] == progress->entered_by ? i : empty->entrance;
    }
    empty->start.cells[0] = empty->mouths[empty->entrance];
    empty->facing = exits.exits[empty->entrance].facing;
    /* The prize, and a key as it is shown. */
    empty->most_actors = GBS_MAX_ACTORS - progress->barriers - 1 - (setter->challenge->key != NONE);
    return true;
}

static bool use_rules(Setter *setter, const char *with, cw_error *error) {
    const Library *library = setter->source->library;
    *setter->board = setter->empty;
    setter->board->rules =
        mechanic_combine(setter->memory, library_mechanic(library, setter->challenge->kind),
                         library_mechanic(library, with), error);
    return setter->board->rules != NULL;
}

/* An edited board may be as easy as its author likes. */
static bool read_board(Setter *setter, cw_error *error) {
    if (!use_rules(setter, setter->challenge->with, error) ||
        !board_parse(setter->board, setter->challenge->board, error))
        return false;
    *setter->solution = solver_solve(setter->solver, setter->board, SOLVER_MOST_STATES);
    return setter->solution->verdict > BOARD_UNSOLVABLE ||
           error_set(error, "it %s", solution_fault(setter->solution->verdict));
}

static bool try_making(Setter *setter, const char *with, int level, int patience) {
    Blueprint *blueprint = setter->source->blueprint;
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &setter->challenge->entry, "board");
    if (!use_rules(setter, with, NULL))
        return false;
    *setter->solution = board_make(setter->solver, setter->board, level, patience, &random);
    if (setter->solution->verdict != BOARD_GOOD)
        return false;
    setter->challenge->with = pool_strdup(blueprint->memory, with);
    setter->challenge->board = board_format(blueprint->memory, setter->board);
    return true;
}

static bool try_levels(Setter *setter, const char *with) {
    for (int level = setter->challenge->level; level > BOARD_EASIEST; level -= 2)
        if (try_making(setter, with, level, USUAL_PATIENCE))
            return true;
    return try_making(setter, with, BOARD_EASIEST, LAST_PATIENCE);
}

/* The game must be the same when it is made again from its blueprint, so a new board too is read from its
 * text. */
static bool make_board(Setter *setter, cw_error *error) {
    const Challenge *challenge = setter->challenge;
    bool is_made = false;
    for (int i = 0; challenge->partners && challenge->partners[i] && i < MOST_PARTNERS_TRIED && !is_made; i++)
        is_made = try_making(setter, challenge->partners[i], challenge->level, 1);
    if (!is_made && !use_rules(setter, challenge->with, error))
        return false;
    is_made = is_made || try_levels(setter, challenge->with);
    if (!is_made && challenge->with) {
        blueprint_warn(setter->source->blueprint, LIST_CHALLENGES, setter->index,
                       "\"%s\" is dropped, as no board with both mechanics fits its room", challenge->with);
        is_made = try_levels(setter, NULL);
    }
    if (!is_made && g_ascii_strcasecmp(challenge->kind, PLAINEST_MECHANIC) != 0) {
        blueprint_warn(setter->source->blueprint, LIST_CHALLENGES, setter->index,
                       "it has become " PLAINEST_MECHANIC ", as no board of %s fits its room",
                       challenge->kind);
        setter->challenge->kind = PLAINEST_MECHANIC;
        is_made = try_levels(setter, NULL);
    }
    if (is_made)
        return read_board(setter, error);
    return error_set(error, "no board of %s fits its room: the best that was tried %s", challenge->kind,
                     solution_fault(setter->solution->verdict));
}

bool boards_settle(Pool *memory, const SceneSource *source, Solver *solver, int room,
                   const SceneRequest *request, RoomScene *made, cw_error *error) {
    Blueprint *blueprint = source->blueprint;
    int index = blueprint->rooms[room].challenge;
    Setter setter = {memory,
                     source,
                     solver,
                     index,
                     &blueprint->challenges[index],
                     .board = pool_one(memory, Board),
                     .solution = &made->solution};
    made->board = setter.board;
    cw_error fault;
    if (!frame_room(&setter, request))
        return blueprint_fault(blueprint, error, LIST_CHALLENGES, index,
                               "its room's exits leave no space for a board");
    if (setter.challenge->board) {
        if (read_board(&setter, &fault))
            return true;
        blueprint_warn(blueprint, LIST_CHALLENGES, index, "its board is made anew: %s", fault.message);
    }
    return make_board(&setter, &fault) ||
           blueprint_fault(blueprint, error, LIST_CHALLENGES, index, "%s", fault.message);
}
