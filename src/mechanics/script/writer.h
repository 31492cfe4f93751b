/* What the files of this folder share. They follow mechanics/solve/turn.c, function by function, but decide
 * beforehand all that the board fixes: a piece that never moves has no variable, and a rule that fits nothing
 * has no events. */
#ifndef MECHANICS_SCRIPT_WRITER_H
#define MECHANICS_SCRIPT_WRITER_H

#include "mechanics/script/board_script.h"

enum { NO_BODY = -1, ANY_NATURE = 0xF, WALK_CALL = 1, FIRST_OTHER_CALL = 3 };
enum { GOING_NO_FURTHER, GOING_ONE_MORE, GOING_FAR };
enum { SPEED_WALK = 1, SPEED_SLIDE, SPEED_FLY, SPEED_FLASH };

#define LABEL_WAIT "wait"
#define LABEL_TURN "turn"
#define LABEL_IDLE "idle"
#define LABEL_RESTART "restart"

typedef struct {
    const BoardStage *stage;
    const Board *board;
    const BoardVariables *variables;
    GbsProject *project;
    const char *actors[BOARD_MOST_BODIES];
    GbsActor *shots[MECHANIC_MOST_THINGS];
    bool changes_cell[BOARD_MOST_BODIES];
    int calls[BOARD_MOST_BODIES]; /* of each body's move */
    int label_count;
} BoardWriter;

typedef struct {
    int subject, object;
    const char *cell, *way; /* variables */
} BoardEvent;

/* ---- tests.c. Each `if` gives the list that runs when it holds, or NULL if it never can. They take NULL.
 * ---- */

const char *writer_label(BoardWriter *writer, const char *purpose);
void writer_goto(GbsScript *script, const char *label);
GbsScript *writer_if_at(const BoardWriter *writer, GbsScript *script, int body, const char *cell);
GbsScript *writer_if_present(const BoardWriter *writer, GbsScript *script, int body);
/* `natures` has a bit for each. */
GbsScript *writer_if_nature(const BoardWriter *writer, GbsScript *script, int body, unsigned natures);
/* The natures in which a body takes part in rules. */
unsigned writer_active_natures(const BoardWriter *writer, int body);
/* Jumps if a body with one of those natures is in the cell. */
void writer_jump_if_held(const BoardWriter *writer, GbsScript *script, const char *cell, unsigned natures,
                         int except, const char *label);
/* Jumps if the cell is one of a set. */
void writer_jump_if_in(GbsScript *script, const char *cell, const bool set[BOARD_CELLS], const char *label);
/* Jumps if its terrain is one of `things`, which has a bit for each. */
void writer_jump_if_terrain(const BoardWriter *writer, GbsScript *script, const char *cell, uint32_t things,
                            const char *label);
uint32_t writer_terrains(const BoardWriter *writer, Nature nature);
bool writer_has_terrain(const BoardWriter *writer, uint32_t things);
void writer_jump_if_blocked(BoardWriter *writer, GbsScript *script, int body, const char *cell,
                            const char *label);
/* Jumps if a condition of the rule fails. Returns the label to define after the rule, or NULL. */
const char *writer_skip_unless_met(BoardWriter *writer, GbsScript *script, const MechanicRule *rule,
                                   BoardEvent event);

/* ---- motion.c ---- */

void writer_copy(GbsScript *script, const char *to, const char *from);
void writer_set_way(GbsScript *script, const char *variable, GbsDirection way);
GbsScript *writer_case_of_way(GbsEvent *choice, GbsDirection way);
/* Into `variable`. */
void writer_get_cell(const BoardWriter *writer, GbsScript *script, const char *variable, int body);
void writer_step(GbsScript *script, const char *cell, const char *way, bool is_backward);
/* `command` is ACTOR_MOVE_TO_VALUE or ACTOR_SET_POSITION_TO_VALUE. */
void writer_send(const BoardVariables *variables, GbsScript *script, GbsCommand command, const char *actor,
                 const char *cell);
void writer_set_hero_speed(GbsScript *script, int speed);
/* Hides an actor in a corner, so that where it was makes no state of its own. */
void writer_put_away(GbsScript *script, const char *actor);
/* Moves a body as the variables `way` and `going` say. */
void writer_call_move(BoardWriter *writer, GbsScript *script, int body);
/* The routine behind those calls, once they are all written. */
void writer_move_routine(BoardWriter *writer, GbsScript *script, int body);

/* ---- rules.c ---- */

void writer_obey(BoardWriter *writer, GbsScript *script, const MechanicRule *rule, BoardEvent event);
void writer_step_rules(BoardWriter *writer, GbsScript *outer, When when, int body, const char *cell);
/* Obeys the first rule that fits what is faced or hit, and jumps to `done`; or to `onward`, if a shot goes
 * on. */
void writer_touch(BoardWriter *writer, GbsScript *outer, When when, int cause, const char *done,
                  const char *onward);
/* From the variables `shot` and `aim`. */
void writer_fire(BoardWriter *writer, GbsScript *script, int shot);

#endif
