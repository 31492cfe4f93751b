#include "base/file.h"
#include "check/play.h"
#include "gbs/model/event.h"

#include <string.h>

enum { SHORT_LIST = 10, LONGEST_QUOTE = 40 };

static void append_indented(GString *text, const char *indent, const char *lines) {
    g_auto(GStrv) list = g_strsplit(lines, "\n", -1);
    for (char **line = list; *line; line++)
        if (**line)
            g_string_append_printf(text, "%s%s\n", indent, *line);
}

static void append_owned(GString *text, const char *before, char *words) {
    g_string_append_printf(text, "%s%s", before, words);
    g_free(words);
}

static void append_entry(GString *text, const CheckEntry *entry) {
    const cw_finding *finding = &entry->finding;
    g_string_append_printf(text, "%s %s: %s\n", check_severity_name(finding->severity), finding->code,
                           finding->where);
    append_indented(text, "  ", finding->problem);
    append_indented(text, "  ", finding->fix);
    if (entry->route) {
        g_string_append(text, "  The way there, confirmed on the ROM:\n");
        append_indented(text, "    ", entry->route->words);
    }
    g_string_append_c(text, '\n');
}

/* Starts item `index` of a list, or ends the list if it has grown long. */
static bool list_item(GString *text, const char *heading, int index, int count, bool whole) {
    if (index == 0 && count > 0)
        g_string_append_printf(text, "%s:", heading);
    bool cut = !whole && index == SHORT_LIST && count > index + 1;
    if (cut)
        g_string_append_printf(text, "\n  and %d more (--all lists them)", count - index);
    if (count > 0)
        g_string_append(text, cut || index == count ? "\n\n" : "\n  ");
    return !cut && index < count;
}

static void append_unreachable(GString *text, const Proof *proof, bool whole) {
    for (int i = 0;
         list_item(text, "Actors that no player can talk to", i, proof->unreachable_actor_count, whole);
         i++) {
        const GbsActor *actor = proof->unreachable_actors[i];
        append_owned(text, "", gbs_place_describe(&(GbsPlace){.scene = actor->scene, .actor = actor}));
    }
    for (int i = 0;
         list_item(text, "Dialogue that no player can see", i, proof->unreachable_dialogue_count, whole);
         i++) {
        GbsPlace owner = proof->unreachable_dialogue[i];
        const char *page = gbs_page(owner.event, 0);
        owner.event = NULL;
        append_owned(text, "", gbs_place_describe(&owner));
        append_owned(
            text, ": \"",
            g_strdelimit(g_utf8_substring(page, 0, MIN(g_utf8_strlen(page, -1), LONGEST_QUOTE)), "\n", ' '));
        g_string_append(text, g_utf8_strlen(page, -1) > LONGEST_QUOTE ? "...\"" : "\"");
    }
}

static void append_keys(GString *text, const Proof *proof, bool whole) {
    for (int i = 0;
         list_item(text, "Keys, in the order that they open the world", i, proof->key_count, whole); i++) {
        const ProofKey *key = &proof->keys[i];
        int named = whole ? key->open_count : MIN(key->open_count, 3);
        g_string_append_printf(text, "%d. \"%s\"", i + 1, key->name);
        append_owned(text, ", from ",
                     gbs_place_describe(&(GbsPlace){.scene = key->source.scene,
                                                    .actor = key->source.actor,
                                                    .trigger = key->source.trigger}));
        for (int scene = 0; scene < named; scene++) {
            append_owned(text, scene == 0 ? ", opens \"" : ", \"", gbs_scene_title(key->opens[scene]));
            g_string_append_c(text, '"');
        }
        if (named < key->open_count)
            g_string_append_printf(text, " and %d more", key->open_count - named);
    }
}

static void append_proof(GString *text, const Proof *proof, bool whole) {
    append_unreachable(text, proof, whole);
    append_keys(text, proof, whole);
    if (proof->solution && whole) {
        g_string_append(text, "A way to win, confirmed on the ROM:\n");
        append_indented(text, "  ", proof->solution->words);
        g_string_append_c(text, '\n');
    }
    for (int i = 0; list_item(text, "The verdict assumes", i, proof->assumption_count, whole); i++)
        g_string_append(text, proof->assumptions[i]);
}

static void append_play(GString *text, const CheckPlay *play, bool whole) {
    if (play->won || whole) {
        g_string_append(text, play->won ? "A way to win, confirmed on the ROM:\n"
                                        : "The way to where play ends:\n");
        append_indented(text, "  ", play->route->words);
        g_string_append_c(text, '\n');
    }
    for (int i = 0;
         list_item(text, "Scenes that play came next to and did not reach", i, play->obstacle_count, whole);
         i++)
        g_string_append(text, play->obstacles[i]);
}

static void append_count(GString *text, size_t count, const char *noun) {
    g_string_append_printf(text, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

cw_buffer cw_check_text(const cw_check_report *report, bool whole) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < report->count; i++)
        append_entry(text, &report->entries[i]);
    if (report->proof)
        append_proof(text, report->proof, whole);
    if (report->play && report->play->rom)
        append_play(text, report->play, whole);
    g_string_append_printf(text, "%s: %s\n", check_verdict_name(report->verdict), report->summary);
    append_count(text, (size_t)report->project->scene_count, "scene");
    g_string_append(text, ", ");
    append_count(text, cw_check_count(report, CW_SEVERITY_ERROR), "error");
    g_string_append(text, ", ");
    append_count(text, cw_check_count(report, CW_SEVERITY_WARNING), "warning");
    if (report->silenced > 0)
        g_string_append_printf(text, ", %d silenced", report->silenced);
    g_string_append_c(text, '\n');
    /* A name in the project must not steer the terminal. */
    for (char *c = text->str; *c; c++)
        *c = g_ascii_iscntrl(*c) && *c != '\n' ? ' ' : *c;
    return buffer_from_string(text);
}
