#include "check/silence.h"

#include "base/error.h"
#include "base/text.h"
#include "check/codes.h"

#include <string.h>

/* In lower case; some may be empty. */
static char **split_codes(const char *list, size_t length) {
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(list, (gssize)length), "_", '-');
    return g_strsplit_set(lower, ",;. \t", -1);
}

bool silence_validate(const char *const *ignored, cw_error *error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const CheckCode *code = CHECK_CODES; code->name; code++)
        g_ptr_array_add(known, (void *)code->name);
    g_ptr_array_add(known, NULL);
    const char *const *codes = (const char *const *)known->pdata;
    for (; ignored && *ignored; ignored++) {
        g_auto(GStrv) names = split_codes(*ignored, strlen(*ignored));
        for (char **name = names; *name; name++) {
            if (**name == '\0' || g_strv_contains(codes, *name))
                continue;
            const char *likely = text_suggest(*name, codes);
            g_autofree char *all = g_strjoinv(", ", (char **)codes);
            return likely ? error_set(error, "there is no code \"%s\"; did you mean \"%s\"?", *name, likely)
                          : error_set(error, "there is no code \"%s\"; the codes are %s", *name, all);
        }
    }
    return true;
}

static bool lists(const char *list, const char *code) {
    g_auto(GStrv) names = split_codes(list, strcspn(list, "\r\n"));
    return g_strv_contains((const char *const *)names, code);
}

static bool notes_ignore(const char *notes, const char *code) {
    static const char marker[] = "cartwright-ignore";
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(notes ? notes : "", -1), ":", ' ');
    for (const char *found = strstr(lower, marker); found; found = strstr(found + 1, marker))
        if (lists(found + strlen(marker), code))
            return true;
    return false;
}

static const char *notes_of(const json_t *source) {
    return json_string_value(json_object_get(source, "notes"));
}

bool silence_covers(const GbsProject *project, const char *const *ignored, const char *code,
                    const GbsPlace *place) {
    for (; ignored && *ignored; ignored++)
        if (lists(*ignored, code))
            return true;
    return notes_ignore(project->notes, code) || (place->scene && notes_ignore(place->scene->notes, code)) ||
           (place->custom_event &&
            notes_ignore(json_string_value(json_object_get(place->custom_event->source, "description")),
                         code)) ||
           (place->actor && notes_ignore(notes_of(place->actor->source), code)) ||
           (place->trigger && notes_ignore(notes_of(place->trigger->source), code));
}
