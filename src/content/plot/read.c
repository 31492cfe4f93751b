/* Reading a plot: its roles, the order of its beats, and its words. */
#include "content/plot/read.h"

#include <string.h>

static const char *const FIXED_PARTS[] = {"hero", "mentor", "villain", "treasure", "source", "culprit", NULL};

const Plot *library_plot(const Library *library, const char *name) {
    for (int i = 0; name && i < library->plot_count; i++)
        if (g_ascii_strcasecmp(library->plots[i]->name, name) == 0)
            return library->plots[i];
    return NULL;
}

const char *plot_part_name(const Plot *plot, int part) {
    return part < PART_FIRST_ROLE ? FIXED_PARTS[part] : plot->roles[part - PART_FIRST_ROLE].id;
}

static bool is_one_word(const char *name) {
    return g_regex_match_simple("^[a-z][a-z0-9_]{0,29}$", name, G_REGEX_DOLLAR_ENDONLY, 0);
}

static bool can_be_cast(const Library *library, const char *is) {
    g_autoptr(GPtrArray) tagged = library_sprites_tagged(library, is);
    return tagged->len > 0 || library_sprite(library, is);
}

static void read_role(const Reader *reader, Plot *plot, const char *typed, json_t *value) {
    static const char *const KEYS[] = {"is", "wants", NULL};
    static const char *const TAKEN[] = {"narrator", "scene", "set",    "macguffin", "person",
                                        "other",    "home",  "region", NULL};
    Pool *memory = reader->library->memory;
    const char *id = g_strstrip(pool_adopt(memory, g_ascii_strdown(typed, -1), g_free));
    bool is_taken = word_index(id, FIXED_PARTS) >= 0 || word_index(id, TAKEN) >= 0;
    for (int i = 0; i < plot->role_count; i++)
        is_taken |= g_str_equal(plot->roles[i].id, id);
    Reader fields = {reader->library, reader->pack, reader->file, NULL, NULL};
    g_autoptr(json_t) object = json_is_object(value) ? json_incref(value) : json_pack("{sO}", "is", value);
    if (is_taken || !is_one_word(id) || plot->role_count == PLOT_MOST_ROLES) {
        reader_fault(reader, "roles", "\"%s\" %s", typed,
                     is_taken           ? "is taken; choose another name"
                     : !is_one_word(id) ? "must be one word of plain letters"
                                        : "is one role too many");
        return;
    }
    reader_take(&fields, object, KEYS);
    PlotRole role = {id, reader_name(&fields, "is", "person"), reader_text(&fields, "wants", NULL)};
    if (!can_be_cast(reader->library, role.is))
        reader_fault(reader, id, "\"%s\" is neither a sprite nor a tag, such as person or trinket", role.is);
    *pool_append(memory, plot->roles, plot->role_count) = role;
}

static void read_cast(const Reader *reader, Plot *plot) {
    json_t *roles = json_object_get(reader->json, "roles"), *value = NULL;
    const char *id = NULL;
    json_object_foreach(roles, id, value) {
        read_role(reader, plot, id, value);
    }
    if (roles && !json_is_object(roles))
        reader_fault(reader, "roles", "must be an object, such as {\"rival\": \"person\"}");
    int count = 0;
    unsigned named = 0;
    const char **suspects =
        reader_list(reader, "suspects", json_object_get(reader->json, "suspects"), true, &count);
    for (int i = 0; i < count && i < PLOT_MOST_SUSPECTS; i++) {
        int part = plot_read_part(reader, plot, "suspects", suspects[i]);
        if (part >= PART_FIRST_ROLE && !(named & 1U << part)) {
            named |= 1U << part;
            plot->suspects[plot->suspect_count++] = part;
        }
    }
    if (count > 0 && (plot->suspect_count != count || count < PLOT_LEAST_SUSPECTS))
        reader_fault(reader, "suspects", "must be %d or %d different roles", PLOT_LEAST_SUSPECTS,
                     PLOT_MOST_SUSPECTS);
}

static int read_point(const Reader *beat, const char *id) {
    static const char *const NAMES[] = {"opening", "lair", "ending", "climax", NULL};
    static const int POINTS[] = {AT_OPENING, AT_LAIR, AT_ENDING, AT_CLIMAX};
    json_t *value = json_object_get(beat->json, "at");
    if (json_is_number(value))
        return reader_number(beat, "at", 1, AT_LAIR - 1, 1);
    int index = json_is_string(value) ? word_index(reader_name(beat, "at", ""), NAMES) : -1;
    if (index < 0)
        reader_fault(beat, id, "\"at\" must be opening, climax, lair, ending, or a percentage of the route");
    return index < 0 ? AT_ENDING : POINTS[index];
}

static void read_task(const Reader *fields, const Plot *plot, PlotBeat *beat) {
    const char *waiter = reader_name(fields, "find", NULL);
    beat->waiter = waiter ? plot_read_part(fields, plot, beat->id, waiter) : NONE;
    beat->goal = reader_text(fields, "goal", NULL);
    if (!waiter && (beat->goal || json_object_get(fields->json, "again")))
        reader_fault(fields, beat->id, "only a beat with \"find\" has \"goal\" and \"again\"");
    if (waiter && (!beat->goal || beat->flag != NONE || json_object_get(fields->json, "at")))
        reader_fault(fields, beat->id, "a beat with \"find\" needs a \"goal\", and has no \"at\" or \"if\"");
    if (beat->waiter == LEAD_HERO)
        reader_fault(fields, beat->id, "the hero cannot be found");
    beat->at = waiter ? NONE : read_point(fields, beat->id);
}

static void read_beat(const Reader *reader, Plot *plot, json_t *object) {
    static const char *const KEYS[] = {"id", "at", "if", "find", "goal", "steps", "again", "revisit", NULL};
    Reader fields = {reader->library, reader->pack, reader->file, NULL, NULL};
    if (!json_is_object(object) || !reader_take(&fields, object, KEYS)) {
        reader_fault(reader, "beats", "each must be an object, { ... }");
        return;
    }
    PlotBeat beat = {.id = reader_name(&fields, "id", ""), .flag = NONE};
    bool is_taken = false;
    for (int i = 0; i < plot->beat_count; i++)
        is_taken |= g_str_equal(plot->beats[i].id, beat.id);
    if (is_taken || !is_one_word(beat.id))
        reader_fault(reader, "beats", "beat %d needs an \"id\" of one word that no other has",
                     plot->beat_count + 1);
    const char *condition = reader_name(&fields, "if", NULL);
    if (condition) {
        beat.flag_value = !g_str_has_prefix(condition, "not ");
        beat.flag = plot_read_flag(reader, plot, beat.id, condition + (beat.flag_value ? 0 : strlen("not ")));
    }
    read_task(&fields, plot, &beat);
    beat.revisits = reader_flag(&fields, "revisit", false);
    if (!beat.revisits)
        plot_read_steps(reader, plot, &beat, json_object_get(fields.json, "steps"),
                        json_object_get(fields.json, "again"));
    else if (beat.at != AT_ENDING || condition || json_object_get(fields.json, "steps"))
        reader_fault(reader, beat.id,
                     "a beat with \"revisit\" is at the ending, with no \"steps\" or \"if\"");
    *pool_append(reader->library->memory, plot->beats, plot->beat_count) = beat;
}

/* A task is due at the next beat that is not one. */
static void check_order(const Reader *reader, Plot *plot) {
    int next = NONE, latest = AT_ENDING;
    for (int i = plot->beat_count - 1; i >= 0; i--) {
        PlotBeat *beat = &plot->beats[i];
        if (beat->at == NONE && (next == NONE || next == AT_OPENING || next == AT_ENDING))
            reader_fault(reader, beat->id,
                         "a beat with \"find\" needs a later one on the route or at the lair");
        next = beat->at = beat->at == NONE ? next : beat->at;
        if (beat->at == AT_CLIMAX ? latest == AT_OPENING : beat->at > latest)
            reader_fault(reader, beat->id, "it comes before a beat with an earlier \"at\"");
        latest = beat->at == AT_CLIMAX ? MIN(latest, AT_LAIR - 1) : beat->at;
        if (beat->at == AT_CLIMAX && beat->waiter == NONE && plot->climax != i)
            reader_fault(reader, beat->id, "a plot has one beat at the climax, with the step \"restore\"");
    }
    if (plot->starts_well && plot->climax == NONE)
        reader_fault(reader, "beats", "there is a \"blight\" step, but no beat at the climax to end it");
}

static void read_words(const Reader *reader, Plot *plot) {
    json_t *words = json_object_get(reader->json, "words"), *rules = NULL;
    const char *symbol = NULL;
    int count = 0;
    json_object_foreach(words, symbol, rules) {
        reader_list(reader, symbol, rules, false, &count);
    }
    if (words && !json_is_object(words))
        reader_fault(reader, "words", "must be an object of rules, as in a grammar");
    plot->words = words;
}

void plot_read(Reader *reader) {
    static const char *const KEYS[] = {"summary", "shape", "roles", "suspects", "beats", "words", NULL};
    static const char *const SHAPES[] = {"journey", "homecoming", "hub", "detour", "fork", NULL};
    if (!reader_open(reader, KEYS))
        return;
    Library *library = reader->library;
    Plot *plot = pool_one(library->memory, Plot);
    *plot = (Plot){reader_stem(reader), reader->pack, reader->file, .climax = NONE};
    if (!g_utf8_validate(plot->name, -1, NULL)) {
        library_fault(library, "%s: the file's name is not UTF-8", reader->file->name);
        return;
    }
    plot->summary = reader_text(reader, "summary", "#mentor# sends #hero# after #villain#.");
    plot->shape = reader_name(reader, "shape", NULL);
    if (plot->shape && word_index(plot->shape, SHAPES) < 0)
        reader_fault(reader, "shape", "%s", word_unknown(library->memory, plot->shape, SHAPES));
    read_cast(reader, plot);
    json_t *beats = json_object_get(reader->json, "beats");
    if (beats && (!json_is_array(beats) || json_array_size(beats) > PLOT_MOST_BEATS))
        reader_fault(reader, "beats", "must be a list of at most %d, [ ... ]", PLOT_MOST_BEATS);
    for (size_t i = 0; i < MIN(json_array_size(beats), (size_t)PLOT_MOST_BEATS); i++)
        read_beat(reader, plot, json_array_get(beats, i));
    check_order(reader, plot);
    read_words(reader, plot);
    int at = 0;
    while (at < library->plot_count && !g_str_equal(library->plots[at]->name, plot->name))
        at++;
    if (at == library->plot_count)
        (void)pool_append(library->memory, library->plots, library->plot_count);
    library->plots[at] = plot;
}
