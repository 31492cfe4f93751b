/* Whatever parses must teach every learner rules that can be read back, and must start to replay. */
#include "arena/api/handles.h"
#include "arena/play/session.h"

#define REPLAYED_STEPS 300

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(cw_lesson) read = cw_lesson_parse(data, size, "fuzz", NULL);
    if (!read)
        return 0;
    for (int learner = 0; learner < LEARNER_COUNT; learner++) {
        g_autoptr(cw_rules) rules = cw_lesson_learn(read, learner_names[learner], NULL);
        g_auto(cw_buffer) text = cw_lesson_explain(read);
        g_autoptr(cw_rules) again = cw_rules_parse(text.data, text.size, "fuzz", NULL);
        g_assert(again && ruleset_f1(&again->set, &rules->set) == 1);
    }
    g_autofree Session *played = g_new(Session, 1);
    for (session_replay(played, &read->taught); played->script && played->steps < REPLAYED_STEPS;)
        session_step(played);
    return 0;
}
