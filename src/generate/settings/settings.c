/* The table of settings, and setting one from text. */
#include "generate/settings/settings.h"

#include "base/error.h"
#include "base/text.h"

enum {
    MOST_DENSITY = 300,
    LONGEST_TITLE = 60,
    MOST_LIST_ITEMS = 64,
    MOST_LINES = 1000,
    MOST_SETTINGS = 40,
    LONGEST_PATH = 4096
};

const char *const SIZE_NAMES[] = {"small", "medium", "large", NULL};
const char *const SHAPE_NAMES[] = {"journey", "homecoming", "hub", "detour", "fork", NULL};
const char *const DIFFICULTY_NAMES[] = {"easy", "normal", "hard", NULL};
static const char *const FLAG_WORDS[] = {"false", "true", NULL};
static const char *const DENSITY_WORDS[] = {"none", "few", "normal", "many", NULL};
static const int DENSITIES[] = {0, 50, USUAL_DENSITY, 200};

#define FIELD(name) offsetof(cw_settings, name)

const Setting SETTINGS[] = {
    {"size", SETTING_WORD, FIELD(size), "SIZE", .help = "small, medium or large (medium)",
     .words = SIZE_NAMES},
    {"scenes", SETTING_NUMBER, FIELD(scenes), "N", "Scenes on the map, in place of the size's", FEWEST_SCENES,
     .most = BLUEPRINT_MOST_ROOMS},
    {"regions", SETTING_NUMBER, FIELD(regions), "N", "How many regions", 1, .most = G_MAXINT},
    {"region", SETTING_NAMES, FIELD(region_names), "NAME",
     .help = "Use this region; repeat it to name them all, in order"},
    {"gates", SETTING_NUMBER, FIELD(gates), "N", "How many gates bar the way", 1, .most = MOST_GATES},
    {"shape", SETTING_WORD, FIELD(shape), "SHAPE", .help = "journey, homecoming, hub, detour or fork",
     .words = SHAPE_NAMES},
    {"puzzles", SETTING_DENSITY, FIELD(puzzles), "AMOUNT", "none, few, normal, many or a percentage", 0,
     MOST_DENSITY, DENSITY_WORDS},
    {"battles", SETTING_DENSITY, FIELD(battles), "AMOUNT", "The same for battles before the last one", 0,
     MOST_DENSITY, DENSITY_WORDS},
    {"difficulty", SETTING_WORD, FIELD(difficulty), "LEVEL",
     .help = "Of the puzzles: easy, normal or hard (normal)", .words = DIFFICULTY_NAMES},
    {"mechanic", SETTING_NAMES, FIELD(mechanics), "NAME", .help = "Use this mechanic; may be repeated"},
    {"define", SETTING_LINES, FIELD(definitions), "TEXT",
     .help = "Add a mechanic without a pack: \"mechanic NAME\", and then the lines of its file"},
    {"rules", SETTING_PATHS, FIELD(rules), "FILE",
     .help = "Make this arena game a trial that guards a key; may be repeated"},
    {"trials", SETTING_NUMBER, FIELD(trials), "N", "How many trials; those without rules are invented", 0,
     .most = MOST_GATES},
    {"title", SETTING_TEXT, FIELD(title), "TEXT", "The game's title", 1, .most = LONGEST_TITLE},
    {"plot", SETTING_TEXT, FIELD(plot), "NAME",
     "theft, rescue, mystery, heist, escape, contest, classic or a pack's", 1, .most = LONGEST_TITLE},
    {"hero", SETTING_LOOK, FIELD(looks[LEAD_HERO]), "NAME|PICTURE",
     "scout, ranger, apprentice, courier, tinkerer, fox, or a PNG or JPEG of your own", 1,
     .most = LONGEST_PATH},
    {"hero-name", SETTING_TEXT, FIELD(names[LEAD_HERO]), "TEXT", "The hero's name", 1,
     .most = BLUEPRINT_LONGEST_NAME},
    {"villain", SETTING_LOOK, FIELD(looks[LEAD_VILLAIN]), "NAME|PICTURE",
     "owl, rat_king, snowman, dragon, automaton, crab, moth, toad, or a picture", 1, .most = LONGEST_PATH},
    {"villain-name", SETTING_TEXT, FIELD(names[LEAD_VILLAIN]), "TEXT", "The villain's name", 1,
     .most = BLUEPRINT_LONGEST_NAME},
    {"mentor", SETTING_LOOK, FIELD(looks[LEAD_MENTOR]), "NAME|PICTURE",
     "wizard, granny, professor, queen, hermit, or a picture", 1, .most = LONGEST_PATH},
    {"mentor-name", SETTING_TEXT, FIELD(names[LEAD_MENTOR]), "TEXT", "The name of who sends the hero out", 1,
     .most = BLUEPRINT_LONGEST_NAME},
    {"treasure", SETTING_LOOK, FIELD(looks[LEAD_TREASURE]), "NAME|PICTURE",
     "bell, ladle, seed, page, jar, star, brush, harp, or a picture", 1, .most = LONGEST_PATH},
    {"treasure-name", SETTING_TEXT, FIELD(names[LEAD_TREASURE]), "TEXT",
     "What was lost, such as \"golden sock\"", 1, .most = BLUEPRINT_LONGEST_NAME},
    {"opening", SETTING_TEXT, FIELD(opening), "TEXT", "Your own first words of the story", 1,
     .most = BLUEPRINT_LONGEST_OPENING},
    {"pack", SETTING_PATHS, FIELD(packs), "DIR", .help = "Add a pack; may be repeated"},
    {"packs-only", SETTING_FLAG, FIELD(packs_only), .help = "Use built-in parts only for what the packs lack",
     .words = FLAG_WORDS},
    {"exact", SETTING_FLAG, FIELD(exact), .help = "Leave the pictures of imported scenes as they were drawn",
     .words = FLAG_WORDS},
    {0},
};

G_STATIC_ASSERT(G_N_ELEMENTS(SETTINGS) <= MOST_SETTINGS);

cw_settings *cw_settings_new(void) {
    Pool *memory = pool_new();
    cw_settings *settings = pool_one(memory, cw_settings);
    settings->memory = memory;
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        if (!setting_is_text(setting) && !setting_is_list(setting))
            *(int *)setting_field(settings, setting) = SETTING_UNSET;
    return settings;
}

void cw_settings_free(cw_settings *settings) {
    if (settings)
        pool_free(settings->memory);
}

static void add_item(Pool *memory, NameList *list, const char *item) {
    *pool_append(memory, list->items, list->count) = pool_strdup(memory, item);
}

void settings_add_inputs(const cw_settings *settings, InputSet *inputs) {
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        const NameList *paths = setting->kind == SETTING_PATHS ? setting_field(settings, setting) : NULL;
        for (int i = 0; paths && i < paths->count; i++)
            input_set_add(inputs, paths->items[i]);
    }
    for (int lead = 0; lead < LEAD_COUNT; lead++)
        if (settings->looks[lead] && setting_names_a_file(settings->looks[lead]))
            input_set_add(inputs, settings->looks[lead]);
}

void settings_overlay(cw_settings *settings, const cw_settings *over) {
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        void *to = setting_field(settings, setting), *from = setting_field(over, setting);
        if (setting_is_list(setting)) {
            const NameList *list = from;
            if (list->count > 0)
                *(NameList *)to = (NameList){0};
            for (int i = 0; i < list->count; i++)
                add_item(settings->memory, to, list->items[i]);
        } else if (setting_is_text(setting)) {
            *(char **)to = *(char **)from ? pool_strdup(settings->memory, *(char **)from) : *(char **)to;
        } else {
            *(int *)to = setting_or(*(int *)from, *(int *)to);
        }
    }
}

const Setting *setting_named(const char *name, cw_error *error) {
    g_autofree char *wanted = g_strdelimit(g_strstrip(g_ascii_strdown(name, -1)), "_ ", '-');
    const char *names[MOST_SETTINGS] = {0};
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        g_autofree char *plural = g_strconcat(setting->name, "s", NULL);
        if (g_str_equal(wanted, setting->name) ||
            (setting->kind == SETTING_PATHS && g_str_equal(wanted, plural)))
            return setting;
        names[setting - SETTINGS] = setting->name;
    }
    const char *meant = text_suggest(wanted, names);
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    error_format(error, "there is no setting \"%s\"; %s %s%s", name, meant ? "did you mean" : "there are",
                 meant ? meant : all, meant ? "?" : "");
    return NULL;
}

static int find_word(const Setting *setting, const char *value) {
    for (int i = 0; setting->words && setting->words[i]; i++)
        if (g_ascii_strcasecmp(setting->words[i], value) == 0)
            return i;
    return SETTING_UNSET;
}

static bool set_number(int *field, const Setting *setting, char *value, cw_error *error) {
    int word = find_word(setting, value);
    if (word != SETTING_UNSET) {
        *field = setting->kind == SETTING_DENSITY ? DENSITIES[word] : word;
        return true;
    }
    if (setting->kind == SETTING_DENSITY && g_str_has_suffix(value, "%"))
        value[strlen(value) - 1] = '\0';
    gint64 number = 0;
    if (setting->most &&
        g_ascii_string_to_signed(g_strchomp(value), 10, setting->least, setting->most, &number, NULL)) {
        *field = (int)number;
        return true;
    }
    g_autofree char *words = setting->words ? g_strjoinv(", ", (char **)setting->words) : NULL;
    if (!setting->most)
        return error_set(error, "%s is one of %s, not \"%s\"", setting->name, words, value);
    if (setting->offset == FIELD(regions))
        return error_set(error, "regions is a whole number from 1 to as many as the packs have, not \"%s\"",
                         value);
    return error_set(error, "%s is %s%sa whole number from %d to %d, not \"%s\"", setting->name,
                     words ? words : "", words ? " or " : "", setting->least, setting->most, value);
}

static bool set_text(cw_settings *settings, const Setting *setting, const char *value, cw_error *error) {
    if (!g_utf8_validate(value, -1, NULL))
        return error_set(error, "%s is not UTF-8 text", setting->name);
    if (g_regex_match_simple("\\p{Cc}", value, 0, 0))
        return error_set(error, "%s is one line, with no tabs or control codes", setting->name);
    glong length = g_utf8_strlen(value, -1);
    if (length < setting->least || length > setting->most)
        return error_set(error, "%s takes %d to %d characters, not %ld", setting->name, setting->least,
                         setting->most, length);
    *(char **)setting_field(settings, setting) = pool_strdup(settings->memory, value);
    return true;
}

static bool add_items(cw_settings *settings, const Setting *setting, char **items, cw_error *error) {
    NameList *list = setting_field(settings, setting);
    if (list->count + g_strv_length(items) > MOST_LIST_ITEMS)
        return error_set(error, "%s can be given at most %d times", setting->name, MOST_LIST_ITEMS);
    if (!*items || g_strv_contains((const char *const *)items, ""))
        return error_set(error, "%s has an empty name", setting->name);
    for (; *items; items++)
        add_item(settings->memory, list, *items);
    return true;
}

static bool add_names(cw_settings *settings, const Setting *setting, const char *value, cw_error *error) {
    if (!g_utf8_validate(value, -1, NULL))
        return error_set(error, "%s is not UTF-8 text", setting->name);
    g_auto(GStrv) names = g_strsplit(value, ",", -1);
    for (char **name = names; *name; name++)
        g_strstrip(*name);
    return add_items(settings, setting, names, error);
}

static bool add_lines(cw_settings *settings, const Setting *setting, const char *value, cw_error *error) {
    NameList *list = setting_field(settings, setting);
    char **lines = text_lines(settings->memory, value, strlen(value), setting->name, error);
    for (char **line = lines; line && *line; line++) {
        if (list->count == MOST_LINES)
            return error_set(error, "%s has at most %d lines", setting->name, MOST_LINES);
        if (*g_strstrip(*line))
            add_item(settings->memory, list, *line);
    }
    return lines != NULL;
}

static char *path_from(const char *folder, const char *path) {
    return folder && *path && !g_path_is_absolute(path) ? g_build_filename(folder, path, NULL)
                                                        : g_strdup(path);
}

const char *setting_density_word(const char *name, const json_t *value) {
    const Setting *setting = setting_named(name, NULL);
    bool is_density = setting && setting->kind == SETTING_DENSITY && json_is_integer(value);
    for (size_t i = 0; is_density && i < G_N_ELEMENTS(DENSITIES); i++)
        if (DENSITIES[i] == json_integer_value(value))
            return DENSITY_WORDS[i];
    return NULL;
}

bool setting_set(cw_settings *settings, const Setting *setting, const char *value, const char *folder,
                 cw_error *error) {
    g_autofree char *trimmed = g_strstrip(g_strdup(value));
    /* "regions" reads as well with names as with a number. */
    if (setting->offset == FIELD(regions) && g_ascii_isalpha(*trimmed))
        setting = setting_named("region", NULL);
    switch (setting->kind) {
    case SETTING_TEXT:
        return set_text(settings, setting, trimmed, error);
    case SETTING_LOOK: {
        g_autofree char *look =
            setting_names_a_file(trimmed) ? path_from(folder, trimmed) : g_strdup(trimmed);
        return set_text(settings, setting, look, error);
    }
    case SETTING_NAMES:
        return add_names(settings, setting, trimmed, error);
    case SETTING_LINES:
        return add_lines(settings, setting, trimmed, error);
    case SETTING_PATHS: {
        g_autofree char *path = path_from(folder, value);
        return add_items(settings, setting, (char *[]){path, NULL}, error);
    }
    default:
        return set_number(setting_field(settings, setting), setting, trimmed, error);
    }
}

bool cw_settings_set(cw_settings *settings, const char *name, const char *value, cw_error *error) {
    const Setting *setting = setting_named(name, error);
    return setting && setting_set(settings, setting, value, NULL, error);
}
