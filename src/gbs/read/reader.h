/* What the read_*.c files share. Reading goes: read.c (version, settings), read_split.c (4.1 and later,
 * gathered into the shape of one file), read_assets.c, read_scenes.c, read_script.c. */
#ifndef GBS_READ_READER_H
#define GBS_READ_READER_H

#include "gbs/read/folder.h"
#include "gbs/read/read.h"

enum { GBS_MEMORY_PER_JSON_BYTE = 10 }; /* once parsed */

typedef struct {
    GbsProject *project;
    GbsFolder *folder; /* may be NULL */
    cw_error *error;
    size_t bytes_left;
    int events_left;
} GbsReader;

/* A string of `object`, or "". A whole number is taken as its digits. */
const char *gbs_read_string(GbsProject *project, const json_t *object, const char *key);
int gbs_read_int(const json_t *object, const char *key, int otherwise);
/* "moveSpeed" and "animSpeed" values of any version, on the scale of 1.x. */
int gbs_read_move_speed(const GbsProject *project, const json_t *value);
int gbs_read_anim_speed(const GbsProject *project, const json_t *value);

/* Parses a file, and names the damage that a crash does to one. */
json_t *gbs_read_json(const void *data, size_t size, const char *name, cw_error *error);

/* Counts towards GBS_LARGEST_TOTAL. */
bool gbs_read_spend(GbsReader *reader, size_t bytes);

bool gbs_read_split(GbsReader *reader, json_t *root);
bool gbs_read_assets(GbsReader *reader, const json_t *root);
bool gbs_read_scenes(GbsReader *reader, const json_t *root);
bool gbs_read_tilesets(GbsReader *reader, const json_t *root); /* after the scenes */
/* The events share their arguments with `events`, which must last. */
bool gbs_read_script(GbsReader *reader, GbsScript *script, const json_t *events);

#endif
