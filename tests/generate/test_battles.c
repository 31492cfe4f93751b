/* Battles: the simple players against the rules, and then against the ROM, where they see only the screen. */
#include "cartwright/emu.h"
#include "engine/world/host.h"
#include "gbs/model/event.h"
#include "generate/challenges/duel.h"
#include "support/blueprints.h"
#include "support/game_audit.h"
#include "support/test.h"

#define text_of(...) pool_printf(test_memory(), __VA_ARGS__)

/* ---- The rules ---- */

static void check_outcomes(const Duel *duel) {
    DuelResult careful = duel_play(duel, PLAYER_CAREFUL, 1, 0);
    assert_true(careful.won);
    for (unsigned wares = 0; wares < 1U << WARE_COUNT; wares++) {
        assert_true(duel_play(duel, PLAYER_CAREFUL, 1, wares).won);
        assert_int_equal(duel_play(duel, PLAYER_MASHER, DUEL_MOST_HEARTS, wares).health, 0);
        for (DuelPlayer player = PLAYER_OBEDIENT; player <= PLAYER_OBEDIENT_WARY; player++)
            assert_int_equal(duel_play(duel, player, DUEL_MOST_HEARTS, wares).won,
                             !duel_is_late(&duel->terms));
    }
}

static void simple_players_fare_as_they_should_on_any_terms(void **state) {
    (void)state;
    Rng random = rng_stream(1, "duels");
    for (int kind = 0; kind < 2 + DUEL_MOST_ROUNDS; kind++)
        for (int tools = 0; tools <= DUEL_MOST_TOOLS; tools++)
            for (int percent = 0; percent <= 100; percent += 10) {
                DuelTerms terms = {kind < 2 ? kind + 1 : kind - 1, tools, percent, kind >= 2,
                                   percent % 20 == 0};
                Duel duel = duel_make(&random, &terms);
                check_outcomes(&duel);
            }
}

static void bosses_differ_in_length_and_from_phase_to_phase(void **state) {
    (void)state;
    unsigned lengths = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        Rng random = rng_stream(seed, "boss");
        Duel duel = duel_make(&random, &(DuelTerms){2 + (int)seed % 2, 3, 100, true, false});
        lengths |= 1U << duel_play(&duel, PLAYER_CAREFUL, 1, 0).move_count;
        assert_memory_not_equal(duel.rounds[0].cycle, duel.rounds[1].cycle, sizeof duel.rounds[0].cycle);
    }
    assert_true(__builtin_popcount(lengths) >= 8);
}

/* ---- A cartridge that begins at any of a game's battles ---- */

#define WHICH "511"

typedef struct {
    Game *game;
    const CompiledGame *rom;
    const GbsScene *porch;
} Cartridge;

static bool enters_battle(const Game *game, const GbsScript *script) {
    const GbsEvent *last = script->last;
    return last && last->command == GBS_SWITCH_SCENE &&
           g_str_equal(gbs_find_scene(game->project, gbs_string(last, "sceneId"))->folder, "Battles");
}

static const GbsScript *way_into(const Game *game, int challenge) {
    const GbsScene *room = game->scenes[game->blueprint->challenges[challenge].room].scene;
    for (int i = 0; i < room->actor_count; i++)
        if (enters_battle(game, room->actors[i]->script) &&
            g_ascii_strncasecmp(room->actors[i]->name, game->cast->challenges[challenge].host->name, 3) == 0)
            return room->actors[i]->script;
    fail_msg("nobody starts the battle in %s", room->name);
    return NULL;
}

static bool is_battle(const Game *game, int challenge) {
    return game->blueprint->challenges[challenge].needs->weakness;
}

/* Select starts the battle whose challenge is in the variable WHICH, and Start calls on the innkeeper. */
static Cartridge make_cartridge(const char *blueprint) {
    Game *game = blueprints_game(blueprint);
    cw_error error;
    assert_ok(audit_lint(game, &error), error);
    GbsScene *porch = gbs_add_blank_scene(game->project, "Porch", 20, 18);
    gbs_set_start(porch, 4, 4, GBS_DOWN);
    GbsScript *select = gbs_on_button(porch->script, GBS_BUTTON_SELECT);
    for (int i = 0; i < game->blueprint->challenge_count; i++)
        if (is_battle(game, i))
            gbs_append_copy(gbs_then(gbs_if_value(select, WHICH, "==", i)), way_into(game, i));
    int keeper = actors_next(game->blueprint, ACTOR_INNKEEPER, NONE, NONE);
    const GbsScene *inn = keeper == NONE ? NULL : game->scenes[game->blueprint->actors[keeper].room].scene;
    for (int i = 0; inn && i < inn->actor_count; i++)
        if (g_str_equal(inn->actors[i]->name, game->cast->actors[keeper].who->name))
            gbs_append_copy(gbs_on_button(porch->script, GBS_BUTTON_START), inn->actors[i]->script);
    CompiledGame *rom = cw_build(game->project, &error);
    assert_ok(rom, error);
    return (Cartridge){game, pool_adopt(test_memory(), rom, (GDestroyNotify)cw_rom_free), porch};
}

/* Seven tools that every player has by the end, one that is optional, and a pair. */
#define MANY_TOOLS                                                                                           \
    "{'seed': 4, 'rooms': [{'id': 'a'}, {'id': 'b'}, {'id': 'c'}, {'id': 'd'}, {'id': 'e'}, {'id': 'f'}, "   \
    "{'id': 'g'}, {'id': 'h'}, {'id': 'side'}, {'id': 'nook'}], 'start': 'a', 'goal': 'h', 'links': ["       \
    "{'from': 'a', 'to': 'b', 'needs': 'lamp'}, {'from': 'b', 'to': 'c', 'needs': 'fan'}, "                  \
    "{'from': 'c', 'to': 'd', 'needs': 'pickaxe'}, {'from': 'd', 'to': 'e', 'needs': 'broom'}, "             \
    "{'from': 'e', 'to': 'f', 'needs': 'pass'}, {'from': 'f', 'to': 'g', 'needs': 'sickle'}, "               \
    "{'from': 'g', 'to': 'h', 'needs': 'bucket'}, {'from': 'c', 'to': 'side'}, "                             \
    "{'from': 'side', 'to': 'nook', 'needs': 'ladder'}], 'keys': [{'id': 'lamp', 'in': 'a'}, "               \
    "{'id': 'fan', 'in': 'b'}, {'id': 'pickaxe', 'in': 'c'}, {'id': 'broom', 'in': 'd'}, "                   \
    "{'id': 'pass', 'in': 'e'}, {'id': 'sickle', 'in': 'f'}, {'id': 'bucket', 'in': 'g'}, "                  \
    "{'id': 'ladder', 'in': 'side'}], 'challenges': [{'key': 'broom', 'rounds': 2}]}"

enum { CARTRIDGES = 3 };

static const Cartridge *cartridge_number(int number) {
    static const char *const blueprints[CARTRIDGES] = {
        MANY_TOOLS, "{'seed': 2}", "{'seed': 7, 'settings': {'size': 'small', 'battles': 'many'}}"};
    static Cartridge cartridges[CARTRIDGES];
    if (!cartridges[number].game)
        cartridges[number] = make_cartridge(blueprints[number]);
    return &cartridges[number];
}

typedef struct {
    const Cartridge *cartridge;
    const Game *game;
    cw_emu *emu;
    WorldState *state;
    bool saw_hurt, saw_victory;
} Fight;

static uint8_t *variable(const Fight *fight, const char *id) {
    return &fight->state->variables[compiled_global_slot(fight->cartridge->rom, id)];
}

static void press(const Fight *fight, unsigned button) {
    cw_emu_step(fight->emu, 3, button);
    cw_emu_step(fight->emu, 3, 0);
}

static const CompiledScene *scene_of(const Fight *fight) {
    return &fight->cartridge->rom->scenes[fight->state->scene_index];
}

/* The body of the visible actor whose sprite has that name; or NULL. */
static const WorldBody *shown(const Fight *fight, const char *sprite) {
    const CompiledScene *scene = scene_of(fight);
    for (int i = 0; i < scene->actor_count; i++)
        if (!(fight->state->bodies[i + 1].flags & WORLD_BODY_HIDDEN) &&
            g_str_equal(gbs_find_asset(fight->game->project, GBS_SPRITE, scene->actors[i]->sprite_id)->name,
                        sprite))
            return &fight->state->bodies[i + 1];
    return NULL;
}

static int shown_obstacle(const Fight *fight) {
    for (int key = 0; key < fight->game->blueprint->key_count; key++)
        if (shown(fight, fight->game->cast->keys[key].gate->kind))
            return key;
    return NONE;
}

static bool is_in(const Fight *fight, const char *pose) {
    return g_str_has_prefix(scene_of(fight)->scene->name, pose);
}

static const StoryThing *foe_of(const Fight *fight) {
    return fight->game->cast->challenges[*variable(fight, WHICH)].host;
}

/* Reads on to the next menu. False if the battle is over first. */
static bool await_menu(Fight *fight) {
    const WorldBox *box = &fight->state->view.box;
    for (int presses = 0; presses < 2000; presses++) {
        bool is_settled = fight->state->phase == WORLD_PLAYING;
        if (is_settled && !fight->state->pushed_count && !fight->state->script.next.bank)
            return false;
        if (!fight->state->pushed_count && scene_of(fight)->scene != fight->cartridge->porch &&
            !g_str_equal(scene_of(fight)->scene->folder, "Battles"))
            return false;
        if (box->stage == WORLD_BOX_READY && (box->flags & WORLD_BOX_MENU))
            return true;
        fight->saw_hurt |= is_in(fight, "Hurt");
        if (is_settled && is_in(fight, "Victory") && box->stage != WORLD_BOX_CLOSED) {
            assert_null(shown(fight, foe_of(fight)->kind));
            fight->saw_victory = true;
        }
        press(fight, box->stage && !(box->flags & WORLD_BOX_MENU) ? CW_BUTTON_B : 0);
    }
    fail_msg("the battle hangs");
    return false;
}

/* Its place in the open menu, or NONE. */
static int item_named(const Fight *fight, const char *label) {
    g_auto(GStrv) items = g_strsplit((const char *)fight->state->view.box.text, "\n", -1);
    for (int i = 0; items[i]; i++)
        if (g_str_equal(items[i], label))
            return i;
    return NONE;
}

static void choose(const Fight *fight, const char *label) {
    int item = item_named(fight, label);
    if (item == NONE)
        fail_msg("no \"%s\" in \"%s\"", label, fight->state->view.box.text);
    while (item-- > 0)
        press(fight, CW_BUTTON_DOWN);
    press(fight, CW_BUTTON_A);
}

static Fight switch_on(const Cartridge *cartridge, int health, unsigned wares) {
    const cw_buffer *rom = cw_rom_bytes(cartridge->rom);
    Fight fight = {cartridge, cartridge->game,
                   .emu = pool_adopt(test_memory(), cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL),
                                     (GDestroyNotify)cw_emu_free)};
    cw_emu_step(fight.emu, 90, 0);
    size_t size = 0;
    fight.state =
        (WorldState *)(cw_emu_memory(fight.emu, CW_MEMORY_WORK, &size) + WORLD_STATE_ADDRESS - 0xC000);
    const Variables *variables = fight.game->variables;
    *variable(&fight, variables->hearts) =
        (uint8_t)(DUEL_FIRST_HEARTS + actors_count_hearts(fight.game->blueprint));
    *variable(&fight, variables->health) = (uint8_t)health;
    for (int ware = 0; ware < WARE_COUNT; ware++)
        if (wares_have(wares, ware))
            *variable(&fight, variables->owned[ware]) = 1;
    return fight;
}

static void begin(Fight *fight, int challenge) {
    cw_emu_step(fight->emu, 30, 0);
    *variable(fight, WHICH) = (uint8_t)challenge;
    press(fight, CW_BUTTON_SELECT);
}

/* What the pictures say. They must be clear of the menu, and agree with each other. */
static DuelTurn read_screen(const Fight *fight) {
    const WorldBody *intent = shown(fight, "intent");
    assert_non_null(intent);
    DuelTurn turn = {(Stance)intent->frame, shown_obstacle(fight)};
    assert_int_equal(turn.tool != NONE, stance_has_obstacle(turn.stance));
    assert_int_equal(is_in(fight, "Wind-up"), stance_winds_up(turn.stance));
    for (int body = 0; body <= scene_of(fight)->actor_count; body++)
        assert_true(fight->state->bodies[body].pixel_y + 8 <= fight->state->view.window.y);
    return turn;
}

static int uses_shown(const Fight *fight) {
    return shown(fight, "uses") ? shown(fight, "uses")->frame : 0;
}

/* Gives the number of moves. */
static int play(Fight *fight, DuelPlayer player) {
    int moves = 0;
    for (; await_menu(fight); moves++) {
        assert_true(moves < DUEL_MOST_TURNS);
        DuelTurn turn = read_screen(fight);
        int move = duel_choose(player, &turn, uses_shown(fight));
        choose(fight, move == MOVE_ATTACK  ? "Attack"
                      : move == MOVE_GUARD ? "Guard"
                                           : fight->game->cast->keys[turn.tool].item->label);
    }
    return moves;
}

/* ---- On the ROM ---- */

static void check_win(const Fight *fight, int index, int health) {
    const Variables *variables = fight->game->variables;
    const Challenge *challenge = &fight->game->blueprint->challenges[index];
    assert_true(fight->saw_hurt && fight->saw_victory);
    assert_ptr_equal(scene_of(fight)->scene, fight->cartridge->porch);
    int left = *variable(fight, variables->health);
    if (challenge->key != NONE)
        assert_int_equal(*variable(fight, variables->held[challenge->key]), 1);
    if (challenge->link != NONE && !wares_in_game(fight->game->blueprint))
        health = *variable(fight, variables->hearts);
    else if (challenge->link != NONE)
        assert_int_equal(*variable(fight, variables->coins), COINS_IN_A_PURSE);
    if (variables->owned[WARE_HAMPER] && *variable(fight, variables->owned[WARE_HAMPER]))
        health = MAX(health, DUEL_FIRST_HEARTS);
    assert_int_equal(left, health);
}

static void check_player(const Cartridge *cartridge, int challenge, DuelPlayer player, int health,
                         unsigned wares) {
    const Game *game = cartridge->game;
    Duel duel = duel_of(game->blueprint, game->progression, challenge);
    int full = DUEL_FIRST_HEARTS + actors_count_hearts(game->blueprint);
    DuelResult expected = duel_play(&duel, player, duel.terms.is_boss ? full : health, wares);
    Fight fight = switch_on(cartridge, health, wares);
    begin(&fight, challenge);
    assert_int_equal(play(&fight, player), expected.move_count);
    bool won = *variable(&fight, game->variables->solved[challenge]);
    assert_int_equal(won,
                     player == PLAYER_CAREFUL || (player != PLAYER_MASHER && !duel_is_late(&duel.terms)));
    if (won) {
        check_win(&fight, challenge, expected.health);
        return;
    }
    int entry = progression_zone(game->progression, game->blueprint->challenges[challenge].room)->entry;
    assert_contains(scene_of(&fight)->scene->name, game->scenes[entry].scene->name);
    assert_int_equal(*variable(&fight, game->variables->health), DUEL_WAKING_HEARTS);
}

static void simple_players_fare_the_same_on_the_rom(void **state) {
    (void)state;
    int pairs = 0;
    for (int number = 0; number < TEST_SAMPLE(CARTRIDGES, 1); number++) {
        const Cartridge *cartridge = cartridge_number(number);
        const Blueprint *blueprint = cartridge->game->blueprint;
        int most = DUEL_FIRST_HEARTS + actors_count_hearts(blueprint);
        for (int i = 0; i < blueprint->challenge_count; i++) {
            if (!is_battle(cartridge->game, i))
                continue;
            pairs += blueprint->challenges[i].rounds == 2 && !challenge_is_last(&blueprint->challenges[i]);
            check_player(cartridge, i, PLAYER_CAREFUL, 1, 0);
            check_player(cartridge, i, PLAYER_CAREFUL, 1, wares_in_game(blueprint));
            check_player(cartridge, i, PLAYER_MASHER, most, wares_in_game(blueprint));
            check_player(cartridge, i, PLAYER_OBEDIENT, DUEL_FIRST_HEARTS, 0);
            check_player(cartridge, i, PLAYER_OBEDIENT_WARY, most, wares_in_game(blueprint));
        }
    }
    assert_true(pairs > 0);
}

static int last_battle(const Game *game) {
    return game->blueprint->rooms[game->blueprint->goal].challenge;
}

/* From the battle's menu, or through "More". False if it is not offered. */
static bool use_tool(Fight *fight, int key) {
    const char *label = fight->game->cast->keys[key].item->label;
    bool is_listed = item_named(fight, label) != NONE;
    if (!is_listed)
        for (choose(fight, "More"); await_menu(fight) && item_named(fight, label) == NONE;
             choose(fight, "Something else"))
            if (item_named(fight, "Attack") != NONE)
                return false;
    choose(fight, label);
    return true;
}

static DuelAction action_for(const Game *game, const DuelTurn *turn, int key) {
    if (key == turn->tool)
        return DUEL_CLEAR;
    if (key == game->blueprint->challenges[last_battle(game)].weakness)
        return DUEL_WEAKNESS;
    const char *id = game->blueprint->keys[key].entry.id;
    return strstr("lamp pass", id) ? DUEL_STUN : strstr("pickaxe sickle", id) ? DUEL_STRIKE : DUEL_PUSH;
}

static void every_owned_tool_is_offered_and_has_its_own_effect(void **state) {
    (void)state;
    const Cartridge *cartridge = cartridge_number(0);
    const Game *game = cartridge->game;
    const Variables *variables = game->variables;
    for (int tries = 0; tries < 3 * game->blueprint->key_count; tries++) {
        int key = tries / 3;
        Fight fight = switch_on(cartridge, DUEL_FIRST_HEARTS, 0);
        *variable(&fight, variables->held[key]) = 1;
        begin(&fight, last_battle(game));
        for (int guards = tries % 3; await_menu(&fight) && guards > 0; guards--)
            choose(&fight, "Guard");
        DuelTurn turn = read_screen(&fight);
        int health = *variable(&fight, variables->health), hearts = *variable(&fight, variables->foe_hearts);
        assert_true(use_tool(&fight, key));
        DuelOutcome outcome = duel_resolve(turn.stance, action_for(game, &turn, key), 0);
        assert_true(await_menu(&fight));
        assert_int_equal(*variable(&fight, variables->health), health - outcome.taken);
        assert_int_equal(*variable(&fight, variables->foe_hearts), hearts - outcome.dealt);
        assert_int_equal(uses_shown(&fight), DUEL_TOOL_USES - 1);
    }
    Fight fight = switch_on(cartridge, DUEL_FIRST_HEARTS, 0);
    begin(&fight, last_battle(game));
    assert_true(await_menu(&fight));
    assert_false(use_tool(&fight, blueprint_find(game->blueprint, LIST_KEYS, "ladder")));
}

static void a_tool_with_no_uses_left_costs_no_turn(void **state) {
    (void)state;
    const Cartridge *cartridge = cartridge_number(0);
    const Game *game = cartridge->game;
    Fight fight = switch_on(cartridge, DUEL_FIRST_HEARTS, 0);
    begin(&fight, last_battle(game));
    assert_true(await_menu(&fight));
    *variable(&fight, game->variables->uses) = 0;
    size_t count = (size_t)cartridge->rom->variable_count;
    uint8_t *before = pool_copy(test_memory(), fight.state->variables, count);
    choose(&fight, game->cast->keys[blueprint_find(game->blueprint, LIST_KEYS, "bucket")].item->label);
    assert_true(await_menu(&fight));
    before[compiled_global_slot(cartridge->rom, game->variables->choice)] =
        *variable(&fight, game->variables->choice);
    assert_memory_equal(before, fight.state->variables, count);
}

/* After a move that does not clear it, an obstacle stays until a line has said where it goes. */
static void an_obstacle_never_just_vanishes(void **state) {
    (void)state;
    const Cartridge *cartridge = cartridge_number(0);
    Fight fight = switch_on(cartridge, DUEL_FIRST_HEARTS, 0);
    begin(&fight, last_battle(cartridge->game));
    while (await_menu(&fight) && shown_obstacle(&fight) == NONE)
        choose(&fight, "Guard");
    int key = shown_obstacle(&fight);
    assert_int_not_equal(key, NONE);
    choose(&fight, "Attack");
    const GbsEvent *last = NULL;
    for (; shown_obstacle(&fight) == key; press(&fight, CW_BUTTON_B))
        if (fight.state->view.box.stage == WORLD_BOX_READY)
            last = compiled_place_at(cartridge->rom, world_address(fight.state->script.next) - 1)->event;
    assert_non_null(last);
    g_autofree char *start = g_strdelimit(g_strdup(gbs_page(last, 0)), "\n", ' ');
    bool is_told = false;
    const char *id = NULL;
    json_t *line = NULL;
    json_object_foreach(story_lines(cartridge->game->cast->tale), id, line) {
        is_told |= (strstr(id, "/cover_left") || strstr(id, "/hurl_lands")) &&
                   g_str_has_prefix(json_string_value(line), start);
    }
    assert_true(is_told);
}

static void wounds_last_until_the_inn(void **state) {
    (void)state;
    const Cartridge *cartridge = cartridge_number(1);
    const Variables *variables = cartridge->game->variables;
    Fight fight = switch_on(cartridge, DUEL_FIRST_HEARTS, 0);
    begin(&fight, last_battle(cartridge->game));
    while (await_menu(&fight) && *variable(&fight, variables->health) == DUEL_FIRST_HEARTS)
        choose(&fight, "Attack");
    int left = *variable(&fight, variables->health);
    for (int visit = 0; visit < 2; visit++) {
        assert_int_equal(shown(&fight, "meter")->frame, MIN(left, 4));
        choose(&fight, "Flee");
        assert_false(await_menu(&fight));
        assert_int_equal(*variable(&fight, variables->health), left);
        cw_emu_step(fight.emu, 30, 0);
        press(&fight, visit == 0 ? CW_BUTTON_SELECT : CW_BUTTON_START);
        assert_true(await_menu(&fight));
    }
    press(&fight, CW_BUTTON_A);
    assert_false(await_menu(&fight));
    assert_int_equal(*variable(&fight, variables->health), *variable(&fight, variables->hearts));
}

/* ---- The blueprint ---- */

#define TWO_SHOPS(first)                                                                                     \
    "{'seed': %d, 'rooms': [{'id': 'a'}, {'id': 'b'}, {'id': 'c'}, {'id': 'd'}, {'id': 'e'}], 'links': ["    \
    "{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'c'}, {'from': 'c', 'to': 'd'}, {'from': 'd', 'to': "     \
    "'e'}], 'actors': [{'kind': 'shopkeeper', 'in': 'b'" first "}, {'kind': 'shopkeeper', 'in': 'c'}, "      \
    "{'kind': 'coins'}, {'kind': 'coins'}, {'kind': 'coins'}]}"

static void shops_differ_within_a_game_and_between_games(void **state) {
    (void)state;
    uint64_t stocks = 0;
    for (int seed = 0; seed < 6; seed++) {
        const Actor *shops = blueprints_game(text_of(TWO_SHOPS(""), seed))->blueprint->actors;
        assert_int_equal(wares_sold_by(&shops[0]) ^ wares_sold_by(&shops[1]), (1U << WARE_COUNT) - 1);
        stocks |= 1ULL << wares_sold_by(&shops[0]);
    }
    assert_true(__builtin_popcountll(stocks) >= 4);
}

static void given_wares_are_kept_and_checked(void **state) {
    (void)state;
    const Game *game = blueprints_game(text_of(TWO_SHOPS(", 'wares': [' Helmet', 'TOOLBELT']"), 1));
    assert_int_equal(wares_sold_by(game->blueprint->actors), 1U << WARE_HELMET | 1U << WARE_BELT);
    cw_error error;
    assert_null(blueprints_try(text_of(TWO_SHOPS(", 'wares': ['helmut']"), 1), &error));
    assert_contains(error.message, "did you mean \"helmet\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simple_players_fare_as_they_should_on_any_terms),
        cmocka_unit_test(bosses_differ_in_length_and_from_phase_to_phase),
        cmocka_unit_test(simple_players_fare_the_same_on_the_rom),
        cmocka_unit_test(every_owned_tool_is_offered_and_has_its_own_effect),
        cmocka_unit_test(a_tool_with_no_uses_left_costs_no_turn),
        cmocka_unit_test(an_obstacle_never_just_vanishes),
        cmocka_unit_test(wounds_last_until_the_inn),
        cmocka_unit_test(shops_differ_within_a_game_and_between_games),
        cmocka_unit_test(given_wares_are_kept_and_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
