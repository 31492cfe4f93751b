/* Text art: named pictures in a form that can be read and diffed.
 *
 *     ; a comment
 *     picture pebble 4x2 solid palette=2
 *     _##_
 *     #.:#
 *
 * '.', ':', '+' and '#' are the shades from light to dark, and '_' is clear. Spaces in a row are ignored.
 * What the words after the size mean is up to the sheet's user. */
#ifndef BASE_ART_H
#define BASE_ART_H

#include "base/picture.h"
#include "cartwright/base.h"

enum { ART_LONGEST_SIDE = 2048 };

typedef struct {
    const char *key;   /* In lower case. */
    const char *value; /* "" for a flag. */
} ArtAttribute;

typedef struct {
    const char *name;
    int line;
    Picture picture;
    ArtAttribute *attributes;
    int attribute_count;
} ArtEntry;

typedef struct {
    ArtEntry *entries; /* In file order. */
    int count;
} ArtSheet;

/* `name` is for errors. */
bool art_parse(Pool *memory, const void *data, size_t size, const char *name, ArtSheet *sheet,
               cw_error *error);
/* The first picture of that name, in any letter case; or NULL. */
const ArtEntry *art_find(const ArtSheet *sheet, const char *name);
/* NULL when the picture has no such key or flag. */
const char *art_value(const ArtEntry *entry, const char *key);

/* Appends a picture as text. `attributes` may be "". */
void art_format(GString *text, const char *name, const char *attributes, const Picture *source);

#endif
