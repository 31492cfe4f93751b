/* The rules of a battle, with no pictures or scripts. docs/battles.md explains them.
 *
 * Nothing is random. A battle has rounds: one for each foe of a pair, or each phase of a boss. In a round the
 * foe goes round a cycle of stances, and shows each one before the player chooses. The battle's script is
 * written from duel_resolve, and so has the same rules as the simulated players. */
#ifndef GENERATE_CHALLENGES_DUEL_H
#define GENERATE_CHALLENGES_DUEL_H

#include "blueprint/progression.h"
#include "blueprint/wares.h"

enum {
    DUEL_FIRST_HEARTS = HERO_HEARTS_AT_FIRST,
    DUEL_MOST_HEARTS = 12,
    DUEL_WAKING_HEARTS = 3, /* after a defeat */
    DUEL_TOOL_USES = 2,     /* in a battle, or in each phase of a boss */
    DUEL_MOST_TOOLS = 3,    /* whose obstacles a foe has */
    DUEL_MOST_ROUNDS = 3,
    DUEL_MOST_STANCES = 5,
    DUEL_MOST_TURNS = 200,
    DUEL_LESSONS = 2,       /* battles in which the player is told what to do */
    DUEL_LATE_PERCENT = 66, /* of the quest */
};

/* The variable "turn" counts from BATTLE_ROUND_TURNS times the round: its opening words, and then its cycle.
 */
enum { BATTLE_ROUND_TURNS = 1 + DUEL_MOST_STANCES };

/* In the order of the frames of the sprite "intent". */
typedef enum {
    STANCE_JAB,
    STANCE_SMASH,
    STANCE_OPEN,   /* follows a smash or a feint, and is skipped if that lands */
    STANCE_HIDING, /* it jabs from behind an obstacle */
    STANCE_HURL,   /* it sends an obstacle, which no guard stops */
    STANCE_FEINT,  /* a smash, though the words are those of an opening */
} Stance;

typedef enum {
    DUEL_ATTACK,
    DUEL_GUARD,
    DUEL_STRIKE, /* this and the next two are a tool's own effect */
    DUEL_PUSH,
    DUEL_STUN,
    DUEL_WEAKNESS, /* the tool that the foe cannot stand */
    DUEL_CLEAR,    /* the tool that clears the obstacle of this turn */
} DuelAction;

typedef struct {
    Stance stance;
    int tool; /* that clears its obstacle */
} DuelTurn;

typedef struct {
    int hearts;
    DuelTurn cycle[DUEL_MOST_STANCES];
    int length;
} DuelRound;

typedef struct {
    int rounds, tools;
    int percent; /* of the quest that is behind the player */
    bool is_boss, is_lesson;
} DuelTerms;

typedef struct {
    DuelTerms terms;
    DuelRound rounds[DUEL_MOST_ROUNDS];
} Duel;

/* ---- duel.c: the rules ---- */

typedef struct {
    int dealt, taken;
} DuelOutcome;

/* The foe's blow lands first, so a hero who falls deals nothing. At most one ware changes an outcome. */
DuelOutcome duel_resolve(Stance stance, DuelAction action, unsigned wares);
/* The place in the cycle that follows one. */
int duel_next(const DuelRound *round, int place, DuelOutcome outcome);

static inline bool stance_has_obstacle(Stance stance) {
    return stance == STANCE_HIDING || stance == STANCE_HURL;
}

static inline bool stance_winds_up(Stance stance) {
    return stance == STANCE_SMASH || stance == STANCE_HURL || stance == STANCE_FEINT;
}

static inline bool duel_is_late(const DuelTerms *terms) {
    return terms->is_boss || terms->percent >= DUEL_LATE_PERCENT;
}

static inline bool duel_is_pair(const DuelTerms *terms) {
    return !terms->is_boss && terms->rounds > 1;
}

/* ---- duel_players.c: simple players, none of whom looks ahead ---- */

typedef enum {
    PLAYER_MASHER,        /* always attacks */
    PLAYER_OBEDIENT,      /* does what the words suggest, and attacks when they warn of a jab */
    PLAYER_OBEDIENT_WARY, /* the same, but guards then */
    PLAYER_CAREFUL,       /* goes by the picture, and keeps the tools for what no guard stops */
} DuelPlayer;

/* Moves count as the battle's menu does; tool N is MOVE_TOOL + N. */
enum { MOVE_ATTACK = 1, MOVE_GUARD, MOVE_TOOL };

typedef struct {
    bool won;
    int health; /* that is left */
    uint8_t moves[DUEL_MOST_TURNS];
    int move_count;
} DuelResult;

int duel_choose(DuelPlayer player, const DuelTurn *turn, int uses);
DuelResult duel_play(const Duel *duel, DuelPlayer player, int health, unsigned wares);

/* ---- duel_maker.c ---- */

/* The careful player wins it unhurt with no wares, and the masher loses it with every heart and any wares.
 * So do the obedient players if it is late; otherwise they win it with the first hearts. */
Duel duel_make(Rng *random, const DuelTerms *terms);
/* Fills in which foes come in pairs, and how many phases the villain has. */
void duel_choose_rounds(Blueprint *blueprint, const Progression *progression);
Duel duel_of(const Blueprint *blueprint, const Progression *progression, int challenge);

#endif
