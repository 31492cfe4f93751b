/* A battle's scenes, which are entered on the scene stack. A foe is part of the background, so each of its
 * poses is a scene, and the flash between two is the blow:
 *
 *     ready <--> wind-up      each plays the turns whose stance has that pose
 *        \        /
 *           hurt              takes the hearts from the foe, and goes back or on
 *            |
 *         victory             the foe runs off, and leaves its prize
 *
 * A pair has the first three twice: together, and then the second foe alone.
 *
 *   battle.c         chooses the rules, and writes how a battle begins and ends
 *   battle_tools.c   which tools the player may have, and the menu
 *   battle_turns.c   the turns
 *   battle_screen.c  the scenes and their meters */
#ifndef GENERATE_CHALLENGES_BATTLE_H
#define GENERATE_CHALLENGES_BATTLE_H

#include "generate/challenges/duel.h"
#include "generate/challenges/kinds.h"

enum { BATTLE_MOST_METERS = 3, BATTLE_POSES = FOE_HURT + 1 };

typedef struct {
    GbsScene *scene;
    FoePose pose;
    int first_round, last_round; /* that it shows */
    GbsActor *hero_meters[BATTLE_MOST_METERS], *foe_meters[BATTLE_MOST_METERS], *uses, *intent;
    GbsActor *obstacles[DUEL_MOST_TOOLS];
} BattleScreen;

typedef struct {
    const ScriptWriter *writer;
    const Variables *variables;
    int index;
    const Challenge *challenge;
    const StoryThing *foe;
    /* Kinds of key: the duel's, then the others that every player has by now, and then those that some have.
     */
    int tools[BLUEPRINT_MOST_KEYS], sure_tool_count, tool_count;
    Duel duel;
    BattleScreen screens[2][BATTLE_POSES];
    GbsScene *victory;
    const char *dealt, *taken, *action; /* scratch variables */
} Battle;

/* battle.c */
void battle_tell(const Battle *battle, GbsScript *script, const char *situation);
void battle_write_opening(const Battle *battle, GbsScript *script, int round);
void battle_write_defeat(const Battle *battle, GbsScript *script);
void battle_write_flight(const Battle *battle, GbsScript *script);
/* What is settled before going to the victory scene. */
void battle_write_win(const Battle *battle, GbsScript *script);

/* battle_tools.c */
void battle_find_tools(Battle *battle);
StoryFacts battle_tool_facts(const Battle *battle, int tool);
const char *battle_move_name(const Battle *battle, int move);
bool battle_has_action(const Battle *battle, DuelAction action);
/* Sets `action`, and leaves the menu's move in the variable "choice". */
void battle_write_menu(const Battle *battle, GbsScript *script);

/* battle_turns.c */
void battle_write_turns(const Battle *battle, const BattleScreen *screen);
void battle_write_hit(const Battle *battle, const BattleScreen *screen);

/* battle_screen.c */
void battle_add_screens(Battle *battle);
/* These use `action` as scratch. */
void battle_show_health(const Battle *battle, const BattleScreen *screen, GbsScript *script);
void battle_show_meters(const Battle *battle, const BattleScreen *screen, GbsScript *script);
const BattleScreen *battle_screen(const Battle *battle, int round, FoePose pose);
void battle_go_to(GbsScript *script, const GbsScene *scene, FoePose pose);

#endif
