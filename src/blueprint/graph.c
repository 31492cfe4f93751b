/* How a blueprint's rooms, links, keys and challenges join. */
#include "blueprint/blueprint.h"

static void attach(Blueprint *blueprint, int link) {
    blueprint->links[link].challenge = NONE;
    for (int end = 0; end < 2; end++) {
        Room *room = &blueprint->rooms[blueprint->links[link].rooms[end]];
        *pool_append(blueprint->memory, room->links, room->link_count) = link;
    }
}

int blueprint_add_link(Blueprint *blueprint, int from, int to) {
    int index =
        blueprint_add(blueprint, LIST_LINKS, "%s--%s", room_id(blueprint, from), room_id(blueprint, to));
    Link *link = &blueprint->links[index];
    link->rooms[0] = link->ends[0] = from;
    link->rooms[1] = link->ends[1] = to;
    attach(blueprint, index);
    return index;
}

static void connect_rooms(Blueprint *blueprint) {
    for (Room *room = blueprint->rooms; room < blueprint->rooms + blueprint->room_count; room++) {
        room->links = NULL;
        room->link_count = 0;
        room->challenge = NONE;
    }
    for (int link = 0; link < blueprint->link_count; link++)
        attach(blueprint, link);
}

static int room_of_challenge(const Blueprint *blueprint, const Challenge *challenge) {
    if (challenge->key != NONE)
        return blueprint->keys[challenge->key].room;
    if (challenge->link == NONE)
        return challenge_is_last(challenge) ? blueprint->goal : NONE;
    const Link *link = &blueprint->links[challenge->link];
    return link->rooms[challenge->in == link->ends[1]];
}

void blueprint_connect(Blueprint *blueprint) {
    connect_rooms(blueprint);
    for (int key = 0; key < blueprint->key_count; key++)
        blueprint->keys[key].challenge = NONE;
    for (int i = 0; i < blueprint->challenge_count; i++) {
        Challenge *challenge = &blueprint->challenges[i];
        challenge->room = room_of_challenge(blueprint, challenge);
        if (challenge->room != NONE)
            blueprint->rooms[challenge->room].challenge = i;
        if (challenge->key != NONE)
            blueprint->keys[challenge->key].challenge = i;
        else if (challenge->link != NONE)
            blueprint->links[challenge->link].challenge = i;
    }
}

int link_latch_end(const Blueprint *blueprint, const Link *link) {
    if (link->challenge != NONE)
        return blueprint->challenges[link->challenge].in == link->ends[1];
    return link->shortcut ? 0 : NONE;
}

int key_clue_room(const Blueprint *blueprint, int key) {
    int challenge = blueprint->keys[key].challenge;
    return challenge == NONE ? NONE : blueprint->challenges[challenge].clue_room;
}

bool room_has_key(const Blueprint *blueprint, int room) {
    for (int key = 0; key < blueprint->key_count; key++)
        if (blueprint->keys[key].room == room)
            return true;
    return false;
}

bool room_has_board(const Blueprint *blueprint, int room) {
    int challenge = blueprint->rooms[room].challenge;
    return challenge != NONE && blueprint->challenges[challenge].needs->board;
}

bool room_has_floor_puzzle(const Blueprint *blueprint, int room) {
    int challenge = blueprint->rooms[room].challenge;
    return challenge != NONE && blueprint->challenges[challenge].needs->floor;
}

int room_link_to(const Blueprint *blueprint, int room, int other) {
    for (int i = 0; i < blueprint->rooms[room].link_count; i++)
        if (link_other_room(room_link(blueprint, room, i), room) == other)
            return blueprint->rooms[room].links[i];
    return NONE;
}

int room_clue_count(const Blueprint *blueprint, int room) {
    int count = 0;
    for (int i = 0; i < blueprint->challenge_count; i++)
        count += blueprint->challenges[i].clue_room == room;
    return count;
}

int room_portal_count(const Blueprint *blueprint, int room) {
    int count = 0;
    for (int i = 0; i < blueprint->rooms[room].link_count; i++)
        count += room_link(blueprint, room, i)->way != WAY_EDGE;
    return count;
}
