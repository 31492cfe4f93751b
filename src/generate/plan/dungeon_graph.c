/* Generates and tests. A shape is a random tree on the grid, with a loop or two. Its rooms' contents and its
 * doors' kinds are then changed one at a time, and a change is kept unless it adds to the faults. These are
 * counted by playing the dungeon in every possible way, which is cheap: a position is only a room, the state,
 * the keys taken and the doors unlocked. A shape that does not lose all its faults soon gives way to another.
 */
#include "generate/plan/dungeon_graph.h"

#include "blueprint/grid.h"

#include <stdlib.h>

enum {
    MOST_KEYS = 3,
    KEY_SETS = 1 << MOST_KEYS,
    POSITIONS = DUNGEON_MOST_ROOMS * 2 * KEY_SETS * KEY_SETS,
    MOST_DOORS = DUNGEON_MOST_ROOMS - 1 + DUNGEON_MOST_LOOPS,
    WIDEST_REACH = 2,
    CHANGES_FOR_A_SHAPE = 300,
    LOOP_PERCENT = 60,
    MOST_STEPS_FOR_TEN_ROOMS = 24,
    SERIOUS = 4, /* how many lesser faults one that breaks the dungeon counts for */
};

typedef struct {
    int keys, switches;
    int throws; /* of a switch, on the way that has the fewest */
    bool clear_key_rooms;
} Target;

typedef struct {
    uint8_t room, on, taken, unlocked;
} Position;

/* What playing finds. */
typedef struct {
    int cost;       /* of the cheapest way to the boss, or NONE */
    unsigned rooms; /* a bit for each that can be reached */
    bool skips;     /* the boss can be reached with a door still locked */
    bool traps;     /* keys can be spent so that no other door can be unlocked */
} Outcome;

typedef enum { COUNT_THROWS, COUNT_STEPS } Measure;

typedef struct {
    const DungeonGraph *graph;
    Measure measure;
    uint8_t key_bits[DUNGEON_MOST_ROOMS], lock_bits[MOST_DOORS];
    unsigned all_locks;
    bool seen[POSITIONS];
    Position *waiting[2]; /* at this cost, and at one more */
    int counts[2];
    unsigned lock_sets, left_lock_sets; /* a bit for each set of unlocked doors */
} Player;

static int position_index(Position at) {
    return ((at.room * 2 + at.on) * KEY_SETS + at.taken) * KEY_SETS + at.unlocked;
}

static void go(Player *player, Position to, bool costs) {
    to.taken |= player->key_bits[to.room];
    if (!player->seen[position_index(to)])
        player->waiting[costs][player->counts[costs]++] = to;
}

/* Stepping out of the entrance and back turns the state off, as a switch would. */
static void move_from(Player *player, Position at) {
    const DungeonGraph *graph = player->graph;
    if (graph->rooms[at.room].content == CONTENT_SWITCH || (at.room == 0 && at.on))
        go(player, (Position){at.room, !at.on, at.taken, at.unlocked}, player->measure == COUNT_THROWS);
    for (int i = 0; i < graph->door_count; i++) {
        const DungeonDoor *door = &graph->doors[i];
        if ((door->rooms[0] != at.room && door->rooms[1] != at.room) ||
            door->kind == (at.on ? DOOR_WHILE_OFF : DOOR_WHILE_ON))
            continue;
        Position to = {(uint8_t)door->rooms[door->rooms[0] == at.room], at.on, at.taken,
                       at.unlocked | player->lock_bits[i]};
        if (__builtin_popcount(to.unlocked) > __builtin_popcount(at.taken))
            continue;
        player->left_lock_sets |= (unsigned)(to.unlocked != at.unlocked) << at.unlocked;
        go(player, to, player->measure == COUNT_STEPS);
    }
}

static void number_keys_and_locks(Player *player) {
    const DungeonGraph *graph = player->graph;
    for (int room = 0, count = 0; room < graph->room_count; room++)
        if (graph->rooms[room].content == CONTENT_KEY)
            player->key_bits[room] = (uint8_t)(1U << count++);
    for (int door = 0, count = 0; door < graph->door_count; door++)
        if (graph->doors[door].kind == DOOR_LOCKED)
            player->all_locks |= player->lock_bits[door] = (uint8_t)(1U << count++);
}

/* A breadth-first search in which some moves are free. */
static Outcome play(const DungeonGraph *graph, Measure measure) {
    Position lists[2][POSITIONS * (GRID_SIDES + 1)];
    Player player = {graph, measure, .waiting = {lists[0], lists[1]}};
    Outcome outcome = {.cost = NONE};
    number_keys_and_locks(&player);
    go(&player, (Position){0}, false);
    for (int cost = 0; player.counts[0] > 0; cost++) {
        while (player.counts[0] > 0) {
            Position at = player.waiting[0][--player.counts[0]];
            if (player.seen[position_index(at)])
                continue;
            player.seen[position_index(at)] = true;
            player.lock_sets |= 1U << at.unlocked;
            outcome.rooms |= 1U << at.room;
            if (graph->rooms[at.room].content != CONTENT_BOSS) {
                move_from(&player, at);
                continue;
            }
            outcome.cost = outcome.cost == NONE ? cost : outcome.cost;
            outcome.skips |= at.unlocked != player.all_locks;
        }
        Position *emptied = player.waiting[0];
        player.waiting[0] = player.waiting[1], player.counts[0] = player.counts[1];
        player.waiting[1] = emptied, player.counts[1] = 0;
    }
    outcome.traps = (player.lock_sets & ~player.left_lock_sets & ~(1U << player.all_locks)) != 0;
    return outcome;
}

static bool follows_state(const DungeonDoor *door) {
    return door->kind == DOOR_WHILE_OFF || door->kind == DOOR_WHILE_ON;
}

static bool is_dead_end(const DungeonGraph *graph, int room) {
    int doors = 0;
    for (const DungeonDoor *door = graph->doors; door < graph->doors + graph->door_count; door++)
        doors += door->rooms[0] == room || door->rooms[1] == room;
    return room > 0 && doors == 1;
}

static bool is_treasury(const DungeonGraph *graph, int room) {
    return graph->rooms[room].content == CONTENT_NONE && is_dead_end(graph, room);
}

/* A switch must show what it does, a key should have space for a puzzle, and one dead end may hold treasure.
 * Few rooms may have nothing at all. */
static int count_room_faults(const DungeonGraph *graph, Target target) {
    int barriers[DUNGEON_MOST_ROOMS] = {0}, moving[DUNGEON_MOST_ROOMS] = {0};
    for (const DungeonDoor *door = graph->doors; door < graph->doors + graph->door_count; door++)
        for (int end = 0; end < 2; end++) {
            moving[door->rooms[end]] += follows_state(door);
            barriers[door->rooms[end]] += follows_state(door) || (door->kind == DOOR_LOCKED && end == 0);
        }
    int faults = 0, spare = 0, bare = 0;
    for (int room = 0; room < graph->room_count; room++) {
        DungeonContent content = graph->rooms[room].content;
        faults += MAX(0, barriers[room] - (content == CONTENT_KEY ? 1 : DUNGEON_MOST_BARRIERS));
        /* A dead end's barrier stands outside it. */
        faults += target.clear_key_rooms && content == CONTENT_KEY && barriers[room] > 0 &&
                  !is_dead_end(graph, room);
        faults += content == CONTENT_SWITCH && moving[room] == 0;
        spare += is_treasury(graph, room);
        bare += room > 0 && content == CONTENT_NONE && barriers[room] == 0 && !is_treasury(graph, room);
    }
    return faults + MAX(0, spare - 1) + MAX(0, bare - 1);
}

static int count_contents(const DungeonGraph *graph, DungeonContent content) {
    int count = 0;
    for (int room = 0; room < graph->room_count; room++)
        count += graph->rooms[room].content == content;
    return count;
}

static int count_idle_switches(const DungeonGraph *graph) {
    int count = 0;
    for (int room = 0; room < graph->room_count; room++) {
        DungeonGraph without = *graph;
        without.rooms[room].content = CONTENT_NONE;
        count += graph->rooms[room].content == CONTENT_SWITCH && play(&without, COUNT_THROWS).cost != NONE;
    }
    return count;
}

/* A barrier should cost a throw, unless it closes a loop or keeps treasure. */
static int count_idle_barriers(const DungeonGraph *graph, int throws) {
    int count = 0;
    for (int door = 0; door < graph->room_count - 1; door++) {
        DungeonGraph without = *graph;
        without.doors[door].kind = DOOR_OPEN;
        count += follows_state(&graph->doors[door]) && !is_treasury(graph, door + 1) &&
                 play(&without, COUNT_THROWS).cost == throws;
    }
    return count;
}

/* It stops counting once it is past `enough`. */
static int count_faults(const DungeonGraph *graph, Target target, int enough) {
    enum { UNFINISHED = 2 }; /* for what cannot be judged yet */
    int faults = count_room_faults(graph, target);
    if (faults > enough)
        return faults;
    Outcome outcome = play(graph, COUNT_THROWS);
    faults += SERIOUS * (graph->room_count - __builtin_popcount(outcome.rooms)) + outcome.skips +
              outcome.traps + abs(target.throws - MAX(outcome.cost, 0));
    if (faults > 0)
        return faults + UNFINISHED;
    faults = count_idle_switches(graph) + count_idle_barriers(graph, outcome.cost) +
             (10 * play(graph, COUNT_STEPS).cost > MOST_STEPS_FOR_TEN_ROOMS * graph->room_count);
    return MIN(faults, UNFINISHED);
}

static int room_at(const DungeonGraph *graph, int x, int y) {
    for (int room = 0; room < graph->room_count; room++)
        if (graph->rooms[room].x == x && graph->rooms[room].y == y)
            return room;
    return NONE;
}

/* The boss is entered from the south, to be met face to face. */
static void grow_tree(DungeonGraph *graph, Rng *random, int room_count) {
    *graph = (DungeonGraph){.room_count = 1};
    while (graph->room_count < room_count) {
        bool is_boss = graph->room_count == room_count - 1;
        int from = rng_between(random, 0, graph->room_count - 1);
        int side = is_boss ? GBS_UP : rng_between(random, 0, GRID_SIDES - 1);
        int x = graph->rooms[from].x + gbs_step_x(side), y = graph->rooms[from].y + gbs_step_y(side);
        if (y > 0 || abs(x) > WIDEST_REACH || room_at(graph, x, y) != NONE)
            continue;
        graph->doors[graph->door_count++] =
            (DungeonDoor){{from, graph->room_count}, is_boss ? DOOR_LOCKED : DOOR_OPEN};
        graph->rooms[graph->room_count++] = (DungeonRoom){x, y, is_boss ? CONTENT_BOSS : CONTENT_NONE};
    }
}

static void close_loops(DungeonGraph *graph, Rng *random) {
    for (int room = 1; room < graph->room_count - 1; room++)
        for (int side = 0; side < GRID_SIDES; side++) {
            int other = room_at(graph, graph->rooms[room].x + gbs_step_x(side),
                                graph->rooms[room].y + gbs_step_y(side));
            if (other != NONE && other < room && other != graph->doors[room - 1].rooms[0] &&
                graph->door_count < graph->room_count - 1 + DUNGEON_MOST_LOOPS &&
                rng_percent(random, LOOP_PERCENT))
                graph->doors[graph->door_count++] = (DungeonDoor){{other, room}, DOOR_WHILE_ON};
        }
}

/* A lock stands where there is no way round it, so that it is met from one side only. */
static bool may_lock(const DungeonGraph *graph, int door) {
    unsigned beyond = 1U << (door + 1);
    for (int i = door + 1; i < graph->room_count - 1; i++)
        beyond |= (beyond >> graph->doors[i].rooms[0] & 1) << (i + 1);
    for (int i = graph->room_count - 1; i < graph->door_count; i++)
        if ((beyond >> graph->doors[i].rooms[0] ^ beyond >> graph->doors[i].rooms[1]) & 1)
            return false;
    return true;
}

static bool furnish(DungeonGraph *graph, Rng *random, Target target) {
    int last = graph->room_count - 2, doors[MOST_DOORS], count = 0;
    for (int door = 0; door < last; door++)
        if (may_lock(graph, door))
            doors[count++] = door;
    if (count < target.keys - 1)
        return false;
    rng_shuffle(random, doors, (size_t)count, sizeof *doors);
    for (int i = 0; i < target.keys - 1; i++)
        graph->doors[doors[i]].kind = DOOR_LOCKED;
    while (count_contents(graph, CONTENT_KEY) < target.keys)
        graph->rooms[rng_between(random, 1, last)].content = CONTENT_KEY;
    while (count_contents(graph, CONTENT_SWITCH) < target.switches) {
        DungeonRoom *room = &graph->rooms[rng_between(random, 0, last)];
        room->content = room->content == CONTENT_NONE ? CONTENT_SWITCH : room->content;
    }
    return true;
}

/* Swaps two rooms' contents, moves a lock, or gives a door another kind. The numbers of keys, locks and
 * switches stay, and so do the boss and its door. */
static void change(DungeonGraph *graph, Rng *random) {
    int last = graph->room_count - 2, one = rng_between(random, 0, last),
        other = rng_between(random, 1, last);
    int index = rng_between(random, 0, graph->door_count - 1);
    DungeonDoor *door = &graph->doors[index];
    if (index == last || rng_percent(random, 100 / 3)) {
        DungeonContent moved = graph->rooms[other].content;
        if (one > 0 || moved != CONTENT_KEY)
            graph->rooms[other].content = graph->rooms[one].content, graph->rooms[one].content = moved;
    } else if (door->kind != DOOR_LOCKED) {
        door->kind = (DoorKind)rng_between(random, DOOR_OPEN, DOOR_WHILE_ON);
    } else if (may_lock(graph, other - 1)) {
        door->kind = graph->doors[other - 1].kind;
        graph->doors[other - 1].kind = DOOR_LOCKED;
    }
}

static bool mend(DungeonGraph *graph, Rng *random, Target target) {
    int faults = count_faults(graph, target, G_MAXINT);
    for (int i = 0; i < CHANGES_FOR_A_SHAPE && faults > 0; i++) {
        DungeonGraph changed = *graph;
        change(&changed, random);
        int now = count_faults(&changed, target, faults);
        if (now <= faults)
            *graph = changed, faults = now;
    }
    return faults == 0;
}

/* Larger dungeons ask for more. A target is drawn for each shape, so one that is too much does no harm. */
static Target choose_target(Rng *random, int room_count) {
    int extra = room_count - DUNGEON_LEAST_ROOMS;
    Target target = {.keys = 2 + (rng_between(random, 2, 3) < extra)};
    target.switches = 1 + (rng_between(random, -1, 1) < extra);
    target.switches += rng_between(random, 3, 6) < extra;
    target.throws = 2 + (rng_between(random, -1, 2) < extra);
    target.throws += rng_between(random, 2, 4) < extra;
    return target;
}

DungeonGraph dungeon_graph_invent(Rng *random, int room_count, bool clear_key_rooms) {
    DungeonGraph graph;
    Target target;
    do {
        target = choose_target(random, room_count);
        target.clear_key_rooms = clear_key_rooms;
        grow_tree(&graph, random, room_count);
        close_loops(&graph, random);
    } while (!furnish(&graph, random, target) || !mend(&graph, random, target));
    return graph;
}
