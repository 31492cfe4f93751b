/* How a battle begins and ends. battle.h lists the other parts. */
#include "generate/challenges/battle.h"

static const TilePoint FOE_PLACE = {9, 10}, PRIZE_PLACE = {9, 11};

/* The lines of a battle depend on the foe's cycle, which a reroll changes. */
void battle_tell(const Battle *battle, GbsScript *script, const char *situation) {
    const DuelTerms *terms = &battle->duel.terms;
    kit_say(battle->writer, script, situation,
            (StoryFacts){
                .foe = battle->foe, .novice = terms->is_lesson && !duel_is_late(terms), .may_vanish = true});
}

static void refill_uses(const Battle *battle, GbsScript *script) {
    const Variables *variables = battle->variables;
    if (battle->tool_count == 0)
        return;
    gbs_set(script, variables->uses, DUEL_TOOL_USES);
    if (variables->owned[WARE_BELT])
        gbs_set(gbs_then(gbs_if_true(script, variables->owned[WARE_BELT])), variables->uses,
                DUEL_TOOL_USES + 1);
}

/* Whether a foe that bars the way here has explained bubbles and tools. */
static bool was_taught(const Battle *battle) {
    const ScriptWriter *writer = battle->writer;
    for (int i = 0; i < writer->blueprint->challenge_count; i++) {
        const Challenge *other = challenge_at(writer, i);
        int tools[DUEL_MOST_TOOLS];
        if (i != battle->index && other->needs->weakness &&
            writer->progression->rooms[other->room].order <
                writer->progression->rooms[battle->challenge->room].order &&
            (other->key != NONE ||
             (other->link != NONE && writer->progression->links[other->link].on_route)) &&
            progression_tools(writer->progression, writer->blueprint, other->room, tools, DUEL_MOST_TOOLS) >
                0)
            return true;
    }
    return false;
}

void battle_write_opening(const Battle *battle, GbsScript *script, int round) {
    const ScriptWriter *writer = battle->writer;
    const DuelTerms *terms = &battle->duel.terms;
    if (round > 0) {
        if (terms->is_boss)
            refill_uses(battle, script);
        battle_tell(battle, script,
                    !terms->is_boss             ? "partner_steps_up"
                    : round + 1 < terms->rounds ? "boss_rallies"
                                                : "boss_last_stand");
        if (terms->is_boss && battle->tool_count > 0)
            battle_tell(battle, script, "tools_ready");
        return;
    }
    gbs_play_song(script, assets_song(writer->assets, terms->is_boss ? BOSS_SONG : BATTLE_SONG), true);
    battle_tell(battle, script, duel_is_pair(terms) ? "pair_start" : "battle_start");
    if (terms->is_lesson && !was_taught(battle))
        battle_tell(battle, script, terms->tools > 0 ? "lesson_tools" : "lesson_intent");
    const char *spyglass = battle->variables->owned[WARE_SPYGLASS];
    for (int tool = 0; spyglass && tool < terms->tools; tool++)
        if (battle->tools[tool] == battle->challenge->weakness)
            kit_show(writer, gbs_then(gbs_if_true(script, spyglass)),
                     variables_ware(writer->cast, WARE_SPYGLASS), "weakness_spied",
                     battle_tool_facts(battle, tool));
}

static void tidy_up(const Battle *battle, GbsScript *script) {
    const Variables *variables = battle->variables;
    const char *const used[] = {variables->foe_hearts, variables->turn, variables->uses, variables->choice,
                                battle->dealt,         battle->taken,   battle->action};
    GbsScript *group = gbs_group(script, "Tidy up");
    for (size_t i = 0; i < G_N_ELEMENTS(used); i++)
        gbs_change(group, GBS_SET_FALSE, used[i]);
}

void battle_write_flight(const Battle *battle, GbsScript *script) {
    tidy_up(battle, script);
    battle_tell(battle, script, "battle_fled");
    gbs_add(script, GBS_SCENE_POP_STATE);
}

/* The hero wakes where this part of the world begins, and not at full health, so that losing is no inn. */
void battle_write_defeat(const Battle *battle, GbsScript *script) {
    const ScriptWriter *writer = battle->writer;
    int entry = progression_zone(writer->progression, battle->challenge->room)->entry;
    tidy_up(battle, script);
    gbs_set(script, battle->variables->health, DUEL_WAKING_HEARTS);
    kit_sound(script, SOUND_WRONG);
    kit_say(writer, script, "battle_lost",
            (StoryFacts){.foe = battle->foe, .region = kit_region(writer, entry), .may_vanish = true});
    gbs_add(script, GBS_SCENE_RESET_STATE);
    kit_return_to(writer, script, entry);
}

/* Whether the foe leaves coins. Where no shop would take them, or they might not fit their variable, it
 * leaves a meal. */
static bool leaves_coins(const Battle *battle) {
    const Blueprint *blueprint = battle->writer->blueprint;
    int purses = actors_count_purses(blueprint) + challenges_count(blueprint, FAMILY_BATTLE);
    return wares_in_game(blueprint) && purses * COINS_IN_A_PURSE <= G_MAXUINT8;
}

/* The victory scene writes only the prize, so that the proof can treat it as a chest. */
void battle_write_win(const Battle *battle, GbsScript *script) {
    const Variables *variables = battle->variables;
    tidy_up(battle, script);
    gbs_add(script, GBS_MUSIC_STOP);
    if (battle->challenge->key == NONE)
        gbs_change(script, GBS_SET_TRUE, variables->solved[battle->index]);
    if (battle->challenge->link != NONE && !leaves_coins(battle)) {
        gbs_math_variable(script, variables->health, "set", variables->hearts);
    } else if (variables->owned[WARE_HAMPER]) {
        GbsScript *hungry = gbs_then(gbs_if_value(script, variables->health, "<", DUEL_FIRST_HEARTS));
        GbsScript *fed = gbs_then(gbs_if_true(hungry, variables->owned[WARE_HAMPER]));
        gbs_set(fed, variables->health, DUEL_FIRST_HEARTS);
        gbs_change(fed, GBS_SET_TRUE, battle->action);
    }
}

static void give_prize(const Battle *battle, GbsScript *script) {
    const ScriptWriter *writer = battle->writer;
    StoryFacts facts = {.foe = battle->foe, .count = COINS_IN_A_PURSE};
    if (battle->challenge->key != NONE) {
        prize_give_key(writer, script, battle->index, "key_won",
                       prize_display(writer, battle->index, battle->victory, PRIZE_PLACE));
    } else if (battle->duel.terms.is_boss) {
        kit_show(writer, script, writer->cast->premise->macguffin, "macguffin_won", facts);
    } else if (leaves_coins(battle)) {
        const char *paid = variables_add(writer->project, "Took the foe's coins in %s",
                                         writer->scenes[battle->challenge->room].scene->name);
        GbsScript *payment = gbs_then(gbs_if_false(script, paid));
        gbs_change(payment, GBS_SET_TRUE, paid);
        gbs_math(payment, battle->variables->coins, "add", COINS_IN_A_PURSE);
        kit_show(writer, payment, story_prop(writer->cast->tale, "coin"), "coins_won", facts);
    } else {
        kit_show(writer, script, story_prop(writer->cast->tale, "heart"), "meal_won", facts);
    }
}

static void write_victory(const Battle *battle) {
    const ScriptWriter *writer = battle->writer;
    GbsScript *script = battle->victory->script;
    GbsActor *foe = kit_actor(writer, battle->victory, battle->foe, FOE_PLACE);
    foe->move_speed = 2;
    gbs_emote(script, foe->id, EMOTE_SWEAT);
    gbs_actor_at(script, GBS_ACTOR_MOVE_TO, foe->id, GBS_SCREEN_COLUMNS - 2, FOE_PLACE.y);
    gbs_actor(script, GBS_ACTOR_HIDE, foe->id);
    kit_sound(script, SOUND_FIND);
    battle_tell(battle, script, "battle_won");
    give_prize(battle, script);
    if (battle->variables->owned[WARE_HAMPER]) {
        GbsScript *fed = gbs_then(gbs_if_true(script, battle->action));
        gbs_change(fed, GBS_SET_FALSE, battle->action);
        kit_show(writer, fed, variables_ware(writer->cast, WARE_HAMPER), "hamper_used",
                 (StoryFacts){.may_vanish = true});
    }
    gbs_add(script, GBS_SCENE_POP_STATE);
}

static const char *describe_moves(const Battle *battle) {
    const ScriptWriter *writer = battle->writer;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Fight %s%s", prize_name(writer, battle->foe),
                    duel_is_pair(&battle->duel.terms) ? " and its partner" : "");
    if (battle->challenge->weakness != NONE)
        g_string_append_printf(text, ", whose weakness is %s",
                               prize_name(writer, writer->cast->keys[battle->challenge->weakness].item));
    g_string_append(text, ". Choose");
    DuelResult careful = duel_play(&battle->duel, PLAYER_CAREFUL, 1, 0);
    for (int i = 0; i < careful.move_count; i++)
        g_string_append_printf(text, " %s%c", battle_move_name(battle, careful.moves[i]),
                               i == careful.move_count - 1 ? '.' : ',');
    return pool_strdup(writer->memory, text->str);
}

const char *battle_add(const ScriptWriter *writer, GbsScript *script, int challenge) {
    const Variables *variables = writer->variables;
    Battle battle = {.writer = writer,
                     .variables = variables,
                     .index = challenge,
                     .challenge = challenge_at(writer, challenge),
                     .foe = writer->cast->challenges[challenge].host,
                     .duel = duel_of(writer->blueprint, writer->progression, challenge),
                     .dealt = variables->scratch[0],
                     .taken = variables->scratch[1],
                     .action = variables->scratch[2]};
    battle_find_tools(&battle);
    battle_add_screens(&battle);
    for (int set = 0; set <= duel_is_pair(&battle.duel.terms); set++) {
        battle_write_turns(&battle, &battle.screens[set][FOE_READY]);
        battle_write_turns(&battle, &battle.screens[set][FOE_WINDUP]);
        battle_write_hit(&battle, &battle.screens[set][FOE_HURT]);
    }
    write_victory(&battle);

    gbs_set(script, variables->turn, 0);
    gbs_set(script, variables->foe_hearts, battle.duel.rounds[0].hearts);
    refill_uses(&battle, script);
    gbs_add(script, GBS_SCENE_PUSH_STATE);
    battle_go_to(script, battle_screen(&battle, 0, FOE_READY)->scene, FOE_READY);
    return describe_moves(&battle);
}

const char *battle_write(const ScriptWriter *writer, int challenge) {
    const Challenge *planned = challenge_at(writer, challenge);
    const StoryThing *host = writer->cast->challenges[challenge].host;
    GbsActor *foe = planned->link != NONE ? script_blocker(writer, planned->room, planned->link, host)
                                          : prize_add_at_spot(writer, planned->room, SPOT_HOST, host);
    if (planned->link == NONE)
        kit_hide_if(foe, writer->variables->solved[challenge]);
    gbs_emote(foe->script, GBS_SELF, EMOTE_ANGER);
    kit_say(writer, foe->script, "foe_challenge", (StoryFacts){.foe = host});
    return battle_add(writer, foe->script, challenge);
}
