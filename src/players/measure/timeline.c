#include "players/measure/timeline.h"

#include "base/key_table.h"
#include "engine/world/host.h"
#include "run/playback.h"

#include <string.h>

typedef struct {
    Pool *memory;
    const GameFacts *facts;
    Timeline timeline;
    bool *has_scene, *has_step; /* by scene, and by variable */
    GHashTable *texts;
    GameStatus before;
    uint8_t *variables_before;
    int room;                      /* the last that was entered */
    const RatedChallenge *playing; /* in the frame before */
} Meter;

static Meter meter_new(Pool *memory, Pool *scratch, const GameFacts *facts) {
    const Knowledge *knowledge = facts->subject->knowledge;
    return (Meter){memory,
                   facts,
                   {.encounters = pool_array(memory, Encounter, (size_t)facts->challenge_count)},
                   pool_array(scratch, bool, (size_t)knowledge->scene_count),
                   pool_array(scratch, bool, knowledge->variable_size),
                   pool_adopt(scratch, key_table_new(), (GDestroyNotify)g_hash_table_unref),
                   {.scene = NO_SCENE},
                   pool_array(scratch, uint8_t, knowledge->variable_size),
                   .room = NO_SCENE};
}

static void end_lull(Meter *meter) {
    Timeline *timeline = &meter->timeline;
    uint32_t start = timeline->news_count ? timeline->news[timeline->news_count - 1] : 0;
    if (timeline->frames - start > timeline->longest_lull.frames)
        timeline->longest_lull = (Lull){start, timeline->frames - start, meter->room};
}

static void note_news(Meter *meter) {
    end_lull(meter);
    *pool_append(meter->memory, meter->timeline.news, meter->timeline.news_count) = meter->timeline.frames;
}

static void watch_scene(Meter *meter, int scene) {
    meter->timeline.returns +=
        meter->has_scene[scene] && meter->facts->scenes[scene].is_room && scene != meter->room;
    if (!meter->has_scene[scene]) {
        meter->has_scene[scene] = true;
        meter->timeline.scenes++;
        note_news(meter);
    }
    if (meter->facts->scenes[scene].is_room)
        meter->room = scene;
    meter->timeline.won = scene == meter->facts->subject->goal;
}

static void watch_text(Meter *meter, uint64_t line) {
    if (line && line != meter->before.line && key_table_add(meter->texts, line)) {
        meter->timeline.texts++;
        note_news(meter);
    }
}

/* In other games nothing tells a step of the quest from a counter or a scratch variable. */
static void watch_quest(Meter *meter, const uint8_t *variables) {
    const GameFacts *facts = meter->facts;
    for (size_t i = 0; facts->is_generated && i < facts->subject->knowledge->variable_size; i++) {
        if (variables[i] && !meter->has_step[i] && facts->variables[i].worth != WORTH_NOTHING) {
            meter->has_step[i] = true;
            note_news(meter);
        }
    }
    for (int i = 0; i < facts->challenge_count; i++)
        meter->timeline.encounters[i].solved |= variables[facts->challenges[i].solved] != 0;
}

/* A riddle is not asked until its answer has been read. */
static const RatedChallenge *challenge_in_play(const Meter *meter, int scene, const uint8_t *variables) {
    const GameFacts *facts = meter->facts;
    const RatedChallenge *challenge = facts_open_challenge(facts, meter->room, variables);
    if (!challenge || (challenge->clue != NONE && !variables[challenge->clue]))
        return NULL;
    return (rated_has_arena(challenge) ? facts->scenes[scene].is_arena : scene == meter->room) ? challenge
                                                                                               : NULL;
}

static int fall_of(const Meter *meter, const uint8_t *variables, int slot) {
    return slot == NONE ? 0 : meter->variables_before[slot] - variables[slot];
}

static void watch_challenge(Meter *meter, const GameStatus *status, const uint8_t *variables) {
    const GameFacts *facts = meter->facts;
    const RatedChallenge *challenge = challenge_in_play(meter, status->scene, variables);
    bool begins = challenge != meter->playing;
    meter->playing = challenge;
    Encounter *encounter = challenge ? &meter->timeline.encounters[challenge - facts->challenges] : NULL;
    if (!encounter || encounter->solved)
        return;
    encounter->frames++;
    bool is_reloaded = !rated_has_arena(challenge) && meter->before.changing && !status->changing;
    bool is_wrong_note =
        challenge->kind == RATED_CHIMES && fall_of(meter, variables, facts->notes_played) > 0;
    encounter->tries +=
        rated_has_arena(challenge) ? begins : is_reloaded || (is_wrong_note && !status->changing);
    encounter->hints += !status->changing && fall_of(meter, variables, facts->hints) != 0;
    int hearts = fall_of(meter, variables, facts->health);
    encounter->hearts_lost += MAX(hearts, 0);
    encounter->defeats += hearts > 0 && variables[facts->health] == 0;
}

static void watch_frame(Meter *meter, const GameStatus *status, const uint8_t *variables) {
    size_t size = meter->facts->subject->knowledge->variable_size;
    meter->timeline.frames++;
    if (status->scene == NO_SCENE)
        return;
    if (!status->changing)
        watch_scene(meter, status->scene);
    watch_text(meter, status->line);
    bool have_changed = memcmp(variables, meter->variables_before, size) != 0;
    if (have_changed)
        watch_quest(meter, variables);
    watch_challenge(meter, status, variables);
    meter->before = *status;
    if (have_changed)
        memcpy(meter->variables_before, variables, size);
}

Timeline timeline_on_rom(Pool *memory, const GameFacts *facts, const cw_inputs *inputs) {
    const Knowledge *knowledge = facts->subject->knowledge;
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(cw_emu) emu = cw_emu_clone(facts->subject->emu);
    Meter meter = meter_new(memory, scratch, facts);
    uint8_t *state = pool_array(scratch, uint8_t, knowledge->state_size);
    for (Playback play = playback_start(emu, inputs); !meter.timeline.won && playback_advance(&play, 1);) {
        GameStatus status = knowledge->locate(knowledge, emu);
        knowledge->read_state(knowledge, emu, state);
        watch_frame(&meter, &status, state);
    }
    end_lull(&meter);
    return meter.timeline;
}

Timeline timeline_on_host(Pool *memory, const GameFacts *facts, const uint16_t *buttons, size_t ticks) {
    g_autoptr(Pool) scratch = pool_new();
    World *world = pool_adopt(scratch, world_new(facts->subject->rom.data, NULL), (GDestroyNotify)world_free);
    const WorldState *state = &world->state;
    Meter meter = meter_new(memory, scratch, facts);
    for (size_t tick = 0; tick < ticks && !meter.timeline.won; tick++) {
        world_tick(world, (uint8_t)buttons[tick]);
        GameStatus status = {.scene = state->scene.width ? state->scene_index : NO_SCENE,
                             .changing = state->phase != WORLD_PLAYING,
                             .line = state->view.box.stage ? world_address(state->view.box.source) : 0};
        watch_frame(&meter, &status, state->variables);
    }
    end_lull(&meter);
    return meter.timeline;
}
