#include "playtest/search/search.h"

#include "playtest/search/crew.h"
#include "playtest/search/pick.h"

#include <string.h>

enum { RANDOM_PLAY_STEPS = 128, SHRINK_TO_PERCENT = 70 };

Search *go_explore_new(const SearchSettings *settings, const cw_emu *model, const Traits *traits) {
    Search *search = g_new0(Search, 1);
    search->settings = *settings;
    const Lens *lens = &search->settings.lens;
    Traits *own = traits ? traits_copy(traits) : traits_new(lens_watched_size(lens, model));
    for (size_t i = lens->knowledge ? lens->knowledge->variable_size : own->size; i < own->size; i++)
        own->bytes[i].flags |= TRAIT_DETAIL;
    search->archive = archive_new(lens, own, model, settings->memory);
    search->crew = crew_new(search->archive, lens, settings->truth, CLAMP(settings->jobs, 1, ROUND_ROLLOUTS));
    search->rollouts = g_new0(Rollout, ROUND_ROLLOUTS);
    for (int i = 0; i < ROUND_ROLLOUTS; i++) {
        search->rollouts[i].deltas = g_byte_array_new();
        search->rollouts[i].new_bases = g_array_new(false, false, sizeof(Shot));
        search->rollouts[i].evidence.changes = g_array_new(false, false, sizeof(ByteChange));
    }
    return search;
}

static void clear_rollout(Search *search, Rollout *rollout) {
    route_release(rollout->origin.route, &search->archive->bytes);
    route_release((Route){rollout->trail, 0}, &search->archive->bytes);
    shot_release(rollout->origin.shot, &search->archive->bytes);
    for (guint i = 0; i < rollout->new_bases->len; i++)
        shot_release(g_array_index(rollout->new_bases, Shot, i), &search->archive->bytes);
    g_array_set_size(rollout->new_bases, 0);
    rollout->origin = (Cell){0};
    rollout->trail = NULL;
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
    crew_free(search->crew);
    archive_free(search->archive);
    g_free(search);
}

void go_explore_plant(Search *search, const cw_emu *emu) {
    Archive *archive = search->archive;
    g_autofree uint8_t *room = g_malloc(cw_emu_snapshot_bound(emu));
    Shot shot = shot_hold(shot_take(emu, NULL, room), &archive->bytes);
    shot_restore(shot, archive->emu);
    Sight sight = eye_open(archive->eye);
    Cell root = {.at = bearings_of(&sight, 0), .shot = shot, .talking = sight.talking};
    bool is_new = false;
    archive_offer(archive, &sight, &root, &is_new);
    shot_release(shot, &archive->bytes);
}

static void set_origin(Search *search, Rollout *rollout, Cell origin) {
    origin.route = route_hold(origin.route);
    origin.shot = shot_hold(origin.shot, &search->archive->bytes);
    clear_rollout(search, rollout);
    rollout->origin = origin;
}

/* The baseline never goes back: each rollout goes on from its own last state, unless that was a fault. */
static void plan_random_play(Search *search, Rollout *rollout) {
    const Chapter *chapter = search->archive->chapters->pdata[0];
    Cell origin = *(Cell *)chapter->cells->pdata[0];
    if (rollout->count && !rollout->fault) {
        origin.route = rollout_route(rollout, rollout->count - 1);
        origin.shot = rollout_shot(rollout, rollout->count - 1);
    }
    set_origin(search, rollout, origin);
    rollout->style = STYLE_MASH;
    rollout->patience = RANDOM_PLAY_STEPS;
}

static void plan_round(Search *search) {
    Rng seeds = rng_stream(search->settings.seed, "playtest");
    Rng random = rng_fork(&seeds, "round", search->rounds++);
    search->rollout_count = ROUND_ROLLOUTS;
    for (int i = 0; i < search->rollout_count; i++) {
        Rollout *rollout = &search->rollouts[i];
        if (search->settings.lens.cells == CW_CELLS_NONE)
            plan_random_play(search, rollout);
        else
            set_origin(search, rollout, *pick_cell(search->archive, &random, rollout));
        rollout->random = (Rng){rng_next(&random)};
    }
}

/* A move that stays in place proves a wall only if the player was already standing still. */
static void note_move(Archive *archive, const Sight *from, const Footprint *to, bool stood_still) {
    Site *site = atlas_site(archive->atlas, from->place);
    const Sight *sight = &to->sight;
    if (sight->progress != from->progress || (sight->area == from->area && sight->detail != from->detail))
        site->eventful |= 1U << to->move;
    if (sight->talking && !from->talking && to->move < WALKING_MOVES)
        site->talks_to[to->move] = sight->place;
    else if (sight->place != from->place || (stood_still && !site->walks_to[to->move]))
        site->walks_to[to->move] = sight->place;
}

static Cell *offer_footprint(Archive *archive, const Rollout *rollout, int index, bool *is_new) {
    const Footprint *print = &rollout->footprints[index];
    Cell offer = {.at = bearings_of(&print->sight, print->local),
                  .route = rollout_route(rollout, index),
                  .distance = print->distance,
                  .talking = print->sight.talking,
                  .follows_event = print->follows_event};
    if (!print->base)
        return chapter_find(archive_chapter(archive, print->sight.progress), &offer.at, &offer.kind,
                            &offer.key);
    offer.shot = rollout_shot(rollout, index);
    return archive_offer(archive, &print->sight, &offer, is_new);
}

static void merge(Archive *archive, const Rollout *rollout) {
    const Sight *from = &rollout->opening;
    Cell *from_cell = NULL;
    bool found = false, stood_still = false;
    for (int i = 0; i < rollout->count - (rollout->fault != FAULT_NONE); i++) {
        const Footprint *print = &rollout->footprints[i];
        const Sight *sight = &print->sight;
        if (sight->fleeting)
            continue;
        bool is_new = false;
        Cell *cell = offer_footprint(archive, rollout, i, &is_new);
        found |= is_new && cell->kind != CELL_REMOTE;
        if (print->move != NO_MOVE) {
            note_move(archive, from, print, stood_still || from->talking);
            if (from_cell && (sight->place != from->place || stood_still))
                from_cell->tried |= 1U << print->move;
        }
        if (sight->area != from->area)
            route_mark_way_out(rollout_route(rollout, i - 1));
        Chapter *left = sight->score > from->score ? archive_chapter(archive, from->progress) : NULL;
        if (left)
            left->led_on = true;
        stood_still = sight->place == from->place || print->follows_event;
        from = sight;
        from_cell = cell && cell->at.place == sight->place ? cell : NULL;
    }
    Chapter *chapter = archive_chapter(archive, rollout->opening.progress);
    if (chapter && !found && rollout->first_move == NO_MOVE)
        chapter->failures++;
}

/* What a rollout made lasts until the next round, and longer if something else holds it by then. */
static void adopt(Archive *archive, Rollout *rollout) {
    Route from = rollout->origin.route;
    rollout->trail = route_extend(from, rollout->steps, (uint32_t)rollout->count, &archive->bytes).trail;
    for (guint i = 0; i < rollout->new_bases->len; i++)
        shot_hold(g_array_index(rollout->new_bases, Shot, i), &archive->bytes);
}

void go_explore_round(Search *search) {
    Archive *archive = search->archive;
    plan_round(search);
    crew_run(search->crew, search->rollouts, search->rollout_count);
    bool demoted = false;
    for (Rollout *rollout = search->rollouts; rollout < search->rollouts + search->rollout_count; rollout++) {
        search->frames += (uint64_t)rollout->count * STEP_FRAMES;
        adopt(archive, rollout);
        if (search->settings.lens.cells != CW_CELLS_NONE)
            merge(archive, rollout);
        demoted |= traits_learn(archive->traits, &rollout->evidence);
    }
    traits_end_round(archive->traits, search->settings.lens.cells == CW_CELLS_MACHINE);
    if (demoted)
        archive_regroup(archive);
    if (archive_bytes(archive) > archive->limit)
        archive_shrink(archive, archive->limit / 100 * SHRINK_TO_PERCENT);
}
