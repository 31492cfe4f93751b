/* Which regions a game has, and which rooms lie in each. */
#include "generate/plan/plan.h"

#include "base/error.h"
#include "content/text/story.h"
#include "generate/plan/choice.h"

enum { LATEST_TOWN = 2, ROOMS_FOR_A_REGION = 11, LUCK = 99 };
/* A game starts out of doors, has its town early and ends under a roof. Users' regions come before ours. */
enum {
    GAIN_USERS = 400,
    GAIN_TOWN_IN_PLACE = 1000,
    COST_TOWN_ELSEWHERE = 500,
    GAIN_OPEN_START = 200,
    GAIN_ROOFED_END = 30,
    COST_REPEAT = 10000,
};

static bool refuse_region(const Library *library, const char *name, cw_error *error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (int i = 0; i < library->all_region_count; i++)
        g_string_append_printf(known, i ? ", %s" : "%s", library->all_regions[i]->name);
    return error_set(error, "there is no region \"%s\"; there are %s", name, known->str);
}

bool plan_check_region_names(const cw_settings *settings, const Library *library, cw_error *error) {
    const NameList *names = &settings->region_names;
    int available = MIN(MAX(library->region_count, names->count), MOST_REGIONS);
    if (names->count > MOST_REGIONS)
        return error_set(error, "%d regions are named, and a game has at most %d", names->count,
                         MOST_REGIONS);
    if (settings->regions != SETTING_UNSET && settings->regions < names->count)
        return error_set(error, "regions is %d, but %d are named", settings->regions, names->count);
    if (settings->regions > available)
        return error_set(error, "regions is %d, but %s %d", settings->regions,
                         available == MOST_REGIONS ? "a game has at most" : "the packs have only", available);
    for (int i = 0; i < names->count; i++) {
        const Region *region = library_region(library, names->items[i]);
        if (!region)
            return refuse_region(library, names->items[i], error);
        for (int earlier = 0; earlier < i; earlier++)
            if (library_region(library, names->items[earlier]) == region)
                return error_set(error, "region \"%s\" is named twice", names->items[i]);
    }
    return true;
}

static int count_alike(const Blueprint *blueprint, const Region *look) {
    int count = 0;
    for (int i = 0; i < blueprint->region_count; i++)
        count += g_strcmp0(blueprint->regions[i].look, look->name) == 0;
    return count;
}

static int score_look(const Region *region, int place, int count, int town_place) {
    int score = region->pack->built_in ? 0 : GAIN_USERS;
    if (region->town)
        return score + (place == town_place ? GAIN_TOWN_IN_PLACE : -COST_TOWN_ELSEWHERE);
    if (place == 0)
        return score + (region->outdoors ? GAIN_OPEN_START : 0);
    return score + (place == count - 1 && !region->outdoors ? GAIN_ROOFED_END : 0);
}

static const Region *choose_look(const Blueprint *blueprint, const cw_settings *settings,
                                 const Library *library, int place, int count) {
    for (int i = 0; i < settings->region_names.count; i++)
        if (count_alike(blueprint, library_region(library, settings->region_names.items[i])) == 0)
            return library_region(library, settings->region_names.items[i]);
    Rng random = rng_stream(blueprint->seed, "regions");
    int town_place =
        MAX(settings->region_names.count, rng_between(&random, 0, CLAMP(count - 2, 0, LATEST_TOWN)));
    random = rng_fork(&random, "look", (uint64_t)place);
    Choice best = NO_CHOICE;
    for (int i = 0; i < library->region_count; i++)
        choice_offer(&best, i,
                     score_look(library->regions[i], place, count, town_place) +
                         story_region_fit(library, blueprint, library->regions[i], place, count) +
                         rng_between(&random, 0, LUCK) -
                         COST_REPEAT * count_alike(blueprint, library->regions[i]));
    return library->regions[best.index];
}

bool plan_add_regions(Blueprint *blueprint, const cw_settings *settings, const Library *library, int count,
                      cw_error *error) {
    for (BlueprintRegion *region = blueprint->regions; region < blueprint->regions + blueprint->region_count;
         region++) {
        const Region *look = library_region(library, region->look ? region->look : region->entry.id);
        if (region->look && !look)
            return refuse_region(library, region->look, error);
        region->look = look ? pool_strdup(blueprint->memory, look->name) : NULL;
    }
    for (int place = 0; place < MAX(count, blueprint->region_count); place++) {
        if (place < blueprint->region_count && blueprint->regions[place].look)
            continue;
        const Region *look = choose_look(blueprint, settings, library, place, count);
        if (place == blueprint->region_count)
            blueprint_add(blueprint, LIST_REGIONS, "%s", look->name);
        blueprint->regions[place].look = pool_strdup(blueprint->memory, look->name);
    }
    return true;
}

/* Without a real town, the houses go in the first region. */
int plan_town(const Blueprint *blueprint, const Library *library) {
    for (int i = 0; i < blueprint->region_count; i++)
        if (library_region(library, blueprint->regions[i].look)->town)
            return i;
    return 0;
}

static int parent_of(const Blueprint *blueprint, const Progression *progression, int room) {
    int link = progression->rooms[room].entered_by;
    return link == NONE ? NONE : link_other_room(&blueprint->links[link], room);
}

/* Marks at most `wanted` rooms at which a new region begins. The ways by which rooms are first entered form a
 * tree. Going from its leaves, a branch is cut off once it has a region's share of the rooms, or at a gate
 * once it has half. Returns how many it marked. */
static int cut_branches(const Blueprint *blueprint, const Progression *progression, int wanted,
                        bool *begins) {
    g_autofree int *weights = g_new0(int, blueprint->room_count);
    int loose = 0, count = 0;
    for (int room = 0; room < blueprint->room_count; room++)
        loose += blueprint->rooms[room].region == NONE;
    int share = MAX(loose / (wanted + 1), 1);
    for (int i = blueprint->room_count - 1; i > 0 && count < wanted; i--) {
        int room = progression->order[i];
        if (blueprint->rooms[room].region != NONE)
            continue;
        bool is_gated = blueprint->links[progression->rooms[room].entered_by].needs != NONE;
        begins[room] = ++weights[room] * (1 + is_gated) >= share;
        count += begins[room];
        weights[parent_of(blueprint, progression, room)] += begins[room] ? 0 : weights[room];
    }
    return count;
}

static bool has_rooms(const Blueprint *blueprint, int region) {
    for (int room = 0; room < blueprint->room_count; room++)
        if (blueprint->rooms[room].region == region)
            return true;
    return false;
}

/* Or NONE. */
static int first_empty_region(const Blueprint *blueprint) {
    for (int region = 0; region < blueprint->region_count; region++)
        if (!has_rooms(blueprint, region))
            return region;
    return NONE;
}

static int regions_wanted(const Blueprint *blueprint, const cw_settings *settings, const Library *library) {
    int usual = settings->region_names.count
                    ? settings->region_names.count
                    : CLAMP((blueprint->room_count + ROOMS_FOR_A_REGION / 2) / ROOMS_FOR_A_REGION, 1,
                            library->region_count);
    return MAX(blueprint->region_count,
               blueprint->listed[LIST_REGIONS] ? 1 : setting_or(settings->regions, usual));
}

bool plan_assign_regions(Blueprint *blueprint, const Progression *progression, const cw_settings *settings,
                         const Library *library, cw_error *error) {
    g_autofree bool *begins = g_new0(bool, blueprint->room_count);
    int used = 0;
    for (int region = 0; region < blueprint->region_count; region++)
        used += has_rooms(blueprint, region);
    int wanted = regions_wanted(blueprint, settings, library);
    begins[blueprint->start] = blueprint->rooms[blueprint->start].region == NONE && used < wanted;
    used += begins[blueprint->start];
    used += cut_branches(blueprint, progression, wanted - used, begins);
    if (!plan_add_regions(blueprint, settings, library, used, error))
        return false;
    for (int i = 0; i < blueprint->room_count; i++) {
        int room = progression->order[i], parent = parent_of(blueprint, progression, room);
        if (blueprint->rooms[room].region == NONE)
            blueprint->rooms[room].region = begins[room]     ? first_empty_region(blueprint)
                                            : parent == NONE ? 0
                                                             : blueprint->rooms[parent].region;
    }
    for (int region = 0; region < blueprint->region_count; region++)
        if (!has_rooms(blueprint, region))
            blueprint_warn(blueprint, LIST_REGIONS, region, "no room lies in it");
    if (!blueprint->listed[LIST_REGIONS] && settings->regions > blueprint->region_count)
        blueprint_add_warning(blueprint, "regions is %d, but these rooms divide into only %d",
                              settings->regions, blueprint->region_count);
    return true;
}
