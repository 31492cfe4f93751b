#include "gbs/build/build.h"
#include "lint/lint.h"
#include "support/projects.h"
#include "support/test.h"

#include <string.h>

#define EVENT(command, args) "{'command': 'EVENT_" command "', 'args': {" args "}}"
#define ON_INIT(event) "'scenes/1/script/+': " event
#define ON_TALK(event) "'scenes/0/actors/0/script/+': " event
#define ARRIVE(x, y)                                                                                         \
    "'scenes/0/triggers/0/script/0/args/x': " #x ", 'scenes/0/triggers/0/script/0/args/y': " #y
#define BACKGROUND(file) "'backgrounds/0/filename': '" file "'"
#define SAY(text) ON_TALK(EVENT("TEXT", "'text': '" text "'"))
#define RESTORE "'scenes/1/triggers/0/script/0': " EVENT("SCENE_POP_STATE", "")

/* Each finding as "SEVERITY CODE: WHERE: PROBLEM FIX". */
static const char *findings_of(const GbsProject *project) {
    LintResult result = lint_project(test_memory(), project);
    GString *text = g_string_new(NULL);
    for (const LintFinding *found = result.findings; found && found < result.findings + result.count;
         found++) {
        g_autofree char *where = gbs_place_describe(&found->place);
        assert_true(found->fix[0] != '\0');
        g_string_append_printf(text, "%s %s: %s: %s %s\n",
                               found->severity == CW_SEVERITY_ERROR ? "error" : "warning", found->code, where,
                               found->problem, found->fix);
    }
    return pool_adopt(test_memory(), g_string_free(text, FALSE), g_free);
}

static const char *findings_after(const char *version, const char *edits) {
    return findings_of(projects_edited(version, pool_printf(test_memory(), "{%s}", edits)));
}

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
            gbs_add_actor(yard, "", sprite, 9, 4);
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
        cmocka_unit_test(each_version_has_its_own_limits),
        cmocka_unit_test(gb_studios_own_samples_have_one_spare_scene_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
