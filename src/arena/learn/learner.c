#include "arena/learn/learner.h"

const char *const learner_names[] = {"bayes", "paper", "tree", "falsify", NULL};
LearnerFunction *const learner_functions[] = {learn_bayes, learn_paper, learn_tree, learn_falsify};

uint16_t learner_events_since(const Teaching *input, uint32_t before, int64_t since_ms) {
    uint16_t seen = 0;
    for (uint32_t at = before; at-- > learner_oldest(before) && input->events[at].ms >= since_ms;)
        seen |= (uint16_t)(1 << input->events[at].event);
    return seen;
}

uint8_t learner_best(const double scores[ARENA_EVENTS], uint8_t except) {
    uint8_t best = ARENA_NO_EVENT;
    for (int event = 0; event < ARENA_EVENTS; event++)
        if (event != except && scores[event] > (best == ARENA_NO_EVENT ? 0 : scores[best]))
            best = event;
    return best;
}

void finding_write_evidence(TextBuffer *out, const Finding *one) {
    if (one->status == FINDING_PINNED)
        text_buffer_print(out, "pinned%s", one->issued ? "; " : "");
    if (!one->issued)
        return;
    text_buffer_print(out, "%.0f%% sure; explains %u of %u; ", 100 * one->confidence, one->answers,
                      one->issued);
    if (one->rival == ARENA_NO_EVENT) {
        text_buffer_print(out, "no rival");
        return;
    }
    text_buffer_print(out, "rival ");
    rule_write_event(out, one->rival);
    text_buffer_print(out, " %.0f%%", 100 * one->rival_confidence);
}
