/* A trial is a round of the arena in a scene of its own, entered on the scene stack. Its host explains the
 * rules beforehand, and lets the player try as often as they like. */
#include "generate/challenges/kinds.h"

#include "arena/rules/words.h"
#include "arena/trial/event.h"
#include "generate/challenges/trial_rules.h"

enum { CASTING_TRIES = 12, DISTINCT = 2 };

static const TilePoint HERO_PLACE = {7, 7}, HOST_PLACE = {11, 7};

typedef struct {
    const ScriptWriter *writer;
    int index;
    const TrialGame *terms;
    const StoryThing *creatures[ARENA_KINDS]; /* the hero first */
    WordsNouns nouns;
    StoryFacts facts;
} Trial;

static bool is_harmful(const ArenaRules *rules, int kind) {
    int points = 0;
    for (int i = 0; i < rules->count; i++)
        if (rules->list[i].event == arena_collision(ARENA_PLAYER, (uint8_t)kind))
            points += rule_points(rules->list[i]);
    return points < 0;
}

/* 0 if it is already cast, 1 if another creature has its colour, and else 2. */
static int distinctness(const Trial *trial, const StoryThing *creature) {
    int least = DISTINCT;
    for (int kind = ARENA_RED; kind < ARENA_KINDS && trial->creatures[kind]; kind++)
        if (trial->creatures[kind]->colours[SHADE_LIGHT] == creature->colours[SHADE_LIGHT])
            least = MIN(least, trial->creatures[kind] != creature);
    return least;
}

/* What costs points to touch is one of the region's foes, and the rest are its animals, while those last. */
static const StoryThing *cast_creature(const Trial *trial, const char *region, int kind, Rng *random) {
    const StoryThing *best = NULL;
    for (int tried = 0; tried < 2 * CASTING_TRIES; tried++) {
        bool is_foe = is_harmful(&trial->terms->rules, kind) == (tried < CASTING_TRIES);
        const StoryThing *creature =
            story_extra(trial->writer->cast->tale, is_foe ? "foe" : "animal", region, random);
        if (!best || distinctness(trial, creature) > distinctness(trial, best))
            best = creature;
        if (distinctness(trial, best) >= (tried < CASTING_TRIES - 1 ? DISTINCT : 1))
            break;
    }
    return best;
}

static void cast_creatures(Trial *trial, const char *region) {
    Rng random = blueprint_stream(trial->writer->blueprint, ASPECT_STORY, trial->writer->owner, "creatures");
    trial->creatures[ARENA_PLAYER] = trial->writer->cast->premise->hero;
    for (int kind = ARENA_RED; kind < ARENA_KINDS; kind++) {
        trial->creatures[kind] = cast_creature(trial, region, kind, &random);
        trial->nouns.one[kind] = story_noun(trial->writer->cast->tale, trial->creatures[kind], false);
        trial->nouns.many[kind] = story_noun(trial->writer->cast->tale, trial->creatures[kind], true);
    }
}

static void tell(const Trial *trial, GbsScript *script, const char *situation) {
    kit_say(trial->writer, script, situation, trial->facts);
}

/* Each sentence is shown beside the creature that it is about. */
static const char *explain(const Trial *trial, GbsScript *script) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (ArenaRules left = trial->terms->rules; left.count;) {
        const StoryThing *subject = trial->creatures[rule_participant(left.list[0].event, 1)];
        const char *sentence = trial_take_sentence(trial->writer->memory, &left, &trial->nouns);
        kit_show(trial->writer, script, subject, "trial_rule",
                 (StoryFacts){.rule = sentence, .may_vanish = true});
        g_string_append_printf(all, " %s", sentence);
    }
    return pool_strdup(trial->writer->memory, all->str);
}

static void add_round(const Trial *trial, GbsScript *script) {
    static const char *const keys[ARENA_KINDS] = {"playerSpriteId", "redSpriteId", "greenSpriteId",
                                                  "blueSpriteId"};
    GbsEvent *round = trial_add(script, trial->writer->variables->choice, &trial->terms->rules, TRIAL_SECONDS,
                                trial->terms->goal);
    for (int kind = 0; kind < ARENA_KINDS; kind++)
        gbs_put_string(round, keys[kind], assets_sprite(trial->writer->assets, trial->creatures[kind])->id);
}

static GbsScene *add_scene(const Trial *trial, const Region *region) {
    const ScriptWriter *writer = trial->writer;
    g_autoptr(Scenery) field = scenery_trial_field(
        region, blueprint_stream(writer->blueprint, ASPECT_MAP, writer->owner, "field").state);
    GbsScene *scene =
        scenes_add_scenery(writer->project, writer->owner->id,
                           pool_printf(writer->memory, "Trial: %s", trial->facts.speaker->name), field);
    scene->folder = "Trials";
    scene->notes =
        "Only Cartwright's engine plays the trial. GB Studio skips that event, and it counts as passed.";
    kit_actor(writer, scene, trial->facts.speaker, HOST_PLACE)->direction = GBS_LEFT;

    GbsScript *attempt = gbs_loop(scene->script);
    gbs_play_song(attempt, assets_song(writer->assets, BATTLE_SONG), true);
    add_round(trial, attempt);
    gbs_add(attempt, GBS_MUSIC_STOP);
    GbsEvent *passed = gbs_if_true(attempt, writer->variables->choice);
    gbs_change(gbs_then(passed), GBS_SET_FALSE, writer->variables->choice);
    tell(trial, gbs_then(passed), "trial_won");
    prize_give_key(writer, gbs_then(passed), trial->index, "trial_prize",
                   prize_display(writer, trial->index, scene, (TilePoint){HOST_PLACE.x, HOST_PLACE.y - 2}));
    gbs_add(gbs_then(passed), GBS_SCENE_POP_STATE);
    tell(trial, gbs_else(passed), "trial_lost");
    gbs_add(gbs_else(kit_ask(writer, gbs_else(passed), "choice_again", "choice_leave")), GBS_SCENE_POP_STATE);
    return scene;
}

/* The planner has checked the rules. */
const char *trial_write(const ScriptWriter *writer, int challenge) {
    const Challenge *planned = challenge_at(writer, challenge);
    const Region *region = kit_look(writer, planned->room);
    TrialGame terms = {0};
    trial_game_parse(planned->rules, planned->entry.id,
                     blueprint_stream(writer->blueprint, ASPECT_MAP, writer->owner, "target").state, &terms,
                     NULL);
    GbsScript *script = NULL;
    prize_add_giver(writer, challenge, &script);
    Trial trial = {.writer = writer, .index = challenge, .terms = &terms};
    trial.facts = (StoryFacts){.speaker = writer->cast->challenges[challenge].host,
                               .key = writer->cast->keys[planned->key].item,
                               .region = kit_region(writer, planned->room),
                               .count = trial.terms->goal.target,
                               .seconds = TRIAL_SECONDS};
    cast_creatures(&trial, region->name);

    tell(&trial, script, "trial_offer");
    const char *rules = explain(&trial, gbs_group(script, "The rules"));
    tell(&trial, script, "trial_goal");
    tell(&trial, script, "trial_controls");
    GbsEvent *ready = kit_ask(writer, script, "choice_ready", "choice_leave");
    gbs_add(gbs_then(ready), GBS_SCENE_PUSH_STATE);
    gbs_switch_scene(gbs_then(ready), add_scene(&trial, region), HERO_PLACE.x, HERO_PLACE.y, GBS_RIGHT);
    return pool_printf(writer->memory, "Talk to %s, and score %d in %d seconds of the trial.%s",
                       trial.facts.speaker->name, trial.terms->goal.target, TRIAL_SECONDS, rules);
}
