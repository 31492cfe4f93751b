#include "generate/scripts/kit.h"

#include <stdlib.h>

static void play_notes(GbsScript *script, const char *label, const int *hertz, int count) {
    GbsScript *notes = gbs_group(script, label);
    for (int i = 0; i < count; i++)
        gbs_tone(notes, hertz[i], i == count - 1 ? 0.25 : 0.1);
}

void kit_sound(GbsScript *script, Sound sound) {
    switch (sound) {
    case SOUND_FANFARE:
        play_notes(script, "Fanfare", (int[]){523, 659, 784, 1047}, 4);
        break;
    case SOUND_FIND:
        play_notes(script, "Chime", (int[]){988, 1319}, 2);
        break;
    case SOUND_WRONG:
        play_notes(script, "Buzzer", (int[]){196, 139}, 2);
        break;
    case SOUND_OPEN:
    case SOUND_HURT:
        gbs_crash(script, sound == SOUND_OPEN ? 0.3 : 0.15);
        break;
    case SOUND_THUD:
    case SOUND_CLICK:
    case SOUND_HIT:
        gbs_beep(script, sound == SOUND_THUD ? 1 : sound == SOUND_HIT ? 4 : 7, 0.05);
        break;
    }
}

GbsEvent *kit_show(Game *game, GbsScript *script, const StoryThing *icon, const char *situation,
                   StoryFacts facts) {
    facts.avatar = icon != NULL;
    const char *const *pages = story_say(game->tale, situation, &facts);
    GbsEvent *text = gbs_say_as(script, icon ? game_avatar(game, icon) : NULL, pages[0]);
    while (*++pages)
        gbs_add_page(text, *pages);
    return text;
}

GbsEvent *kit_say(Game *game, GbsScript *script, const char *situation, StoryFacts facts) {
    return kit_show(game, script, facts.speaker, situation, facts);
}

GbsEvent *kit_ask(Game *game, GbsScript *script, const char *yes, const char *no) {
    const char *first = story_phrase(game->tale, yes, &(StoryFacts){0}, STORY_CHOICE_LENGTH);
    const char *second = story_phrase(game->tale, no, &(StoryFacts){0}, STORY_CHOICE_LENGTH);
    gbs_choice(script, game->choice, first, second);
    GbsEvent *test = gbs_if_true(script, game->choice);
    gbs_change(gbs_then(test), GBS_SET_FALSE, game->choice);
    return test;
}

StoryFacts kit_whereabouts(const Game *game, int from, int to) {
    int outside = game->plan->rooms[to].outside;
    bool at_the_door = from == outside || from == to;
    return (StoryFacts){.region = game_region(game, to)->name,
                        .place = game->stages[to].place,
                        .outside = outside == NONE || at_the_door ? NULL : game->stages[outside].place,
                        .indoors = outside != NONE,
                        .local = from != NONE && game_region(game, from) == game_region(game, to),
                        .direction = from == NONE ? NULL : plan_direction(game->plan, from, to)};
}

StoryFacts kit_gate_facts(const Game *game, int from, int zone) {
    StoryFacts facts = kit_whereabouts(game, from, plan_gate_room(game->plan, zone));
    facts.gate = game->keys[game->plan->zones[zone].opener].gate;
    facts.key = facts.gate->key;
    return facts;
}

static bool has_directions(const StoryThing *who) {
    return who->frames == 3 || who->frames == 6;
}

GbsActor *kit_actor(Game *game, GbsScene *scene, const StoryThing *who, TilePoint at) {
    g_autofree char *name = g_strdup(who->name);
    name[0] = g_ascii_toupper(name[0]);
    GbsActor *actor = gbs_add_actor(scene, name, game_sprite(game, who), at.x, at.y);
    actor->movement = has_directions(who) ? GBS_FACE_INTERACTION : GBS_STATIC;
    actor->animate = who->frames > 1 && !has_directions(who);
    return actor;
}

void kit_hide_if(GbsActor *actor, const char *flag) {
    gbs_actor(gbs_then(gbs_if_true(actor->start_script, flag)), GBS_ACTOR_HIDE, actor->id);
}

GbsScript *kit_chest(Game *game, GbsActor *chest, GbsScript *script, const char *flag) {
    chest->animate = false;
    gbs_set_frame(gbs_then(gbs_if_true(chest->start_script, flag)), chest->id, 1);
    GbsEvent *opened = gbs_if_true(script, flag);
    kit_say(game, gbs_then(opened), "chest_empty", (StoryFacts){0});
    gbs_set_frame(gbs_else(opened), chest->id, 1);
    return gbs_else(opened);
}

void kit_add_heart(Game *game, GbsScript *script) {
    gbs_change(script, GBS_INC_VALUE, game->hearts);
    kit_sound(script, SOUND_FANFARE);
    kit_show(game, script, story_prop(game->tale, "heart"), "heart_found", (StoryFacts){0});
}

GbsScript *kit_play_once(GbsScene *scene, const char *heading, const char *seen) {
    GbsScript *script = gbs_then(gbs_label(gbs_if_false(scene->script, seen), heading));
    gbs_change(script, GBS_SET_TRUE, seen);
    gbs_wait(script, 0.4);
    return script;
}

static bool scrolls(const GbsScene *scene) {
    return scene->width > GBS_SCREEN_COLUMNS || scene->height > GBS_SCREEN_ROWS;
}

void kit_look_at(GbsScript *script, const GbsActor *actor) {
    const GbsScene *scene = actor->scene;
    if (!scrolls(scene))
        return;
    GbsEvent *pan = gbs_put_int(gbs_add(script, GBS_CAMERA_MOVE_TO), "speed", 1);
    gbs_put_int(pan, "x", CLAMP(actor->x + 1 - GBS_SCREEN_COLUMNS / 2, 0, scene->width - GBS_SCREEN_COLUMNS));
    gbs_put_int(pan, "y", CLAMP(actor->y - GBS_SCREEN_ROWS / 3, 0, scene->height - GBS_SCREEN_ROWS));
}

void kit_look_back(GbsScript *script, const GbsScene *scene) {
    if (scrolls(scene))
        gbs_put_int(gbs_add(script, GBS_CAMERA_LOCK), "speed", 1);
}

GbsDirection kit_towards(TilePoint from, TilePoint to) {
    if (abs(to.x - from.x) > abs(to.y - from.y))
        return to.x > from.x ? GBS_RIGHT : GBS_LEFT;
    return to.y < from.y ? GBS_UP : GBS_DOWN;
}

GbsEvent *kit_arrive(const Game *game, GbsScript *script, int room, int link) {
    const SceneExit *exit = game_exit(game, room, link);
    return gbs_switch_scene(script, game->stages[room].scene, exit->arrival.x, exit->arrival.y, exit->facing);
}
