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

Goals goals_list(const ScriptWriter *writer) {
    const Blueprint *blueprint = writer->blueprint;
    const Route *route = &writer->progression->route;
    bool *passed = pool_array(writer->memory, bool, (size_t)blueprint->link_count);
    Goals goals = {0};
    for (const RouteStep *step = route->steps; step < route->steps + route->step_count; step++) {
        if (step->kind == STEP_KEY || step->kind == STEP_CLUE ||
            (step->kind == STEP_LINK && blueprint->links[step->subject].needs != NONE &&
             !passed[step->subject]))
            *pool_append(writer->memory, goals.items, goals.count) =
                (Goal){step, step->room, flag_of(writer, step)};
        if (step->kind == STEP_LINK)
            passed[step->subject] = true;
    }
    *pool_append(writer->memory, goals.items, goals.count) =
        (Goal){NULL, blueprint->goal, writer->variables->solved[blueprint->rooms[blueprint->goal].challenge]};
    return goals;
}

static void tell_goal(const ScriptWriter *game, const Goal *goal, GbsScript *script) {
    const Blueprint *blueprint = game->blueprint;
    const RouteStep *step = goal->step;
    StoryFacts facts = kit_whereabouts(game, NONE, goal->room);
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
        GbsScript *pending = gbs_then(gbs_if_false(script, goals->items[i].flag));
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
