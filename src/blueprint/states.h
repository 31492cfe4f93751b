/* How a dungeon's state limits the player. A link may be open only while the state is on, or only while it is
 * off. A switch turns it over, and it is off whenever the player comes into the dungeon.
 *
 * So the player's position is a node: a room, and the state there. Outside dungeons that is always off. */
#ifndef BLUEPRINT_STATES_H
#define BLUEPRINT_STATES_H

#include "blueprint/blueprint.h"

enum { NODES_IN_A_ROOM = 2 };

static inline int node_of(int room, DungeonState state) {
    return NODES_IN_A_ROOM * room + (int)state;
}

static inline int node_room(int node) {
    return node / NODES_IN_A_ROOM;
}

static inline DungeonState node_state(int node) {
    return (DungeonState)(node % NODES_IN_A_ROOM);
}

static inline int node_switched(int node) {
    return node ^ 1;
}

static inline bool link_changes_dungeon(const Blueprint *blueprint, const Link *link) {
    return blueprint->rooms[link->rooms[0]].dungeon != blueprint->rooms[link->rooms[1]].dungeon;
}

/* Where a link of the node's room leads, whatever its other locks; NONE if the state shuts it. */
static inline int node_beyond(const Blueprint *blueprint, int node, const Link *link) {
    if (link->open_while != NONE && link->open_while != (int)node_state(node))
        return NONE;
    return node_of(link_other_room(link, node_room(node)),
                   link_changes_dungeon(blueprint, link) ? STATE_OFF : node_state(node));
}

bool room_has_boss(const Blueprint *blueprint, int room);
/* A boss brings one. */
bool room_has_switch(const Blueprint *blueprint, int room);
/* The challenge of the dungeon's boss, or NONE. */
int dungeon_boss(const Blueprint *blueprint, int dungeon);
/* The challenge whose prize is on show in a room, or NONE. */
int room_shown_prize(const Blueprint *blueprint, int room);
/* Where a key is handed over: its room, or for a boss's prize the entrance of the dungeon. */
int key_home(const Blueprint *blueprint, int key);
/* The room outside from which a room's dungeon is entered, or NONE. */
int room_dungeon_approach(const Blueprint *blueprint, int room);

#endif
