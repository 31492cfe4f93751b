/* Battles are drawn at random until the simple players fare as they should. The drawing always ends, because
 * a plain cycle passes: a smash and its opening, or late in the game a feint and its opening. */
#include "generate/challenges/duel.h"

enum { FEINTS_FROM_PERCENT = 45 };
/* Careful play takes at most this many turns for each round, and a few more. */
enum { TURNS_A_ROUND = 6, SPARE_TURNS = 3 };

static void add_stance(DuelRound *round, Stance stance, int tool) {
    round->cycle[round->length++] = (DuelTurn){stance, tool};
}

/* A scene has room for two obstacles, so a foe hides behind two at most, and hurls two at most. */
static void add_threat(DuelRound *round, Rng *random, const DuelTerms *terms, Stance stance) {
    int newest = terms->tools - 1, age = rng_between(random, 0, 1) + (stance == STANCE_HIDING);
    add_stance(round, stance, stance_has_obstacle(stance) ? newest - age % MAX(terms->tools, 1) : 0);
    if (stance == STANCE_SMASH || stance == STANCE_FEINT)
        add_stance(round, STANCE_OPEN, 0);
}

static DuelRound draw_round(Rng *random, const DuelTerms *terms, bool has_partner) {
    bool feints = duel_is_late(terms) || (!terms->is_lesson && terms->percent >= FEINTS_FROM_PERCENT);
    Stance heavy = feints && rng_percent(random, 50) ? STANCE_FEINT : STANCE_SMASH;
    Stance threats[] = {heavy, STANCE_JAB, STANCE_JAB};
    if (terms->tools > 0)
        threats[1] = rng_percent(random, 50) ? STANCE_HURL : STANCE_HIDING;
    const int weights[] = {[STANCE_JAB] = 2,
                           [STANCE_SMASH] = 1,
                           [STANCE_HIDING] = 2 * (threats[1] == STANCE_HURL),
                           [STANCE_HURL] = 2 * (threats[1] == STANCE_HIDING),
                           [STANCE_FEINT] = feints};
    threats[2] = (Stance)rng_weighted(random, weights, G_N_ELEMENTS(weights));
    int count = has_partner ? 2 : rng_between(random, terms->tools > 0 || !duel_is_late(terms) ? 2 : 1, 3);
    rng_shuffle(random, threats, (size_t)count, sizeof *threats);

    DuelRound round = {.hearts = rng_between(random, 3, 4) +
                                 (!has_partner && duel_is_late(terms) && rng_percent(random, 40))};
    if (has_partner || (terms->tools == 0 && !duel_is_late(terms)))
        round.hearts--;
    for (int i = 0; i < count; i++) {
        if (has_partner && threats[i] == heavy)
            add_stance(&round, STANCE_SMASH, 0);
        add_threat(&round, random, terms, threats[i]);
    }
    return round;
}

static bool always_loses(const Duel *duel, DuelPlayer player) {
    for (unsigned wares = 0; wares < 2U << WARE_BELT; wares++)
        if (duel_play(duel, player, DUEL_MOST_HEARTS, wares).health > 0)
            return false;
    return true;
}

static bool repeats_a_round(const Duel *duel) {
    for (int i = 1; i < duel->terms.rounds; i++)
        if (memcmp(duel->rounds[i].cycle, duel->rounds[i - 1].cycle, sizeof duel->rounds[i].cycle) == 0)
            return true;
    return false;
}

static bool is_sound(const Duel *duel) {
    DuelResult careful = duel_play(duel, PLAYER_CAREFUL, 1, 0);
    if (!careful.won || careful.move_count > TURNS_A_ROUND * duel->terms.rounds + SPARE_TURNS ||
        repeats_a_round(duel) || !always_loses(duel, PLAYER_MASHER))
        return false;
    for (DuelPlayer player = PLAYER_OBEDIENT; player <= PLAYER_OBEDIENT_WARY; player++)
        if (duel_is_late(&duel->terms) ? !always_loses(duel, player)
                                       : !duel_play(duel, player, DUEL_FIRST_HEARTS, 0).won)
            return false;
    return true;
}

Duel duel_make(Rng *random, const DuelTerms *terms) {
    Duel duel = {.terms = *terms};
    do {
        for (int i = 0; i < terms->rounds; i++)
            duel.rounds[i] = draw_round(random, terms, i == 0 && duel_is_pair(terms));
    } while (!is_sound(&duel));
    return duel;
}

static int count_earlier_battles(const Blueprint *blueprint, const Progression *progression, int index) {
    const RoomProgress *rooms = progression->rooms;
    const Challenge *challenges = blueprint->challenges;
    int count = 0;
    for (int i = 0; i < blueprint->challenge_count; i++)
        count += challenges[i].needs->weakness &&
                 rooms[challenges[i].room].order < rooms[challenges[index].room].order;
    return count;
}

static DuelTerms terms_of(const Blueprint *blueprint, const Progression *progression, int index) {
    const Challenge *challenge = &blueprint->challenges[index];
    int tools[DUEL_MOST_TOOLS];
    return (DuelTerms){.rounds = challenge->rounds,
                       .tools =
                           progression_tools(progression, blueprint, challenge->room, tools, DUEL_MOST_TOOLS),
                       .percent = progression->rooms[challenge->room].percent,
                       .is_boss = challenge_is_last(challenge),
                       .is_lesson = count_earlier_battles(blueprint, progression, index) < DUEL_LESSONS};
}

void duel_choose_rounds(Blueprint *blueprint, const Progression *progression) {
    enum { PAIR_PERCENT = 30 };
    for (int i = 0; i < blueprint->challenge_count; i++) {
        Challenge *challenge = &blueprint->challenges[i];
        DuelTerms terms = terms_of(blueprint, progression, i);
        int most = !challenge->needs->weakness ? NONE : terms.is_boss ? DUEL_MOST_ROUNDS : 2;
        if (challenge->rounds > most) {
            blueprint_warn(blueprint, LIST_CHALLENGES, i, "\"rounds\" is %s",
                           most == NONE ? "dropped, as it is no battle"
                                        : "now 2, as only the villain has more");
            challenge->rounds = most;
        }
        if (challenge->rounds != NONE || most == NONE)
            continue;
        Rng random = blueprint_stream(blueprint, ASPECT_MAP, &challenge->entry, "rounds");
        bool is_pair = count_earlier_battles(blueprint, progression, i) == DUEL_LESSONS ||
                       (!terms.is_lesson && rng_percent(&random, PAIR_PERCENT));
        challenge->rounds = terms.is_boss ? rng_between(&random, 2, most) : 1 + is_pair;
    }
}

Duel duel_of(const Blueprint *blueprint, const Progression *progression, int challenge) {
    DuelTerms terms = terms_of(blueprint, progression, challenge);
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &blueprint->challenges[challenge].entry, "battle");
    return duel_make(&random, &terms);
}
