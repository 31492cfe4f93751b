/* What cw_settings holds. A new setting is a field here and a row of the table in settings.c, which also
 * gives it a command-line option and a key in the settings file. */
#ifndef GENERATE_SETTINGS_SETTINGS_H
#define GENERATE_SETTINGS_SETTINGS_H

#include "base/output/inputs.h"
#include "cartwright/generate.h"

enum { SETTINGS_FORMAT = 1, SETTINGS_LARGEST_FILE = 64 * 1024, SETTING_UNSET = -1, USUAL_DENSITY = 100 };

typedef enum { SIZE_SMALL, SIZE_MEDIUM, SIZE_LARGE } WorldSize;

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
    NameList rules;
    int trials;
    const char *title;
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
    SETTING_NAMES,   /* NameList */
    SETTING_PATHS,   /* NameList */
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
extern const char *const SIZE_NAMES[];

static inline void *setting_field(const cw_settings *settings, const Setting *setting) {
    return (char *)settings + setting->offset;
}

static inline bool setting_is_list(const Setting *setting) {
    return setting->kind == SETTING_NAMES || setting->kind == SETTING_PATHS;
}

/* By a name in any letter case, with '_' for '-', and a list's also in the plural. */
const Setting *setting_named(const char *name, cw_error *error);
/* `folder` is where a relative path starts, or NULL. */
bool setting_set(cw_settings *settings, const Setting *setting, const char *value, const char *folder,
                 cw_error *error);
/* The packs and other files that the settings name. */
void settings_add_inputs(const cw_settings *settings, InputSet *inputs);
cw_settings *settings_copy(const cw_settings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_settings, cw_settings_free)

#endif
