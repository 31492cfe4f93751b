#include "generate/challenges/duel.h"

enum { JAB = 1, HURL = 2, SMASH = 3, HIT = 1, BIG_HIT = 2 };

static int blow_of(Stance stance, unsigned wares) {
    if (stance == STANCE_SMASH || stance == STANCE_FEINT)
        return SMASH - wares_have(wares, WARE_HELMET);
    return stance == STANCE_HURL ? HURL : stance == STANCE_OPEN ? 0 : JAB;
}

DuelOutcome duel_resolve(Stance stance, DuelAction action, unsigned wares) {
    int blow = blow_of(stance, wares);
    if (action == DUEL_GUARD)
        return (DuelOutcome){0, stance == STANCE_HURL ? blow - wares_have(wares, WARE_SHIELD) : 0};
    if (stance_has_obstacle(stance))
        return action == DUEL_CLEAR ? (DuelOutcome){HIT, 0} : (DuelOutcome){0, blow};
    switch (action) {
    case DUEL_STRIKE:
        return (DuelOutcome){BIG_HIT, blow};
    case DUEL_PUSH:
        return stance_winds_up(stance) ? (DuelOutcome){0, blow} : (DuelOutcome){HIT, 0};
    case DUEL_STUN:
        return (DuelOutcome){stance_winds_up(stance) ? HIT : 0, 0};
    case DUEL_WEAKNESS:
        return (DuelOutcome){BIG_HIT, 0};
    default:
        if (stance == STANCE_OPEN)
            return (DuelOutcome){wares_have(wares, WARE_BLADE) ? BIG_HIT : HIT, 0};
        return (DuelOutcome){stance == STANCE_JAB ? HIT : 0, blow};
    }
}

int duel_next(const DuelRound *round, int place, DuelOutcome outcome) {
    int next = (place + 1) % round->length;
    return outcome.taken && round->cycle[next].stance == STANCE_OPEN ? (next + 1) % round->length : next;
}
