/* Who and what plays each part of the blueprint. */
#include "generate/cast/cast.h"

static const char *region_of(const Blueprint *blueprint, int room) {
    return blueprint->regions[blueprint->rooms[room].region].entry.id;
}

/* What is given for a part that the game does not have is dropped, with a warning. */
static void drop(Blueprint *blueprint, ListKind list, int index, CastRole *role, const char *why) {
    if (role->sprite || role->name)
        blueprint_warn(blueprint, list, index, "\"%s\" is dropped, as %s",
                       role->name ? role->name : role->sprite, why);
    *role = (CastRole){0};
}

/* A dungeon's small keys are plain ones, unless the blueprint says otherwise. */
static void cast_dungeons(Blueprint *blueprint, Cast *cast) {
    for (int i = 0; i < blueprint->dungeon_count; i++) {
        Dungeon *dungeon = &blueprint->dungeons[i];
        cast->dungeons[i] = story_cast_dungeon(
            cast->tale, dungeon, dungeon->entrance == NONE ? NULL : region_of(blueprint, dungeon->entrance));
    }
    for (int i = 0; i < blueprint->key_count; i++) {
        Key *key = &blueprint->keys[i];
        if (key->first == i && key_is_dungeons_own(blueprint, i) && !key->item.sprite && !key->gate.sprite)
            key->item.sprite = "small_key", key->gate.sprite = "locked_door";
    }
}

/* Keys whose ids suggest their looks choose first. */
static void cast_keys(Blueprint *blueprint, const Progression *progression, Cast *cast) {
    for (int plain = false; plain <= true; plain++)
        for (int i = 0; i < blueprint->key_count; i++) {
            Key *key = &blueprint->keys[i];
            if (key->first != i || story_key_suggests_a_look(cast->tale, key) == plain)
                continue;
            int gate = progression_gate_for(progression, blueprint, i);
            int room = gate == NONE ? key->room : progression_near_room(progression, blueprint, gate);
            cast->keys[i] = story_cast_key(cast->tale, key, region_of(blueprint, room));
        }
    for (int i = 0; i < blueprint->key_count; i++)
        cast->keys[i] = cast->keys[blueprint->keys[i].first];
}

static ChallengeCast cast_challenge(Blueprint *blueprint, const Cast *cast, int index) {
    Challenge *challenge = &blueprint->challenges[index];
    const char *tag = challenge_is_last(challenge) ? NULL : challenge->needs->host_tag;
    ChallengeCast made = {.host = challenge_is_last(challenge) ? cast->premise->villain : NULL};
    if (tag)
        made.host = story_cast(cast->tale, &challenge->entry, &challenge->host, tag,
                               region_of(blueprint, challenge->room));
    else
        drop(blueprint, LIST_CHALLENGES, index, &challenge->host,
             made.host ? "the villain is its host" : "it has no host");
    if (challenge->needs->trinket)
        made.item = story_cast(cast->tale, &challenge->entry, &challenge->item, "trinket", NULL);
    else
        drop(blueprint, LIST_CHALLENGES, index, &challenge->item, "it asks for no item");
    if (challenge->needs->riddle)
        made.riddle = story_cast_riddle(cast->tale, challenge);
    return made;
}

static ActorCast cast_actor(Blueprint *blueprint, const Cast *cast, int index) {
    Actor *actor = &blueprint->actors[index];
    const ActorTraits *traits = &ACTOR_TRAITS[actor->kind];
    ActorCast made = {0};
    if (traits->tag) {
        made.who = story_cast(cast->tale, &actor->entry, &actor->role, traits->tag,
                              actor->kind == ACTOR_LOST_ITEM ? NULL : region_of(blueprint, actor->room));
    } else {
        drop(blueprint, LIST_ACTORS, index, &actor->role,
             traits->prop ? "signs and chests are all alike" : "one of \"cast\" plays this part");
        made.who = traits->prop ? story_prop(cast->tale, traits->prop)
                   : actor->kind == ACTOR_TASK
                       ? cast->premise->parts[staging_beat_of(cast->staging, actor)->plan->waiter]
                   : actor->kind == ACTOR_MENTOR ? cast->premise->mentor
                                                 : cast->premise->villain;
    }
    if (actor->kind == ACTOR_TRADER && actors_next(blueprint, ACTOR_TRADER, actor->about, index) != NONE)
        made.gift = story_cast(cast->tale, &actor->entry, &actor->gift, "trinket", NULL);
    else
        drop(blueprint, LIST_ACTORS, index, &actor->gift,
             "only a trader who is not the last gives a trinket");
    return made;
}

const Cast *cast_new(Pool *memory, Blueprint *blueprint, const Progression *progression,
                     const Library *library, cw_error *error) {
    Cast *cast = pool_one(memory, Cast);
    cast->tale = story_new(memory, library, blueprint, error);
    cast->staging = cast->tale ? staging_place_beats(memory, blueprint, progression, library, error) : NULL;
    if (!cast->staging)
        return NULL;
    cast->premise = story_premise_of(cast->tale);
    cast->keys = pool_array(memory, StoryKey, (size_t)blueprint->key_count);
    cast->challenges = pool_array(memory, ChallengeCast, (size_t)blueprint->challenge_count);
    cast->actors = pool_array(memory, ActorCast, (size_t)blueprint->actor_count);
    cast->dungeons = pool_array(memory, StoryDungeon, (size_t)blueprint->dungeon_count);
    cast_dungeons(blueprint, cast);
    cast_keys(blueprint, progression, cast);
    for (int i = 0; i < blueprint->actor_count; i++)
        cast->actors[i] = cast_actor(blueprint, cast, i);
    for (int i = 0; i < blueprint->challenge_count; i++)
        cast->challenges[i] = cast_challenge(blueprint, cast, i);
    return story_check(cast->tale, error) ? cast : NULL;
}
