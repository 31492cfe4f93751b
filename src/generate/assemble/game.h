/* A game while it is being put together: the plan, and beside each of its parts the scene, cast and variables
 * that play it.
 *
 *   stage.c    invokes a template for each room, and adds the scenes
 *   casting.c  gives keys, challenges and things their sprites, names and variables
 *   arrange.c  places the scenes in the editor
 *   names.c    keeps names apart for GB Studio 4
 *   assets.c   sprite sheets, songs and screens, each added once
 *   ../scripts adds actors, triggers and events
 *
 * Arrays are indexed as the plan's are. A `const char *` flag is the id of a global variable. */
#ifndef GENERATE_ASSEMBLE_GAME_H
#define GENERATE_ASSEMBLE_GAME_H

#include "cartwright/generate.h"
#include "content/template/scenery.h"
#include "content/text/story.h"
#include "content/title/title.h"
#include "gbs/build/build.h"
#include "generate/plan/plan.h"
#include "generate/settings/trials.h"
#include "proof/proof.h"

enum { COINS_IN_A_PURSE = 5 };

typedef struct {
    Scenery *scenery; /* its exits are in the order of the room's links */
    const Template *template;
    const Region *look;             /* the room's region, unless that had no template for it */
    const struct Invocation *drawn; /* NULL unless the template is a drawing */
    GbsScene *scene;
    const char *place; /* what hints call it; no other in the region has that name */
    int spots_taken[SPOT_KIND_COUNT];
} Stage;

typedef struct {
    const StoryThing *gate, *item;
    const char *found;
} KeyCast;

typedef struct {
    const StoryThing *host; /* the foe, the giver or the statue */
    const StoryThing *item; /* of an errand */
    const StoryRiddle *riddle;
    int answer;
    const char *ready; /* the answer was read, the item found, or the villain met */
    const char *done;
    const char *solution; /* in words, for the spoiler */
} ChallengeCast;

typedef struct {
    const StoryThing *who;  /* or what */
    const StoryThing *item; /* that a fetcher wants or a trader gives */
    const char *done;
    const GbsActor *actor;
    const SceneSpot *spot;
} ThingCast;

typedef enum { WARE_SHIELD, WARE_BLADE, WARE_SPYGLASS } Ware;

typedef struct {
    const StoryThing *item;
    int price;
    const char *owned;
} WareCast;

typedef struct {
    int layout;   /* each number chooses and furnishes the drawings anew */
    bool scripts; /* they bring their own */
} DrawingTry;

typedef struct cw_game {
    Pool *memory;
    const Library *library;
    const Region *regions[PLAN_MOST_REGIONS];
    DrawingTry drawing_try;
    int drawn_variables; /* that the drawings' scripts have added */
    bool exact;          /* drawings do not vary */
    const Plan *plan;
    const TrialGame *trials; /* in the order of their challenges */
    Story *tale;
    const StoryPremise *premise;
    TitleScreens screens;
    GbsProject *project;

    Stage *stages;
    KeyCast keys[PLAN_MOST_GATES];
    const char **opened; /* by link; NULL without a lock */
    ChallengeCast *challenges;
    ThingCast *things;

    const char *hearts, *coins;
    WareCast wares[PLAN_MOST_WARES]; /* by Ware; plan_count_wares says how many are sold */
    const char *column, *row;        /* where the player is on the map's grid, from its top left */
    const char *puzzle_state;        /* of the room's levers or chimes; NULL in a game that has neither */
    const char *choice, *scratch[3];
    GbsScene *ending;
    GHashTable *assets;

    cw_rom *rom;
    Proof *proof; /* NULL until it is asked for */
} Game;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_game, cw_game_free)

bool game_stage(Game *game, cw_error *error);
void game_cast(Game *game);
/* Lays the scenes out for the editor: the map, below a row of titles and battles. */
void game_arrange(Game *game);
void game_make_names_distinct(Game *game);

/* A new global variable with that name. */
G_GNUC_PRINTF(2, 3) const char *game_variable(Game *game, const char *format, ...);

/* The kind of spot that a thing stands on. */
SpotKind game_spot_for(ThingKind kind);
/* The next free spot of that kind; stage.c asked for as many as the scripts take. */
const SceneSpot *game_take_spot(Game *game, int room, SpotKind kind);
/* Where a link meets one of its rooms. */
const SceneExit *game_exit(const Game *game, int room, int link);

const GbsAsset *game_sprite(Game *game, const StoryThing *thing);
const GbsAsset *game_avatar(Game *game, const StoryThing *thing);
const GbsAsset *game_song(Game *game, const char *mood);
void game_add_interface(Game *game);
/* A scene with a background of its own, in colour. */
GbsScene *game_add_scenery(Game *game, const char *name, const Scenery *scenery);
/* The same for a screen that is not on the map. */
GbsScene *game_add_screen(Game *game, const char *name, const TitleScreen *screen);

static inline const Region *game_region(const Game *game, int room) {
    return game->regions[plan_zone_of(game->plan, room)->region];
}

static inline const char *game_region_name(const Game *game, int room) {
    return story_region_name(game->tale, game_region(game, room)->name);
}

static inline Rng game_stream(const Game *game, const char *name, int index) {
    Rng stream = rng_stream(game->plan->request.seed, name);
    return rng_fork(&stream, name, (uint64_t)index);
}

#endif
