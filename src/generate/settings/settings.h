/* What cw_settings holds. A new setting is a field here and a row of the table in settings.c, which also
 * gives it a command-line option and a key in the settings file. */
#ifndef GENERATE_SETTINGS_SETTINGS_H
#define GENERATE_SETTINGS_SETTINGS_H

#include "base/output/inputs.h"
#include "blueprint/blueprint.h"
#include "cartwright/generate.h"

enum { SETTINGS_FORMAT = 1, SETTINGS_LARGEST_FILE = 64 * 1024, SETTING_UNSET = -1, USUAL_DENSITY = 100 };

enum { FEWEST_SCENES = 7, MOST_GATES = 10, MOST_REGIONS = MOST_GATES + 1 };

typedef enum {
    SHAPE_JOURNEY,    /* each zone leads to the next */
    SHAPE_HOMECOMING, /* a journey whose last gate stands in the first zone */
    SHAPE_HUB,        /* the first zone has several gates, which open in turn */
    SHAPE_DETOUR,     /* a side zone holds the key to the way on */
    SHAPE_FORK,       /* one key opens two zones, to be done in either order */
    SHAPE_COUNT,
} QuestShape;

typedef enum { SIZE_SMALL, SIZE_MEDIUM, SIZE_LARGE } WorldSize;

typedef enum { DIFFICULTY_EASY, DIFFICULTY_NORMAL, DIFFICULTY_HARD } Difficulty;

typedef struct {
    const char **items;
    int count;
} NameList;

/* Every number may be SETTING_UNSET, and every text NULL. */
struct cw_settings {
    Pool *memory;
    int size; /* a WorldSize */
    int scenes, regions, gates;
    NameList region_names;
    int shape;            /* a QuestShape */
    int puzzles, battles; /* percent of the usual number */
    int difficulty;       /* a Difficulty */
    NameList mechanics, definitions;
    NameList rules;
    int trials;
    const char *title, *plot;
    const char *looks[LEAD_COUNT], *names[LEAD_COUNT], *opening;
    NameList packs;
    int packs_only;
    int exact;
};

typedef enum {
    SETTING_NUMBER,  /* int, from `least` to `most` */
    SETTING_DENSITY, /* int: a percentage, or a word for one */
    SETTING_WORD,    /* int: the index of one of `words` */
    SETTING_FLAG,    /* int */
    SETTING_TEXT,    /* const char * */
    SETTING_LOOK,    /* const char *: a sprite's name, or a picture's path */
    SETTING_NAMES,   /* NameList */
    SETTING_PATHS,   /* NameList */
    SETTING_LINES,   /* NameList: a text adds each of its lines */
} SettingKind;

typedef struct {
    const char *name;
    SettingKind kind;
    size_t offset;
    const char *placeholder, *help;
    int least, most;
    const char *const *words;
} Setting;

/* Ends with a NULL name. */
extern const Setting SETTINGS[];
extern const char *const SIZE_NAMES[], *const SHAPE_NAMES[], *const DIFFICULTY_NAMES[];

static inline void *setting_field(const cw_settings *settings, const Setting *setting) {
    return (char *)settings + setting->offset;
}

static inline bool setting_is_list(const Setting *setting) {
    return setting->kind == SETTING_NAMES || setting->kind == SETTING_PATHS || setting->kind == SETTING_LINES;
}

static inline bool setting_is_text(const Setting *setting) {
    return setting->kind == SETTING_TEXT || setting->kind == SETTING_LOOK;
}

/* Of a SETTING_LOOK. */
static inline bool setting_names_a_file(const char *look) {
    return strpbrk(look, "./\\") != NULL;
}

/* By a name in any letter case, with '_' for '-', and a list's also in the plural. */
const Setting *setting_named(const char *name, cw_error *error);
/* `folder` is where a relative path starts, or NULL. */
bool setting_set(cw_settings *settings, const Setting *setting, const char *value, const char *folder,
                 cw_error *error);
/* "few" for "battles" at 50; NULL for any other setting, or a percentage that has no word. */
const char *setting_density_word(const char *name, const json_t *value);
/* The packs and other files that the settings name. */
void settings_add_inputs(const cw_settings *settings, InputSet *inputs);
/* Sets in `settings` all that is set in `over`. */
void settings_overlay(cw_settings *settings, const cw_settings *over);
/* With no "format". `name` is for errors. */
json_t *settings_to_json(const cw_settings *settings);
bool settings_from_json(cw_settings *settings, json_t *object, const char *name, const char *folder,
                        cw_error *error);
/* The JSON Schema of each setting, by name. */
json_t *settings_schema(void);

static inline int setting_or(int setting, int otherwise) {
    return setting == SETTING_UNSET ? otherwise : setting;
}

static inline int settings_trial_count(const cw_settings *settings) {
    return MAX(settings->trials, settings->rules.count);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_settings, cw_settings_free)

#endif
