/* Packs: the folders of data from which games are generated, and a library of them in memory.
 * docs/packs.md has the format, and content/library/library.h opens one.
 *
 * A library is the built-in packs (each folder of content/ that has a pack.json) and then the user's. A
 * later thing of the same name replaces an earlier one. Names are in lower case. Once open, a library is
 * read-only, so threads may share it. */
#ifndef CONTENT_PACK_PACK_H
#define CONTENT_PACK_PACK_H

#include "base/json.h"
#include "base/resource.h"
#include "base/rng.h"
#include "blueprint/blueprint.h"
#include "content/pack/tileset.h"
#include "mechanics/language/mechanic.h"

enum {
    PACK_FORMAT = 1,
    TEMPLATE_MIN_WIDTH = 10, /* cells */
    TEMPLATE_MIN_HEIGHT = 9,
    TEMPLATE_MAX_SIDE = 16,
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
    json_t *manifest;
    const char **credits;
    int credit_count;
    const Resource *files; /* sorted; pack_file_name() gives a file's path inside the pack */
    size_t file_count;
} Pack;

typedef struct {
    const char *name;
    const Pack *pack;
    const Tileset *tileset;
    const Tileset *dungeon; /* for its dungeons; NULL is `tileset` */
    const char *like;       /* the region whose templates it borrows, or its own name */
    const char *mood;       /* of its music */
    bool outdoors;
    bool town;
} Region;

/* What a letter or digit of a grid stands for: one of these, each a grid symbol or a prop's name or flag. */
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
    const Tileset *tileset;                              /* NULL: the region's */
    const char *algorithm;                               /* NULL: it has a grid */
    char grid[TEMPLATE_MAX_SIDE][TEMPLATE_MAX_SIDE + 1]; /* the file's "plan" */
    const Piece *cells; /* of a Tiled map: the picture of each, row by row; or NULL */
    LegendEntry *legend;
    int legend_count;
    bool dungeon; /* it is for the rooms of dungeons, and no others */
    bool mirror;
    bool trails;
    int clutter; /* percent of the usual amount of loose props */
} Template;

typedef struct {
    const Pack *pack;
    const ArtEntry *art; /* its flags are its tags */
    const char *file;
} Sprite;

typedef enum { UI_FONT, UI_FRAME, UI_CURSOR, UI_EMOTES, UI_PICTURES } UiPicture;

/* As GB Studio names their files; NULL-terminated. */
extern const char *const UI_PICTURE_NAMES[UI_PICTURES + 1];

typedef struct {
    Palette *items;
    int count;
} PaletteList;

/* What the user's packs say about the look of a whole game. */
typedef struct {
    const Picture *pictures[UI_PICTURES]; /* NULL for ours */
    PaletteList scenery, sprites, text;
} Style;

typedef struct {
    const char *name;         /* its path in music/, without the ending */
    const char *const *moods; /* up to a NULL; the last is from the file's name, and need not be a mood */
    const Resource *file;
} PackSong;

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
    struct Drawing **drawings; /* templates that were drawn whole: see drawing/drawing.h */
    int drawing_count;
    Sprite *sprites;
    int sprite_count;
    const char *leads[LEAD_COUNT]; /* the sprites that a pack.json gives those parts to, or NULL */
    PackSong *songs;
    int song_count;
    const struct Plot **plots; /* these three are in plot/plot.h */
    const struct Premise **premises;
    const struct Blight **blights;
    int plot_count, premise_count, blight_count;
    const Mechanic **mechanics;
    int mechanic_count;
    Style style;
    GHashTable *sprite_numbers; /* by name in lower case: an index of `sprites`, plus one */
    json_t *grammars;
    GHashTable *users_words; /* the strings in `grammars` that come from a user's pack */
    GHashTable *files_read;  /* the Resources of the user's packs that something has used */
    GHashTable *sheets;      /* by Resource: tile sheets, each decoded once for all the maps that use it */
    const char **faults;     /* each "FILE: PLACE: what is wrong" */
    int fault_count;
    const char **warnings; /* the same for what does not stop a game from being made */
    int warning_count;
} Library;

/* These give NULL when there is none. */
const Region *library_region(const Library *library, const char *name);
const Tileset *library_tileset(const Library *library, const char *name);
const Template *library_template(const Library *library, const char *name);
const ArtEntry *library_sprite(const Library *library, const char *name);
const Mechanic *library_mechanic(const Library *library, const char *name);
const PackSong *library_song(const Library *library, const char *name);
/* The mechanic whose tool has that sprite. */
const Mechanic *library_tool(const Library *library, const char *sprite);
/* Whether it has the sprite that a thing looks like, with the right frames. */
bool library_has_look(const Library *library, const Thing *thing);
/* The names of `others`, which may be NULL, and of every mechanic. It ends with NULL; free it with g_free. */
const char **library_mechanic_names(const Library *library, const char *const *others);
/* The rules of grammars/NAME.json from every pack; later packs add alternatives, or with `alone` replace
 * them. The library keeps the reference. */
json_t *library_grammar(const Library *library, const char *name);
const Resource *pack_file(const Pack *pack, const char *path);
const char *pack_file_name(const Pack *pack, const Resource *file);

/* What its `colours` says; or greys, as for NULL. */
Palette sprite_palette(const ArtEntry *art);
/* Whether a sprite comes from a pack of the user's. */
bool library_sprite_is_added(const Library *library, const ArtEntry *art);
/* The `const ArtEntry *` of every sprite with that flag, in pack and file order. The caller frees it. */
GPtrArray *library_sprites_tagged(const Library *library, const char *tag);

/* What a song may be tagged with. It ends with NULL; free it with g_free. */
const char **library_moods(const Library *library);
bool song_has_a_mood(const Library *library, const PackSong *song);

bool template_serves(const Template *template, Purpose purpose);
const Tileset *template_tileset(const Template *template, const Region *region);
bool template_is_interior(const Template *template);
bool template_lists(const Template *template, const char *region);

#endif
