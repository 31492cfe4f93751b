/* Each verdict and claim of the proof. */
#include "arena/trial/event.h"
#include "gbs/model/event.h"
#include "support/keep.h"
#include "support/lessons.h"
#include "support/test.h"

#include <string.h>

/* ---- Verdicts ---- */

static void a_sound_game_is_proved_with_a_route_that_wins(void **state) {
    (void)state;
    Keep keep = keep_new();
    const Proof *proof = assert_winnable(&keep);
    assert_string_equal(proof->solution->words,
                        "1. Hall: Talk to \"Chest\" (sets \"Key\" = 1). Step on \"Gate\" at 17,8.\n"
                        "2. Vault: Step on \"To Ending\" at 17,8.\n"
                        "3. Ending.\n");
    assert_true(proof->complete);
    assert_int_equal(proof->unreachable_scene_count + proof->unreachable_actor_count +
                         proof->unreachable_dialogue_count + proof->assumption_count,
                     0);
}

static void a_key_behind_its_gate_leaves_the_goal_unreachable(void **state) {
    (void)state;
    Keep keep = keep_new();
    keep_emptied(&keep, &keep.chest->script);
    gbs_change(keep.vault->script, GBS_SET_TRUE, keep.key);
    const Proof *proof = keep_prove(&keep, PROOF_REFUTED);
    assert_null(proof->solution);
    assert_string_equal(proof->faults[0].code, "goal-unreachable");
    assert_contains(proof->faults[0].message, "scene \"Hall\", trigger \"Gate\"");
    assert_int_equal(proof->unreachable_scene_count, 2);
}

static void a_gap_of_one_tile_is_too_narrow_for_the_player(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_set_walls(keep.hall, 1, 6, 18, 1, true);
    gbs_set_walls(keep.hall, 10, 6, 1, 1, false);
    assert_string_equal(keep_prove(&keep, PROOF_REFUTED)->faults[0].code, "goal-unreachable");
    gbs_set_walls(keep.hall, 10, 6, 2, 1, false);
    assert_winnable(&keep);
}

/* The block is left in the only gap, which shuts the player in unless it is also hidden again. */
static void an_actor_that_flies_matters_only_if_it_stays(void **state) {
    (void)state;
    for (int stays = false; stays <= true; stays++) {
        Keep keep = keep_new();
        gbs_set_walls(keep.hall, 1, 6, 18, 1, true);
        gbs_set_walls(keep.hall, 10, 6, 2, 1, false);
        GbsActor *block = keep_add_actor(keep.hall, "Block", 10, 6);
        gbs_actor(block->start_script, GBS_ACTOR_HIDE, block->id);
        GbsScript *script = keep.chest->script;
        gbs_actor(script, GBS_ACTOR_SHOW, block->id);
        gbs_actor_at(script, GBS_ACTOR_MOVE_RELATIVE, block->id, 0, 2);
        gbs_actor(stays ? gbs_then(gbs_if_value(script, keep.key, "==", 0)) : script, GBS_ACTOR_HIDE,
                  block->id);
        gbs_face(script, block->id, GBS_DOWN);
        gbs_actor_at(script, GBS_ACTOR_SET_POSITION, block->id, 10, 6);
        keep_prove(&keep, stays ? PROOF_REFUTED : PROOF_PROVED);
    }
}

static void a_key_that_can_be_given_away_is_a_softlock(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsActor *beggar = keep_add_actor(keep.hall, "Beggar", 10, 12);
    gbs_choice(gbs_then(gbs_if_true(beggar->script, keep.key)), keep.key, "Keep it", "Give it");
    assert_winnable(&keep); /* for as long as the chest has another */
    GbsScript *once = gbs_then(gbs_if_false(keep_emptied(&keep, &keep.chest->script), "L0"));
    gbs_change(once, GBS_SET_TRUE, "L0");
    gbs_change(once, GBS_SET_TRUE, keep.key);

    const ProofFault *fault = assert_softlock(&keep, "Hall");
    Replay end = keep_replay(&keep, fault->route);
    assert_ptr_equal(fault->place.actor, beggar);
    assert_string_equal(keep_prove(&keep, PROOF_REFUTED)->keys[0].name, "Key");
    assert_int_equal(end.key, 0);
    assert_int_equal(end.x, fault->x);
    assert_int_equal(end.y, fault->y);
    assert_contains(fault->message, "After talking to \"Beggar\" in \"Hall\"");
    assert_contains(fault->route->words, "Talk to \"Beggar\", choose \"Give it\" (sets \"Key\" = 0).");
}

static void an_actor_starts_facing_the_way_that_the_scene_has_it(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsActor *statue = keep_add_actor(keep.hall, "Statue", 10, 12);
    GbsEvent *test = gbs_if_facing(keep_emptied(&keep, &keep.chest->script), statue->id, GBS_LEFT);
    gbs_change(gbs_then(test), GBS_SET_TRUE, keep.key);
    assert_string_equal(keep_prove(&keep, PROOF_REFUTED)->faults[0].code, "goal-unreachable");
    statue->direction = GBS_LEFT;
    assert_winnable(&keep);
}

static void a_one_way_door_is_a_softlock_only_if_something_is_left_behind(void **state) {
    (void)state;
    Keep keep = keep_new();
    keep_emptied(&keep, &keep.way_back->script);
    assert_winnable(&keep);
    gbs_switch_scene(keep_emptied(&keep, &keep.gate->script), keep.vault, 4, 8, GBS_RIGHT);
    keep_emptied(&keep, &keep.vault->triggers[1]->script);
    keep_add_gate(keep.vault, 18, 4, keep.key, keep.ending);
    assert_ptr_equal(assert_softlock(&keep, "Vault")->place.trigger, keep.gate);
}

static void a_block_can_be_pushed_into_the_only_doorway(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_set_walls(keep.hall, 14, 2, 5, 15, true);
    gbs_set_walls(keep.hall, 14, 8, 5, 1, false);
    gbs_add(keep_add_actor(keep.hall, "Block", 10, 8)->script, GBS_ACTOR_PUSH);
    assert_contains(assert_softlock(&keep, "Hall")->route->words, "Push \"Block\" right");
    keep_add_way_back(keep.hall, keep.hall); /* which puts the block back */
    assert_winnable(&keep);
}

static void a_script_that_never_ends_is_a_softlock(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsScript *loop = gbs_loop(keep_add_actor(keep.hall, "Bore", 10, 12)->script);
    gbs_say(loop, "And another thing.");
    assert_contains(assert_softlock(&keep, "Hall")->message, "runs for ever");
    gbs_choice(loop, "L0", "Go on", "Leave");
    gbs_add(gbs_then(gbs_if_false(loop, "L0")), GBS_STOP);
    assert_winnable(&keep);
}

static void rare_luck_is_a_branch_and_the_witness_draws_it(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsScript *wish = keep_add_actor(keep.hall, "Well", 10, 12)->script;
    gbs_random(wish, "L0", 0, 99);
    keep_fall_into_pit(&keep, gbs_then(gbs_if_value(wish, "L0", "==", 57)));
    assert_softlock(&keep, "Pit");
    assert_contains(keep_prove(&keep, PROOF_REFUTED)->assumptions[0], "random number");
}

static void a_counter_is_followed_to_its_exact_value(void **state) {
    (void)state;
    for (int needed = 5; needed <= 6; needed++) {
        Keep keep = keep_new();
        const char *coins = gbs_add_variable(keep.project, "Coins");
        for (int i = 0; i < 5; i++) {
            GbsScript *once =
                gbs_then(gbs_if_false(keep_add_actor(keep.hall, "Pot", 2 + 3 * i, 14)->script, "L0"));
            gbs_change(once, GBS_SET_TRUE, "L0");
            gbs_change(once, GBS_INC_VALUE, coins);
        }
        GbsEvent *enough = gbs_if_value(keep_emptied(&keep, &keep.chest->script), coins, ">=", needed);
        gbs_change(gbs_then(enough), GBS_SET_TRUE, keep.key);
        if (needed == 5)
            assert_winnable(&keep);
        else
            assert_string_equal(keep_prove(&keep, PROOF_REFUTED)->faults[0].code, "goal-unreachable");
    }
}

static void a_timer_may_fire_whenever_the_player_is_free(void **state) {
    (void)state;
    Keep keep = keep_new();
    keep_fall_into_pit(&keep, gbs_on_timer(keep.vault->script, 30));
    assert_contains(assert_softlock(&keep, "Pit")->route->words, "Wait for the timer");
    assert_contains(keep_prove(&keep, PROOF_REFUTED)->assumptions[0], "timer");
}

/* The vault's floor gives way when it is entered a second time, which only Continue can do. */
static void a_save_that_continues_into_a_trap_is_a_softlock(void **state) {
    (void)state;
    Keep keep = keep_new();
    keep_emptied(&keep, &keep.way_back->script);
    gbs_add(keep_add_actor(keep.hall, "Continue", 10, 4)->script, GBS_LOAD_DATA);
    gbs_add(keep_add_actor(keep.vault, "Save", 10, 4)->script, GBS_SAVE_DATA);
    assert_winnable(&keep);
    keep_fall_into_pit(&keep, gbs_then(gbs_if_true(keep.vault->script, "L0")));
    gbs_change(keep.vault->script, GBS_SET_TRUE, "L0");
    const ProofFault *fault = assert_softlock(&keep, "Pit");
    assert_contains(fault->message, "After saving and continuing");
    assert_contains(fault->route->words, "Switch off and on");
}

/* ---- Trials ---- */

static GbsEvent *add_trial(GbsScript *script, int seconds, int target) {
    g_autoptr(cw_rules) rules =
        cw_rules_parse(lessons_three_colours, strlen(lessons_three_colours), "rules", NULL);
    trial_add(script, "L0", &rules->set, seconds, (TrialGoal){1, target});
    return gbs_if_true(script, "L0");
}

static void a_trial_is_won_or_lost(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsEvent *passed = add_trial(keep_emptied(&keep, &keep.chest->script), 10, 1);
    gbs_change(gbs_then(passed), GBS_SET_TRUE, keep.key);
    assert_winnable(&keep);
    keep_fall_into_pit(&keep, gbs_else(passed));
    assert_softlock(&keep, "Pit");
}

static void a_trial_with_no_known_win_proves_nothing(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_change(gbs_then(add_trial(keep_emptied(&keep, &keep.chest->script), 5, 255)), GBS_SET_TRUE, keep.key);
    assert_contains(keep_prove(&keep, PROOF_UNKNOWN)->summary, "trial");
}

/* ---- Unknown ---- */

static void a_spent_budget_gives_unknown_and_no_lists(void **state) {
    (void)state;
    Keep keep = keep_new();
    for (int i = 0; i < 3; i++)
        gbs_add(keep_add_actor(keep.vault, "Block", 5 + 4 * i, 12)->script, GBS_ACTOR_PUSH);
    keep_add_room(&keep, "Attic");
    const Proof *proof = keep_prove_with(&keep, (ProofOptions){.brief = true}, PROOF_UNKNOWN);
    assert_contains(proof->summary, "The budget ran out");
    assert_contains(proof->summary, "\"Vault\"");
    assert_false(proof->complete);
    assert_int_equal(proof->unreachable_scene_count, 0);
}

/* Wherever the search is cut short, what it has not followed is no trap. */
static void a_spent_budget_refutes_nothing(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_add(keep_add_actor(keep.hall, "Block", 9, 12)->script, GBS_ACTOR_PUSH);
    keep_add_way_back(keep.hall, keep.hall);
    for (int places = 2; places < 60; places++)
        keep_prove_with(&keep, (ProofOptions){.most_places = places}, PROOF_UNKNOWN);
}

static void a_player_off_the_map_cannot_be_modelled(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_actor_at(keep_add_actor(keep.hall, "Imp", 10, 12)->script, GBS_ACTOR_SET_POSITION, GBS_PLAYER, 40,
                 40);
    assert_contains(keep_prove(&keep, PROOF_UNKNOWN)->summary, "off the map");
}

static void a_race_that_cannot_be_run_is_not_proved(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_switch_scene(gbs_on_timer(keep.vault->script, 0.5), keep.hall, 4, 8, GBS_DOWN);
    assert_contains(keep_prove(&keep, PROOF_UNKNOWN)->summary, "could not be played on the ROM");
}

/* ---- Without a goal ---- */

static void without_a_goal_places_that_cannot_be_left_are_reported(void **state) {
    (void)state;
    Keep keep = keep_new();
    keep.project->settings.ending_scene_id = "";
    GbsScene *attic = keep_add_room(&keep, "Attic"); /* whose button is no exit from the ending */
    gbs_switch_scene(gbs_on_button(attic->script, GBS_BUTTON_START), keep.hall, 4, 8, GBS_DOWN);
    const Proof *proof = keep_prove(&keep, PROOF_UNKNOWN);
    assert_null(proof->goal);
    assert_int_equal(proof->fault_count, 1);
    assert_string_equal(proof->faults[0].code, "no-way-out");
    assert_ptr_equal(proof->faults[0].place.scene, keep.ending);
    assert_string_equal(keep_replay(&keep, proof->faults[0].route).scene, "Ending");
    assert_string_equal(proof->keys[0].name, "Key");
    keep_prove_with(&keep, (ProofOptions){.goal = keep.ending}, PROOF_PROVED);

    keep_add_way_back(keep.ending, keep.hall);
    assert_contains(keep_prove(&keep, PROOF_PROVED)->summary, "There is no goal");
    gbs_set_walls(keep.ending, 1, 12, 18, 1, true);
    assert_contains(assert_softlock(&keep, "Ending")->message, "any of the scene's exits");
}

/* ---- Lists ---- */

static void what_no_player_can_reach_is_listed(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsScene *attic = keep_add_room(&keep, "Attic");
    keep_add_gate(keep.hall, 18, 4, gbs_add_variable(keep.project, "Ladder"), attic);
    gbs_set_walls(keep.hall, 1, 12, 18, 2, true);
    GbsActor *hermit = keep_add_actor(keep.hall, "Hermit", 10, 16);
    const GbsEvent *greeting = gbs_say(hermit->script, "Go away.");
    keep_add_actor(keep.hall, "Statue", 14, 16);
    GbsEvent *has_key = gbs_if_true(keep_add_actor(keep.vault, "Guard", 10, 4)->script, keep.key);
    gbs_say(gbs_then(has_key), "Welcome.");
    const GbsEvent *challenge = gbs_say(gbs_else(has_key), "Who let you in?");
    gbs_say(keep.ending->script, "The end.");

    const Proof *proof = assert_winnable(&keep);
    assert_int_equal(proof->unreachable_scene_count, 1);
    assert_ptr_equal(proof->unreachable_scenes[0], attic);
    assert_int_equal(proof->unreachable_actor_count, 1);
    assert_ptr_equal(proof->unreachable_actors[0], hermit);
    assert_int_equal(proof->unreachable_dialogue_count, 2);
    assert_ptr_equal(proof->unreachable_dialogue[0].event, greeting);
    assert_ptr_equal(proof->unreachable_dialogue[1].event, challenge);
}

static void keys_are_listed_in_the_order_that_they_open_the_world(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsScene *cellar = keep_add_room(&keep, "Cellar");
    const char *lamp = gbs_add_variable(keep.project, "Lamp");
    GbsActor *lamplighter = keep_add_actor(keep.hall, "Lamplighter", 10, 12);
    gbs_change(lamplighter->script, GBS_SET_TRUE, lamp);
    keep_add_gate(keep.hall, 18, 4, lamp, cellar);
    keep_add_way_back(cellar, keep.hall);
    keep_emptied(&keep, &keep.chest->script);
    gbs_change(keep_add_actor(cellar, "Barrel", 10, 4)->script, GBS_SET_TRUE, keep.key);

    const Proof *proof = assert_winnable(&keep);
    assert_int_equal(proof->key_count, 2);
    assert_string_equal(proof->keys[0].name, "Lamp");
    assert_ptr_equal(proof->keys[0].source.actor, lamplighter);
    assert_int_equal(proof->keys[0].open_count, 1);
    assert_ptr_equal(proof->keys[0].opens[0], cellar);
    assert_string_equal(proof->keys[1].name, "Key");
    assert_ptr_equal(proof->keys[1].source.scene, cellar);
    assert_int_equal(proof->keys[1].open_count, 2);
}

static void a_door_may_have_several_keys_and_a_cutscene_is_none(void **state) {
    (void)state;
    Keep keep = keep_new();
    const char *gem = gbs_add_variable(keep.project, "Gem");
    gbs_change(keep_add_actor(keep.hall, "Miner", 10, 12)->script, GBS_SET_TRUE, gem);
    GbsScript *has_gem = gbs_then(gbs_if_true(keep_emptied(&keep, &keep.gate->script), gem));
    gbs_switch_scene(gbs_then(gbs_if_true(has_gem, keep.key)), keep.vault, 4, 8, GBS_RIGHT);
    GbsScript *first_time = gbs_then(gbs_if_false(keep.vault->script, "L0"));
    gbs_change(first_time, GBS_SET_TRUE, "L0");
    gbs_actor_at(first_time, GBS_ACTOR_MOVE_TO, GBS_PLAYER, 6, 8);

    const Proof *proof = assert_winnable(&keep);
    assert_int_equal(proof->key_count, 2);
    for (int i = 0; i < 2; i++) {
        assert_non_null(proof->keys[i].source.actor);
        assert_int_equal(proof->keys[i].open_count, 2);
        assert_ptr_equal(proof->keys[i].opens[1], keep.ending);
    }
}

static void a_route_counts_repeats_and_leaves_out_a_harmless_timer(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsScript *script = keep_emptied(&keep, &keep.chest->script);
    gbs_add(script, GBS_ACTOR_PUSH);
    GbsEvent *is_home = gbs_actor_at(script, GBS_IF_ACTOR_AT_POSITION, keep.chest->id, 10, 4);
    gbs_change(gbs_then(is_home), GBS_SET_TRUE, keep.key);
    gbs_switch_scene(gbs_on_button(keep.hall->script, GBS_BUTTON_START), keep.hall, 4, 8, GBS_DOWN);
    gbs_beep(gbs_on_timer(keep.vault->script, 0.5), 4, 0.1);
    const char *words = assert_winnable(&keep)->solution->words;
    assert_contains(words, "Push \"Chest\" right, 2 times. Push");
    assert_contains(words, "2. Vault: Step on");
}

/* ---- Size ---- */

/* Levers in a row of rooms, each of which can be thrown either way and opens a door, so all of them matter.
 */
static GbsScene *add_levers(const Keep *keep, const char **flags, int count) {
    enum { A_ROOM = 6 };
    GbsScene *closet = keep_add_room(keep, "Closet"), *room = keep->hall;
    keep_add_way_back(closet, keep->hall);
    for (int i = 0; i < count; i++) {
        if (i % A_ROOM == 0) {
            GbsScene *next = keep_add_room(keep, "Gallery");
            gbs_add_door(room, 18, 16, 1, 1, next, 4, 8, GBS_RIGHT);
            keep_add_way_back(room = next, keep->hall);
        }
        flags[i] = gbs_add_variable(keep->project, gbs_keep(keep->project, "Lever %d", i));
        gbs_choice(keep_add_actor(room, "Lever", 1 + 3 * (i % A_ROOM), 4)->script, flags[i], "On", "Off");
        keep_add_gate(room, 2 + 3 * (i % A_ROOM), 12, flags[i], closet);
    }
    return closet;
}

static void thirty_optional_flags_cost_little_and_are_still_exact(void **state) {
    (void)state;
    enum { FLAGS = 30 };
    const char *flags[FLAGS];
    Keep keep = keep_new();
    GbsScene *closet = add_levers(&keep, flags, FLAGS);
    const Proof *proof = assert_winnable(&keep);
    assert_true(proof->complete);
    assert_in_range(proof->places + proof->script_states + proof->bdd_nodes, 1, 100000);

    /* One of the 2^30 settings is fatal. */
    GbsScript *script = closet->script;
    for (int i = 0; i < FLAGS; i++)
        script = gbs_then(i % 3 ? gbs_if_false(script, flags[i]) : gbs_if_true(script, flags[i]));
    keep_fall_into_pit(&keep, script);
    assert_softlock(&keep, "Pit");
}

/* A loose search takes the setting of a flag for progress, which it is not if it can be undone. */
static void setting_and_resetting_flags_in_a_trap_is_no_progress(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsScene *cell = keep_add_room(&keep, "Cell");
    gbs_add_door(keep.hall, 10, 16, 1, 1, cell, 4, 8, GBS_DOWN);
    const char *bell = gbs_add_variable(keep.project, "Bell");
    gbs_change(keep_add_actor(cell, "Ringer", 4, 4)->script, GBS_SET_TRUE, bell);
    keep_add_gate(cell, 18, 8, bell, cell);
    for (int resets = 0; resets <= 1; resets++) {
        const Proof *proof =
            keep_prove_with(&keep, (ProofOptions){.search = PROOF_SEARCH_APPROXIMATE}, PROOF_REFUTED);
        assert_string_equal(keep_replay(&keep, proof->faults[0].route).scene, "Cell");
        gbs_add(keep_add_actor(cell, "Sweeper", 10, 4)->script, GBS_RESET_VARIABLES);
    }
}

static void a_big_games_route_opens_a_shortcut_that_pays_and_no_other(void **state) {
    (void)state;
    Keep keep = keep_new();
    keep_emptied(&keep, &keep.chest->script);
    GbsScene *room = keep.hall;
    for (int i = 0; i < 4; i++) {
        GbsScene *next = keep_add_room(&keep, "Tunnel");
        gbs_add_door(room, 18, 16, 1, 1, next, 4, 8, GBS_RIGHT);
        keep_add_way_back(next, room);
        room = next;
    }
    gbs_change(keep_add_actor(room, "Barrel", 10, 4)->script, GBS_SET_TRUE, keep.key);
    static const char *const names[] = {"Latch", "Gong"};
    for (int i = 0; i < 2; i++) {
        const char *flag = gbs_add_variable(keep.project, names[i]);
        gbs_change(keep_add_actor(room, names[i], 6, 4 + 8 * i)->script, GBS_SET_TRUE, flag);
        keep_add_gate(room, 14, 4 + 8 * i, flag, i ? room : keep.hall);
    }
    const Proof *proof =
        keep_prove_with(&keep, (ProofOptions){.search = PROOF_SEARCH_APPROXIMATE}, PROOF_PROVED);
    assert_string_equal(keep_replay(&keep, proof->solution).scene, "Ending");
    assert_contains(proof->solution->words, "Talk to \"Latch\"");
    assert_null(strstr(proof->solution->words, "Gong"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_game_is_proved_with_a_route_that_wins),
        cmocka_unit_test(a_key_behind_its_gate_leaves_the_goal_unreachable),
        cmocka_unit_test(a_gap_of_one_tile_is_too_narrow_for_the_player),
        cmocka_unit_test(an_actor_that_flies_matters_only_if_it_stays),
        cmocka_unit_test(a_key_that_can_be_given_away_is_a_softlock),
        cmocka_unit_test(an_actor_starts_facing_the_way_that_the_scene_has_it),
        cmocka_unit_test(a_one_way_door_is_a_softlock_only_if_something_is_left_behind),
        cmocka_unit_test(a_block_can_be_pushed_into_the_only_doorway),
        cmocka_unit_test(a_script_that_never_ends_is_a_softlock),
        cmocka_unit_test(rare_luck_is_a_branch_and_the_witness_draws_it),
        cmocka_unit_test(a_counter_is_followed_to_its_exact_value),
        cmocka_unit_test(a_timer_may_fire_whenever_the_player_is_free),
        cmocka_unit_test(a_save_that_continues_into_a_trap_is_a_softlock),
        cmocka_unit_test(a_trial_is_won_or_lost),
        cmocka_unit_test(a_trial_with_no_known_win_proves_nothing),
        cmocka_unit_test(a_spent_budget_gives_unknown_and_no_lists),
        cmocka_unit_test(a_spent_budget_refutes_nothing),
        cmocka_unit_test(a_player_off_the_map_cannot_be_modelled),
        cmocka_unit_test(a_race_that_cannot_be_run_is_not_proved),
        cmocka_unit_test(without_a_goal_places_that_cannot_be_left_are_reported),
        cmocka_unit_test(what_no_player_can_reach_is_listed),
        cmocka_unit_test(keys_are_listed_in_the_order_that_they_open_the_world),
        cmocka_unit_test(a_door_may_have_several_keys_and_a_cutscene_is_none),
        cmocka_unit_test(a_route_counts_repeats_and_leaves_out_a_harmless_timer),
        cmocka_unit_test(thirty_optional_flags_cost_little_and_are_still_exact),
        cmocka_unit_test(setting_and_resetting_flags_in_a_trap_is_no_progress),
        cmocka_unit_test(a_big_games_route_opens_a_shortcut_that_pays_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
