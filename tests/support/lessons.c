#include "support/lessons.h"

#include "arena/rules/parse.h"
#include "support/paths.h"

const char lessons_three_colours[] = "if collision(player, green) then split(red)\n"
                                     "if collision(player, green) then attract(blue)\n"
                                     "if collision(player, green) then teleport(green)\n"
                                     "if collision(player, red) then kill(red)\n"
                                     "if collision(player, red) then reward()\n"
                                     "if collision(player, blue) then punish()\n";

ArenaRules lessons_rules(const char *text) {
    ArenaRules rules;
    ParseFault fault;
    if (!parse_ruleset(text, strlen(text), &rules, &fault))
        g_error("line %d: %s", fault.line, fault.message);
    return rules;
}

void lessons_count(LessonsScore *score, const ArenaRules *found, const ArenaRules *meant) {
    int right = ruleset_shared(found, meant);
    score->lessons++;
    score->exact += right == found->count && right == meant->count;
    score->right += right;
    score->found += found->count;
    score->meant += meant->count;
}

double lessons_f1(LessonsScore score) {
    return 2.0 * score.right / (score.found + score.meant);
}

LessonsScore lessons_score_shared(uint8_t learner, int first, int last) {
    LessonsScore score = {0};
    for (int number = first; number <= last; number++) {
        g_autofree char *log_name = g_strdup_printf("teaching/%03d.jsonl", number);
        g_autofree char *rules_name = g_strdup_printf("teaching/%03d.rules", number);
        cw_error error;
        g_autoptr(cw_lesson) log = cw_lesson_open(test_shared_path(log_name), &error);
        g_autoptr(cw_rules) meant = log ? cw_rules_open(test_shared_path(rules_name), &error) : NULL;
        g_autoptr(cw_rules) found = meant ? cw_lesson_learn(log, learner_names[learner], &error) : NULL;
        if (!found)
            g_error("%s", error.message);
        lessons_count(&score, &found->set, &meant->set);
    }
    return score;
}

static void score_teacher(LessonsScore *score, uint8_t learner, int number, Teacher who, Rng *dice) {
    g_autofree Session *played = g_new(Session, 1);
    who.refutes = learner == LEARNER_FALSIFY;
    session_start(played, (uint16_t)number, LEVEL_SANDBOX);
    session_act(played, (LessonAct){.sort = ACT_LEARNER, .value = learner});
    ArenaRules shown = teacher_teach(&who, played, dice);
    lessons_count(score, &played->taught.rules, &shown);
}

LessonsScore lessons_score_taught(uint8_t learner, int demonstrations, int teachers) {
    LessonsScore score = {0};
    for (int number = 0; number < teachers; number++) {
        Rng dice = rng_stream((uint64_t)number, "teacher");
        score_teacher(&score, learner, number, teacher_random(&dice, 5, demonstrations), &dice);
    }
    return score;
}

LessonsScore lessons_score_in_turn(uint8_t learner, int first, int teachers) {
    LessonsScore score = {0};
    for (int number = first; number < first + teachers; number++) {
        Rng dice = rng_stream((uint64_t)number, "teacher in turn");
        score_teacher(&score, learner, number, teacher_in_turn(&dice), &dice);
    }
    return score;
}
