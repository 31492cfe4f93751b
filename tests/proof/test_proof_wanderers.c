/* The proof of games whose verdict hangs on where a wanderer is, or on the very frame of a press. */
#include "support/keep.h"
#include "support/test.h"

static void a_wanderer_with_room_is_assumed_to_step_aside(void **state) {
    (void)state;
    Keep keep = keep_new();
    keep.chest->movement = GBS_RANDOM_WALK;
    assert_contains(assert_winnable(&keep)->assumptions[0], "wandering actor");
}

static void a_wanderer_in_a_passage_is_never_got_past(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_set_walls(keep.vault, 1, 2, 18, 15, true);
    gbs_set_walls(keep.vault, 1, 8, 18, 1, false);
    keep_add_actor(keep.vault, "Ox", 10, 8)->movement = GBS_RANDOM_WALK;
    assert_string_equal(keep_prove(&keep, PROOF_REFUTED)->faults[0].code, "goal-unreachable");
}

/* Two bodies on one tile each block every step of the other. */
static void arriving_on_top_of_a_wanderer_can_jam_both(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsScene *stall = keep_add_room(&keep, "Stall");
    keep_add_way_back(stall, keep.hall);
    gbs_add_door(keep.hall, 10, 16, 1, 1, stall, 1, 2, GBS_DOWN);
    GbsActor *ox = keep_add_actor(stall, "Ox", 1, 2);
    ox->movement = GBS_RANDOM_WALK;
    gbs_set_walls(stall, 1, 3, 2, 1, true);
    assert_softlock(&keep, "Stall");
    gbs_set_walls(stall, 1, 3, 2, 1, false);
    assert_winnable(&keep);
}

static GbsActor *add_wanderer(GbsScene *scene, const char *name, int x, int y) {
    GbsActor *wanderer = keep_add_actor(scene, name, x, y);
    wanderer->movement = GBS_RANDOM_WALK;
    return wanderer;
}

/* For a trap that is real, but that a route may not be able to show. */
static void assert_never_proved(const Keep *keep) {
    g_autoptr(Proof) proof = proof_run(keep->project, NULL, NULL);
    assert_int_not_equal(proof->verdict, PROOF_PROVED);
    for (int i = 0; i < proof->fault_count; i++)
        assert_int_equal(proof->faults[i].kind, PROOF_SOFTLOCK);
}

/* Leaves two yards in the hall, with a passage between them on row 8. */
static void divide_hall(Keep *keep) {
    gbs_set_walls(keep->hall, 0, 0, 20, 18, true);
    gbs_set_walls(keep->hall, 2, 5, 7, 4, false);
    gbs_set_walls(keep->hall, 2, 8, 17, 1, false);
    gbs_set_walls(keep->hall, 12, 5, 7, 4, false);
}

/* Makes a script open and shut a gate in that passage. Returns the variable that says whether it is open. */
static const char *work_gate(Keep *keep, GbsScript *script) {
    const char *is_open = gbs_add_variable(keep->project, "Open");
    const GbsActor *gate = keep_add_actor(keep->hall, "Gate", 10, 8);
    GbsEvent *test = gbs_if_true(script, is_open);
    gbs_change(gbs_then(test), GBS_SET_FALSE, is_open);
    gbs_actor(gbs_then(test), GBS_ACTOR_SHOW, gate->id);
    gbs_change(gbs_else(test), GBS_SET_TRUE, is_open);
    gbs_actor(gbs_else(test), GBS_ACTOR_HIDE, gate->id);
    return is_open;
}

/* ---- Gates that move ---- */

static void a_wanderer_can_be_let_in_through_a_gate(void **state) {
    (void)state;
    Keep keep = keep_new();
    divide_hall(&keep);
    const char *is_open = work_gate(&keep, keep_emptied(&keep, &keep.chest->script));
    GbsScript *is_penned = gbs_then(gbs_if_false(add_wanderer(keep.hall, "Goat", 13, 7)->script, is_open));
    gbs_switch_scene(is_penned, keep.ending, 4, 8, GBS_DOWN);
    assert_int_equal(assert_winnable(&keep)->unreachable_actor_count, 0);
}

/* The key is held by a wanderer in the first yard, where the way out is too. The chest does nothing. */
static Keep keep_with_porter(void) {
    Keep keep = keep_new();
    divide_hall(&keep);
    gbs_change(add_wanderer(keep.hall, "Porter", 7, 7)->script, GBS_SET_TRUE, keep.key);
    keep_add_gate(keep.hall, 2, 8, keep.key, keep.ending);
    keep_emptied(&keep, &keep.chest->script);
    return keep;
}

static void a_key_holder_can_be_shut_out_for_good(void **state) {
    (void)state;
    Keep keep = keep_with_porter();
    const GbsActor *gate = keep_add_actor(keep.hall, "Gate", 10, 1);
    assert_winnable(&keep);
    gbs_actor_at(keep.chest->script, GBS_ACTOR_MOVE_TO, gate->id, 10, 8);
    assert_ptr_equal(assert_softlock(&keep, "Hall")->place.actor, keep.chest);
}

/* The chest shuts the gate, which starts open. */
static void a_gate_shuts_a_key_holder_out_however_it_is_made_solid(void **state) {
    (void)state;
    static const GbsCommand ways[][2] = {{GBS_ACTOR_HIDE, GBS_ACTOR_SHOW},
                                         {GBS_ACTOR_COLLISIONS_DISABLE, GBS_ACTOR_COLLISIONS_ENABLE}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        Keep keep = keep_with_porter();
        const GbsActor *gate = keep_add_actor(keep.hall, "Gate", 10, 8);
        gbs_actor(keep.hall->script, ways[i][0], gate->id);
        assert_winnable(&keep);
        gbs_actor(keep.chest->script, ways[i][1], gate->id);
        assert_ptr_equal(assert_softlock(&keep, "Hall")->place.actor, keep.chest);
    }
}

static void a_timer_can_shut_a_key_holder_out(void **state) {
    (void)state;
    Keep keep = keep_with_porter();
    const GbsActor *gate = keep_add_actor(keep.hall, "Gate", 10, 1);
    gbs_actor_at(gbs_on_timer(keep.hall->script, 10), GBS_ACTOR_SET_POSITION, gate->id, 10, 8);
    assert_never_proved(&keep);
}

/* ---- Bodies that jam ---- */

static void a_wanderer_can_be_put_on_top_of_the_player(void **state) {
    (void)state;
    Keep keep = keep_new();
    divide_hall(&keep);
    const GbsActor *cat = add_wanderer(keep.hall, "Cat", 14, 6);
    GbsTrigger *bell = gbs_add_trigger(keep.hall, "Bell", 10, 8, 1, 1);
    gbs_actor_at(bell->script, GBS_ACTOR_SET_POSITION, cat->id, 10, 8);
    gbs_switch_scene(keep.chest->script, keep.ending, 4, 8, GBS_DOWN);
    assert_ptr_equal(assert_softlock(&keep, "Hall")->place.trigger, bell);
}

static void a_cutscene_can_walk_the_player_into_a_jam(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_set_walls(keep.vault, 0, 11, 20, 7, true);
    gbs_set_walls(keep.vault, 0, 0, 20, 6, true);
    add_wanderer(keep.vault, "Cat", 8, 9);
    GbsActor *usher = keep_add_actor(keep.vault, "Usher", 4, 5);
    GbsEvent *walk = gbs_actor_at(usher->script, GBS_ACTOR_MOVE_TO, GBS_PLAYER, 8, 10);
    assert_ptr_equal(assert_softlock(&keep, "Vault")->place.actor, usher);
    gbs_put_int(walk, "y", 8); /* from where either can step down */
    assert_winnable(&keep);
}

static void two_wanderers_on_one_tile_of_a_passage_block_it(void **state) {
    (void)state;
    Keep keep = keep_new();
    divide_hall(&keep);
    add_wanderer(keep.hall, "Ox", 10, 8);
    GbsActor *second = add_wanderer(keep.hall, "Ass", 10, 8);
    assert_string_equal(keep_prove(&keep, PROOF_REFUTED)->faults[0].code, "goal-unreachable");
    second->x = 14;
    assert_winnable(&keep);
}

static void a_hidden_wanderer_can_be_shown_on_top_of_the_player(void **state) {
    (void)state;
    Keep keep = keep_new();
    divide_hall(&keep);
    const GbsActor *ghost = add_wanderer(keep.hall, "Ghost", 7, 8);
    gbs_actor(keep.hall->script, GBS_ACTOR_HIDE, ghost->id);
    assert_winnable(&keep);
    gbs_actor(gbs_add_trigger(keep.hall, "Grave", 10, 8, 1, 1)->script, GBS_ACTOR_SHOW, ghost->id);
    assert_never_proved(&keep);
}

/* The player is put in a wall, and the only way out is to talk to the jailer at 2,8. The jailer cannot step
 * on to the tile above the player, so has to be there already. */
static void a_wanderer_cannot_come_back_to_the_tile_above_the_player(void **state) {
    (void)state;
    Keep keep = keep_new();
    divide_hall(&keep);
    gbs_switch_scene(add_wanderer(keep.hall, "Jailer", 7, 6)->script, keep.ending, 4, 8, GBS_DOWN);
    GbsEvent *arrest = gbs_actor_at(keep.chest->script, GBS_ACTOR_SET_POSITION, GBS_PLAYER, 1, 9);
    assert_ptr_equal(assert_softlock(&keep, "Hall")->place.actor, keep.chest);
    gbs_put_int(arrest, "x", 2); /* from where the player can step up */
    assert_winnable(&keep);
}

static void several_wanderers_in_the_open_cost_little(void **state) {
    (void)state;
    Keep keep = keep_new();
    for (int i = 0; i < 5; i++)
        gbs_say(add_wanderer(keep.hall, "Hen", 3 + 3 * i, 12)->script, "Cluck.");
    gbs_actor(keep.chest->script, GBS_ACTOR_HIDE, keep.chest->id);
    assert_in_range(assert_winnable(&keep)->places, 1, 2000);
}

static void where_a_wanderer_was_decides_how_it_faces_after_a_walk(void **state) {
    (void)state;
    Keep keep = keep_new();
    divide_hall(&keep);
    const GbsActor *page = add_wanderer(keep.hall, "Page", 7, 6);
    gbs_face(keep.chest->script, page->id, GBS_DOWN);
    gbs_actor_at(keep.chest->script, GBS_ACTOR_MOVE_TO, page->id, 7, 7);
    keep_fall_into_pit(&keep, gbs_then(gbs_if_facing(keep.chest->script, page->id, GBS_UP)));
    assert_softlock(&keep, "Pit");
}

/* ---- Timing ---- */

/* The dog can be at 14,8 only once the player has left the tile beside it, and is on the way to the trapdoor.
 */
static void a_wanderer_moves_while_the_player_steps_on_to_a_trigger(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_set_walls(keep.vault, 0, 0, 20, 18, true);
    gbs_set_walls(keep.vault, 12, 8, 6, 1, false);
    gbs_switch_scene(gbs_then(gbs_if_true(keep_emptied(&keep, &keep.gate->script), keep.key)), keep.vault, 15,
                     8, GBS_UP);
    gbs_switch_scene(keep_add_actor(keep.vault, "Queen", 15, 7)->script, keep.ending, 4, 8, GBS_DOWN);
    const GbsActor *dog = add_wanderer(keep.vault, "Dog", 12, 8);
    GbsTrigger *trapdoor = gbs_add_trigger(keep.vault, "Trapdoor", 17, 8, 1, 1);
    keep_fall_into_pit(&keep,
                       gbs_then(gbs_actor_at(trapdoor->script, GBS_IF_ACTOR_AT_POSITION, dog->id, 14, 8)));
    assert_ptr_equal(assert_softlock(&keep, "Pit")->place.trigger, trapdoor);
}

/* With a wall behind, the player can face away from it only if something stops the step. */
static void a_wanderer_lets_the_player_turn_on_the_spot(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsScript *start = gbs_on_button(keep.hall->script, GBS_BUTTON_START);
    GbsScript *in_corner = gbs_then(gbs_actor_at(start, GBS_IF_ACTOR_AT_POSITION, GBS_PLAYER, 1, 2));
    keep_fall_into_pit(&keep, gbs_then(gbs_if_facing(in_corner, GBS_PLAYER, GBS_RIGHT)));
    assert_winnable(&keep);
    add_wanderer(keep.hall, "Cat", 3, 2);
    assert_never_proved(&keep);
}

static void a_with_a_script_talks_on_the_frame_that_the_script_ends(void **state) {
    (void)state;
    Keep keep = keep_new();
    GbsScript *on_a = gbs_on_button(keep.hall->script, GBS_BUTTON_A);
    gbs_say(on_a, "Hyah!");
    const Proof *proof = assert_winnable(&keep);
    assert_contains(proof->assumptions[0], "on the very frame");
    assert_int_equal(proof->unreachable_actor_count, 0);

    gbs_say(gbs_then(gbs_if_true(on_a, keep.key)), "Jingle.");
    assert_contains(keep_prove(&keep, PROOF_UNKNOWN)->summary, "A has a script");
}

static void a_with_a_script_can_still_talk_the_player_into_a_trap(void **state) {
    (void)state;
    Keep keep = keep_new();
    gbs_change(keep.hall->script, GBS_SET_TRUE, keep.key);
    gbs_wait(gbs_on_button(keep.hall->script, GBS_BUTTON_A | GBS_BUTTON_B), 0.2);
    assert_winnable(&keep);
    keep_fall_into_pit(&keep, keep.chest->script);
    assert_ptr_equal(assert_softlock(&keep, "Pit")->place.actor, keep.chest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wanderer_with_room_is_assumed_to_step_aside),
        cmocka_unit_test(a_wanderer_in_a_passage_is_never_got_past),
        cmocka_unit_test(arriving_on_top_of_a_wanderer_can_jam_both),
        cmocka_unit_test(a_wanderer_can_be_let_in_through_a_gate),
        cmocka_unit_test(a_key_holder_can_be_shut_out_for_good),
        cmocka_unit_test(a_gate_shuts_a_key_holder_out_however_it_is_made_solid),
        cmocka_unit_test(a_timer_can_shut_a_key_holder_out),
        cmocka_unit_test(a_wanderer_can_be_put_on_top_of_the_player),
        cmocka_unit_test(a_cutscene_can_walk_the_player_into_a_jam),
        cmocka_unit_test(two_wanderers_on_one_tile_of_a_passage_block_it),
        cmocka_unit_test(a_hidden_wanderer_can_be_shown_on_top_of_the_player),
        cmocka_unit_test(a_wanderer_cannot_come_back_to_the_tile_above_the_player),
        cmocka_unit_test(several_wanderers_in_the_open_cost_little),
        cmocka_unit_test(where_a_wanderer_was_decides_how_it_faces_after_a_walk),
        cmocka_unit_test(a_wanderer_moves_while_the_player_steps_on_to_a_trigger),
        cmocka_unit_test(a_wanderer_lets_the_player_turn_on_the_spot),
        cmocka_unit_test(a_with_a_script_talks_on_the_frame_that_the_script_ends),
        cmocka_unit_test(a_with_a_script_can_still_talk_the_player_into_a_trap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
