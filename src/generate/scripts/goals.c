/* The Start menu's Goal: what to do next, and where. */
#include "generate/scripts/goals.h"

#include "blueprint/states.h"

static const char *flag_of(const ScriptWriter *writer, const RouteStep *step) {
    const Variables *variables = writer->variables;
    if (step->kind == STEP_KEY && room_has_boss(writer->blueprint, step->room))
        return variables->solved[writer->blueprint->keys[step->subject].challenge];
    return step->kind == STEP_LINK   ? variables->opened[step->subject]
           : step->kind == STEP_CLUE ? variables->clue[writer->blueprint->keys[step->subject].challenge]
                                     : variables->found[step->subject];
}

/* Whether a room is among those reached, or a free walk from one. */
static bool is_at_hand(const ScriptWriter *writer, const bool *reached, int room) {
    while (!reached[room]) {
        const Link *link = &writer->blueprint->links[writer->progression->rooms[room].entered_by];
        if (link_is_locked(link) || link->one_way)
            return false;
        room = link_other_room(link, room);
    }
    return true;
}

/* A task comes as soon as it has been set and can be walked to, and at the latest before the room where it is
 * due. `next` is the room that the route is about to enter, or NONE. */
static void list_tasks(const ScriptWriter *writer, Goals *goals, const bool *reached, int next,
                       bool *listed) {
    const Staging *staging = writer->cast->staging;
    for (int i = 0, setter = NONE; i < staging->count; i++) {
        const StagedBeat *task = &staging->beats[i];
        if (i > 0 && !staging_is_with_next(staging, i - 1))
            setter = i - 1;
        if (task->actor == NONE || listed[i])
            continue;
        int room = writer->blueprint->actors[task->actor].room;
        listed[i] =
            next == task->point->room || ((setter == NONE || reached[staging->beats[setter].point->room]) &&
                                          is_at_hand(writer, reached, room));
        if (listed[i])
            *pool_append(writer->memory, goals->items, goals->count) =
                (Goal){NULL, room, writer->variables->done[task->actor], task,
                       setter == NONE ? NULL : writer->variables->played[setter]};
    }
}

Goals goals_list(const ScriptWriter *writer) {
    const Blueprint *blueprint = writer->blueprint;
    const Route *route = &writer->progression->route;
    bool *passed = pool_array(writer->memory, bool, (size_t)blueprint->link_count);
    bool *reached = pool_array(writer->memory, bool, (size_t)blueprint->room_count);
    bool *listed = pool_array(writer->memory, bool, (size_t)writer->cast->staging->count);
    Goals goals = {0};
    reached[blueprint->start] = true;
    for (const RouteStep *step = route->steps; step < route->steps + route->step_count; step++) {
        reached[step->room] = true;
        list_tasks(writer, &goals, reached,
                   step->kind == STEP_LINK ? link_other_room(&blueprint->links[step->subject], step->room)
                                           : NONE,
                   listed);
        if (step->kind == STEP_KEY || step->kind == STEP_CLUE ||
            (step->kind == STEP_LINK && blueprint->links[step->subject].needs != NONE &&
             !passed[step->subject]))
            *pool_append(writer->memory, goals.items, goals.count) =
                (Goal){step, step->room, flag_of(writer, step), NULL, NULL};
        if (step->kind == STEP_LINK)
            passed[step->subject] = true;
    }
    *pool_append(writer->memory, goals.items, goals.count) =
        (Goal){NULL, blueprint->goal, writer->variables->solved[blueprint->rooms[blueprint->goal].challenge],
               NULL, NULL};
    return goals;
}

GbsScript *goals_if_pending(const Goal *goal, GbsScript *script) {
    return gbs_then(
        gbs_if_false(goal->since ? gbs_then(gbs_if_true(script, goal->since)) : script, goal->flag));
}

void goals_tell_task(const ScriptWriter *game, const StagedBeat *task, GbsScript *script) {
    ScriptWriter writer = script_writer_for(game, &game->blueprint->beats[task->index].entry);
    StoryFacts facts = kit_whereabouts(game, NONE, game->blueprint->actors[task->actor].room);
    facts.text = pool_printf(game->memory, "%s|#task_place#", task->plan->goal);
    kit_show(&writer, script, game->cast->actors[task->actor].who, "goal", facts);
}

static void tell_goal(const ScriptWriter *game, const Goal *goal, GbsScript *script) {
    const Blueprint *blueprint = game->blueprint;
    const RouteStep *step = goal->step;
    StoryFacts facts = kit_whereabouts(game, NONE, goal->room);
    if (goal->task) {
        goals_tell_task(game, goal->task, script);
        return;
    }
    if (!step) {
        kit_say(game, script, "goal_final", facts);
        return;
    }
    ScriptWriter writer = script_writer_for(
        game, blueprint_entry(blueprint, step->kind == STEP_LINK ? LIST_LINKS : LIST_KEYS, step->subject));
    int key = step->kind == STEP_LINK ? blueprint->links[step->subject].needs : step->subject;
    const ChallengeCast *cast = &game->cast->challenges[blueprint->keys[key].challenge];
    facts.key = game->cast->keys[key].item;
    if (step->kind == STEP_LINK) {
        facts.gate = game->cast->keys[key].gate;
        kit_say(&writer, script, "goal_gate", facts);
    } else if (step->kind == STEP_CLUE) {
        facts.item = cast->item, facts.person = cast->host, facts.riddle = cast->riddle;
        kit_say(&writer, script, cast->riddle ? "goal_clue" : "goal_item", facts);
    } else if (room_has_boss(blueprint, goal->room)) {
        facts.foe = cast->host;
        kit_say(&writer, script, "goal_boss", facts);
    } else {
        kit_say(&writer, script, key_is_dungeons_own(blueprint, key) ? "goal_small_key" : "goal_key", facts);
    }
}

void goals_write(const ScriptWriter *writer, const Goals *goals, GbsScript *script) {
    const char *number = writer->variables->scratch[0];
    for (int i = 0; i < goals->count; i++) {
        GbsScript *pending = goals_if_pending(&goals->items[i], script);
        tell_goal(writer, &goals->items[i], pending);
        gbs_set(pending, number, MIN(i, G_MAXUINT8));
        gbs_goto(pending, "way");
    }
    kit_say(writer, script, "goal_macguffin", (StoryFacts){0});
    gbs_add(script, GBS_STOP);
    gbs_define_label(script, "way");
    directions_write(writer, goals, number, script);
    gbs_change(script, GBS_SET_FALSE, number);
    if (writer->progression->key_count > 0)
        kit_say(writer,
                gbs_then(gbs_if_false(script, writer->variables->found[writer->progression->keys[0]])),
                "select_tip", (StoryFacts){0});
}
