/* The opening, the villain's visits and the lair. */
#include "generate/scripts/kit.h"

static TilePoint place_of(const GbsActor *actor) {
    return (TilePoint){actor->x, actor->y};
}

static TilePoint way_in(const Game *game, int room, int link) {
    const SceneExit *exit = game_exit(game, room, link);
    return link_is_locked_in(&game->plan->links[link], room) ? exit->inside : exit->arrival;
}

/* The villain leaves along the main path, which shows the player the way. */
static void run_off(const Game *game, GbsScript *script, int room, const GbsActor *villain,
                    TilePoint player) {
    int onward = plan_link_between(game->plan, room, room + 1);
    if (onward != NONE)
        kit_walk(game, script, room, villain->id, place_of(villain), way_in(game, room, onward), &player);
    gbs_actor(script, GBS_ACTOR_HIDE, villain->id);
    kit_look_back(script, villain->scene);
}

void script_thief(const Performer *part) {
    kit_take_the_stage(part->game, 0, part->actor, part->game->stages[0].scenery->start);
    part->actor->move_speed = 2;
    gbs_actor(part->actor->start_script, GBS_ACTOR_HIDE, part->actor->id);
}

static void write_theft(Game *game, GbsScript *opening, const GbsActor *villain) {
    GbsActor *loot = kit_actor(game, villain->scene, game->premise->macguffin,
                               (TilePoint){villain->x, MAX(villain->y - 2, 1)});
    gbs_actor(loot->start_script, GBS_ACTOR_HIDE, loot->id);
    GbsScript *script = gbs_group(opening, "The villain shows off the loot");
    kit_look_at(script, villain);
    kit_sound(script, SOUND_OPEN);
    gbs_actor(script, GBS_ACTOR_SHOW, villain->id);
    gbs_face(script, GBS_PLAYER, kit_towards(game->stages[0].scenery->start, place_of(villain)));
    gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.3);
    gbs_actor(script, GBS_ACTOR_SHOW, loot->id);
    kit_sound(script, SOUND_FIND);
    gbs_wait(script, 0.5);
    kit_say(game, script, "villain_gloat", (StoryFacts){.speaker = game->premise->villain});
    gbs_actor(script, GBS_ACTOR_HIDE, loot->id);
    run_off(game, script, 0, villain, game->stages[0].scenery->start);
}

/* The side by which the main path leaves the first room, if a player heading in `direction` would miss it. */
static const char *way_round(const Game *game, const char *direction) {
    static const char *const sides[] = {"north", "east", "south", "west"};
    ExitKind side = game_exit(game, 0, plan_link_between(game->plan, 0, 1))->kind;
    return side > EXIT_WEST || (direction && strstr(direction, sides[side])) ? NULL : sides[side];
}

void script_opening(Game *game) {
    const ThingCast *mentor = &game->things[plan_find_thing(game->plan, THING_MENTOR, NONE)];
    int thief = plan_find_thing(game->plan, THING_THIEF, NONE);
    const SceneSpot *spot = mentor->spot;
    StoryFacts facts = {.speaker = mentor->who, .region = game_region(game, 0)->name};
    GbsScript *script = kit_play_once(mentor->actor->scene, "Opening", mentor->done);
    kit_say(game, script, "opening", (StoryFacts){.region = facts.region});
    if (thief != NONE)
        write_theft(game, script, game->things[thief].actor);
    gbs_emote(script, mentor->actor->id, EMOTE_SHOCK);
    kit_walk(game, script, 0, GBS_PLAYER, game->stages[0].scenery->start, spot->front, NULL);
    gbs_face(script, GBS_PLAYER, kit_towards(spot->front, spot->at));
    gbs_face(script, mentor->actor->id, kit_towards(spot->at, spot->front));
    kit_say(game, script, "mentor_quest", facts);
    kit_say(game, script, "mentor_ask", facts);
    GbsEvent *agreed = kit_ask(game, script, "choice_yes", "choice_no");
    gbs_emote(gbs_then(agreed), mentor->actor->id, EMOTE_MUSIC);
    kit_say(game, gbs_then(agreed), "mentor_yes", facts);
    gbs_emote(gbs_else(agreed), mentor->actor->id, EMOTE_SWEAT);
    kit_say(game, gbs_else(agreed), "mentor_no", facts);
    facts = kit_whereabouts(game, 0, plan_key_room(game->plan, 0));
    facts.speaker = mentor->who, facts.key = game->keys[0].item, facts.gate = game->keys[0].gate;
    facts.way = way_round(game, facts.direction);
    kit_say(game, script, "mentor_first_step", facts);
    kit_say(game, script, "controls", (StoryFacts){0});
}

/* The mentor always knows where the next key is. */
void script_mentor(const Performer *part) {
    Game *game = part->game;
    StoryFacts here = {.speaker = part->cast->who, .region = game_region(game, 0)->name};
    for (int key = 0; key < game->plan->key_count; key++) {
        GbsScript *wanted = gbs_then(gbs_if_false(part->actor->script, game->keys[key].found));
        StoryFacts facts = kit_whereabouts(game, 0, plan_key_room(game->plan, key));
        facts.speaker = part->cast->who, facts.key = game->keys[key].item;
        kit_say(game, wanted, "mentor_again", here);
        kit_say(game, wanted, "mentor_hint", facts);
        if (key == 0)
            kit_say(game, wanted, "select_tip", (StoryFacts){0});
        gbs_add(wanted, GBS_STOP);
    }
    kit_say(game, part->actor->script, "mentor_later", here);
}

/* The villain waits in a zone's first room. */
void script_villain_visit(const Performer *part) {
    Game *game = part->game;
    int room = part->thing->room, came_by = plan_zone_of(game->plan, room)->gate;
    GbsActor *villain = part->actor;
    kit_take_the_stage(game, room, villain, way_in(game, room, came_by));
    villain->move_speed = 2;
    villain->direction = kit_towards(place_of(villain), way_in(game, room, came_by));
    kit_hide_if(villain, part->cast->done);
    GbsScript *script = kit_play_once(villain->scene, "The villain taunts the hero", part->cast->done);
    gbs_emote(script, GBS_PLAYER, EMOTE_SHOCK);
    kit_look_at(script, villain);
    kit_say(game, script, "villain_taunt",
            (StoryFacts){.speaker = part->cast->who, .region = game_region(game, room)->name});
    run_off(game, script, room, villain, way_in(game, room, came_by));
}

static void write_defeat(Game *game, int challenge, GbsActor *villain) {
    const ChallengeCast *cast = &game->challenges[challenge];
    const char *gone = game_variable(game, "%s has left", cast->host->name);
    kit_hide_if(villain, gone);
    GbsScript *won =
        gbs_then(gbs_label(gbs_if_true(villain->scene->script, cast->done), "After the last battle"));
    GbsScript *script = gbs_then(gbs_if_false(won, gone));
    gbs_change(script, GBS_SET_TRUE, gone);
    gbs_emote(script, villain->id, EMOTE_SWEAT);
    kit_say(game, script, "villain_defeated", (StoryFacts){.speaker = cast->host});
    gbs_put_int(gbs_add(script, GBS_FADE_OUT), "speed", 2);
    gbs_actor(script, GBS_ACTOR_HIDE, villain->id);
    gbs_put_int(gbs_add(script, GBS_FADE_IN), "speed", 2);
}

static void write_macguffin(Game *game, int challenge, GbsActor *prize) {
    GbsEvent *won = gbs_if_true(prize->script, game->challenges[challenge].done);
    kit_say(game, gbs_else(won), "macguffin_guarded", (StoryFacts){0});
    GbsScript *script = gbs_then(won);
    gbs_add(script, GBS_MUSIC_STOP);
    kit_sound(script, SOUND_FANFARE);
    kit_show(game, script, game->premise->macguffin, "macguffin_found", (StoryFacts){0});
    GbsEvent *finish = gbs_switch_scene(script, game->ending, game->screens.ending_cast[0].x,
                                        game->screens.ending_cast[0].y, GBS_DOWN);
    gbs_put_int(finish, "fadeSpeed", 4);
}

void script_lair(Game *game, int challenge) {
    const ChallengeCast *cast = &game->challenges[challenge];
    int room = game->plan->challenges[challenge].room;
    GbsScene *scene = game->stages[room].scene;
    GbsActor *villain = kit_actor(game, scene, cast->host, game_take_spot(game, room, SPOT_HOST)->at);
    write_macguffin(
        game, challenge,
        kit_actor(game, scene, game->premise->macguffin, game_take_spot(game, room, SPOT_KEY)->at));

    GbsScript *script = kit_play_once(scene, "The villain is cornered", cast->ready);
    kit_look_at(script, villain);
    gbs_emote(script, villain->id, EMOTE_ANGER);
    gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.4);
    kit_say(game, script, "villain_confront", (StoryFacts){.speaker = cast->host});
    kit_look_back(script, scene);

    kit_say(game, villain->script, "foe_challenge", (StoryFacts){.foe = cast->host});
    script_battle(game, villain->script, challenge);
    write_defeat(game, challenge, villain);
}
