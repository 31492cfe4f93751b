/* A turn shows the foe's stance, asks for a move, and looks up what the two come to in a table that is made
 * from the rules. The table leaves `dealt` and `taken`, and in the variable "choice" a remark to make. */
#include "generate/challenges/battle.h"

typedef enum {
    REMARK_NONE,
    /* Made as the foe strikes: */
    REMARK_JABBED,
    REMARK_FLATTENED,
    REMARK_TRICKED,
    REMARK_TOO_HEAVY,
    REMARK_BLOCKED,
    REMARK_WAITED,
    REMARK_DAZED,
    /* Made as it is hurt: */
    REMARK_HIT,
    REMARK_STRUCK,
    REMARK_PUSHED,
    REMARK_STUNNED,
    REMARK_WEAKNESS,
    REMARK_COUNT
} Remark;

static const char *const SITUATIONS[REMARK_COUNT] = {
    NULL,           "hero_hurt",  "hero_flattened", "hero_tricked", "push_fails",
    "hero_blocked", "hero_waits", "stun_dazes",     "hero_strikes", "strike_lands",
    "push_lands",   "stun_lands", "tool_strong"};

static Remark remark_on(Stance stance, DuelAction action, DuelOutcome outcome) {
    static const Remark hits[] = {
        [DUEL_ATTACK] = REMARK_HIT,   [DUEL_STRIKE] = REMARK_STRUCK,     [DUEL_PUSH] = REMARK_PUSHED,
        [DUEL_STUN] = REMARK_STUNNED, [DUEL_WEAKNESS] = REMARK_WEAKNESS, [DUEL_CLEAR] = REMARK_NONE};
    if (stance == STANCE_HURL)
        return REMARK_NONE;
    if (outcome.taken)
        return !stance_winds_up(stance) ? REMARK_JABBED
               : action == DUEL_PUSH    ? REMARK_TOO_HEAVY
               : stance == STANCE_FEINT ? REMARK_TRICKED
                                        : REMARK_FLATTENED;
    if (outcome.dealt)
        return hits[action];
    return action == DUEL_STUN ? REMARK_DAZED : stance == STANCE_OPEN ? REMARK_WAITED : REMARK_BLOCKED;
}

/* One place in a round's cycle. */
typedef struct {
    const Battle *battle;
    const BattleScreen *screen;
    int round, place;
} Turn;

static const DuelTurn *planned(const Turn *turn) {
    return &turn->battle->duel.rounds[turn->round].cycle[turn->place];
}

static int number_of(int round, int place) {
    return round * BATTLE_ROUND_TURNS + 1 + place;
}

typedef void TurnWriter(const Turn *turn, GbsScript *script);

/* Adds a case to the switch for each of the screen's rounds' turns that has that pose. */
static void each_turn(const Battle *battle, const BattleScreen *screen, FoePose pose, GbsEvent *turns,
                      TurnWriter *write) {
    for (Turn turn = {battle, screen, screen->first_round, 0}; turn.round <= screen->last_round; turn.round++)
        for (turn.place = 0; turn.place < battle->duel.rounds[turn.round].length; turn.place++)
            if (stance_winds_up(planned(&turn)->stance) == (pose == FOE_WINDUP))
                write(&turn, gbs_case(turns, number_of(turn.round, turn.place)));
}

static void tell_of_obstacle(const Turn *turn, GbsScript *script, const char *situation) {
    kit_say(turn->battle->writer, script, situation, battle_tool_facts(turn->battle, planned(turn)->tool));
}

static void show_stance(const Turn *turn, GbsScript *script) {
    static const char *const situations[] = {
        [STANCE_JAB] = "foe_ready",    [STANCE_SMASH] = "foe_windup", [STANCE_OPEN] = "foe_open",
        [STANCE_HIDING] = "foe_hides", [STANCE_HURL] = "foe_hurls",   [STANCE_FEINT] = "foe_feints"};
    const DuelTurn *plan = planned(turn);
    const GbsActor *intent = turn->screen->intent;
    gbs_set_frame(script, intent->id, (int)plan->stance);
    gbs_actor(script, GBS_ACTOR_SHOW, intent->id);
    if (stance_has_obstacle(plan->stance)) {
        gbs_actor(script, GBS_ACTOR_SHOW, turn->screen->obstacles[plan->tool]->id);
        kit_sound(script, SOUND_THUD);
        tell_of_obstacle(turn, script, situations[plan->stance]);
        return;
    }
    bool follows_partner = plan->stance == STANCE_SMASH && turn->place > 0 && plan[-1].stance == STANCE_SMASH;
    battle_tell(turn->battle, script, follows_partner ? "partner_windup" : situations[plan->stance]);
}

static void set_numbers(const Battle *battle, GbsScript *script, DuelOutcome outcome, DuelOutcome before) {
    if (outcome.dealt != before.dealt)
        gbs_set(script, battle->dealt, outcome.dealt);
    if (outcome.taken != before.taken)
        gbs_set(script, battle->taken, outcome.taken);
}

static void write_outcome(const Turn *turn, GbsScript *script, DuelAction action) {
    const Battle *battle = turn->battle;
    const Variables *variables = battle->variables;
    Stance stance = planned(turn)->stance;
    DuelOutcome outcome = duel_resolve(stance, action, 0);
    set_numbers(battle, script, outcome, (DuelOutcome){0});
    for (int ware = 0; ware < WARE_COUNT; ware++) {
        DuelOutcome better = duel_resolve(stance, action, 1U << ware);
        if (variables->owned[ware] && memcmp(&better, &outcome, sizeof better) != 0)
            set_numbers(battle, gbs_then(gbs_if_true(script, variables->owned[ware])), better, outcome);
    }
    gbs_set(script, variables->choice, (int)remark_on(stance, action, outcome));
    gbs_set(script, variables->turn,
            number_of(turn->round, duel_next(&battle->duel.rounds[turn->round], turn->place, outcome)));
}

/* An obstacle that is not cleared stays until the words have said where it goes. */
static void resolve_obstacle(const Turn *turn, GbsScript *script) {
    const Battle *battle = turn->battle;
    const DuelTurn *plan = planned(turn);
    GbsEvent *cleared = gbs_if_value(script, battle->variables->choice, "==", MOVE_TOOL + plan->tool);
    gbs_actor(gbs_then(cleared), GBS_ACTOR_HIDE, turn->screen->obstacles[plan->tool]->id);
    tell_of_obstacle(turn, gbs_then(cleared), "cover_cleared");
    write_outcome(turn, gbs_then(cleared), DUEL_CLEAR);
    GbsEvent *guards = gbs_if_value(gbs_else(cleared), battle->action, "==", DUEL_GUARD);
    write_outcome(turn, gbs_then(guards), DUEL_GUARD);
    if (plan->stance == STANCE_HIDING)
        tell_of_obstacle(turn, gbs_else(guards), "cover_holds");
    write_outcome(turn, gbs_else(guards), DUEL_ATTACK);
    tell_of_obstacle(turn, gbs_else(cleared), plan->stance == STANCE_HIDING ? "cover_left" : "hurl_lands");
    gbs_actor(script, GBS_ACTOR_HIDE, turn->screen->obstacles[plan->tool]->id);
}

static void resolve(const Turn *turn, GbsScript *script) {
    if (stance_has_obstacle(planned(turn)->stance)) {
        resolve_obstacle(turn, script);
        return;
    }
    GbsEvent *actions =
        gbs_label(gbs_switch(script, turn->battle->action), "Attack, guard, strike, push, stun or weakness");
    for (DuelAction action = DUEL_ATTACK; action < DUEL_CLEAR; action++)
        if (battle_has_action(turn->battle, action))
            write_outcome(turn, gbs_case(actions, (int)action), action);
}

static bool can_remark(const Battle *battle, const BattleScreen *screen, Remark remark) {
    for (int i = screen->first_round; i <= screen->last_round; i++) {
        const DuelRound *round = &battle->duel.rounds[i];
        for (const DuelTurn *turn = round->cycle; turn < round->cycle + round->length; turn++) {
            if (screen->pose != FOE_HURT && stance_winds_up(turn->stance) != (screen->pose == FOE_WINDUP))
                continue;
            for (DuelAction action = DUEL_ATTACK; action < DUEL_CLEAR; action++)
                if (battle_has_action(battle, action) &&
                    remark_on(turn->stance, action, duel_resolve(turn->stance, action, 0)) == remark)
                    return true;
        }
    }
    return false;
}

static void make_remark(const Battle *battle, const BattleScreen *screen, GbsScript *script, Remark first,
                        Remark end) {
    GbsEvent *remarks = gbs_label(gbs_switch(script, battle->variables->choice), "What came of it");
    for (Remark remark = first; remark < end; remark++)
        if (can_remark(battle, screen, remark))
            battle_tell(battle, gbs_case(remarks, (int)remark), SITUATIONS[remark]);
}

/* Takes `harm` from `hearts`, stopping at 0. */
static void lose_hearts(GbsScript *script, const char *hearts, const char *harm) {
    GbsEvent *survives = gbs_if_compare(script, hearts, ">", harm);
    gbs_math_variable(gbs_then(survives), hearts, "sub", harm);
    gbs_set(gbs_else(survives), hearts, 0);
}

static void shake(GbsScript *script, Sound sound) {
    kit_sound(script, sound);
    gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.25);
}

static void hurt_hero(const Battle *battle, const BattleScreen *screen, GbsScript *script) {
    lose_hearts(script, battle->variables->health, battle->taken);
    battle_show_health(battle, screen, script);
    shake(script, SOUND_HURT);
}

static void go_to_pose(const Battle *battle, GbsScript *script, int round, FoePose pose) {
    battle_go_to(script, battle_screen(battle, round, pose)->scene, pose);
}

void battle_write_turns(const Battle *battle, const BattleScreen *screen) {
    const Variables *variables = battle->variables;
    GbsScript *script = gbs_loop(screen->scene->script);
    if (screen->pose == FOE_READY)
        gbs_define_label(script, "turn");
    battle_show_meters(battle, screen, script);
    GbsEvent *stances = gbs_label(gbs_switch(script, variables->turn), "The foe shows what it will do");
    for (int round = screen->first_round; screen->pose == FOE_READY && round <= screen->last_round; round++) {
        GbsScript *opening = gbs_case(stances, round * BATTLE_ROUND_TURNS);
        battle_write_opening(battle, opening, round);
        gbs_set(opening, variables->turn, number_of(round, 0));
        gbs_goto(opening, "turn");
    }
    each_turn(battle, screen, screen->pose, stances, show_stance);
    go_to_pose(battle, gbs_else(stances), screen->first_round,
               screen->pose == FOE_READY ? FOE_WINDUP : FOE_READY);

    battle_write_menu(battle, script);
    gbs_set(script, battle->dealt, 0);
    gbs_set(script, battle->taken, 0);
    each_turn(battle, screen, screen->pose,
              gbs_label(gbs_switch(script, variables->turn), "What the move comes to"), resolve);
    gbs_actor(script, GBS_ACTOR_HIDE, screen->intent->id);

    bool can_hurt = screen->pose == FOE_WINDUP || can_remark(battle, screen, REMARK_JABBED);
    if (can_hurt)
        hurt_hero(battle, screen,
                  gbs_then(gbs_label(gbs_if_true(script, battle->taken), "If the hero is hit")));
    make_remark(battle, screen, script, REMARK_JABBED, REMARK_HIT);
    if (can_hurt)
        battle_write_defeat(
            battle,
            gbs_then(gbs_label(gbs_if_false(gbs_then(gbs_if_true(script, battle->taken)), variables->health),
                               "Lost")));
    go_to_pose(battle, gbs_then(gbs_if_true(script, battle->dealt)), screen->first_round, FOE_HURT);
}

static void go_to_windup(const Turn *turn, GbsScript *script) {
    go_to_pose(turn->battle, script, turn->round, FOE_WINDUP);
}

void battle_write_hit(const Battle *battle, const BattleScreen *screen) {
    const Variables *variables = battle->variables;
    GbsScript *script = screen->scene->script;
    lose_hearts(script, variables->foe_hearts, battle->dealt);
    battle_show_meters(battle, screen, script);
    shake(script, SOUND_HIT);
    gbs_wait(script, 0.25);
    make_remark(battle, screen, script, REMARK_HIT, REMARK_COUNT);

    GbsScript *beaten = gbs_then(gbs_label(gbs_if_false(script, variables->foe_hearts), "The round is won"));
    for (int round = screen->first_round; round <= screen->last_round; round++) {
        int next = (round + 1) * BATTLE_ROUND_TURNS;
        GbsScript *after =
            round < screen->last_round ? gbs_then(gbs_if_value(beaten, variables->turn, "<", next)) : beaten;
        if (round + 1 == battle->duel.terms.rounds) {
            battle_write_win(battle, after);
            battle_go_to(after, battle->victory, FOE_GONE);
        } else {
            gbs_set(after, variables->turn, next);
            gbs_set(after, variables->foe_hearts, battle->duel.rounds[round + 1].hearts);
            go_to_pose(battle, after, round + 1, FOE_READY);
        }
    }
    GbsEvent *turns = gbs_label(gbs_switch(script, variables->turn), "Go to the next pose");
    each_turn(battle, screen, FOE_WINDUP, turns, go_to_windup);
    go_to_pose(battle, script, screen->first_round, FOE_READY);
}
