/* The way through a quest, room by room. */
#include "generate/plan/stages.h"

static bool may_pass(const Plan *plan, const bool *opened, int link, int from, int last_zone) {
    const Link *way = &plan->links[link];
    if (opened[link] || way->lock == LOCK_NONE)
        return true;
    return way->rooms[0] == from && way->lock != LOCK_NOOK && plan->rooms[way->rooms[1]].zone <= last_zone;
}

int plan_find_way(const Plan *plan, const bool *opened, int from, int goal, int *links) {
    int came_by[PLAN_MOST_ROOMS], queue[PLAN_MOST_ROOMS] = {from}, count = 1, length = 0;
    for (int room = 0; room < plan->room_count; room++)
        came_by[room] = NONE;
    for (int head = 0; head < count; head++)
        for (int i = 0; i < plan->rooms[queue[head]].link_count; i++) {
            int link = plan->rooms[queue[head]].links[i],
                next = link_other_room(&plan->links[link], queue[head]);
            if (next != from && came_by[next] == NONE &&
                may_pass(plan, opened, link, queue[head], plan->rooms[goal].zone))
                came_by[queue[count++] = next] = link;
        }
    for (int room = goal; room != from; room = link_other_room(&plan->links[came_by[room]], room))
        links[length++] = came_by[room];
    return length;
}

typedef struct {
    Plan *plan;
    bool *opened; /* by link */
    int room;
    int walked, retraced; /* in half cells */
} Tour;

static void enter(Tour *tour, int index) {
    Room *room = &tour->plan->rooms[index];
    tour->room = index;
    tour->walked += room->width + room->height;
    if (room->visits++ > 0)
        tour->retraced += room->width + room->height;
}

static void walk_to(Tour *tour, int goal) {
    int links[PLAN_MOST_ROOMS];
    for (int left = plan_find_way(tour->plan, tour->opened, tour->room, goal, links); left-- > 0;) {
        tour->opened[links[left]] = true;
        enter(tour, link_other_room(&tour->plan->links[links[left]], tour->room));
    }
}

int plan_tour(Plan *plan) {
    Tour tour = {.plan = plan, .opened = pool_array(plan->memory, bool, (size_t)plan->link_count)};
    enter(&tour, 0);
    for (int key = 0; key <= plan->key_count; key++) {
        const Challenge *stop = &plan->challenges[plan_stop(plan, key)];
        if (stop->elsewhere != NONE)
            walk_to(&tour, stop->elsewhere);
        walk_to(&tour, stop->room);
    }
    return 100 * tour.retraced / MAX(tour.walked, 1);
}
