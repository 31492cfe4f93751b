/* A mechanic's rules, as events. */
#include "mechanics/script/writer.h"

static void turn_way(GbsScript *script, const char *to, const char *from, const GbsDirection turned[4]) {
    GbsEvent *choice = gbs_label(gbs_switch(script, from), "Turn");
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++)
        writer_set_way(writer_case_of_way(choice, way), to, turned[way]);
}

static void get_heading(const BoardWriter *writer, GbsScript *script, const char *variable, int body) {
    GbsDirection heading = writer->board->headings[body];
    writer_set_way(script, variable, heading);
    if (board_thing(writer->board, body)->has_states)
        writer_set_way(gbs_then(gbs_if_flag(script, writer->variables->on, body)), variable,
                       gbs_opposite(heading));
}

static void get_flow(BoardWriter *writer, GbsScript *script, const MechanicRule *rule, const char *cell) {
    const char *known = writer_label(writer, "flow");
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++) {
        bool set[BOARD_CELLS] = {0};
        FOR_EACH_BOARD_CELL(at)
        set[at] = way != GBS_UP && noun_has(rule->object, writer->board->terrain[at]) &&
                  writer->board->heading[at] == way;
        writer_set_way(script, writer->variables->way, way);
        writer_jump_if_in(script, cell, set, known);
    }
    gbs_define_label(script, known);
}

static void write_move(BoardWriter *writer, GbsScript *script, const MechanicRule *rule, const Effect *effect,
                       BoardEvent event, int body) {
    static const GbsDirection OPPOSITES[] = {
        [GBS_DOWN] = GBS_UP, [GBS_LEFT] = GBS_RIGHT, [GBS_RIGHT] = GBS_LEFT, [GBS_UP] = GBS_DOWN};
    const char *way = writer->variables->way, *going = writer->variables->going;
    if (effect->toward == TOWARD_FORWARD)
        writer_copy(script, way, event.way);
    else if (effect->toward == TOWARD_BACKWARD)
        turn_way(script, way, event.way, OPPOSITES);
    else if (effect->toward == TOWARD_AHEAD || event.object != NO_BODY)
        get_heading(writer, script, way, effect->toward == TOWARD_AHEAD ? body : event.object);
    else
        get_flow(writer, script, rule, event.cell);
    if (rule->when == WHEN_ENTERS && !effect->is_far)
        gbs_set(gbs_then(gbs_if_false(script, going)), going, GOING_ONE_MORE);
    else
        gbs_set(script, going, effect->is_far ? GOING_FAR : GOING_NO_FURTHER);
    if (rule->when != WHEN_ENTERS)
        writer_call_move(writer, script, body);
}

static void set_state(const BoardWriter *writer, GbsScript *script, int body, bool is_on) {
    gbs_flags(script, is_on ? GBS_ADD_FLAGS : GBS_CLEAR_FLAGS, writer->variables->on, 1U << body);
    gbs_set_frame(script, writer->actors[body], board_frame(writer->board, body, is_on));
}

static void write_switch(BoardWriter *writer, GbsScript *script, Switching switching, int body) {
    const Thing *thing = board_thing(writer->board, body);
    const char *kept = NULL;
    script = writer_if_present(writer, script, body);
    if (thing->nature[0] != thing->nature[1]) {
        kept = writer_label(writer, "stood_on");
        writer_get_cell(writer, script, writer->variables->x, body);
        for (int other = 0; other < writer->board->body_count; other++)
            if (other != body && (writer->changes_cell[other] || writer->changes_cell[body]))
                gbs_goto(writer_if_at(writer, script, other, writer->variables->x), kept);
    }
    if (switching == SWITCH_OVER) {
        GbsEvent *is_on = gbs_if_flag(script, writer->variables->on, body);
        set_state(writer, gbs_then(is_on), body, false);
        set_state(writer, gbs_else(is_on), body, true);
    } else {
        set_state(writer, script, body, switching == SWITCH_ON);
    }
    if (kept)
        gbs_define_label(script, kept);
}

static void write_put_down(BoardWriter *writer, GbsScript *script, const Effect *effect, BoardEvent event) {
    const Board *board = writer->board;
    const BoardVariables *variables = writer->variables;
    const char *done = writer_label(writer, "put");
    int thing = noun_thing(effect->noun);
    writer_copy(script, variables->x, event.cell);
    if (effect->is_far) {
        bool is_edge[BOARD_CELLS] = {0};
        FOR_EACH_BOARD_CELL(at)
        is_edge[at] = !board_is_inside(at);
        if (event.cell != variables->from)
            writer_jump_if_in(script, variables->x, is_edge, done);
        writer_step(script, variables->x, event.way, false);
    }
    writer_jump_if_terrain(writer, script, variables->x, ~(1U << board->rules->things[thing].habitat), done);
    writer_jump_if_held(writer, script, variables->x, ANY_NATURE, NO_BODY, done);
    for (int body = 1; body < board->body_count; body++) {
        if (board->things[body] != thing)
            continue;
        GbsScript *taken =
            effect->verb == DO_BRING ? script : gbs_then(gbs_if_false(script, variables->cells[body]));
        writer_copy(taken, variables->cells[body], variables->x);
        writer_send(variables, taken, GBS_ACTOR_SET_POSITION_TO_VALUE, writer->actors[body],
                    variables->cells[body]);
        gbs_actor(taken, GBS_ACTOR_SHOW, writer->actors[body]);
        if (effect->verb == DO_BRING)
            break;
        gbs_goto(taken, done);
    }
    gbs_define_label(script, done);
}

static void write_pull(BoardWriter *writer, GbsScript *script, BoardEvent event) {
    const BoardVariables *variables = writer->variables;
    const char *done = writer_label(writer, "pulled");
    writer_copy(script, variables->next, event.cell);
    writer_step(script, variables->next, event.way, true);
    writer_jump_if_blocked(writer, script, 0, variables->next, done);
    writer_copy(script, variables->cells[0], variables->next);
    writer_set_hero_speed(script, SPEED_FLY);
    writer_send(variables, script, GBS_ACTOR_MOVE_TO_VALUE, GBS_PLAYER, variables->next);
    gbs_define_label(script, done);
}

static void write_swap(const BoardWriter *writer, GbsScript *script, int body) {
    const BoardVariables *variables = writer->variables;
    script = writer_if_present(writer, script, body);
    writer_copy(script, variables->x, variables->cells[0]);
    writer_copy(script, variables->cells[0], variables->cells[body]);
    writer_copy(script, variables->cells[body], variables->x);
    writer_send(variables, script, GBS_ACTOR_SET_POSITION_TO_VALUE, writer->actors[body],
                variables->cells[body]);
    writer_send(variables, script, GBS_ACTOR_SET_POSITION_TO_VALUE, GBS_PLAYER, variables->cells[0]);
}

static void apply(BoardWriter *writer, GbsScript *script, const MechanicRule *rule, const Effect *effect,
                  BoardEvent event, int body) {
    const BoardVariables *variables = writer->variables;
    if (effect->verb == DO_MOVE) {
        write_move(writer, script, rule, effect, event, body);
    } else if (effect->verb == DO_SWITCH) {
        write_switch(writer, script, effect->switching, body);
    } else if (effect->verb == DO_REMOVE) {
        gbs_set(script, variables->cells[body], NOWHERE);
        writer_put_away(script, writer->actors[body]);
    } else if (effect->verb == DO_SWAP) {
        write_swap(writer, script, body);
    } else {
        script = writer_if_present(writer, script, body);
        writer_get_cell(writer, script, variables->shot, body);
        if (body > 0)
            get_heading(writer, script, variables->aim, body);
        else
            writer_copy(script, variables->aim, event.way);
        writer_fire(writer, script, noun_thing(effect->shot));
    }
}

static void write_reflect(const BoardWriter *writer, GbsScript *script, BoardEvent event) {
    GbsEvent *is_on = gbs_if_flag(script, writer->variables->on, event.object);
    for (int state = 0; state < 2; state++) {
        GbsDirection turned[GBS_DIRECTION_COUNT];
        for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++)
            turned[way] = turn_reflected(way, state);
        turn_way(state ? gbs_then(is_on) : gbs_else(is_on), event.way, event.way, turned);
    }
}

static void write_effects(BoardWriter *writer, GbsScript *script, const MechanicRule *rule,
                          BoardEvent event) {
    for (const Effect *effect = rule->effects; effect < rule->effects + rule->effect_count; effect++) {
        if (effect->verb == DO_RESTART) {
            gbs_emote(script, GBS_PLAYER, 0);
            gbs_goto(script, LABEL_RESTART);
        } else if (effect->verb == DO_REFLECT) {
            write_reflect(writer, script, event);
        } else if (effect->verb == DO_PULL) {
            write_pull(writer, script, event);
        } else if (effect->verb == DO_ADD || effect->verb == DO_BRING) {
            write_put_down(writer, script, effect, event);
        }
        for (int body = 0; effect->who != WHO_NOBODY && body < writer->board->body_count; body++)
            if (who_includes(writer->board, effect->who, effect->noun, body, event.subject, event.object))
                apply(writer, script, rule, effect, event, body);
    }
}

void writer_obey(BoardWriter *writer, GbsScript *script, const MechanicRule *rule, BoardEvent event) {
    const char *unmet = writer_skip_unless_met(writer, script, rule, event);
    write_effects(writer, script, rule, event);
    if (unmet)
        gbs_define_label(script, unmet);
}

static GbsScript *group_for(const BoardWriter *writer, GbsScript *script, const MechanicRule *rule) {
    static const char *const VERBS[WHEN_COUNT] = {
        [WHEN_BUMPS] = "bumps",   [WHEN_PRESSES] = "presses", [WHEN_HITS] = "hits",
        [WHEN_LEAVES] = "leaves", [WHEN_ENTERS] = "enters",   [WHEN_BLOCKED] = "is blocked"};
    return gbs_group(script, gbs_keep(writer->project, "When %s %s %s", rule->subject.word, VERBS[rule->when],
                                      rule->object.word ? rule->object.word : ""));
}

/* Returns the label to define after what happens on the rule's terrain. */
static const char *skip_unless_terrain(BoardWriter *writer, GbsScript *script, const MechanicRule *rule,
                                       const char *cell, int except) {
    const char *other = writer_label(writer, "elsewhere");
    writer_jump_if_held(writer, script, cell, 1U << NATURE_FLOOR, except, other);
    writer_jump_if_terrain(writer, script, cell, ~rule->object.things, other);
    return other;
}

void writer_step_rules(BoardWriter *writer, GbsScript *outer, When when, int body, const char *cell) {
    const Board *board = writer->board;
    FOR_EACH_RULE(board->rules, when, rule) {
        if (!noun_has(rule->subject, board->things[body]))
            continue;
        GbsScript *script = group_for(writer, outer, rule);
        BoardEvent event = {body, NO_BODY, cell, writer->variables->way};
        if (!rule->object.word) {
            writer_obey(writer, script, rule, event);
        } else if (writer_has_terrain(writer, rule->object.things)) {
            const char *other = skip_unless_terrain(writer, script, rule, cell, body);
            writer_obey(writer, script, rule, event);
            gbs_define_label(script, other);
        }
        for (event.object = 1; event.object < board->body_count; event.object++)
            if (event.object != body && noun_has(rule->object, board->things[event.object]))
                writer_obey(writer, writer_if_at(writer, script, event.object, cell), rule, event);
    }
}

static void write_touched(BoardWriter *writer, GbsScript *script, const MechanicRule *rule, int cause,
                          BoardEvent event, const char *label) {
    const char *unmet = writer_skip_unless_met(writer, script, rule, event);
    if (rule->when == WHEN_HITS && !rule_lets_shot_on(rule))
        writer_put_away(script, writer->shots[cause]->id);
    gbs_beep(script, rule->when == WHEN_BUMPS ? 1 : 6, 0.05);
    write_effects(writer, script, rule, event);
    if (rule->when == WHEN_PRESSES)
        gbs_wait(script, 0.2);
    gbs_goto(script, label);
    if (unmet)
        gbs_define_label(script, unmet);
}

void writer_touch(BoardWriter *writer, GbsScript *outer, When when, int cause, const char *done,
                  const char *onward) {
    const Board *board = writer->board;
    const BoardVariables *variables = writer->variables;
    FOR_EACH_RULE(board->rules, when, rule) {
        if (!noun_has(rule->subject, cause))
            continue;
        GbsScript *script = group_for(writer, outer, rule);
        const char *label = rule_lets_shot_on(rule) ? onward : done;
        BoardEvent event = {NO_BODY, 0, when == WHEN_HITS ? variables->shot : variables->spot,
                            when == WHEN_HITS ? variables->aim : variables->facing};
        for (; event.object < board->body_count; event.object++) {
            if (!noun_has(rule->object, board->things[event.object]))
                continue;
            GbsScript *there = writer_if_at(writer, script, event.object, event.cell);
            write_touched(
                writer,
                writer_if_nature(writer, there, event.object, writer_active_natures(writer, event.object)),
                rule, cause, event, label);
        }
        event.object = NO_BODY;
        if (writer_has_terrain(writer, rule->object.things)) {
            const char *other = skip_unless_terrain(writer, script, rule, event.cell, NO_BODY);
            write_touched(writer, script, rule, cause, event, label);
            gbs_define_label(script, other);
        }
    }
}

/* A shot that passes through a wall still ends at the edge of the board. */
static void write_edge_test(BoardWriter *writer, GbsScript *script, int shot, const char *done) {
    bool is_edge[BOARD_CELLS] = {0};
    FOR_EACH_RULE(writer->board->rules, WHEN_HITS, rule)
    FOR_EACH_BOARD_CELL(at)
    is_edge[at] |= !board_is_inside(at) && noun_has(rule->subject, shot) && rule_has(rule, DO_PASS) &&
                   noun_has(rule->object, writer->board->terrain[at]);
    writer_jump_if_in(script, writer->variables->shot, is_edge, done);
}

void writer_fire(BoardWriter *writer, GbsScript *script, int shot) {
    const BoardVariables *variables = writer->variables;
    const Thing *thing = &writer->board->rules->things[shot];
    const char *actor = writer->shots[shot]->id, *flight = writer_label(writer, thing->name),
               *onward = writer_label(writer, "onward"), *done = writer_label(writer, "spent");
    script = gbs_group(script, gbs_keep(writer->project, "Fire the %s", thing->name));
    gbs_set(script, variables->range, thing->reach);
    writer_send(variables, script, GBS_ACTOR_SET_POSITION_TO_VALUE, actor, variables->shot);
    gbs_actor(script, GBS_ACTOR_SHOW, actor);
    gbs_define_label(script, flight);
    writer_step(script, variables->shot, variables->aim, false);
    writer_send(variables, script, GBS_ACTOR_MOVE_TO_VALUE, actor, variables->shot);
    if (thing->reach == 1)
        gbs_wait(script, 0.15);
    writer_touch(writer, script, WHEN_HITS, shot, done, onward);
    writer_jump_if_held(writer, script, variables->shot, 1U << NATURE_SOLID, NO_BODY, done);
    if (thing->reach > 1)
        writer_jump_if_terrain(writer, script, variables->shot, writer_terrains(writer, NATURE_SOLID), done);
    gbs_define_label(script, onward);
    write_edge_test(writer, script, shot, done);
    gbs_change(script, GBS_DEC_VALUE, variables->range);
    gbs_goto(gbs_then(gbs_if_true(script, variables->range)), flight);
    gbs_define_label(script, done);
    writer_put_away(script, actor);
}
