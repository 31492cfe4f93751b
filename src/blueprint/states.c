#include "blueprint/states.h"

bool room_has_boss(const Blueprint *blueprint, int room) {
    int challenge = blueprint->rooms[room].challenge;
    const ChallengeNeeds *needs = challenge == NONE ? NULL : blueprint->challenges[challenge].needs;
    return needs && needs->boss;
}

bool room_has_switch(const Blueprint *blueprint, int room) {
    return blueprint->rooms[room].has_switch || room_has_boss(blueprint, room);
}

int dungeon_boss(const Blueprint *blueprint, int dungeon) {
    for (int i = 0; i < blueprint->challenge_count; i++) {
        const Challenge *challenge = &blueprint->challenges[i];
        if (challenge->needs->boss && blueprint->rooms[challenge->room].dungeon == dungeon)
            return i;
    }
    return NONE;
}

int room_shown_prize(const Blueprint *blueprint, int room) {
    int dungeon = blueprint->rooms[room].dungeon;
    return dungeon != NONE && blueprint->dungeons[dungeon].entrance == room ? dungeon_boss(blueprint, dungeon)
                                                                            : NONE;
}

int key_home(const Blueprint *blueprint, int key) {
    int room = blueprint->keys[key].room;
    return room_has_boss(blueprint, room) ? blueprint->dungeons[blueprint->rooms[room].dungeon].entrance
                                          : room;
}

int room_dungeon_approach(const Blueprint *blueprint, int room) {
    int dungeon = blueprint->rooms[room].dungeon;
    int entrance = dungeon == NONE ? NONE : blueprint->dungeons[dungeon].entrance;
    for (int i = 0; entrance != NONE && i < blueprint->rooms[entrance].link_count; i++) {
        int other = link_other_room(room_link(blueprint, entrance, i), entrance);
        if (!room_is_in_dungeon(blueprint, other))
            return other;
    }
    return NONE;
}
