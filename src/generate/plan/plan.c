/* The order of the stages, and questions about a plan. */
#include "generate/plan/stages.h"

#include <stdlib.h>

const int WAY_DX[4] = {0, 1, 0, -1}, WAY_DY[4] = {-1, 0, 1, 0};

Rng plan_stream(const Plan *plan, const char *stage) {
    Rng stream = rng_stream(plan->request.seed, stage);
    return rng_fork(&stream, "draft", (uint64_t)plan->draft);
}

static Plan *draft_plan(Pool *memory, const PlanRequest *request, int draft) {
    Plan *plan = pool_one(memory, Plan);
    plan->draft = draft;
    plan->memory = memory;
    plan->request = *request;
    plan->rooms = pool_array(memory, Room, (size_t)request->rooms);
    plan_quest(plan);
    plan_layout(plan);
    plan_loops(plan);
    plan_interiors(plan);
    plan_challenges(plan);
    plan_things(plan);
    plan_sizes(plan);
    plan->retraced = plan_tour(plan);
    return plan;
}

Plan *plan_new(Pool *memory, const PlanRequest *request) {
    enum { DRAFTS = 12 };
    Plan *best = draft_plan(memory, request, 0);
    for (int draft = 1; draft < DRAFTS && best->retraced > PLAN_MOST_RETRACED; draft++) {
        Plan *plan = draft_plan(memory, request, draft);
        best = plan->retraced < best->retraced ? plan : best;
    }
    return best;
}

int plan_add_room(Plan *plan, int zone, int x, int y) {
    plan->rooms[plan->room_count] = (Room){.zone = zone,
                                           .x = x,
                                           .y = y,
                                           .map_x = x,
                                           .map_y = y,
                                           .step = NONE,
                                           .outside = NONE,
                                           .challenge = NONE};
    return plan->room_count++;
}

Link *plan_add_link(Plan *plan, int from, int to, Way way) {
    Link *link = pool_append(plan->memory, plan->links, plan->link_count);
    *link = (Link){.rooms = {from, to}, .way = way, .key = NONE};
    for (int end = 0; end < 2; end++) {
        Room *room = &plan->rooms[link->rooms[end]];
        room->links[room->link_count++] = plan->link_count - 1;
    }
    return link;
}

static const Link *link_of(const Plan *plan, int room, int index) {
    return &plan->links[plan->rooms[room].links[index]];
}

int plan_link_between(const Plan *plan, int first, int second) {
    for (int i = 0; i < plan->rooms[first].link_count; i++)
        if (link_other_room(link_of(plan, first, i), first) == second)
            return plan->rooms[first].links[i];
    return NONE;
}

int plan_portals_in(const Plan *plan, int room) {
    int count = 0;
    for (int i = 0; i < plan->rooms[room].link_count; i++)
        count += !way_is_edge(link_of(plan, room, i)->way);
    return count;
}

int plan_locks_in(const Plan *plan, int room) {
    int count = 0;
    for (int i = 0; i < plan->rooms[room].link_count; i++)
        count += link_is_locked_in(link_of(plan, room, i), room);
    return count;
}

bool plan_is_nook(const Plan *plan, int room) {
    return plan->rooms[room].link_count == 1 && link_of(plan, room, 0)->lock == LOCK_NOOK;
}

int plan_find_thing(const Plan *plan, ThingKind kind, int subject) {
    for (int i = 0; i < plan->thing_count; i++)
        if (plan->things[i].kind == kind && plan->things[i].subject == subject)
            return i;
    return NONE;
}

int plan_count_things(const Plan *plan, ThingKind kind) {
    int count = 0;
    for (int i = 0; i < plan->thing_count; i++)
        count += plan->things[i].kind == kind;
    return count;
}

int plan_count_side_quests(const Plan *plan) {
    return plan->fetch_count + plan_count_things(plan, THING_TRADER) / PLAN_TRADERS;
}

int plan_count_purses(const Plan *plan) {
    return plan_count_things(plan, THING_PURSE) + plan_count_things(plan, THING_SECRET);
}

int plan_count_wares(const Plan *plan) {
    return plan_count_things(plan, THING_SHOPKEEPER) ? MIN(plan_count_purses(plan), PLAN_MOST_WARES) : 0;
}

int plan_count_locks(const Plan *plan, Lock lock) {
    int count = 0;
    for (int i = 0; i < plan->link_count; i++)
        count += plan->links[i].lock == lock;
    return count;
}

const char *plan_bearing(int dx, int dy) {
    static const char *const names[3][3] = {
        {"north-west", "north", "north-east"}, {"west", NULL, "east"}, {"south-west", "south", "south-east"}};
    int column = abs(dx) * 2 < abs(dy) ? 0 : (dx > 0) - (dx < 0);
    int row = abs(dy) * 2 < abs(dx) ? 0 : (dy > 0) - (dy < 0);
    return names[row + 1][column + 1];
}

const char *plan_direction(const Plan *plan, int from, int to) {
    return plan_bearing(plan->rooms[to].x - plan->rooms[from].x, plan->rooms[to].y - plan->rooms[from].y);
}

void plan_distances(const Plan *plan, int from, int closed, bool shortcuts, int *distances) {
    int queue[PLAN_MOST_ROOMS], count = 0;
    for (int room = 0; room < plan->room_count; room++)
        distances[room] = NONE;
    distances[from] = 0;
    queue[count++] = from;
    for (int head = 0; head < count; head++) {
        const Room *room = &plan->rooms[queue[head]];
        for (int i = 0; i < room->link_count; i++) {
            const Link *link = &plan->links[room->links[i]];
            int next = link_other_room(link, queue[head]);
            if (distances[next] != NONE || room->links[i] == closed ||
                (link->lock == LOCK_SHORTCUT && !shortcuts))
                continue;
            distances[next] = distances[queue[head]] + 1;
            queue[count++] = next;
        }
    }
}

static gpointer grid_key(int x, int y) {
    enum { SPAN = 8 * PLAN_MOST_ROOMS };
    return GINT_TO_POINTER(y * SPAN + x);
}

Grid *grid_of(const Plan *plan) {
    Grid *grid = g_hash_table_new(NULL, NULL);
    for (int room = 0; room < plan->room_count; room++)
        grid_put(grid, plan->rooms[room].map_x, plan->rooms[room].map_y, room);
    return grid;
}

void grid_put(Grid *grid, int x, int y, int room) {
    g_hash_table_insert(grid, grid_key(x, y), GINT_TO_POINTER(room + 1));
}

int grid_at(Grid *grid, int x, int y) {
    return GPOINTER_TO_INT(g_hash_table_lookup(grid, grid_key(x, y))) - 1;
}
