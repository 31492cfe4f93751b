/* The steps from power-on to every state that is kept, as a tree: a segment is the steps of one rollout, and
 * starts at a point on its parent. */
#ifndef PLAYTEST_SEARCH_ROUTE_H
#define PLAYTEST_SEARCH_ROUTE_H

#include "playtest/search/step.h"

typedef struct RouteSegment {
    struct RouteSegment *parent;
    uint32_t start;   /* steps from power-on */
    uint32_t way_out; /* up to this age, the points on it are known to lead on to another area */
    uint32_t holders;
    uint32_t count;
    Step steps[];
} RouteSegment;

typedef struct {
    RouteSegment *segment; /* NULL at power-on */
    uint32_t age;          /* steps from power-on */
} Route;

/* These keep a tally of memory in `bytes`. A new segment, and each route_hold, needs one route_release. */
Route route_extend(Route from, const Step *steps, uint32_t count, size_t *bytes);
Route route_hold(Route route);
void route_release(Route route, size_t *bytes);

/* Of Step, from power-on. */
GArray *route_steps(Route route);

/* Notes that another area can be reached from here, and so from every point before. */
void route_mark_way_out(Route route);
bool route_has_way_out(Route route);

#endif
