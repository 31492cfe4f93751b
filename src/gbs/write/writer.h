/* What the write*.c files share. */
#ifndef GBS_WRITE_WRITER_H
#define GBS_WRITE_WRITER_H

#include "base/rng.h"
#include "gbs/write/write.h"

typedef struct {
    const GbsProject *project;
    cw_files *files;
    Pool *memory;
    Rng ids;
    GHashTable *symbols, *scene_names; /* those given out */
    json_t *avatars;                   /* as keys, the ids of the sprite sheets that text shows */
} GbsWriter;

/* A new object with the keys of `source`, which may be NULL. */
json_t *gbs_write_over(json_t *source);
/* Each scene and sprite draws ids of its own, so that a change to one does not show in the others. */
void gbs_write_restart_ids(GbsWriter *writer, const char *id, int index);

/* How deep in the file the members of a record lie: of a scene or a custom event, and of a scene's actor or
 * trigger. */
enum { GBS_IN_RECORD = 3, GBS_IN_SCENES_PART = 5 };

/* With ids, and an END on each list. The result is only for a JsonWriter. */
json_t *gbs_write_script(GbsWriter *writer, const GbsScript *script, int depth);
json_t *gbs_write_custom_event(GbsWriter *writer, const GbsCustomEvent *custom);

/* Sets the lists of assets in `root` and adds their files. The scripts must have been written. */
void gbs_write_assets(GbsWriter *writer, json_t *root);

static inline void put_json(json_t *object, const char *key, json_t *value) {
    json_object_set_new_nocheck(object, key, value);
}

static inline void put_string(json_t *object, const char *key, const char *value) {
    put_json(object, key, json_string(value));
}

static inline void put_int(json_t *object, const char *key, int value) {
    put_json(object, key, json_integer(value));
}

#endif
