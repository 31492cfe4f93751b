/* A menu's items are fixed, so it lists the tools that every player has by then. "More" offers, one by one,
 * those that did not fit and those that only some players have. */
#include "generate/challenges/battle.h"

#include "blueprint/reach.h"
#include "gbs/model/event.h"

enum { MOST_LISTED = GBS_MAX_OPTIONS - 3 }; /* beside Attack, Guard and Flee */

static void add_tool(Battle *battle, int kind) {
    for (int i = 0; i < battle->tool_count; i++)
        if (battle->tools[i] == kind)
            return;
    battle->tools[battle->tool_count++] = kind;
}

/* Those that a player can get without winning this battle. */
static void add_possible_tools(Battle *battle) {
    const Blueprint *blueprint = battle->writer->blueprint;
    int key = battle->challenge->key;
    int prize = key != NONE && battle->variables->held[key] == battle->variables->found[key] ? key : NONE;
    g_autofree bool *reached = g_new0(bool, blueprint->room_count);
    reach_rooms(blueprint, (ReachTerms){.withheld = prize, .shut = battle->challenge->link}, reached);
    for (int kind = 0; kind < blueprint->key_count; kind++)
        if (blueprint->keys[kind].first == kind && !blueprint->keys[kind].used_up && kind != prize &&
            reach_has_key(blueprint, reached, kind))
            add_tool(battle, kind);
}

void battle_find_tools(Battle *battle) {
    const ScriptWriter *writer = battle->writer;
    int room = battle->challenge->room, sure[BLUEPRINT_MOST_KEYS];
    battle->tool_count =
        progression_tools(writer->progression, writer->blueprint, room, battle->tools, DUEL_MOST_TOOLS);
    for (int i = progression_tools(writer->progression, writer->blueprint, room, sure, BLUEPRINT_MOST_KEYS);
         i-- > 0;)
        add_tool(battle, sure[i]);
    battle->sure_tool_count = battle->tool_count;
    add_possible_tools(battle);
}

StoryFacts battle_tool_facts(const Battle *battle, int tool) {
    const StoryKey *key = &battle->writer->cast->keys[battle->tools[tool]];
    return (StoryFacts){.foe = battle->foe, .tool = key->item, .gate = key->gate, .may_vanish = true};
}

const char *battle_move_name(const Battle *battle, int move) {
    return move == MOVE_ATTACK  ? "Attack"
           : move == MOVE_GUARD ? "Guard"
                                : battle_tool_facts(battle, move - MOVE_TOOL).tool->label;
}

static DuelAction action_of(const Battle *battle, int tool) {
    static const DuelAction actions[] = {
        [TOOL_STRIKES] = DUEL_STRIKE, [TOOL_PUSHES] = DUEL_PUSH, [TOOL_STUNS] = DUEL_STUN};
    return battle->tools[tool] == battle->challenge->weakness
               ? DUEL_WEAKNESS
               : actions[battle_tool_facts(battle, tool).tool->effect];
}

bool battle_has_action(const Battle *battle, DuelAction action) {
    for (int tool = 0; tool < battle->tool_count; tool++)
        if (action_of(battle, tool) == action)
            return true;
    return action <= DUEL_GUARD;
}

static void wield(const Battle *battle, GbsScript *script, int tool) {
    StoryFacts facts = battle_tool_facts(battle, tool);
    kit_show(battle->writer, script, facts.tool, "tool_used", facts);
    gbs_set(script, battle->action, (int)action_of(battle, tool));
}

static void offer_the_rest(const Battle *battle, GbsScript *script, int first) {
    const char *choice = battle->variables->choice;
    for (int tool = first; tool < battle->tool_count; tool++) {
        GbsScript *offer = tool < battle->sure_tool_count
                               ? script
                               : gbs_then(gbs_if_true(script, battle->variables->held[battle->tools[tool]]));
        gbs_choice(offer, choice, battle_move_name(battle, MOVE_TOOL + tool), "Something else");
        GbsScript *taken = gbs_then(gbs_if_true(offer, choice));
        wield(battle, taken, tool);
        gbs_goto(taken, "wielded");
    }
    battle_tell(battle, script, "no_more_tools");
    gbs_goto(script, "menu");
}

static void write_tools(const Battle *battle, GbsScript *script, int listed) {
    const Variables *variables = battle->variables;
    GbsScript *spent = gbs_then(gbs_if_false(script, variables->uses));
    battle_tell(battle, spent, "tools_spent");
    gbs_goto(spent, "menu");
    GbsEvent *which = listed > 0 ? gbs_label(gbs_switch(script, variables->choice), "Which tool") : NULL;
    for (int tool = 0; tool < listed; tool++)
        wield(battle, gbs_case(which, MOVE_TOOL + tool), tool);
    if (listed < battle->tool_count) {
        offer_the_rest(battle, which ? gbs_else(which) : script, listed);
        gbs_define_label(script, "wielded");
    }
    /* The proof takes a script that counts one variable down by a constant for a shop or a chest. */
    gbs_set(script, battle->taken, 1);
    gbs_math_variable(script, variables->uses, "sub", battle->taken);
}

void battle_write_menu(const Battle *battle, GbsScript *script) {
    const char *choice = battle->variables->choice, *items[GBS_MAX_OPTIONS];
    bool has_more = battle->tool_count > MIN(battle->sure_tool_count, MOST_LISTED);
    int listed = MIN(battle->sure_tool_count, MOST_LISTED - has_more), count = 0;
    for (int move = MOVE_ATTACK; move < MOVE_TOOL + listed; move++)
        items[count++] = battle_move_name(battle, move);
    if (has_more)
        items[count++] = "More";
    items[count++] = "Flee";
    if (battle->tool_count > 0)
        gbs_define_label(script, "menu");
    gbs_put_flag(gbs_menu(script, choice, items, count), "cancelOnLastOption", true);
    GbsEvent *move = gbs_label(gbs_switch(script, choice), "The hero's move");
    battle_write_flight(battle, gbs_case(move, 0));
    gbs_set(gbs_case(move, MOVE_ATTACK), battle->action, DUEL_ATTACK);
    gbs_set(gbs_case(move, MOVE_GUARD), battle->action, DUEL_GUARD);
    if (battle->tool_count > 0)
        write_tools(battle, gbs_else(move), listed);
}
