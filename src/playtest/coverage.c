#include "playtest/coverage.h"

#include "base/key_table.h"
#include "playtest/know/dialogue.h"

enum {
    MOST_SCREENS = 60,
    LEAST_NEW_TILES = 200, /* of a tile map, for it to be another screen */
    MOST_FAULTS = 20,
    MOST_VIEWS = 1000,
    MOST_MARKS = 100000,
    VIEW_TILES = 7,   /* a view for each square of this side, which is less than half a screen */
    CURVE_GROWTH = 64 /* a point whenever the frames have grown by one part in this */
};

/* Keys are stored in archives, so they are plain fields and not hashes. */
static uint64_t key_of(MomentKind kind, unsigned subject, uint32_t part) {
    return (uint64_t)kind << 56 | (uint64_t)subject << 32 | part;
}

static guint hash_key(const void *key) {
    return (guint)rng_mix(*(const uint64_t *)key);
}

Coverage *coverage_new(const Knowledge *knowledge, Search *search) {
    Coverage *coverage = g_new(Coverage, 1);
    int scenes = knowledge ? knowledge->scene_count : 0;
    *coverage = (Coverage){.knowledge = knowledge,
                           .moments = g_ptr_array_new_with_free_func(g_free),
                           .by_key = g_hash_table_new(hash_key, g_int64_equal),
                           .screens = g_array_new(false, false, TILE_MAP_BYTES),
                           .heat = g_new0(GArray *, (size_t)scenes + 1),
                           .marks = g_array_new(false, false, sizeof(uint64_t)),
                           .marked = key_table_new(),
                           .curve = g_array_new(false, false, sizeof(CurvePoint)),
                           .emu = search->archive->emu,
                           .bytes = &search->archive->bytes};
    for (int i = 0; i < scenes; i++)
        coverage->heat[i] = g_array_new(false, true, sizeof(uint32_t));
    return coverage;
}

static void release(Coverage *coverage, const Moment *moment) {
    saved_state_release(moment->start, coverage->bytes);
    route_release(moment->route, coverage->bytes);
}

void coverage_free(Coverage *coverage) {
    for (guint i = 0; i < coverage->moments->len; i++)
        release(coverage, coverage->moments->pdata[i]);
    for (GArray **heat = coverage->heat; *heat; heat++)
        g_array_unref(*heat);
    g_free(coverage->heat);
    g_hash_table_unref(coverage->by_key);
    g_ptr_array_unref(coverage->moments);
    g_array_unref(coverage->screens);
    g_array_unref(coverage->marks);
    g_hash_table_unref(coverage->marked);
    g_array_unref(coverage->curve);
    g_free(coverage);
}

void coverage_offer(Coverage *coverage, const Moment *moment) {
    static const int MOST[MOMENT_KINDS] = {INT_MAX, MOST_VIEWS, INT_MAX, MOST_FAULTS};
    Moment *kept = g_hash_table_lookup(coverage->by_key, moment);
    if (kept ? kept->worth >= moment->worth : coverage->counts[moment->kind] >= MOST[moment->kind])
        return;
    Moment held = *moment;
    held.start = saved_state_hold(moment->start, coverage->bytes);
    held.route = route_hold(moment->route);
    if (kept) {
        held.found_at = kept->found_at;
        release(coverage, kept);
        *kept = held;
        return;
    }
    kept = g_memdup2(&held, sizeof held);
    g_ptr_array_add(coverage->moments, kept);
    g_hash_table_add(coverage->by_key, kept);
    coverage->counts[moment->kind]++;
}

void coverage_mark(Coverage *coverage, uint64_t mark) {
    if (coverage->marks->len >= MOST_MARKS || !key_table_add(coverage->marked, mark))
        return;
    g_array_append_val(coverage->marks, mark);
}

const Moment *coverage_moment(const Coverage *coverage, MomentKind kind, int stage) {
    return g_hash_table_lookup(coverage->by_key, &(uint64_t){key_of(kind, (unsigned)stage, 0)});
}

void moment_restore(const Moment *moment, cw_emu *emu) {
    saved_state_restore(moment->start, emu);
    const RouteSegment *segment = moment->route.segment;
    for (uint32_t age = segment->start; age < moment->route.age; age++)
        step_play(emu, segment->steps[age - segment->start]);
}

static int screen_of(Coverage *coverage, SavedState saved) {
    cw_emu_view view;
    saved_state_restore(saved, coverage->emu);
    cw_emu_get_view(coverage->emu, &view);
    GArray *screens = coverage->screens;
    for (size_t i = 0; i < screens->len; i++) {
        const uint8_t *map = (const uint8_t *)screens->data + i * TILE_MAP_BYTES;
        int differences = 0;
        for (int tile = 0; tile < TILE_MAP_BYTES; tile++)
            differences += map[tile] != view.background[tile];
        if (differences < LEAST_NEW_TILES)
            return (int)i;
    }
    if (screens->len == MOST_SCREENS)
        return NO_SCENE;
    return (int)g_array_append_vals(screens, view.background, 1)->len - 1;
}

/* Screens are looked at only after much of the machine has changed, and then stood still for a step. */
static int stage_of(Coverage *coverage, const Rollout *rollout, int index, int last_stage) {
    const StepRecord *record = &rollout->records[index];
    if (coverage->knowledge)
        return record->truth.scene;
    if (index == 0 || record[-1].observed.area != record->observed.area)
        return NO_SCENE;
    bool is_new = last_stage == NO_SCENE && record->base && record->base != rollout->origin.saved.base;
    return is_new ? screen_of(coverage, rollout_saved_state(rollout, index)) : last_stage;
}

static void offer(Coverage *coverage, Moment moment, MomentKind kind, unsigned subject, uint32_t part,
                  uint64_t worth) {
    moment.kind = kind;
    moment.key = key_of(kind, subject, part);
    moment.worth = worth;
    coverage_offer(coverage, &moment);
}

static void note_status(Coverage *coverage, const Moment *moment, const GameStatus *here) {
    const KnownScene *scene = &coverage->knowledge->scenes[here->scene];
    if (here->line)
        coverage_mark(coverage, dialogue_mark(here));
    if (here->changing || here->x >= scene->width || here->y >= scene->height)
        return;
    GArray *heat = coverage->heat[here->scene];
    if (!heat->len)
        g_array_set_size(heat, (guint)(scene->width * scene->height));
    uint32_t *steps = &g_array_index(heat, uint32_t, here->y * scene->width + here->x);
    *steps += !here->busy && *steps < UINT32_MAX;
    uint32_t part = (uint32_t)(here->x / VIEW_TILES << 8 | here->y / VIEW_TILES);
    if (!scene->source)
        offer(coverage, *moment, MOMENT_VIEW, (unsigned)here->scene, part, !here->busy);
}

static void add_rollout(Coverage *coverage, const Rollout *rollout, uint64_t frames) {
    Moment moment = {.stage = NO_SCENE, .found_at = frames, .start = rollout->origin.saved};
    Moment clip = moment;
    for (int i = 0; i < rollout->count; i++) {
        const StepRecord *record = &rollout->records[i];
        moment.stage = stage_of(coverage, rollout, i, moment.stage);
        moment.found_at += STEP_FRAMES;
        moment.route = rollout_route(rollout, i);
        uint64_t earliness = UINT32_MAX - moment.route.age;
        if (rollout->fault && i == rollout->count - 1) {
            moment.fault = rollout->fault;
            offer(coverage, moment, MOMENT_FAULT, moment.fault, rollout->fault_site, earliness);
            break;
        }
        if (record->glimpsed && !coverage_moment(coverage, MOMENT_ARRIVAL, record->glimpsed - 1)) {
            Moment glimpse = moment;
            glimpse.stage = record->glimpsed - 1;
            offer(coverage, glimpse, MOMENT_ARRIVAL, (unsigned)glimpse.stage, 0, 0);
        }
        if (moment.stage == NO_SCENE)
            continue;
        offer(coverage, moment, MOMENT_ARRIVAL, (unsigned)moment.stage, 0, earliness);
        if (coverage->knowledge)
            note_status(coverage, &moment, &record->truth);
        if (clip.stage != moment.stage || record->truth.changing)
            clip = moment;
        clip.worth += record->base != NULL;
        offer(coverage, clip, MOMENT_CLIP, (unsigned)clip.stage, 0, clip.worth);
    }
}

void coverage_add_round(Coverage *coverage, const Search *search) {
    int stages = coverage->counts[MOMENT_ARRIVAL];
    uint64_t frames = search->frames;
    for (int i = 0; i < search->rollout_count; i++)
        frames -= (uint64_t)search->rollouts[i].count * STEP_FRAMES;
    for (int i = 0; i < search->rollout_count; i++) {
        add_rollout(coverage, &search->rollouts[i], frames);
        frames += (uint64_t)search->rollouts[i].count * STEP_FRAMES;
    }
    GArray *curve = coverage->curve;
    uint64_t last = curve->len ? g_array_index(curve, CurvePoint, curve->len - 1).frames : 0;
    CurvePoint point = {search->frames, search->archive->found, (uint64_t)coverage->counts[MOMENT_ARRIVAL]};
    if (coverage->counts[MOMENT_ARRIVAL] > stages || search->frames > last + last / CURVE_GROWTH)
        g_array_append_val(curve, point);
}
