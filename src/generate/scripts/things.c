/* People who give hints, signs and animals; and the table that sends each kind of thing to its writer. Every
 * hint takes its facts from the plan. */
#include "generate/scripts/kit.h"

/* Says one thing until `flag` is set, and another from then on. */
static void say_until(const Performer *part, const char *flag, const char *before, const char *after,
                      StoryFacts facts) {
    facts.speaker = part->cast->who;
    GbsEvent *moved_on = gbs_if_true(part->actor->script, flag);
    kit_say(part->game, gbs_else(moved_on), before, facts);
    facts.region = game_region(part->game, part->thing->room)->name;
    kit_say(part->game, gbs_then(moved_on), after, facts);
}

static StoryFacts facts_of_here(const Performer *part) {
    return kit_whereabouts(part->game, part->thing->room, part->thing->room);
}

static void write_key_hint(const Performer *part) {
    const KeyCast *key = &part->game->keys[part->thing->subject];
    StoryFacts facts =
        kit_whereabouts(part->game, part->thing->room, plan_key_room(part->game->plan, part->thing->subject));
    facts.key = key->item;
    say_until(part, key->found, "hint_key", "hint_done", facts);
}

static void write_gate_hint(const Performer *part) {
    int zone = part->thing->subject;
    say_until(part, part->game->opened[part->game->plan->zones[zone].gate], "hint_gate", "chat_later",
              kit_gate_facts(part->game, part->thing->room, zone));
}

static void write_nook_hint(const Performer *part) {
    const Link *nook = &part->game->plan->links[part->thing->subject];
    StoryFacts facts = kit_whereabouts(part->game, part->thing->room, nook->rooms[0]);
    facts.gate = part->game->keys[nook->key].gate, facts.key = facts.gate->key;
    say_until(part, part->game->opened[part->thing->subject], "hint_nook", "chat", facts);
}

static void write_neighbour(const Performer *part) {
    int key = plan_zone_of(part->game->plan, part->thing->room)->key;
    StoryFacts facts = facts_of_here(part);
    facts.speaker = part->cast->who;
    if (key == NONE)
        kit_say(part->game, part->actor->script, "chat_later", facts);
    else
        say_until(part, part->game->keys[key].found, "chat", "chat_later", facts);
    if (part->actor->movement != GBS_STATIC)
        part->actor->movement = GBS_RANDOM_FACE;
}

/* Two foes of one kind share a name, so a hint about one must hold for both. */
static bool has_one_weakness(const Game *game, int challenge) {
    for (int other = 0; other < game->plan->challenge_count; other++)
        if (game->challenges[other].host == game->challenges[challenge].host &&
            game->plan->challenges[other].weakness != game->plan->challenges[challenge].weakness)
            return false;
    return true;
}

static void write_weakness_hint(const Performer *part) {
    const ChallengeCast *battle = &part->game->challenges[part->thing->subject];
    int weakness = part->game->plan->challenges[part->thing->subject].weakness;
    if (has_one_weakness(part->game, part->thing->subject))
        say_until(part, battle->done, "hint_weakness", "chat_later",
                  (StoryFacts){.foe = battle->host, .tool = part->game->keys[weakness].item});
    else
        write_neighbour(part);
}

static void write_secret_hint(const Performer *part) {
    int secret = part->thing->subject;
    say_until(part, part->game->things[secret].done, "hint_secret", "chat",
              kit_whereabouts(part->game, part->thing->room, part->game->plan->things[secret].room));
}

static void write_clue(const Performer *part) {
    const ChallengeCast *riddle = &part->game->challenges[part->thing->subject];
    part->actor->name = "Riddle's answer";
    gbs_change(part->actor->script, GBS_SET_TRUE, riddle->ready);
    kit_say(part->game, part->actor->script, "riddle_clue",
            (StoryFacts){.riddle = riddle->riddle, .answer = riddle->riddle->answers[riddle->answer]});
}

static void write_signpost(const Performer *part) {
    const Plan *plan = part->game->plan;
    const Zone *zone = &plan->zones[part->thing->subject];
    StoryFacts facts = kit_whereabouts(part->game, part->thing->room, zone->entry);
    kit_say(part->game, part->actor->script,
            way_is_edge(plan->links[zone->gate].way) ? "signpost" : "signpost_down", facts);
}

static void write_sign(const Performer *part) {
    ThingKind kind = part->thing->kind;
    const char *situation = kind == THING_JOKE      ? "joke_sign"
                            : kind == THING_PLAQUE  ? "landmark"
                            : kind == THING_WARNING ? "lair_sign"
                                                    : "region_sign";
    kit_say(part->game, part->actor->script, situation, facts_of_here(part));
}

enum { DRAWN_ANIMAL_MARGIN = 3 };

/* A game that was saved where the animal starts continues with both on one tile, which can be left only
 * downwards. So it starts a row above its spot, or else stays where it is. A drawing promises a way round the
 * spot itself and no more, so there it needs open floor on every side. */
static void write_animal(const Performer *part) {
    GbsActor *animal = part->actor;
    int margin = part->game->stages[part->thing->room].drawn ? DRAWN_ANIMAL_MARGIN : 0;
    bool has_room = true;
    for (int y = animal->y - 1 - margin; y < animal->y + margin; y++)
        for (int x = animal->x - margin; x <= animal->x + 1 + margin; x++)
            has_room &= !gbs_is_wall(animal->scene, x, y);
    animal->y -= has_room;
    animal->movement = has_room ? GBS_RANDOM_WALK : GBS_RANDOM_FACE;
    kit_say(part->game, part->actor->script, "animal", (StoryFacts){.animal = part->cast->who});
}

static const struct {
    SpotKind spot;
    void (*write)(const Performer *part);
} KINDS[THING_KINDS] = {
    [THING_MENTOR] = {SPOT_HOST, script_mentor},
    [THING_THIEF] = {SPOT_HOST, script_thief},
    [THING_VILLAIN_VISIT] = {SPOT_HOST, script_villain_visit},
    [THING_SHOPKEEPER] = {SPOT_HOST, script_shopkeeper},
    [THING_INNKEEPER] = {SPOT_HOST, script_innkeeper},
    [THING_CLUE] = {SPOT_KEY, write_clue},
    [THING_ERRAND_ITEM] = {SPOT_KEY, script_loose_item},
    [THING_FETCHER] = {SPOT_HOST, script_fetcher},
    [THING_LOST_ITEM] = {SPOT_KEY, script_loose_item},
    [THING_TRADER] = {SPOT_HOST, script_trader},
    [THING_HEART] = {SPOT_KEY, script_treasure},
    [THING_PURSE] = {SPOT_KEY, script_treasure},
    [THING_SECRET] = {SPOT_KEY, script_treasure},
    [THING_KEY_HINT] = {SPOT_DECORATION, write_key_hint},
    [THING_GATE_HINT] = {SPOT_DECORATION, write_gate_hint},
    [THING_WEAKNESS_HINT] = {SPOT_DECORATION, write_weakness_hint},
    [THING_NOOK_HINT] = {SPOT_DECORATION, write_nook_hint},
    [THING_SECRET_HINT] = {SPOT_DECORATION, write_secret_hint},
    [THING_NEIGHBOUR] = {SPOT_DECORATION, write_neighbour},
    [THING_REGION_SIGN] = {SPOT_DECORATION, write_sign},
    [THING_SIGNPOST] = {SPOT_DECORATION, write_signpost},
    [THING_PLAQUE] = {SPOT_DECORATION, write_sign},
    [THING_WARNING] = {SPOT_DECORATION, write_sign},
    [THING_JOKE] = {SPOT_DECORATION, write_sign},
    [THING_ANIMAL] = {SPOT_WANDER, write_animal},
};

SpotKind game_spot_for(ThingKind kind) {
    return KINDS[kind].spot;
}

void script_things(Game *game) {
    for (int i = 0; i < game->plan->thing_count; i++) {
        const Thing *thing = &game->plan->things[i];
        ThingCast *cast = &game->things[i];
        cast->spot = game_take_spot(game, thing->room, KINDS[thing->kind].spot);
        Performer part = {game, thing, cast,
                          kit_actor(game, game->stages[thing->room].scene, cast->who, cast->spot->at)};
        cast->actor = part.actor;
        KINDS[thing->kind].write(&part);
    }
}
