/* The rules of a battle. Nothing is random: a foe goes round a cycle of stances and shows each one before the
 * player chooses, so a battle is a small puzzle. Every foe can be beaten with no upgrades and without knowing
 * its weakness. scripts/battle.c writes these same rules as events. */
#ifndef GENERATE_PUZZLES_DUEL_H
#define GENERATE_PUZZLES_DUEL_H

#include "base/rng.h"

typedef enum { STANCE_READY, STANCE_WINDUP, STANCE_OPEN, STANCE_GUARDING, STANCE_COUNT } Stance;
typedef enum { MOVE_ATTACK, MOVE_GUARD, MOVE_WRONG_TOOL, MOVE_RIGHT_TOOL, MOVE_COUNT } Move;

enum { DUEL_HERO_HEARTS = 6, DUEL_MOST_HEARTS = 12, DUEL_MOST_STANCES = 5, DUEL_MOST_TURNS = 24 };

/* Hearts lost, by the foe's stance. A blade adds 1 to an attack that lands, and a shield makes guarding free.
 */
typedef struct {
    int dealt[MOVE_COUNT];
    int taken, taken_on_guard;
} StanceRule;

extern const StanceRule DUEL_RULES[STANCE_COUNT];

typedef struct {
    int hearts;
    Stance stances[DUEL_MOST_STANCES];
    int stance_count;
    Move solution[DUEL_MOST_TURNS]; /* a shortest win with no upgrades */
    int turn_count;
} Duel;

/* The foe gets `hearts`, or as many as leave it beatable. It guards only if the player has tools. */
Duel duel_make(rng *random, int hearts, bool tools);

#endif
