/* The actors that make a world of a quest. Shopkeepers and the villain come first, then side quests and
 * rewards for dead ends, then hints, and last the signs, people and animals that fill the rest. Nothing is
 * added for a part that the blueprint has filled already. */
#include "generate/cast/placement.h"

#include "blueprint/reach.h"
#include "generate/plan/choice.h"

enum {
    USUAL_MOST_HEARTS = 5,
    USUAL_MOST_PURSES = 12,
    LEAST_PURSES = 2,
    MOST_OF_A_KIND = 4,
    MOST_VILLAIN_VISITS = 3,
    USUAL_TRADERS = 3,
    ROOMS_FOR_A_FETCH = 25,
    ROOMS_FOR_A_SECRET = 16,
    ROOMS_FOR_SIDE_QUESTS = 6,
    FETCH_SPAN_PERCENT = 25, /* of the route, between the asker and the lost item */
    QUEST_SPAN_PERCENT = 80, /* side quests begin in this much of the route */
};
enum {
    LATER_VISIT_PERCENT = 70,
    JOKE_PERCENT = 33,
    NEIGHBOUR_PERCENT = 40,
    SIGN_PERCENT = 20,
    ANIMAL_PERCENT = 30,
    FEWEST_ACTORS = 2,
};

static const char *id_for(const Placer *placer, const char *subject, const char *kind) {
    return pool_printf(placer->blueprint->memory, "%.100s-%s", subject, kind);
}

static bool by_chance(const Placer *placer, int room, const char *purpose, int percent) {
    uint64_t key = rng_stream(blueprint_seed(placer->blueprint, ASPECT_MAP), purpose).state;
    return choice_luck(key, room_id(placer->blueprint, room), 99) < percent;
}

static bool has_actor(const Blueprint *blueprint, int room, ActorKind kind) {
    for (int i = 0; i < blueprint->actor_count; i++)
        if (blueprint->actors[i].room == room && blueprint->actors[i].kind == (int)kind)
            return true;
    return false;
}

static void offer(Placer *placer, ActorKind kind, int room, int about) {
    if (placer_has_space(placer, room, kind) && !has_actor(placer->blueprint, room, kind))
        placer_add(placer, kind, id_for(placer, room_id(placer->blueprint, room), ACTOR_TRAITS[kind].name),
                   room, about);
}

static int place(Placer *placer, Placing placing, int about) {
    return placer_add(placer, placing.kind, placing.id, placer_choose(placer, placing), about);
}

static void place_keepers_and_visits(Placer *placer) {
    const Blueprint *blueprint = placer->blueprint;
    const Progression *progression = placer->progression;
    for (int room = 0; room < blueprint->room_count; room++)
        if (blueprint->rooms[room].kind == ROOM_SHOP || blueprint->rooms[room].kind == ROOM_INN)
            offer(placer, blueprint->rooms[room].kind == ROOM_SHOP ? ACTOR_SHOPKEEPER : ACTOR_INNKEEPER, room,
                  NONE);
    for (const Zone *zone = progression->zones + 1; zone < progression->zones + progression->zone_count;
         zone++) {
        int visits = actors_count(blueprint, ACTOR_VILLAIN_VISIT);
        if (placer->staging->count == 0 && zone->key != NONE &&
            blueprint->keys[zone->key].room != zone->entry && visits < MOST_VILLAIN_VISITS &&
            (visits == 0 || by_chance(placer, zone->entry, "visit", LATER_VISIT_PERCENT)))
            offer(placer, ACTOR_VILLAIN_VISIT, zone->entry, NONE);
    }
}

static int place_part(Placer *placer, int quest, ActorKind kind, int percent, int shunned) {
    const char *id = id_for(placer, placer->blueprint->side_quests[quest].entry.id, ACTOR_TRAITS[kind].name);
    Want want = kind == ACTOR_LOST_ITEM ? WANT_DEAD_END : WANT_HOME;
    return place(placer, (Placing){kind, id, want, placer_room_at(placer, percent), shunned, NULL}, quest);
}

static bool complete_fetch(Placer *placer, int quest, int percent) {
    const Blueprint *blueprint = placer->blueprint;
    int asker = actors_next(blueprint, ACTOR_FETCHER, quest, NONE);
    asker = asker == NONE ? place_part(placer, quest, ACTOR_FETCHER, percent, NONE) : asker;
    return asker != NONE && (actors_next(blueprint, ACTOR_LOST_ITEM, quest, NONE) != NONE ||
                             place_part(placer, quest, ACTOR_LOST_ITEM, percent + FETCH_SPAN_PERCENT,
                                        blueprint->actors[asker].room) != NONE);
}

/* Two traders make a chain. With fewer, it is filled up to the usual length. */
static bool complete_trade(Placer *placer, int quest) {
    const Blueprint *blueprint = placer->blueprint;
    int last = actors_next(blueprint, ACTOR_TRADER, quest, NONE);
    if (last != NONE && actors_next(blueprint, ACTOR_TRADER, quest, last) != NONE)
        return true;
    for (int count = last != NONE; count < USUAL_TRADERS; count++) {
        last = place_part(placer, quest, ACTOR_TRADER, QUEST_SPAN_PERCENT * count / USUAL_TRADERS,
                          last == NONE ? NONE : blueprint->actors[last].room);
        if (last == NONE)
            return false;
    }
    return true;
}

bool extras_complete_side_quest(Placer *placer, int quest) {
    SideQuest *side_quest = &placer->blueprint->side_quests[quest];
    side_quest->kind = side_quest->kind == NONE ? QUEST_FETCH : side_quest->kind;
    return side_quest->kind == QUEST_TRADE ? complete_trade(placer, quest) : complete_fetch(placer, quest, 0);
}

/* One for every so many rooms, give or take one. */
static int how_many(const Placer *placer, const char *purpose, int rooms_for_one) {
    Rng random = rng_stream(blueprint_seed(placer->blueprint, ASPECT_MAP), purpose);
    int count = placer->blueprint->room_count / rooms_for_one + rng_between(&random, -1, 1);
    return CLAMP(count, 1, MOST_OF_A_KIND);
}

/* Returns the new quest, or NONE if too few rooms have space for its parts, which then cannot fail. */
static int add_side_quest(Placer *placer, SideQuestKind kind, int parts) {
    Blueprint *blueprint = placer->blueprint;
    for (int room = 0; room < blueprint->room_count; room++)
        parts -= placer_has_space(placer, room, ACTOR_TRADER);
    if (parts > 0 || actors_count_hearts(blueprint) >= USUAL_MOST_HEARTS)
        return NONE;
    int quest = blueprint_add(blueprint, LIST_SIDE_QUESTS, kind == QUEST_FETCH ? "fetch" : "trade");
    blueprint->side_quests[quest].kind = kind;
    return quest;
}

static void place_side_quests(Placer *placer) {
    int fetches = how_many(placer, "fetches", ROOMS_FOR_A_FETCH);
    for (int i = 0; i < fetches; i++) {
        int quest = add_side_quest(placer, QUEST_FETCH, 2);
        if (quest != NONE)
            complete_fetch(placer, quest, QUEST_SPAN_PERCENT * i / fetches);
    }
    int quest = add_side_quest(placer, QUEST_TRADE, USUAL_TRADERS);
    if (quest != NONE)
        complete_trade(placer, quest);
}

static void place_secrets(Placer *placer) {
    const Blueprint *blueprint = placer->blueprint;
    int secrets = how_many(placer, "secrets", ROOMS_FOR_A_SECRET);
    for (int i = actors_count(blueprint, ACTOR_SECRET);
         i < secrets && actors_count_purses(blueprint) < USUAL_MOST_PURSES; i++) {
        const char *id = pool_printf(blueprint->memory, "secret-%d", i + 1);
        int near = placer_room_at(placer, QUEST_SPAN_PERCENT * i / secrets);
        int secret = place(placer, (Placing){ACTOR_SECRET, id, WANT_ANYWHERE, near, NONE, NULL}, NONE);
        if (secret != NONE)
            place(placer,
                  (Placing){ACTOR_SECRET_HINT, id_for(placer, id, "hint"), WANT_HOME, near,
                            blueprint->actors[secret].room, NULL},
                  secret);
    }
}

/* What lies behind an optional gate gets the hearts, and other dead ends get coins or a joke. */
static void reward_dead_ends(Placer *placer, bool optional) {
    const Blueprint *blueprint = placer->blueprint;
    for (int room = 0; room < blueprint->room_count; room++) {
        if (!placer_is_bare_dead_end(placer, room) ||
            progression_zone(placer->progression, room)->on_route == optional)
            continue;
        bool coins = actors_count_purses(blueprint) < USUAL_MOST_PURSES &&
                     (optional || blueprint->rooms[room].outside != NONE ||
                      room_is_in_dungeon(blueprint, room) || !by_chance(placer, room, "joke", JOKE_PERCENT));
        bool heart = optional && actors_count_hearts(blueprint) < USUAL_MOST_HEARTS;
        ActorKind kind = heart ? ACTOR_HEART : coins ? ACTOR_COINS : ACTOR_JOKE;
        if (placer_can_hold(placer, room, kind))
            placer_add(placer, kind, id_for(placer, room_id(blueprint, room), ACTOR_TRAITS[kind].name), room,
                       NONE);
    }
}

static void place_rewards(Placer *placer) {
    const Blueprint *blueprint = placer->blueprint;
    reward_dead_ends(placer, true);
    place_secrets(placer);
    reward_dead_ends(placer, false);
    int wanted = blueprint->room_count > ROOMS_FOR_A_FETCH ? WARES_IN_A_SHOP : LEAST_PURSES;
    for (int i = actors_count_purses(blueprint); i < wanted && actors_count(blueprint, ACTOR_SHOPKEEPER); i++)
        place(placer,
              (Placing){ACTOR_COINS, "coins", WANT_DEAD_END, placer_room_at(placer, 100 * i / wanted), NONE,
                        NULL},
              NONE);
}

/* A hint stands where the player can hear it before it is out of date, and never in the room it is about. */
static void place_hint(Placer *placer, ActorKind kind, int about, ReachTerms before, int near, int shunned) {
    const Blueprint *blueprint = placer->blueprint;
    if (actors_next(blueprint, kind, about, NONE) != NONE)
        return;
    g_autofree bool *allowed = g_new(bool, blueprint->room_count);
    reach_rooms(blueprint, before, allowed);
    const char *id =
        id_for(placer, blueprint_entry(blueprint, (ListKind)ACTOR_TRAITS[kind].about, about)->id, "hint");
    place(placer, (Placing){kind, id, WANT_EARLY_ON_ROUTE, near, shunned, allowed}, about);
}

static void place_quest_hints(Placer *placer) {
    const Blueprint *blueprint = placer->blueprint;
    for (int i = 0; i < blueprint->key_count; i++) {
        const Key *key = &blueprint->keys[i];
        if (!key_is_dungeons_own(blueprint, i))
            place_hint(placer, ACTOR_KEY_HINT, i, (ReachTerms){key->used_up ? NONE : key->first, NONE, false},
                       key->room, key->room);
    }
    for (int i = 0; i < blueprint->link_count; i++)
        if (blueprint->links[i].needs != NONE && !blueprint->keys[blueprint->links[i].needs].used_up)
            place_hint(placer, ACTOR_GATE_HINT, i, (ReachTerms){NONE, i, false},
                       blueprint->keys[blueprint->links[i].needs].room,
                       progression_near_room(placer->progression, blueprint, i));
}

static void place_weakness_hints(Placer *placer) {
    const Blueprint *blueprint = placer->blueprint;
    const Progression *progression = placer->progression;
    for (int i = blueprint->challenge_count - 1; i >= 0; i--) {
        const Challenge *battle = &blueprint->challenges[i];
        if (battle->weakness == NONE)
            continue;
        int prize = battle->key == NONE ? NONE : blueprint->keys[battle->key].first;
        bool is_lone = progression_zone(progression, battle->room)->key == NONE && progression->key_count > 0;
        int near = is_lone ? blueprint->keys[battle->weakness].room : battle->room;
        place_hint(placer, ACTOR_WEAKNESS_HINT, i, (ReachTerms){prize, battle->link, false}, near,
                   battle->room);
    }
}

/* A clue looks like a plaque, and "the tablet" must mean one thing. */
static void place_signs(Placer *placer) {
    const Blueprint *blueprint = placer->blueprint;
    for (int room = 0; room < blueprint->room_count; room++) {
        int link = placer->progression->rooms[room].entered_by;
        int before = link == NONE ? room : link_other_room(&blueprint->links[link], room);
        if (room_area(blueprint, room) != room_area(blueprint, before)) {
            offer(placer, ACTOR_SIGNPOST, before, link);
            offer(placer, ACTOR_REGION_SIGN, room, NONE);
        }
        if (blueprint->rooms[room].kind == ROOM_LANDMARK && room_clue_count(blueprint, room) == 0)
            offer(placer, ACTOR_PLAQUE, room, NONE);
        if (room == blueprint->goal)
            offer(placer, ACTOR_WARNING, before, NONE);
    }
}

static void fill_rooms(Placer *placer) {
    const Blueprint *blueprint = placer->blueprint;
    for (int index = 0; index < blueprint->room_count; index++) {
        const Room *room = &blueprint->rooms[index];
        const Crowd *crowd = &placer->crowds[index];
        bool lived_in = room->kind == ROOM_VILLAGE || room->kind == ROOM_HOUSE || room->kind == ROOM_INN;
        if (lived_in ? crowd->characters < (room->kind == ROOM_HOUSE ? 1 : 2)
                     : crowd->actors == 0 && by_chance(placer, index, "filler", NEIGHBOUR_PERCENT))
            offer(placer, ACTOR_NEIGHBOUR, index, NONE);
        else if (crowd->actors == 0 && by_chance(placer, index, "filler", NEIGHBOUR_PERCENT + SIGN_PERCENT))
            offer(placer, ACTOR_JOKE, index, NONE);
        if (room->kind < ROOM_HOUSE &&
            (crowd->actors == 0 || by_chance(placer, index, "animal", ANIMAL_PERCENT)))
            offer(placer, ACTOR_ANIMAL, index, NONE);
        /* One who stays put and always says the same adds no state to the proof. Even dungeons have them. */
        if (crowd->actors < FEWEST_ACTORS && placer_can_hold(placer, index, ACTOR_CRITTER))
            placer_add(placer, ACTOR_CRITTER, id_for(placer, room->entry.id, "critter"), index, NONE);
    }
}

void extras_add_actors(Placer *placer) {
    place_keepers_and_visits(placer);
    if (!placer->blueprint->listed[LIST_SIDE_QUESTS] &&
        placer->blueprint->room_count >= ROOMS_FOR_SIDE_QUESTS)
        place_side_quests(placer);
    place_rewards(placer);
    place_quest_hints(placer);
    place_signs(placer);
    place_weakness_hints(placer);
    fill_rooms(placer);
}
