/* A dungeon's switches and barriers. A switch shows its first frame while the state is off, and a barrier
 * while it is shut. */
#ifndef GENERATE_SCRIPTS_DUNGEONS_H
#define GENERATE_SCRIPTS_DUNGEONS_H

#include "blueprint/states.h"
#include "generate/scripts/kit.h"

/* What follows the state in one room. */
typedef struct {
    const ScriptWriter *writer;
    int room;
    GbsActor *barriers[GBS_MAX_ACTORS];
    DungeonState open_while[GBS_MAX_ACTORS];
    int barrier_count;
} Machinery;

/* With the barriers in the room's links. */
Machinery machinery_begin(const ScriptWriter *writer, int room);
GbsActor *machinery_add_barrier(Machinery *machinery, DungeonState open_while, TilePoint at);
/* Adds the switch, if the room has one, and makes everything follow the state. Returns the switch, whose
 * script may be added to; or NULL. */
GbsActor *machinery_finish(const Machinery *machinery);

/* Everything but the rooms of bosses, which are challenges. */
void script_dungeons(const ScriptWriter *game);

static inline const char *script_dungeon_state(const ScriptWriter *writer, int room) {
    return writer->variables->switched_on[writer->blueprint->rooms[room].dungeon];
}

static inline const StoryDungeon *script_dungeon_cast(const ScriptWriter *writer, int room) {
    return &writer->cast->dungeons[writer->blueprint->rooms[room].dungeon];
}

#endif
