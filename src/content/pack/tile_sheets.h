/* A tileset's pictures that are cut from whole sheets: those that its tileset.json divides up, and those of
 * Tiled's tilesets in its folder. */
#ifndef CONTENT_PACK_TILE_SHEETS_H
#define CONTENT_PACK_TILE_SHEETS_H

#include "base/image.h"
#include "content/pack/reader.h"

typedef struct {
    const char *name, *words, *file;
    Image image;
    bool in_colour;      /* its sheet has more than four, so it is not read by its green */
    const char *terrain; /* a Tiled tile's class, which may name a terrain that such tiles alone then draw */
} SheetPicture;

typedef struct {
    SheetPicture *items;
    int count;
    GHashTable *files; /* the sheets themselves, as Resources */
} SheetPictures;

/* The reader has the tileset.json open. */
SheetPictures tile_sheets_cut(const Reader *reader);
/* For a tileset that lists no palettes: each that its sheets need takes the place of the most alike. */
void tile_sheets_give_palettes(Pool *memory, const SheetPictures *pictures, Tileset *tileset);
/* `earlier` is the picture that it replaces, or NULL. Gives NULL after a fault. */
const ArtEntry *tile_sheets_art(const Reader *reader, const SheetPicture *cut, const Tileset *tileset,
                                const ArtEntry *earlier);

#endif
