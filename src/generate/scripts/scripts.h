/* The actors, triggers and events of a game, in plain GBS. Each file writes one kind of part, from the plan
 * and the cast; all words come from the story.
 *
 * Scripts keep to three rules, which make a game quick to prove. Flags are only ever set. Scratch variables
 * are zero between scripts. Nothing is random, and nothing depends on time. */
#ifndef GENERATE_SCRIPTS_SCRIPTS_H
#define GENERATE_SCRIPTS_SCRIPTS_H

#include "generate/assemble/game.h"

/* titles.c */
void script_titles(Game *game, GbsScene *logo, GbsScene *title);
void script_ending(Game *game);

/* menu.c: what Start does, and what each room tells it and Select. */
void script_whereabouts(Game *game, int room);
void script_start_menu(Game *game, GbsScript *script);

/* ways.c: exits, gates, nooks and shortcuts. */
void script_ways(Game *game);
/* An actor that stands in a link until the link is opened. */
GbsActor *script_blocker(Game *game, int room, int link, const StoryThing *who);

/* challenges.c */
void script_challenges(Game *game);
/* A hidden actor that looks like the key. */
GbsActor *script_key_display(Game *game, int challenge, GbsScene *scene, TilePoint at);
/* Sets the key's flag, shows `display` during a fanfare, and says where the key is of use. */
void script_give_key(Game *game, GbsScript *script, int challenge, const char *situation,
                     const GbsActor *display);

/* blocks.c, levers.c and chimes.c. Each adds the pieces of a puzzle. */
typedef struct {
    /* For the caller to fill: a list in each piece that can solve the puzzle. The pieces cannot share one by
     * invoking an actor, because GB Studio 4 invokes the wrong one. */
    GbsScript *solved[GBS_MAX_ACTORS];
    const char *rules;      /* the situation that explains it */
    const GbsActor *herald; /* or NULL: its script also runs on entering, until the puzzle is solved */
} FloorPuzzle;

FloorPuzzle script_blocks(Game *game, int challenge);
FloorPuzzle script_levers(Game *game, int challenge);
FloorPuzzle script_chimes(Game *game, int challenge);

/* battle.c: adds the battle's scene, and to `script` the events that go there. */
void script_battle(Game *game, GbsScript *script, int challenge);

/* trial.c: the same for a trial. */
void script_trial(Game *game, GbsScript *script, int challenge);

/* things.c, with cutscenes.c, errands.c and town.c for the longer ones. */
typedef struct {
    Game *game;
    const Thing *thing;
    const ThingCast *cast;
    GbsActor *actor;
} Performer;

void script_things(Game *game);
/* After the things, which act in it. */
void script_opening(Game *game);
void script_thief(const Performer *part);
void script_mentor(const Performer *part);
void script_villain_visit(const Performer *part);
void script_lair(Game *game, int challenge);
void script_fetcher(const Performer *part);
void script_loose_item(const Performer *part);
void script_trader(const Performer *part);
void script_treasure(const Performer *part);
void script_shopkeeper(const Performer *part);
void script_innkeeper(const Performer *part);

#endif
