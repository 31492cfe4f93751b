#include "check/proof/reach.h"

Reach *reach_new(Search *search, ReachMode mode) {
    pool *memory = search->memory;
    Reach *reach = pool_one(memory, Reach);
    *reach = (Reach){.search = search,
                     .mode = mode,
                     .latest = pool_array(memory, Growth *, search->places->len),
                     .queue = pool_adopt(memory, g_queue_new(), (GDestroyNotify)g_queue_free),
                     .queued = pool_array(memory, bool, search->places->len)};
    for (guint i = 0; mode == REACH_POSSIBLY && i < search->places->len; i++) {
        Place *place = search_place(search, i);
        if (place->unfinished || place->kind == PLACE_LOST)
            reach_add(reach, place, SET_ALL);
    }
    return reach;
}

void reach_add(Reach *reach, Place *place, Set set) {
    SetStore *sets = reach->search->sets;
    Set before = reach_set(reach, place);
    if (!set_meets(sets, set_minus(sets, set, before), place->reached))
        return;
    Growth growth = {set_or(sets, before, set), ++reach->time, reach->latest[place->index]};
    if (set_is_within(sets, place->reached, growth.set))
        growth.set = SET_ALL;
    reach->latest[place->index] = pool_copy(reach->search->memory, &growth, sizeof growth);
    if (!reach->queued[place->index])
        g_queue_push_tail(reach->queue, place);
    reach->queued[place->index] = true;
}

bool reach_uses(const Reach *reach, const Edge *edge) {
    if (edge->to->kind == PLACE_SAVE || edge->from->kind == PLACE_SAVE)
        return reach->mode == REACH_RESTARTING && !edge->guessed;
    return !edge->guessed || reach->mode == REACH_POSSIBLY;
}

static void drain(Reach *reach) {
    for (Place *place; (place = g_queue_pop_head(reach->queue)) && !set_store_is_full(reach->search->sets);) {
        reach->queued[place->index] = false;
        for (const Edge *edge = place->first_in; edge; edge = edge->next_in)
            if (reach_uses(reach, edge) && reach_set(reach, edge->from) != SET_ALL)
                reach_add(reach, edge->from, edge_before(reach->search, edge, reach_set(reach, place)));
    }
}

/* A place with several poses counts as reaching the target if one pose does, but a save holds any of them. */
static bool every_pose_reaches(const Reach *reach, const Place *place, bool *seen) {
    if (seen[place->index] || place->kind == PLACE_SAVE)
        return true;
    seen[place->index] = true;
    if (reach_set(reach, place) != SET_ALL)
        return false;
    if (place_is_idle(place) || poses_are_single(machine_poses(reach->search->machine, place->spot)))
        return true;
    for (const Edge *edge = place->first_out; edge; edge = edge->next_out)
        if (!every_pose_reaches(reach, edge->to, seen))
            return false;
    return true;
}

/* The search does not know which save a load finds. */
static bool load_reaches(const Reach *reach, int load) {
    const Search *search = reach->search;
    bool surely = reach->mode == REACH_SURELY;
    g_autofree bool *seen = g_new0(bool, search->places->len);
    for (guint i = 0; i < search->saves->len; i++) {
        const Place *save = search->saves->pdata[i];
        if (save->unfinished)
            return !surely;
        for (const Edge *edge = save->first_out; edge; edge = edge->next_out) {
            if (edge->move->action != ACTION_CONTINUE || edge->move->subject != load)
                continue;
            if (surely ? !every_pose_reaches(reach, edge->to, seen) : reach_set(reach, edge->to) != SET_EMPTY)
                return !surely;
        }
    }
    return surely || search_blind_spot(search);
}

void reach_spread(Reach *reach) {
    const GPtrArray *loads = reach->search->loads;
    reach->targets_time = reach->time;
    do {
        drain(reach);
        for (guint i = 0; reach->mode <= REACH_POSSIBLY && i < loads->len; i++)
            if (reach_set(reach, loads->pdata[i]) == SET_EMPTY && load_reaches(reach, (int)i))
                reach_add(reach, loads->pdata[i], SET_ALL);
    } while (reach->queue->length && !set_store_is_full(reach->search->sets));
}

uint32_t reach_time(const Reach *reach, const Place *place, const uint8_t *bits) {
    uint32_t time = UINT32_MAX;
    for (const Growth *growth = reach->latest[place->index];
         growth && set_contains(reach->search->sets, growth->set, bits); growth = growth->earlier)
        time = growth->time;
    return time;
}
