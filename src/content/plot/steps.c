/* Reading the steps of a beat. It follows who is on stage, so that nobody speaks from the wings and the
 * narrator names only what is drawn. */
#include "content/plot/read.h"

#include <string.h>

enum { MOST_DEPTH = 4, LONGEST_ANSWER = 17, MOST_WALKERS = 3 };

typedef struct {
    const Reader *reader;
    Plot *plot;
    PlotBeat *beat;
    int scene;         /* its place in the beat's steps */
    unsigned on_stage; /* by part */
    int depth;
} Rehearsal;

#define FAULT(rehearsal, ...) reader_fault((rehearsal)->reader, (rehearsal)->beat->id, __VA_ARGS__)

static int read_word(const Reader *reader, const char *key, const char *word, const char *const *words) {
    int index = word_index(word, words);
    if (index < 0)
        reader_fault(reader, key, "%s", word_unknown(reader->library->memory, word, words));
    return index < 0 ? NONE : index;
}

int plot_read_part(const Reader *reader, const Plot *plot, const char *key, const char *name) {
    const char *names[PLOT_MOST_PARTS + 1] = {0};
    for (int part = 0; part < PART_FIRST_ROLE + plot->role_count; part++)
        names[part] = plot_part_name(plot, part);
    int part = read_word(reader, key, name, names);
    if (part == PART_CULPRIT && plot->suspect_count == 0)
        reader_fault(reader, key, "there is no culprit, as the plot has no \"suspects\"");
    return part;
}

int plot_read_flag(const Reader *reader, const Plot *plot, const char *key, const char *name) {
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    int flag = word_index(trimmed, plot->flags);
    if (flag < 0)
        reader_fault(reader, key, "no earlier step sets \"%s\"", trimmed);
    return flag < 0 ? NONE : flag;
}

static int make_flag(const Rehearsal *rehearsal, const char *name) {
    const char **flags = rehearsal->plot->flags;
    int flag = 0;
    while (flags[flag] && !g_str_equal(flags[flag], name))
        flag++;
    if (flag == PLOT_MOST_FLAGS) {
        FAULT(rehearsal, "a plot has at most %d flags", PLOT_MOST_FLAGS);
        return NONE;
    }
    flags[flag] = pool_strdup(rehearsal->reader->library->memory, name);
    return flag;
}

static unsigned suspects_of(const Plot *plot) {
    unsigned suspects = 0;
    for (int i = 0; i < plot->suspect_count; i++)
        suspects |= 1U << plot->suspects[i];
    return suspects;
}

static bool is_on_stage(const Rehearsal *rehearsal, int part) {
    unsigned suspects = suspects_of(rehearsal->plot);
    return (rehearsal->on_stage & 1U << part) ||
           (part == PART_CULPRIT && (rehearsal->on_stage & suspects) == suspects);
}

static int read_part(const Rehearsal *rehearsal, const char *name, bool must_be_there) {
    int part = plot_read_part(rehearsal->reader, rehearsal->plot, rehearsal->beat->id, name);
    if (part != NONE && must_be_there && !is_on_stage(rehearsal, part))
        FAULT(rehearsal, "%s is not in the scene; list them after \"with\", or let them enter", name);
    return MAX(part, 0);
}

static PlotStep read_line(const Rehearsal *rehearsal, const char *text, const char *colon) {
    g_autofree char *speaker = g_strstrip(g_ascii_strdown(text, colon - text));
    PlotStep step = {PLOT_LINE, PART_NARRATOR, .text = colon + 1 + strspn(colon + 1, " \t")};
    if (!*step.text)
        FAULT(rehearsal, "%s has nothing to say", speaker);
    if (!g_str_equal(speaker, "narrator"))
        step.part = read_part(rehearsal, speaker, true);
    for (int part = 0; step.part == PART_NARRATOR && part < PART_FIRST_ROLE + rehearsal->plot->role_count;
         part++) {
        const char *name = plot_part_name(rehearsal->plot, part);
        g_autofree char *mention =
            g_strdup_printf("#(%s%s)[#.]", name, part == LEAD_TREASURE ? "|macguffin" : "");
        if (!is_on_stage(rehearsal, part) && strchr(step.text, '#') &&
            g_regex_match_simple(mention, step.text, 0, 0))
            FAULT(rehearsal, "the narrator mentions #%s#, who is not in the scene", name);
    }
    return step;
}

static bool is_task(const Rehearsal *rehearsal) {
    return rehearsal->beat->waiter != NONE;
}

/* scene PLACE [with PART, PART...] */
static PlotStep read_scene(Rehearsal *rehearsal, char **words) {
    static const char *const PLACES[] = {"here", "home", "source", "lair", NULL};
    PlotStep step = {PLOT_SCENE,
                     .value = read_word(rehearsal->reader, rehearsal->beat->id, words[1], PLACES)};
    if (words[2] && (!g_str_equal(words[2], "with") || !words[3]))
        FAULT(rehearsal, "write a scene as \"scene home with hero, mentor\"");
    for (char **name = words + 3; words[2] && *name; name++)
        step.present |= 1U << read_part(rehearsal, *name, false);
    step.cast = rehearsal->on_stage = step.present;
    rehearsal->scene = rehearsal->beat->steps.count;
    return step;
}

/* PART VERB */
static PlotStep read_action(Rehearsal *rehearsal, char **words) {
    enum { EMOTES = 8 };
    static const char *const VERBS[] = {"gasps",   "wonders",  "beams",     "pauses", "fumes",
                                        "sweats",  "sings",    "snores",    "enters", "leaves",
                                        "appears", "vanishes", "testifies", NULL};
    int verb = MAX(read_word(rehearsal->reader, rehearsal->beat->id, words[1], VERBS), 0);
    PlotStep step = {verb < EMOTES ? PLOT_EMOTE : (PlotStepKind)(PLOT_ENTER + verb - EMOTES), .value = verb};
    bool comes = step.kind == PLOT_ENTER || step.kind == PLOT_APPEAR;
    bool goes = step.kind == PLOT_LEAVE || step.kind == PLOT_VANISH;
    step.part = read_part(rehearsal, words[0], !comes);
    unsigned bit = 1U << step.part;
    if (comes && is_on_stage(rehearsal, step.part))
        FAULT(rehearsal, "%s is in the scene already", words[0]);
    if (step.kind == PLOT_TESTIFY && !(suspects_of(rehearsal->plot) & bit))
        FAULT(rehearsal, "%s is not one of the \"suspects\"", words[0]);
    if (is_task(rehearsal) &&
        (comes || (goes && (step.kind == PLOT_LEAVE || step.part == LEAD_HERO || rehearsal->depth > 0))))
        FAULT(rehearsal,
              "in a beat with \"find\", nobody comes or goes, but the one who is found may vanish");
    rehearsal->on_stage = comes ? rehearsal->on_stage | bit : rehearsal->on_stage & ~(goes ? bit : 0);
    PlotStep *scene = &rehearsal->beat->steps.items[rehearsal->scene];
    scene->cast |= comes ? bit : 0;
    scene->walkers |= step.kind == PLOT_ENTER || step.kind == PLOT_LEAVE ? bit : 0;
    return step;
}

static PlotStep read_effect(const Rehearsal *rehearsal, const char *word) {
    static const char *const EFFECTS[] = {"accuse", "shake", "fanfare", "blight", "restore", NULL};
    int effect = read_word(rehearsal->reader, rehearsal->beat->id, word, EFFECTS);
    PlotStep step = {effect == NONE ? PLOT_SHAKE : (PlotStepKind)(PLOT_ACCUSE + effect), .value = NONE};
    Plot *plot = rehearsal->plot;
    int at = rehearsal->beat->at;
    bool is_certain = rehearsal->depth == 0 && rehearsal->beat->flag == NONE;
    if (step.kind == PLOT_ACCUSE &&
        (plot->suspect_count == 0 || (rehearsal->on_stage & suspects_of(plot)) != suspects_of(plot)))
        FAULT(rehearsal, "\"accuse\" needs \"suspects\", and all of them in the scene");
    if (step.kind == PLOT_ACCUSE)
        step.value = make_flag(rehearsal, "blunder");
    if (step.kind == PLOT_BLIGHT && (at != AT_OPENING || !is_certain))
        FAULT(rehearsal, "\"blight\" belongs in the opening, under no condition");
    if (step.kind == PLOT_RESTORE && ((at != AT_CLIMAX && at != AT_ENDING) || !is_certain))
        FAULT(rehearsal, "\"restore\" belongs at the climax or in the ending, under no condition");
    plot->starts_well |= step.kind == PLOT_BLIGHT;
    if (step.kind == PLOT_RESTORE && at == AT_CLIMAX)
        plot->climax = plot->beat_count;
    return step;
}

static char **split_words(const char *text) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    char **words = g_strsplit_set(lower, " \t,", -1), **kept = words;
    for (char **word = words; *word; word++)
        if (**word)
            *kept++ = *word;
        else
            g_free(*word);
    *kept = NULL;
    return words;
}

static PlotStep read_direction(Rehearsal *rehearsal, const char *text) {
    g_auto(GStrv) words = split_words(text);
    guint count = g_strv_length(words);
    if (count >= 2 && g_str_equal(words[0], "scene")) {
        if (rehearsal->depth == 0 && !is_task(rehearsal))
            return read_scene(rehearsal, words);
        FAULT(rehearsal, "a scene cannot begin inside \"if\" or \"ask\", or in a beat with \"find\"");
    } else if (count == 2) {
        return g_str_equal(words[0], "set") ? (PlotStep){PLOT_SET, .value = make_flag(rehearsal, words[1])}
                                            : read_action(rehearsal, words);
    } else if (count == 1) {
        return read_effect(rehearsal, words[0]);
    } else {
        FAULT(rehearsal, "\"%s\" is no step; a line is written \"mentor: Hello!\"", text);
    }
    return (PlotStep){.kind = PLOT_SHAKE};
}

static void read_list(Rehearsal *rehearsal, json_t *list, PlotSteps *steps);

/* After it, only those are on stage who are there either way. */
static PlotStep read_fork(Rehearsal *rehearsal, json_t *object) {
    static const char *const KEYS[] = {"ask", "if", "then", "else", NULL};
    const Reader *reader = rehearsal->reader;
    Reader fields = {reader->library, reader->pack, reader->file, NULL, NULL};
    reader_take(&fields, object, KEYS);
    json_t *answers = json_object_get(fields.json, "ask");
    json_t *lists[] = {json_object_get(fields.json, "then"), json_object_get(fields.json, "else")};
    PlotStep step = {.kind = answers ? PLOT_ASK : PLOT_IF};
    if (!answers) {
        step.value =
            plot_read_flag(reader, rehearsal->plot, rehearsal->beat->id, reader_name(&fields, "if", ""));
    } else if (json_object_size(answers) != 2 || json_object_size(fields.json) != 1) {
        FAULT(rehearsal, "write a choice as {\"ask\": {\"Yes\": [steps], \"No\": [steps]}}");
        return (PlotStep){.kind = PLOT_SHAKE};
    }
    void *answer = json_object_iter(answers);
    for (int side = 0; answer; side++, answer = json_object_iter_next(answers, answer)) {
        const char *text = step.answers[side] = json_object_iter_key(answer);
        lists[side] = json_object_iter_value(answer);
        if (!*text || (!strchr(text, '#') && g_utf8_strlen(text, -1) > LONGEST_ANSWER))
            FAULT(rehearsal, "the answer \"%s\" must have 1 to %d characters", text, LONGEST_ANSWER);
    }
    unsigned either_way = ~0U;
    for (int side = 0; side < 2; side++) {
        Rehearsal branch = *rehearsal;
        branch.depth++;
        read_list(&branch, lists[side], &step.branches[side]);
        either_way &= branch.on_stage;
    }
    rehearsal->on_stage = either_way;
    return step;
}

static PlotStep read_step(Rehearsal *rehearsal, json_t *value) {
    const char *text = json_string_value(value), *colon = text ? strchr(text, ':') : NULL;
    if (text)
        return colon ? read_line(rehearsal, text, colon) : read_direction(rehearsal, text);
    if (json_is_object(value) && rehearsal->depth < MOST_DEPTH)
        return read_fork(rehearsal, value);
    FAULT(rehearsal, "a step is text in quotes, or an \"ask\" or an \"if\" at most %d deep", MOST_DEPTH);
    return (PlotStep){.kind = PLOT_SHAKE};
}

static void read_list(Rehearsal *rehearsal, json_t *list, PlotSteps *steps) {
    size_t count = json_is_array(list) ? json_array_size(list) : list != NULL;
    for (size_t i = 0; i < count; i++) {
        PlotStep step = read_step(rehearsal, json_is_array(list) ? json_array_get(list, i) : list);
        *pool_append(rehearsal->reader->library->memory, steps->items, steps->count) = step;
    }
}

/* A beat that does not begin with a scene has the hero, and whoever is found, where the hero is. */
void plot_read_steps(const Reader *reader, Plot *plot, PlotBeat *beat, json_t *steps, json_t *again) {
    unsigned at_first = 1U << LEAD_HERO | (beat->waiter == NONE ? 0 : 1U << beat->waiter);
    Rehearsal rehearsal = {reader, plot, beat, .on_stage = at_first};
    *pool_append(reader->library->memory, beat->steps.items, beat->steps.count) =
        (PlotStep){PLOT_SCENE, .value = PLACE_HERE, .present = at_first, .cast = at_first};
    read_list(&rehearsal, steps, &beat->steps);
    if (beat->steps.count == 1)
        FAULT(&rehearsal, "it has no \"steps\"");
    beat->waiter_goes = rehearsal.on_stage != at_first;
    if (beat->waiter != NONE && beat->waiter_goes == (again != NULL))
        FAULT(&rehearsal, "the one who is found must either vanish or have steps for \"again\"");
    rehearsal.depth = 1;
    read_list(&rehearsal, again, &beat->again);
    if (beat->steps.count > 1 && beat->steps.items[1].kind == PLOT_SCENE)
        beat->steps.items++, beat->steps.count--;
    for (const PlotStep *step = beat->steps.items; step < beat->steps.items + beat->steps.count; step++)
        if (__builtin_popcount(step->cast) > PLOT_MOST_ON_STAGE ||
            __builtin_popcount(step->walkers & ~(1U << LEAD_HERO)) > MOST_WALKERS)
            FAULT(&rehearsal, "a scene holds at most %d, of whom %d besides the hero may enter or leave",
                  PLOT_MOST_ON_STAGE, MOST_WALKERS);
}
