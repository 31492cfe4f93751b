/* Files of the Tiled map editor. Its XML is first turned into the shape of its JSON, so that one reader
 * serves both; the readers of values below take a number or a flag in quotes too.
 *
 *   tiled_xml.c      .tmx and .tsx to JSON
 *   tiled.c          values, properties and tilesets
 *   template/tiled_map.c, tiled_template.c    a map to a picture with walls, and that to a template */
#ifndef CONTENT_PACK_TILED_H
#define CONTENT_PACK_TILED_H

#include "base/image.h"
#include "content/pack/reader.h"

json_t *tiled_xml_to_json(const Resource *file, cw_error *error);

/* Sets the reader's `json` from either form. `type` is "map" or "tileset". */
bool tiled_open(Reader *reader, const char *type);
/* Whether a .json file is one of Tiled's, of that type. */
bool tiled_json_is(const Resource *file, const char *type);

/* Rounded, and kept within a million of 0. */
int tiled_number(const json_t *object, const char *key, int fallback);
bool tiled_flag(const json_t *value, bool fallback);
/* "" if it is missing. */
const char *tiled_text(const json_t *object, const char *key);
/* What Tiled calls the class, or before 1.9 the type, of a tile or an object. */
const char *tiled_class(const json_t *object);
/* A custom property's value, by its name in any letter case; or NULL. */
const json_t *tiled_property(const json_t *object, const char *name);

/* The "image" of a tileset, a tile or a layer, with its transparent colour made clear. */
bool tiled_image(const Reader *reader, const json_t *object, Image *image);

typedef struct {
    Reader reader; /* whose file's folder its paths start at, and whose `json` it is */
    Image sheet;   /* has no pixels if each tile is a picture of its own */
    GHashTable *tiles, *images;
} TiledTileset;

/* `json` is the tileset, in the reader's file. */
bool tiled_tileset_open(const Reader *reader, json_t *json, TiledTileset *tileset);
/* What the tileset says of a tile, or NULL. */
const json_t *tiled_tile(const TiledTileset *tileset, int id);
/* The picture that holds a tile, and its place there. NULL if there is no such tile. */
const Image *tiled_tile_image(const TiledTileset *tileset, int id, Rectangle *area);

#endif
