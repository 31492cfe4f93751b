/* From settings to the request for one seed's quest. Whatever the settings leave open is the seed's to
 * choose, among the outlines that are possible and nearest to what is usual for the size; so no seed can
 * fail. */
#include "generate/plan/plan.h"

#include "base/error.h"
#include "content/pack/reader.h"
#include "content/text/story.h"
#include "generate/plan/draft.h"
#include "generate/plan/dungeons.h"

typedef struct {
    int least, most;
} Range;

static const struct {
    Range rooms, regions, gates;
} SIZES[] = {
    [SIZE_SMALL] = {{12, 13}, {2, 2}, {2, 2}},
    [SIZE_MEDIUM] = {{50, 57}, {4, 5}, {4, 6}},
    [SIZE_LARGE] = {{150, 170}, {6, 7}, {6, 8}},
};

enum { MOST_DUNGEON_PERCENT = 40, SMALL_DUNGEON_ROOMS = 6 };

typedef struct {
    QuestShape shape;
    int regions, gates;
    int least_rooms; /* for the worst seed */
} QuestOutline;

typedef struct {
    QuestOutline items[SHAPE_COUNT * MOST_REGIONS * MOST_GATES];
    int count;
} Outlines;

static WorldSize size_of(const cw_settings *settings) {
    int scenes = setting_or(settings->scenes, MOST_MEDIUM_ROOMS);
    return (WorldSize)setting_or(settings->size, scenes <= MOST_SMALL_ROOMS    ? SIZE_SMALL
                                                 : scenes <= MOST_MEDIUM_ROOMS ? SIZE_MEDIUM
                                                                               : SIZE_LARGE);
}

static Range rooms_of(const cw_settings *settings) {
    return settings->scenes == SETTING_UNSET ? SIZES[size_of(settings)].rooms
                                             : (Range){settings->scenes, settings->scenes};
}

/* SETTING_UNSET if the seed may choose. */
static int regions_asked(const cw_settings *settings) {
    return setting_or(settings->regions,
                      settings->region_names.count ? settings->region_names.count : SETTING_UNSET);
}

static int distance_from(Range range, int value) {
    return MAX(0, MAX(range.least - value, value - range.most));
}

/* How far a quest is from the usual: the size's regions and gates, and one key in each region. */
static int oddness(WorldSize size, const QuestOutline *outline) {
    return 2 * distance_from(SIZES[size].regions, outline->regions) +
           2 * distance_from(SIZES[size].gates, outline->gates) +
           (draft_keys_for(outline->shape, outline->gates) > outline->regions);
}

static bool is_asked_for(const cw_settings *settings, const QuestOutline *outline) {
    return setting_or(regions_asked(settings), outline->regions) == outline->regions &&
           draft_keys_for(outline->shape, outline->gates) >= settings_trial_count(settings) &&
           setting_or(settings->gates, outline->gates) == outline->gates &&
           setting_or(settings->shape, (int)outline->shape) == (int)outline->shape;
}

/* "a fork with 3 regions and 5 gates" */
static char *describe_asked(const cw_settings *settings) {
    const struct {
        const char *noun;
        int count;
    } parts[] = {{"region", regions_asked(settings)},
                 {"gate", settings->gates},
                 {"trial", settings_trial_count(settings)}};
    GString *text = g_string_new("a ");
    g_string_append(text, settings->shape == SETTING_UNSET ? "game" : SHAPE_NAMES[settings->shape]);
    for (size_t i = 0, named = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i].count > 0)
            g_string_append_printf(text, " %s %d %s%s", named++ ? "and" : "with", parts[i].count,
                                   parts[i].noun, parts[i].count == 1 ? "" : "s");
    return g_string_free(text, false);
}

static bool refuse_quest(const cw_settings *settings, int least_rooms, cw_error *error) {
    int regions = setting_or(regions_asked(settings), 1);
    QuestShape shape = (QuestShape)setting_or(settings->shape, SHAPE_JOURNEY);
    if (least_rooms != NONE) {
        g_autofree char *limit = settings->scenes == SETTING_UNSET
                                     ? g_strdup_printf("size %s has at most %d",
                                                       SIZE_NAMES[size_of(settings)], rooms_of(settings).most)
                                     : g_strdup_printf("scenes is %d", settings->scenes);
        g_autofree char *asked = describe_asked(settings);
        return error_set(error, "%s needs at least %d scenes on the map, but %s", asked, least_rooms, limit);
    }
    int needed = 1;
    while (!draft_shape_fits(shape, regions, needed))
        needed++;
    int for_quest = needed;
    while (draft_keys_for(shape, needed) < settings_trial_count(settings))
        needed++;
    g_autofree char *quest =
        needed > for_quest ? g_strdup_printf("%d trials need", settings_trial_count(settings))
        : needed > regions
            ? g_strdup_printf("a %s needs", SHAPE_NAMES[shape])
            : g_strdup_printf("%d regions%s need", regions, shape == SHAPE_FORK ? " in a fork" : "");
    return error_set(error, "%s at least %d gates, but %s %d", quest, needed,
                     settings->gates == SETTING_UNSET ? "a game has at most" : "gates is",
                     setting_or(settings->gates, MOST_GATES));
}

/* Keeps the possible quests that are nearest to what is usual for the size. */
static bool find_outlines(const cw_settings *settings, int known_regions, Range keys, Outlines *outlines,
                          cw_error *error) {
    int available = MAX(known_regions, settings->region_names.count);
    int nearest = G_MAXINT, least_rooms = NONE;
    for (int i = 0; i < SHAPE_COUNT * MIN(available, MOST_REGIONS) * MOST_GATES; i++) {
        QuestOutline outline = {(QuestShape)(i % SHAPE_COUNT), .gates = 1 + i / SHAPE_COUNT % MOST_GATES,
                                .regions = 1 + i / SHAPE_COUNT / MOST_GATES};
        if (!is_asked_for(settings, &outline) ||
            distance_from(keys, draft_keys_for(outline.shape, outline.gates)) > 0 ||
            !draft_shape_fits(outline.shape, outline.regions, outline.gates))
            continue;
        outline.least_rooms = draft_least_rooms(outline.shape, outline.regions, outline.gates);
        least_rooms = least_rooms == NONE ? outline.least_rooms : MIN(least_rooms, outline.least_rooms);
        int distance = oddness(size_of(settings), &outline);
        if (outline.least_rooms > rooms_of(settings).most || distance > nearest)
            continue;
        if (distance < nearest)
            outlines->count = 0;
        nearest = distance;
        outlines->items[outlines->count++] = outline;
    }
    if (outlines->count == 0 && least_rooms == NONE && keys.least > 0) {
        g_autofree char *asked = describe_asked(settings);
        return error_set(error, "%s cannot have the %d keys that are listed", asked, keys.least);
    }
    return outlines->count > 0 || refuse_quest(settings, least_rooms, error);
}

/* The plot's shape if it is possible, or else any. */
static const QuestOutline *choose_outline(const Outlines *outlines, const Plot *plot, Rng *random) {
    int weights[SHAPE_COUNT] = {0}, seen = 0;
    for (int i = 0; i < outlines->count; i++)
        weights[outlines->items[i].shape] = 1;
    QuestShape shape = (QuestShape)rng_weighted(random, weights, SHAPE_COUNT);
    int wanted = plot->shape ? word_index(plot->shape, SHAPE_NAMES) : NONE;
    shape = wanted != NONE && weights[wanted] ? (QuestShape)wanted : shape;
    const QuestOutline *chosen = outlines->items;
    for (int i = 0; i < outlines->count; i++)
        if (outlines->items[i].shape == shape && rng_between(random, 0, seen++) == 0)
            chosen = &outlines->items[i];
    return chosen;
}

bool plan_check_settings(const cw_settings *settings, const Library *library, cw_error *error) {
    Outlines outlines = {0};
    return find_outlines(settings, library->region_count, (Range){0, MOST_GATES}, &outlines, error);
}

/* What the blueprint has decided already goes before the settings. */
static bool narrow_settings(const Blueprint *blueprint, cw_settings *settings, cw_error *error) {
    if (blueprint->region_count > MOST_REGIONS || blueprint->key_count > MOST_GATES)
        return error_set(
            error,
            "an invented quest has at most %d regions and %d keys; for more, give the rooms and links too",
            MOST_REGIONS, MOST_GATES);
    if (blueprint->listed[LIST_KEYS] && blueprint->key_count == 0)
        return error_set(error,
                         "an invented quest has at least one key; for none, give the rooms and links too");
    if (blueprint->region_count > 0)
        settings->regions = blueprint->region_count;
    return !blueprint->shape || cw_settings_set(settings, "shape", blueprint->shape, error);
}

/* Dungeons take their rooms from the quest. A small one has none to spare, so unless its scenes are given it
 * grows by one. */
static DungeonShare share_with_dungeons(const Blueprint *blueprint, const cw_settings *settings,
                                        const Library *library, const QuestOutline *outline, int *rooms) {
    bool grows = settings->scenes == SETTING_UNSET && size_of(settings) == SIZE_SMALL;
    int spare =
        grows ? SMALL_DUNGEON_ROOMS : MIN(*rooms - outline->least_rooms, *rooms * MOST_DUNGEON_PERCENT / 100);
    DungeonShare share = dungeons_share(blueprint, settings, library, size_of(settings),
                                        draft_keys_for(outline->shape, outline->gates), spare);
    *rooms -= grows ? 0 : share.rooms;
    return share;
}

bool plan_invent_quest(Blueprint *blueprint, const cw_settings *given, const Library *library,
                       cw_error *error) {
    cw_settings settings = *given;
    Outlines outlines = {0};
    Range keys = {blueprint->key_count, blueprint->listed[LIST_KEYS] ? blueprint->key_count : MOST_GATES};
    if (!narrow_settings(blueprint, &settings, error) ||
        !find_outlines(&settings, MAX(library->region_count, blueprint->region_count), keys, &outlines,
                       error))
        return false;
    Rng random = rng_stream(blueprint_seed(blueprint, ASPECT_MAP), "request");
    const QuestOutline *outline = choose_outline(&outlines, story_plot(library, blueprint), &random);
    Range rooms = rooms_of(&settings);
    /* One room to spare goes before the lair. */
    rooms.least = CLAMP(outline->least_rooms + 1, rooms.least, rooms.most);
    QuestRequest request = {blueprint_seed(blueprint, ASPECT_MAP), outline->shape, outline->regions,
                            outline->gates, .rooms = rng_between(&random, rooms.least, rooms.most)};
    request.openness = rng_between(&random, 0, 100);
    if (!plan_add_regions(blueprint, &settings, library, request.regions, error))
        return false;
    request.town = plan_town(blueprint, library);
    for (int i = 0; i < request.regions; i++)
        request.underground[i] = !library_region(library, blueprint->regions[i].look)->outdoors;
    blueprint->shape = SHAPE_NAMES[request.shape];
    DungeonShare dungeons = share_with_dungeons(blueprint, &settings, library, outline, &request.rooms);
    draft_quest(blueprint, &request);
    dungeons_invent(blueprint, &settings, library, &dungeons);
    return true;
}
