/* What a game was doing when it crashed or hung, found by playing the route again frame by frame. */
#ifndef PLAYTEST_REPORT_DIAGNOSIS_H
#define PLAYTEST_REPORT_DIAGNOSIS_H

#include "gbs/model/walk.h"
#include "playtest/know/subject.h"

typedef struct {
    int scene;      /* the last that the game was in, or NO_SCENE */
    GbsPlace place; /* of the script; `scene` is NULL without the project, and `event` if it cannot be told */
    const char *script; /* in the editor's words, or else its symbol; NULL if unknown */
    const char *cause;  /* a sentence, or NULL */
} Diagnosis;

Diagnosis diagnose(Pool *memory, const Subject *subject, const cw_inputs *inputs);

#endif
