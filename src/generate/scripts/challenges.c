/* Keys and what guards them. A new kind of guard is a ChallengeKind and a row of WRITERS. */
#include "generate/scripts/floor.h"

static const Challenge *planned(const Game *game, int index) {
    return &game->plan->challenges[index];
}

static const KeyCast *key_of(const Game *game, int index) {
    return &game->keys[planned(game, index)->key];
}

static GbsActor *add_at_spot(Game *game, int index, SpotKind kind, const StoryThing *who) {
    int room = planned(game, index)->room;
    return kit_actor(game, game->stages[room].scene, who, game_take_spot(game, room, kind)->at);
}

GbsActor *script_key_display(Game *game, int challenge, GbsScene *scene, TilePoint at) {
    GbsActor *display = kit_actor(game, scene, key_of(game, challenge)->item, at);
    gbs_actor(display->start_script, GBS_ACTOR_HIDE, display->id);
    return display;
}

static GbsActor *display_over(Game *game, int index, const GbsActor *holder) {
    return script_key_display(game, index, holder->scene, (TilePoint){holder->x, MAX(holder->y - 2, 1)});
}

void script_give_key(Game *game, GbsScript *script, int challenge, const char *situation,
                     const GbsActor *display) {
    const Challenge *plan = planned(game, challenge);
    const KeyCast *key = key_of(game, challenge);
    const StoryThing *host = game->challenges[challenge].host;
    gbs_change(script, GBS_SET_TRUE, key->found);
    gbs_actor(script, GBS_ACTOR_SHOW, display->id);
    kit_sound(script, SOUND_FANFARE);
    bool given = plan->source == FROM_PERSON;
    kit_show(game, script, given ? host : key->item, situation,
             (StoryFacts){.speaker = given ? host : NULL, .key = key->item, .person = host, .foe = host});
    gbs_actor(script, GBS_ACTOR_HIDE, display->id);
    int zone = 1;
    while (game->plan->zones[zone].opener != plan->key)
        zone++;
    kit_say(game, script, "key_use", kit_gate_facts(game, plan->room, zone));
}

/* The key lies on the ground, from the start or once `shown` is set, and is taken by stepping on it. */
static GbsActor *add_key_on_ground(Game *game, int index, const char *shown) {
    const KeyCast *key = key_of(game, index);
    GbsActor *item = add_at_spot(game, index, SPOT_KEY, key->item);
    gbs_actor(item->start_script, GBS_ACTOR_COLLISIONS_DISABLE, item->id);
    kit_hide_if(item, key->found);
    const char *name = pool_printf(game->memory, "Take %s", key->item->name);
    GbsScript *script = gbs_add_trigger(item->scene, name, item->x, item->y - 1, 2, 2)->script;
    if (shown) {
        gbs_actor(gbs_then(gbs_if_false(item->start_script, shown)), GBS_ACTOR_HIDE, item->id);
        script = gbs_then(gbs_if_true(script, shown));
    }
    script = gbs_then(gbs_if_false(script, key->found));
    gbs_actor_at(script, GBS_ACTOR_SET_POSITION, item->id, item->x, MAX(item->y - 2, 1));
    script_give_key(game, script, index, "key_ground", item);
    return item;
}

static void fill_chest(Game *game, int index, GbsActor *chest, GbsScript *script, const GbsActor *display) {
    chest->name = gbs_keep(game->project, "Chest with %s", key_of(game, index)->item->name);
    script_give_key(game, kit_chest(game, chest, script, key_of(game, index)->found), index, "key_chest",
                    display);
}

/* Returns the giver's list for while the key is still theirs. */
static GbsScript *while_key_is_held(Game *game, int index, GbsActor *giver) {
    GbsEvent *given = gbs_if_true(giver->script, key_of(game, index)->found);
    kit_say(game, gbs_then(given), "giver_after",
            (StoryFacts){.speaker = game->challenges[index].host, .key = key_of(game, index)->item});
    return gbs_else(given);
}

static GbsActor *add_giver(Game *game, int index) {
    return add_at_spot(game, index, SPOT_HOST, game->challenges[index].host);
}

static void write_unguarded(Game *game, int index) {
    if (planned(game, index)->source == FROM_GROUND) {
        add_key_on_ground(game, index, NULL);
    } else if (planned(game, index)->source == FROM_PERSON) {
        GbsActor *giver = add_giver(game, index);
        script_give_key(game, while_key_is_held(game, index, giver), index, "key_gift",
                        display_over(game, index, giver));
    } else {
        GbsActor *chest = add_at_spot(game, index, SPOT_KEY, story_prop(game->tale, "chest"));
        fill_chest(game, index, chest, chest->script, display_over(game, index, chest));
    }
}

static void write_errand(Game *game, int index) {
    const ChallengeCast *cast = &game->challenges[index];
    StoryFacts facts = kit_whereabouts(game, planned(game, index)->room, planned(game, index)->elsewhere);
    facts.speaker = cast->host, facts.item = cast->item, facts.key = key_of(game, index)->item;
    GbsActor *giver = add_giver(game, index);
    GbsEvent *brought = gbs_if_true(while_key_is_held(game, index, giver), cast->ready);
    kit_say(game, gbs_else(brought), "errand_ask", facts);
    gbs_emote(gbs_then(brought), GBS_SELF, EMOTE_LOVE);
    kit_say(game, gbs_then(brought), "errand_thanks", facts);
    script_give_key(game, gbs_then(brought), index, "errand_prize", display_over(game, index, giver));
}

static void ask_riddle(Game *game, int index, GbsScript *script, const GbsActor *item) {
    const ChallengeCast *cast = &game->challenges[index];
    StoryFacts facts = {.speaker = cast->host, .riddle = cast->riddle};
    kit_say(game, script, "riddle_ask", facts);
    gbs_menu(script, game->choice, cast->riddle->answers, STORY_ANSWERS);
    GbsEvent *right = gbs_if_value(script, game->choice, "==", cast->answer + 1);
    gbs_change(gbs_then(right), GBS_SET_TRUE, cast->done);
    kit_say(game, gbs_then(right), "riddle_right", facts);
    kit_look_at(gbs_then(right), item);
    gbs_actor(gbs_then(right), GBS_ACTOR_SHOW, item->id);
    kit_sound(gbs_then(right), SOUND_FIND);
    kit_say(game, gbs_then(right), "riddle_prize", (StoryFacts){.key = key_of(game, index)->item});
    kit_look_back(gbs_then(right), item->scene);
    kit_sound(gbs_else(right), SOUND_WRONG);
    kit_say(game, gbs_else(right), "riddle_wrong", facts);
    gbs_change(script, GBS_SET_FALSE, game->choice);
}

/* The statue asks only those who have read the answer, so guessing does not get round the walk. */
static void write_riddle(Game *game, int index) {
    const ChallengeCast *cast = &game->challenges[index];
    GbsActor *statue = add_at_spot(game, index, SPOT_HOST, cast->host);
    GbsActor *item = add_key_on_ground(game, index, cast->done);
    StoryFacts facts = kit_whereabouts(game, planned(game, index)->room, planned(game, index)->elsewhere);
    facts.speaker = cast->host, facts.riddle = cast->riddle;
    GbsEvent *solved = gbs_if_true(statue->script, cast->done);
    kit_say(game, gbs_then(solved), "riddle_after", (StoryFacts){0});
    GbsEvent *read = gbs_if_true(gbs_else(solved), cast->ready);
    kit_say(game, gbs_else(read), "riddle_unseen", facts);
    ask_riddle(game, index, gbs_then(read), item);
}

/* Levers change in the second half of the quest, so each half explains its own. */
static bool is_first_of_its_kind(const Game *game, int index) {
    const Challenge *challenge = planned(game, index);
    for (int other = 0; other < game->plan->challenge_count; other++)
        if (planned(game, other)->kind == challenge->kind && planned(game, other)->room < challenge->room &&
            (challenge->kind != CHALLENGE_SWITCHES ||
             floor_is_late(game, other) == floor_is_late(game, index)))
            return false;
    return true;
}

/* The chest or bar that the puzzle holds shut explains the rules, and the first room of a kind does so
 * unasked. */
static void write_floor_puzzle(Game *game, int index) {
    const Challenge *challenge = planned(game, index);
    bool chest = challenge->prize == PRIZE_KEY;
    GbsActor *prize =
        chest ? add_at_spot(game, index, SPOT_KEY, story_prop(game->tale, "chest"))
              : script_blocker(game, challenge->room, challenge->link, story_prop(game->tale, "barrier"));
    const GbsActor *display = chest ? display_over(game, index, prize) : NULL;
    FloorPuzzle puzzle = (challenge->kind == CHALLENGE_SWITCHES ? script_levers
                          : challenge->kind == CHALLENGE_CHIMES ? script_chimes
                                                                : script_blocks)(game, index);
    GbsScript *sealed = prize->script;
    if (chest) {
        GbsEvent *solved = gbs_if_true(prize->script, game->challenges[index].done);
        fill_chest(game, index, prize, gbs_then(solved), display);
        sealed = gbs_else(solved);
    }
    kit_say(game, sealed, chest ? "chest_sealed" : "way_sealed", (StoryFacts){0});
    kit_say(game, sealed, puzzle.rules, (StoryFacts){0});
    if (is_first_of_its_kind(game, index)) {
        const char *told = game_variable(game, "Heard the rules in %s", prize->scene->name);
        GbsScript *lesson = kit_play_once(prize->scene, "Explain the puzzle", told);
        kit_look_at(lesson, prize->scene->actors[prize->scene->actor_count - 1]);
        kit_say(game, lesson, puzzle.rules, (StoryFacts){0});
        kit_look_back(lesson, prize->scene);
    }
    if (puzzle.herald)
        gbs_append_copy(gbs_then(gbs_if_false(prize->scene->script, game->challenges[index].done)),
                        puzzle.herald->script);

    GbsScript *solved = gbs_script_new(game->project);
    gbs_change(solved, GBS_SET_TRUE, game->challenges[index].done);
    gbs_put_real(gbs_add(solved, GBS_CAMERA_SHAKE), "time", 0.3);
    if (!chest)
        gbs_actor(solved, GBS_ACTOR_HIDE, prize->id);
    kit_sound(solved, SOUND_FIND);
    kit_say(game, solved, chest ? "puzzle_solved" : "way_opened", (StoryFacts){0});
    for (size_t i = 0; i < G_N_ELEMENTS(puzzle.solved) && puzzle.solved[i]; i++)
        gbs_append_copy(puzzle.solved[i], solved);
}

static void write_battle(Game *game, int index) {
    const Challenge *challenge = planned(game, index);
    const ChallengeCast *cast = &game->challenges[index];
    if (challenge->prize == PRIZE_ENDING) {
        script_lair(game, index);
        return;
    }
    GbsActor *foe = challenge->prize == PRIZE_WAY
                        ? script_blocker(game, challenge->room, challenge->link, cast->host)
                        : add_at_spot(game, index, SPOT_HOST, cast->host);
    if (challenge->prize == PRIZE_KEY)
        kit_hide_if(foe, cast->done);
    gbs_emote(foe->script, GBS_SELF, EMOTE_ANGER);
    kit_say(game, foe->script, "foe_challenge", (StoryFacts){.foe = cast->host});
    script_battle(game, foe->script, index);
}

static void write_trial(Game *game, int index) {
    script_trial(game, while_key_is_held(game, index, add_giver(game, index)), index);
}

static void (*const WRITERS[CHALLENGE_KINDS])(Game *game, int index) = {
    [CHALLENGE_NONE] = write_unguarded,      [CHALLENGE_BLOCKS] = write_floor_puzzle,
    [CHALLENGE_SLIDE] = write_floor_puzzle,  [CHALLENGE_SWITCHES] = write_floor_puzzle,
    [CHALLENGE_CHIMES] = write_floor_puzzle, [CHALLENGE_RIDDLE] = write_riddle,
    [CHALLENGE_ERRAND] = write_errand,       [CHALLENGE_BATTLE] = write_battle,
    [CHALLENGE_TRIAL] = write_trial,
};

void script_challenges(Game *game) {
    for (int i = 0; i < game->plan->challenge_count; i++)
        WRITERS[planned(game, i)->kind](game, i);
}
