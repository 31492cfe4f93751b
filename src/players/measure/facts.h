/* What measuring and the simulated players know of a game. Only a generated game has challenges. */
#ifndef PLAYERS_MEASURE_FACTS_H
#define PLAYERS_MEASURE_FACTS_H

#include "cartwright/generate.h"
#include "generate/challenges/duel.h"
#include "mechanics/solve/solve.h"
#include "playtest/know/subject.h"

/* Of a variable's new value, or a new scene, to somebody who wants to win. */
typedef enum { WORTH_NOTHING, WORTH_OPTIONAL, WORTH_NEEDED } Worth;

typedef enum { RATED_BOARD, RATED_CHIMES, RATED_RIDDLE, RATED_TRIAL, RATED_BOSS, RATED_BATTLE } RatedKind;

/* A challenge that takes skill. Variables are slots, or NONE. */
typedef struct {
    const char *id, *name;
    const char *kind_name; /* the blueprint's, such as "blocks and ice" */
    RatedKind kind;
    int level; /* of a board, or else NONE */
    int solved, clue;
    const Board *board;
    const Solution *solution;
    Duel duel;
} RatedChallenge;

typedef struct {
    int challenge;  /* of the room, or NONE */
    bool is_room;   /* one that is walked in */
    bool is_arena;  /* it shows the battle or trial of the last room */
    uint16_t gates; /* a bit for each body at which B uses a tool */
    Worth worth;
} SceneFacts;

typedef struct {
    Worth worth;
    bool steers; /* it goes to and fro, and decides which ways are open */
} VariableFacts;

typedef struct {
    const Subject *subject; /* it has knowledge */
    bool is_generated;
    bool runs_on_host; /* this build's compiler made the ROM */
    SceneFacts *scenes;
    VariableFacts *variables;
    RatedChallenge *challenges; /* in the order of the quest */
    int challenge_count;
    int health, battle_turn, tool_uses, hints, notes_played, hero_cell, hero_facing; /* slots, or NONE */
} GameFacts;

/* facts.c. Of a game about which nothing more is known. */
GameFacts *facts_new(Pool *memory, const Subject *subject);

/* generated.c. `game`, whose ROM is the subject's, must outlive the result. */
GameFacts *facts_of_generated(Pool *memory, const Subject *subject, const cw_game *game);
/* Makes the game again from the blueprint.json beside `path`, if there is one. Where that does not give the
 * subject's ROM, `notice` says so. */
GameFacts *facts_find(Pool *memory, const Subject *subject, const char *path, const char **notice);

static inline bool rated_is_fight(const RatedChallenge *challenge) {
    return challenge->kind == RATED_BATTLE || challenge->kind == RATED_BOSS;
}

/* Or else it is played in its room. */
static inline bool rated_has_arena(const RatedChallenge *challenge) {
    return challenge->kind == RATED_BATTLE || challenge->kind == RATED_TRIAL;
}

/* The challenge of a room while it is not solved, or NULL. */
static inline const RatedChallenge *facts_open_challenge(const GameFacts *facts, int room,
                                                         const uint8_t *variables) {
    int index = room == NO_SCENE ? NONE : facts->scenes[room].challenge;
    return index == NONE || variables[facts->challenges[index].solved] ? NULL : &facts->challenges[index];
}

#endif
