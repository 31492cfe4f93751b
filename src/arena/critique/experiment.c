#include "arena/critique/critique.h"
#include "arena/judge/invent.h"
#include "arena/play/teacher.h"
#include "arena/rules/parse.h"
#include "base/error.h"
#include "base/files.h"
#include "base/pool.h"
#include "base/resource.h"
#include "cartwright/rules.h"

/* The deliberate players have this many games of skill in mind between them, or one each if they are fewer.
 */
#define DESIGNS 50

typedef struct {
    Critique *result;
    ArenaRules working_game;
    ArenaRules designs[DESIGNS];
    int design_count;
    int next_player; /* Atomic. */
    GMutex lock;     /* For the tallies and the verdicts. */
    GHashTable *verdicts;
} Experiment;

static int compare_rules(const void *a, const void *b) {
    return memcmp(a, b, sizeof(ArenaRule));
}

static bool could_score_or_explode(const ArenaRules *rules) {
    for (const ArenaRule *rule = rules->list; rule < rules->list + rules->count; rule++)
        if (rule_points(*rule) || ARENA_VERB(rule->command) == ARENA_SPLIT)
            return true;
    return false;
}

/* Judging is nearly all of the cost, and many players end with the same laws. */
static VerdictKind judge_once(Experiment *lab, ArenaRules rules) {
    if (!could_score_or_explode(&rules))
        return VERDICT_INERT;
    qsort(rules.list, rules.count, sizeof *rules.list, compare_rules);
    g_autoptr(GBytes) key = g_bytes_new(rules.list, rules.count * sizeof *rules.list);
    void *known;
    g_mutex_lock(&lab->lock);
    bool is_known = g_hash_table_lookup_extended(lab->verdicts, key, NULL, &known);
    g_mutex_unlock(&lab->lock);
    if (is_known)
        return GPOINTER_TO_INT(known);
    Verdict found;
    verdict_reach(&found, &rules, VERDICT_USUAL_TERMS);
    g_mutex_lock(&lab->lock);
    g_hash_table_insert(lab->verdicts, g_steal_pointer(&key), GINT_TO_POINTER(found.kind));
    g_mutex_unlock(&lab->lock);
    return found.kind;
}

Reading critique_read(const Findings *found, const ArenaRules *meant, ArenaRule maxim, bool in_force) {
    Reading so_far = READING_NONE;
    for (const Finding *one = found->list; one < found->list + found->count; one++) {
        if (one->rule.command != maxim.command || (in_force && one->status == FINDING_SUSPECTED))
            continue;
        if (rule_equal(one->rule, maxim))
            return READING_RIGHT;
        if (ruleset_find(meant, one->rule) < 0)
            so_far = READING_WRONG;
    }
    return so_far;
}

static Teacher make_player(const Experiment *lab, PlayerSort sort, int number, Rng *dice) {
    Teacher who = teacher_random(dice, 4, 5);
    if (sort == PLAYER_DELIBERATE) {
        who.meant = lab->designs[number % lab->design_count];
        return who;
    }
    who.demonstrations = 3;
    who.seconds = 60;
    who.attention = 0.4;
    who.slips = 0.1;
    who.whims = 0.1;
    who.seeks = false;
    return who;
}

typedef struct {
    const ArenaRules *meant;
    const Findings *found;
    ArenaRules acted_on;
    Reading first_readings[ARENA_MAX_RULES];
} Observer;

static void observe(void *context, ArenaRule maxim) {
    Observer *seen = context;
    if (ruleset_find(&seen->acted_on, maxim) >= 0)
        return;
    seen->first_readings[seen->acted_on.count] = critique_read(seen->found, seen->meant, maxim, false);
    ruleset_add(&seen->acted_on, maxim);
}

static void record(Experiment *lab, CritiqueMeasure measure, PlayerSort sort, int learner, int outcome) {
    g_mutex_lock(&lab->lock);
    lab->result->tallies[measure][sort][learner].outcomes[outcome]++;
    g_mutex_unlock(&lab->lock);
}

static void try_player(Experiment *lab, Session *played, PlayerSort sort, int number, int learner) {
    Rng stream = rng_stream(lab->result->seed, sort == PLAYER_CARELESS ? "careless" : "deliberate");
    Rng dice = rng_fork(&stream, "player", (uint64_t)number);
    Teacher who = make_player(lab, sort, number, &dice);
    const Lesson *taught = &played->taught;
    Observer seen = {.meant = &who.meant, .found = &taught->found};
    who.refutes = sort == PLAYER_DELIBERATE && learner == LEARNER_FALSIFY;
    who.after_showing = observe;
    who.context = &seen;
    session_start(played, (uint16_t)rng_next(&dice), LEVEL_SANDBOX);
    session_act(played, (LessonAct){.sort = ACT_LEARNER, .value = (uint8_t)learner});
    teacher_teach(&who, played, &dice);

    if (seen.acted_on.count) {
        uint32_t maxim = rng_below(&dice, seen.acted_on.count);
        record(lab, MEASURE_FIRST_ACT, sort, learner, seen.first_readings[maxim]);
        record(lab, MEASURE_WHOLE_LESSON, sort, learner,
               critique_read(&taught->found, &who.meant, seen.acted_on.list[maxim], true));
    }
    if (taught->rules.count) {
        ArenaRules amended = lab->working_game;
        ruleset_add(&amended, taught->rules.list[rng_below(&dice, taught->rules.count)]);
        record(lab, MEASURE_ONE_LAW, sort, learner, judge_once(lab, amended));
    }
    record(lab, MEASURE_ALL_LAWS, sort, learner, judge_once(lab, taught->rules));
}

static void *work(void *context) {
    Experiment *lab = context;
    g_autoptr(Pool) memory = pool_new();
    Session *played = pool_one(memory, Session);
    for (int number; (number = g_atomic_int_add(&lab->next_player, 1)) < (int)lab->result->players;)
        for (PlayerSort sort = 0; sort < PLAYER_SORTS; sort++)
            for (int learner = 0; learner < LEARNER_COUNT; learner++)
                try_player(lab, played, sort, number, learner);
    return NULL;
}

void critique_run(Critique *result, unsigned threads) {
    Experiment lab = {.result = result};
    const Resource *game = resource_find("examples/three-colours.rules");
    parse_ruleset((const char *)game->data, game->size, &lab.working_game, &(ParseFault){0});
    lab.design_count = invent_games(lab.designs, (int)MIN(result->players, DESIGNS), &(ArenaRules){0},
                                    result->seed, VERDICT_USUAL_TERMS);
    lab.verdicts = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_mutex_init(&lab.lock);

    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    while (helpers->len + 1 < MIN(threads, result->players))
        g_ptr_array_add(helpers, g_thread_new("critique", work, &lab));
    work(&lab);
    for (unsigned index = 0; index < helpers->len; index++)
        g_thread_join(helpers->pdata[index]);
    g_mutex_clear(&lab.lock);
    g_hash_table_unref(lab.verdicts);
}

cw_files *cw_rules_critique(size_t players, uint64_t seed, unsigned threads, cw_error *error) {
    if (players < 1 || players > CRITIQUE_MOST_PLAYERS) {
        error_format(error, "the critique takes from 1 to %d players of each sort", CRITIQUE_MOST_PLAYERS);
        return NULL;
    }
    Critique result = {.players = players, .seed = seed};
    critique_run(&result, threads ? threads : g_get_num_processors());
    cw_files *files = files_new();
    files_take(files, "critique.txt", critique_text(&result));
    files_take(files, "critique.json", critique_json(&result));
    files_take(files, "critique.svg", critique_plot(&result));
    return files;
}
