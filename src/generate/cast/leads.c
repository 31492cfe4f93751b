#include "generate/cast/leads.h"

#include "base/error.h"
#include "base/photo.h"
#include "base/text.h"
#include "content/figure/figure.h"
#include "content/pack/reader.h"

static const char *art_from_bytes(Pool *memory, LeadKind lead, const void *data, size_t size,
                                  const char *name, cw_error *error) {
    g_autoptr(GString) art = g_string_new(NULL);
    return figure_make(art, data, size, name, LEAD_NAMES[lead], "", lead != LEAD_TREASURE, error)
               ? g_strchomp(pool_strdup(memory, art->str))
               : NULL;
}

static const char *art_from_file(Pool *memory, LeadKind lead, const char *path, cw_error *error) {
    g_auto(cw_buffer) file = {0};
    return file_read(path, PHOTO_MOST_MEBIBYTES * MEBIBYTE, &file, error)
               ? art_from_bytes(memory, lead, file.data, file.size, path, error)
               : NULL;
}

static const char *find_sprite(Pool *memory, const Library *library, LeadKind lead, const char *typed,
                               cw_error *error) {
    g_autofree char *name = g_strdelimit(g_strdup(typed), " -", '_');
    const ArtEntry *art =
        library_sprite(library, typed) ? library_sprite(library, typed) : library_sprite(library, name);
    if (art)
        return art->name;
    g_autoptr(GPtrArray) known = library_sprites_tagged(library, LEAD_NAMES[lead]);
    for (guint i = 0; i < known->len; i++)
        known->pdata[i] = (char *)((const ArtEntry *)known->pdata[i])->name;
    g_ptr_array_add(known, NULL);
    error_format(error, "the sprite %s%s A picture's file ends in .png or .jpg, and %s-name gives a name",
                 word_unknown(memory, typed, (const char *const *)known->pdata),
                 text_suggest(typed, (const char *const *)known->pdata) ? "" : ".", LEAD_NAMES[lead]);
    return NULL;
}

const LeadChoices *leads_choose(const cw_settings *settings, const Library *library, cw_error *error) {
    LeadChoices *choices = pool_one(settings->memory, LeadChoices);
    for (LeadKind kind = 0; kind < LEAD_COUNT; kind++) {
        Lead *lead = &choices->leads[kind];
        const char *look = settings->looks[kind];
        lead->role.name = settings->names[kind];
        if (look && setting_names_a_file(look))
            lead->art = art_from_file(settings->memory, kind, look, error);
        else if (look)
            lead->role.sprite = find_sprite(settings->memory, library, kind, look, error);
        if (look && !lead->art && !lead->role.sprite) {
            error_format_prefix(error, "%s", LEAD_NAMES[kind]);
            return NULL;
        }
    }
    return choices;
}

/* Whether the text is one of those of the rule SYMBOL/SCOPE. */
static bool is_from_rule(const Library *library, const char *symbol, const char *scope, const char *text) {
    g_autofree char *rule = g_strconcat(symbol, "/", scope, NULL);
    const char *name = NULL;
    json_t *grammar = NULL;
    json_object_foreach(library->grammars, name, grammar) {
        json_t *texts = json_object_get(grammar, rule);
        for (size_t i = 0; text && i < json_array_size(texts); i++)
            if (g_strcmp0(json_string_value(json_array_get(texts, i)), text) == 0)
                return true;
    }
    return false;
}

/* A new look for the Dawn Bell takes away that name, and a title such as "The Silent Bell". */
static void change_look(Blueprint *blueprint, const Library *library, LeadKind kind, const char *sprite,
                        const char *art) {
    Lead *lead = &blueprint->leads[kind];
    bool is_new = art || g_strcmp0(lead->role.sprite, sprite) != 0;
    if (is_new && lead->role.sprite && is_from_rule(library, "name", lead->role.sprite, lead->role.name))
        lead->role.name = NULL;
    if (is_new && kind == LEAD_TREASURE && blueprint->premise &&
        is_from_rule(library, "title", blueprint->premise, blueprint->title))
        blueprint->title = NULL;
    lead->role.sprite = pool_strdup(blueprint->memory, sprite);
    lead->art = pool_strdup(blueprint->memory, art);
    lead->picture = NULL;
}

char *leads_picture_path(const Blueprint *blueprint, LeadKind lead) {
    const char *path = blueprint->leads[lead].picture;
    return path && blueprint->folder && !g_path_is_absolute(path)
               ? g_build_filename(blueprint->folder, path, NULL)
               : g_strdup(path);
}

static bool settle(Blueprint *blueprint, const Lead *choice, const Library *library, LeadKind kind,
                   cw_error *error) {
    Lead *lead = &blueprint->leads[kind];
    if (!lead->picture && lead->role.sprite && figure_is_picture_path(lead->role.sprite))
        lead->picture = g_steal_pointer(&lead->role.sprite);
    if (lead->role.name && figure_is_picture_path(lead->role.name))
        return error_set(error, "\"%s\" would be its name; write {\"picture\": \"%s\"}", lead->role.name,
                         lead->role.name);
    /* The sprite of a whole blueprint's treasure was chosen for its old name. */
    if (kind == LEAD_TREASURE && choice->role.name && lead->role.sprite &&
        g_strcmp0(choice->role.name, lead->role.name) != 0 &&
        is_from_rule(library, "name", lead->role.sprite, lead->role.name))
        change_look(blueprint, library, kind, NULL, NULL);
    g_autofree char *path = leads_picture_path(blueprint, kind);
    if (choice->art || choice->role.sprite) {
        change_look(blueprint, library, kind, choice->role.sprite, choice->art);
    } else if (path) {
        const char *art = art_from_file(blueprint->memory, kind, path, error);
        if (!art)
            return false;
        change_look(blueprint, library, kind, NULL, art);
    } else if (lead->art && lead->role.sprite) {
        return error_set(error, "it has both \"art\" and a \"sprite\"; delete one of them");
    } else if (!lead->art && !lead->role.sprite) {
        lead->role.sprite = pool_strdup(blueprint->memory, library->leads[kind]);
    }
    if (choice->role.name)
        lead->role.name = pool_strdup(blueprint->memory, choice->role.name);
    return true;
}

/* "girl" is a sprite's name, but whoever has a girl.jpg may have meant that. */
static void warn_of_namesake(Blueprint *blueprint, LeadKind kind, const char *typed) {
    static const char *const ENDINGS[] = {"png", "jpg", "jpeg", "PNG", "JPG", "JPEG"};
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *path = g_strconcat(typed, ".", ENDINGS[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            blueprint_add_warning(blueprint,
                                  "%s: \"%s\" is the sprite of that name; for your picture, write \"%s\"",
                                  LEAD_NAMES[kind], typed, path);
            return;
        }
    }
}

bool leads_settle(Blueprint *blueprint, const LeadChoices *choices, const cw_settings *settings,
                  const Library *library, cw_error *error) {
    if (settings->opening)
        blueprint->opening = pool_strdup(blueprint->memory, settings->opening);
    for (LeadKind kind = 0; kind < LEAD_COUNT; kind++) {
        if (choices->leads[kind].role.sprite)
            warn_of_namesake(blueprint, kind, settings->looks[kind]);
        if (!settle(blueprint, &choices->leads[kind], library, kind, error))
            return error_prefix(error, "\"%s\"", LEAD_NAMES[kind]);
    }
    return true;
}

bool cw_blueprint_set_picture(cw_blueprint *blueprint, const char *part, const void *data, size_t size,
                              cw_error *error) {
    int kind = word_index(part, LEAD_NAMES);
    if (kind < 0)
        return blueprint_refuse_name("part", part, LEAD_NAMES, error);
    const char *art = art_from_bytes(blueprint->memory, (LeadKind)kind, data, size, part, error);
    if (!art)
        return false;
    Lead *lead = &blueprint->leads[kind];
    lead->art = art;
    lead->picture = lead->role.sprite = NULL;
    return true;
}
