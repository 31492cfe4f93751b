/* Who and what plays each part of the plan, and the variables that remember it. Scripts refer to one
 * another's parts, so all of this comes before any of them. */
#include "generate/assemble/game.h"

const char *game_variable(Game *game, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return gbs_add_variable(game->project, name);
}

static const char *scene_name(const Game *game, int room) {
    return game->stages[room].scene->name;
}

static void cast_keys(Game *game) {
    const Plan *plan = game->plan;
    for (int zone = 1; zone < plan->zone_count; zone++) {
        KeyCast *key = &game->keys[plan->zones[zone].opener];
        if (key->gate)
            continue;
        key->gate = story_new_gate(game->tale, game_region(game, plan_gate_room(plan, zone))->name);
        key->item = key->gate->key;
        key->found = game_variable(game, "Has %s", key->item->name);
    }
}

/* Together they cost about four fifths of the world's coins, and never more than all. */
static void cast_wares(Game *game) {
    static const struct {
        const char *prop;
        int percent;
    } wares[] = {
        [WARE_SHIELD] = {"shield", 20}, [WARE_BLADE] = {"blade", 40}, [WARE_SPYGLASS] = {"spyglass", 30}};
    int purses = plan_count_purses(game->plan);
    for (int i = 0; i < PLAN_MOST_WARES; i++) {
        const StoryThing *item = story_prop(game->tale, wares[i].prop);
        game->wares[i] = (WareCast){item, COINS_IN_A_PURSE * MAX(1, purses * wares[i].percent / 100),
                                    game_variable(game, "Bought the %s", item->name)};
    }
}

static void cast_locks(Game *game) {
    const Plan *plan = game->plan;
    game->opened = pool_array(game->memory, const char *, (size_t)plan->link_count);
    for (int i = 0; i < plan->link_count; i++) {
        const Link *link = &plan->links[i];
        if (link->lock == LOCK_GATE || link->lock == LOCK_NOOK)
            game->opened[i] = game_variable(game, "Passed %s to %s", game->keys[link->key].gate->name,
                                            scene_name(game, link->rooms[1]));
        else if (link->lock == LOCK_SHORTCUT)
            game->opened[i] =
                game_variable(game, "Opened shortcut from %s", scene_name(game, link->rooms[0]));
    }
}

static void cast_challenge(Game *game, int index) {
    const Challenge *challenge = &game->plan->challenges[index];
    ChallengeCast *cast = &game->challenges[index];
    const char *region = game_region(game, challenge->room)->name, *where = scene_name(game, challenge->room);
    if (challenge->prize == PRIZE_ENDING) {
        cast->host = game->premise->villain;
        cast->ready = game_variable(game, "Met %s", cast->host->name);
    } else if (challenge->kind == CHALLENGE_BATTLE) {
        cast->host = story_new_foe(game->tale, region);
    } else if (challenge->kind == CHALLENGE_RIDDLE) {
        Rng random = game_stream(game, "riddle", index);
        cast->host = story_prop(game->tale, "statue");
        cast->riddle = story_new_riddle(game->tale);
        cast->answer = rng_between(&random, 0, STORY_ANSWERS - 1);
        cast->ready = game_variable(game, "Read the answer for %s", where);
    } else if (challenge->source == FROM_PERSON) {
        cast->host = story_new_person(game->tale, region, NULL);
    }
    if (challenge->kind == CHALLENGE_ERRAND) {
        cast->item = story_new_trinket(game->tale);
        cast->ready = game_variable(game, "Found %s", cast->item->name);
    }
    bool is_the_key = challenge->prize == PRIZE_KEY && !challenge_needs_floor(challenge->kind) &&
                      challenge->kind != CHALLENGE_RIDDLE;
    cast->done =
        is_the_key
            ? game->keys[challenge->key].found
            : game_variable(game, "%s %s",
                            challenge->kind == CHALLENGE_BATTLE ? "Won the battle in" : "Solved", where);
    if (challenge->prize == PRIZE_WAY)
        game->opened[challenge->link] = cast->done;
}

static const StoryThing *choose_player_of(Game *game, const Thing *thing) {
    const char *region = game_region(game, thing->room)->name;
    switch (thing->kind) {
    case THING_MENTOR:
        return game->premise->mentor;
    case THING_THIEF:
    case THING_VILLAIN_VISIT:
        return game->premise->villain;
    case THING_SHOPKEEPER:
        return story_new_person(game->tale, region, "shopkeeper");
    case THING_INNKEEPER:
        return story_new_person(game->tale, region, "innkeeper");
    case THING_ERRAND_ITEM:
        return game->challenges[thing->subject].item;
    case THING_LOST_ITEM:
        return game->things[plan_find_thing(game->plan, THING_FETCHER, thing->subject)].item;
    case THING_HEART:
    case THING_PURSE:
        return story_prop(game->tale, "chest");
    case THING_SECRET:
        return story_prop(game->tale, "sparkle");
    case THING_CLUE:
    case THING_PLAQUE:
        return story_prop(game->tale, "tablet");
    case THING_REGION_SIGN:
    case THING_SIGNPOST:
    case THING_WARNING:
    case THING_JOKE:
        return story_prop(game->tale, "sign");
    case THING_ANIMAL:
        return story_new_animal(game->tale, region);
    default:
        return story_new_person(game->tale, region, NULL);
    }
}

static const char *flag_for(Game *game, const Thing *thing, const ThingCast *cast) {
    switch (thing->kind) {
    case THING_MENTOR:
        return game_variable(game, "Heard the quest");
    case THING_VILLAIN_VISIT:
        return game_variable(game, "Saw %s in %s", cast->who->name, scene_name(game, thing->room));
    case THING_CLUE:
    case THING_ERRAND_ITEM:
        return game->challenges[thing->subject].ready;
    case THING_FETCHER:
        return game_variable(game, "Returned %s", cast->item->name);
    case THING_LOST_ITEM:
        return game_variable(game, "Found %s", cast->who->name);
    case THING_TRADER:
        return game_variable(game, "Traded with %s", cast->who->name);
    case THING_HEART:
    case THING_PURSE:
    case THING_SECRET:
        return game_variable(game, "Took the %s in %s",
                             thing->kind == THING_HEART   ? "heart"
                             : thing->kind == THING_PURSE ? "coins"
                                                          : "secret",
                             scene_name(game, thing->room));
    default:
        return NULL;
    }
}

static void cast_thing(Game *game, int index) {
    const Thing *thing = &game->plan->things[index];
    ThingCast *cast = &game->things[index];
    cast->who = choose_player_of(game, thing);
    if (thing->kind == THING_FETCHER || (thing->kind == THING_TRADER && thing->subject < PLAN_TRADERS - 1))
        cast->item = story_new_trinket(game->tale);
    cast->done = flag_for(game, thing, cast);
}

void game_cast(Game *game) {
    const Plan *plan = game->plan;
    cast_keys(game);
    game->hearts = game_variable(game, "Hearts");
    game->coins = game_variable(game, "Coins");
    cast_wares(game);
    cast_locks(game);
    game->challenges = pool_array(game->memory, ChallengeCast, (size_t)plan->challenge_count);
    for (int i = 0; i < plan->challenge_count; i++)
        cast_challenge(game, i);
    game->things = pool_array(game->memory, ThingCast, (size_t)plan->thing_count);
    for (int i = 0; i < plan->thing_count; i++)
        cast_thing(game, i);
    game->column = game_variable(game, "Map column");
    game->row = game_variable(game, "Map row");
    for (int i = 0; i < plan->challenge_count && !game->puzzle_state; i++)
        if (challenge_keeps_state(plan->challenges[i].kind))
            game->puzzle_state = game_variable(game, "Levers on, or notes played");
    game->choice = game_variable(game, "Scratch: choice");
    for (size_t i = 0; i < G_N_ELEMENTS(game->scratch); i++)
        game->scratch[i] = game_variable(game, "Scratch: %c", (char)('A' + i));
}
