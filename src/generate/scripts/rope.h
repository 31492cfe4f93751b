/* A rope across one of a room's exits, which needs no narrow place to stand in. */
#ifndef GENERATE_SCRIPTS_ROPE_H
#define GENERATE_SCRIPTS_ROPE_H

#include "generate/scripts/kit.h"

typedef struct {
    GbsActor *parts[SCENERY_OPENING];
    int count; /* 0 in a room that has no space for it */
    TilePoint arrival, front;
} Rope;

Rope rope_add(const ScriptWriter *writer, int room, int link);
void rope_lift(const Rope *rope, GbsScript *script);
/* For the start of the scene: a player who arrives at that exit is put in front of the rope. */
void rope_keep_clear(const Rope *rope, GbsScript *script);

#endif
