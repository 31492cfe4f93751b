/* Mistakes in a project's scenes and scripts. */
#include "gbs/build/build.h"
#include "gbs/build/script.h"
#include "lint/lint.h"
#include "support/findings.h"
#include "support/test.h"

#include <string.h>

#define ON_INIT(event) "'scenes/1/script/+': " event
#define ARRIVE(x, y)                                                                                         \
    "'scenes/0/triggers/0/script/0/args/x': " #x ", 'scenes/0/triggers/0/script/0/args/y': " #y
#define RESTORE "'scenes/1/triggers/0/script/0': " EVENT("SCENE_POP_STATE", "")

static void each_mistake_is_found(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"1.2", "'scenes/1/triggers/0/script/0/args/sceneId': 'gone'", "error broken-link",
         "scene \"Yard\", trigger \"Door\", On Trigger, event 1 \"Scene: Change Scene\""},
        {"3.2",
         "'customEvents': [{'id': 'c', 'name': 'Go', 'script': [" EVENT(
             "SWITCH_SCENE",
             "'sceneId': 'gone'") "]}]," ON_TALK(EVENT("CALL_CUSTOM_EVENT", "'customEventId': 'c'")),
         "error broken-link", "actor \"Cat\", On Interact, custom script \"Go\""},
        {"1.2", ARRIVE(5, 0), "error arrival-in-wall", "such as 5, 2"},
        {"2.0", ARRIVE(5, 1), "warning arrival-in-wall", "can step out"},
        {"3.2", ARRIVE(40, 9), "error arrival-in-wall", "outside its 20 by 18"},
        {"1.2", "'settings/startY': 0", "error arrival-in-wall", "The player starts"},
        {"1.2", ARRIVE(0, 9), "error arrival-on-trigger", "sends them back"},
        {"1.1", "'scenes/0/triggers': []", "warning unreachable-scene", "scene \"Yard\""},
        {"1.2", RESTORE, "error empty-scene-stack", "just stops"},
        {"3.2", RESTORE, "error empty-scene-stack", "kernel panic"},
        {"1.2", "'scenes/0/actors/0/spriteSheetId': 'gone'", "error missing-reference",
         "sprite sheet no longer"},
        {"1.2", ON_TALK(EVENT("TEXT", "'avatarId': 'gone'")), "warning missing-reference",
         "avatar no longer"},
        {"1.2", ON_INIT(EVENT("ACTOR_HIDE", "'actorId': 'cat'")), "warning missing-reference",
         "not in this scene"},
        {"3.2", ON_INIT(EVENT("CALL_CUSTOM_EVENT", "'customEventId': 'gone'")), "error missing-reference",
         "custom script"},
        {"2.0", ON_INIT(EVENT("MUSIC_PLAY", "'musicId': 'gone'")), "warning missing-reference",
         "song no longer"},
        {"1.2", BACKGROUND("gone.png"), "error missing-reference", "assets/backgrounds/gone.png is missing"},
        {"1.2", SAY("Supercalifragilistic"), "warning text-overflow", "word of 20 letters"},
        {"1.2", SAY("one two three four five six seven eight nine"), "warning text-overflow",
         "takes 3 lines"},
        {"3.2", SAY("nineteen letters..."), "warning text-overflow", "152 pixels"},
        {"1.2", ON_TALK(EVENT("MENU", "'items': 2, 'option1': 'Seventy'")), "warning text-overflow",
         "6 tiles"},
        {"1.2", BACKGROUND("busy.png"), "error too-many-tiles", "193 different tiles"},
        {"1.2", "'spriteSheets/0/filename': 'long.png'", "warning too-many-frames", "26 frames"},
        {"1.2", BACKGROUND("small.png"), "error bad-image", "80 by 72"},
        {"1.2", BACKGROUND("../../1.2.gbsproj"), "error bad-image", "cannot be read as a PNG"},
        {"1.2", "'spriteSheets/0/filename': '../fonts/plain.png'", "error bad-image", "128 by 112"},
        {"1.2", ON_TALK(EVENT("IF_TRUE", "'variable': '8'")), "warning variable-never-set", "variable 8"},
        {"3.2", SAY("$L1$ left"), "warning variable-never-set", "local 1"},
        {"1.2", BACKGROUND("odd.png"), "warning walls-lost-on-upgrade", "21 by 18"},
        {"1.2", "'scenes/0/collisions': [255]", "warning walls-lost-on-upgrade", "1 entries and not 45"},
        {"1.2", ON_INIT(EVENT("GOTO_LABEL", "'label': 'top'")), "error undefined-label", "\"top\""},
        {"1.2", ON_INIT(EVENT("TELEPORT", "")), "warning unknown-event", "EVENT_TELEPORT"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *found = findings_after(cases[i][0], cases[i][1]);
        assert_contains(found, cases[i][2]);
        assert_contains(strstr(found, cases[i][2]), cases[i][3]);
    }
}

static void what_only_looks_like_a_mistake_is_not_reported(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1.0", ""},
        {"3.2", ""},
        {"1.2", ON_INIT(EVENT("SWITCH_SCENE", "'sceneId': 'gone', '__comment': true"))},
        {"1.2", ARRIVE(5, 0) "," ON_INIT(EVENT("HIDE_SPRITES", ""))},
        {"1.2", ARRIVE(5, 0) "," ON_INIT(EVENT("ACTOR_SET_POSITION", "'actorId': 'player', 'x': 5, 'y': 5"))},
        {"1.2", ARRIVE(5, 0) ", 'scenes/1/triggers/+': {'x': 5, 'y': 0, 'script': [" EVENT(
                    "ACTOR_MOVE_TO", "'actorId': 'player', 'x': 5, 'y': 5") "]}"},
        {"3.2", ARRIVE(5, 0) ", 'scenes/1/type': 'POINTNCLICK'"},
        {"3.2", "'scenes/0/triggers/0/script/0/args/y': {'type': 'variable', 'value': '7'}"},
        {"1.2",
         "'scenes/1/triggers/+': {'x': 2, 'y': 9, 'script': [" EVENT("TEXT", "'text': 'Welcome'") "]}"},
        {"1.2", RESTORE ", 'scenes/0/script/+': " EVENT("SCENE_PUSH_STATE", "")},
        {"3.2", "'scenes/1/symbol': 'scene_yard', 'scenes/0/triggers/0/script/0': " EVENT(
                    "GBVM_SCRIPT", "'script': 'IMPORT_FAR_PTR_DATA _scene_yard'")},
        {"3.2", ON_INIT(EVENT("PLUGIN_DICE", "'result': '8'")) "," SAY("$8$")},
        {"1.2", SAY("eighteen letters..\\n$007$ and more of it")},
        {"3.2", BACKGROUND("busy.png") ", 'scenes/0/type': 'LOGO', 'scenes/1/type': 'LOGO'"},
        {"1.2", "'music/+': {'id': 'unused', 'filename': 'gone.mod'}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(findings_after(cases[i][0], cases[i][1]), "");
}

#define CALL(id) EVENT("CALL_CUSTOM_EVENT", "'customEventId': '" id "'")
#define SCRIPT(id, events)                                                                                   \
    "{'id': '" id "', 'name': '" id "', 'symbol': 'script_" id "', 'script': [" events "]}"
#define SCRIPTS(list) "'customEvents': [" list "],"
#define THEN(command, args, events)                                                                          \
    "{'command': 'EVENT_" command "', 'args': {" args "}, 'children': {'true': [" events "]}}"
#define THRICE(item) item "," item "," item
#define YARD(events) "'scenes/1/script': [" events "]"
#define PUSH EVENT("SCENE_PUSH_STATE", "")
#define SHOOT(args) EVENT("LAUNCH_PROJECTILE", "'spriteSheetId': 'cat', " args)
#define FIVE_SHOTS                                                                                           \
    SHOOT("'speed': 1")                                                                                      \
    "," SHOOT("'speed': 2") "," SHOOT("'speed': 3") "," SHOOT("'speed': 4") "," SHOOT(                       \
        "'collisionMask': ['1', '2']")
#define CAT(x, y) "{'id': 'cat" #x #y "', 'spriteSheetId': 'cat', 'x': " #x ", 'y': " #y "}"
#define FIVE_CATS(y) CAT(4, y) "," CAT(6, y) "," CAT(8, y) "," CAT(10, y) "," CAT(12, y)
#define CROWD(cats) "'scenes/1/actors': [" cats "]"
#define TILESET(file)                                                                                        \
    "'tilesets': [{'id': 't', 'filename': '../backgrounds/" file "'}], 'scenes/1/tilesetId': 't'"

typedef struct {
    const char *version, *edits;
    const char *finding, *detail; /* the only one, or NULL for none */
} Case;

static void check_cases(const Case *cases, size_t count) {
    for (const Case *one = cases; one < cases + count; one++) {
        const char *found = findings_after(one->version, one->edits);
        bool is_right = one->finding ? g_str_has_prefix(found, one->finding) && strstr(found, one->detail) &&
                                           strchr(found, '\n')[1] == '\0'
                                     : found[0] == '\0';
        if (!is_right)
            fail_msg("%s %s\ngives: %s", one->version, one->edits, found);
    }
}

static void crashes_and_glitches_are_found_at_their_limits(void **state) {
    (void)state;
    static const Case cases[] = {
        {"3.2", SAY("un œuf"), "warning missing-glyph", "\"œ\" (U+0153)"},
        {"1.2", SAY("un œuf") "," ON_INIT(EVENT("CHOICE", "'trueText': 'Да'")), "warning missing-glyph",
         "first of 2 events"},
        {"3.2", FORMAT("4.1.0") YARD(FIVE_SHOTS "," SHOOT("'speed': 9")), "error too-many-projectiles",
         "6 kinds"},
        {"3.2", FORMAT("4.1.0") YARD(FIVE_SHOTS "," SHOOT("'collisionMask': ['2', '1'], 'loopAnim': true")),
         NULL, NULL},
        {"3.2", FORMAT("4.2.0") YARD(FIVE_SHOTS "," SHOOT("'speed': 1, 'loopAnim': true")),
         "error too-many-projectiles", "event 6"},
        {"3.2", SCRIPTS(SCRIPT("a", CALL("b")) "," SCRIPT("b", THEN("GROUP", "", CALL("a")))) YARD(CALL("a")),
         "error endless-recursion", "custom script \"b\""},
        {"3.2", SCRIPTS(SCRIPT("a", THEN("IF_INPUT", "", CALL("a")))) YARD(CALL("a")), NULL, NULL},
        {"3.2", SCRIPTS(SCRIPT("a", THEN("IF_INPUT", "", EVENT("STOP", "")) "," CALL("a"))) YARD(CALL("a")),
         NULL, NULL},
        {"3.2", SCRIPTS(SCRIPT("a", THEN("SET_INPUT_SCRIPT", "", CALL("a")))) YARD(CALL("a") "," CALL("a")),
         NULL, NULL},
        {"1.2", ON_TALK(EVENT("ACTOR_INVOKE", "'actorId': 'cat'")), "error endless-recursion",
         "actor \"Cat\""},
        {"3.2", YARD(THRICE(THRICE(PUSH))), "error scene-stack-overflow", "event 9"},
        {"1.2", YARD(THRICE(THRICE(PUSH))), "warning scene-stack-overflow", "not stored"},
        {"3.2", YARD(THRICE(PUSH "," PUSH) "," PUSH "," PUSH), NULL, NULL},
        {"3.2", SCRIPTS(SCRIPT("a", CALL("b")) "," SCRIPT("b", PUSH)) YARD(""), "warning unused-script",
         "\"a\""},
        {"3.2",
         SCRIPTS(SCRIPT("a", EVENT("SET_TRUE", "'variable': '8'")))
             SAY("$8$") "," YARD(EVENT("GBVM_SCRIPT", "'script': 'VM_CALL_FAR _script_a'")),
         NULL, NULL},
        {"3.2", FORMAT("4.1.0") "'spriteSheets/0/numTiles': 48", NULL, NULL},
        {"3.2", FORMAT("4.1.0") "'spriteSheets/0/numTiles': 49", "warning too-many-sprite-tiles",
         "98 tiles and its background leaves room for 96"},
        {"3.2", FORMAT("4.1.0") COLOUR_ONLY "'spriteSheets/0/numTiles': 96", NULL, NULL},
        {"1.2", CROWD(FIVE_CATS(4) "," CAT(14, 5)), "warning too-many-sprites-on-line", "12 sprites"},
        {"3.2", CROWD(FIVE_CATS(4) "," CAT(14, 4)), "warning too-many-sprites-on-line", "12 sprites"},
        {"3.2", CROWD(FIVE_CATS(4) "," CAT(14, 6)), NULL, NULL},
        {"3.2", CROWD(FIVE_CATS(4) "," CAT(14, 4)) "," YARD(EVENT("ACTOR_HIDE", "'actorId': 'cat44'")), NULL,
         NULL},
        {"3.2", FORMAT("4.1.0") CROWD(FIVE_CATS(4) "," FIVE_CATS(6) "," CAT(4, 12)),
         "warning too-many-actors-on-screen", "11 actors"},
        {"3.2", FORMAT("4.1.0") CROWD(FIVE_CATS(4) "," FIVE_CATS(6)), NULL, NULL},
        {"3.2", BACKGROUND("odd.png") ", 'scenes/1/type': 'LOGO'", "error wrong-logo-size", "168 by 144"},
        {"3.2", FORMAT("4.1.0") TILESET("busy.png") "," YARD(EVENT("TEXT", "")), "error too-many-tiles",
         "common tileset"},
        {"3.2", YARD(FIVE_SHOTS "," SHOOT("'speed': 9")), "error too-many-projectiles", "6 kinds"},
        {"2.0", YARD(FIVE_SHOTS "," SHOOT("'speed': 9")), NULL, NULL},
        {"3.2", "'spriteSheets/0/numTiles': 65", "warning too-many-sprite-tiles", "garbled"},
        {"2.0", CROWD(FIVE_CATS(4) "," FIVE_CATS(6) "," CAT(4, 12)), "warning too-many-actors-on-screen",
         "11 actors"},
        {"3.2", FORMAT("4.1.0") COLOUR_ONLY TILESET("busy.png"), NULL, NULL},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void a_cause_is_reported_once_and_harmless_things_not_at_all(void **state) {
    (void)state;
    static const Case cases[] = {
        {"3.2", ON_TALK(EVENT("ACTOR_EMOTE", "'actorId': 'elsewhere'")), NULL, NULL},
        {"2.0", ON_TALK(EVENT("ACTOR_EMOTE", "'actorId': 'elsewhere'")), "warning missing-reference",
         "on the player"},
        {"1.2",
         "'customEvents': [{'id': 'a', 'actors': {'long-id': {}}, 'script': []}]," YARD(
             "{'command': 'EVENT_CALL_CUSTOM_EVENT', 'args': {'customEventId': 'a', '$actor[long-id]$': "
             "'player'}, "
             "'children': {'script': [" EVENT("ACTOR_EMOTE", "'actorId': 'long-id'") "]}}"),
         NULL, NULL},
        {"3.2",
         SCRIPTS(SCRIPT("a", EVENT("SET_TRUE", "'variable': '8'") "," EVENT("SET_TRUE", "'variable': '9'")))
             SAY("$8$ $9$"),
         "warning unused-script", "nothing sets 2 variables"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
    const char *found =
        findings_after("3.2", "'scenes/0/triggers': [], 'scenes/1/triggers/0/script/0/args/sceneId': 'gone'");
    assert_contains(found, "warning broken-link");
    assert_null(strstr(found, "error"));
}

#define SET(value) EVENT("SET_VALUE", "'variable': '8', 'value': " #value)
#define HELLO EVENT("TEXT", "'text': 'Hello'")
#define IF_IS(value, events)                                                                                 \
    THEN("IF_VALUE", "'variable': '8', 'operator': '==', 'comparator': " #value, events)
#define EIGHT_IS(type, value)                                                                                \
    "{'type': '" type                                                                                        \
    "', 'valueA': {'type': 'variable', 'value': '8'}, 'valueB': {'type': 'number', 'value': " #value "}}"
#define LEAVE EVENT("SWITCH_SCENE", "'sceneId': 'hall', 'x': 9, 'y': 9")

static void branches_and_dialogue_that_cannot_run_are_found(void **state) {
    (void)state;
    static const Case cases[] = {
        {"1.2", YARD(IF_IS(3, HELLO) "," IF_IS(4, HELLO) "," SET(2)), "warning dead-branch",
         "variable 8 can only be 0 or 2"},
        {"2.0", YARD(IF_IS(3, SET(3) "," HELLO)), "warning dead-branch", "can only be 0."},
        {"1.2", YARD(IF_IS(3, HELLO) "," IF_IS(2, SET(3))) "," ON_TALK(SET(2)), NULL, NULL},
        {"1.2", YARD(IF_IS(3, HELLO) "," EVENT("INC_VALUE", "'variable': '8'")), NULL, NULL},
        {"1.2",
         ON_TALK(IF_IS(3, HELLO)) ", 'scenes/0/script/+': " EVENT(
             "VARIABLE_MATH", "'vectorX': '8', 'operation': 'set', 'other': 'var', "
                              "'vectorY': '9'") "," YARD(EVENT("SET_VALUE", "'variable': '9', "
                                                                            "'value': 3")),
         NULL, NULL},
        {"1.2",
         "'scenes/0/script': [" IF_IS(0, EVENT("STOP", "")) "," SET(3) "]," YARD(SET(2) "," IF_IS(3, HELLO)),
         NULL, NULL},
        {"1.2", YARD(IF_IS(3, HELLO)), "warning variable-never-set", "variable 8"},
        {"1.2", YARD(IF_IS(3, HELLO) "," EVENT("MENU", "'variable': '8', 'items': 2")), "warning dead-branch",
         "0 to 2"},
        {"1.2", YARD(IF_IS(3, HELLO) "," EVENT("ADD_FLAGS", "'variable': '8', 'flag1': true") "," SET(2)),
         NULL, NULL},
        {"3.2", FORMAT("4.1.0") YARD(SET(2) "," THEN("IF", "'condition': " EIGHT_IS("gt", 2), HELLO)),
         "warning dead-branch", "first branch"},
        {"3.2", FORMAT("4.1.0") YARD(SET(2) "," THEN("IF", "'condition': " EIGHT_IS("gte", 2), HELLO)), NULL,
         NULL},
        {"3.2", YARD(SET(2) "," IF_IS(3, HELLO) "," EVENT("GBVM_SCRIPT", "")), NULL, NULL},
        {"3.2",
         SCRIPTS(SCRIPT("a", EVENT("SET_VALUE", "'variable': 'V0', 'value': 3"))) YARD(
             IF_IS(3, HELLO) "," EVENT("CALL_CUSTOM_EVENT", "'customEventId': 'a', '$variable[V0]$': '8'")),
         NULL, NULL},
        {"3.2", ON_TALK(LEAVE) ", 'scenes/0/actors/0/script/+ ': " HELLO, "warning unreachable-dialogue",
         "after \"Change Scene\""},
        {"1.2",
         YARD(EVENT("GOTO_LABEL", "'label': 'a'") "," EVENT("STOP", "") "," EVENT("DEFINE_LABEL",
                                                                                  "'label': 'a'") "," HELLO),
         NULL, NULL},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void a_finding_claims_no_more_harm_than_there_is(void **state) {
    (void)state;
#define OWN_BACKGROUND(file, symbol)                                                                         \
    "'backgrounds/+': {'id': 'own', 'filename': '" file "', 'symbol': '" symbol "'},"
#define SPARE(background, events)                                                                            \
    "'scenes/+': {'id': 'spare', 'name': 'Spare', 'backgroundId': '" background "', 'script': [" events "]}"
#define TALL                                                                                                 \
    "'spriteSheets/+': {'id': 'tall', 'filename': 'cat.png', 'boundsHeight': 16}, "                          \
    "'settings/defaultPlayerSprites/TOPDOWN': 'tall'," ARRIVE(0, 10)
#define TO_SPARE EVENT("SWITCH_SCENE", "'sceneId': 'spare', 'x': 5, 'y': 5")
    static const Case cases[] = {
        {"3.2", OWN_BACKGROUND("busy.png", "") "'scenes/1/backgroundId': 'own'", "warning too-many-tiles",
         "only while the scene shows no text"},
        {"3.2", BACKGROUND("busy.png"), "error too-many-tiles", "limit is 192."},
        {"2.0", OWN_BACKGROUND("busy.png", "") "'scenes/1/backgroundId': 'own'", "error too-many-tiles",
         "limit is 192."},
        {"3.2", "'spriteSheets/0/numTiles': 64", "warning too-many-sprite-tiles",
         "only while the scene shows no text"},
        {"3.2", YARD(EVENT("CALL_CUSTOM_EVENT", "")), "warning missing-reference", "names no custom script"},
        {"1.2", ON_TALK(EVENT("ACTOR_EMOTE", "'actorId': 'None'")), NULL, NULL},
        {"3.2", ARRIVE(5, 0) ", 'scenes/1/playerSpriteSheetId': 'gone'", "warning missing-reference",
         "some other sprite"},
        {"3.2", ARRIVE(5, 31) ", 'scenes/1/triggers': []," YARD(THEN("SET_INPUT_SCRIPT", "", LEAVE)), NULL,
         NULL},
        {"3.2", ARRIVE(5, 31) "," YARD(THEN("SET_INPUT_SCRIPT", "", LEAVE)), "error arrival-in-wall",
         "outside"},
        {"3.2",
         CROWD(FIVE_CATS(4) "," CAT(14, 4)) ", 'spriteSheets/0/states/0/animations/0/frames/0/tiles/1/x': 0",
         NULL, NULL},
        {"3.2",
         CROWD(FIVE_CATS(4) "," CAT(
             14, 4)) ", 'spriteSheets/0/states/0/animations/0/frames/0/tiles/1/sliceY': 99",
         NULL, NULL},
        {"3.2", YARD(EVENT("SWITCH_SCENE", "'sceneId': 'gone'") "," LEAVE), "warning broken-link",
         "is made instead"},
        {"1.2", YARD(EVENT("SWITCH_SCENE", "'sceneId': 'gone'") "," LEAVE), "error broken-link",
         "just stops"},
        {"3.2", TALL, "error arrival-on-trigger", "sends them back"},
        {"3.2", TALL "," YARD(EVENT("PLAYER_SET_SPRITE", "'spriteSheetId': 'cat'")), NULL, NULL},
        {"3.2", TALL "," YARD(EVENT("ACTOR_SET_COLLISION_BOX", "'actorId': 'player'")), NULL, NULL},
        {"3.2", SPARE("hall", IF_IS(3, HELLO)), "warning unreachable-scene", "Nothing leads here"},
        {"3.2",
         OWN_BACKGROUND("rooms/hall.png", "bg_waves") SPARE("own", "") "," YARD(
             EVENT("GBVM_SCRIPT", "'script': 'VM_REPLACE_TILE 1, ___bank_bg_waves_tileset'")),
         NULL, NULL},
        {"3.2",
         OWN_BACKGROUND("rooms/hall.png", "bg_waves")
             SPARE("own", "") "," YARD(EVENT("PLUGIN_SWAP", "'source': 'waves'")),
         NULL, NULL},
        {"3.2",
         OWN_BACKGROUND("rooms/hall.png", "bg_waves")
             SPARE("own", "") "," YARD(EVENT("PLUGIN_SWAP", "'source': 'sand'")),
         "warning unreachable-scene", "Spare"},
        {"3.2", SPARE("hall", "") "," YARD(LEAVE "," TO_SPARE), "warning unreachable-scene",
         "event 2 \"Change Scene\" comes after its script has ended"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
    assert_contains(findings_after("3.2", SPARE("hall", "") "," YARD(SET(2) "," IF_IS(3, TO_SPARE))),
                    "is in a branch that never runs");
    const char *found =
        findings_after("3.2", SCRIPTS(SCRIPT("a", SET(3) "," TO_SPARE)) SPARE("hall", IF_IS(3, HELLO)));
    assert_contains(found, "The custom script \"a\" leads here, but no scene calls it.");
    assert_contains(found, "No scene calls it. ");
}

static void the_limit_on_variables_counts_those_that_are_used(void **state) {
    (void)state;
    GbsProject *project = projects_edited("3.2", "{'_version': '4.1.0'}");
    for (int i = 0; i <= 768; i++) {
        if (i == 768)
            assert_string_equal(findings_of(project), "");
        gbs_put_string(gbs_add(project->scenes[1]->script, GBS_SET_TRUE), "variable",
                       pool_printf(test_memory(), "%d", i));
    }
    assert_contains(findings_of(project), "error too-many-variables: : Its scripts use 769");
}

static void each_version_has_its_own_limits(void **state) {
    (void)state;
    static const struct {
        const char *version;
        int actors, triggers;
    } limits[] = {{"1.2", 9, 9}, {"2.0", 30, 30}, {"3.2", 20, 30}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        GbsProject *project = projects_edited(limits[i].version, "{}");
        GbsScene *yard = project->scenes[1];
        const GbsAsset *sprite = gbs_find_asset(project, GBS_SPRITE, "cat");
        while (yard->actor_count < limits[i].actors)
            gbs_add_actor(yard, "", sprite, 9, 4)->movement = GBS_RANDOM_WALK;
        while (yard->trigger_count < limits[i].triggers)
            gbs_add_trigger(yard, "", 9, 15, 1, 1);
        assert_string_equal(findings_of(project), "");
        gbs_add_actor(yard, "", sprite, 9, 4);
        gbs_add_trigger(yard, "", 9, 15, 1, 1);
        assert_contains(findings_of(project), "error too-many-actors");
        assert_contains(findings_of(project), "error too-many-triggers");
    }
}

static void gb_studios_own_samples_have_one_spare_scene_and_nothing_else(void **state) {
    (void)state;
    test_need_shared();
    static const char *const samples[] = {"corpus/gbs1/sample", "corpus/modern/gbhtml-2.0.0-beta5",
                                          "corpus/modern/gbhtml-3.2.1", "corpus/modern/gbhtml-4.2.1"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GbsProject) project = cw_project_open(test_shared_path(samples[i]), NULL);
        LintResult result = lint_project(test_memory(), project);
        assert_int_equal(result.count, 1);
        assert_string_equal(result.findings[0].code, "unreachable-scene");
        assert_string_equal(result.findings[0].place.scene->name, "Stars");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_found),
        cmocka_unit_test(what_only_looks_like_a_mistake_is_not_reported),
        cmocka_unit_test(crashes_and_glitches_are_found_at_their_limits),
        cmocka_unit_test(a_cause_is_reported_once_and_harmless_things_not_at_all),
        cmocka_unit_test(branches_and_dialogue_that_cannot_run_are_found),
        cmocka_unit_test(a_finding_claims_no_more_harm_than_there_is),
        cmocka_unit_test(the_limit_on_variables_counts_those_that_are_used),
        cmocka_unit_test(each_version_has_its_own_limits),
        cmocka_unit_test(gb_studios_own_samples_have_one_spare_scene_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
