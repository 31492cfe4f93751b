#include "playtest/know/dialogue.h"

#include "compile/compile.h"
#include "gbs/model/event.h"
#include "playtest/know/studio_rom.h"

/* What GB Studio 3 and 4 replace as they show a text: values, and speed, wait and font codes. */
#define TEXT_CODES "(?s)^.*!F:[^!]*!|(%[Ddctf][0-9]*)?\\$[^$ ]*\\$|#[^# ]*#|![SW][^! ]*!"

typedef struct {
    Pool *memory;
    Dialogue dialogue;
    GHashTable *seen;    /* marks, or the events that they belong to */
    GHashTable *counted; /* events */
    GRegex *codes;       /* NULL for our own ROM */
} Comparison;

static bool was_seen(const Comparison *comparison, const GbsEvent *event) {
    if (!comparison->codes)
        return g_hash_table_contains(comparison->seen, event);
    for (int page = 0; page < gbs_page_count(event); page++) {
        g_autofree char *shown =
            g_regex_replace_literal(comparison->codes, gbs_page(event, page), -1, 0, "", 0, NULL);
        uint64_t mark = studio_rom_line(shown, SIZE_MAX);
        if (g_hash_table_contains(comparison->seen, &mark))
            return true;
    }
    return false;
}

static bool visit(const GbsPlace *place, void *data) {
    Comparison *comparison = data;
    const GbsEvent *event = place->event;
    if (event->command != GBS_TEXT || !g_hash_table_add(comparison->counted, (void *)event))
        return true;
    Dialogue *dialogue = &comparison->dialogue;
    dialogue->total++;
    if (!was_seen(comparison, event))
        *pool_append(comparison->memory, dialogue->unseen, dialogue->unseen_count) = (Speech){
            pool_adopt(comparison->memory, gbs_place_describe(place), g_free),
            g_strdelimit(pool_strdup(comparison->memory, gbs_page(event, 0)), "\r\n", ' '), place->scene};
    return true;
}

Dialogue dialogue_compare(Pool *memory, const Subject *subject, const uint64_t *marks, size_t count) {
    const CompiledGame *built = subject->built;
    g_autoptr(GHashTable) seen =
        built ? g_hash_table_new(NULL, NULL) : g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    g_autoptr(GRegex) codes = built ? NULL : g_regex_new(TEXT_CODES, 0, 0, NULL);
    for (size_t i = 0; i < count; i++) {
        /* The script has already moved past the instruction that opened the box. */
        const GbsPlace *place = built ? compiled_place_at(built, marks[i] - 1) : NULL;
        g_hash_table_add(seen, place ? (void *)place->event : (void *)&marks[i]);
    }
    Comparison comparison = {memory, {0}, seen, counted, codes};
    for (int i = 0; subject->project && subject->knowledge && i < subject->project->scene_count; i++)
        gbs_walk_scene_and_calls(subject->project->scenes[i], visit, &comparison);
    return comparison.dialogue;
}
