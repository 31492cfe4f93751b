/* Finding the way in generated games: Goal, the map, doors and gates. The menu's scripts are run as the
 * project has them, for every room and every goal. */
#include "blueprint/states.h"
#include "content/map/picture.h"
#include "gbs/model/event.h"
#include "generate/generator.h"
#include "support/blueprints.h"
#include "support/game_audit.h"
#include "support/test.h"

#include <stdlib.h>

/* The way to the key is short through the drop and the shortcut, but neither can be taken from the start. */
static const char TANGLE[] =
    "{'rooms': [{'id': 'a'}, {'id': 'b'}, {'id': 'c'}, {'id': 'd'}, {'id': 'e'}, {'id': 'f'}, {'id': 'g'}],"
    " 'links': [{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'c'}, {'from': 'c', 'to': 'd'},"
    "  {'from': 'd', 'to': 'e'}, {'from': 'e', 'to': 'a', 'one_way': true},"
    "  {'from': 'd', 'to': 'a', 'shortcut': true}, {'from': 'b', 'to': 'f', 'needs': 'lamp'},"
    "  {'from': 'f', 'to': 'g'}], 'keys': [{'id': 'lamp', 'in': 'e'}], 'start': 'a', 'goal': 'g'}";

enum { GAMES = 7 };
static const Game *games[GAMES];

static int make_games(void **state) {
    (void)state;
    games[0] = blueprints_game(TANGLE);
    games[1] = blueprints_game("{'seed': 41, 'settings': {'size': 'small'}}");
    for (int i = 2; i < GAMES; i++)
        games[i] = blueprints_game(
            pool_printf(test_memory(), "{'seed': %d, 'settings': {'shape': '%s'}}", i, SHAPE_NAMES[i - 2]));
    return 0;
}

/* Runs the events that the menu and the map are made of, up to a change of scene. */
typedef struct {
    const Game *game;
    uint8_t values[GBS_GLOBAL_COUNT];
    const char *words; /* the last that tell a way */
    const char *label; /* that is being jumped to */
    const GbsScene *scene;
    int frame;
} Player;

static uint8_t *variable(Player *player, const char *id) {
    return &player->values[atoi(id)];
}

static bool holds(Player *player, const GbsEvent *event) {
    if (event->command == GBS_IF_VALUE_COMPARE) {
        assert_string_equal(gbs_string(event, "operator"), "<=");
        return *variable(player, gbs_variable(event, "vectorX")) <=
               *variable(player, gbs_variable(event, "vectorY"));
    }
    int value = *variable(player, gbs_variable(event, "variable"));
    return event->command == GBS_IF_VALUE           ? value == gbs_int(event, "comparator")
           : event->command == GBS_IF_FLAGS_COMPARE ? value >> gbs_int(event, "flag") & 1
                                                    : (value != 0) == (event->command == GBS_IF_TRUE);
}

static void run(Player *player, const GbsScript *script);

static void run_event(Player *player, const GbsEvent *event) {
    switch (event->command) {
    case GBS_SET_VALUE:
        *variable(player, gbs_variable(event, "variable")) = (uint8_t)gbs_int(event, "value");
        break;
    case GBS_SET_TRUE:
    case GBS_SET_FALSE:
        *variable(player, gbs_variable(event, "variable")) = event->command == GBS_SET_TRUE;
        break;
    case GBS_ADD_FLAGS:
        *variable(player, gbs_variable(event, "variable")) |= (uint8_t)gbs_flag_bits(event);
        break;
    case GBS_VARIABLE_MATH:
        *variable(player, gbs_variable(event, "vectorX")) = *variable(player, gbs_variable(event, "vectorY"));
        break;
    case GBS_IF_TRUE:
    case GBS_IF_FALSE:
    case GBS_IF_VALUE:
    case GBS_IF_VALUE_COMPARE:
    case GBS_IF_FLAGS_COMPARE:
        run(player, gbs_branch(event, holds(player, event) ? "true" : "false"));
        break;
    case GBS_GROUP:
        run(player, gbs_branch(event, "true"));
        break;
    case GBS_SWITCH:
        for (int i = 0; i < gbs_int(event, "choices"); i++)
            if (gbs_case_value(event, i) == *variable(player, gbs_variable(event, "variable")))
                player->words = gbs_page(gbs_case_branch(event, i)->first, 0);
        break;
    case GBS_GOTO_LABEL:
        player->label = gbs_string(event, "label");
        break;
    case GBS_SWITCH_SCENE:
        player->scene = gbs_find_scene(event->project, gbs_string(event, "sceneId"));
        break;
    case GBS_ACTOR_SET_FRAME:
        player->frame = gbs_int(event, "frame");
        break;
    default:
        break;
    }
}

static void run(Player *player, const GbsScript *script) {
    for (const GbsEvent *event = script->first; event && !player->scene; event = event->next)
        if (!player->label)
            run_event(player, event);
        else if (event->command == GBS_DEFINE_LABEL)
            player->label = NULL;
}

static const GbsScript *find_group(const GbsScript *script, const char *label) {
    for (const GbsEvent *event = script->first; event; event = event->next) {
        if (event->command == GBS_GROUP &&
            g_strcmp0(json_string_value(json_object_get(event->args, "__label")), label) == 0)
            return gbs_branch(event, "true");
        const GbsScript *found = find_group(gbs_branch(event, "true"), label);
        for (int i = 0; !found && event->command == GBS_SWITCH && i < gbs_int(event, "choices"); i++)
            found = find_group(gbs_case_branch(event, i), label);
        if (found)
            return found;
    }
    return NULL;
}

static void choose_in_menu(Player *player, int room, const char *item) {
    const GbsScript *entry = player->game->scenes[room].scene->script;
    player->scene = NULL, player->words = NULL;
    run(player, find_group(entry, "The way to each goal"));
    run(player, find_group(entry, "This place on the map"));
    run(player, find_group(player->game->screens.title->script, item));
    if (g_str_equal(item, "Map"))
        run(player, entry);
}

/* A latch or a challenge can be dealt with from its own side. */
static bool can_take(Player *player, int index, int room) {
    const Blueprint *blueprint = player->game->blueprint;
    const Link *link = &blueprint->links[index];
    if ((link->one_way && link->rooms[1] == room) || link->open_while != NONE)
        return false;
    return !link_is_locked(link) || *variable(player, player->game->variables->opened[index]) ||
           (link->needs == NONE && link->rooms[link_latch_end(blueprint, link)] == room);
}

/* Whether doing as Goal says leads to the room. Of two like exits, one must. A dungeon's barriers are left to
 * the player. */
static bool follow_goal(Player player, int room, int goal, int patience) {
    static const char *const words[] = {"north", "east", "south", "west", "door", "down", "up"};
    const Game *game = player.game;
    choose_in_menu(&player, room, "Goal");
    if (!player.words || patience == 0 || strstr(player.words, "around"))
        return player.words && room == goal;
    if (strstr(player.words, "Barriers"))
        return room_is_in_dungeon(game->blueprint, room) &&
               (game->blueprint->rooms[room].dungeon == game->blueprint->rooms[goal].dungeon ||
                follow_goal(player, room_dungeon_approach(game->blueprint, room), goal, patience - 1));
    for (int i = 0; i < game->blueprint->rooms[room].link_count; i++) {
        int link = game->blueprint->rooms[room].links[i];
        if (!strstr(player.words, words[game->scenes[room].scenery->exits[i].kind]) ||
            !can_take(&player, link, room))
            continue;
        Player onward = player;
        if (game->variables->opened[link])
            *variable(&onward, game->variables->opened[link]) = true;
        if (follow_goal(onward, link_other_room(&game->blueprint->links[link], room), goal, patience - 1))
            return true;
    }
    return false;
}

static const char *flag_of(const Game *game, const RouteStep *step) {
    if (step->kind == STEP_KEY && room_has_boss(game->blueprint, step->room))
        return game->variables->solved[game->blueprint->rooms[step->room].challenge];
    return step->kind == STEP_LINK   ? game->variables->opened[step->subject]
           : step->kind == STEP_CLUE ? game->variables->clue[game->blueprint->keys[step->subject].challenge]
                                     : game->variables->found[step->subject];
}

/* From each room that the route has been through, and each next to those that is open. */
static void check_goal(Player *player, const bool *seen, int goal) {
    const Blueprint *blueprint = player->game->blueprint;
    for (int room = 0; room < blueprint->room_count; room++) {
        bool may_be_here = seen[room];
        for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
            const Link *link = room_link(blueprint, room, i);
            may_be_here |= seen[link_other_room(link, room)] && !link_is_locked(link) && !link->one_way;
        }
        if (may_be_here && !follow_goal(*player, room, goal, blueprint->room_count))
            fail_msg("%s: Goal does not lead from %s to %s", blueprint->title, room_id(blueprint, room),
                     room_id(blueprint, goal));
    }
}

/* Before a room is entered, Goal must lead to each task that is due there. */
static void do_tasks(Player *player, const bool *seen, int room) {
    const Game *game = player->game;
    const Staging *staging = game->cast->staging;
    for (int i = 0, setter = NONE; i < staging->count; i++) {
        const StagedBeat *task = &staging->beats[i];
        setter = i > 0 && !staging_is_with_next(staging, i - 1) ? i - 1 : setter;
        if (task->actor == NONE || task->point->room != room || seen[room])
            continue;
        *variable(player, game->variables->played[setter]) = true;
        for (const StagedBeat *other = staging->beats; other < staging->beats + staging->count; other++) {
            if (other->actor == NONE || other->point != task->point)
                continue;
            *variable(player, game->variables->done[other->actor]) = other != task;
        }
        check_goal(player, seen, game->blueprint->actors[task->actor].room);
        *variable(player, game->variables->done[task->actor]) = true;
    }
}

static void goal_gives_a_way_that_can_be_walked(void **state) {
    (void)state;
    for (int i = 0; i < 2 * GAMES; i++) {
        const Game *game = games[i / 2];
        const Blueprint *blueprint = game->blueprint;
        const Route *route = &game->progression->route;
        bool lifts_bars = i % 2, *seen = pool_array(test_memory(), bool, (size_t)blueprint->room_count);
        Player player = {.game = game};
        for (const RouteStep *step = route->steps; step < route->steps + route->step_count; step++) {
            const char *flag = flag_of(game, step);
            const Link *link = step->kind == STEP_LINK ? &blueprint->links[step->subject] : NULL;
            seen[step->room] = true;
            if (link)
                do_tasks(&player, seen, link_other_room(link, step->room));
            if (!link || (link->needs != NONE && !*variable(&player, flag)))
                check_goal(&player, seen, step->room);
            if (flag && (lifts_bars || !link || !link->shortcut))
                *variable(&player, flag) = true;
        }
        check_goal(&player, seen, blueprint->goal);
    }
}

static int count_frames(Player *player, const GbsScene *page, MapFrame frame, const GbsActor **last) {
    int count = 0;
    for (int i = 0; page && i < page->actor_count; i++) {
        player->scene = NULL, player->frame = MAP_UNSEEN;
        run(player, page->actors[i]->start_script);
        count += player->frame == (int)frame;
        *last = player->frame == (int)frame ? page->actors[i] : *last;
    }
    return count;
}

static const GbsActor *find_hero(Player *player, int room) {
    const GbsActor *hero = NULL;
    choose_in_menu(player, room, "Map");
    assert_int_equal(count_frames(player, player->scene, MAP_HERE, &hero), 1);
    return hero;
}

static void the_map_fills_in_and_shows_where_you_are(void **state) {
    (void)state;
    for (int i = 0; i < GAMES; i++) {
        const Blueprint *blueprint = games[i]->blueprint;
        for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++) {
            const Room *from = &blueprint->rooms[link->rooms[0]], *to = &blueprint->rooms[link->rooms[1]];
            Player player = {.game = games[i]};
            const GbsActor *before = find_hero(&player, link->rooms[0]), *seen = NULL;
            assert_int_equal(count_frames(&player, before->scene, MAP_SEEN, &seen), 0);
            const GbsActor *after = find_hero(&player, link->rooms[1]);
            if (room_is_interior(to))
                assert_ptr_equal(before, after);
            if (link->way != WAY_EDGE || before->scene != after->scene)
                continue;
            assert_int_equal(CLAMP(after->x - before->x, -1, 1), to->x - from->x);
            assert_int_equal(CLAMP(after->y - before->y, -1, 1), to->y - from->y);
            assert_int_equal(count_frames(&player, after->scene, MAP_SEEN, &seen) +
                                 count_frames(&player, after->scene, MAP_GOAL_SEEN, &seen),
                             1);
            assert_ptr_equal(seen, before);
        }
    }
}

static bool answers(const GbsScene *scene, TilePoint door) {
    for (int i = 0; i < scene->trigger_count; i++)
        if (scene->triggers[i]->x == door.x && scene->triggers[i]->y == door.y)
            return !gbs_is_wall(scene, door.x, door.y) &&
                   scene->triggers[i]->script->last->command == GBS_TEXT;
    for (int i = 0; i < scene->actor_count; i++)
        if (scene->actors[i]->x == door.x && scene->actors[i]->y == door.y + 2)
            return true;
    return false;
}

static void every_drawn_door_answers(void **state) {
    (void)state;
    int doors = 0;
    for (int i = 0; i < GAMES; i++)
        for (const RoomScene *room = games[i]->scenes;
             room < games[i]->scenes + games[i]->blueprint->room_count; room++)
            for (int door = 0; door < room->scenery->shut_door_count; door++, doors++)
                if (!answers(room->scene, room->scenery->shut_doors[door]))
                    fail_msg("a door of %s is silent", room->scene->name);
    assert_true(doors >= 20);
}

static void gates_suit_their_regions(void **state) {
    (void)state;
    const cw_generator *generator = blueprints_generator();
    for (uint64_t seed = 1; seed <= 30; seed++) {
        g_autoptr(Blueprint) blueprint = cw_blueprint_new(seed);
        const Progression *progression = generator_complete(generator, blueprint, 0, NULL);
        const Cast *cast = cast_new(blueprint->memory, blueprint, progression, generator->library, NULL);
        for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++) {
            if (link->needs == NONE)
                continue;
            const ArtEntry *gate = library_sprite(generator->library, cast->keys[link->needs].gate->kind);
            if (art_value(gate, "regions"))
                assert_contains(art_value(gate, "regions"),
                                plan_look(blueprint, generator->library, link->rooms[0])->like);
            assert_true(link->way == WAY_EDGE || g_strcmp0(art_value(gate, "ground"), "water") != 0);
        }
    }
}

static int count_actors_called(const GbsScene *scene, const char *name) {
    int count = 0;
    for (int i = 0; i < scene->actor_count; i++)
        count += g_str_has_prefix(scene->actors[i]->name, name);
    return count;
}

static void a_tool_is_seen_and_so_is_the_end_of_the_way(void **state) {
    (void)state;
    int rooms = 0, shots = 0, ropes = 0;
    for (int i = 0; i < GAMES; i++)
        for (int room = 0; room < games[i]->blueprint->room_count; room++, rooms++) {
            shots += count_actors_called(games[i]->scenes[room].scene, "Tool's shot");
            ropes += count_actors_called(games[i]->scenes[room].scene, "Rope barrier") > 0;
        }
    assert_in_range(shots, rooms * 9 / 10, rooms);
    assert_true(ropes >= GAMES / 2);
}

/* The palette tells water from land. */
static void a_whirlpool_lies_in_water(void **state) {
    (void)state;
    const Game *game = blueprints_game(
        "{'regions': [{'id': 'town', 'look': 'town'}], 'rooms': [{'id': 'a', 'at': [0, 0]}, {'id': 'b', "
        "'at': [1, 0]}, {'id': 'c', 'at': [2, 0]}], 'links': [{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': "
        "'c', 'needs': 'raft'}], 'keys': [{'id': 'raft', 'in': 'b'}], 'start': 'a', 'goal': 'c'}");
    const Scenery *scenery = game->scenes[1].scenery;
    TilePoint gate = scenes_exit(game->scenes, game->blueprint, 1, 1)->gate;
    const Palette *under =
        &scenery->palettes[scenery->tile_palettes[gate.y * scenery->width + gate.x + 1] - '0'];
    const Tileset *town = library_region(game->library, "town")->tileset;
    const Piece *water = town->parts[TERRAIN_WATER][PART_MIDDLE].items[0];
    assert_memory_equal(under, &town->palettes[water->tiles[0].palette], sizeof *under);
    cw_error error;
    assert_ok(audit_proof((Game *)game, &error), error);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goal_gives_a_way_that_can_be_walked),
        cmocka_unit_test(the_map_fills_in_and_shows_where_you_are),
        cmocka_unit_test(every_drawn_door_answers),
        cmocka_unit_test(gates_suit_their_regions),
        cmocka_unit_test(a_tool_is_seen_and_so_is_the_end_of_the_way),
        cmocka_unit_test(a_whirlpool_lies_in_water),
    };
    return cmocka_run_group_tests(tests, make_games, NULL);
}
