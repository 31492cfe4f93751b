/* Questions about a board, as events. */
#include "mechanics/script/writer.h"

const char *writer_label(BoardWriter *writer, const char *purpose) {
    return gbs_keep(writer->project, "%s_%d", purpose, ++writer->label_count);
}

void writer_goto(GbsScript *script, const char *label) {
    if (script)
        gbs_goto(script, label);
}

GbsScript *writer_if_at(const BoardWriter *writer, GbsScript *script, int body, const char *cell) {
    if (!script)
        return NULL;
    return gbs_then(writer->changes_cell[body]
                        ? gbs_if_compare(script, cell, "==", writer->variables->cells[body])
                        : gbs_if_value(script, cell, "==", writer->board->start.cells[body]));
}

GbsScript *writer_if_present(const BoardWriter *writer, GbsScript *script, int body) {
    if (!script || body == 0 || !writer->changes_cell[body])
        return script;
    return gbs_then(gbs_if_true(script, writer->variables->cells[body]));
}

GbsScript *writer_if_nature(const BoardWriter *writer, GbsScript *script, int body, unsigned natures) {
    const Nature *nature = board_thing(writer->board, body)->nature;
    bool when_off = natures >> nature[0] & 1, when_on = natures >> nature[1] & 1;
    if (!script || when_off == when_on)
        return when_off ? script : NULL;
    return (when_on ? gbs_then : gbs_else)(gbs_if_flag(script, writer->variables->on, body));
}

unsigned writer_active_natures(const BoardWriter *writer, int body) {
    return thing_can_be(board_thing(writer->board, body), NATURE_SOLID) ? 1U << NATURE_SOLID : ANY_NATURE;
}

void writer_jump_if_held(const BoardWriter *writer, GbsScript *script, const char *cell, unsigned natures,
                         int except, const char *label) {
    for (int body = 0; body < writer->board->body_count; body++)
        if (body != except)
            writer_goto(writer_if_at(writer, writer_if_nature(writer, script, body, natures), body, cell),
                        label);
}

/* A binary search among the cells at which membership changes. */
static void search_runs(GbsScript *script, const char *cell, const int *starts, int count, bool first_is_in,
                        const char *label) {
    if (count == 1) {
        if (first_is_in)
            gbs_goto(script, label);
    } else if (count == 3 && !first_is_in && starts[2] == starts[1] + 1) {
        gbs_goto(gbs_then(gbs_if_value(script, cell, "==", starts[1])), label);
    } else {
        int half = count / 2;
        GbsEvent *test = gbs_if_value(script, cell, "<", starts[half]);
        search_runs(gbs_then(test), cell, starts, half, first_is_in, label);
        search_runs(gbs_else(test), cell, starts + half, count - half, first_is_in != (half % 2 == 1), label);
    }
}

void writer_jump_if_in(GbsScript *script, const char *cell, const bool set[BOARD_CELLS], const char *label) {
    int starts[BOARD_CELLS] = {0}, count = 1;
    FOR_EACH_BOARD_CELL(at)
    if (set[at] != (set[0] == (count % 2 == 1)))
        starts[count++] = at;
    if (count > 1 || set[0])
        search_runs(gbs_group(script, gbs_keep(script->project, "Look at the map, for %s", label)), cell,
                    starts, count, set[0], label);
}

void writer_jump_if_terrain(const BoardWriter *writer, GbsScript *script, const char *cell, uint32_t things,
                            const char *label) {
    bool set[BOARD_CELLS] = {0};
    FOR_EACH_BOARD_CELL(at)
    set[at] = things >> writer->board->terrain[at] & 1;
    writer_jump_if_in(script, cell, set, label);
}

uint32_t writer_terrains(const BoardWriter *writer, Nature nature) {
    const Mechanic *rules = writer->board->rules;
    uint32_t things = 0;
    for (int i = 0; i < rules->thing_count; i++)
        things |= (uint32_t)(rules->things[i].sort == SORT_TERRAIN && rules->things[i].nature[0] == nature)
                  << i;
    return things;
}

bool writer_has_terrain(const BoardWriter *writer, uint32_t things) {
    FOR_EACH_BOARD_CELL(at)
    if (things >> writer->board->terrain[at] & 1)
        return true;
    return false;
}

void writer_jump_if_blocked(BoardWriter *writer, GbsScript *script, int body, const char *cell,
                            const char *label) {
    const Thing *thing = board_thing(writer->board, body);
    writer_jump_if_held(writer, script, cell, thing->habitat ? ANY_NATURE : 1U << NATURE_SOLID, body, label);
    if (thing->habitat) {
        writer_jump_if_terrain(writer, script, cell, ~(1U << thing->habitat), label);
        return;
    }
    /* A piece is never on solid terrain, so one that is a floor settles the matter. */
    const char *free = writer_label(writer, "free");
    const GbsEvent *last = script->last;
    writer_jump_if_held(writer, script, cell, 1U << NATURE_FLOOR, body, free);
    bool may_be_covered = script->last != last;
    writer_jump_if_terrain(writer, script, cell,
                           writer_terrains(writer, NATURE_SOLID) |
                               (thing->floats ? 0 : writer_terrains(writer, NATURE_GAP)),
                           label);
    if (may_be_covered)
        gbs_define_label(script, free);
}

static void jump_if_untrue(const BoardWriter *writer, GbsScript *script, const RuleCondition *condition,
                           int body, const char *label) {
    if (condition->terrain.word) {
        writer_get_cell(writer, script, writer->variables->x, body);
        writer_jump_if_terrain(writer, script, writer->variables->x, ~condition->terrain.things, label);
    } else {
        GbsEvent *is_on = gbs_if_flag(script, writer->variables->on, body);
        gbs_goto(condition->is_on ? gbs_else(is_on) : gbs_then(is_on), label);
    }
}

const char *writer_skip_unless_met(BoardWriter *writer, GbsScript *script, const MechanicRule *rule,
                                   BoardEvent event) {
    const char *unmet = rule->condition_count > 0 ? writer_label(writer, "unmet") : NULL;
    for (const RuleCondition *condition = rule->conditions;
         condition < rule->conditions + rule->condition_count; condition++) {
        const char *untrue = condition->is_negated ? writer_label(writer, "untrue") : unmet;
        for (int body = 0; body < writer->board->body_count; body++)
            if (who_includes(writer->board, condition->who, condition->noun, body, event.subject,
                             event.object))
                jump_if_untrue(writer, script, condition, body, untrue);
        if (condition->is_negated) {
            gbs_goto(script, unmet);
            gbs_define_label(script, untrue);
        }
    }
    return unmet;
}
