/* Dungeons: what every invented one promises, and those that people write. */
#include "blueprint/states.h"
#include "gbs/build/script.h"
#include "generate/output/output.h"
#include "generate/plan/dungeon_graph.h"
#include "support/blueprints.h"
#include "support/game_audit.h"
#include "support/test.h"

enum { MOST_LOCKS = 3, SETS = 1 << MOST_LOCKS, FAR = 99 };

/* The fewest changes of state that lead to each room, state, set of keys and set of open doors. This shares
 * nothing with the generator's searches. */
typedef struct {
    const Blueprint *blueprint;
    int first_room, first_key, locks[MOST_LOCKS], lock_count;
    uint8_t throws[DUNGEON_MOST_ROOMS][2][SETS][SETS];
    bool leaves[SETS]; /* some door can be opened after these */
} Visit;

static void visit(Visit *all, int room, int on, unsigned keys, unsigned doors, int throws) {
    const Blueprint *blueprint = all->blueprint;
    for (int key = 0; key < all->lock_count; key++)
        keys |= (unsigned)(blueprint->keys[all->first_key + key].room == room) << key;
    uint8_t *best = &all->throws[room - all->first_room][on][keys][doors];
    if (*best <= throws)
        return;
    *best = (uint8_t)throws;
    if (room_has_boss(blueprint, room))
        return;
    if (blueprint->rooms[room].has_switch || (room == all->first_room && on))
        visit(all, room, !on, keys, doors, throws + 1);
    for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
        const Link *link = room_link(blueprint, room, i);
        unsigned open = doors;
        for (int lock = 0; lock < all->lock_count; lock++)
            open |= (unsigned)(link == &blueprint->links[all->locks[lock]]) << lock;
        if (!room_is_in_dungeon(blueprint, link_other_room(link, room)) || link->open_while == !on ||
            __builtin_popcount(open) > __builtin_popcount(keys))
            continue;
        all->leaves[doors] |= open != doors;
        visit(all, link_other_room(link, room), on, keys, open, throws);
    }
}

/* Returns its rooms and links in words, to tell dungeons apart by. */
static const char *check_dungeon(const Blueprint *blueprint, int dungeon) {
    Visit all = {blueprint, .first_room = blueprint->dungeons[dungeon].entrance};
    g_autoptr(GString) words = g_string_new(NULL);
    int rooms = 0, boss = blueprint->challenges[dungeon_boss(blueprint, dungeon)].room - all.first_room;
    for (int room = 0; room < blueprint->room_count; room++)
        rooms += blueprint->rooms[room].dungeon == dungeon;
    assert_in_range(rooms, 5, 10);
    for (int room = all.first_room; room < all.first_room + rooms; room++)
        g_string_append_c(words, blueprint->rooms[room].has_switch ? 's'
                                 : room_has_key(blueprint, room)   ? 'k'
                                                                   : '-');
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++) {
        if (blueprint->rooms[link->rooms[0]].dungeon != dungeon)
            continue;
        g_string_append_printf(words, "%d-%d:%d,%d ", link->rooms[0] - all.first_room,
                               link->rooms[1] - all.first_room, link->open_while, link->needs != NONE);
        if (link->needs == NONE)
            continue;
        assert_true(all.lock_count < MOST_LOCKS && blueprint->keys[link->needs].used_up);
        all.locks[all.lock_count++] = (int)(link - blueprint->links);
        all.first_key = link->needs;
    }
    assert_true(all.lock_count >= 2);
    memset(all.throws, FAR, sizeof all.throws);
    visit(&all, all.first_room, false, 0, 0, 0);
    unsigned seen = 0, every_door = (1U << all.lock_count) - 1;
    for (int i = 0; i < rooms * 2 * SETS * SETS; i++) {
        int room = i / SETS / SETS / 2,
            throws = all.throws[room][i / SETS / SETS % 2][i / SETS % SETS][i % SETS];
        if (throws == FAR)
            continue;
        seen |= 1U << room;
        assert_true((unsigned)i % SETS == every_door || (all.leaves[i % SETS] && room != boss));
        assert_true(room != boss || throws >= 2);
    }
    assert_int_equal(seen, (1U << rooms) - 1);
    return pool_strdup(test_memory(), words->str);
}

static Blueprint *plan(int size, int scenes, uint64_t seed) {
    static cw_generator *generator;
    if (!generator)
        generator =
            pool_adopt(test_memory(), cw_generator_new(NULL, NULL), (GDestroyNotify)cw_generator_free);
    generator->settings->size = size, generator->settings->scenes = scenes;
    Blueprint *blueprint = cw_blueprint_new(seed);
    cw_error error;
    assert_ok(generator_complete(generator, blueprint, 0, &error), error);
    return blueprint;
}

static void every_way_through_reverses_the_state(void **state) {
    (void)state;
    static const struct {
        int seeds, least_dungeons, least_rooms, most_rooms;
    } sizes[] = {
        [SIZE_SMALL] = {20, 1, 18, 19}, [SIZE_MEDIUM] = {16, 2, 50, 57}, [SIZE_LARGE] = {2, 3, 150, 170}};
    for (int size = SIZE_SMALL; size <= SIZE_LARGE; size++) {
        g_autoptr(GHashTable) graphs = g_hash_table_new(g_str_hash, g_str_equal);
        int count = 0;
        for (int seed = 1; seed <= sizes[size].seeds; seed++) {
            g_autoptr(Blueprint) blueprint = plan(size, SETTING_UNSET, (uint64_t)seed);
            assert_in_range(blueprint->dungeon_count, sizes[size].least_dungeons,
                            sizes[size].least_dungeons + (size > 0));
            assert_in_range(blueprint->room_count, sizes[size].least_rooms, sizes[size].most_rooms);
            for (int i = 0; i < blueprint->dungeon_count; i++, count++) {
                g_hash_table_add(graphs, (char *)check_dungeon(blueprint, i));
                if (i > 0)
                    assert_string_not_equal(blueprint->dungeons[i].lever.sprite,
                                            blueprint->dungeons[i - 1].lever.sprite);
            }
        }
        assert_in_range(g_hash_table_size(graphs), count / 2, count);
    }
}

static void few_scenes_leave_fewer_dungeons(void **state) {
    (void)state;
    static const int cases[][2] = {{7, 0}, {12, 0}, {16, 1}, {40, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Blueprint) blueprint = plan(SETTING_UNSET, cases[i][0], 2);
        assert_int_equal(blueprint->room_count, cases[i][0]);
        assert_int_equal(MIN(blueprint->dungeon_count, 2), cases[i][1]);
    }
    assert_int_equal(
        blueprints_game("{'dungeons': [], 'settings': {'size': 'small'}}")->blueprint->dungeon_count, 0);
}

static void a_new_map_keeps_the_dungeon_and_its_name(void **state) {
    (void)state;
    const Game *before =
                   blueprints_game("{'dungeons': [{'name': 'Mop Cupboard'}], 'settings': {'size': 'small'}}"),
               *after = blueprints_reroll(before, "map");
    assert_int_equal(after->blueprint->dungeon_count, 1);
    assert_string_equal(after->blueprint->dungeons[0].name, "Mop Cupboard");
    check_dungeon(after->blueprint, 0);
    assert_string_equal(blueprints_warnings(after), "");
}

static Game *example(void) {
    cw_error error;
    g_autoptr(Blueprint) given =
        cw_blueprint_open(test_source_path("examples/blueprints/tide-vault.json"), &error);
    assert_ok(given, error);
    return blueprints_game_of(given);
}

static void a_written_dungeon_is_won_and_explained(void **state) {
    (void)state;
    cw_error error;
    Game *game = example();
    assert_ok(audit_lint(game, &error) && audit_proof(game, &error) && audit_win(game, &error), error);
    g_auto(cw_buffer) spoiler = output_spoiler(game), dot = cw_blueprint_dot(game->blueprint),
                      metrics = cw_game_metrics(game);
    g_auto(GStrv) throws = g_strsplit(pool_strndup(test_memory(), (char *)spoiler.data, spoiler.size),
                                      "Press A at the water valve", -1);
    assert_int_equal(g_strv_length(throws) - 1, 2);
    assert_contains(pool_strndup(test_memory(), (char *)dot.data, dot.size), "while on");
    assert_contains(pool_strndup(test_memory(), (char *)metrics.data, metrics.size), "\"dungeons\": 1");
}

static void neither_the_way_nor_the_boss_can_do_without_a_switch(void **state) {
    (void)state;
    static const char *const rooms[] = {"porch", "den"};
    for (size_t i = 0; i < G_N_ELEMENTS(rooms); i++) {
        Game *game = example();
        const GbsScene *scene = game->scenes[blueprint_find(game->blueprint, LIST_ROOMS, rooms[i])].scene;
        for (int actor = 0; actor < scene->actor_count; actor++)
            if (g_str_has_prefix(scene->actors[actor]->name, "Water valve"))
                scene->actors[actor]->script = gbs_script_new(game->project);
        g_autoptr(Proof) proof = proof_run(game->project, NULL, NULL);
        assert_int_equal(proof->verdict, PROOF_REFUTED);
    }
}

static void faults_are_named(void **state) {
    (void)state;
#define ROOMS(a, b)                                                                                          \
    "'rooms': ['s', {'id': 'a', 'dungeon': 'd'" a "}, {'id': 'b', 'dungeon': 'd'" b "}, 'g'], 'goal': 'g', "
#define SWITCH ", 'switch': true"
#define LINKS(way_in, inner)                                                                                 \
    "'links': [{'from': 's', 'to': 'a'" way_in "}, {'from': 'a', 'to': 'b'" inner                            \
    "}, {'from': 'b', 'to': 'g'}]"
    static const char *const cases[][2] = {
        {ROOMS("", SWITCH) LINKS("", ", 'while': 'on'"), "no player can come to it in that state"},
        {ROOMS(SWITCH, "") LINKS(", 'while': 'on'", ""), "joins two rooms of one dungeon"},
        {ROOMS(SWITCH, "") LINKS("", ", 'while': 'on', 'one_way': true"), "is not one-way"},
        {ROOMS(SWITCH, "") LINKS("", ", 'while': 'high'"), "there are off, on"},
        {"'rooms': [{'id': 's', 'switch': true}, 'g']", "needs a \"dungeon\""},
        {ROOMS("", "") LINKS("", "") ", 'dungeons': [{'id': 'd', 'entrance': 's'}]", "not one of its rooms"},
        {ROOMS("", "") LINKS("", "") ", 'dungeons': [{'id': 'd', 'switch': {'sprite': 'chest'}}]",
         "not tagged \"switch\""},
        {ROOMS("", "") LINKS("", "") ", 'keys': [{'id': 'k', 'in': 'a'}], 'challenges': [{'kind': 'boss'}]",
         "no space for a key"},
        /* Whoever walks out at the back finds the way home shut. */
        {"'rooms': ['s', {'id': 'a', 'dungeon': 'd', 'switch': true}, {'id': 'b', 'dungeon': 'd'}, 'c', "
         "'g'], 'goal': 'g',"
         "'keys': [{'id': 'k', 'in': 's'}], 'links': [{'from': 's', 'to': 'a'}, {'from': 'a', 'to': 'b', "
         "'while': 'on'},"
         "{'from': 's', 'to': 'g', 'needs': 'k'}, {'from': 'b', 'to': 'c'}]",
         "is off when a player comes back"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cw_error error;
        assert_null(blueprints_try(pool_printf(test_memory(), "{%s}", cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_through_reverses_the_state),
        cmocka_unit_test(few_scenes_leave_fewer_dungeons),
        cmocka_unit_test(a_new_map_keeps_the_dungeon_and_its_name),
        cmocka_unit_test(a_written_dungeon_is_won_and_explained),
        cmocka_unit_test(neither_the_way_nor_the_boss_can_do_without_a_switch),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
