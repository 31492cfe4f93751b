/* Who and what is in the game: where the actors stand, who plays every part, and the songs. */
#ifndef GENERATE_CAST_CAST_H
#define GENERATE_CAST_CAST_H

#include "blueprint/actors.h"
#include "content/text/story.h"
#include "generate/cast/staging.h"

/* So that the hero's hearts fit their meter, and the coins a variable. */
enum { MOST_HEARTS_TO_FIND = 6, MOST_PURSES = 40 };

#define TITLE_SONG "title-song"
#define BATTLE_SONG "battle-song"
#define BOSS_SONG "boss-song"
#define VILLAIN_SONG "villain-song"
#define LAIR_SONG "lair-song"
#define BLIGHT_SONG "blight-song"
#define ENDING_SONG "ending-song"

typedef struct {
    const StoryThing *host; /* the foe or the giver */
    const StoryThing *item; /* of an errand */
    const StoryRiddle *riddle;
} ChallengeCast;

typedef struct {
    const StoryThing *who;  /* or what */
    const StoryThing *gift; /* of a trader who is not the last */
} ActorCast;

/* Arrays are indexed as the blueprint's lists are. */
typedef struct {
    Story *tale;
    const StoryPremise *premise;
    const Staging *staging;
    StoryKey *keys;
    StoryDungeon *dungeons;
    ChallengeCast *challenges;
    ActorCast *actors;
} Cast;

/* actors.c: settles the actors that are given, and adds the rest. */
bool cast_place_actors(Blueprint *blueprint, const Progression *progression, const Staging *staging,
                       cw_error *error);

/* cast.c: fills in every sprite and name that the blueprint leaves out, and gives them as things to draw. */
const Cast *cast_new(Pool *memory, Blueprint *blueprint, const Progression *progression,
                     const Library *library, cw_error *error);

/* songs.c */
bool cast_choose_songs(Blueprint *blueprint, const Library *library, cw_error *error);

#endif
