/* Each verdict and claim of the proof, on a game of three rooms that every test changes a little. */
#include "arena/trial/event.h"
#include "cartwright/emu.h"
#include "cartwright/game_info.h"
#include "gbs/build/build.h"
#include "gbs/model/event.h"
#include "proof/proof.h"
#include "support/lessons.h"
#include "support/test.h"

#include <string.h>

/* The hall has a chest with the key, and a gate to the vault that asks for it. The vault leads to the ending.
 */
typedef struct {
    GbsProject *project;
    GbsScene *hall, *vault, *ending;
    GbsActor *chest;
    GbsTrigger *gate, *way_back;
    const char *key;
} Keep;

static GbsScene *add_room(const Keep *keep, const char *name) {
    GbsScene *room = gbs_add_blank_scene(keep->project, name, 20, 18);
    gbs_set_walls(room, 0, 0, 20, 18, true);
    gbs_set_walls(room, 1, 2, 18, 15, false);
    return room;
}

static GbsActor *add_actor(GbsScene *scene, const char *name, int x, int y) {
    return gbs_add_actor(scene, name, scene->project->assets[GBS_SPRITE].items[0], x, y);
}

static GbsTrigger *add_gate(GbsScene *scene, int x, int y, const char *key, const GbsScene *target) {
    GbsTrigger *gate = gbs_add_trigger(scene, "Gate", x, y, 1, 1);
    gbs_switch_scene(gbs_then(gbs_if_true(gate->script, key)), target, 4, 8, GBS_RIGHT);
    return gate;
}

static void add_way_back(GbsScene *scene, const GbsScene *target) {
    gbs_add_door(scene, 1, 16, 1, 1, target, 4, 8, GBS_LEFT);
}

static Keep new_keep(void) {
    Keep keep = {.project =
                     pool_adopt(test_memory(), gbs_project_new("Keep", 1), (GDestroyNotify)cw_project_free)};
    keep.hall = add_room(&keep, "Hall");
    keep.vault = add_room(&keep, "Vault");
    keep.ending = add_room(&keep, "Ending");
    keep.key = gbs_add_variable(keep.project, "Key");
    keep.chest = add_actor(keep.hall, "Chest", 4, 4);
    gbs_change(keep.chest->script, GBS_SET_TRUE, keep.key);
    keep.gate = add_gate(keep.hall, 18, 8, keep.key, keep.vault);
    add_way_back(keep.vault, keep.hall);
    keep.way_back = keep.vault->triggers[0];
    gbs_add_door(keep.vault, 18, 8, 1, 1, keep.ending, 4, 8, GBS_RIGHT);
    gbs_set_start(keep.hall, 4, 8, GBS_DOWN);
    keep.project->settings.ending_scene_id = keep.ending->id;
    return keep;
}

static GbsScript *emptied(const Keep *keep, GbsScript **script) {
    return *script = gbs_script_new(keep->project);
}

/* A room with no door. */
static void fall_into_pit(const Keep *keep, GbsScript *script) {
    gbs_switch_scene(script, add_room(keep, "Pit"), 9, 9, GBS_DOWN);
}

static const Proof *prove_with(const Keep *keep, ProofOptions options, ProofVerdict expected) {
    cw_error error;
    Proof *proof = proof_run(keep->project, &options, &error);
    assert_ok(proof, error);
    pool_adopt(test_memory(), proof, (GDestroyNotify)proof_free);
    if (proof->verdict != expected)
        fail_msg("%s: %s %s", proof_verdict_name(proof->verdict), proof->summary,
                 proof->fault_count ? proof->faults[0].message : "");
    return proof;
}

static const Proof *prove(const Keep *keep, ProofVerdict expected) {
    return prove_with(keep, (ProofOptions){0}, expected);
}

typedef struct {
    const char *scene;
    int x, y, key;
} Replay;

/* Plays a route through the public interface, apart from the proof's own confirmation. */
static Replay replay(const Keep *keep, const ProofRoute *route) {
    assert_non_null(route);
    g_autoptr(CompiledGame) game = cw_build(keep->project, NULL);
    cw_emu *emu = cw_emu_new(game->bytes.data, game->bytes.size, CW_MODEL_AUTO, NULL);
    cw_game_info *info = cw_game_info_read(game->bytes.data, game->bytes.size, NULL);
    cw_emu_play(emu, route->inputs);
    size_t size = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    Replay end = {keep->project->scenes[cw_game_info_value(info, CW_GAME_SCENE, ram)]->name,
                  (int)cw_game_info_value(info, CW_GAME_X, ram),
                  (int)cw_game_info_value(info, CW_GAME_Y, ram), -1};
    for (size_t i = 0; i < cw_game_info_variable_count(info); i++)
        if (!strcmp(cw_game_info_variable_id(info, i), keep->key))
            end.key = cw_game_info_variables(info, ram)[i];
    cw_game_info_free(info);
    cw_emu_free(emu);
    return end;
}

static const Proof *assert_winnable(const Keep *keep) {
    const Proof *proof = prove(keep, PROOF_PROVED);
    assert_int_equal(proof->fault_count, 0);
    assert_string_equal(replay(keep, proof->solution).scene, "Ending");
    return proof;
}

static const ProofFault *assert_softlock(const Keep *keep, const char *scene) {
    const Proof *proof = prove(keep, PROOF_REFUTED);
    assert_int_equal(proof->fault_count, 1);
    assert_string_equal(proof->faults[0].code, "softlock");
    assert_string_equal(replay(keep, proof->faults[0].route).scene, scene);
    return &proof->faults[0];
}

/* ---- Verdicts ---- */

static void a_sound_game_is_proved_with_a_route_that_wins(void **state) {
    (void)state;
    Keep keep = new_keep();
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
    Keep keep = new_keep();
    emptied(&keep, &keep.chest->script);
    gbs_change(keep.vault->script, GBS_SET_TRUE, keep.key);
    const Proof *proof = prove(&keep, PROOF_REFUTED);
    assert_null(proof->solution);
    assert_string_equal(proof->faults[0].code, "goal-unreachable");
    assert_contains(proof->faults[0].message, "scene \"Hall\", trigger \"Gate\"");
    assert_int_equal(proof->unreachable_scene_count, 2);
}

static void a_gap_of_one_tile_is_too_narrow_for_the_player(void **state) {
    (void)state;
    Keep keep = new_keep();
    gbs_set_walls(keep.hall, 1, 6, 18, 1, true);
    gbs_set_walls(keep.hall, 10, 6, 1, 1, false);
    assert_string_equal(prove(&keep, PROOF_REFUTED)->faults[0].code, "goal-unreachable");
    gbs_set_walls(keep.hall, 10, 6, 2, 1, false);
    assert_winnable(&keep);
}

static void a_key_that_can_be_given_away_is_a_softlock(void **state) {
    (void)state;
    Keep keep = new_keep();
    GbsActor *beggar = add_actor(keep.hall, "Beggar", 10, 12);
    gbs_choice(gbs_then(gbs_if_true(beggar->script, keep.key)), keep.key, "Keep it", "Give it");
    assert_winnable(&keep); /* for as long as the chest has another */
    GbsScript *once = gbs_then(gbs_if_false(emptied(&keep, &keep.chest->script), "L0"));
    gbs_change(once, GBS_SET_TRUE, "L0");
    gbs_change(once, GBS_SET_TRUE, keep.key);

    const ProofFault *fault = assert_softlock(&keep, "Hall");
    Replay end = replay(&keep, fault->route);
    assert_ptr_equal(fault->place.actor, beggar);
    assert_int_equal(end.key, 0);
    assert_int_equal(end.x, fault->x);
    assert_int_equal(end.y, fault->y);
    assert_contains(fault->message, "After talking to \"Beggar\" in \"Hall\"");
    assert_contains(fault->route->words, "Talk to \"Beggar\", choose \"Give it\" (sets \"Key\" = 0).");
}

static void a_one_way_door_is_a_softlock_only_if_something_is_left_behind(void **state) {
    (void)state;
    Keep keep = new_keep();
    emptied(&keep, &keep.way_back->script);
    assert_winnable(&keep);
    gbs_switch_scene(emptied(&keep, &keep.gate->script), keep.vault, 4, 8, GBS_RIGHT);
    emptied(&keep, &keep.vault->triggers[1]->script);
    add_gate(keep.vault, 18, 4, keep.key, keep.ending);
    assert_ptr_equal(assert_softlock(&keep, "Vault")->place.trigger, keep.gate);
}

static void a_block_can_be_pushed_into_the_only_doorway(void **state) {
    (void)state;
    Keep keep = new_keep();
    gbs_set_walls(keep.hall, 14, 2, 5, 15, true);
    gbs_set_walls(keep.hall, 14, 8, 5, 1, false);
    gbs_add(add_actor(keep.hall, "Block", 10, 8)->script, GBS_ACTOR_PUSH);
    assert_contains(assert_softlock(&keep, "Hall")->route->words, "Push \"Block\" right");
    add_way_back(keep.hall, keep.hall); /* which puts the block back */
    assert_winnable(&keep);
}

static void a_script_that_never_ends_is_a_softlock(void **state) {
    (void)state;
    Keep keep = new_keep();
    GbsScript *loop = gbs_loop(add_actor(keep.hall, "Bore", 10, 12)->script);
    gbs_say(loop, "And another thing.");
    assert_contains(assert_softlock(&keep, "Hall")->message, "runs for ever");
    gbs_choice(loop, "L0", "Go on", "Leave");
    gbs_add(gbs_then(gbs_if_false(loop, "L0")), GBS_STOP);
    assert_winnable(&keep);
}

static void rare_luck_is_a_branch_and_the_witness_draws_it(void **state) {
    (void)state;
    Keep keep = new_keep();
    GbsScript *wish = add_actor(keep.hall, "Well", 10, 12)->script;
    gbs_random(wish, "L0", 0, 99);
    fall_into_pit(&keep, gbs_then(gbs_if_value(wish, "L0", "==", 57)));
    assert_softlock(&keep, "Pit");
    assert_contains(prove(&keep, PROOF_REFUTED)->assumptions[0], "random number");
}

static void a_counter_is_followed_to_its_exact_value(void **state) {
    (void)state;
    for (int needed = 5; needed <= 6; needed++) {
        Keep keep = new_keep();
        const char *coins = gbs_add_variable(keep.project, "Coins");
        for (int i = 0; i < 5; i++) {
            GbsScript *once =
                gbs_then(gbs_if_false(add_actor(keep.hall, "Pot", 2 + 3 * i, 14)->script, "L0"));
            gbs_change(once, GBS_SET_TRUE, "L0");
            gbs_change(once, GBS_INC_VALUE, coins);
        }
        GbsEvent *enough = gbs_if_value(emptied(&keep, &keep.chest->script), coins, ">=", needed);
        gbs_change(gbs_then(enough), GBS_SET_TRUE, keep.key);
        if (needed == 5)
            assert_winnable(&keep);
        else
            assert_string_equal(prove(&keep, PROOF_REFUTED)->faults[0].code, "goal-unreachable");
    }
}

static void a_timer_may_fire_whenever_the_player_is_free(void **state) {
    (void)state;
    Keep keep = new_keep();
    fall_into_pit(&keep, gbs_on_timer(keep.vault->script, 30));
    assert_contains(assert_softlock(&keep, "Pit")->route->words, "Wait for the timer");
    assert_contains(prove(&keep, PROOF_REFUTED)->assumptions[0], "timer");
}

/* The vault's floor gives way when it is entered a second time, which only Continue can do. */
static void a_save_that_continues_into_a_trap_is_a_softlock(void **state) {
    (void)state;
    Keep keep = new_keep();
    emptied(&keep, &keep.way_back->script);
    gbs_add(add_actor(keep.hall, "Continue", 10, 4)->script, GBS_LOAD_DATA);
    gbs_add(add_actor(keep.vault, "Save", 10, 4)->script, GBS_SAVE_DATA);
    assert_winnable(&keep);
    fall_into_pit(&keep, gbs_then(gbs_if_true(keep.vault->script, "L0")));
    gbs_change(keep.vault->script, GBS_SET_TRUE, "L0");
    const ProofFault *fault = assert_softlock(&keep, "Pit");
    assert_contains(fault->message, "After saving and continuing");
    assert_contains(fault->route->words, "Switch off and on");
}

/* ---- Wanderers ---- */

static void a_wanderer_with_room_is_assumed_to_step_aside(void **state) {
    (void)state;
    Keep keep = new_keep();
    keep.chest->movement = GBS_RANDOM_WALK;
    assert_contains(assert_winnable(&keep)->assumptions[0], "wandering actor");
}

static void a_wanderer_in_a_passage_is_never_got_past(void **state) {
    (void)state;
    Keep keep = new_keep();
    gbs_set_walls(keep.vault, 1, 2, 18, 15, true);
    gbs_set_walls(keep.vault, 1, 8, 18, 1, false);
    add_actor(keep.vault, "Ox", 10, 8)->movement = GBS_RANDOM_WALK;
    assert_string_equal(prove(&keep, PROOF_REFUTED)->faults[0].code, "goal-unreachable");
}

/* Two bodies on one tile each block every step of the other. */
static void arriving_on_top_of_a_wanderer_can_jam_both(void **state) {
    (void)state;
    Keep keep = new_keep();
    GbsScene *stall = add_room(&keep, "Stall");
    add_way_back(stall, keep.hall);
    gbs_add_door(keep.hall, 10, 16, 1, 1, stall, 1, 2, GBS_DOWN);
    GbsActor *ox = add_actor(stall, "Ox", 1, 2);
    ox->movement = GBS_RANDOM_WALK;
    gbs_set_walls(stall, 1, 3, 2, 1, true);
    assert_softlock(&keep, "Stall");
    gbs_set_walls(stall, 1, 3, 2, 1, false);
    assert_winnable(&keep);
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
    Keep keep = new_keep();
    GbsEvent *passed = add_trial(emptied(&keep, &keep.chest->script), 10, 1);
    gbs_change(gbs_then(passed), GBS_SET_TRUE, keep.key);
    assert_winnable(&keep);
    fall_into_pit(&keep, gbs_else(passed));
    assert_softlock(&keep, "Pit");
}

static void a_trial_with_no_known_win_proves_nothing(void **state) {
    (void)state;
    Keep keep = new_keep();
    gbs_change(gbs_then(add_trial(emptied(&keep, &keep.chest->script), 5, 255)), GBS_SET_TRUE, keep.key);
    assert_contains(prove(&keep, PROOF_UNKNOWN)->summary, "trial");
}

/* ---- Unknown ---- */

static void a_spent_budget_gives_unknown_and_no_lists(void **state) {
    (void)state;
    Keep keep = new_keep();
    for (int i = 0; i < 3; i++)
        gbs_add(add_actor(keep.vault, "Block", 5 + 4 * i, 12)->script, GBS_ACTOR_PUSH);
    add_room(&keep, "Attic");
    const Proof *proof = prove_with(&keep, (ProofOptions){.brief = true}, PROOF_UNKNOWN);
    assert_contains(proof->summary, "The budget ran out");
    assert_contains(proof->summary, "\"Vault\"");
    assert_false(proof->complete);
    assert_int_equal(proof->unreachable_scene_count, 0);
}

static void a_player_off_the_map_cannot_be_modelled(void **state) {
    (void)state;
    Keep keep = new_keep();
    gbs_actor_at(add_actor(keep.hall, "Imp", 10, 12)->script, GBS_ACTOR_SET_POSITION, GBS_PLAYER, 40, 40);
    assert_contains(prove(&keep, PROOF_UNKNOWN)->summary, "off the map");
}

static void a_race_that_cannot_be_run_is_not_proved(void **state) {
    (void)state;
    Keep keep = new_keep();
    gbs_switch_scene(gbs_on_timer(keep.vault->script, 0.5), keep.hall, 4, 8, GBS_DOWN);
    assert_contains(prove(&keep, PROOF_UNKNOWN)->summary, "could not be played on the ROM");
}

/* ---- Without a goal ---- */

static void without_a_goal_places_that_cannot_be_left_are_reported(void **state) {
    (void)state;
    Keep keep = new_keep();
    keep.project->settings.ending_scene_id = "";
    GbsScene *attic = add_room(&keep, "Attic"); /* whose button is no exit from the ending */
    gbs_switch_scene(gbs_on_button(attic->script, GBS_BUTTON_START), keep.hall, 4, 8, GBS_DOWN);
    const Proof *proof = prove(&keep, PROOF_UNKNOWN);
    assert_null(proof->goal);
    assert_int_equal(proof->fault_count, 1);
    assert_string_equal(proof->faults[0].code, "no-way-out");
    assert_ptr_equal(proof->faults[0].place.scene, keep.ending);
    assert_string_equal(replay(&keep, proof->faults[0].route).scene, "Ending");
    assert_string_equal(proof->keys[0].name, "Key");
    prove_with(&keep, (ProofOptions){.goal = keep.ending}, PROOF_PROVED);

    add_way_back(keep.ending, keep.hall);
    assert_contains(prove(&keep, PROOF_PROVED)->summary, "There is no goal");
    gbs_set_walls(keep.ending, 1, 12, 18, 1, true);
    assert_contains(assert_softlock(&keep, "Ending")->message, "any of the scene's exits");
}

/* ---- Lists ---- */

static void what_no_player_can_reach_is_listed(void **state) {
    (void)state;
    Keep keep = new_keep();
    GbsScene *attic = add_room(&keep, "Attic");
    add_gate(keep.hall, 18, 4, gbs_add_variable(keep.project, "Ladder"), attic);
    gbs_set_walls(keep.hall, 1, 12, 18, 2, true);
    GbsActor *hermit = add_actor(keep.hall, "Hermit", 10, 16);
    const GbsEvent *greeting = gbs_say(hermit->script, "Go away.");
    add_actor(keep.hall, "Statue", 14, 16);
    GbsEvent *has_key = gbs_if_true(add_actor(keep.vault, "Guard", 10, 4)->script, keep.key);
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
    Keep keep = new_keep();
    GbsScene *cellar = add_room(&keep, "Cellar");
    const char *lamp = gbs_add_variable(keep.project, "Lamp");
    GbsActor *lamplighter = add_actor(keep.hall, "Lamplighter", 10, 12);
    gbs_change(lamplighter->script, GBS_SET_TRUE, lamp);
    add_gate(keep.hall, 18, 4, lamp, cellar);
    add_way_back(cellar, keep.hall);
    emptied(&keep, &keep.chest->script);
    gbs_change(add_actor(cellar, "Barrel", 10, 4)->script, GBS_SET_TRUE, keep.key);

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
    Keep keep = new_keep();
    const char *gem = gbs_add_variable(keep.project, "Gem");
    gbs_change(add_actor(keep.hall, "Miner", 10, 12)->script, GBS_SET_TRUE, gem);
    GbsScript *has_gem = gbs_then(gbs_if_true(emptied(&keep, &keep.gate->script), gem));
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
    Keep keep = new_keep();
    GbsScript *script = emptied(&keep, &keep.chest->script);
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
    GbsScene *closet = add_room(keep, "Closet"), *room = keep->hall;
    add_way_back(closet, keep->hall);
    for (int i = 0; i < count; i++) {
        if (i % A_ROOM == 0) {
            GbsScene *next = add_room(keep, "Gallery");
            gbs_add_door(room, 18, 16, 1, 1, next, 4, 8, GBS_RIGHT);
            add_way_back(room = next, keep->hall);
        }
        flags[i] = gbs_add_variable(keep->project, gbs_keep(keep->project, "Lever %d", i));
        gbs_choice(add_actor(room, "Lever", 1 + 3 * (i % A_ROOM), 4)->script, flags[i], "On", "Off");
        add_gate(room, 2 + 3 * (i % A_ROOM), 12, flags[i], closet);
    }
    return closet;
}

static void thirty_optional_flags_cost_little_and_are_still_exact(void **state) {
    (void)state;
    enum { FLAGS = 30 };
    const char *flags[FLAGS];
    Keep keep = new_keep();
    GbsScene *closet = add_levers(&keep, flags, FLAGS);
    const Proof *proof = assert_winnable(&keep);
    assert_true(proof->complete);
    assert_in_range(proof->places + proof->script_states + proof->bdd_nodes, 1, 100000);

    /* One of the 2^30 settings is fatal. */
    GbsScript *script = closet->script;
    for (int i = 0; i < FLAGS; i++)
        script = gbs_then(i % 3 ? gbs_if_false(script, flags[i]) : gbs_if_true(script, flags[i]));
    fall_into_pit(&keep, script);
    assert_softlock(&keep, "Pit");
}

/* A loose search takes the setting of a flag for progress, which it is not if it can be undone. */
static void setting_and_resetting_flags_in_a_trap_is_no_progress(void **state) {
    (void)state;
    Keep keep = new_keep();
    GbsScene *cell = add_room(&keep, "Cell");
    gbs_add_door(keep.hall, 10, 16, 1, 1, cell, 4, 8, GBS_DOWN);
    const char *bell = gbs_add_variable(keep.project, "Bell");
    gbs_change(add_actor(cell, "Ringer", 4, 4)->script, GBS_SET_TRUE, bell);
    add_gate(cell, 18, 8, bell, cell);
    for (int resets = 0; resets <= 1; resets++) {
        const Proof *proof =
            prove_with(&keep, (ProofOptions){.search = PROOF_SEARCH_APPROXIMATE}, PROOF_REFUTED);
        assert_string_equal(replay(&keep, proof->faults[0].route).scene, "Cell");
        gbs_add(add_actor(cell, "Sweeper", 10, 4)->script, GBS_RESET_VARIABLES);
    }
}

static void a_big_games_route_opens_a_shortcut_that_pays_and_no_other(void **state) {
    (void)state;
    Keep keep = new_keep();
    emptied(&keep, &keep.chest->script);
    GbsScene *room = keep.hall;
    for (int i = 0; i < 4; i++) {
        GbsScene *next = add_room(&keep, "Tunnel");
        gbs_add_door(room, 18, 16, 1, 1, next, 4, 8, GBS_RIGHT);
        add_way_back(next, room);
        room = next;
    }
    gbs_change(add_actor(room, "Barrel", 10, 4)->script, GBS_SET_TRUE, keep.key);
    static const char *const names[] = {"Latch", "Gong"};
    for (int i = 0; i < 2; i++) {
        const char *flag = gbs_add_variable(keep.project, names[i]);
        gbs_change(add_actor(room, names[i], 6, 4 + 8 * i)->script, GBS_SET_TRUE, flag);
        add_gate(room, 14, 4 + 8 * i, flag, i ? room : keep.hall);
    }
    const Proof *proof = prove_with(&keep, (ProofOptions){.search = PROOF_SEARCH_APPROXIMATE}, PROOF_PROVED);
    assert_string_equal(replay(&keep, proof->solution).scene, "Ending");
    assert_contains(proof->solution->words, "Talk to \"Latch\"");
    assert_null(strstr(proof->solution->words, "Gong"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_game_is_proved_with_a_route_that_wins),
        cmocka_unit_test(a_key_behind_its_gate_leaves_the_goal_unreachable),
        cmocka_unit_test(a_gap_of_one_tile_is_too_narrow_for_the_player),
        cmocka_unit_test(a_key_that_can_be_given_away_is_a_softlock),
        cmocka_unit_test(a_one_way_door_is_a_softlock_only_if_something_is_left_behind),
        cmocka_unit_test(a_block_can_be_pushed_into_the_only_doorway),
        cmocka_unit_test(a_script_that_never_ends_is_a_softlock),
        cmocka_unit_test(rare_luck_is_a_branch_and_the_witness_draws_it),
        cmocka_unit_test(a_counter_is_followed_to_its_exact_value),
        cmocka_unit_test(a_timer_may_fire_whenever_the_player_is_free),
        cmocka_unit_test(a_save_that_continues_into_a_trap_is_a_softlock),
        cmocka_unit_test(a_wanderer_with_room_is_assumed_to_step_aside),
        cmocka_unit_test(a_wanderer_in_a_passage_is_never_got_past),
        cmocka_unit_test(arriving_on_top_of_a_wanderer_can_jam_both),
        cmocka_unit_test(a_trial_is_won_or_lost),
        cmocka_unit_test(a_trial_with_no_known_win_proves_nothing),
        cmocka_unit_test(a_spent_budget_gives_unknown_and_no_lists),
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
