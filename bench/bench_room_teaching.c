/* Simulated designers teach every built-in mechanic and some random ones.
 *
 *     bench_room_teaching [FIRST_SEED [COUNT [SLIP_PERCENT]]]
 *
 * The learner's constants were chosen on seeds from 1001 on. */
#include "base/resource.h"
#include "base/text.h"
#include "content/library/library.h"
#include "pack_tools/mechanic_sample.h"
#include "support/paths.h"
#include "support/random_mechanic.h"
#include "support/room_teacher.h"
#include "teach/judge.h"

#include <stdio.h>

enum { PUZZLES = 8, TEACHERS_OF_A_BUILT_IN = 3 };

typedef struct {
    int lessons, exact, rooms_alike, questions, slips, demonstrations;
    GArray *per_rule, *updates;
} Tally;

static void add(Tally *tally, const char *name, const char *text, const TeachingResult *result) {
    double per_rule = (double)result->demonstrations / result->rules;
    tally->lessons++;
    tally->exact += result->rooms_alike == UNSEEN_ROOMS;
    tally->rooms_alike += result->rooms_alike;
    tally->questions += result->questions;
    tally->slips += result->slips;
    tally->demonstrations += result->demonstrations;
    g_array_append_val(tally->per_rule, per_rule);
    g_array_append_vals(tally->updates, result->update_seconds, (guint)result->demonstrations);
    if (result->rooms_alike < UNSEEN_ROOMS)
        printf("%s: %d of %d rooms alike after %d demonstrations, %d of them slips\n%slearned:\n%s\n\n", name,
               result->rooms_alike, UNSEEN_ROOMS, result->demonstrations, result->slips, text,
               result->learned);
}

static int compare_numbers(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) - (*(const double *)one < *(const double *)other);
}

static double quantile(GArray *numbers, double share) {
    g_array_sort(numbers, compare_numbers);
    return g_array_index(numbers, double, (guint)(share * (numbers->len - 1)));
}

static Tally tally_new(void) {
    return (Tally){.per_rule = g_array_new(false, false, sizeof(double)),
                   .updates = g_array_new(false, false, sizeof(double))};
}

static void report(const char *name, Tally *tally) {
    printf("%s: %d of %d lessons alike in every unseen room; %.1f%% of rooms alike\n", name, tally->exact,
           tally->lessons, 100.0 * tally->rooms_alike / (tally->lessons * UNSEEN_ROOMS));
    printf("  demonstrations a rule: median %.1f, worst %.1f; of %d, %d were answers and %d slips\n",
           quantile(tally->per_rule, 0.5), quantile(tally->per_rule, 1), tally->demonstrations,
           tally->questions, tally->slips);
    printf("  an update: median %.1f ms, 99%% within %.1f, worst %.1f\n",
           1000 * quantile(tally->updates, 0.5), 1000 * quantile(tally->updates, 0.99),
           1000 * quantile(tally->updates, 1));
    g_array_unref(tally->per_rule);
    g_array_unref(tally->updates);
}

static void teach_built_in(Tally *tally, const Library *library, const Mechanic *mechanic, uint64_t seed,
                           int slips) {
    g_autoptr(Pool) memory = pool_new();
    const Mechanic *truth = mechanic_combine(memory, mechanic, NULL, NULL);
    Solver *solver = solver_new(memory);
    Board puzzles[PUZZLES];
    for (int i = 0; i < PUZZLES; i++) {
        MechanicSample sample;
        mechanic_sample(library, solver, truth, 2 + i % (PUZZLES / 2), seed + (uint64_t)i, &sample);
        puzzles[i] = sample.board;
    }
    for (uint64_t i = 0; i < TEACHERS_OF_A_BUILT_IN; i++) {
        TeachingResult result = teach_room(memory, truth, puzzles, PUZZLES, slips, seed + i);
        add(tally, mechanic->name, "", &result);
    }
}

/* A lesson with the mechanic's things, whose rules are written out. It has none of the "lay" lines. */
static RoomLesson *written_lesson(Pool *memory, const Mechanic *mechanic) {
    g_autoptr(RoomLesson) lesson = room_lesson_new();
    g_autoptr(json_t) root = json_deep_copy(lesson->root);
    for (int i = BUILT_IN_THINGS; i < mechanic->thing_count; i++)
        json_array_append_new(json_object_get(root, "things"),
                              json_string(thing_format(memory, mechanic, i)));
    const Resource *file = resource_find(mechanic->file);
    json_t *rules = json_array();
    for (char **line = text_lines(memory, file->data, file->size, file->name, NULL); *line; line++)
        if (g_str_has_prefix(*line, "when") || g_str_has_prefix(*line, "goal every"))
            json_array_append_new(rules, json_string(*line));
    json_array_append_new(json_object_get(root, "steps"), json_pack("{so}", "rules", rules));
    return room_lesson_load(lesson, root, NULL) ? g_steal_pointer(&lesson) : NULL;
}

static void judge_built_in(const Library *library) {
    int judged = 0, games = 0;
    double worst = 0;
    for (int i = 0; i < library->mechanic_count; i++) {
        g_autoptr(Pool) memory = pool_new();
        g_autoptr(RoomLesson) lesson = written_lesson(memory, library->mechanics[i]);
        double start = test_cpu_seconds();
        judged += room_lesson_judge(lesson, library)->room_count == JUDGED_ROOMS;
        worst = MAX(worst, test_cpu_seconds() - start);
        cw_error error = {"it was not proved"};
        cw_blueprint *blueprint = pool_adopt(memory, cw_room_lesson_blueprint(lesson, 1, &error),
                                             (GDestroyNotify)cw_blueprint_free);
        cw_generator *generator = blueprint ? pool_adopt(memory, cw_generator_for(blueprint, NULL, &error),
                                                         (GDestroyNotify)cw_generator_free)
                                            : NULL;
        cw_game *game = generator ? cw_generate_from(generator, blueprint, &error) : NULL;
        if (game && cw_game_prove(game) == CW_VERDICT_PROVED)
            games++;
        else
            printf("%s has no game: %s\n", library->mechanics[i]->name, error.message);
        cw_game_free(game);
    }
    printf("From the rules alone of %d built-in mechanics, the judge makes all its rooms for %d, in %.1f s "
           "at worst; %d become proved games\n",
           library->mechanic_count, judged, worst, games);
}

int main(int count, char **arguments) {
    uint64_t first = count > 1 ? g_ascii_strtoull(arguments[1], NULL, 10) : 1;
    uint64_t randoms = count > 2 ? g_ascii_strtoull(arguments[2], NULL, 10) : 100;
    int slips = count > 3 ? (int)g_ascii_strtoll(arguments[3], NULL, 10) : 10;
    g_autoptr(Library) library = library_read(NULL, 0, false);
    Tally built_in = tally_new(), random = tally_new();
    for (int i = 0; i < library->mechanic_count; i++)
        teach_built_in(&built_in, library, library->mechanics[i], first, slips);
    for (uint64_t seed = first; seed < first + MAX(randoms, 1); seed++) {
        g_autoptr(Pool) memory = pool_new();
        const char *text = NULL;
        const Mechanic *truth = random_mechanic(memory, seed, &text);
        TeachingResult result = teach_room(memory, truth, NULL, 0, slips, seed);
        add(&random, pool_printf(memory, "seed %" G_GUINT64_FORMAT, seed), strstr(text, "when"), &result);
    }
    report("Built-in mechanics", &built_in);
    report("Random mechanics", &random);
    judge_built_in(library);
    return 0;
}
