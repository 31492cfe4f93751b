#include "generate/scenes/needs.h"

#include "blueprint/grid.h"
#include "blueprint/states.h"

/* Any template can blend two regions, and few are made for it. */
enum { MAZE_PERCENT = 22, TRANSITION_PERCENT = 40 };

SpotKind scenes_spot_for(ActorKind kind) {
    static const SpotKind spots[] = {[STAND_CENTRE] = SPOT_HOST,
                                     [STAND_PRIZE] = SPOT_KEY,
                                     [STAND_ASIDE] = SPOT_DECORATION,
                                     [STAND_OPEN] = SPOT_WANDER};
    return spots[ACTOR_TRAITS[kind].standing];
}

ExitKind needs_exit(const Blueprint *blueprint, int room, const Link *link) {
    static const ExitKind edges[] = {
        [GBS_DOWN] = EXIT_SOUTH, [GBS_LEFT] = EXIT_WEST, [GBS_RIGHT] = EXIT_EAST, [GBS_UP] = EXIT_NORTH};
    int other = link_other_room(link, room);
    bool is_inside = blueprint->rooms[room].outside == other;
    if (link->way == WAY_EDGE)
        return edges[grid_side_towards(&blueprint->rooms[room], &blueprint->rooms[other])];
    if (link->way == WAY_DOOR)
        return is_inside ? EXIT_SOUTH : EXIT_DOOR;
    return is_inside || (link->rooms[1] == room && blueprint->rooms[other].outside != room) ? EXIT_UP
                                                                                            : EXIT_DOWN;
}

const Link *needs_border(const SceneSource *source, int room) {
    const Blueprint *blueprint = source->blueprint;
    for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
        const Link *link = room_link(blueprint, room, i);
        int other = link_other_room(link, room);
        if (link->way == WAY_EDGE &&
            source->progression->rooms[other].entered_by == link - blueprint->links &&
            blueprint->rooms[other].region != blueprint->rooms[room].region)
            return link;
    }
    return NULL;
}

static bool has_main_gate(const SceneSource *source, int room) {
    for (int i = 0; i < source->blueprint->rooms[room].link_count; i++) {
        int link = source->blueprint->rooms[room].links[i];
        if (source->blueprint->links[link].needs != NONE && source->progression->links[link].on_route &&
            progression_has_barrier(source->progression, source->blueprint, link, room))
            return true;
    }
    return false;
}

static Purpose purpose_in_dungeon(const Blueprint *blueprint, int index) {
    const Room *room = &blueprint->rooms[index];
    if (room_has_boss(blueprint, index) || index == blueprint->goal)
        return PURPOSE_BOSS;
    if (room_has_floor_puzzle(blueprint, index))
        return PURPOSE_PUZZLE;
    if (blueprint->dungeons[room->dungeon].entrance == index)
        return PURPOSE_START;
    return room->has_switch ? PURPOSE_GATE : room->link_count == 1 ? PURPOSE_DEAD_END : PURPOSE_PATH;
}

Purpose needs_purpose(const SceneSource *source, int index) {
    static const Purpose by_kind[] = {
        [ROOM_LANDMARK] = PURPOSE_LANDMARK, [ROOM_VILLAGE] = PURPOSE_VILLAGE, [ROOM_HOUSE] = PURPOSE_HOUSE,
        [ROOM_SHOP] = PURPOSE_SHOP,         [ROOM_INN] = PURPOSE_INN,         [ROOM_CELLAR] = PURPOSE_CELLAR,
    };
    const Blueprint *blueprint = source->blueprint;
    const Room *room = &blueprint->rooms[index];
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &room->entry, "purpose");
    if (room->dungeon != NONE)
        return purpose_in_dungeon(blueprint, index);
    if (room_has_floor_puzzle(blueprint, index))
        return PURPOSE_PUZZLE;
    if (room->kind >= ROOM_HOUSE && (index != blueprint->goal || room->kind != ROOM_CELLAR))
        return by_kind[room->kind];
    if (index == blueprint->goal || index == blueprint->start)
        return index == blueprint->goal ? PURPOSE_BOSS : PURPOSE_START;
    if (room->kind != ROOM_PLAIN)
        return by_kind[room->kind];
    if (room_has_key(blueprint, index))
        return blueprint->challenges[room->challenge].needs->weakness ? PURPOSE_ARENA : PURPOSE_DEAD_END;
    if (has_main_gate(source, index))
        return needs_border(source, index) && rng_percent(&random, TRANSITION_PERCENT) ? PURPOSE_TRANSITION
                                                                                       : PURPOSE_GATE;
    if (room->link_count <= 2 && source->progression->rooms[index].visits < 2 &&
        rng_percent(&random, MAZE_PERCENT))
        return PURPOSE_MAZE;
    return room->link_count == 1 ? PURPOSE_DEAD_END : room->link_count == 2 ? PURPOSE_PATH : PURPOSE_JUNCTION;
}

void needs_spots(const Blueprint *blueprint, int room, int spots[SPOT_KIND_COUNT]) {
    for (const Actor *actor = blueprint->actors; actor < blueprint->actors + blueprint->actor_count; actor++)
        spots[scenes_spot_for((ActorKind)actor->kind)] += actor->room == room;
    spots[SPOT_KEY] += room_clue_count(blueprint, room) + (room_shown_prize(blueprint, room) != NONE);
    spots[SPOT_HOST] += room_has_switch(blueprint, room);
    if (blueprint->rooms[room].challenge == NONE)
        return;
    const Challenge *challenge = &blueprint->challenges[blueprint->rooms[room].challenge];
    spots[SPOT_HOST] += challenge->link == NONE && challenge->needs->host;
    spots[SPOT_KEY] += challenge->link == NONE && (challenge->needs->prize || challenge_is_last(challenge));
}
