/* Visiting every live event, and saying where one is in the words of the editor. */
#ifndef GBS_MODEL_WALK_H
#define GBS_MODEL_WALK_H

#include "gbs/model/model.h"

/* Where an event stands. Fields that do not apply are NULL. */
typedef struct GbsPlace {
    const GbsScene *scene;
    const GbsActor *actor;
    const GbsTrigger *trigger;
    const GbsCustomEvent *custom_event; /* if it stands in a definition */
    const char *slot;                   /* the owner's script: "script", "startScript"... */
    const GbsEvent *event;
    const struct GbsPlace *parent; /* the event that holds or calls this one, during a visit */
    const char *branch;            /* which of the parent's lists */
} GbsPlace;

/* Returns whether to go on into the event's children. */
typedef bool GbsVisitor(const GbsPlace *place, void *data);

/* These leave out END, disabled events and lists that are switched off. A 1.x call holds its body
 * as the child list "script"; from 2.0 the body is only in the project's custom events. */
void gbs_walk_script(const GbsPlace *owner, const GbsScript *script, GbsVisitor *visit, void *data);
void gbs_walk_scene(const GbsScene *scene, GbsVisitor *visit, void *data);

/* The same, but from 2.0 on it also follows calls, into each custom script once for each calling script. */
void gbs_walk_scene_and_calls(const GbsScene *scene, GbsVisitor *visit, void *data);

/* During a visit: whether the event is inside an input or timer script. */
bool gbs_place_is_deferred(const GbsPlace *place);

/* Whether a child list can run: it is not a switched-off else, or a case past the last. */
bool gbs_branch_is_live(const GbsEvent *event, const GbsBranch *branch);

/* Calls `visit` once for each script of the scene, its actors and its triggers. */
typedef void GbsScriptVisitor(const GbsPlace *owner, const GbsScript *script, void *data);
void gbs_each_script(const GbsScene *scene, GbsScriptVisitor *visit, void *data);

/* Names as the editor shows them: an unnamed thing is "Scene 3", "Actor 2". Free with g_free. */
char *gbs_scene_title(const GbsScene *scene);
char *gbs_actor_title(const GbsActor *actor);
char *gbs_trigger_title(const GbsTrigger *trigger);

/* The editor's name for an event, or its command if it has none. Do not free it. */
const char *gbs_event_title(const GbsEvent *event);

/* Such as: scene "Cave", actor "Sage", On Interact, event 3 "Text: Display Dialogue".
 * It needs no `parent`. Free with g_free. */
char *gbs_place_describe(const GbsPlace *place);

#endif
