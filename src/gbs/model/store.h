/* What the readers and the builder share, and the rest of the library does not see. */
#ifndef GBS_MODEL_STORE_H
#define GBS_MODEL_STORE_H

#include "base/rng.h"
#include "gbs/model/model.h"

struct GbsStore {
    GHashTable *scenes, *custom_events, *variables; /* by id */
    GHashTable *names;                              /* those that the builder has given out */
    GbsScript empty;
    uint64_t seed;
    Rng ids;
};

/* The folder and the list in a project file, for each kind of asset. */
typedef struct {
    const char *folder, *list, *symbol_prefix;
} GbsAssetInfo;

const GbsAssetInfo *gbs_asset_info(GbsAssetKind kind);

/* The setting that holds the custom colour of a shade. */
const char *gbs_color_key(int shade);

/* The names of the buttons, by bit. */
const char *gbs_button_name(int bit);

/* Takes over a reference, and returns it. */
json_t *gbs_hold(GbsProject *project, json_t *json);

/* New things with their defaults, put at the end of their lists. `id` must last. */
GbsScene *gbs_store_scene(GbsProject *project, const char *id, int width, int height);
GbsActor *gbs_store_actor(GbsScene *scene, const char *id);
GbsTrigger *gbs_store_trigger(GbsScene *scene, const char *id);
GbsAsset *gbs_store_asset(GbsProject *project, GbsAssetKind kind, const char *id);
GbsCustomEvent *gbs_store_custom_event(GbsProject *project, const char *id);
GbsVariable *gbs_store_variable(GbsProject *project, const char *id, const char *name);

/* Takes over `args`. */
GbsEvent *gbs_store_event(GbsScript *script, GbsCommand command, json_t *args);

/* The script called `name` in a list of them, added if need be. */
GbsScript *gbs_store_branch(GbsProject *project, GbsBranch **list, const char *name);

/* `wanted`, or else with `separator` and the first number that makes it new to `taken`, in any
 * case. Free the result with g_free. */
char *gbs_unique_name(GHashTable *taken, const char *wanted, const char *separator);
GHashTable *gbs_name_set_new(Pool *memory);

/* Whether an id is fit for the assembler labels that GB Studio 4 makes of it. */
bool gbs_is_safe_id(const char *id);

enum { GBS_ID_SIZE = 37 };

/* The next UUID of a stream. */
void gbs_draw_id(Rng *stream, char id[GBS_ID_SIZE]);

/* Lower-case letters, digits and underscores, for file names and symbols. Free with g_free. */
char *gbs_slug(const char *name);

#endif
