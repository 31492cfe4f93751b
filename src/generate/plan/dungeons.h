/* Dungeons in the mission graph. docs/dungeons.md describes them. */
#ifndef GENERATE_PLAN_DUNGEONS_H
#define GENERATE_PLAN_DUNGEONS_H

#include "content/pack/pack.h"
#include "generate/plan/dungeon_graph.h"
#include "generate/settings/settings.h"

#define BOSS_KIND "boss"

/* The dungeons that an invented quest is to have. */
typedef struct {
    int count;
    int sizes[MOST_GATES];
    int rooms; /* in all */
} DungeonShare;

/* dungeons_invent.c. The quest has `keys` keys, and can give up `spare_rooms`. */
DungeonShare dungeons_share(const Blueprint *blueprint, const cw_settings *settings, const Library *library,
                            WorldSize size, int keys, int spare_rooms);
/* dungeons_invent.c. Builds each behind the room of a key, which becomes its boss's prize. */
void dungeons_invent(Blueprint *blueprint, const cw_settings *settings, const Library *library,
                     const DungeonShare *share);

/* dungeons_check.c. Checks what a blueprint says of dungeons, once its challenges have their kinds, and fills
 * in their entrances. */
bool dungeons_settle(Blueprint *blueprint, cw_error *error);

#endif
