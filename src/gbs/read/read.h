/* Reading projects. cw_project_open is the usual way in; these are for bytes and for parts. */
#ifndef GBS_READ_READ_H
#define GBS_READ_READ_H

#include "gbs/model/model.h"

/* Limits, far above any real project. */
enum {
    GBS_LARGEST_FILE = 256 * 1024 * 1024,   /* the .gbsproj, or all .gbsres files together */
    GBS_LARGEST_ASSET = 32 * 1024 * 1024,   /* one picture or song */
    GBS_LARGEST_TOTAL = 1024 * 1024 * 1024, /* bytes of all assets, their pixels and scenes' tiles */
    GBS_LONGEST_SIDE = 2048,                /* of a scene, in tiles */
    GBS_MOST_EVENTS = 1000 * 1000,          /* with prefabs expanded */
    GBS_DEEPEST_NESTING = 200,              /* events inside events */
    GBS_MOST_CHILD_LISTS = 256,             /* of one event */
};

/* A project from the bytes of its .gbsproj. `name` is for messages. With a NULL `folder` every asset is
 * missing. */
GbsProject *gbs_read(const void *data, size_t size, const char *name, const char *folder, cw_error *error);

/* Appends a JSON list of events, in the format of the script's project. The events get copies of the
 * arguments and no ids, as built ones do. */
bool gbs_script_read(GbsScript *script, const json_t *events, cw_error *error);

/* A PNG in shades, by GB Studio's rules for that kind of asset and major version. */
bool gbs_picture_decode(Pool *memory, const void *data, size_t size, const char *name, GbsAssetKind kind,
                        int major, Picture *decoded, cw_error *error);

/* A list of four "RRGGBB". */
bool gbs_palette_read(const json_t *colors, GbsPalette *palette);

/* The 4.1 run-length form: fills up to `count` values, and says whether the text was well formed. */
bool gbs_runs_decode(const char *text, uint8_t *values, size_t count);

#endif
