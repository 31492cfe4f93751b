/* The requests of the Make tab. */
#include "cartwright/emu.h"
#include "cartwright/game_info.h"
#include "gbs/build/script.h"
#include "report/scene_view.h"
#include "studio/start_in.h"
#include "studio/view.h"
#include "support/blueprints.h"
#include "support/studio_requests.h"
#include "support/test.h"

#define text_of(...) pool_printf(test_memory(), __VA_ARGS__)

enum { RANDOM_CHANGES = TEST_SAMPLE(24, 4) };

static const char PLAN[] =
    "{'seed': 3, 'plot': {'structure': 'classic'}, 'settings': {'puzzles': 'none', 'battles': 'none'},"
    " 'rooms': [{'id': 'home', 'region': 'town', 'name': 'home field'}, 'lane', 'shed', 'yard',"
    "           {'id': 'pond', 'name': 'mill pond'}, 'lair'],"
    " 'links': [{'id': 'a', 'from': 'home', 'to': 'lane'}, {'id': 'b', 'from': 'lane', 'to': 'shed'},"
    "           {'id': 'c', 'from': 'home', 'to': 'yard', 'needs': 'lamp'}, {'id': 'd', 'from': 'yard', "
    "'to': 'pond'},"
    "           {'id': 'e', 'from': 'yard', 'to': 'lair'}],"
    " 'keys': [{'id': 'lamp', 'in': 'shed', 'name': 'old lamp'}],"
    " 'challenges': [{'key': 'lamp', 'kind': 'chest'}], 'start': 'home', 'goal': 'lair'}";

static Answer first(void) {
    static Answer answer;
    if (!answer.message)
        answer = requests_ask("{'ask': 'make'}", blueprints_quote(PLAN), NULL);
    return answer;
}

static const char *blueprint_of(Answer answer) {
    return requests_text(answer.message, "blueprint");
}

static const char *order_after(Answer before, const char *edit) {
    g_autofree char *pending = json_dumps(requests_find(before.message, "pending"), 0);
    return text_of("{'ask': 'make', 'pending': %s, 'edit': {%s}}", pending, edit);
}

static Answer try_change(Answer before, const char *edit) {
    return requests_try(order_after(before, edit), blueprint_of(before), NULL);
}

static Answer change(Answer before, const char *edit) {
    return requests_ask(order_after(before, edit), blueprint_of(before), NULL);
}

static void assert_shows(Answer answer, const char *path, const char *expected) {
    assert_string_equal(requests_text(answer.message, text_of("game.%s", path)), expected);
}

static void assert_proved(Answer answer) {
    assert_string_equal(requests_text(answer.message, "fault.message"), "");
    json_t *proof = requests_ask("{'ask': 'prove'}", blueprint_of(answer), NULL).message;
    if (!g_str_equal(requests_text(proof, "verdict"), "proved"))
        fail_msg("%s\n%s", requests_text(proof, "message"), blueprint_of(answer));
}

static bool looks_the_same(Answer one, Answer other, const char *room) {
    const char *path = text_of("game.rooms.%s.picture.file", room);
    const cw_buffer *left = cw_files_find(one.files, requests_text(one.message, path)),
                    *right = cw_files_find(other.files, requests_text(other.message, path));
    return left->size == right->size && memcmp(left->data, right->data, left->size) == 0;
}

static void a_game_is_shown_with_its_quest_and_is_the_generators_own(void **state) {
    (void)state;
    assert_shows(first(), "rooms.0.id", "home");
    assert_shows(first(), "quest.0", "lamp");
    assert_shows(first(), "keys.lamp.room", "shed");
    assert_shows(first(), "links.c.gate.key", "lamp");
    const cw_buffer *rom = cw_files_find(
                        requests_ask("{'ask': 'download', 'kind': 'rom'}", blueprint_of(first()), NULL).files,
                        "game.gb"),
                    *expected = cw_rom_bytes(blueprints_game(PLAN)->rom);
    assert_int_equal(rom->size, expected->size);
    assert_memory_equal(rom->data, expected->data, rom->size);
}

static void a_cover_made_without_the_game_is_the_games(void **state) {
    (void)state;
    const cw_buffer *quick =
        cw_files_find(requests_ask("{'ask': 'cover'}", blueprints_quote(PLAN), NULL).files, "cover.png");
    g_autoptr(cw_files) files = cw_game_files(blueprints_game(PLAN), CW_GAME_PICTURES, NULL);
    assert_int_equal(quick->size, cw_files_find(files, "cover.png")->size);
    assert_memory_equal(quick->data, cw_files_find(files, "cover.png")->data, quick->size);
}

static void words_are_changed_and_given_back(void **state) {
    (void)state;
    assert_shows(change(first(), "'action': 'lead-name', 'lead': 'villain', 'text': ' Mr Mud '"),
                 "cast.villain.name", "Mr Mud");
    Answer titled = change(change(first(), "'action': 'lead-name', 'lead': 'hero', 'text': 'Pip'"),
                           "'action': 'title', 'text': 'Pip and the Pipes'");
    assert_shows(change(titled, "'action': 'lead-name', 'lead': 'hero', 'text': 'Jo'"), "title",
                 "Jo and the Pipes");
    const char *path = "rooms.home.speakers.mentor.lines.0";
    const char *id = requests_text(first().message, text_of("game.%s.id", path));
    Answer said = change(first(), text_of("'action': 'line', 'id': '%s', 'text': 'Hello, #hero#.'", id));
    assert_shows(said, text_of("%s.text", path), "Hello, #hero#.");
    assert_string_equal(blueprint_of(change(said, text_of("'action': 'line', 'id': '%s', 'text': ''", id))),
                        blueprint_of(first()));
}

static void a_locked_room_stays_while_the_rest_are_rerolled(void **state) {
    (void)state;
    Answer locked = change(first(), "'action': 'lock', 'room': 'pond', 'locked': true");
    Answer shuffled = change(locked, "'action': 'shuffle'");
    assert_true(looks_the_same(locked, shuffled, "pond"));
    assert_false(looks_the_same(locked, shuffled, "lane"));
    const char *const refused[] = {"'action': 'reroll', 'id': 'pond'", "'action': 'reroll', 'id': 'map'",
                                   "'action': 'settings', 'settings': {'size': 'small'}",
                                   "'action': 'remove-room', 'room': 'pond'"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_contains(requests_text(try_change(locked, refused[i]).message, "fault.message"),
                        "mill pond is locked");
}

static void a_change_that_breaks_the_game_is_shown_with_where_and_why(void **state) {
    (void)state;
    Answer broken = change(first(), "'action': 'move-key', 'key': 'lamp', 'room': 'pond'");
    assert_shows(broken, "keys.lamp.room", "pond");
    assert_contains(requests_text(broken.message, "fault.message"),
                    "The old lamp lies behind its own gate: it is in the mill pond");
    assert_string_equal(requests_text(broken.message, "fault.rooms.0"), "pond");
    assert_string_equal(requests_text(broken.message, "fault.links.0"), "c");
    assert_int_equal(json_array_size(requests_find(broken.message, "fault.cutOff")), 3);
    assert_string_equal(blueprint_of(broken), blueprint_of(first()));
    assert_contains(requests_text(try_change(broken, "'action': 'shuffle'").message, "error"), "mend it");
    assert_proved(change(broken, "'action': 'gate', 'link': 'c'"));
}

static void a_broken_map_is_mended_in_several_steps(void **state) {
    (void)state;
    Answer now = change(first(), "'action': 'remove-link', 'link': 'd'");
    assert_null(requests_find(now.message, "game.links.d"));
    assert_string_equal(requests_text(now.message, "fault.cutOff.0"), "pond");
    assert_true(json_equal(requests_find(now.message, "fault.gaps.0"),
                           requests_find(first().message, "game.links.d.points")));
    now = change(now, "'action': 'add-link', 'room': 'home', 'to': 'lair'");
    now = change(now, "'action': 'gate', 'link': 'home--lair', 'new_key': true");
    assert_shows(now, "links.home--lair.gate.key", "key");
    now = change(now, "'action': 'remove-link', 'link': 'home--lair'");
    assert_int_equal(json_array_size(requests_find(now.message, "pending")), 4);
    now = change(now, "'action': 'add-link', 'room': 'yard', 'to': 'pond'");
    assert_int_equal(json_array_size(requests_find(now.message, "pending")), 0);
    assert_proved(now);
}

static void a_change_that_cannot_be_made_is_refused(void **state) {
    (void)state;
    assert_contains(requests_text(try_change(first(), "'action': 'remove-room', 'room': 'home'").message,
                                  "fault.message"),
                    "begins");
    assert_contains(
        requests_text(try_change(first(), "'action': 'challenge', 'room': 'pond', 'kind': 'battle'").message,
                      "fault.message"),
        "dead end");
    assert_contains(
        requests_text(try_change(first(), "'action': 'add-room', 'room': 'moon'").message, "error"),
        "no room");
}

static void the_map_is_rebuilt_step_by_step(void **state) {
    (void)state;
    Answer now = change(first(), "'action': 'add-room', 'room': 'lane'");
    assert_string_equal(requests_text(now.message, "added"), "added-1");
    assert_true(looks_the_same(first(), now, "lair"));
    now = change(now, "'action': 'move-key', 'key': 'lamp', 'room': 'added-1'");
    assert_shows(now, "keys.lamp.room", "added-1");
    now = change(now, "'action': 'add-link', 'room': 'added-1', 'to': 'shed'");
    now = change(now, "'action': 'remove-link', 'link': 'b'");
    assert_null(requests_find(now.message, "game.links.b"));
    now = change(now, "'action': 'gate', 'link': 'e', 'new_key': true");
    assert_shows(now, "links.e.gate.key", "key");
    assert_shows(now, "quest.1", "key");
    now = change(now, "'action': 'remove-room', 'room': 'lane'");
    assert_null(requests_find(now.message, "game.rooms.lane"));
    now = change(now, "'action': 'challenge', 'room': 'added-1', 'kind': 'slide'");
    assert_shows(now, "rooms.added-1.challenge.kind", "slide");
    now = change(now, "'action': 'level', 'room': 'added-1', 'level': 3");
    assert_int_equal(json_integer_value(requests_find(now.message, "game.rooms.added-1.challenge.level")), 3);
    now = change(now, "'action': 'room-kind', 'room': 'pond', 'kind': 'landmark'");
    assert_shows(now, "rooms.pond.kind", "landmark");
    now = change(now, "'action': 'gate', 'link': 'c'");
    assert_true(json_is_null(requests_find(now.message, "game.links.c.gate")));
    assert_proved(now);
}

static void new_settings_make_a_new_world_for_the_same_cast(void **state) {
    (void)state;
    Answer now = change(
        first(), "'action': 'settings', 'settings': {'size': 'small', 'plot': 'heist', 'region': ['caves']}");
    assert_shows(now, "plot", "heist");
    assert_shows(now, "settings.region.0", "caves");
    assert_shows(now, "title", requests_text(first().message, "game.title"));
    assert_shows(now, "cast.villain.name", requests_text(first().message, "game.cast.villain.name"));
    assert_null(requests_find(now.message, "game.rooms.pond"));
}

static void taught_rules_guard_a_key_and_outlast_new_settings(void **state) {
    (void)state;
    g_autofree char *rules =
        g_strescape(test_read_text(test_source_path("examples/three-colours.rules")), NULL);
    Answer taught =
        change(first(), text_of("'action': 'trial', 'rules': '%s'", g_strdelimit(rules, "'", ' ')));
    assert_shows(taught, "rooms.shed.challenge.kind", "trial");
    assert_contains(blueprint_of(change(taught, "'action': 'settings', 'settings': {'size': 'small'}")),
                    "then split(red)");
}

static const char *warnings_of(Answer answer) {
    return pool_adopt(test_memory(), json_dumps(requests_find(answer.message, "warnings"), 0), free);
}

static void an_edit_tells_once_what_else_it_did(void **state) {
    (void)state;
    Answer now = change(first(), "'action': 'lead-name', 'lead': 'hero', 'text': 'Jo 龍'");
    assert_contains(warnings_of(now), "shows");
    now = change(now, "'action': 'gate', 'link': 'e', 'new_key': true");
    assert_contains(warnings_of(now), "The new key is the ");
    assert_null(strstr(warnings_of(now), "shows"));
    now = change(first(), "'action': 'remove-room', 'room': 'shed'");
    assert_contains(warnings_of(now), "The old lamp has moved to the lane");
    assert_contains(warnings_of(change(now, "'action': 'add-link', 'room': 'lane', 'to': 'yard'")),
                    "The old lamp is no longer needed to win");
}

/* A whole blueprint may also name no plot. */
static void bystanders_make_way_for_a_puzzle(void **state) {
    (void)state;
    Answer now = requests_ask(
        "{'ask': 'make'}",
        blueprints_quote(
            "{'rooms': ['home', 'lane', 'lair'], 'goal': 'lair', 'complete': true,"
            " 'links': [{'from': 'home', 'to': 'lane'}, {'from': 'lane', 'to': 'lair'}],"
            " 'actors': [{'kind': 'neighbour', 'in': 'home'}, {'kind': 'neighbour', 'in': 'home'},"
            " {'kind': 'neighbour', 'in': 'lane'}, {'kind': 'neighbour', 'in': 'lane'}]}"),
        NULL);
    now = change(now, "'action': 'challenge', 'room': 'lane', 'kind': 'slide'");
    assert_contains(warnings_of(now), "has left the game");
}

static void difficulty_changes_the_puzzles_and_spares_the_map_and_locked_rooms(void **state) {
    (void)state;
    const char *path = "game.rooms.shed.challenge.level";
    Answer hard = change(change(first(), "'action': 'challenge', 'room': 'shed', 'kind': 'slide'"),
                         "'action': 'level', 'room': 'shed', 'level': 5");
    Answer easy = change(hard, "'action': 'difficulty', 'difficulty': 'easy'");
    assert_in_range(json_integer_value(requests_find(easy.message, path)), 1, 2);
    assert_true(looks_the_same(hard, easy, "pond"));
    Answer locked = change(hard, "'action': 'lock', 'room': 'shed', 'locked': true");
    assert_true(
        looks_the_same(locked, change(locked, "'action': 'difficulty', 'difficulty': 'easy'"), "shed"));
    assert_contains(
        requests_text(try_change(locked, "'action': 'move-key', 'key': 'lamp', 'room': 'lane'").message,
                      "fault.message"),
        "shed, which is locked");
}

static void people_and_riddles_are_the_users_to_add(void **state) {
    (void)state;
    Answer now = change(first(), "'action': 'add-person', 'room': 'pond'");
    assert_shows(now, "rooms.pond.speakers.local.lines.0.speaker",
                 requests_text(now.message, "game.rooms.pond.speakers.local.name"));
    assert_string_equal(blueprint_of(change(now, "'action': 'remove-person', 'person': 'local'")),
                        blueprint_of(first()));
    now = change(now, "'action': 'challenge', 'room': 'shed', 'kind': 'riddle'");
    const char *order =
        text_of("'action': 'riddle', 'challenge': '%s', 'question': '6 times 7', 'answers': '42\\n36\\n48",
                requests_text(now.message, "game.rooms.shed.challenge.id"));
    assert_contains(requests_text(try_change(now, text_of("%s'", order)).message, "fault.message"),
                    "four different answers");
    now = change(now, text_of("%s\\n49'", order));
    assert_shows(now, "rooms.shed.challenge.riddle.answers.0", "42");
    assert_proved(now);
}

/* These fail if the library's words drift away from the patterns of wording.c. */
static void refusals_speak_of_the_page_and_not_of_files(void **state) {
    (void)state;
    const char *tool = requests_text(first().message, "game.rooms.lane.missingTools.0");
    assert_contains(
        requests_text(
            try_change(first(), text_of("'action': 'challenge', 'room': 'lane', 'kind': '%s'", tool)).message,
            "fault.message"),
        "which the player may not have in this room");
    assert_string_equal(
        requests_text(change(first(), "'action': 'remove-link', 'link': 'd'").message, "fault.message"),
        "No way leads to the mill pond from the start");
    assert_contains(
        requests_text(
            requests_try("{'ask': 'try-trial', 'rules': 'if breach(red) then split(red)'}", NULL, NULL)
                .message,
            "error"),
        "no game of skill");
}

static cw_files *zip_with(const char *blueprint) {
    static const char MANIFEST[] = "{\"format\": 1}";
    cw_files *files = files_new();
    files_add(files, GIVEN_FOLDER "Mine/my art/pack.json", MANIFEST, strlen(MANIFEST));
    if (blueprint)
        files_add(files, GIVEN_FOLDER "Mine/Blueprint.JSON", blueprints_quote(blueprint), strlen(blueprint));
    return files;
}

static void a_blueprint_finds_its_pack_in_a_zip_and_asks_for_it_later(void **state) {
    (void)state;
    Answer found = requests_ask(
        "{'ask': 'open-zip'}", NULL,
        zip_with("{'rooms': ['home', 'lair'], 'settings': {'Packs': 'C:\\\\Users\\\\me\\\\my art'}}"));
    const char *name =
        requests_text(requests_try("{'ask': 'make'}", blueprint_of(found), NULL).message, "missingPack");
    const char *path = text_of("%s/pack.json", name);
    const cw_buffer *manifest = cw_files_find(found.files, path);
    assert_non_null(manifest);
    cw_files *pack = files_new();
    files_add(pack, path, manifest->data, manifest->size);
    requests_ask("{'ask': 'add-pack'}", NULL, pack);
    Answer made = requests_ask("{'ask': 'make'}", blueprint_of(found), NULL);
    assert_shows(change(made, "'action': 'reroll', 'id': 'home'"), "settings.pack.0", name);

    assert_contains(blueprint_of(requests_ask("{'ask': 'open-zip'}", NULL, zip_with(NULL))), name);
    assert_contains(
        requests_text(
            requests_try("{'ask': 'open-zip'}", NULL, zip_with("{'settings': {'pack': 'other'}}")).message,
            "error"),
        "\"other\", which is not here");
    assert_non_null(requests_find(
        requests_try("{'ask': 'make'}", blueprints_quote("{'settings': {'pack': '..'}}"), NULL).message,
        "missingPack"));
}

static const char *any_id(Answer answer, const char *list, Rng *random) {
    json_t *parts = requests_find(answer.message, text_of("game.%s", list));
    return message_text(json_array_get(parts, rng_below(random, (uint32_t)json_array_size(parts))), "id");
}

static const char *any_change(Answer now, Rng *random) {
    const char *room = any_id(now, "rooms", random), *other = any_id(now, "rooms", random),
               *link = any_id(now, "links", random), *key = any_id(now, "keys", random);
    const char *const kinds[] = {"", "battle", "chimes", "blocks"};
    const char *kind = kinds[rng_below(random, G_N_ELEMENTS(kinds))];
    const char *const changes[] = {
        text_of("'action': 'add-room', 'room': '%s'", room),
        text_of("'action': 'remove-room', 'room': '%s'", room),
        text_of("'action': 'add-link', 'room': '%s', 'to': '%s'", room, other),
        text_of("'action': 'remove-link', 'link': '%s'", link),
        text_of("'action': 'gate', 'link': '%s', 'key': '%s'", link, key),
        text_of("'action': 'gate', 'link': '%s', 'new_key': true", link),
        text_of("'action': 'gate', 'link': '%s'", link),
        text_of("'action': 'move-key', 'key': '%s', 'room': '%s'", key, room),
        text_of("'action': 'challenge', 'room': '%s', 'kind': '%s'", room, kind),
    };
    return changes[rng_below(random, G_N_ELEMENTS(changes))];
}

/* A refusal never speaks of a part that the change itself took away. */
static void random_changes_are_made_or_explained(void **state) {
    (void)state;
    Rng random = rng_stream(1, "changes");
    Answer now =
        requests_ask("{'ask': 'make'}", blueprints_quote("{'seed': 7, 'settings': {'size': 'small'}}"), NULL);
    int made = 0;
    for (int i = 0; i < RANDOM_CHANGES; i++) {
        const char *edit = any_change(now, &random);
        Answer next = try_change(now, edit);
        const char *fault = requests_text(next.message, "fault.message");
        if (strstr(fault, "here is no"))
            fail_msg("%s: %s", edit, fault);
        made += !*fault;
        now = *fault ? now : next;
    }
    assert_true(made >= RANDOM_CHANGES / 3);
    assert_proved(now);
}

static void a_game_begins_in_any_room_with_what_the_player_would_have(void **state) {
    (void)state;
    static const struct {
        const char *room;
        bool has_lamp;
    } CASES[] = {{"lane", false}, {"shed", false}, {"yard", true}, {"pond", true}};
    Game *game = blueprints_game(PLAN);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        cw_error error;
        int room = blueprint_find(game->blueprint, LIST_ROOMS, CASES[i].room);
        cw_rom *rom = start_in_room(game, room, &error);
        assert_ok(rom, error);
        const cw_buffer *bytes = cw_rom_bytes(rom);
        cw_emu *emu = cw_emu_new(bytes->data, bytes->size, CW_MODEL_AUTO, NULL);
        cw_game_info *info = cw_game_info_read(bytes->data, bytes->size, NULL);
        cw_emu_step(emu, 180, 0);
        size_t size = 0;
        const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size),
                      *values = cw_game_info_variables(info, ram);
        assert_int_equal(
            view_room_of(game, game->project->scenes[cw_game_info_value(info, CW_GAME_SCENE, ram)]), room);
        assert_int_equal(values[compiled_global_slot(rom, game->variables->held[0])], CASES[i].has_lamp);
        assert_true(values[compiled_global_slot(rom, game->variables->health)] >= HERO_HEARTS_AT_FIRST);
        cw_game_info_free(info);
        cw_emu_free(emu);
        cw_rom_free(rom);
    }
    cw_rom *again = cw_build(game->project, NULL);
    assert_memory_equal(cw_rom_bytes(again)->data, cw_rom_bytes(game->rom)->data, cw_rom_bytes(again)->size);
    cw_rom_free(again);
}

static void an_actor_that_hides_at_once_is_not_on_the_map(void **state) {
    (void)state;
    GbsScene scene = *blueprints_game(PLAN)->scenes[0].scene;
    GbsActor actor = *scene.actors[0];
    actor.start_script = gbs_script_new(scene.project);
    scene.actors = (GbsActor *[]){&actor};
    scene.actor_count = 0;
    Image empty = scene_view(test_memory(), &scene);
    size_t size = (size_t)empty.width * (size_t)empty.height * 4;
    scene.actor_count = 1;
    assert_memory_not_equal(scene_view(test_memory(), &scene).rgba, empty.rgba, size);
    gbs_actor(actor.start_script, GBS_ACTOR_HIDE, actor.id);
    assert_memory_equal(scene_view(test_memory(), &scene).rgba, empty.rgba, size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_shown_with_its_quest_and_is_the_generators_own),
        cmocka_unit_test(a_cover_made_without_the_game_is_the_games),
        cmocka_unit_test(words_are_changed_and_given_back),
        cmocka_unit_test(a_locked_room_stays_while_the_rest_are_rerolled),
        cmocka_unit_test(a_change_that_breaks_the_game_is_shown_with_where_and_why),
        cmocka_unit_test(a_broken_map_is_mended_in_several_steps),
        cmocka_unit_test(a_change_that_cannot_be_made_is_refused),
        cmocka_unit_test(a_blueprint_finds_its_pack_in_a_zip_and_asks_for_it_later),
        cmocka_unit_test(the_map_is_rebuilt_step_by_step),
        cmocka_unit_test(new_settings_make_a_new_world_for_the_same_cast),
        cmocka_unit_test(taught_rules_guard_a_key_and_outlast_new_settings),
        cmocka_unit_test(an_edit_tells_once_what_else_it_did),
        cmocka_unit_test(difficulty_changes_the_puzzles_and_spares_the_map_and_locked_rooms),
        cmocka_unit_test(people_and_riddles_are_the_users_to_add),
        cmocka_unit_test(refusals_speak_of_the_page_and_not_of_files),
        cmocka_unit_test(an_actor_that_hides_at_once_is_not_on_the_map),
        cmocka_unit_test(bystanders_make_way_for_a_puzzle),
        cmocka_unit_test(random_changes_are_made_or_explained),
        cmocka_unit_test(a_game_begins_in_any_room_with_what_the_player_would_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
