#include "generate/scripts/kit.h"

#include "blueprint/grid.h"
#include "blueprint/states.h"
#include "content/text/pages.h"
#include "gbs/model/event.h"
#include "gbs/model/walk.h"
#include "generate/plan/choice.h"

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

static GbsEvent *show_pages(const ScriptWriter *writer, GbsScript *script, const StoryThing *icon,
                            const char *const *pages) {
    GbsEvent *text = gbs_say_as(script, icon ? assets_avatar(writer->assets, icon) : NULL, pages[0]);
    while (*++pages)
        gbs_add_page(text, *pages);
    return text;
}

GbsEvent *kit_show(const ScriptWriter *writer, GbsScript *script, const StoryThing *icon,
                   const char *situation, StoryFacts facts) {
    facts.owner = writer->owner;
    facts.avatar = icon != NULL;
    return show_pages(writer, script, icon, story_say(writer->cast->tale, situation, &facts));
}

GbsEvent *kit_say_words(const ScriptWriter *writer, GbsScript *script, const StoryThing *icon,
                        const char *words) {
    return show_pages(writer, script, icon,
                      pages_make(writer->memory, pages_inert(writer->memory, words), icon != NULL, NULL));
}

GbsEvent *kit_say(const ScriptWriter *writer, GbsScript *script, const char *situation, StoryFacts facts) {
    return kit_show(writer, script, facts.speaker, situation, facts);
}

GbsEvent *kit_ask(const ScriptWriter *writer, GbsScript *script, const char *yes, const char *no) {
    const char *first =
        story_phrase(writer->cast->tale, yes, &(StoryFacts){.owner = writer->owner}, STORY_CHOICE_LENGTH);
    const char *second =
        story_phrase(writer->cast->tale, no, &(StoryFacts){.owner = writer->owner}, STORY_CHOICE_LENGTH);
    gbs_choice(script, writer->variables->choice, first, second);
    GbsEvent *test = gbs_if_true(script, writer->variables->choice);
    gbs_change(gbs_then(test), GBS_SET_FALSE, writer->variables->choice);
    return test;
}

const char *kit_region(const ScriptWriter *writer, int room) {
    return room_area(writer->blueprint, room);
}

const Region *kit_look(const ScriptWriter *writer, int room) {
    return plan_look(writer->blueprint, writer->library, room);
}

const SceneSpot *kit_take_spot(const ScriptWriter *writer, int room, SpotKind kind) {
    const SceneSpot *spot = writer->scenes[room].scenery->spots;
    while (spot->kind != kind)
        spot++;
    return spot + writer->spots_taken[room][kind]++;
}

const SceneExit *kit_exit(const ScriptWriter *writer, int room, int link) {
    return scenes_exit(writer->scenes, writer->blueprint, room, link);
}

TilePoint kit_way_in(const ScriptWriter *writer, int room, int link) {
    const SceneExit *exit = kit_exit(writer, room, link);
    return progression_has_barrier(writer->progression, writer->blueprint, link, room) ? exit->inside
                                                                                       : exit->arrival;
}

/* The best known place that is one open step from a room; or NULL. */
static const char *landmark_beside(const ScriptWriter *writer, int room) {
    enum { GAIN_REGION = 4, GAIN_SIGHT = 2, GAIN_SEEN_BEFORE = 1 };
    const Room *rooms = writer->blueprint->rooms;
    Choice best = NO_CHOICE;
    for (int i = 0; i < rooms[room].link_count; i++) {
        const Link *link = room_link(writer->blueprint, room, i);
        int other = link_other_room(link, room);
        bool is_way_in = rooms[room].links[i] == writer->progression->rooms[room].entered_by;
        if (rooms[other].outside == NONE && !link_changes_dungeon(writer->blueprint, link) &&
            (is_way_in || (!link_is_locked(link) && !link->one_way)) &&
            !strstr(rooms[other].name, rooms[room].name) && !strstr(rooms[room].name, rooms[other].name))
            choice_offer(&best, other,
                         GAIN_REGION * (rooms[other].region == rooms[room].region) +
                             GAIN_SIGHT *
                                 (rooms[other].kind == ROOM_LANDMARK || rooms[other].kind == ROOM_VILLAGE) +
                             GAIN_SEEN_BEFORE * is_way_in);
    }
    return best.index == NONE ? NULL : rooms[best.index].name;
}

StoryFacts kit_whereabouts(const ScriptWriter *writer, int from, int to) {
    const Room *rooms = writer->blueprint->rooms;
    bool in_dungeon = room_is_in_dungeon(writer->blueprint, to);
    bool is_local = from != NONE && kit_region(writer, from) == kit_region(writer, to);
    int outside = in_dungeon ? room_dungeon_approach(writer->blueprint, to) : rooms[to].outside;
    bool at_the_door = from == outside || from == to || (in_dungeon && is_local);
    int link = from == NONE ? NONE : room_link_to(writer->blueprint, from, to);
    return (StoryFacts){.region = kit_region(writer, to),
                        .landmark = outside == NONE ? landmark_beside(writer, to) : NULL,
                        .next_door =
                            link != NONE && is_local && !link_is_locked(&writer->blueprint->links[link]),
                        .place = rooms[to].name,
                        .outside = outside == NONE || at_the_door ? NULL : rooms[outside].name,
                        .indoors = in_dungeon || outside != NONE || rooms[to].kind >= ROOM_HOUSE,
                        .local = is_local,
                        .direction = from == NONE ? NULL : grid_direction(writer->blueprint, from, to)};
}

StoryFacts kit_gate_facts(const ScriptWriter *writer, int from, int link) {
    StoryFacts facts =
        kit_whereabouts(writer, from, progression_near_room(writer->progression, writer->blueprint, link));
    const StoryKey *key = &writer->cast->keys[writer->blueprint->links[link].needs];
    facts.gate = key->gate, facts.key = key->item;
    return facts;
}

static bool has_directions(const StoryThing *who) {
    return who->frames == 3 || who->frames == 6;
}

GbsActor *kit_actor(const ScriptWriter *writer, GbsScene *scene, const StoryThing *who, TilePoint at) {
    g_autofree char *name = g_strdup(who->name);
    name[0] = g_ascii_toupper(name[0]);
    GbsActor *actor = gbs_add_actor(scene, name, assets_sprite(writer->assets, who), at.x, at.y);
    actor->movement = has_directions(who) ? GBS_FACE_INTERACTION : GBS_STATIC;
    actor->animate = who->frames > 1 && !has_directions(who);
    return actor;
}

bool kit_has_space_for(const GbsScene *scene, const StoryThing *who) {
    int frames = who->frames;
    for (int i = 0; i < scene->actor_count; i++) {
        const char *sheet = scene->actors[i]->sprite_id;
        int first = 0;
        while (!g_str_equal(scene->actors[first]->sprite_id, sheet))
            first++;
        frames += first == i ? gbs_frame_count(gbs_find_asset(scene->project, GBS_SPRITE, sheet)) : 0;
    }
    return scene->actor_count < GBS_MAX_ACTORS && frames <= GBS_MAX_FRAMES;
}

void kit_hide_if(GbsActor *actor, const char *flag) {
    gbs_actor(gbs_then(gbs_if_true(actor->start_script, flag)), GBS_ACTOR_HIDE, actor->id);
}

GbsScript *kit_chest(const ScriptWriter *writer, GbsActor *chest, GbsScript *script, const char *flag) {
    chest->animate = false;
    gbs_set_frame(gbs_then(gbs_if_true(chest->start_script, flag)), chest->id, 1);
    GbsEvent *opened = gbs_if_true(script, flag);
    kit_say(writer, gbs_then(opened), "chest_empty", (StoryFacts){0});
    gbs_set_frame(gbs_else(opened), chest->id, 1);
    return gbs_else(opened);
}

void kit_loose_item(const ScriptWriter *writer, GbsActor *actor, const StoryThing *item,
                    const StoryThing *owner, const char *flag) {
    kit_hide_if(actor, flag);
    gbs_change(actor->script, GBS_SET_TRUE, flag);
    gbs_actor(actor->script, GBS_ACTOR_HIDE, actor->id);
    kit_sound(actor->script, SOUND_FIND);
    kit_show(writer, actor->script, item, "item_found", (StoryFacts){.item = item});
    kit_show(writer, actor->script, item, "item_owner", (StoryFacts){.item = item, .person = owner});
}

void kit_add_heart(const ScriptWriter *writer, GbsScript *script) {
    gbs_change(script, GBS_INC_VALUE, writer->variables->hearts);
    gbs_math_variable(script, writer->variables->health, "set", writer->variables->hearts);
    kit_sound(script, SOUND_FANFARE);
    kit_show(writer, script, story_prop(writer->cast->tale, "heart"), "heart_found", (StoryFacts){0});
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

/* The barrier at the end of a one-way link never opens, so the player arrives beyond it. */
GbsEvent *kit_arrive(const ScriptWriter *writer, GbsScript *script, int room, int link) {
    const SceneExit *exit = kit_exit(writer, room, link);
    TilePoint at = writer->blueprint->links[link].one_way ? exit->inside : exit->arrival;
    return gbs_switch_scene(script, writer->scenes[room].scene, at.x, at.y, exit->facing);
}

GbsEvent *kit_return_to(const ScriptWriter *writer, GbsScript *script, int room) {
    int link = writer->progression->rooms[room].entered_by;
    TilePoint at = link == NONE ? writer->scenes[room].scenery->start : kit_way_in(writer, room, link);
    return gbs_switch_scene(script, writer->scenes[room].scene, at.x, at.y,
                            link == NONE ? GBS_DOWN : kit_exit(writer, room, link)->facing);
}

void kit_play_room_song(const ScriptWriter *writer, GbsScript *script, int room) {
    const Blueprint *blueprint = writer->blueprint;
    const Room *place = &blueprint->rooms[room];
    const Song *song = &blueprint->songs[place->dungeon == NONE ? blueprint->regions[place->region].song
                                                                : blueprint->dungeons[place->dungeon].song];
    gbs_play_song(script, assets_song(writer->assets, room == blueprint->goal ? LAIR_SONG : song->entry.id),
                  true);
}

typedef struct {
    const GbsScene *target;
    bool triggers_only;
    GPtrArray *found;
} SwitchSearch;

static bool note_switch(const GbsPlace *place, void *data) {
    const SwitchSearch *search = data;
    if (place->event->command == GBS_SWITCH_SCENE && (place->trigger || !search->triggers_only) &&
        (!search->target || g_str_equal(gbs_string(place->event, "sceneId"), search->target->id)))
        g_ptr_array_add(search->found, (void *)place->event);
    return true;
}

GPtrArray *kit_find_switches(const GbsScene *scene, const GbsScene *target, bool triggers_only) {
    SwitchSearch search = {target, triggers_only, g_ptr_array_new()};
    gbs_walk_scene(scene, note_switch, &search);
    return search.found;
}

/* The event becomes the test, and trades places with a new change of scene inside it. */
GbsScript *kit_divert(GbsEvent *change, const char *flag) {
    GbsEvent *test = gbs_if_false(gbs_script_new(change->project), flag);
    GbsScript *until = gbs_then(test);
    GbsEvent *inner = gbs_add(gbs_else(test), GBS_SWITCH_SCENE);
    json_object_update(inner->args, change->args);
    test->next = change->next;
    *change = *test;
    return until;
}
