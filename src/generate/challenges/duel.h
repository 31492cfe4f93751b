/* The rules of a battle. Nothing is random: a foe goes round a cycle of stances and shows each one before the
 * player chooses. Answering every stance as it asks always wins, with no upgrades and without knowing the
 * foe's weakness. battle.c writes these same rules as events.
 *
 *   stance   foe's blow   what it asks for
 *   ready    1            attack for 1, or spring its weakness
 *   windup   3            guard, which leaves 1 of the blow (none with the shield)
 *   open     0            attack for 2
 *   hiding   1            it is behind an obstacle, and only that obstacle's key gets through: 2, and no blow
 *
 * In the open a tool hits for 1, and the foe's weakness for 3, once. The blade adds 1 to an attack. */
#ifndef GENERATE_CHALLENGES_DUEL_H
#define GENERATE_CHALLENGES_DUEL_H

#include "generate/scripts/scripts.h"

enum {
    DUEL_HERO_HEARTS = HERO_HEARTS_AT_FIRST,
    DUEL_MOST_HEARTS = 12,
    DUEL_MOST_TOOLS = 3,
    DUEL_MOST_STANCES = 8,
    DUEL_MOST_TURNS = 24,
    DUEL_LIGHT_HIT = 1,
    DUEL_GOOD_HIT = 2,
    DUEL_HEAVY_HIT = 3,
};

typedef enum { STANCE_READY, STANCE_WINDUP, STANCE_OPEN, STANCE_HIDING, STANCE_COUNT } Stance;

/* Moves count as the battle's menu does; tool N is MOVE_TOOL + N. */
enum { MOVE_ATTACK = 1, MOVE_GUARD, MOVE_TOOL };

typedef struct {
    Stance stance;
    int tool; /* that gets at a hiding foe */
} DuelTurn;

typedef struct {
    int hearts;
    DuelTurn cycle[DUEL_MOST_STANCES];
    int cycle_length;
    int solution[DUEL_MOST_TURNS]; /* moves that win with no upgrades */
    int move_count;
} Duel;

extern const int DUEL_BLOWS[STANCE_COUNT];

/* The foe gets `hearts`, or as many as leave it beatable. A boss hides behind the obstacle of every tool, and
 * another foe behind one or two. `weakness` is a tool, if there are any. */
Duel duel_make(Rng *random, int hearts, int tools, int weakness, bool boss);

#endif
