/* Runs the lint and the proof, and gathers what they find into one list. */
#include "base/error.h"
#include "check/play.h"
#include "check/silence.h"
#include "playtest/know/subject.h"

#include <string.h>

void cw_check_options_init(cw_check_options *options) {
    *options = (cw_check_options){.size = sizeof *options, .effort = 1};
}

static const json_t *record_of(const GbsPlace *place) {
    return place->custom_event ? place->custom_event->source
           : place->actor      ? place->actor->source
           : place->trigger    ? place->trigger->source
           : place->scene      ? place->scene->source
                               : NULL;
}

/* NULL when the finding is silenced. */
static CheckEntry *add(cw_check_report *report, const cw_check_options *options, const LintFinding *found) {
    if (silence_covers(report->project, options->ignored, found->code, &found->place)) {
        report->silenced++;
        return NULL;
    }
    const char *where = pool_adopt(report->memory, gbs_place_describe(&found->place), g_free);
    CheckEntry *entry = pool_append(report->memory, report->entries, report->count);
    *entry = (CheckEntry){
        .finding = {found->code, found->severity, found->place.scene ? found->place.scene->id : NULL,
                    where[0] ? where : "project", found->problem, found->fix},
        .shown = found->shown,
        .x = found->x,
        .y = found->y,
        .unused = found->unused,
        .cause = found->cause,
        .place = found->place,
        .record = record_of(&found->place),
    };
    return entry;
}

static void add_plain(cw_check_report *report, const cw_check_options *options, const char *code,
                      cw_severity severity, const GbsScene *scene, const char *problem, const char *fix) {
    add(report, options,
        &(LintFinding){code, severity, {.scene = scene}, problem, fix, scene, -1, -1, NULL, NULL});
}

static void add_proof(cw_check_report *report, const cw_check_options *options) {
    static const cw_verdict verdicts[] = {[PROOF_PROVED] = CW_VERDICT_PROVED,
                                          [PROOF_REFUTED] = CW_VERDICT_REFUTED,
                                          [PROOF_UNKNOWN] = CW_VERDICT_UNKNOWN};
    const Proof *proof = report->proof;
    report->verdict = verdicts[proof->verdict];
    report->summary = proof->summary;
    for (int i = 0; i < proof->fault_count; i++) {
        const ProofFault *fault = &proof->faults[i];
        /* Without a goal, a place with no way out may well be the ending. */
        cw_severity severity = fault->kind == PROOF_NO_WAY_OUT ? CW_SEVERITY_WARNING : CW_SEVERITY_ERROR;
        CheckEntry *entry = add(report, options,
                                &(LintFinding){fault->code, severity, fault->place, fault->message, "",
                                               fault->place.scene, fault->x, fault->y, NULL, NULL});
        if (entry && fault->route) {
            entry->route = fault->route;
            entry->witness = pool_printf(report->memory, "%s-%d", fault->code, i + 1);
        }
    }
    for (int i = 0; i < proof->unreachable_scene_count; i++) {
        const GbsScene *scene = proof->unreachable_scenes[i];
        if (!report->unreachable[scene->index])
            add_plain(report, options, "unreachable-scene", CW_SEVERITY_WARNING, scene,
                      "Scene changes lead here, but no player can set one off.",
                      "Look at the walls and the conditions in front of them.");
        report->unreachable[scene->index] = true;
    }
}

static const CheckEntry *find_entry(const cw_check_report *report, const char *code) {
    for (int i = 0; i < report->count; i++)
        if (strcmp(report->entries[i].finding.code, code) == 0)
            return &report->entries[i];
    return NULL;
}

static void pulse(const void *data) {
    const cw_check_options *options = data;
    if (options->on_progress)
        options->on_progress("proving", options->progress_data);
}

static void prove(cw_check_report *report, const cw_check_options *options) {
    const GbsProject *project = report->project;
    if (options->lint_only || gbs_supports(project, GBS_MODERN_ENGINE)) {
        report->summary = options->lint_only
                              ? "The proof was not asked for."
                              : pool_printf(report->memory,
                                            "Only 1.x projects can be proved, and this one is in format %s.",
                                            project->version);
        return;
    }
    if (find_entry(report, "unknown-event")) {
        report->summary =
            "A plugin's event cannot be modelled. Silence unknown-event to prove the game without it.";
        return;
    }
    cw_error why;
    Proof *proof = proof_run(
        project, &(ProofOptions){.goal = report->goal, .effort = options->effort, .pulse = {pulse, options}},
        &why);
    report->proof = pool_adopt(report->memory, proof, (GDestroyNotify)proof_free);
    if (proof) {
        add_proof(report, options);
        return;
    }
    report->summary = pool_printf(report->memory, "The project cannot be built: %s", why.message);
    if (cw_check_count(report, CW_SEVERITY_ERROR) + (size_t)report->silenced == 0)
        add_plain(report, options, "cannot-build", CW_SEVERITY_ERROR, NULL,
                  pool_strdup(report->memory, why.message), "");
}

/* Without a proof, a goal that the lint cannot get to is out of reach all the same. */
static void judge_by_lint(cw_check_report *report, const cw_check_options *options, const LintResult *lint) {
    if (report->proof || !report->goal || lint->reachable[report->goal->index])
        return;
    bool linked = lint->linked[report->goal->index];
    report->verdict = CW_VERDICT_REFUTED;
    report->summary = linked ? "Walls or conditions bar every way to the goal."
                             : "No chain of scene changes leads to the goal.";
    add_plain(report, options, "goal-unreachable", CW_SEVERITY_ERROR, report->goal, report->summary,
              linked ? "Mend what is walled off, and the branches that never run."
                     : "Add one, or mend those that are broken.");
}

/* A win on the ROM proves nothing about softlocks, and a failure nothing at all, so the verdict stays
 * unknown. */
static void play_the_export(cw_check_report *report, const cw_check_options *options) {
    const GbsProject *project = report->project;
    if (options->lint_only || !gbs_supports(project, GBS_MODERN_ENGINE) ||
        report->verdict != CW_VERDICT_UNKNOWN)
        return;
    const CheckPlay *play = report->play =
        report->goal ? check_play(report->memory, project, report->goal, options) : NULL;
    if (play && play->rom)
        report->summary = play->summary;
    else if (play || (!report->goal && subject_exports(report->memory, project)[0]))
        report->summary =
            pool_printf(report->memory, "%s %s", report->summary,
                        play ? play->summary : "Name a goal to have the ROM in build/rom played.");
    for (int i = 0; play && i < play->fault_count; i++) {
        CheckEntry *entry = add(report, options, &play->faults[i].finding);
        if (entry) {
            entry->route = play->faults[i].route;
            entry->witness = pool_printf(report->memory, "%s-%d", entry->finding.code, i + 1);
        }
    }
}

/* Many unused scenes or scripts are left over from a template, or kept for later. They become one finding. */
static void merge_unused(cw_check_report *report, const char *code, const char *problem, const char *noun,
                         const char *fix) {
    enum { FEWEST_MERGED = 3 };
    CheckEntry *kept = pool_array(report->memory, CheckEntry, (size_t)report->count), *first = NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0, merged = 0;
    for (int i = 0; i < report->count; i++) {
        const CheckEntry *entry = &report->entries[i];
        bool merges = entry->unused && strcmp(entry->finding.code, code) == 0;
        if (!merges || !first)
            kept[count++] = *entry;
        if (!merges)
            continue;
        first = first ? first : &kept[count - 1];
        g_string_append_printf(names, "%s\"%s\"", merged++ ? ", " : "", entry->unused);
    }
    if (merged < FEWEST_MERGED)
        return;
    first->finding.problem = pool_printf(report->memory, "%s %d %s: %s.", problem, merged, noun, names->str);
    first->finding.fix = fix;
    report->entries = kept;
    report->count = count;
}

static void put_errors_first(cw_check_report *report) {
    CheckEntry *sorted = pool_array(report->memory, CheckEntry, (size_t)report->count);
    int count = 0;
    for (cw_severity severity = CW_SEVERITY_ERROR; severity <= CW_SEVERITY_WARNING; severity++)
        for (int i = 0; i < report->count; i++)
            if (report->entries[i].finding.severity == severity)
                sorted[count++] = report->entries[i];
    report->entries = sorted;
}

typedef struct {
    int first, others;
    const GbsScene **scenes;
    int scene_count;
} Repeats;

static void note_repeat(cw_check_report *report, Repeats *repeats, const GbsScene *scene) {
    repeats->others++;
    if (scene && (repeats->scene_count == 0 || repeats->scenes[repeats->scene_count - 1] != scene))
        *pool_append(report->memory, repeats->scenes, repeats->scene_count) = scene;
}

static void describe_repeats(cw_check_report *report, const Repeats *repeats) {
    cw_finding *finding = &report->entries[repeats->first].finding;
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < repeats->scene_count; i++) {
        g_autofree char *title = gbs_scene_title(repeats->scenes[i]);
        g_string_append_printf(names, "%s\"%s\"", i ? ", " : ", in ", title);
    }
    finding->problem = pool_printf(report->memory, "%s The same holds for %d more%s.", finding->problem,
                                   repeats->others, names->str);
}

/* One deleted sprite, or one slip in a prefab, is one finding. The first stays, so errors must come first. */
static void merge_repeats(cw_check_report *report) {
    g_autoptr(GHashTable) by_cause = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Repeats *all = pool_array(report->memory, Repeats, (size_t)report->count);
    int count = 0;
    for (int i = 0; i < report->count; i++) {
        const CheckEntry *entry = &report->entries[i];
        g_autofree char *key =
            entry->cause ? g_strjoin("\n", entry->cause, entry->finding.problem, NULL) : NULL;
        Repeats *repeats = key ? g_hash_table_lookup(by_cause, key) : NULL;
        if (repeats) {
            note_repeat(report, repeats, entry->place.scene);
            continue;
        }
        all[count].first = count;
        if (key)
            g_hash_table_insert(by_cause, g_steal_pointer(&key), &all[count]);
        report->entries[count++] = *entry;
    }
    report->count = count;
    for (int i = 0; i < count; i++)
        if (all[i].others > 0)
            describe_repeats(report, &all[i]);
}

cw_check_report *cw_check(const cw_project *project, const cw_check_options *given, cw_error *error) {
    cw_check_options options;
    cw_check_options_init(&options);
    if (given)
        memcpy(&options, given, MIN(given->size, sizeof options));
    const GbsScene *goal = options.goal ? gbs_resolve_scene(project, options.goal, error)
                                        : gbs_find_scene(project, project->settings.ending_scene_id);
    if ((options.goal && !goal) || !silence_validate(options.ignored, error))
        return NULL;

    Pool *memory = pool_new();
    cw_check_report *report = pool_one(memory, cw_check_report);
    *report = (cw_check_report){.memory = memory,
                                .project = project,
                                .goal = goal,
                                .verdict = CW_VERDICT_UNKNOWN,
                                .unreachable = pool_array(memory, bool, (size_t)project->scene_count)};
    LintResult lint = lint_project(memory, project);
    for (int i = 0; i < lint.count; i++)
        add(report, &options, &lint.findings[i]);
    for (int i = 0; i < project->scene_count; i++)
        report->unreachable[i] = !lint.reachable[i];
    prove(report, &options);
    judge_by_lint(report, &options, &lint);
    play_the_export(report, &options);
    merge_unused(report, "unreachable-scene", "No chain of scene changes leads to", "scenes",
                 "Link those that belong in the game, and delete the rest.");
    merge_unused(report, "unused-script", "No scene calls", "custom scripts",
                 "Call those that belong in the game, and delete the rest.");
    put_errors_first(report);
    merge_repeats(report);
    return report;
}

void cw_check_free(cw_check_report *report) {
    if (report)
        pool_free(report->memory);
}

cw_verdict cw_check_verdict(const cw_check_report *report) {
    return report->verdict;
}

const cw_finding *cw_check_finding(const cw_check_report *report, size_t index) {
    return index < (size_t)report->count ? &report->entries[index].finding : NULL;
}

size_t cw_check_count(const cw_check_report *report, cw_severity severity) {
    size_t count = 0;
    for (int i = 0; i < report->count; i++)
        count += report->entries[i].finding.severity == severity;
    return count;
}

const char *check_verdict_name(cw_verdict verdict) {
    return verdict == CW_VERDICT_PROVED ? "proved" : verdict == CW_VERDICT_REFUTED ? "refuted" : "unknown";
}

const char *check_severity_name(cw_severity severity) {
    return severity == CW_SEVERITY_ERROR ? "error" : "warning";
}
