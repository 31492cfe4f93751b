/* The classic: a command issued twice or more gets the commonest event of the seconds before its issuings. */
#include "arena/learn/learner.h"

#define WINDOW_MS 1000

static void learn_command(const Teaching *input, uint8_t command, Findings *found) {
    double counts[ARENA_EVENTS] = {0};
    unsigned preceded[ARENA_EVENTS] = {0};
    unsigned issued = 0;
    double total = 0;
    for (const Demonstration *shown = input->shown; shown < input->shown + input->shown_count; shown++) {
        if (shown->command != command)
            continue;
        issued++;
        unsigned seen = 0;
        for (uint32_t at = shown->events_before;
             at-- > learner_oldest(shown->events_before) && input->events[at].ms + WINDOW_MS >= shown->ms;) {
            uint8_t event = input->events[at].event;
            preceded[event] += !(seen >> event & 1);
            seen |= 1U << event;
            counts[event]++;
            total++;
        }
    }
    for (int event = 0; event < ARENA_EVENTS; event++)
        if (learner_refuted(input, rule_make(event, command)))
            counts[event] = 0;
    uint8_t best = learner_best(counts, ARENA_NO_EVENT);
    if (issued < 2 || best == ARENA_NO_EVENT)
        return;
    uint8_t rival = learner_best(counts, best);
    found->list[found->count++] = (Finding){
        .rule = rule_make(best, command),
        .status = FINDING_LEARNED,
        .confidence = counts[best] / total,
        .answers = preceded[best],
        .issued = issued,
        .rival = rival,
        .rival_confidence = rival == ARENA_NO_EVENT ? 0 : counts[rival] / total,
    };
}

void learn_paper(const Teaching *input, Findings *found) {
    for (int index = 0; index < RULE_COMMANDS; index++)
        learn_command(input, rule_commands[index], found);
}
