/* Inventing the graph of one dungeon, on a grid of its own. */
#ifndef GENERATE_PLAN_DUNGEON_GRAPH_H
#define GENERATE_PLAN_DUNGEON_GRAPH_H

#include "blueprint/blueprint.h"

enum {
    DUNGEON_LEAST_ROOMS = 5,
    DUNGEON_MOST_ROOMS = 10,
    DUNGEON_MOST_LOOPS = 2,
    DUNGEON_MOST_BARRIERS = 3, /* in one room */
};

typedef enum { CONTENT_NONE, CONTENT_SWITCH, CONTENT_KEY, CONTENT_BOSS } DungeonContent;
typedef enum { DOOR_OPEN, DOOR_WHILE_OFF, DOOR_WHILE_ON, DOOR_LOCKED } DoorKind;

typedef struct {
    int x, y;
    DungeonContent content;
} DungeonRoom;

typedef struct {
    int rooms[2];
    DoorKind kind;
} DungeonDoor;

/* The first room is the entrance, at (0, 0) and with its south side free, and the last has the boss. Door N
 * leads into room N + 1 from an earlier one, and the doors after those close loops.
 *
 * There are as many small keys as locked doors, and no order of spending them fails. Every way to the boss
 * opens all those doors, and turns the state on and then off again. */
typedef struct {
    DungeonRoom rooms[DUNGEON_MOST_ROOMS];
    DungeonDoor doors[DUNGEON_MOST_ROOMS - 1 + DUNGEON_MOST_LOOPS];
    int room_count, door_count;
} DungeonGraph;

/* With `clear_key_rooms`, no barrier stands in a key's room, so that it can be a board. */
DungeonGraph dungeon_graph_invent(Rng *random, int room_count, bool clear_key_rooms);

#endif
