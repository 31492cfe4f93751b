/* The plot's actors: those who wait to be found, the two ends of the tunnel, and people to tell of the
 * blight. Each stands where it can neither strand the player nor let them skip anything. */
#include "generate/cast/placement.h"

#include "blueprint/reach.h"
#include "generate/plan/choice.h"

enum { BLIGHTED_NEIGHBOURS = 3, GAIN_STEP = 10 };

/* Keeps a given actor where it is if that will do, or else takes `best`. `actor` is NONE for a new one. */
static bool settle(Placer *placer, int actor, Placing placing, int best, int about, cw_error *error) {
    Blueprint *blueprint = placer->blueprint;
    if (actor == NONE) {
        placer_add(placer, placing.kind, placing.id, blueprint->listed[LIST_ACTORS] ? NONE : best, about);
        return true;
    }
    int room = blueprint->actors[actor].room;
    bool may_stay = room != NONE && placing.allowed[room] && placer_can_hold(placer, room, placing.kind);
    if (!may_stay && best == NONE)
        return blueprint_fault(blueprint, error, LIST_ACTORS, actor,
                               "no room with space fits its place in the plot; delete this actor");
    if (!may_stay && room != NONE)
        blueprint_warn(blueprint, LIST_ACTORS, actor, "it has moved to \"%s\", to fit its place in the plot",
                       room_id(blueprint, best));
    placer_put(placer, actor, may_stay ? room : best);
    return true;
}

/* Tasks are spread along the way from the beat that sets them to the one at which they are due. */
static bool place_task(Placer *placer, int index, cw_error *error) {
    const Blueprint *blueprint = placer->blueprint;
    const Staging *staging = placer->staging;
    const StagedBeat *beat = &staging->beats[index];
    int first = index, last = index;
    while (first > 0 && staging->beats[first - 1].plan->waiter != NONE)
        first--;
    while (staging->beats[last + 1].plan->waiter != NONE)
        last++;
    const Point *set_at = first > 0 ? staging->beats[first - 1].point : NULL;
    bool *allowed = pool_array(blueprint->memory, bool, (size_t)blueprint->room_count),
         *ahead = pool_array(blueprint->memory, bool, (size_t)blueprint->room_count);
    if (beat->point->kind == POINT_ENTERING && set_at != beat->point)
        staging_rooms_behind(staging, blueprint, placer->progression, beat->point, allowed);
    const RoomProgress *rooms = placer->progression->rooms;
    for (int room = 0; room < blueprint->room_count; room++)
        ahead[room] = allowed[room] && !(set_at && set_at->before[room]);
    int from = set_at ? rooms[set_at->room].percent : 0, span = rooms[beat->point->room].percent - from;
    Placing placing = {ACTOR_TASK,
                       pool_printf(blueprint->memory, "%s-task", beat->plan->id),
                       WANT_EARLY_ON_ROUTE,
                       placer_room_at(placer, from + span * (index - first + 1) / (last - first + 2)),
                       NONE,
                       ahead};
    int best = placer_choose(placer, placing);
    placing.allowed = allowed;
    return settle(placer, beat->actor, placing, best == NONE ? placer_choose(placer, placing) : best,
                  beat->index, error);
}

/* The allowed room with space that is nearest to the start, or with `far` the one furthest from it. */
static int choose_tunnel_end(const Placer *placer, const bool *allowed, const int *steps, int least_steps,
                             bool far) {
    Choice best = NO_CHOICE;
    for (int room = 0; room < placer->blueprint->room_count; room++)
        if (allowed[room] && steps[room] >= least_steps && placer->blueprint->rooms[room].outside == NONE &&
            placer_can_hold(placer, room, ACTOR_TUNNEL))
            choice_offer(&best, room,
                         (far ? GAIN_STEP : -GAIN_STEP) * steps[room] - placer->crowds[room].actors);
    return best.index;
}

static bool place_tunnel(Placer *placer, cw_error *error) {
    const Blueprint *blueprint = placer->blueprint;
    const Staging *staging = placer->staging;
    int count = actors_count(blueprint, ACTOR_TUNNEL),
        given = actors_next(blueprint, ACTOR_TUNNEL, NONE, NONE);
    if (count != 0 && (count != 2 || staging->plot->climax == NONE))
        return blueprint_fault(blueprint, error, LIST_ACTORS, given,
                               "a game has two tunnels or none, and only if its plot restores a region");
    if (staging->plot->climax == NONE)
        return true;
    bool *allowed = pool_array(blueprint->memory, bool, (size_t)blueprint->room_count);
    int *steps = pool_array(blueprint->memory, int, (size_t)blueprint->room_count);
    staging_rooms_behind(staging, blueprint, placer->progression, staging->beats[staging->plot->climax].point,
                         allowed);
    reach_distances(blueprint, blueprint->start, false, steps);
    int near = choose_tunnel_end(placer, allowed, steps, 0, false);
    int far = near == NONE ? NONE : choose_tunnel_end(placer, allowed, steps, steps[near] + 1, true);
    Placing placing = {ACTOR_TUNNEL, "tunnel", .allowed = allowed};
    return settle(placer, given, placing, far == NONE ? NONE : near, NONE, error) &&
           settle(placer, count ? actors_next(blueprint, ACTOR_TUNNEL, NONE, given) : NONE, placing, far,
                  NONE, error);
}

bool plot_place_actors(Placer *placer, cw_error *error) {
    const Blueprint *blueprint = placer->blueprint;
    const Staging *staging = placer->staging;
    for (int i = 0; i < blueprint->actor_count; i++)
        if (blueprint->actors[i].kind == ACTOR_TASK && !staging_beat_of(staging, &blueprint->actors[i]))
            return blueprint_fault(blueprint, error, LIST_ACTORS, i, "its beat has nobody to find");
    for (int i = 0; i < staging->count; i++)
        if (staging->beats[i].plan->waiter != NONE && !place_task(placer, i, error))
            return false;
    if (!place_tunnel(placer, error))
        return false;
    for (int i = 0;
         i < MIN(BLIGHTED_NEIGHBOURS, blueprint->room_count / 8) && !blueprint->listed[LIST_ACTORS]; i++) {
        Placing placing = {ACTOR_NEIGHBOUR,
                           pool_printf(blueprint->memory, "local-%d", i + 1),
                           WANT_EARLY_ON_ROUTE,
                           blueprint->start,
                           NONE,
                           staging->blighted};
        placer_add(placer, placing.kind, placing.id, placer_choose(placer, placing), NONE);
    }
    return true;
}
