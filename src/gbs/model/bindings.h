/* Which button scripts of a 1.x project may still be attached when each scene begins. In 1.x they outlast a
 * change of scene. Later versions forget them, so there each scene must attach them again. */
#ifndef GBS_MODEL_BINDINGS_H
#define GBS_MODEL_BINDINGS_H

#include "gbs/model/walk.h"

enum { GBS_BUTTON_COUNT = 8 };

typedef struct {
    int button;            /* the number of its GBS_BUTTON_ bit */
    const GbsPlace *place; /* of the SET_INPUT_SCRIPT, with its parents; NULL stands for having no script */
} GbsBinding;

typedef struct {
    GbsBinding *items; /* the first GBS_BUTTON_COUNT are those with no script, by button */
    int count;
    /* By scene, then by binding: whether the scene may begin with it and let the player use it. */
    bool **inherited;
} GbsBindings;

GbsBindings gbs_bindings(Pool *memory, const GbsProject *project);

/* The one binding that a scene is sure to inherit for a button: the one with no script if the scene needs
 * none, and -1 if that depends on how the game was played. */
int gbs_sole_binding(const GbsBindings *bindings, const GbsScene *scene, int button);

/* The button that a SET_INPUT_SCRIPT binds, which is the first of those that it lists. */
int gbs_bound_button(const GbsEvent *event);

#endif
