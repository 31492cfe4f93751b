/* Moving bodies. Each has one routine, reached by a jump. The variable `back` says where it returns to. */
#include "mechanics/script/writer.h"

void writer_copy(GbsScript *script, const char *to, const char *from) {
    if (to != from)
        gbs_math_variable(script, to, "set", from);
}

void writer_set_way(GbsScript *script, const char *variable, GbsDirection way) {
    gbs_set(script, variable, (int)way + 1);
}

GbsScript *writer_case_of_way(GbsEvent *choice, GbsDirection way) {
    return gbs_case(choice, (int)way + 1);
}

void writer_get_cell(const BoardWriter *writer, GbsScript *script, const char *variable, int body) {
    if (writer->changes_cell[body])
        writer_copy(script, variable, writer->variables->cells[body]);
    else
        gbs_set(script, variable, writer->board->start.cells[body]);
}

/* No sum here leaves 0 to 255, where versions of GB Studio differ. */
void writer_step(GbsScript *script, const char *cell, const char *way, bool is_backward) {
    GbsEvent *choice = gbs_label(gbs_switch(script, way), is_backward ? "One cell back" : "One cell on");
    for (GbsDirection each = GBS_DOWN; each <= GBS_UP; each++)
        gbs_math(writer_case_of_way(choice, each), cell,
                 (board_step(each) > 0) != is_backward ? "add" : "sub", ABS(board_step(each)));
}

void writer_send(const BoardVariables *variables, GbsScript *script, GbsCommand command, const char *actor,
                 const char *cell) {
    script = gbs_group(script, command == GBS_ACTOR_MOVE_TO_VALUE ? "Move to that cell" : "Put in that cell");
    writer_copy(script, variables->x, cell);
    gbs_math(script, variables->x, "mod", BOARD_STRIDE);
    gbs_math(script, variables->x, "mul", 2);
    writer_copy(script, variables->y, cell);
    gbs_math(script, variables->y, "div", BOARD_STRIDE / 2);
    gbs_flags(script, GBS_ADD_FLAGS, variables->y, 1);
    gbs_put_string(gbs_put_string(gbs_actor(script, command, actor), "vectorX", variables->x), "vectorY",
                   variables->y);
}

void writer_set_hero_speed(GbsScript *script, int speed) {
    gbs_put_int(gbs_actor(script, GBS_ACTOR_SET_MOVEMENT_SPEED, GBS_PLAYER), "speed", speed);
}

void writer_put_away(GbsScript *script, const char *actor) {
    gbs_actor(script, GBS_ACTOR_HIDE, actor);
    gbs_actor_at(script, GBS_ACTOR_SET_POSITION, actor, board_tile_x(NOWHERE), board_tile_y(NOWHERE));
}

static const char *label_of(const BoardWriter *writer, const char *purpose, int body, int call) {
    return gbs_keep(writer->project, call ? "%s_%s_%d_%d" : "%s_%s_%d", purpose,
                    board_thing(writer->board, body)->name, body, call);
}

void writer_call_move(BoardWriter *writer, GbsScript *script, int body) {
    int call = FIRST_OTHER_CALL + writer->calls[body]++;
    gbs_set(script, writer->variables->back, call);
    gbs_goto(script, label_of(writer, "move", body, 0));
    gbs_define_label(script, label_of(writer, "moved", body, call));
}

/* The hero's own walk ends in a turn only if it took a step, which makes `back` one more than WALK_CALL. */
static void write_return(const BoardWriter *writer, GbsScript *script, int body) {
    const char *back = writer->variables->back;
    for (int i = 0; i < writer->calls[body]; i++) {
        int call = FIRST_OTHER_CALL + i;
        bool is_last = body > 0 && i == writer->calls[body] - 1;
        gbs_goto(is_last ? script : gbs_then(gbs_if_value(script, back, "==", call)),
                 label_of(writer, "moved", body, call));
    }
    if (body == 0) {
        gbs_goto(gbs_then(gbs_if_value(script, back, "==", WALK_CALL)), LABEL_IDLE);
        gbs_goto(script, LABEL_TURN);
    }
}

void writer_move_routine(BoardWriter *writer, GbsScript *script, int body) {
    const BoardVariables *variables = writer->variables;
    const Thing *thing = board_thing(writer->board, body);
    const char *cell = variables->cells[body], *again = label_of(writer, "move", body, 0),
               *blocked = label_of(writer, "blocked", body, 0), *done = label_of(writer, "stop", body, 0);
    script =
        gbs_group(script, gbs_keep(writer->project, body ? "Move %s %d" : "Move the %s", thing->name, body));
    gbs_define_label(script, again);
    if (body > 0)
        gbs_goto(gbs_then(gbs_if_false(script, cell)), done);
    writer_goto(writer_if_nature(writer, script, body, ANY_NATURE & ~writer_active_natures(writer, body)),
                done);
    if (thing->habitat)
        writer_jump_if_held(writer, script, cell, ANY_NATURE, body, done);
    writer_copy(script, variables->next, cell);
    writer_step(script, variables->next, variables->way, false);
    writer_jump_if_blocked(writer, script, body, variables->next, blocked);
    if (mechanic_has_rules(writer->board->rules, WHEN_LEAVES))
        writer_copy(script, variables->from, cell);
    writer_copy(script, cell, variables->next);
    writer_send(variables, script, GBS_ACTOR_MOVE_TO_VALUE, writer->actors[body], cell);
    if (body == 0)
        gbs_set(gbs_then(gbs_if_value(script, variables->back, "==", WALK_CALL)), variables->back,
                WALK_CALL + 1);
    writer_step_rules(writer, script, WHEN_LEAVES, body, variables->from);
    writer_step_rules(writer, script, WHEN_ENTERS, body, variables->next);
    gbs_goto(gbs_then(gbs_if_false(script, variables->going)), done);
    gbs_set(gbs_then(gbs_if_value(script, variables->going, "==", GOING_ONE_MORE)), variables->going,
            GOING_NO_FURTHER);
    if (body == 0)
        writer_set_hero_speed(script, SPEED_SLIDE);
    gbs_goto(script, again);
    gbs_define_label(script, blocked);
    writer_step_rules(writer, script, WHEN_BLOCKED, body, variables->next);
    gbs_define_label(script, done);
    write_return(writer, script, body);
}
