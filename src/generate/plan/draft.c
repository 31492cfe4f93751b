#include "generate/plan/draft.h"

#include "blueprint/progression.h"

/* A request that is cramped may not keep to this. */
enum { MOST_RETRACED_PERCENT = 28, MOST_ATTEMPTS = 12, COST_KEY_WITHOUT_NOOK = 100 };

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

/* Returns what draft_interiors does. */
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
    return without_nook;
}

static int measure_faults(const Blueprint *blueprint, const QuestRequest *request, int attempt) {
    g_autoptr(Blueprint) trial = blueprint_copy(blueprint);
    int without_nook = draw(trial, request, attempt);
    const Progression *progression = progression_new(trial->memory, trial, NULL);
    return progression ? progression->retraced + COST_KEY_WITHOUT_NOOK * without_nook : G_MAXINT;
}

void draft_quest(Blueprint *blueprint, const QuestRequest *request) {
    Choice best = NO_CHOICE;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && (attempt == 0 || -best.score > MOST_RETRACED_PERCENT);
         attempt++)
        choice_offer(&best, attempt, -measure_faults(blueprint, request, attempt));
    draw(blueprint, request, best.index);
}
