/* The sprites and the panel of a trial. */
#ifndef COMPILE_TRIAL_LOOK_H
#define COMPILE_TRIAL_LOOK_H

#include "compile/compiler.h"
#include "engine/world/trial.h"

typedef struct {
    const Label *record, *colors;
} TrialLook;

/* `sheets` goes by kind. Where it has NULL, the arena's own shape is used. */
TrialLook compile_trial_look(Compiler *compiler, const GbsPlace *place, const GbsAsset *const *sheets,
                             bool has_target);

/* A picture of content/arena/trial.art, and the colours of each kind's shape. */
const Picture *trial_picture(Pool *memory, const char *name);
extern const GbsPalette TRIAL_PALETTES[ARENA_KINDS];

#endif
