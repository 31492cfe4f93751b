/* Turns the steps of any beat into events. Each scene of a beat is a GBS scene of its own, with a room's
 * picture, the beat's cast, and as many of the room's own actors as still fit. */
#ifndef GENERATE_SCRIPTS_BEATS_H
#define GENERATE_SCRIPTS_BEATS_H

#include "generate/scripts/kit.h"

typedef struct {
    ScriptWriter writer;
    int room;
    GbsScene *scene;
    StageMarks marks;
    const char *song, *villains_song; /* ids in the blueprint; the second plays while the villain is there */
    const char *actors[PLOT_MOST_PARTS]; /* ids, by part */
    int places[PLOT_MOST_PARTS];         /* among the marks; 0 for the hero and for those who are not there */
    int vacated;         /* the mark of one who has just vanished, where the next to appear does so; or 0 */
    unsigned introduced; /* the parts whose names have been shown */
    bool is_deserted;    /* The hero is never in it, and the room's people are away too. */
} Stage;

/* An empty scene in a room. */
Stage stage_new(const ScriptWriter *writer, int room, StageMarks marks);
void stage_cut_to(GbsScript *script, const Stage *stage);
/* Adds those whom a scene's step lists. If `previous` is in the same room and no crowd, they stand where they
 * stood. */
void stage_add_cast(Stage *stage, const PlotStep *scene, const Stage *previous);
/* bystanders.c: adds the room's actors that are in sight, leaving space for the cast. Returns how many frames
 * are left. */
int stage_add_bystanders(const Stage *stage, const StoryThing *const *cast, int count, int spare_frames);
/* Any step but a scene. */
void stage_write_step(Stage *stage, GbsScript *script, const PlotStep *step);
void stage_write_steps(Stage *stage, GbsScript *script, PlotSteps steps);

/* restoration.c: gives a scene that looks like a room the room's blighted picture. */
void restoration_show_blight(const ScriptWriter *writer, GbsScene *scene, int room);
/* A scene with the picture, colours and walls of another. */
GbsScene *restoration_copy_look(const GbsScene *model, const char *name);

#endif
