#include "content/plot/mystery.h"

static bool is_true(const Statement *statement, int culprit) {
    if (statement->kind == STATEMENT_EITHER)
        return culprit == statement->about[0] || culprit == statement->about[1];
    return (culprit == statement->about[0]) == (statement->kind == STATEMENT_ACCUSES);
}

static bool rules_out(const Testimony *testimony, int speaker, int suspect) {
    return is_true(&testimony->statements[speaker], suspect) == (speaker == suspect);
}

int mystery_objection(const Testimony *testimony, int suspect) {
    for (int speaker = 0; speaker < testimony->count; speaker++)
        if (rules_out(testimony, speaker, suspect))
            return speaker;
    return NONE;
}

int mystery_solve(const Testimony *testimony) {
    int found = NONE, count = 0;
    for (int suspect = 0; suspect < testimony->count; suspect++)
        if (mystery_objection(testimony, suspect) == NONE)
            found = suspect, count++;
    return count == 1 ? found : NONE;
}

static bool is_given_away(const Testimony *testimony) {
    for (int speaker = 0; speaker < testimony->count; speaker++) {
        int left = 0;
        for (int suspect = 0; suspect < testimony->count; suspect++)
            left += !rules_out(testimony, speaker, suspect);
        if (left == 1)
            return true;
    }
    return false;
}

/* At least one draw in a hundred will do. */
Testimony mystery_make(Rng *random, int count, int culprit) {
    Testimony testimony = {.count = count};
    do {
        for (int speaker = 0; speaker < count; speaker++) {
            int others[PLOT_MOST_SUSPECTS] = {0};
            for (int i = 1; i < count; i++)
                others[i - 1] = (speaker + i) % count;
            rng_shuffle(random, others, (size_t)count - 1, sizeof *others);
            testimony.statements[speaker] =
                (Statement){(StatementKind)rng_below(random, STATEMENT_KINDS), {others[0], others[1]}};
        }
    } while (mystery_solve(&testimony) != culprit || is_given_away(&testimony));
    return testimony;
}
