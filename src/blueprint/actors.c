#include "blueprint/actors.h"

const ActorTraits ACTOR_TRAITS[ACTOR_KINDS + 1] = {
    [ACTOR_NEIGHBOUR] = {"neighbour", STAND_ASIDE, "person", .about = NONE},
    [ACTOR_MENTOR] = {"mentor", STAND_CENTRE, .is_reward = true, .about = NONE},
    [ACTOR_THIEF] = {"thief", STAND_CENTRE, .is_reward = true, .about = NONE},
    [ACTOR_VILLAIN_VISIT] = {"villain_visit", STAND_CENTRE, .is_reward = true, .about = NONE},
    [ACTOR_SHOPKEEPER] = {"shopkeeper", STAND_CENTRE, "shopkeeper", .is_reward = true, .about = NONE},
    [ACTOR_INNKEEPER] = {"innkeeper", STAND_CENTRE, "innkeeper", .is_reward = true, .about = NONE},
    [ACTOR_FETCHER] = {"fetcher", STAND_CENTRE, "person", .is_reward = true, .about = LIST_SIDE_QUESTS},
    [ACTOR_LOST_ITEM] = {"lost_item", STAND_PRIZE, "trinket", .is_reward = true, .about = LIST_SIDE_QUESTS},
    [ACTOR_TRADER] = {"trader", STAND_CENTRE, "person", .is_reward = true, .about = LIST_SIDE_QUESTS},
    [ACTOR_HEART] = {"heart", STAND_PRIZE, .prop = "chest", .is_reward = true, .about = NONE},
    [ACTOR_COINS] = {"coins", STAND_PRIZE, .prop = "chest", .is_reward = true, .about = NONE},
    [ACTOR_SECRET] = {"secret", STAND_PRIZE, .prop = "sparkle", .is_reward = true, .about = NONE},
    [ACTOR_KEY_HINT] = {"key_hint", STAND_ASIDE, "person", .about = LIST_KEYS},
    [ACTOR_GATE_HINT] = {"gate_hint", STAND_ASIDE, "person", .about = LIST_LINKS},
    [ACTOR_WEAKNESS_HINT] = {"weakness_hint", STAND_ASIDE, "person", .about = LIST_CHALLENGES},
    [ACTOR_SECRET_HINT] = {"secret_hint", STAND_ASIDE, "person", .about = LIST_ACTORS},
    [ACTOR_REGION_SIGN] = {"region_sign", STAND_ASIDE, .prop = "sign", .about = NONE},
    [ACTOR_SIGNPOST] = {"signpost", STAND_ASIDE, .prop = "sign", .about = LIST_LINKS},
    [ACTOR_PLAQUE] = {"plaque", STAND_ASIDE, .prop = "tablet", .about = NONE},
    [ACTOR_WARNING] = {"warning", STAND_ASIDE, .prop = "sign", .about = NONE},
    [ACTOR_JOKE] = {"joke", STAND_ASIDE, .prop = "sign", .is_reward = true, .about = NONE},
    [ACTOR_ANIMAL] = {"animal", STAND_OPEN, "animal", .about = NONE},
    [ACTOR_CRITTER] = {"critter", STAND_ASIDE, "critter", .about = NONE},
    [ACTOR_TASK] = {"task", STAND_CENTRE, .is_reward = true, .about = LIST_BEATS},
    [ACTOR_TUNNEL] = {"tunnel", STAND_ASIDE, .prop = "tunnel", .is_reward = true, .about = NONE},
};

bool actor_is_character(ActorKind kind) {
    return !ACTOR_TRAITS[kind].prop && kind != ACTOR_LOST_ITEM && kind != ACTOR_CRITTER;
}

int actors_next(const Blueprint *blueprint, ActorKind kind, int about, int after) {
    for (int i = after + 1; i < blueprint->actor_count; i++)
        if (blueprint->actors[i].kind == (int)kind && blueprint->actors[i].about == about)
            return i;
    return NONE;
}

int actors_previous_trader(const Blueprint *blueprint, int trader) {
    for (int i = trader - 1; i >= 0; i--)
        if (blueprint->actors[i].kind == ACTOR_TRADER &&
            blueprint->actors[i].about == blueprint->actors[trader].about)
            return i;
    return NONE;
}

int actors_count(const Blueprint *blueprint, ActorKind kind) {
    int count = 0;
    for (int i = 0; i < blueprint->actor_count; i++)
        count += blueprint->actors[i].kind == (int)kind;
    return count;
}

int actors_count_purses(const Blueprint *blueprint) {
    return actors_count(blueprint, ACTOR_COINS) + actors_count(blueprint, ACTOR_SECRET);
}

int actors_count_hearts(const Blueprint *blueprint) {
    return blueprint->side_quest_count + actors_count(blueprint, ACTOR_HEART);
}
