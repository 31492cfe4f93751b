#include "playtest/search/route.h"

#include <string.h>

enum { ALLOCATOR_OVERHEAD = 16 };

static size_t segment_size(uint32_t count) {
    return sizeof(RouteSegment) + count * sizeof(Step);
}

Route route_extend(Route from, const Step *steps, uint32_t count, size_t *bytes) {
    RouteSegment *segment = g_malloc(segment_size(count));
    *segment =
        (RouteSegment){.parent = route_hold(from).segment, .start = from.age, .holders = 1, .count = count};
    memcpy(segment->steps, steps, count * sizeof *steps);
    *bytes += segment_size(count) + ALLOCATOR_OVERHEAD;
    return (Route){segment, from.age + count};
}

Route route_hold(Route route) {
    if (route.segment)
        route.segment->holders++;
    return route;
}

void route_release(Route route, size_t *bytes) {
    for (RouteSegment *segment = route.segment; segment && --segment->holders == 0;) {
        RouteSegment *parent = segment->parent;
        *bytes -= segment_size(segment->count) + ALLOCATOR_OVERHEAD;
        g_free(segment);
        segment = parent;
    }
}

static Route fork_of(Route route) {
    return (Route){route.segment->parent, route.segment->start};
}

GArray *route_steps(Route route) {
    GArray *steps = g_array_sized_new(false, false, sizeof(Step), route.age + 1);
    g_array_set_size(steps, route.age);
    for (; route.segment; route = fork_of(route))
        memcpy(&g_array_index(steps, Step, route.segment->start), route.segment->steps,
               (route.age - route.segment->start) * sizeof(Step));
    return steps;
}

bool route_has_way_out(Route route) {
    return !route.segment || route.age <= route.segment->way_out;
}

void route_mark_way_out(Route route) {
    for (; !route_has_way_out(route); route = fork_of(route))
        route.segment->way_out = route.age;
}
