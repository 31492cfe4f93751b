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

/* The story's words for a situation: with the speaker's face if there is one, or with an icon. */
GbsEvent *kit_say(Game *game, GbsScript *script, const char *situation, StoryFacts facts);
GbsEvent *kit_show(Game *game, GbsScript *script, const StoryThing *icon, const char *situation,
                   StoryFacts facts);
/* A choice between two of the story's phrases. Returns the test of the answer, for gbs_then and gbs_else. */
GbsEvent *kit_ask(Game *game, GbsScript *script, const char *yes, const char *no);

/* The region, place and direction of room `to`, as said in room `from` or, if that is NONE, anywhere. */
StoryFacts kit_whereabouts(const Game *game, int from, int to);
/* The same for the gate to a zone, with the gate and its key. */
StoryFacts kit_gate_facts(const Game *game, int from, int zone);

GbsActor *kit_actor(Game *game, GbsScene *scene, const StoryThing *who, TilePoint at);
void kit_hide_if(GbsActor *actor, const char *flag);
/* Gives a shut chest that shows open once `flag` is set. Returns the list that runs as it is opened. */
GbsScript *kit_chest(Game *game, GbsActor *chest, GbsScript *script, const char *flag);
void kit_add_heart(Game *game, GbsScript *script);

/* Returns the list of a cutscene that plays once, as the scene starts. */
GbsScript *kit_play_once(GbsScene *scene, const char *heading, const char *seen);

/* Pans to put the actor in the upper half of the screen, clear of the text box; and back to the player. */
void kit_look_at(GbsScript *script, const GbsActor *actor);
void kit_look_back(GbsScript *script, const GbsScene *scene);

/* Walks an actor round a room's walls, spots and gates, and round a bystander if there is one and the
 * way is wide enough. */
void kit_walk(const Game *game, GbsScript *script, int room, const char *actor, TilePoint from, TilePoint to,
              const TilePoint *bystander);
/* Moves an actor to open floor a few steps from the player, where a text box will not hide it. */
void kit_take_the_stage(const Game *game, int room, GbsActor *actor, TilePoint player);
GbsDirection kit_towards(TilePoint from, TilePoint to);
/* Goes to the room's end of a link. */
GbsEvent *kit_arrive(const Game *game, GbsScript *script, int room, int link);

#endif
