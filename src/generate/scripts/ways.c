/* The links between rooms, and the gates, nooks and shortcuts that stand in them. */
#include "generate/scripts/kit.h"

/* A locked exit tests its flag even though an actor is in the way: an imported scene may have no narrow place
 * for the actor to seal. */
static void add_exit(Game *game, int room, int index) {
    const Link *link = &game->plan->links[index];
    const SceneExit *exit = game_exit(game, room, index);
    int other = link_other_room(link, room);
    const char *name = pool_printf(game->memory, "To %s", game->stages[other].place);
    GbsScript *script = gbs_add_trigger(game->stages[room].scene, name, exit->trigger.x, exit->trigger.y,
                                        exit->trigger.width, exit->trigger.height)
                            ->script;
    if (link_is_locked_in(link, room)) {
        GbsEvent *open = gbs_if_true(script, game->opened[index]);
        gbs_actor_at(gbs_else(open), GBS_ACTOR_MOVE_TO, GBS_PLAYER, exit->arrival.x, exit->arrival.y);
        script = gbs_then(open);
    }
    int challenge = game->plan->rooms[room].challenge;
    if (challenge != NONE && challenge_keeps_state(game->plan->challenges[challenge].kind))
        gbs_change(script, GBS_SET_FALSE, game->puzzle_state);
    if (!way_is_edge(link->way))
        kit_sound(script, SOUND_THUD);
    kit_arrive(game, script, other, index);
}

GbsActor *script_blocker(Game *game, int room, int link, const StoryThing *who) {
    const SceneExit *exit = game_exit(game, room, link);
    GbsActor *actor = kit_actor(game, game->stages[room].scene, who, exit->gate);
    if (actor->movement != GBS_STATIC)
        actor->direction = exit->facing;
    kit_hide_if(actor, game->opened[link]);
    return actor;
}

static void clear_way(Game *game, GbsScript *script, const GbsActor *blocker, int link) {
    enum { BLINKS = 5 };
    gbs_change(script, GBS_SET_TRUE, game->opened[link]);
    kit_sound(script, SOUND_OPEN);
    GbsScript *blink = gbs_group(script, "Blink away");
    for (int i = 0; i < BLINKS; i++) {
        gbs_actor(blink, i % 2 ? GBS_ACTOR_SHOW : GBS_ACTOR_HIDE, blocker->id);
        gbs_wait(blink, 0.06);
    }
    kit_sound(script, SOUND_FIND);
}

static void add_gate(Game *game, int index) {
    const Link *link = &game->plan->links[index];
    const KeyCast *key = &game->keys[link->key];
    bool nook = link->lock == LOCK_NOOK;
    GbsActor *gate = script_blocker(game, link->rooms[0], index, key->gate);
    StoryFacts facts = {.speaker = key->gate->speaks ? key->gate : NULL,
                        .gate = key->gate,
                        .key = key->item,
                        .region = game_region(game, link->rooms[1])->name};
    GbsEvent *has_key = gbs_if_true(gate->script, key->found);
    kit_say(game, gbs_else(has_key), nook ? "nook_locked" : "gate_locked", facts);
    kit_show(game, gbs_then(has_key), facts.speaker ? facts.speaker : key->item,
             nook ? "nook_open" : "gate_open", facts);
    clear_way(game, gbs_then(has_key), gate, index);
}

static void add_shortcut(Game *game, int index) {
    const Link *link = &game->plan->links[index];
    const StoryThing *barrier = story_prop(game->tale, "barrier");
    GbsActor *far = script_blocker(game, link->rooms[0], index, barrier);
    far->name = "Shortcut latch";
    kit_say(game, far->script, "shortcut_open", (StoryFacts){0});
    clear_way(game, far->script, far, index);
    GbsActor *near = script_blocker(game, link->rooms[1], index, barrier);
    near->name = "Shortcut back";
    kit_say(game, near->script, "shortcut_shut", (StoryFacts){0});
}

void script_ways(Game *game) {
    const Plan *plan = game->plan;
    for (int room = 0; room < plan->room_count; room++) {
        const char *mood = plan->rooms[room].role == ROOM_LAIR ? "lair" : game_region(game, room)->mood;
        gbs_play_song(game->stages[room].scene->script, game_song(game, mood), true);
        script_whereabouts(game, room);
        for (int i = 0; i < plan->rooms[room].link_count; i++)
            add_exit(game, room, plan->rooms[room].links[i]);
    }
    for (int i = 0; i < plan->link_count; i++)
        if (plan->links[i].lock == LOCK_GATE || plan->links[i].lock == LOCK_NOOK)
            add_gate(game, i);
        else if (plan->links[i].lock == LOCK_SHORTCUT)
            add_shortcut(game, i);
}
