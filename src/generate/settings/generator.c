#include "generate/settings/generator.h"

#include "base/error.h"
#include "content/library/library.h"
#include "generate/assemble/drawn_rooms.h"

typedef struct {
    int least, most;
} Range;

static const struct {
    Range rooms, regions, gates;
} SIZES[] = {
    [SIZE_SMALL] = {{11, 12}, {2, 2}, {2, 2}},
    [SIZE_MEDIUM] = {{50, 57}, {4, 5}, {4, 6}},
    [SIZE_LARGE] = {{150, 170}, {6, 7}, {6, 8}},
};

enum {
    MOST_SMALL_ROOMS = 30,
    MOST_MEDIUM_ROOMS = 100,
    ROOMS_FOR_A_BATTLE = 7,
    MOST_BATTLES = 40,
    LATEST_TOWN = 2,
    MOST_LEAN = 35
};

static int or_else(int setting, int otherwise) {
    return setting == SETTING_UNSET ? otherwise : setting;
}

static WorldSize size_of(const cw_settings *settings) {
    int scenes = or_else(settings->scenes, MOST_MEDIUM_ROOMS);
    return (WorldSize)or_else(settings->size, scenes <= MOST_SMALL_ROOMS    ? SIZE_SMALL
                                              : scenes <= MOST_MEDIUM_ROOMS ? SIZE_MEDIUM
                                                                            : SIZE_LARGE);
}

static Range rooms_of(const cw_settings *settings) {
    return settings->scenes == SETTING_UNSET ? SIZES[size_of(settings)].rooms
                                             : (Range){settings->scenes, settings->scenes};
}

static bool refuse_region(const Library *library, const char *name, cw_error *error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (int i = 0; i < library->all_region_count; i++)
        g_string_append_printf(known, i ? ", %s" : "%s", library->all_regions[i]->name);
    return error_set(error, "there is no region \"%s\"; there are %s", name, known->str);
}

static bool find_named_regions(cw_generator *generator, cw_error *error) {
    const cw_settings *settings = generator->settings;
    const NameList *names = &settings->region_names;
    if (names->count > PLAN_MOST_REGIONS)
        return error_set(error, "%d regions are named, and a game has at most %d", names->count,
                         PLAN_MOST_REGIONS);
    if (settings->regions != SETTING_UNSET && settings->regions < names->count)
        return error_set(error, "regions is %d, but %d are named", settings->regions, names->count);
    for (int i = 0; i < names->count; i++) {
        generator->named[i] = library_region(generator->library, names->items[i]);
        if (!generator->named[i])
            return refuse_region(generator->library, names->items[i], error);
        for (int earlier = 0; earlier < i; earlier++)
            if (generator->named[earlier] == generator->named[i])
                return error_set(error, "region \"%s\" is named twice", names->items[i]);
    }
    return true;
}

/* SETTING_UNSET if the seed may choose. */
static int regions_asked(const cw_settings *settings) {
    return or_else(settings->regions,
                   settings->region_names.count ? settings->region_names.count : SETTING_UNSET);
}

static int distance_from(Range range, int value) {
    return MAX(0, MAX(range.least - value, value - range.most));
}

/* How far a quest is from the usual: the size's regions and gates, and one key in each region. */
static int oddness(WorldSize size, const QuestOutline *outline) {
    return 2 * distance_from(SIZES[size].regions, outline->regions) +
           2 * distance_from(SIZES[size].gates, outline->gates) +
           (plan_keys_for(outline->shape, outline->gates) > outline->regions);
}

static bool is_asked_for(const cw_settings *settings, const QuestOutline *outline) {
    return or_else(regions_asked(settings), outline->regions) == outline->regions &&
           plan_keys_for(outline->shape, outline->gates) >= trials_wanted(settings) &&
           or_else(settings->gates, outline->gates) == outline->gates &&
           or_else(settings->shape, (int)outline->shape) == (int)outline->shape;
}

/* "a fork with 3 regions and 5 gates" */
static char *describe_asked(const cw_settings *settings) {
    const struct {
        const char *noun;
        int count;
    } parts[] = {
        {"region", regions_asked(settings)}, {"gate", settings->gates}, {"trial", trials_wanted(settings)}};
    GString *text = g_string_new("a ");
    g_string_append(text, settings->shape == SETTING_UNSET ? "game" : PLAN_SHAPE_NAMES[settings->shape]);
    for (size_t i = 0, named = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i].count > 0)
            g_string_append_printf(text, " %s %d %s%s", named++ ? "and" : "with", parts[i].count,
                                   parts[i].noun, parts[i].count == 1 ? "" : "s");
    return g_string_free(text, false);
}

static bool refuse_quest(const cw_settings *settings, int least_rooms, cw_error *error) {
    int regions = or_else(regions_asked(settings), 1);
    QuestShape shape = (QuestShape)or_else(settings->shape, SHAPE_JOURNEY);
    if (least_rooms != NONE) {
        g_autofree char *limit = settings->scenes == SETTING_UNSET
                                     ? g_strdup_printf("size %s has at most %d",
                                                       SIZE_NAMES[size_of(settings)], rooms_of(settings).most)
                                     : g_strdup_printf("scenes is %d", settings->scenes);
        g_autofree char *asked = describe_asked(settings);
        return error_set(error, "%s needs at least %d scenes on the map, but %s", asked, least_rooms, limit);
    }
    int needed = 1;
    while (!plan_shape_fits(shape, regions, needed))
        needed++;
    int for_quest = needed;
    while (plan_keys_for(shape, needed) < trials_wanted(settings))
        needed++;
    g_autofree char *quest = needed > for_quest ? g_strdup_printf("%d trials need", trials_wanted(settings))
                             : needed > regions ? g_strdup_printf("a %s needs", PLAN_SHAPE_NAMES[shape])
                                                : g_strdup_printf("%d regions%s need", regions,
                                                                  shape == SHAPE_FORK ? " in a fork" : "");
    return error_set(error, "%s at least %d gates, but %s %d", quest, needed,
                     settings->gates == SETTING_UNSET ? "a game has at most" : "gates is",
                     or_else(settings->gates, PLAN_MOST_GATES));
}

/* Keeps the possible quests that are nearest to what is usual for the size. */
static bool find_outlines(cw_generator *generator, cw_error *error) {
    const cw_settings *settings = generator->settings;
    int available = MAX(generator->library->region_count, settings->region_names.count);
    if (regions_asked(settings) > available)
        return error_set(error, "regions is %d, but the packs have only %d", regions_asked(settings),
                         available);
    generator->outlines =
        pool_array(settings->memory, QuestOutline, SHAPE_COUNT * PLAN_MOST_REGIONS * PLAN_MOST_GATES);
    int nearest = G_MAXINT, least_rooms = NONE;
    for (int i = 0; i < SHAPE_COUNT * MIN(available, PLAN_MOST_REGIONS) * PLAN_MOST_GATES; i++) {
        QuestOutline outline = {(QuestShape)(i % SHAPE_COUNT), .gates = 1 + i / SHAPE_COUNT % PLAN_MOST_GATES,
                                .regions = 1 + i / SHAPE_COUNT / PLAN_MOST_GATES};
        if (!is_asked_for(settings, &outline) ||
            !plan_shape_fits(outline.shape, outline.regions, outline.gates))
            continue;
        outline.least_rooms = plan_least_rooms(outline.shape, outline.regions, outline.gates);
        least_rooms = least_rooms == NONE ? outline.least_rooms : MIN(least_rooms, outline.least_rooms);
        int distance = oddness(size_of(settings), &outline);
        if (outline.least_rooms > rooms_of(settings).most || distance > nearest)
            continue;
        if (distance < nearest)
            generator->outline_count = 0;
        nearest = distance;
        generator->outlines[generator->outline_count++] = outline;
    }
    return generator->outline_count > 0 || refuse_quest(settings, least_rooms, error);
}

cw_generator *cw_generator_new(const cw_settings *settings, cw_error *error) {
    cw_settings *own = settings ? settings_copy(settings) : cw_settings_new();
    g_autoptr(cw_generator) generator = pool_one(own->memory, cw_generator);
    generator->settings = own;
    bool alone = own->packs_only == true;
    if (alone && own->packs.count == 0) {
        error_format(error, "packs-only needs at least one pack");
        return NULL;
    }
    generator->library = library_open(own->packs.items, own->packs.count, alone, error);
    if (!generator->library || !find_named_regions(generator, error) || !find_outlines(generator, error) ||
        !trials_read(own, &generator->taught, error))
        return NULL;
    return g_steal_pointer(&generator);
}

void cw_generator_free(cw_generator *generator) {
    if (!generator)
        return;
    if (generator->library)
        library_free(generator->library);
    cw_settings_free(generator->settings);
}

/* A game starts out of doors, has its town early and ends under a roof. Users' regions come before ours. */
static int score_region(const Region *region, int place, int count, int town_place) {
    int score = region->pack->built_in ? 0 : 400;
    if (region->town)
        return score + (place == town_place ? 1000 : -500);
    if (place == 0)
        return score + (region->outdoors ? 200 : 0);
    return score + (place == count - 1 && !region->outdoors ? 30 : 0);
}

static void choose_regions(const cw_generator *generator, Rng *random, int count, const Region **regions) {
    const Library *library = generator->library;
    int named = generator->settings->region_names.count;
    int town_place = MAX(named, rng_between(random, 0, CLAMP(count - 2, 0, LATEST_TOWN)));
    memcpy(regions, generator->named, (size_t)named * sizeof *regions);
    for (int place = named; place < count; place++) {
        int best = G_MININT;
        for (int i = 0; i < library->region_count; i++) {
            int score =
                score_region(library->regions[i], place, count, town_place) + rng_between(random, 0, 99);
            bool taken = false;
            for (int earlier = 0; earlier < place; earlier++)
                taken |= regions[earlier] == library->regions[i];
            if (!taken && score > best)
                best = score, regions[place] = library->regions[i];
        }
    }
}

/* Without a real town, the houses go in the first region. */
static int find_town(const Region *const *regions, int count) {
    for (int i = 0; i < count; i++)
        if (regions[i]->town)
            return i;
    return 0;
}

/* Every shape that is possible is as likely as another. */
static const QuestOutline *choose_outline(const cw_generator *generator, Rng *random) {
    int weights[SHAPE_COUNT] = {0}, seen = 0;
    for (int i = 0; i < generator->outline_count; i++)
        weights[generator->outlines[i].shape] = 1;
    QuestShape shape = (QuestShape)rng_weighted(random, weights, SHAPE_COUNT);
    const QuestOutline *chosen = generator->outlines;
    for (int i = 0; i < generator->outline_count; i++)
        if (generator->outlines[i].shape == shape && rng_between(random, 0, seen++) == 0)
            chosen = &generator->outlines[i];
    return chosen;
}

PlanRequest generator_request(const cw_generator *generator, uint64_t seed, const Region **regions) {
    const cw_settings *settings = generator->settings;
    Rng random = rng_stream(seed, "request");
    const QuestOutline *outline = choose_outline(generator, &random);
    int lean = rng_between(&random, -MOST_LEAN, MOST_LEAN); /* towards puzzles, away from battles */
    Range rooms = rooms_of(settings);
    PlanRequest request = {
        .seed = seed,
        .shape = outline->shape,
        .regions = outline->regions,
        .gates = outline->gates,
        .rooms = rng_between(&random, MAX(rooms.least, outline->least_rooms), rooms.most),
        .trials = trials_wanted(settings),
        .puzzles = or_else(settings->puzzles, USUAL_DENSITY + lean),
        .battles = or_else(settings->battles, USUAL_DENSITY - lean),
    };
    request.most_battles =
        MIN(request.rooms * or_else(settings->battles, USUAL_DENSITY) / USUAL_DENSITY / ROOMS_FOR_A_BATTLE,
            MOST_BATTLES);
    request.openness = rng_between(&random, 0, 100);
    choose_regions(generator, &random, request.regions, regions);
    request.town = find_town(regions, request.regions);
    for (int i = 0; i < request.regions; i++) {
        request.underground[i] = !regions[i]->outdoors;
        request.cramped[i] = drawn_region_lacks_floor(generator->library, regions[i]);
    }
    return request;
}
