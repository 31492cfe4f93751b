#include "generate/challenges/duel.h"

int duel_choose(DuelPlayer player, const DuelTurn *turn, int uses) {
    bool obeys = player != PLAYER_CAREFUL;
    if (player == PLAYER_MASHER || turn->stance == STANCE_OPEN || (obeys && turn->stance == STANCE_FEINT) ||
        (player == PLAYER_OBEDIENT && turn->stance == STANCE_JAB))
        return MOVE_ATTACK;
    if (uses > 0 && (turn->stance == STANCE_HURL || (obeys && turn->stance == STANCE_HIDING)))
        return MOVE_TOOL + turn->tool;
    return MOVE_GUARD;
}

static bool play_round(const DuelRound *round, DuelPlayer player, unsigned wares, int *uses,
                       DuelResult *result) {
    for (int place = 0, hearts = round->hearts; hearts > 0;) {
        if (result->move_count == DUEL_MOST_TURNS)
            return false;
        int move = duel_choose(player, &round->cycle[place], *uses);
        DuelAction action = move == MOVE_ATTACK ? DUEL_ATTACK : move == MOVE_GUARD ? DUEL_GUARD : DUEL_CLEAR;
        DuelOutcome outcome = duel_resolve(round->cycle[place].stance, action, wares);
        result->moves[result->move_count++] = (uint8_t)move;
        result->health = MAX(result->health - outcome.taken, 0);
        if (result->health == 0)
            return false;
        *uses -= move >= MOVE_TOOL;
        hearts -= outcome.dealt;
        place = duel_next(round, place, outcome);
    }
    return true;
}

DuelResult duel_play(const Duel *duel, DuelPlayer player, int health, unsigned wares) {
    DuelResult result = {.won = true, .health = health};
    for (int round = 0, uses = 0; round < duel->terms.rounds && result.won; round++) {
        if (round == 0 || duel->terms.is_boss)
            uses = DUEL_TOOL_USES + wares_have(wares, WARE_BELT);
        result.won = play_round(&duel->rounds[round], player, wares, &uses, &result);
    }
    return result;
}
