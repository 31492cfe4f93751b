/* What the steps of an import share. A project says where its walls and triggers are, but not which ground
 * is meant to be walked on or where a scene could be joined to others. The import works that out, and
 * turns each scene into drawings (content/drawing/drawing.h). import.c runs the steps in this order:
 *
 *   walkable.c      where the player can walk in a whole scene
 *   screens.c       which scenes are not rooms
 *   window.c        the parts of it that become drawings, at sizes that 1.2 has
 *   colours.c       their palettes, with auto_colour.c for pictures in full colour
 *   lettering.c     writing in the picture, which must be neither mirrored nor varied
 *   exits.c         exits, from triggers and open edges
 *   repair_walls.c  common slips in the collisions
 *   places.c        what it is called, and whether it is indoors
 *   cast.c          actors and triggers, with scripts by translate.c, formulas.c and words.c
 *   patches.c       a second picture, with each exit closed and new ones open: see patch.h
 *   roles.c         the parts that its sprites can play, which sprites.c writes
 *   style.c         its font, frame and palettes
 *   tileset.c       a tileset of its tiles, for boards and dungeons
 *   music.c         its songs, with uge.c for those of hUGETracker
 *   write.c         the pack's files */
#ifndef IMPORT_IMPORTER_H
#define IMPORT_IMPORTER_H

#include "content/drawing/drawing.h"
#include "gbs/model/links.h"
#include "import/vocabulary.h"

typedef struct {
    const GbsScene *scene;
    bool *walls;        /* by tile, row by row */
    bool *reached;      /* the places where the player can stand */
    const char *unused; /* why the scene is no place to walk in, or NULL */
} WalkableMap;

typedef struct {
    const GbsScene *scene;
    Rectangle window; /* of the scene; the drawing may go on to the right and below */
    Mask reached;
    Drawing *drawing;
} Import;

typedef struct {
    const GbsAsset *asset;
    ArtEntry art;
    const char *role; /* its flag; or "look", for another look of the prop that `noun` names */
    GbsPalette palette;
    const char *noun; /* what a game may call it, or NULL */
} ImportedSprite;

typedef struct {
    const GbsScene *scene; /* NULL for the project as a whole */
    const char *text;
} Note;

typedef struct {
    Pool *memory;
    const GbsProject *project;
    bool exact;
    const char *title, *slug; /* of the project */
    GbsLinks links;
    const Vocabulary *words;
    const Library *built_in;
    Import *imports;
    ImportedSprite **sprites;
    Note *notes;
    int import_count, sprite_count, note_count;
    GHashTable *noted, *names; /* the notes made, and the names given out */
} Importer;

/* Whole sentences. The same one for the same scene is not repeated. */
G_GNUC_PRINTF(3, 4) void import_note(Importer *importer, const GbsScene *scene, const char *format, ...);
/* A name of lower-case letters, digits and underscores that no other thing of that kind has. */
const char *import_name(Importer *importer, const char *kind, const char *wanted);

/* The value of a mark such as @region=docks in a trigger's name; "" if it has none, and NULL if it is not
 * there. */
const char *mark_value(Pool *memory, const GbsTrigger *trigger, const char *mark);
/* The kind of point that a trigger marks, or -1. */
int mark_point(Pool *memory, const GbsTrigger *trigger);
/* Whether a mark's value is anything but "no", "false" or "off". */
bool mark_says_yes(const char *value);
/* The first such mark on any trigger of the scene. */
const char *mark_in_scene(Pool *memory, const GbsScene *scene, const char *mark);
void marks_check(Importer *importer, const GbsScene *scene);

/* Whether the player can be sent to another scene by it, or it is marked as an exit. */
bool trigger_is_exit(const Importer *importer, const GbsTrigger *trigger);
/* Whether a script always goes on to change the scene or to loop for ever, as that of a title screen does. */
bool script_takes_over(const GbsScript *script);
/* The script of the link's trigger, actor or scene. */
const GbsScript *link_script(const GbsLink *link);
/* Why the scene is no place to walk in, or NULL. */
const char *screen_reason(const Importer *importer, const GbsScene *scene, bool has_walls);
/* Whether games use a template of it. All have been studied. */
bool import_is_room(const Importer *importer, const GbsScene *scene);

/* By scene. Those that are not top-down have no `walls`. */
WalkableMap *import_walkable(Importer *importer);
void import_windows(Importer *importer, const WalkableMap *walkable);
/* A trigger's place in the drawing; it may be empty. */
Rectangle import_area(const Import *import, const GbsTrigger *trigger);
/* `columns` and `rows` give the scene's tile for each of the drawing's. */
void import_colours(Importer *importer, const Import *import, const int *columns, const int *rows);
void import_auto_colours(Importer *importer, const Import *import, const int *columns, const int *rows);
GbsPalette import_text_colours(const GbsScene *scene);
GbsPalette import_sprite_colours(const GbsScene *scene, const GbsAsset *sprite, const GbsActor *actor);

/* The exits so far are the maker's own, and have their arrivals. */
void repair_walls(Importer *importer, Import *import);
/* Whether it is all of tiles that are common on open ground. */
bool is_bare_floor(const Drawing *drawing, Rectangle area);

void import_exits(Importer *importer, Import *import);
/* Its exits are known. */
void import_place(Importer *importer, const Import *import);
void import_cast(Importer *importer, Import *import);
/* Takes away the scripts that would trap the player. The drawing has been analysed. */
void import_try_scripts(Importer *importer, Import *import);
/* The sprite's name in the pack. `actor` may be NULL. */
const char *import_sprite(Importer *importer, const Import *import, const GbsAsset *asset,
                          const GbsActor *actor);
/* Or else the start scene; NULL if the project has no scenes. */
const GbsScene *import_first_room(const Importer *importer);
/* The same for a sprite that no actor need have. */
ImportedSprite *import_own_sprite(Importer *importer, const GbsAsset *asset);
/* Whether it has a frame or two for each direction. */
bool sheet_walks(const Picture *sheet);
void import_roles(Importer *importer);
int import_count_role(const Importer *importer, const char *role);

/* The tiles that seem to have writing on them. */
Mask find_lettering(const Drawing *drawing);
void import_patches(Importer *importer);

bool import_is_built_in_region(const char *name);
/* `names` takes the grammar's rules for them. */
void import_write_sprites(Importer *importer, cw_files *files, json_t *names);
void import_write_music(Importer *importer, cw_files *files);
void import_write_ui(Importer *importer, cw_files *files);
/* Writes its pictures, from the region's scenes of that setting if they serve, and returns its tileset.json;
 * or NULL if no floor repeats. `model` lends its stairs. */
json_t *import_write_tileset(Importer *importer, cw_files *files, const char *name, const char *region,
                             DrawnSetting setting, const Tileset *model);
json_t *import_new_palette(const Palette *palette);
/* The "palettes" of pack.json. */
json_t *import_new_palettes(const Importer *importer);
cw_files *import_write(Importer *importer);

#endif
