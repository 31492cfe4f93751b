/* What survey.c asks of survey_scripts.c. */
#ifndef PLAYTEST_PLAN_SURVEY_SCRIPTS_H
#define PLAYTEST_PLAN_SURVEY_SCRIPTS_H

#include "playtest/plan/survey.h"

/* Of one or more scripts. An input script is not part of the one that attaches it. */
typedef struct {
    uint8_t *uses; /* SLOT_ bits, by slot */
    bool has_events;
    bool minds_side;  /* it pushes, or asks which way somebody faces */
    bool minds_place; /* it asks where somebody is */
    bool moves_actors;
    Rectangle *spots; /* tiles on which it looks for the player */
    int spot_count;
} ScriptNotes;

typedef struct {
    Pool *memory, *scratch;
    Survey *survey;
    int *numbers; /* of the project's scenes, in the knowledge; NO_SCENE for one that the ROM lacks */
    GHashTable *conditions; /* a formula's key to its number, plus one */
    long events_left;       /* calls can make a small project large */

    /* Of the scene that is being read. */
    int scene;
    uint8_t *axes; /* by slot: which part of the player's position it is given, if any */
    ScriptNotes buttons[8];
    ScriptNotes unprompted; /* timers */
} Surveyor;

ScriptNotes survey_new_notes(const Surveyor *surveyor);

/* Adds to `notes`, to the surveyor's, and to the survey's conditions and links. */
void survey_script(Surveyor *surveyor, const GbsPlace *owner, const GbsScript *script, ScriptNotes *notes);
/* For an event that attaches an input script. */
void survey_input_script(Surveyor *surveyor, const GbsPlace *place);

#endif
