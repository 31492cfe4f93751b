/* What a lesson becomes: a pack, and a game. */
#include "base/error.h"
#include "base/files.h"
#include "generate/generator.h"
#include "teach/judge.h"

enum { SEEDS_TRIED = 12, SMALL_GAMES_TRIED = 4 };

static const char *mechanic_text(RoomLesson *lesson, cw_error *error) {
    g_autoptr(Library) library = lesson->judgement ? NULL : library_read(NULL, 0, false);
    const RoomJudgement *judgement = room_lesson_judge(lesson, library);
    if (judgement->room_count == 0)
        error_format(error, "%s", judgement->verdict);
    return judgement->room_count > 0 ? judgement->mechanic : NULL;
}

cw_files *cw_room_lesson_pack(cw_room_lesson *lesson, cw_error *error) {
    const char *text = mechanic_text(lesson, error);
    if (!text)
        return NULL;
    g_autoptr(Pool) memory = pool_new();
    const char *name = room_lesson_name(memory, lesson);
    g_autoptr(json_t) manifest = json_pack("{si ss s[]}", "format", 1, "name", name, "credits");
    cw_files *files = files_new();
    files_take(files, "pack.json", jsonfile_format(manifest, JSON_INDENT(2)));
    files_add(files, pool_printf(memory, "mechanics/%s.mechanic", name), text, strlen(text));
    return files;
}

static bool has_every_lesson(const Blueprint *blueprint, const char *name) {
    int alone = 0, combined = 0;
    for (const Challenge *room = blueprint->challenges;
         room < blueprint->challenges + blueprint->challenge_count; room++) {
        bool is_own = g_strcmp0(room->kind, name) == 0;
        alone += is_own && !room->with;
        combined += room->with && (is_own || g_str_equal(room->with, name));
    }
    return alone >= 2 && combined >= 1;
}

static Blueprint *plan_game(const char *name, const char *text, uint64_t seed, const char *size,
                            cw_error *error) {
    g_autoptr(Blueprint) given = cw_blueprint_new(seed);
    json_object_update_new(given->settings, json_pack("{ss s[s] s[s+ s]}", "size", size, "mechanic", name,
                                                      "define", "mechanic ", name, text));
    g_autoptr(cw_generator) generator = cw_generator_for(given, NULL, error);
    return generator ? cw_plan(generator, given, error) : NULL;
}

/* A small game comes to the mechanic sooner. */
cw_blueprint *cw_room_lesson_blueprint(cw_room_lesson *lesson, uint64_t seed, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    const char *text = mechanic_text(lesson, error), *name = room_lesson_name(memory, lesson);
    for (uint64_t i = 0; text && i < SEEDS_TRIED; i++) {
        g_autoptr(Blueprint) blueprint =
            plan_game(name, text, seed + i, i < SMALL_GAMES_TRIED ? "small" : "medium", error);
        if (!blueprint || (has_every_lesson(blueprint, name) && blueprint->warning_count == 0))
            return g_steal_pointer(&blueprint);
    }
    if (text)
        error_format(error,
                     "in %d games, there was none with rooms to teach, twist and combine \"%s\". Its pack "
                     "still works with `generate --pack`",
                     SEEDS_TRIED, name);
    return NULL;
}
