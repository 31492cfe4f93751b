/* Small pieces that many scripts share. */
#ifndef GENERATE_SCRIPTS_KIT_H
#define GENERATE_SCRIPTS_KIT_H

#include "generate/scripts/scripts.h"

enum {
    EMOTE_SHOCK,
    EMOTE_QUESTION,
    EMOTE_LOVE,
    EMOTE_PAUSE,
    EMOTE_ANGER,
    EMOTE_SWEAT,
    EMOTE_MUSIC,
    EMOTE_SLEEP
};

typedef enum {
    SOUND_FANFARE,
    SOUND_FIND,
    SOUND_OPEN,
    SOUND_THUD,
    SOUND_CLICK,
    SOUND_HIT,
    SOUND_HURT,
    SOUND_WRONG
} Sound;

void kit_sound(GbsScript *script, Sound sound);
void kit_play_room_song(const ScriptWriter *writer, GbsScript *script, int room);

/* The story's words for a situation: with the speaker's face if there is one, or with an icon. */
GbsEvent *kit_say(const ScriptWriter *writer, GbsScript *script, const char *situation, StoryFacts facts);
GbsEvent *kit_show(const ScriptWriter *writer, GbsScript *script, const StoryThing *icon,
                   const char *situation, StoryFacts facts);
/* Words that are not the story's, such as a mechanic's hint. `icon` may be NULL. */
GbsEvent *kit_say_words(const ScriptWriter *writer, GbsScript *script, const StoryThing *icon,
                        const char *words);
/* A choice between two of the story's phrases. Returns the test of the answer, for gbs_then and gbs_else. */
GbsEvent *kit_ask(const ScriptWriter *writer, GbsScript *script, const char *yes, const char *no);

/* A room's region: its id (or that of the room's dungeon), and the region of the packs that it looks like. */
const char *kit_region(const ScriptWriter *writer, int room);
const Region *kit_look(const ScriptWriter *writer, int room);
/* The next free spot of that kind; the scene was made with as many as the scripts take. */
const SceneSpot *kit_take_spot(const ScriptWriter *writer, int room, SpotKind kind);
/* Where a link meets one of its rooms. */
const SceneExit *kit_exit(const ScriptWriter *writer, int room, int link);
/* The tile by that link that is on the room's side of any barrier. */
TilePoint kit_way_in(const ScriptWriter *writer, int room, int link);

/* The region, place, landmark and direction of room `to`, as said in room `from` or, if that is NONE,
 * anywhere. */
StoryFacts kit_whereabouts(const ScriptWriter *writer, int from, int to);
/* The same for a link that has a gate, with the gate and its key. */
StoryFacts kit_gate_facts(const ScriptWriter *writer, int from, int link);

GbsActor *kit_actor(const ScriptWriter *writer, GbsScene *scene, const StoryThing *who, TilePoint at);
/* Whether one more actor would keep within GB Studio's limits. */
bool kit_has_space_for(const GbsScene *scene, const StoryThing *who);
void kit_hide_if(GbsActor *actor, const char *flag);
/* Gives a shut chest that shows open once `flag` is set. Returns the list that runs as it is opened. */
GbsScript *kit_chest(const ScriptWriter *writer, GbsActor *chest, GbsScript *script, const char *flag);
/* Something that `owner` has lost. It lies there until it is picked up, which sets `flag`. */
void kit_loose_item(const ScriptWriter *writer, GbsActor *actor, const StoryThing *item,
                    const StoryThing *owner, const char *flag);
void kit_add_heart(const ScriptWriter *writer, GbsScript *script);

/* Returns the list of a cutscene that plays once, as the scene starts. */
GbsScript *kit_play_once(GbsScene *scene, const char *heading, const char *seen);

/* Pans to put the actor in the upper half of the screen, clear of the text box; and back to the player. */
void kit_look_at(GbsScript *script, const GbsActor *actor);
void kit_look_back(GbsScript *script, const GbsScene *scene);

/* Walks an actor round a room's walls, spots and gates, and round a bystander if there is one and the
 * way is wide enough. */
void kit_walk(const ScriptWriter *writer, GbsScript *script, int room, const char *actor, TilePoint from,
              TilePoint to, const TilePoint *bystander);
/* Moves an actor to open floor a few steps from the player, where a text box will not hide it. */
void kit_take_the_stage(const ScriptWriter *writer, int room, GbsActor *actor, TilePoint player);
/* Where a scene is played in a room: open floor that one screen shows clear of the text box. The first mark
 * is the hero's, and `wings` is where actors enter and leave. */
typedef struct {
    TilePoint camera, wings, marks[PLOT_MOST_ON_STAGE + 1];
    int awkwardness; /* 0 where all are just where they should be */
} StageMarks;
StageMarks kit_find_marks(const ScriptWriter *writer, int room);
/* The same with the second mark where a link's gate stands, unless a text box would hide that. */
StageMarks kit_find_gate_marks(const ScriptWriter *writer, int room, int link);
GbsDirection kit_towards(TilePoint from, TilePoint to);
/* The changes of scene in a scene's scripts, to `target` unless that is NULL. The caller frees it. */
GPtrArray *kit_find_switches(const GbsScene *scene, const GbsScene *target, bool triggers_only);
/* Makes a change of scene wait until `flag` is set. Returns the list that runs until then. */
GbsScript *kit_divert(GbsEvent *change, const char *flag);
/* Goes to the room's end of a link. */
GbsEvent *kit_arrive(const ScriptWriter *writer, GbsScript *script, int room, int link);
/* Goes to where the player first came into the room. */
GbsEvent *kit_return_to(const ScriptWriter *writer, GbsScript *script, int room);

#endif
