#include "playtest/black_box/black_box.h"

#include "base/hash.h"
#include "playtest/black_box/agenda.h"
#include "playtest/black_box/learn.h"
#include "playtest/black_box/roaming.h"

enum {
    TURN_FRAMES = 8000, /* that a group keeps the search for */
    CHANGE_BITS = 1 << 22,
    MOST_AGENDAS = 6,
    SHARE_FOR_OUTCOMES = 3, /* of the memory */
    SHARE_FOR_THE_MODEL = 4,
    /* The chances that the search stays with the furthest group, and with each one after that. */
    FURTHEST_PERCENT = 94,
    EXHAUSTED_PERCENT = 40,
    EARLIER_PERCENT = 30,
};

typedef struct {
    Explorer explorer;
    Roaming *roaming;
    bool is_roaming; /* in this round */
    Choice choices[ROUND_ROLLOUTS];
    Experiment *experiments[ROUND_ROLLOUTS];
    Sight sights[ROUND_ROLLOUTS]; /* where each ended */
    uint64_t group, furthest;     /* keys: of the one that has the turn, and of the first when it got it */
    uint64_t turn_end;
    uint8_t changes[CHANGE_BITS / 8]; /* by their hashes */
    size_t bytes;                     /* that the archive has been told of */
} BlackBox;

static void *start(Search *search) {
    BlackBox *box = g_new0(BlackBox, 1);
    box->explorer.archive = search->archive;
    box->explorer.spec = &search->settings.spec;
    box->explorer.outcomes = outcomes_new();
    box->explorer.efforts.moves = g_array_new(false, true, sizeof(Effort));
    box->explorer.model = model_new(search->archive->roles, search->archive->limit / SHARE_FOR_THE_MODEL);
    box->roaming = roaming_new(search->archive);
    return box;
}

static void free_box(void *data) {
    BlackBox *box = data;
    for (int i = 0; i < ROUND_ROLLOUTS; i++)
        g_free(box->experiments[i]);
    roaming_free(box->roaming);
    model_free(box->explorer.model);
    outcomes_free(box->explorer.outcomes);
    g_array_unref(box->explorer.efforts.moves);
    g_free(box);
}

const MachineModel *black_box_model(const Search *search) {
    return ((const BlackBox *)search->strategy)->explorer.model;
}

static ProgressGroup *choose_group(Search *search, Rng *random) {
    BlackBox *box = search->strategy;
    const GPtrArray *groups = search->archive->groups;
    ProgressGroup *group = archive_group(search->archive, box->group), *furthest = groups->pdata[0];
    bool has_changed = !group || furthest->key != box->furthest;
    if (!has_changed && search->frames < box->turn_end)
        return group;
    group = furthest;
    if (!has_changed && !rng_percent(random, furthest->exhausted ? EXHAUSTED_PERCENT : FURTHEST_PERCENT)) {
        guint rank = 1;
        while (!rng_percent(random, EARLIER_PERCENT))
            rank += 1 + rng_below(random, rank);
        group = groups->pdata[rank % groups->len];
    }
    box->group = group->key;
    box->furthest = furthest->key;
    box->turn_end = search->frames + TURN_FRAMES;
    return group;
}

static void plan(Search *search) {
    BlackBox *box = search->strategy;
    if (!search->rollout_count) /* an archive may have been read since the start */
        model_list_roles(box->explorer.model);
    Rng seeds = rng_stream(search->settings.seed, "black box");
    Rng random = rng_fork(&seeds, "round", search->rounds++);
    box->is_roaming = roaming_plan(box->roaming, search, &random);
    if (box->is_roaming)
        return;
    Agenda *agenda = agenda_of(&box->explorer, choose_group(search, &random), search->frames);
    search->rollout_count = agenda_take(agenda, &random, box->choices, ROUND_ROLLOUTS);
    for (int i = 0; i < search->rollout_count; i++) {
        if (!box->experiments[i])
            box->experiments[i] = g_new0(Experiment, 1);
        Experiment *experiment = box->experiments[i];
        experiment->model = box->explorer.model;
        experiment->move = box->choices[i].move;
        experiment->from = box->choices[i].sight;
        Rollout *rollout = &search->rollouts[i];
        go_explore_set_origin(search, rollout, *box->choices[i].cell);
        rollout->play = experiment_play;
        rollout->task = experiment;
        rollout->random = (Rng){rng_next(&random)};
    }
}

/* Leaves the archive's machine in the state. */
static const uint8_t *restore(const Search *search, SavedState saved) {
    saved_state_restore(saved, search->archive->emu);
    return work_ram(search->archive->emu);
}

static Observation observe(const Search *search, StateKeys keys) {
    const cw_emu *emu = search->archive->emu;
    Observation observed =
        observe_machine(&search->settings.spec, emu, model_position(black_box_model(search), work_ram(emu)));
    observed.progress = keys.progress;
    observed.score = keys.score;
    observed.transient = false;
    return observed;
}

/* A byte is seen to be live only when a move is played from a state that has it. So the first state in which
 * some byte has changed is kept on trial, even if it looks the same as another. */
static bool changes_a_new_byte(const Experiment *experiment, Mode *mode, const uint8_t *ram) {
    const EmuTrace *trace = &experiment->trace;
    bool is_new = false;
    for (uint32_t i = 0; i < trace->count; i++) {
        unsigned byte = trace->touched[i];
        if (ram[byte] != trace->bytes[byte].before && !byte_set_has(&mode->room->noise, byte))
            is_new |= byte_set_add(&mode->has_changed, byte) && !byte_set_has(&mode->is_live, byte);
    }
    return is_new;
}

/* Says whether the state is new. The archive's keys are never worked out again, so they include the model's
 * version wherever an agenda has the last word. */
static bool offer(Search *search, const Rollout *rollout, StateKeys keys, bool on_trial) {
    const Experiment *experiment = rollout->task;
    const Observation *observed = &rollout->records[rollout->count - 1].observed;
    const ProgressGroup *group = archive_group(search->archive, keys.progress);
    uint8_t unfinished = experiment->settled ? 0 : (uint8_t)MIN(rollout->origin.distance + 1, UINT8_MAX);
    bool is_known = group && group->agenda && !unfinished && agenda_has(group->agenda, keys.state);
    if (is_known && !on_trial)
        return false;
    uint64_t local = keys.state + unfinished;
    if (group && group->agenda)
        local += hash_pair(experiment->model->version, is_known ? rollout->random.state : 0);
    Cell cell = {.at = {observed->area, observed->place, observed->place, local, local},
                 .route = rollout_route(rollout, rollout->count - 1),
                 .saved = rollout_saved_state(rollout, rollout->count - 1),
                 .distance = unfinished,
                 .follows_event = experiment->eventful && !observed->detail && !unfinished};
    if (group && group_find(group, &cell.at, &cell.kind, &cell.key))
        return false;
    bool is_new = false;
    archive_offer(search->archive, observed, &cell, &is_new)->retries = is_known;
    return !is_known;
}

/* Counts the changes to major bytes that no move has made in this mode before. */
static uint32_t count_finds(BlackBox *box, const Experiment *experiment, const uint8_t *ram) {
    Mode *mode = experiment->from.mode;
    const GArray *telling = model_telling_bytes(box->explorer.model, mode);
    uint32_t finds = 0;
    for (guint i = 0; i < telling->len; i++) {
        unsigned byte = g_array_index(telling, LiveByte, i).byte,
                 before = experiment->trace.bytes[byte].before;
        if (!experiment->trace.bytes[byte].use || ram[byte] == before ||
            !model_is_major(box->explorer.model, mode, byte))
            continue;
        finds += key_bits_add(box->changes, CHANGE_BITS,
                              hash_pair(mode->number, byte << 16 | before << 8 | ram[byte]));
    }
    return finds;
}

static void take_in(Search *search, int index) {
    BlackBox *box = search->strategy;
    Explorer *explorer = &box->explorer;
    Rollout *rollout = &search->rollouts[index];
    const Choice *choice = &box->choices[index];
    const Experiment *experiment = rollout->task;
    StateKeys from = model_keys(explorer->model, choice->sight, restore(search, rollout->origin.saved));
    rollout->opening = observe(search, from);
    Effort *effort =
        effort_of(&explorer->efforts, choice->sight.mode, choice->move.kind, choice->novelty.kind);
    bool found = false, is_surprise = false;
    if (!rollout->fault) {
        const uint8_t *ram = restore(search, rollout_saved_state(rollout, rollout->count - 1));
        StateKeys to = model_keys(explorer->model, box->sights[index], ram);
        rollout->records[rollout->count - 1].observed = observe(search, to);
        if (choice->move.kind < TRY_FINISH)
            is_surprise =
                outcomes_add(explorer->outcomes, experiment, from.place, box->sights[index], to.place, ram);
        if (box->sights[index].mode == choice->sight.mode || mode_is_menu(choice->sight.mode))
            effort->finds += count_finds(box, experiment, ram) > 0 || is_surprise;
        found = offer(search, rollout, to, changes_a_new_byte(experiment, box->sights[index].mode, ram));
        if (box->sights[index].area != choice->sight.area)
            route_mark_way_out(rollout->origin.route);
    }
    uint64_t frames = (uint64_t)rollout->count * STEP_FRAMES;
    search->frames += experiment->poke.count ? frames : 0;
    choice->sight.mode->room->frames += frames;
    effort->frames += choice->is_search ? frames : 0;
    effort->tries += choice->is_search;
    if (is_surprise && choice->novelty.kind == NOVELTY_MINOR &&
        experiment->trace.bytes[choice->novelty.minor_byte].use & TRACE_READ)
        explorer->efforts.bytes[choice->novelty.minor_byte].surprises++;
    ProgressGroup *group = archive_group(search->archive, from.progress);
    if (!group)
        return;
    group->led_on |= rollout->records[rollout->count - 1].observed.score > from.score;
    group->failures += group->exhausted && !found;
    if (group->agenda)
        agenda_charge(group->agenda, frames);
}

/* Outcomes and agendas can be worked out again, so they are dropped when there are too many. */
static void count_memory(Search *search) {
    BlackBox *box = search->strategy;
    Archive *archive = search->archive;
    if (box->explorer.outcomes->bytes > archive->limit / SHARE_FOR_OUTCOMES) {
        outcomes_free(box->explorer.outcomes);
        box->explorer.outcomes = outcomes_new();
    }
    size_t bytes = box->explorer.model->bytes + box->explorer.outcomes->bytes;
    ProgressGroup *idlest = NULL;
    int agendas = 0;
    for (guint i = 0; i < archive->groups->len; i++) {
        ProgressGroup *group = archive->groups->pdata[i];
        if (!group->agenda)
            continue;
        agendas++;
        bytes += agenda_bytes(group->agenda);
        if (i && (!idlest || agenda_last_use(group->agenda) < agenda_last_use(idlest->agenda)))
            idlest = group;
    }
    if (agendas > MOST_AGENDAS)
        idlest->free_agenda(g_steal_pointer(&idlest->agenda));
    archive->bytes += bytes - box->bytes;
    box->bytes = bytes;
}

static bool shows_a_known_room(const MachineModel *model, const cw_emu *emu, uint64_t area) {
    for (guint i = 0; i < model->rooms->len; i++)
        if (model_find_room(model, emu, area, model->rooms->pdata[i]))
            return true;
    return false;
}

/* A room that only random play has reached gets a cell, as if a move there had run out of steps. */
static void take_in_roaming(Search *search, Rollout *rollout) {
    MachineModel *model = ((BlackBox *)search->strategy)->explorer.model;
    const cw_emu *emu = search->archive->emu;
    rollout->opening =
        (Observation){.progress = model_progress(model, restore(search, rollout->origin.saved))};
    for (int i = 1; i < rollout->count && model->bytes <= model->limit; i++) {
        const StepRecord *record = &rollout->records[i];
        if (!record->base || record[-1].observed.area != record->observed.area)
            continue;
        Cell cell = {
            .route = rollout_route(rollout, i), .saved = rollout_saved_state(rollout, i), .distance = 1};
        const uint8_t *ram = restore(search, cell.saved);
        if (shows_a_known_room(model, emu, record->observed.area))
            continue;
        StateKeys keys = model_keys(model, model_see(model, &search->settings.spec, emu, NULL), ram);
        Observation observed = observe(search, keys);
        cell.at = (CellFeatures){observed.area, observed.place, observed.place, keys.state, keys.state};
        archive_offer(search->archive, &observed, &cell, &(bool){false});
    }
}

/* Everything is learned first, so that a round's states are all judged alike. */
static void merge_experiments(Search *search) {
    BlackBox *box = search->strategy;
    Explorer *explorer = &box->explorer;
    bool must_regroup = false;
    for (int i = 0; i < search->rollout_count; i++) {
        const Rollout *rollout = &search->rollouts[i];
        if (rollout->fault) {
            /* Or a wait that ends in a crash would be asked for again without end. */
            box->choices[i].sight.mode->room->has_unknown_noise = false;
            continue;
        }
        const uint8_t *ram = restore(search, rollout_saved_state(rollout, rollout->count - 1));
        box->sights[i] = model_see(explorer->model, explorer->spec, search->archive->emu,
                                   box->choices[i].sight.mode->room);
        must_regroup |= learn_from(explorer->model, rollout->task, box->sights[i], ram);
    }
    if (must_regroup)
        archive_regroup(search->archive);
    for (int i = 0; i < search->rollout_count; i++)
        take_in(search, i);
}

static void merge(Search *search) {
    BlackBox *box = search->strategy;
    roaming_merge(box->roaming, search);
    for (int i = 0; box->is_roaming && i < search->rollout_count; i++)
        take_in_roaming(search, &search->rollouts[i]);
    if (!box->is_roaming)
        merge_experiments(search);
    count_memory(search);
}

const Strategy BLACK_BOX = {start, plan, merge, free_box};
