/* Packs: the folders of data from which games are generated. docs/packs.md has the format.
 *
 * A library is the built-in packs (each folder of content/ that has a pack.json) and then the user's.
 * A later thing of the same name replaces an earlier one. Names are in lower case. Once open, a library
 * is read-only, so threads may share it.
 *
 *     g_autoptr(Library) library = library_open(folders, folder_count, false, error);
 *     TemplateQuery query = {library_region(library, "forest"), PURPOSE_PATH, .width = 10, .height = 9};
 *     const Template *template = library_pick(library, &query, uses, &stream);
 */
#ifndef CONTENT_PACK_PACK_H
#define CONTENT_PACK_PACK_H

#include "base/json.h"
#include "base/resource.h"
#include "base/rng.h"
#include "content/pack/tileset.h"

enum {
    PACK_FORMAT = 1,
    PLAN_MIN_WIDTH = 10, /* cells */
    PLAN_MIN_HEIGHT = 9,
    PLAN_MAX_SIDE = 16,
    TEMPLATE_MAX_DOORS = 3,
};

typedef enum {
    PURPOSE_START,
    PURPOSE_PATH,
    PURPOSE_JUNCTION,
    PURPOSE_DEAD_END,
    PURPOSE_LANDMARK,
    PURPOSE_GATE,
    PURPOSE_TRANSITION,
    PURPOSE_PUZZLE,
    PURPOSE_MAZE,
    PURPOSE_ARENA,
    PURPOSE_VILLAGE,
    PURPOSE_BOSS,
    PURPOSE_HOUSE, /* this and the rest are interiors, best entered from the south or by a ladder */
    PURPOSE_SHOP,
    PURPOSE_INN,
    PURPOSE_CELLAR,
    PURPOSE_COUNT,
} Purpose;

/* As written in templates; NULL-terminated. */
extern const char *const PURPOSE_NAMES[PURPOSE_COUNT + 1];

typedef struct {
    const char *name;
    const char *folder; /* for messages */
    bool built_in;
    const char **credits;
    int credit_count;
    const Resource *files; /* sorted; pack_file_name() gives a file's path inside the pack */
    size_t file_count;
} Pack;

typedef struct {
    const char *name;
    const Pack *pack;
    const Tileset *tileset;
    const char *like; /* the region whose templates it borrows, or its own name */
    const char *mood; /* of its music */
    bool outdoors;
    bool town;
} Region;

/* What a letter or digit of a plan stands for: one of these, each a plan symbol or a prop's name or flag. */
typedef struct {
    char symbol;
    const char **choices;
    int choice_count;
} LegendEntry;

typedef struct {
    const char *name;
    const char *file;
    const Pack *pack;
    int index;        /* in library->templates */
    const char *noun; /* for hints and scene names: "glade", "old well" */
    const char **regions;
    int region_count;
    unsigned purposes; /* a bit for each Purpose */
    int width, height; /* cells */
    int door_count;
    const Tileset *tileset; /* NULL: the region's */
    const char *algorithm;  /* NULL: it has a plan */
    char plan[PLAN_MAX_SIDE][PLAN_MAX_SIDE + 1];
    LegendEntry *legend;
    int legend_count;
    bool mirror;
    bool trails;
    int clutter; /* percent of the usual amount of loose props */
} Template;

typedef struct {
    const Pack *pack;
    const ArtEntry *art; /* its flags are its tags */
    const char *file;
} Sprite;

typedef struct {
    Pool *memory;
    bool alone;
    Pack **packs;
    int pack_count;
    const Region **regions; /* with `alone`, only the user's, if there are any */
    int region_count;
    const Region **all_regions;
    int all_region_count;
    const Tileset **tilesets;
    int tileset_count;
    Template **templates;
    int template_count;
    struct Drawing **drawings; /* templates that were drawn whole: see drawn/drawing.h */
    int drawing_count;
    Sprite *sprites;
    int sprite_count;
    json_t *grammars;
    GHashTable *users_words; /* the strings in `grammars` that come from a user's pack */
    const char **faults;     /* each "FILE: PLACE: what is wrong" */
    int fault_count;
} Library;

/* With `alone`, built-in things serve only where the user's packs have none of the kind.
 * Fails on the first mistake in a pack. */
Library *library_open(const char *const *folders, int folder_count, bool alone, cw_error *error);
/* Never fails: what is wrong is left out, and listed in `faults`. */
Library *library_read(const char *const *folders, int folder_count, bool alone);
/* With no pack at all. */
Library *library_new(void);
/* Adds a pack from memory. `files` are sorted, each named FOLDER/PATH, and outlive the library. */
void library_add(Library *library, const char *folder, const Resource *files, size_t count, bool built_in);
void library_free(Library *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Library, library_free)

/* These give NULL when there is none. */
const Region *library_region(const Library *library, const char *name);
const Tileset *library_tileset(const Library *library, const char *name);
const Template *library_template(const Library *library, const char *name);
const ArtEntry *library_sprite(const Library *library, const char *name);
/* The rules of grammars/NAME.json from every pack; later packs add alternatives, or with `alone` replace
 * them. The library keeps the reference. */
json_t *library_grammar(const Library *library, const char *name);
const Resource *pack_file(const Pack *pack, const char *path);
const char *pack_file_name(const Pack *pack, const Resource *file);

/* Whether a sprite comes from a pack of the user's. */
bool library_sprite_is_added(const Library *library, const ArtEntry *art);
/* The `const art_entry *` of every sprite with that flag, in pack and file order. The caller frees it. */
GPtrArray *library_sprites_tagged(const Library *library, const char *tag);

typedef struct {
    const Region *region;
    Purpose purpose;
    int width, height; /* cells that it must fit in; 0 for any */
    int doors;         /* doors wanted: templates with that many of their own come first */
    unsigned openings; /* a bit for each open side, north, east, south and west */
} TemplateQuery;

/* The least used template that suits, by chance among equals. `uses` counts by Template.index and is updated;
 * it may be NULL. A region with nothing for the purpose gives one of its other templates, except for puzzles
 * and interiors; then, or if it has none, the result is NULL. */
const Template *library_pick(const Library *library, const TemplateQuery *query, int *uses, Rng *stream);

bool template_serves(const Template *template, Purpose purpose);
bool template_is_interior(const Template *template);
bool template_lists(const Template *template, const char *region);

#endif
