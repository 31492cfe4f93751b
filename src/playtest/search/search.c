#include "playtest/search/search.h"

#include "playtest/search/select.h"
#include "playtest/search/workers.h"

#include <string.h>

enum { RANDOM_PLAY_STEPS = 128, SHRINK_TO_PERCENT = 70 };

Search *go_explore_new(const SearchSettings *settings, const cw_emu *model, const ByteRoles *roles) {
    Search *search = g_new0(Search, 1);
    search->settings = *settings;
    const CellSpec *spec = &search->settings.spec;
    ByteRoles *own = roles ? byte_roles_copy(roles) : byte_roles_new(cell_spec_watched_size(spec, model));
    for (size_t i = spec->knowledge ? spec->knowledge->variable_size : own->size; i < own->size; i++)
        own->bytes[i].flags |= BYTE_DETAIL;
    for (size_t i = 0; !roles && spec->cells == CW_CELLS_MACHINE && i < own->size; i++)
        own->bytes[i].flags = BYTE_UNPROVEN;
    search->archive = archive_new(spec, own, model, settings->memory);
    search->pool =
        worker_pool_new(search->archive, spec, settings->truth, CLAMP(settings->jobs, 1, ROUND_ROLLOUTS));
    search->rollouts = g_new0(Rollout, ROUND_ROLLOUTS);
    for (int i = 0; i < ROUND_ROLLOUTS; i++) {
        search->rollouts[i].deltas = g_byte_array_new();
        search->rollouts[i].new_bases = g_array_new(false, false, sizeof(SavedState));
        search->rollouts[i].evidence.changes = g_array_new(false, false, sizeof(ByteChange));
    }
    search->strategy = settings->strategy ? settings->strategy->start(search) : NULL;
    return search;
}

static void clear_rollout(Search *search, Rollout *rollout) {
    route_release(rollout->origin.route, &search->archive->bytes);
    route_release((Route){rollout->segment, 0}, &search->archive->bytes);
    saved_state_release(rollout->origin.saved, &search->archive->bytes);
    for (guint i = 0; i < rollout->new_bases->len; i++)
        saved_state_release(g_array_index(rollout->new_bases, SavedState, i), &search->archive->bytes);
    g_array_set_size(rollout->new_bases, 0);
    rollout->origin = (Cell){0};
    rollout->driver = NULL;
    rollout->segment = NULL;
    rollout->count = 0;
    g_byte_array_set_size(rollout->deltas, 0);
    rollout->evidence = (Evidence){.changes = g_array_set_size(rollout->evidence.changes, 0)};
}

void go_explore_free(Search *search) {
    for (int i = 0; i < ROUND_ROLLOUTS; i++) {
        clear_rollout(search, &search->rollouts[i]);
        g_byte_array_unref(search->rollouts[i].deltas);
        g_array_unref(search->rollouts[i].new_bases);
        g_array_unref(search->rollouts[i].evidence.changes);
    }
    g_free(search->rollouts);
    worker_pool_free(search->pool);
    if (search->strategy)
        search->settings.strategy->free(search->strategy);
    archive_free(search->archive);
    g_free(search);
}

void go_explore_add_root(Search *search, const cw_emu *emu) {
    Archive *archive = search->archive;
    g_autofree uint8_t *room = g_malloc(cw_emu_snapshot_bound(emu));
    SavedState saved = saved_state_hold(saved_state_take(emu, NULL, room), &archive->bytes);
    saved_state_restore(saved, archive->emu);
    Observation observed = observer_reset(archive->observer);
    Cell root = {.at = features_of(&observed, 0), .saved = saved, .talking = observed.talking};
    bool is_new = false;
    archive_offer(archive, &observed, &root, &is_new);
    saved_state_release(saved, &archive->bytes);
}

void go_explore_set_origin(Search *search, Rollout *rollout, Cell origin) {
    origin.route = route_hold(origin.route);
    origin.saved = saved_state_hold(origin.saved, &search->archive->bytes);
    clear_rollout(search, rollout);
    rollout->origin = origin;
}

/* The baseline never goes back: each rollout goes on from its own last state, unless that was a fault. */
static void plan_random_play(Search *search, Rollout *rollout) {
    const ProgressGroup *group = search->archive->groups->pdata[0];
    Cell origin = *(Cell *)group->cells->pdata[0];
    if (rollout->count && !rollout->fault) {
        origin.route = rollout_route(rollout, rollout->count - 1);
        origin.saved = rollout_saved_state(rollout, rollout->count - 1);
    }
    go_explore_set_origin(search, rollout, origin);
    rollout->style = STYLE_MASH;
    rollout->patience = RANDOM_PLAY_STEPS;
}

static void plan_round(Search *search) {
    Rng seeds = rng_stream(search->settings.seed, "playtest");
    Rng random = rng_fork(&seeds, "round", search->rounds++);
    search->rollout_count = ROUND_ROLLOUTS;
    for (int i = 0; i < search->rollout_count; i++) {
        Rollout *rollout = &search->rollouts[i];
        if (search->settings.spec.cells == CW_CELLS_NONE)
            plan_random_play(search, rollout);
        else
            go_explore_set_origin(search, rollout, *select_cell(search->archive, &random, rollout));
        rollout->random = (Rng){rng_next(&random)};
    }
}

/* A move that stays in place proves a wall only if the player was already standing still. */
static void note_move(Archive *archive, const Observation *from, const StepRecord *to, bool stood_still) {
    Transitions *known = transitions_from(archive->transitions, from->place);
    const Observation *observed = &to->observed;
    if (observed->progress != from->progress ||
        (observed->area == from->area && observed->detail != from->detail))
        known->eventful |= 1U << to->move;
    if (observed->talking && !from->talking && to->move < WALKING_MOVES)
        known->talks_to[to->move] = observed->place;
    else if (observed->place != from->place || (stood_still && !known->walks_to[to->move]))
        known->walks_to[to->move] = observed->place;
}

static Cell *offer_record(Archive *archive, const Rollout *rollout, int index, bool *is_new) {
    const StepRecord *record = &rollout->records[index];
    Cell offer = {.at = features_of(&record->observed, record->local),
                  .route = rollout_route(rollout, index),
                  .distance = record->distance,
                  .talking = record->observed.talking,
                  .follows_event = record->follows_event};
    if (!record->base)
        return group_find(archive_group(archive, record->observed.progress), &offer.at, &offer.kind,
                          &offer.key);
    offer.saved = rollout_saved_state(rollout, index);
    return archive_offer(archive, &record->observed, &offer, is_new);
}

static void merge(Archive *archive, const Rollout *rollout) {
    const Observation *from = &rollout->opening;
    Cell *from_cell = NULL;
    bool found = false, stood_still = false;
    for (int i = 0; i < rollout->count - (rollout->fault != FAULT_NONE); i++) {
        const StepRecord *record = &rollout->records[i];
        const Observation *observed = &record->observed;
        if (observed->transient)
            continue;
        bool is_new = false;
        Cell *cell = offer_record(archive, rollout, i, &is_new);
        found |= is_new && cell->kind != CELL_REMOTE;
        if (record->move != NO_MOVE) {
            note_move(archive, from, record, stood_still || from->talking);
            if (from_cell && (observed->place != from->place || stood_still))
                from_cell->tried |= 1U << record->move;
        }
        if (observed->area != from->area)
            route_mark_way_out(rollout_route(rollout, i - 1));
        ProgressGroup *left = observed->score > from->score ? archive_group(archive, from->progress) : NULL;
        if (left)
            left->led_on = true;
        stood_still = observed->place == from->place || record->follows_event;
        from = observed;
        from_cell = cell && cell->at.place == observed->place ? cell : NULL;
    }
    ProgressGroup *group = archive_group(archive, rollout->opening.progress);
    if (group && !found && !rollout->driver && rollout->first_move == NO_MOVE)
        group->failures++;
}

/* What a rollout made lasts until the next round, and longer if something else holds it by then. */
static void adopt(Archive *archive, Rollout *rollout) {
    Route from = rollout->origin.route;
    rollout->segment = route_extend(from, rollout->steps, (uint32_t)rollout->count, &archive->bytes).segment;
    for (guint i = 0; i < rollout->new_bases->len; i++)
        saved_state_hold(g_array_index(rollout->new_bases, SavedState, i), &archive->bytes);
}

void go_explore_round(Search *search) {
    const Strategy *strategy = search->settings.strategy;
    (strategy ? strategy->plan : plan_round)(search);
    go_explore_play(search);
}

void go_explore_play(Search *search) {
    Archive *archive = search->archive;
    const Strategy *strategy = search->settings.strategy;
    worker_pool_run(search->pool, search->rollouts, search->rollout_count);
    bool demoted = false;
    for (Rollout *rollout = search->rollouts; rollout < search->rollouts + search->rollout_count; rollout++) {
        search->frames += (uint64_t)rollout->count * STEP_FRAMES;
        adopt(archive, rollout);
        if (!strategy && search->settings.spec.cells != CW_CELLS_NONE)
            merge(archive, rollout);
        demoted |= byte_roles_learn(archive->roles, &rollout->evidence);
    }
    if (strategy)
        strategy->merge(search);
    if (demoted)
        archive_regroup(archive);
    if (archive_bytes(archive) > archive->limit)
        archive_shrink(archive, archive->limit / 100 * SHRINK_TO_PERCENT);
}
