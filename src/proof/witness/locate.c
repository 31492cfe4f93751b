#include "proof/witness/locate.h"

/* Places are filed under their untracked walkers and their outline without those. */
struct Locator {
    Pathfinder *pathfinder;
    Interner *keys;
    GPtrArray *places; /* for each key, a GPtrArray */
};

static bool spot_has(const Machine *machine, uint32_t spot, uint8_t x, uint8_t y, uint8_t direction) {
    return poses_have(machine_poses(machine, spot), pose_facing(x, y, direction));
}

bool place_fits_poses(const Search *search, const Place *place, const WorldState *state) {
    Machine *machine = search->machine;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    if (!spot_has(machine, place->spot, player->x, player->y, player->direction))
        return false;
    machine_restore(machine, place->state, NO_WRITES);
    for (int i = 0; i < machine->state->pushed_count; i++) {
        WorldPlace pushed = state->pushed[i];
        if (!machine->at.pushed[i].known &&
            !spot_has(machine, machine->at.pushed[i].spot, pushed.x, pushed.y, pushed.direction))
            return false;
    }
    unsigned walkers = search->program->bodies[place->scene].walkers;
    for (int body = 1; walkers >> body; body++) {
        const WorldBody *walker = &state->bodies[body];
        Tiles range = machine_range(machine, body);
        bool is_off_map = !has_body(machine->at.untracked, body) && tiles_are_empty(&range);
        if (has_body(walkers, body) && !is_off_map && !tiles_have(&range, walker->x, walker->y))
            return false;
    }
    return true;
}

static GPtrArray *places_like_machine(Locator *locator, unsigned untracked) {
    uint32_t key[] = {untracked, machine_store_outline(locator->pathfinder->search->machine, untracked)};
    uint32_t number = intern(locator->keys, key, sizeof key);
    if (number == locator->places->len)
        g_ptr_array_add(locator->places, g_ptr_array_new());
    return locator->places->pdata[number];
}

Locator *locator_new(Pathfinder *pathfinder) {
    const Search *search = pathfinder->search;
    Locator *locator = pool_one(search->memory, Locator);
    *locator = (Locator){pathfinder, interner_new(search->memory),
                         pool_adopt(search->memory,
                                    g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                                    (GDestroyNotify)g_ptr_array_unref)};
    for (guint i = 0; i < search->places->len; i++) {
        Place *place = search_place(search, i);
        if (place_is_idle(place)) {
            machine_restore(search->machine, place->state, NO_WRITES);
            g_ptr_array_add(places_like_machine(locator, search->machine->at.untracked), place);
        }
    }
    return locator;
}

bool locator_find(Locator *locator, const World *world, Position *position) {
    Pathfinder *pathfinder = locator->pathfinder;
    const Search *search = pathfinder->search;
    unsigned walkers = search->program->bodies[world->state.scene_index].walkers;
    /* Every subset of the walkers, the whole set first. */
    for (unsigned untracked = walkers;; untracked = (untracked - 1) & walkers) {
        machine_copy(search->machine, world);
        position->valuation = path_valuation(pathfinder, machine_store_writes(search->machine));
        const GPtrArray *places = places_like_machine(locator, untracked);
        for (guint i = 0; i < places->len; i++) {
            position->place = places->pdata[i];
            if (place_fits_poses(search, position->place, &world->state) &&
                bdd_evaluate(search->bdds, position->place->reached,
                             path_bits(pathfinder, position->valuation)))
                return true;
        }
        if (!untracked)
            return false;
    }
}
