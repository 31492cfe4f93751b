/* What can be seen to be wrong with a dungeon without playing it. */
#include "generate/plan/dungeons.h"

#include "blueprint/reach.h"
#include "blueprint/states.h"
#include "generate/plan/choice.h"

/* A boss's floor takes six of a scene's nine actors, and each link may need one. */
enum { BOSS_MOST_LINKS = 3 };

static const char *link_fault(const Blueprint *blueprint, const Link *link) {
    if (link->open_while == NONE)
        return NULL;
    if (!room_is_in_dungeon(blueprint, link->rooms[0]) || link_changes_dungeon(blueprint, link))
        return "a link with \"while\" joins two rooms of one dungeon";
    return link_is_locked(link) || link->one_way
               ? "a link with \"while\" has no other lock or challenge, and is not one-way"
               : NULL;
}

static const char *room_fault(const Blueprint *blueprint, int index) {
    const Room *room = &blueprint->rooms[index];
    bool has_boss = room_has_boss(blueprint, index);
    if (room->dungeon == NONE)
        return room_has_switch(blueprint, index) ? "a room with a switch or a boss needs a \"dungeon\""
                                                 : NULL;
    if (has_boss && dungeon_boss(blueprint, room->dungeon) != room->challenge)
        return "its dungeon has a boss already";
    if (has_boss && (index == blueprint->start || index == blueprint->goal))
        return "a boss cannot be in the start or the goal";
    if (has_boss && room->link_count > BOSS_MOST_LINKS)
        return "a room with a boss has at most three links";
    for (int key = 0; has_boss && key < blueprint->key_count; key++)
        if (blueprint->keys[key].room == index && blueprint->keys[key].challenge != room->challenge)
            return "a room with a boss holds no other key";
    if (room_shown_prize(blueprint, index) != NONE &&
        (room->challenge != NONE || room_has_key(blueprint, index)))
        return "the boss's prize is on show here, at the dungeon's entrance, which leaves no space for a key "
               "or "
               "a challenge";
    return room->has_switch && !has_boss && room_has_floor_puzzle(blueprint, index)
               ? "a room with a switch has no space for a puzzle"
               : NULL;
}

/* The entrance is the room nearest to the start, unless another is given. */
static bool settle_entrance(Blueprint *blueprint, int index, const int *distances, cw_error *error) {
    Dungeon *dungeon = &blueprint->dungeons[index];
    Choice nearest = NO_CHOICE;
    for (int room = 0; room < blueprint->room_count; room++)
        if (blueprint->rooms[room].dungeon == index)
            choice_offer(&nearest, room, -distances[room]);
    if (nearest.index == NONE)
        blueprint_warn(blueprint, LIST_DUNGEONS, index, "no room lies in it");
    dungeon->entrance = dungeon->entrance == NONE ? nearest.index : dungeon->entrance;
    const char *fault = blueprint_find(blueprint, LIST_REGIONS, dungeon->entry.id) != NONE
                            ? "a region has the same id"
                        : dungeon->entrance != NONE && blueprint->rooms[dungeon->entrance].dungeon != index
                            ? "its \"entrance\" is not one of its rooms"
                            : NULL;
    return !fault || blueprint_fault(blueprint, error, LIST_DUNGEONS, index, "%s", fault);
}

bool dungeons_settle(Blueprint *blueprint, cw_error *error) {
    g_autofree int *distances = g_new(int, blueprint->room_count);
    reach_distances(blueprint, blueprint->start, true, distances);
    for (int dungeon = 0; dungeon < blueprint->dungeon_count; dungeon++)
        if (!settle_entrance(blueprint, dungeon, distances, error))
            return false;
    for (int i = 0; i < blueprint->link_count; i++) {
        Link *link = &blueprint->links[i];
        if (link_fault(blueprint, link))
            return blueprint_fault(blueprint, error, LIST_LINKS, i, "%s", link_fault(blueprint, link));
        if (link->way == NONE && link_changes_dungeon(blueprint, link))
            link->way = WAY_STAIRS;
    }
    for (int i = 0; i < blueprint->room_count; i++) {
        Room *room = &blueprint->rooms[i];
        if (room_fault(blueprint, i))
            return blueprint_fault(blueprint, error, LIST_ROOMS, i, "%s", room_fault(blueprint, i));
        /* A room that has a kind is given no puzzle, and no foe to bar its way. */
        if (room->kind == NONE && (room->has_switch || room_shown_prize(blueprint, i) != NONE))
            room->kind = ROOM_PLAIN;
    }
    return true;
}
