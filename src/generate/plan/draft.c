#include "generate/plan/draft.h"

#include "blueprint/progression.h"

/* A request that is cramped may not keep to this. */
enum {
    MOST_RETRACED_PERCENT = 28,
    MOST_ATTEMPTS = 12,
    COST_OF_A_FLAW = 100,
    MOST_ZONES_OF_A_SMALL_QUEST = 3
};

Rng draft_stream(const Draft *draft, const char *step) {
    Rng stream = rng_stream(draft->request.seed, step);
    return rng_fork(&stream, "draft", (uint64_t)draft->attempt);
}

int draft_add_room(Draft *draft, int zone, int x, int y) {
    Blueprint *blueprint = draft->blueprint;
    int region = draft->zones[zone].region;
    int index = blueprint_add(blueprint, LIST_ROOMS, "%.40s-%d", blueprint->regions[region].entry.id,
                              ++draft->region_sizes[region]);
    blueprint->rooms[index].region = region;
    blueprint->rooms[index].x = x;
    blueprint->rooms[index].y = y;
    draft->rooms[index] = (DraftRoom){USE_NONE, zone, NONE};
    return index;
}

Link *draft_add_link(Draft *draft, int from, int to, Way way) {
    int index = blueprint_add_link(draft->blueprint, from, to);
    draft->blueprint->links[index].way = way;
    return &draft->blueprint->links[index];
}

int draft_locks_in(const Draft *draft, int room) {
    int count = 0;
    for (int i = 0; i < draft->blueprint->rooms[room].link_count; i++) {
        const Link *link = room_link(draft->blueprint, room, i);
        count += link->shortcut || (link->needs != NONE && link->rooms[0] == room);
    }
    return count;
}

/* A puzzle needs a room with no lock, and bars only a way with no other round it. A small quest must have one
 * for its first key or in its second zone. */
static bool lacks_puzzle_room(const Draft *draft) {
    const Blueprint *blueprint = draft->blueprint;
    int open_links = 0;
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++)
        open_links += link->way == WAY_EDGE && draft->rooms[link->rooms[0]].zone == 1 &&
                      draft->rooms[link->rooms[1]].zone == 1;
    return draft->zone_count <= MOST_ZONES_OF_A_SMALL_QUEST && draft->zones[1].size < LEAST_ROOMY_ZONE &&
           draft_locks_in(draft, draft->zones[0].end) > 0 && open_links >= draft->zones[1].size;
}

/* Returns how many flaws the quest has: keys that open nothing behind them, and a lack of puzzle rooms. */
static int draw(Blueprint *blueprint, const QuestRequest *request, int attempt) {
    g_autofree Draft *draft = g_new0(Draft, 1);
    draft->request = *request;
    draft->attempt = attempt;
    draft->blueprint = blueprint;
    draft_zones(draft);
    while (blueprint->key_count < draft->key_count) {
        int key = blueprint_add(blueprint, LIST_KEYS, "key-%d", blueprint->key_count + 1);
        blueprint->keys[key].first = key;
    }
    draft_paths(draft);
    draft_loops(draft);
    int without_nook = draft_interiors(draft);
    for (const DraftZone *zone = draft->zones; zone < draft->zones + draft->zone_count; zone++)
        if (zone->key != NONE)
            blueprint->keys[zone->key].in = blueprint->keys[zone->key].room = zone->end;
    blueprint->start = 0;
    blueprint->goal = draft->zones[draft->zone_count - 1].end;
    blueprint_connect(blueprint);
    return without_nook + lacks_puzzle_room(draft);
}

static int measure_faults(const Blueprint *blueprint, const QuestRequest *request, int attempt) {
    g_autoptr(Blueprint) trial = blueprint_copy(blueprint);
    int flaws = draw(trial, request, attempt);
    const Progression *progression = progression_new(trial->memory, trial, NULL);
    return progression ? progression->retraced + COST_OF_A_FLAW * flaws : G_MAXINT;
}

void draft_quest(Blueprint *blueprint, const QuestRequest *request) {
    Choice best = NO_CHOICE;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && (attempt == 0 || -best.score > MOST_RETRACED_PERCENT);
         attempt++)
        choice_offer(&best, attempt, -measure_faults(blueprint, request, attempt));
    draw(blueprint, request, best.index);
}
