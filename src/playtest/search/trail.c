#include "playtest/search/trail.h"

#include <string.h>

enum { ALLOCATOR_OVERHEAD = 16 };

static size_t trail_size(uint32_t count) {
    return sizeof(Trail) + count * sizeof(Step);
}

Route route_extend(Route from, const Step *steps, uint32_t count, size_t *bytes) {
    Trail *trail = g_malloc(trail_size(count));
    *trail = (Trail){.parent = route_hold(from).trail, .start = from.age, .holders = 1, .count = count};
    memcpy(trail->steps, steps, count * sizeof *steps);
    *bytes += trail_size(count) + ALLOCATOR_OVERHEAD;
    return (Route){trail, from.age + count};
}

Route route_hold(Route route) {
    if (route.trail)
        route.trail->holders++;
    return route;
}

void route_release(Route route, size_t *bytes) {
    for (Trail *trail = route.trail; trail && --trail->holders == 0;) {
        Trail *parent = trail->parent;
        *bytes -= trail_size(trail->count) + ALLOCATOR_OVERHEAD;
        g_free(trail);
        trail = parent;
    }
}

static Route fork_of(Route route) {
    return (Route){route.trail->parent, route.trail->start};
}

GArray *route_steps(Route route) {
    GArray *steps = g_array_sized_new(false, false, sizeof(Step), route.age + 1);
    g_array_set_size(steps, route.age);
    for (; route.trail; route = fork_of(route))
        memcpy(&g_array_index(steps, Step, route.trail->start), route.trail->steps,
               (route.age - route.trail->start) * sizeof(Step));
    return steps;
}

bool route_has_way_out(Route route) {
    return !route.trail || route.age <= route.trail->way_out;
}

void route_mark_way_out(Route route) {
    for (; !route_has_way_out(route); route = fork_of(route))
        route.trail->way_out = route.age;
}
