/* The actors of a board, and its loop. */
#include "mechanics/script/writer.h"

#define LABEL_PRIZE "prize"
#define LABEL_SOLVED "solved"

enum { DIRECTIONS = GBS_BUTTON_UP | GBS_BUTTON_DOWN | GBS_BUTTON_LEFT | GBS_BUTTON_RIGHT };
enum { OTHER_BUTTONS = GBS_BUTTON_A | GBS_BUTTON_B | GBS_BUTTON_START | GBS_BUTTON_SELECT };

BoardVariables board_variables_add(GbsProject *project) {
    BoardVariables variables = {.cells = {gbs_add_variable(project, "Puzzle: hero's cell")}};
    for (int body = 1; body < BOARD_MOST_BODIES; body++)
        variables.cells[body] =
            gbs_add_variable(project, gbs_keep(project, "Puzzle: cell of piece %d", body));
    const struct {
        const char **id, *name;
    } others[] = {{&variables.on, "pieces that are on"},
                  {&variables.facing, "hero's direction"},
                  {&variables.spot, "cell ahead"},
                  {&variables.shot, "shot's cell"},
                  {&variables.aim, "shot's direction"},
                  {&variables.range, "shot's range"},
                  {&variables.way, "mover's direction"},
                  {&variables.going, "mover goes on"},
                  {&variables.from, "mover's last cell"},
                  {&variables.next, "mover's next cell"},
                  {&variables.back, "where to return"},
                  {&variables.x, "x"},
                  {&variables.y, "y"}};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        *others[i].id = gbs_add_variable(project, gbs_keep(project, "Puzzle: %s", others[i].name));
    return variables;
}

/* The things that rules of one kind, or of any with WHEN_COUNT, do something to or with. */
static uint32_t things_affected(const Mechanic *rules, When when, unsigned verbs) {
    uint32_t things = 0;
    for (const MechanicRule *rule = rules->rules; rule < rules->rules + rules->rule_count; rule++)
        for (const Effect *effect = rule->effects; effect < rule->effects + rule->effect_count; effect++)
            if ((when == WHEN_COUNT || rule->when == when) && verbs >> effect->verb & 1)
                things |= effect->verb == DO_FIRE ? effect->shot.things : effect->noun.things;
    return things;
}

static GbsActor *add_actor(const BoardWriter *writer, int thing, int cell, int speed) {
    const Mechanic *rules = writer->board->rules;
    g_autofree char *name = g_strdelimit(g_strdup(rules->things[thing].name), "_", ' ');
    name[0] = g_ascii_toupper(name[0]);
    GbsActor *actor = gbs_add_actor(writer->stage->scene, name, writer->stage->sheets[thing],
                                    board_tile_x(cell), board_tile_y(cell));
    /* The player waits for what happens on every turn. */
    actor->move_speed =
        speed + (int)(things_affected(rules, WHEN_TURN, 1U << DO_MOVE | 1U << DO_FIRE) >> thing & 1);
    if (cell == NOWHERE)
        gbs_actor(actor->start_script, GBS_ACTOR_HIDE, actor->id);
    return actor;
}

static void add_actors(BoardWriter *writer, BoardScript *made) {
    const Board *board = writer->board;
    uint32_t movers =
        things_affected(board->rules, WHEN_COUNT,
                        1U << DO_MOVE | 1U << DO_REMOVE | 1U << DO_ADD | 1U << DO_BRING | 1U << DO_SWAP);
    for (int thing = 0; thing < board->rules->thing_count; thing++)
        if (board->rules->things[thing].sort == SORT_SHOT)
            writer->shots[thing] = add_actor(writer, thing, NOWHERE, SPEED_FLY);
    writer->actors[0] = GBS_PLAYER;
    writer->changes_cell[0] = true;
    for (int body = 1; body < board->body_count; body++) {
        GbsActor *piece = made->pieces[body] =
            add_actor(writer, board->things[body], board->start.cells[body], SPEED_SLIDE);
        piece->name = gbs_keep(writer->project, "%s %d", piece->name, body);
        piece->frame = board_frame(board, body, board->start.on >> body & 1);
        writer->actors[body] = piece->id;
        writer->changes_cell[body] = movers >> board->things[body] & 1 || board->start.cells[body] == NOWHERE;
    }
}

static void write_set_up(const BoardWriter *writer, GbsScript *script) {
    const Board *board = writer->board;
    const BoardVariables *variables = writer->variables;
    script = gbs_group(script, "Set up the puzzle");
    for (int body = 1; body < board->body_count; body++)
        if (writer->changes_cell[body])
            gbs_set(script, variables->cells[body], board->start.cells[body]);
    gbs_set(script, variables->on, board->start.on);
    for (int i = 0; i <= board->mouth_count; i++) {
        int mouth = board->mouths[i < board->mouth_count ? i : board->entrance];
        GbsEvent *came = i == board->mouth_count
                             ? NULL
                             : gbs_actor_at(script, GBS_IF_ACTOR_AT_POSITION, GBS_PLAYER,
                                            writer->stage->arrivals[i].x, writer->stage->arrivals[i].y);
        GbsScript *enter = came ? gbs_then(came) : script;
        gbs_set(enter, variables->cells[0], mouth);
        gbs_actor_at(enter, came ? GBS_ACTOR_MOVE_TO : GBS_ACTOR_SET_POSITION, GBS_PLAYER,
                     board_tile_x(mouth), board_tile_y(mouth));
        script = came ? gbs_else(came) : NULL;
    }
}

static void face(const BoardWriter *writer, GbsScript *script, GbsDirection way) {
    writer_set_way(script, writer->variables->facing, way);
    gbs_face(script, GBS_PLAYER, way);
}

/* Only where it matters, as each direction is a state of its own to the proof. */
static void restore_facing(const BoardWriter *writer, GbsScript *script) {
    if (!writer->board->rules->tool && !mechanic_has_rules(writer->board->rules, WHEN_PRESSES))
        return;
    GbsEvent *facing = gbs_switch(script, writer->variables->facing);
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++)
        gbs_face(writer_case_of_way(facing, way), GBS_PLAYER, way);
}

/* What is left over from one turn would make the proof tell the next one's states apart. */
static void write_wait(const BoardWriter *writer, GbsScript *script) {
    const BoardVariables *variables = writer->variables;
    const char *scratch[] = {variables->spot,  variables->shot, variables->aim,
                             variables->range, variables->way,  variables->going,
                             variables->from,  variables->next, variables->back};
    gbs_define_label(script, LABEL_WAIT);
    script = gbs_group(script, "Wait for a button");
    for (size_t i = 0; i < G_N_ELEMENTS(scratch); i++)
        gbs_change(script, GBS_SET_FALSE, scratch[i]);
    writer_set_hero_speed(script, SPEED_WALK);
    restore_facing(writer, script);
    /* GB Studio 4 awaits only a fresh press. */
    gbs_input(gbs_else(gbs_input(script, GBS_IF_INPUT, DIRECTIONS)), GBS_AWAIT_INPUT,
              DIRECTIONS | OTHER_BUTTONS);
    /* Each button then turns the hero before this is seen. */
    gbs_face(script, GBS_PLAYER, GBS_DOWN);
}

static void aim_ahead(const BoardWriter *writer, GbsScript *script) {
    writer_copy(script, writer->variables->spot, writer->variables->cells[0]);
    writer_step(script, writer->variables->spot, writer->variables->facing, false);
}

static void write_all(BoardWriter *writer, GbsScript *script, When when) {
    const BoardVariables *variables = writer->variables;
    FOR_EACH_RULE(writer->board->rules, when, rule)
    writer_obey(writer, script, rule, (BoardEvent){NO_BODY, NO_BODY, variables->cells[0], variables->facing});
}

static void write_tool(BoardWriter *writer, GbsScript *script, int tool) {
    const BoardVariables *variables = writer->variables;
    const char *actor = writer->shots[tool]->id;
    restore_facing(writer, script);
    gbs_tone(script, 784, 0.05);
    if (writer->board->rules->things[tool].reach == 0) {
        writer_copy(script, variables->shot, variables->cells[0]);
        gbs_math(script, variables->shot, "sub", BOARD_STRIDE);
        writer_send(variables, script, GBS_ACTOR_SET_POSITION_TO_VALUE, actor, variables->shot);
        gbs_actor(script, GBS_ACTOR_SHOW, actor);
        gbs_wait(script, 0.15);
        writer_put_away(script, actor);
    }
    write_all(writer, script, WHEN_USED);
    if (writer->board->rules->things[tool].reach > 0) {
        writer_copy(script, variables->shot, variables->cells[0]);
        writer_copy(script, variables->aim, variables->facing);
        writer_fire(writer, script, tool);
    }
    gbs_wait(script, 0.1);
    gbs_goto(script, LABEL_TURN);
}

/* A takes the prize from any side, so that only rules make the hero's direction matter. */
static void write_buttons(BoardWriter *writer, GbsScript *script, BoardScript *made) {
    const Board *board = writer->board;
    GbsScript *pressed = gbs_then(gbs_label(gbs_input(script, GBS_IF_INPUT, GBS_BUTTON_A), "A"));
    restore_facing(writer, pressed);
    if (mechanic_has_rules(board->rules, WHEN_PRESSES)) {
        aim_ahead(writer, pressed);
        writer_touch(writer, pressed, WHEN_PRESSES, THING_HERO, LABEL_TURN, NULL);
    }
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++)
        if (board_ground(board, board->prize + board_step(way)) != NATURE_SOLID)
            gbs_goto(gbs_then(gbs_if_value(pressed, writer->variables->cells[0],
                                           "==", board->prize + board_step(way))),
                     LABEL_PRIZE);
    gbs_goto(pressed, LABEL_IDLE);
    if (board->rules->tool)
        write_tool(writer, gbs_then(gbs_label(gbs_input(script, GBS_IF_INPUT, GBS_BUTTON_B), "B: the tool")),
                   board->rules->tool);
    gbs_goto(gbs_then(gbs_label(gbs_input(script, GBS_IF_INPUT, GBS_BUTTON_SELECT), "Select")),
             LABEL_RESTART);
    made->hint = gbs_then(gbs_label(gbs_input(script, GBS_IF_INPUT, GBS_BUTTON_START), "Start: a hint"));
    if (!board->rules->tool)
        made->idle_tool = gbs_then(gbs_label(gbs_input(script, GBS_IF_INPUT, GBS_BUTTON_B), "B"));
    gbs_goto(script, LABEL_IDLE);
}

void board_script_step_out(const BoardVariables *variables, GbsScript *script) {
    writer_send(variables, script, GBS_ACTOR_MOVE_TO_VALUE, GBS_PLAYER, variables->spot);
}

static void write_exits(BoardWriter *writer, GbsScript *script, BoardScript *made) {
    const Board *board = writer->board;
    for (int mouth = 0; mouth < board->mouth_count; mouth++) {
        bool is_other[BOARD_CELLS] = {0};
        FOR_EACH_BOARD_CELL(cell)
        is_other[cell] = board->terrain[cell] != THING_EXIT || board->heading[cell] != mouth;
        const char *other = writer_label(writer, "not_this_exit");
        writer_jump_if_in(script, writer->variables->spot, is_other, other);
        made->exits[mouth] = gbs_group(script, gbs_keep(writer->project, "Exit %d", mouth + 1));
        gbs_goto(script, "stay");
        gbs_define_label(script, other);
    }
}

static void write_walk(BoardWriter *writer, GbsScript *script, BoardScript *made) {
    const BoardVariables *variables = writer->variables;
    static const unsigned BUTTONS[] = {[GBS_DOWN] = GBS_BUTTON_DOWN,
                                       [GBS_LEFT] = GBS_BUTTON_LEFT,
                                       [GBS_RIGHT] = GBS_BUTTON_RIGHT,
                                       [GBS_UP] = GBS_BUTTON_UP};
    /* In GB Studio 4 the button may be let go between two tests. */
    GbsScript *other = gbs_group(script, "The pad");
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++) {
        GbsEvent *held = gbs_input(other, GBS_IF_INPUT, BUTTONS[way]);
        face(writer, gbs_then(held), way);
        other = gbs_else(held);
    }
    gbs_goto(other, LABEL_IDLE);
    aim_ahead(writer, script);
    gbs_goto(gbs_then(gbs_if_value(script, variables->spot, "==", writer->board->prize)), LABEL_PRIZE);
    write_exits(writer, gbs_group(script, "Exits"), made);
    writer_touch(writer, script, WHEN_BUMPS, THING_HERO, LABEL_TURN, NULL);
    writer_copy(script, variables->way, variables->facing);
    gbs_set(script, variables->going, GOING_NO_FURTHER);
    gbs_set(script, variables->back, WALK_CALL);
    gbs_goto(script, "move_hero_0");
}

static void jump_unless_goals_hold(const BoardWriter *writer, GbsScript *script, const char *label) {
    const Board *board = writer->board;
    for (const MechanicGoal *goal = board->rules->goals;
         goal < board->rules->goals + board->rules->goal_count; goal++) {
        for (int body = 1; body < board->body_count; body++)
            if (noun_has(goal->all, board->things[body]))
                gbs_goto(goal->is_gone ? writer_if_present(writer, script, body)
                                       : gbs_else(gbs_if_flag(script, writer->variables->on, body)),
                         label);
        FOR_EACH_BOARD_CELL(cell) {
            if (!noun_has(goal->all, board->terrain[cell]))
                continue;
            GbsScript *bare = script;
            gbs_set(script, writer->variables->x, cell);
            for (int body = 1; body < board->body_count; body++)
                if (noun_has(goal->holder, board->things[body])) {
                    writer_if_at(writer, bare, body, writer->variables->x);
                    bare = gbs_else(bare->last);
                }
            gbs_goto(bare, label);
        }
    }
}

static void write_endings(BoardWriter *writer, GbsScript *script, BoardScript *made) {
    const Board *board = writer->board;
    gbs_define_label(script, LABEL_TURN);
    GbsScript *turn = gbs_group(script, "A turn passes");
    write_all(writer, turn, WHEN_TURN);
    if (!board->rules->needs_prize)
        jump_unless_goals_hold(writer, turn, LABEL_WAIT);
    gbs_goto(turn, board->rules->needs_prize ? LABEL_WAIT : LABEL_SOLVED);

    gbs_define_label(script, LABEL_PRIZE);
    jump_unless_goals_hold(writer, script, "sealed");
    gbs_define_label(script, LABEL_SOLVED);
    writer_set_hero_speed(script, SPEED_WALK);
    made->solved = gbs_group(script, "Solved");
    gbs_define_label(script, "sealed");
    made->sealed = gbs_group(script, "Not yet");
    gbs_define_label(script, "stay");
    writer_send(writer->variables, script, GBS_ACTOR_SET_POSITION_TO_VALUE, GBS_PLAYER,
                writer->variables->cells[0]);
    gbs_define_label(script, LABEL_IDLE);
    gbs_wait(script, 0.1);
    gbs_goto(script, LABEL_WAIT);

    gbs_define_label(script, LABEL_RESTART);
    writer_set_hero_speed(script, SPEED_WALK);
    gbs_switch_scene(script, writer->stage->scene, board_tile_x(board->start.cells[0]),
                     board_tile_y(board->start.cells[0]), board->facing);
}

BoardScript board_script_write(const BoardStage *stage, GbsScript *script) {
    BoardWriter writer = {stage, stage->board, stage->variables, .project = stage->scene->project};
    BoardScript made = {0};
    add_actors(&writer, &made);
    /* Before the step on to the board, after which GB Studio's versions leave the hero facing different ways.
     */
    writer_set_way(script, stage->variables->facing, GBS_DOWN);
    for (GbsDirection way = GBS_LEFT; way <= GBS_UP; way++)
        writer_set_way(gbs_then(gbs_if_facing(script, GBS_PLAYER, way)), stage->variables->facing, way);
    write_set_up(&writer, script);
    made.opening = gbs_group(script, "Before the first move");
    write_wait(&writer, script);
    write_buttons(&writer, gbs_else(gbs_label(gbs_input(script, GBS_IF_INPUT, DIRECTIONS), "Buttons")),
                  &made);
    write_walk(&writer, script, &made);
    write_endings(&writer, script, &made);
    for (int body = 0; body < stage->board->body_count; body++)
        if (body == 0 || writer.calls[body] > 0)
            writer_move_routine(&writer, script, body);
    return made;
}
