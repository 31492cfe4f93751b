/* A trial is a round of the arena in a scene of its own, entered on the scene stack. Its host explains the
 * rules beforehand, and lets the player try as often as they like. */
#include "generate/scripts/kit.h"

#include "arena/rules/words.h"
#include "arena/trial/event.h"

enum { CASTING_TRIES = 4, DISTINCT = 2 };

static const TilePoint HERO_PLACE = {7, 7}, HOST_PLACE = {11, 7};

typedef struct {
    Game *game;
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
static const StoryThing *cast_creature(const Trial *trial, const char *region, int kind) {
    const StoryThing *best = NULL;
    for (int tried = 0; tried < 2 * CASTING_TRIES; tried++) {
        bool is_foe = is_harmful(&trial->terms->rules, kind) == (tried < CASTING_TRIES);
        const StoryThing *creature = (is_foe ? story_new_foe : story_new_animal)(trial->game->tale, region);
        if (!best || distinctness(trial, creature) > distinctness(trial, best))
            best = creature;
        if (distinctness(trial, best) >= (tried < CASTING_TRIES - 1 ? DISTINCT : 1))
            break;
    }
    return best;
}

static void cast_creatures(Trial *trial, const char *region) {
    trial->creatures[ARENA_PLAYER] = trial->game->premise->hero;
    for (int kind = ARENA_RED; kind < ARENA_KINDS; kind++) {
        trial->creatures[kind] = cast_creature(trial, region, kind);
        trial->nouns.one[kind] = story_noun(trial->game->tale, trial->creatures[kind], false);
        trial->nouns.many[kind] = story_noun(trial->game->tale, trial->creatures[kind], true);
    }
}

static void tell(const Trial *trial, GbsScript *script, const char *situation) {
    kit_say(trial->game, script, situation, trial->facts);
}

/* Each sentence is shown beside the creature that it is about. */
static const char *explain(const Trial *trial, GbsScript *script) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (ArenaRules left = trial->terms->rules; left.count;) {
        const StoryThing *subject = trial->creatures[rule_participant(left.list[0].event, 1)];
        const char *sentence = trial_take_sentence(trial->game->memory, &left, &trial->nouns);
        kit_show(trial->game, script, subject, "trial_rule", (StoryFacts){.rule = sentence});
        g_string_append_printf(all, " %s", sentence);
    }
    return pool_strdup(trial->game->memory, all->str);
}

static void add_round(const Trial *trial, GbsScript *script) {
    static const char *const keys[ARENA_KINDS] = {"playerSpriteId", "redSpriteId", "greenSpriteId",
                                                  "blueSpriteId"};
    GbsEvent *round =
        trial_add(script, trial->game->choice, &trial->terms->rules, TRIAL_SECONDS, trial->terms->goal);
    for (int kind = 0; kind < ARENA_KINDS; kind++)
        gbs_put_string(round, keys[kind], game_sprite(trial->game, trial->creatures[kind])->id);
}

static GbsScene *add_scene(const Trial *trial, const Region *region) {
    Game *game = trial->game;
    g_autoptr(Scenery) field = scenery_trial_field(region, game->plan->request.seed);
    GbsScene *scene =
        game_add_scenery(game, pool_printf(game->memory, "Trial: %s", trial->facts.speaker->name), field);
    scene->folder = "Trials";
    scene->notes =
        "Only Cartwright's engine plays the trial. GB Studio skips that event, and it counts as passed.";
    kit_actor(game, scene, trial->facts.speaker, HOST_PLACE)->direction = GBS_LEFT;

    GbsScript *attempt = gbs_loop(scene->script);
    gbs_play_song(attempt, game_song(game, "battle"), true);
    add_round(trial, attempt);
    gbs_add(attempt, GBS_MUSIC_STOP);
    GbsEvent *passed = gbs_if_true(attempt, game->choice);
    gbs_change(gbs_then(passed), GBS_SET_FALSE, game->choice);
    tell(trial, gbs_then(passed), "trial_won");
    script_give_key(
        game, gbs_then(passed), trial->index, "trial_prize",
        script_key_display(game, trial->index, scene, (TilePoint){HOST_PLACE.x, HOST_PLACE.y - 2}));
    gbs_add(gbs_then(passed), GBS_SCENE_POP_STATE);
    tell(trial, gbs_else(passed), "trial_lost");
    gbs_add(gbs_else(kit_ask(game, gbs_else(passed), "choice_again", "choice_leave")), GBS_SCENE_POP_STATE);
    return scene;
}

static const TrialGame *terms_of(const Game *game, int challenge) {
    const TrialGame *terms = game->trials;
    for (int earlier = 0; earlier < challenge; earlier++)
        terms += game->plan->challenges[earlier].kind == CHALLENGE_TRIAL;
    return terms;
}

void script_trial(Game *game, GbsScript *script, int challenge) {
    const Challenge *planned = &game->plan->challenges[challenge];
    const Region *region = game_region(game, planned->room);
    Trial trial = {.game = game, .index = challenge, .terms = terms_of(game, challenge)};
    trial.facts = (StoryFacts){.speaker = game->challenges[challenge].host,
                               .key = game->keys[planned->key].item,
                               .region = region->name,
                               .count = trial.terms->goal.target,
                               .seconds = TRIAL_SECONDS};
    cast_creatures(&trial, region->name);

    tell(&trial, script, "trial_offer");
    const char *rules = explain(&trial, gbs_group(script, "The rules"));
    tell(&trial, script, "trial_goal");
    tell(&trial, script, "trial_controls");
    GbsEvent *ready = kit_ask(game, script, "choice_ready", "choice_leave");
    gbs_add(gbs_then(ready), GBS_SCENE_PUSH_STATE);
    gbs_switch_scene(gbs_then(ready), add_scene(&trial, region), HERO_PLACE.x, HERO_PLACE.y, GBS_RIGHT);
    game->challenges[challenge].solution =
        pool_printf(game->memory, "Talk to %s, and score %d in %d seconds of the trial.%s",
                    trial.facts.speaker->name, trial.terms->goal.target, TRIAL_SECONDS, rules);
}
