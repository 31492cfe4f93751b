/* The words of whole games. Each hint is read back from the project, and held against where the project's own
 * scripts hand things out. */
#include "blueprint/grid.h"
#include "blueprint/states.h"
#include "gbs/model/event.h"
#include "gbs/model/walk.h"
#include "generate/generator.h"
#include "generate/output/output.h"
#include "support/game_audit.h"
#include "support/test.h"

enum { GAMES = 12 };

static cw_generator *generator;
static Game *games[GAMES];

static int make_games(void **state) {
    (void)state;
    generator = cw_generator_new(NULL, NULL);
    for (int i = 0; i < GAMES; i++)
        if (!(games[i] = cw_generate(generator, (uint64_t)i + 1, NULL)))
            return 1;
    return 0;
}

static int free_games(void **state) {
    (void)state;
    for (int i = 0; i < GAMES; i++)
        cw_game_free(games[i]);
    cw_generator_free(generator);
    return 0;
}

static const char *lower(const char *text) {
    return pool_adopt(test_memory(), g_utf8_strdown(text, -1), g_free);
}

static bool gather_words(const GbsPlace *place, void *words) {
    for (int i = 0; place->event->command == GBS_TEXT && i < gbs_page_count(place->event); i++)
        g_string_append_printf(words, "%s ", gbs_page(place->event, i));
    return true;
}

/* In lower case, on one line. */
static const char *words_of(const GbsScript *script) {
    g_autoptr(GString) words = g_string_new(NULL);
    gbs_walk_script(&(GbsPlace){0}, script, gather_words, words);
    g_string_replace(words, "-\n", "-", 0);
    return lower(g_strdelimit(words->str, "\n", ' '));
}

typedef struct {
    const char *variable;
    const GbsScene *scene;
} Search;

static bool note_setter(const GbsPlace *place, void *data) {
    Search *search = data;
    if (place->event->command == GBS_SET_TRUE &&
        g_str_equal(gbs_variable(place->event, "variable"), search->variable)) {
        assert_true(!search->scene || search->scene == place->scene);
        search->scene = place->scene;
    }
    return true;
}

static bool note_way_in(const GbsPlace *place, void *data) {
    Search *search = data;
    if (place->event->command == GBS_SWITCH_SCENE &&
        g_str_equal(gbs_string(place->event, "sceneId"), search->variable) && !search->scene)
        search->scene = place->scene;
    return true;
}

static const GbsScene *search_project(const Game *game, GbsVisitor *visit, const char *wanted) {
    Search search = {wanted, NULL};
    for (int i = 0; i < game->project->scene_count; i++)
        if (!audit_is_twin(game, game->project->scenes[i]))
            gbs_walk_scene(game->project->scenes[i], visit, &search);
    assert_non_null(search.scene);
    return search.scene;
}

/* The one room in which a flag is set, or from which the battle that sets it is entered. */
static int room_that_sets(const Game *game, const char *flag) {
    const GbsScene *scene = search_project(game, note_setter, flag);
    while (scene->index - game->scenes[0].scene->index >= game->blueprint->room_count)
        scene = search_project(game, note_way_in, scene->id);
    return scene->index - game->scenes[0].scene->index;
}

static void check_direction(const Game *game, const char *words, int from, int to) {
    const Room *here = grid_position_of(game->blueprint, from),
               *there = grid_position_of(game->blueprint, to);
    int dx = there->x - here->x, dy = there->y - here->y;
    const char *const names[] = {"\\bnorth\\b", "\\beast\\b", "\\bsouth\\b", "\\bwest\\b"};
    const int gains[] = {-dy, dx, dy, -dx};
    for (int way = 0; way < 4; way++) {
        bool said = g_regex_match_simple(names[way], words, 0, 0);
        if (said ? gains[way] <= 0 : gains[way] > 0 && gains[way] >= MAX(abs(dx), abs(dy)))
            fail_msg("\"%s\" is about a place %d east and %d south", words, dx, dy);
    }
}

/* Said in room `from`, or anywhere if that is NONE. */
static void check_place(const Game *game, const char *words, int from, int room) {
    g_auto(GStrv) parts = g_strsplit(lower(game->scenes[room].scene->name), ", ", 2);
    assert_contains(words, pool_printf(test_memory(), "the %s", parts[0]));
    if (from == NONE || game->blueprint->rooms[from].region != game->blueprint->rooms[room].region)
        assert_contains(words, parts[1]);
    int outside = game->blueprint->rooms[room].outside;
    if (outside != NONE && from != outside && from != room)
        assert_contains(words, lower(game->blueprint->rooms[outside].name));
}

/* A place that is not close by is found from one next to it, and never by the compass. */
static void check_landmark(const Game *game, const char *words, int from, int room) {
    const Blueprint *blueprint = game->blueprint;
    bool has_landmark = from == room || room_link_to(blueprint, from, room) != NONE;
    for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
        const Room *other = &blueprint->rooms[link_other_room(room_link(blueprint, room, i), room)];
        has_landmark |= strstr(words, pool_printf(test_memory(), "the %s", lower(other->name))) != NULL;
    }
    if ((!has_landmark && grid_direction(blueprint, from, room)) ||
        g_regex_match_simple("\\b(north|east|south|west)\\b", words, 0, 0))
        fail_msg("\"%s\" should give a landmark", words);
}

static void check_hint(const Game *game, const GbsScript *script, int from, const char *flag,
                       const StoryThing *about) {
    int room = room_that_sets(game, flag);
    const char *words = words_of(script);
    check_place(game, words, from, room);
    check_landmark(game, words, from, room);
    if (about)
        assert_contains(words, lower(about->name));
}

/* What is said before the flag that a script tests first is set. */
static const GbsScript *at_first(const GbsScript *script) {
    return gbs_branch(script->first, script->first->command == GBS_IF_FALSE ? "true" : "false");
}

static const char *region_name(const Game *game, int room) {
    const Room *place = &game->blueprint->rooms[room];
    return lower(place->dungeon == NONE ? game->blueprint->regions[place->region].name
                                        : game->blueprint->dungeons[place->dungeon].name);
}

static const GbsActor *actor_named(const Game *game, int room, const char *name) {
    const GbsScene *scene = game->scenes[room].scene;
    for (int i = 0; i < scene->actor_count; i++)
        if (strstr(lower(scene->actors[i]->name), lower(name)) && scene->actors[i]->script->first)
            return scene->actors[i];
    fail_msg("%s has no %s", scene->name, name);
    return NULL;
}

/* A room's actors follow its barriers, in the blueprint's order. */
static const GbsScript *script_of(const Game *game, int index) {
    const Blueprint *blueprint = game->blueprint;
    int room = blueprint->actors[index].room, challenge = blueprint->rooms[room].challenge;
    int place = game->progression->rooms[room].barriers -
                (challenge != NONE && blueprint->challenges[challenge].link != NONE);
    for (int i = 0; i < index; i++)
        place += blueprint->actors[i].room == room;
    return game->scenes[room].scene->actors[place]->script;
}

/* A hint that does not say where its foe is must hold for every foe of that name. */
static void check_weakness(const Game *game, const char *words, int about) {
    const Blueprint *blueprint = game->blueprint;
    const StoryThing *foe = game->cast->challenges[about].host;
    bool says_where = strstr(words, "the one ") &&
                      strstr(words, lower(blueprint->rooms[blueprint->challenges[about].room].name));
    for (int i = 0; i < blueprint->challenge_count && strstr(words, lower(foe->name)); i++)
        if (blueprint->challenges[i].weakness != NONE && (i == about || !says_where) &&
            g_str_equal(game->cast->challenges[i].host->name, foe->name))
            assert_contains(words, lower(game->cast->keys[blueprint->challenges[i].weakness].item->name));
}

static int check_actor(const Game *game, int index) {
    const Blueprint *blueprint = game->blueprint;
    const Variables *variables = game->variables;
    const ActorCast *casts = game->cast->actors;
    const GbsScript *script = script_of(game, index);
    int kind = blueprint->actors[index].kind, about = blueprint->actors[index].about,
        room = blueprint->actors[index].room;
    if (kind == ACTOR_KEY_HINT) {
        check_hint(game, at_first(script), room, variables->found[about], game->cast->keys[about].item);
    } else if (kind == ACTOR_GATE_HINT) {
        const StoryKey *key = &game->cast->keys[blueprint->links[about].needs];
        check_hint(game, at_first(script), room, variables->opened[about],
                   game->progression->links[about].on_route ? key->item : key->gate);
    } else if (kind == ACTOR_SECRET_HINT) {
        check_hint(game, at_first(script), room, variables->done[about], NULL);
    } else if (kind == ACTOR_FETCHER) {
        int lost = actors_next(blueprint, ACTOR_LOST_ITEM, about, NONE);
        check_hint(game, at_first(at_first(script)), room, variables->done[lost], casts[lost].who);
    } else if (kind == ACTOR_MENTOR) {
        const GbsEvent *test = script->first;
        for (int i = 0; i < blueprint->key_count; i++) {
            if (key_is_dungeons_own(blueprint, game->progression->keys[i]))
                continue;
            check_hint(game, gbs_branch(test, "true"), room, gbs_variable(test, "variable"),
                       game->cast->keys[game->progression->keys[i]].item);
            test = test->next;
        }
    } else if (casts[index].gift) {
        int next = actors_next(blueprint, ACTOR_TRADER, about, index);
        assert_contains(words_of(script), lower(casts[next].who->name));
        check_hint(game, script, room, variables->done[next], casts[index].gift);
        assert_contains(words_of(script_of(game, next)), lower(casts[index].gift->name));
    } else if (kind == ACTOR_SIGNPOST) {
        int beyond = link_other_room(&blueprint->links[about], room);
        assert_contains(words_of(script), region_name(game, beyond));
        if (blueprint->links[about].way == WAY_EDGE)
            check_direction(game, words_of(script), room, beyond);
    } else if (kind == ACTOR_WEAKNESS_HINT) {
        check_weakness(game, words_of(at_first(script)), about);
    } else {
        return 0;
    }
    return 1;
}

static void people_and_signs_tell_the_truth(void **state) {
    (void)state;
    for (int i = 0; i < GAMES; i++) {
        int hints = 0;
        for (int actor = 0; actor < games[i]->blueprint->actor_count; actor++)
            hints += check_actor(games[i], actor);
        assert_true(hints >= 15);
    }
}

static bool check_answer(const GbsPlace *place, void *clue) {
    if (place->event->command == GBS_MENU)
        assert_contains(clue, lower(gbs_option(place->event, gbs_int(place->event->next, "comparator") - 1)));
    return true;
}

static void riddles_and_errands_point_to_what_they_need(void **state) {
    (void)state;
    for (int i = 0; i < GAMES; i++)
        for (int index = 0; index < games[i]->blueprint->challenge_count; index++) {
            const Game *game = games[i];
            const Challenge *challenge = &game->blueprint->challenges[index];
            const ChallengeCast *cast = &game->cast->challenges[index];
            if (challenge->clue_room == NONE)
                continue;
            const GbsScript *host =
                actor_named(game, challenge->room, cast->host ? cast->host->name : "statue")->script;
            check_hint(game, at_first(at_first(host)), challenge->room, game->variables->clue[index],
                       cast->item);
            if (cast->riddle)
                gbs_walk_script(
                    &(GbsPlace){0}, host, check_answer,
                    (void *)words_of(actor_named(game, challenge->clue_room, "Riddle's answer")->script));
        }
}

/* A goal is a test of a flag, its words, and a jump to the way there. test_exploration follows that. */
static bool check_goal(const GbsPlace *place, void *data) {
    const Game *game = data;
    const GbsScript *pending = gbs_branch(place->event, "true");
    if (place->event->command != GBS_IF_FALSE || !pending->last || pending->last->command != GBS_GOTO_LABEL)
        return true;
    int room = room_that_sets(game, gbs_variable(place->event, "variable"));
    check_place(game, words_of(pending), NONE, room);
    return false;
}

static void the_menu_and_select_name_the_right_places(void **state) {
    (void)state;
    for (int i = 0; i < GAMES; i++) {
        const GbsScene *title = gbs_resolve_scene(games[i]->project, "Title", NULL);
        gbs_walk_scene(title, check_goal, games[i]);
        for (int key = 0; key < games[i]->blueprint->key_count; key++)
            if (!room_has_boss(games[i]->blueprint, games[i]->blueprint->keys[key].room))
                check_place(games[i], words_of(title->script), NONE,
                            room_that_sets(games[i], games[i]->variables->found[key]));
        for (int room = 0; room < games[i]->blueprint->room_count; room++) {
            const char *words = words_of(games[i]->scenes[room].scene->script);
            check_place(games[i], words, room, room);
            assert_contains(words, region_name(games[i], room));
        }
    }
}

static bool note_target(const GbsPlace *place, void *target) {
    if (place->event->command == GBS_SWITCH_SCENE)
        *(const GbsScene **)target =
            gbs_find_scene(place->event->project, gbs_string(place->event, "sceneId"));
    return true;
}

static const char *edge_of(const GbsTrigger *trigger) {
    const GbsScene *scene = trigger->scene;
    if (MAX(trigger->width, trigger->height) < 2 * SCENERY_OPENING)
        return NULL;
    if (trigger->x == 0 || trigger->x + trigger->width == scene->width)
        return trigger->x == 0 ? "west" : "east";
    return trigger->y == 0 ? "north" : trigger->y + trigger->height == scene->height ? "south" : NULL;
}

/* A door or stairs may be any trigger that is not on an edge. */
static bool leads_to(const GbsScene *scene, char **ways, const GbsScene *goal) {
    for (int i = 0; *ways && i < scene->trigger_count; i++) {
        const GbsScene *target = NULL;
        const char *edge = edge_of(scene->triggers[i]);
        gbs_walk_script(&(GbsPlace){0}, scene->triggers[i]->script, note_target, (void *)&target);
        if (target && (edge ? g_str_equal(edge, *ways) : strchr(*ways, ' ') != NULL) &&
            leads_to(target, ways + 1, goal))
            return true;
    }
    return !*ways && scene == goal;
}

/* The first key may lie just behind a barred shortcut, and then its bearing alone would mislead. */
static void the_opening_says_which_way_to_set_out(void **state) {
    (void)state;
    for (int i = 0; i < GAMES; i++) {
        const GbsScene *first = games[i]->scenes[0].scene;
        const char *way = NULL;
        for (int exit = 0; exit < first->trigger_count; exit++) {
            const GbsScene *target = NULL;
            gbs_walk_script(&(GbsPlace){0}, first->triggers[exit]->script, note_target, (void *)&target);
            way = target == games[i]->scenes[games[i]->progression->order[1]].scene
                      ? edge_of(first->triggers[exit])
                      : way;
        }
        assert_non_null(way);
        assert_contains(words_of(first->script), way);
    }
}

static void the_walkthrough_can_be_followed(void **state) {
    (void)state;
    g_autoptr(GRegex) leg = g_regex_new("\\d\\. Go ([a-z, ]+) to \\*([^*]+)\\*", 0, 0, NULL);
    for (int i = 0; i < GAMES; i++) {
        const Game *game = games[i];
        g_auto(cw_buffer) spoiler = output_spoiler(game);
        const GbsScene *scene = game->scenes[0].scene;
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match_full(leg, (const char *)spoiler.data, (gssize)spoiler.size, 0, 0, &match, NULL);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_auto(GStrv) parts = g_match_info_fetch_all(match), ways = g_strsplit(parts[1], ", ", -1);
            const GbsScene *goal = gbs_resolve_scene(game->project, parts[2], NULL);
            if (!leads_to(scene, ways, goal))
                fail_msg("from %s: %s", scene->name, parts[0]);
            int room = goal->index - game->scenes[0].scene->index;
            const Room *place = &game->blueprint->rooms[room];
            scene = room_has_boss(game->blueprint, room)
                        ? game->scenes[game->blueprint->dungeons[place->dungeon].entrance].scene
                        : goal;
        }
        assert_ptr_equal(scene, game->scenes[game->blueprint->goal].scene);
    }
}

static const GbsActor *tablet_in(const GbsScene *scene) {
    GbsActor *const *actor = scene->actors;
    while (!g_str_has_prefix((*actor)->name, "Tablet with the tune"))
        actor++;
    return *actor;
}

/* Notes each chime that lights up, by where it stands from the tablet. */
static bool note_chime(const GbsPlace *place, void *tune) {
    const GbsScene *scene = place->scene;
    const GbsActor *tablet = tablet_in(scene);
    for (int i = 0; place->event->command == GBS_ACTOR_SET_FRAME && i < scene->actor_count; i++) {
        const GbsActor *chime = scene->actors[i];
        if (g_str_equal(chime->id, gbs_string(place->event, "actorId")) &&
            gbs_int(place->event, "frame") == 1)
            g_string_append_printf(tune, " %s %s,", chime->y < tablet->y ? "top" : "bottom",
                                   chime->x < tablet->x ? "left" : "right");
    }
    return true;
}

static void the_spoiler_has_the_tune_that_the_chimes_play(void **state) {
    (void)state;
    int tunes = 0;
    for (int i = 0; i < GAMES; i++)
        for (int index = 0; index < games[i]->blueprint->challenge_count; index++) {
            const Challenge *challenge = &games[i]->blueprint->challenges[index];
            if (!g_str_equal(challenge->kind, "chimes"))
                continue;
            const GbsScene *scene = games[i]->scenes[challenge->room].scene;
            g_autoptr(GString) tune = g_string_new("Ring the chimes:");
            gbs_walk_script(&(GbsPlace){.scene = scene}, tablet_in(scene)->script, note_chime, tune);
            tune->str[tune->len - 1] = '.';
            assert_true(g_str_has_prefix(games[i]->solutions[index], tune->str));
            tunes++;
        }
    assert_true(tunes >= GAMES / 2);
}

static void games_have_many_boxes_and_share_few(void **state) {
    (void)state;
    for (int i = 0; i < GAMES; i++) {
        g_autoptr(GHashTable) boxes = output_text_boxes(games[i]->project);
        assert_true(g_hash_table_size(boxes) >= 120);
        g_autofree const char **texts = (const char **)g_hash_table_get_keys_as_array(boxes, NULL);
        for (const char **text = texts; *text; text++)
            assert_null(strpbrk(*text, "#[]|_"));
        for (int other = 0; other < i; other++)
            assert_in_range(1000 * audit_shared_boxes(games[i], games[other]), 0, 400);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_and_signs_tell_the_truth),
        cmocka_unit_test(riddles_and_errands_point_to_what_they_need),
        cmocka_unit_test(the_menu_and_select_name_the_right_places),
        cmocka_unit_test(the_opening_says_which_way_to_set_out),
        cmocka_unit_test(the_walkthrough_can_be_followed),
        cmocka_unit_test(the_spoiler_has_the_tune_that_the_chimes_play),
        cmocka_unit_test(games_have_many_boxes_and_share_few),
    };
    return cmocka_run_group_tests(tests, make_games, free_games);
}
