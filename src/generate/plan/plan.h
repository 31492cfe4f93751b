/* The first stage: the mission graph, with its rooms, links, keys and regions. A blueprint that has no rooms
 * gets an invented quest (outline.c, draft.h). One that has is completed and checked (graph.c). */
#ifndef GENERATE_PLAN_PLAN_H
#define GENERATE_PLAN_PLAN_H

#include "blueprint/progression.h"
#include "content/pack/pack.h"
#include "generate/settings/settings.h"

enum { MOST_SMALL_ROOMS = 30, MOST_MEDIUM_ROOMS = 100 }; /* a game with no more is of that size */

/* outline.c: names the conflict if the settings allow no quest, whatever the seed. */
bool plan_check_settings(const cw_settings *settings, const Library *library, cw_error *error);
/* outline.c: adds the regions, rooms, links and keys. */
bool plan_invent_quest(Blueprint *blueprint, const cw_settings *settings, const Library *library,
                       cw_error *error);

/* graph.c: fills in the links, the start, the goal and where keys lie. */
bool plan_complete_graph(Blueprint *blueprint, cw_error *error);

/* regions.c. The first adds regions until there are `count`, and gives every region a look. */
bool plan_add_regions(Blueprint *blueprint, const cw_settings *settings, const Library *library, int count,
                      cw_error *error);
bool plan_assign_regions(Blueprint *blueprint, const Progression *progression, const cw_settings *settings,
                         const Library *library, cw_error *error);
bool plan_check_region_names(const cw_settings *settings, const Library *library, cw_error *error);
/* The region with the houses. */
int plan_town(const Blueprint *blueprint, const Library *library);

static inline const Region *plan_look(const Blueprint *blueprint, const Library *library, int room) {
    return library_region(library, blueprint->regions[blueprint->rooms[room].region].look);
}

#endif
