/* Every learner's F1 on the shared lessons and with our own teacher, and the cost of an update after an hour.
 * The learners' constants were chosen on shared lessons 1 to 25 only. */
#include "support/lessons.h"
#include "support/paths.h"

#include <stdio.h>

#define TEACHERS 200
/* The teachers in turn before this one were used to choose constants. */
#define FIRST_UNSEEN_IN_TURN 1000
#define TEACHERS_IN_TURN 1000
#define UPDATES 20

static void print_score(LessonsScore score) {
    printf("  %5.3f (%3.0f%%)", lessons_f1(score), 100.0 * score.exact / score.lessons);
}

/* An hour in which teacher follows teacher, each with five maxims, and none of the rules ever comes into
 * force to relieve them. */
static void teach_for_an_hour(Session *played) {
    Rng dice = rng_stream(1, "hour");
    session_start(played, 1, LEVEL_SANDBOX);
    Lesson *taught = &played->taught;
    Teacher who = {0};
    uint32_t busy_until = 0;
    int pending = -1;
    Bot driver = bot_make(BOT_RANDOM, 1);
    for (uint32_t seen = 0; played->steps < 3600 * ARENA_STEPS_PER_SECOND; session_step(played)) {
        if (played->steps % (120 * ARENA_STEPS_PER_SECOND) == 0)
            who = teacher_random(&dice, 5, 0);
        played->buttons = bot_buttons(&driver, &played->arena, &taught->rules);
        if (pending >= 0 && played->steps >= busy_until) {
            lesson_add_act(taught,
                           (LessonAct){ACT_COMMAND, (uint8_t)pending, .ms = session_ms(played->steps)});
            pending = -1;
        }
        for (; seen < taught->event_count; seen++)
            for (int maxim = 0; maxim < who.meant.count && pending < 0; maxim++)
                if (who.meant.list[maxim].event == taught->events[seen].event && rng_percent(&dice, 60)) {
                    pending = who.meant.list[maxim].command;
                    busy_until = played->steps + (uint32_t)rng_between(&dice, 9, 21);
                }
    }
}

static double update_ms(Lesson *taught, uint8_t learner) {
    taught->learner = learner;
    double start = test_cpu_seconds();
    for (int update = 0; update < UPDATES; update++)
        lesson_learn(taught);
    return (test_cpu_seconds() - start) * 1000 / UPDATES;
}

int main(void) {
    g_autofree Session *hour = g_new(Session, 1);
    teach_for_an_hour(hour);
    printf("F1 over rules (rulesets exactly right). Our teacher: %d lessons each, and %d in turn.\n",
           TEACHERS, TEACHERS_IN_TURN);
    printf("Update: after an hour, with %u events and %u commands.\n\n", hour->taught.event_count,
           hour->taught.act_count);
    printf("%-8s  %-12s  %-12s  %-12s  %-12s  %-12s  %-12s  %s\n", "learner", "2 shown", "3 shown", "5 shown",
           "in turn", "shared 1-25", "shared 26-50", "update");
    for (uint8_t learner = 0; learner < LEARNER_COUNT; learner++) {
        printf("%-8s", learner_names[learner]);
        for (int shown = 2; shown <= 5; shown += shown - 1)
            print_score(lessons_score_taught(learner, shown, TEACHERS));
        print_score(lessons_score_in_turn(learner, FIRST_UNSEEN_IN_TURN, TEACHERS_IN_TURN));
        for (int first = 1; first < LESSONS_SHARED; first += LESSONS_SHARED / 2)
            if (test_shared_path("teaching"))
                print_score(lessons_score_shared(learner, first, first + LESSONS_SHARED / 2 - 1));
            else
                printf("  %-12s", "absent");
        printf("  %.2f ms\n", update_ms(&hour->taught, learner));
    }
    return 0;
}
