#include "arena/judge/bot.h"
#include "support/lessons.h"
#include "support/test.h"

#include <math.h>

enum { RED = 1, GREEN, BLUE, RED_TWIN, GREEN_TWIN, BLUE_TWIN }; /* The slots at the start. */

static ArenaState arena;
static ArenaRules rules;
static struct {
    int events[ARENA_EVENTS], commands[ARENA_COMMAND_CODES], refusals;
    ArenaNote last_event;
} heard;

static void hear(void *context, const ArenaNote *note) {
    (void)context;
    if (note->sort == ARENA_NOTE_EVENT) {
        heard.events[note->what]++;
        heard.last_event = *note;
    } else {
        ++*(note->sort == ARENA_NOTE_REFUSED ? &heard.refusals : &heard.commands[note->what]);
    }
}

static void run(int steps, uint8_t buttons) {
    while (steps--)
        arena_step(&arena, &rules, buttons, &(ArenaListener){hear, NULL});
}

static void command(uint8_t code) {
    arena_command(&arena, code, &(ArenaListener){hear, NULL});
}

static void put(int slot, int column, int row) {
    ArenaBody *body = &arena.bodies[slot];
    body->x = (uint16_t)((arena.column[slot] = (uint8_t)column) * 256 + 128);
    body->y = (uint16_t)((arena.row[slot] = (uint8_t)row) * 256 + 128);
    body->vx = body->vy = 0;
}

/* The player is in the middle, with the things far apart in a row above and a row below. */
static void set_scene(const char *text) {
    arena_start(&arena, 1, 6, ARENA_CAPACITY);
    rules = lessons_rules(text);
    memset(&heard, 0, sizeof heard);
    for (int slot = RED; slot <= BLUE_TWIN; slot++)
        put(slot, 30 + (slot - 1) % 3 * 50, slot <= BLUE ? 30 : 108);
}

/* Lets time pass with everything kept where it is. */
static void hold_still(int steps) {
    for (ArenaState before = arena; steps--;) {
        run(1, 0);
        for (int slot = 0; slot < before.slots; slot++)
            if (before.bodies[slot].kind != ARENA_NOBODY)
                put(slot, before.column[slot], before.row[slot]);
    }
}

static double speed(int slot) {
    return hypot(arena.bodies[slot].vx, arena.bodies[slot].vy);
}

static int distance(int slot, int other) {
    return arena_distance(&arena, (uint8_t)slot, arena.column[other], arena.row[other]);
}

/* Saved lessons and trials replay only while this holds. */
static void the_physics_is_frozen(void **state) {
    (void)state;
    rules = lessons_rules(lessons_three_colours);
    ruleset_add(&rules, rule_make(ARENA_BREACH + ARENA_BLUE, ARENA_REVERSE + ARENA_GREEN));
    ruleset_add(&rules, rule_make(ARENA_BREACH + ARENA_RED, ARENA_REPEL + ARENA_RED));
    uint64_t hash = 0;
    for (uint16_t seed = 0; seed < 8; seed++) {
        arena_start(&arena, seed, 6, seed % 2 ? 12 : ARENA_CAPACITY);
        Rng keys = rng_stream(seed, "keys");
        for (int move = 0; move < 300; move++) {
            run(10, (uint8_t)rng_below(&keys, 16));
            for (const ArenaBody *body = arena.bodies; body < arena.bodies + arena.slots; body++)
                if (body->kind != ARENA_NOBODY)
                    hash = rng_mix(hash + ((uint64_t)body->heading << 40 | (uint64_t)body->kind << 32 |
                                           (uint64_t)body->x << 16 | body->y));
            hash += (uint64_t)arena.score;
        }
    }
    assert_int_equal(hash, 0x5e87072ad5a591f5);
}

static void every_colour_is_always_there(void **state) {
    (void)state;
    set_scene("");
    for (int colour = ARENA_RED; colour <= ARENA_BLUE; colour++)
        for (int kills = 0; kills < 5; kills++) {
            assert_int_equal(arena.population[colour], kills ? 1 : 2);
            command((uint8_t)(ARENA_KILL + colour));
        }
    run(300, 0);
    assert_int_equal(arena.things, 3);
}

static void the_player_is_faster_than_things_and_feels_drag(void **state) {
    (void)state;
    set_scene("");
    double fastest_thing = 0;
    for (int step = 0; step < 300; step++) {
        run(1, 0);
        fastest_thing = fmax(fastest_thing, speed(RED));
    }
    assert_true(speed(ARENA_PLAYER) == 0);
    run(24, ARENA_UP);
    assert_true(arena.row[ARENA_PLAYER] < 44 && arena.column[ARENA_PLAYER] == 80);
    assert_in_range(100 * speed(ARENA_PLAYER) / fastest_thing, 120, 180);

    ArenaState moving = arena;
    run(4, ARENA_DOWN);
    double braked = speed(ARENA_PLAYER);
    arena = moving;
    run(4, 0);
    assert_true(braked < speed(ARENA_PLAYER));
    run(40, 0);
    assert_true(speed(ARENA_PLAYER) == 0);
    run(9, ARENA_RIGHT);
    run(10, ARENA_UP);
    assert_true(arena.column[ARENA_PLAYER] > 85);
}

static void things_chase_other_colours_and_avoid_their_own(void **state) {
    (void)state;
    for (int target = GREEN_TWIN; target >= RED_TWIN; target--) {
        set_scene("");
        put(RED, 60, 60);
        arena.bodies[RED].target = (uint8_t)target;
        arena.bodies[RED].patience = 60;
        for (int step = 0; step < 45; step++) {
            put(target, 100, 60);
            run(1, 0);
        }
        assert_true(target == RED_TWIN ? arena.column[RED] < 45 : arena.column[RED] > 75);
    }
    int changes = 0;
    for (int step = 0; step < 20 * ARENA_STEPS_PER_SECOND; step++) {
        uint8_t before = arena.bodies[RED].target;
        run(1, 0);
        changes += arena.bodies[RED].target != before;
        assert_true(arena.bodies[RED].target != ARENA_PLAYER && arena.bodies[RED].target != RED);
    }
    assert_in_range(changes, 8, 13);
}

static void a_contact_is_one_event_and_does_nothing(void **state) {
    (void)state;
    set_scene("");
    uint8_t touch = arena_collision(ARENA_BLUE, ARENA_PLAYER);
    for (int contact = 1; contact <= 2; contact++) {
        put(BLUE, 84, 64);
        hold_still(20);
        assert_int_equal(heard.events[touch], contact);
        assert_in_range(heard.last_event.column, 81, 83);
        assert_true(arena.column[ARENA_PLAYER] == 80 && arena.things == 6 && arena.score == 0);
        put(BLUE, 120, 64);
        hold_still(1);
    }
    run(120, ARENA_UP);
    assert_int_equal(heard.events[ARENA_BREACH + ARENA_PLAYER], 1);
    assert_int_equal(arena.row[ARENA_PLAYER], ARENA_RADIUS);
}

/* Which of the two red things a command would now act on. */
static int red_picked(void) {
    ArenaState copy = arena;
    arena_command(&copy, ARENA_KILL + ARENA_RED, NULL);
    return copy.bodies[RED].kind == ARENA_NOBODY ? RED : RED_TWIN;
}

static void a_command_picks_its_thing(void **state) {
    (void)state;
    set_scene("");
    assert_int_equal(red_picked(), RED); /* Nearest to the player. */
    put(GREEN_TWIN, 50, 108);
    put(BLUE_TWIN, 52, 108);
    hold_still(1);
    assert_int_equal(red_picked(), RED_TWIN); /* Nearest to the latest event. */
    hold_still(ARENA_STEPS_PER_SECOND);
    assert_int_equal(red_picked(), RED); /* That is now too long ago. */

    put(RED_TWIN, 52, 106);
    hold_still(5);
    put(GREEN, 50, 30);
    put(BLUE, 52, 30);
    hold_still(5);
    assert_int_equal(heard.last_event.what, arena_collision(ARENA_GREEN, ARENA_BLUE));
    assert_int_equal(red_picked(), RED_TWIN); /* It took part in one, though not the latest. */
    put(RED, 80, 60);
    hold_still(1);
    assert_int_equal(red_picked(), RED);
}

static void each_verb_does_its_work(void **state) {
    (void)state;
    set_scene("");
    command(ARENA_PUNISH);
    command(ARENA_PUNISH);
    command(ARENA_REWARD);
    assert_int_equal(arena.score, -1);

    run(10, 0);
    ArenaBody before = arena.bodies[GREEN];
    const ArenaBody *after = &arena.bodies[GREEN];
    command(ARENA_REVERSE + ARENA_GREEN);
    assert_true(speed(GREEN) > 0 && after->vx == -before.vx && after->vy == -before.vy);
    assert_true(after->heading == (uint8_t)(before.heading + ARENA_HALF_TURN) &&
                after->target != before.target);

    command(ARENA_SPLIT + ARENA_GREEN);
    const ArenaBody *copy = &arena.bodies[BLUE_TWIN + 1];
    assert_true(copy->kind == ARENA_GREEN && copy->vx == -after->vx && copy->vy == -after->vy);
    assert_in_range(distance(GREEN, BLUE_TWIN + 1), 1, 12);

    for (int jump = 0; jump < 20; jump++) {
        set_scene("");
        arena.random += (uint16_t)jump;
        command(ARENA_TELEPORT + ARENA_GREEN);
        assert_true(arena.column[GREEN] != 80 || arena.row[GREEN] != 30);
        for (int other = 0; other <= BLUE_TWIN; other++)
            assert_true(other == GREEN || distance(GREEN, other) > 2 * ARENA_RADIUS);
    }
}

static void moods_move_a_whole_colour_for_a_while(void **state) {
    (void)state;
    for (int verb = ARENA_ATTRACT; verb <= ARENA_REPEL; verb += ARENA_KINDS) {
        set_scene("");
        command((uint8_t)(verb + ARENA_BLUE));
        run(ARENA_MOOD_STEPS - 1, 0);
        for (int slot = BLUE; slot <= BLUE_TWIN; slot += 3)
            assert_true(verb == ARENA_ATTRACT ? distance(slot, ARENA_PLAYER) < 20
                                              : distance(slot, ARENA_PLAYER) > 90);
        run(1, 0);
        assert_int_equal(arena.mood_steps[ARENA_BLUE], 0);
    }
}

static void an_event_fires_every_rule_that_matches(void **state) {
    (void)state;
    set_scene(lessons_three_colours);
    put(RED_TWIN, 80, 66);
    run(1, 0);
    assert_true(arena.score == 1 && arena.bodies[RED_TWIN].kind == ARENA_NOBODY);
    put(GREEN, 80, 66);
    run(1, 0);
    assert_true(arena.population[ARENA_RED] == 2 && arena.mood[ARENA_BLUE] == ARENA_ATTRACT);
    assert_true(distance(GREEN, ARENA_PLAYER) > 2 * ARENA_RADIUS && arena.score == 1);
}

static void two_events_must_come_within_a_second(void **state) {
    (void)state;
    for (int wait = 10; wait <= 40; wait += 30)
        for (int first = RED; first <= GREEN; first++) {
            set_scene("if collision(player, red) and collision(player, green) then reward()");
            put(first, 74, 64);
            hold_still(wait);
            assert_int_equal(arena.score, 0);
            put(RED + GREEN - first, 86, 64);
            hold_still(1);
            assert_int_equal(arena.score, wait < ARENA_STEPS_PER_SECOND);
        }
}

static void a_chain_reaction_stops_at_the_cap(void **state) {
    (void)state;
    set_scene("if collision(red, blue) then split(red)\nif collision(red, blue) then split(blue)");
    run(30 * ARENA_STEPS_PER_SECOND, 0);
    assert_true(arena.things == ARENA_CAPACITY && arena.capped && heard.refusals > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_physics_is_frozen),
        cmocka_unit_test(every_colour_is_always_there),
        cmocka_unit_test(the_player_is_faster_than_things_and_feels_drag),
        cmocka_unit_test(things_chase_other_colours_and_avoid_their_own),
        cmocka_unit_test(a_contact_is_one_event_and_does_nothing),
        cmocka_unit_test(a_command_picks_its_thing),
        cmocka_unit_test(each_verb_does_its_work),
        cmocka_unit_test(moods_move_a_whole_colour_for_a_while),
        cmocka_unit_test(an_event_fires_every_rule_that_matches),
        cmocka_unit_test(two_events_must_come_within_a_second),
        cmocka_unit_test(a_chain_reaction_stops_at_the_cap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
