/* The map screen's pages. Each shows a few neighbouring rooms of one region, with a sprite over every room,
 * so it has no more rooms than a scene has actors, and no more in a row than the screen can draw. An interior
 * counts as the room outside it. */
#ifndef CONTENT_MAP_PAGES_H
#define CONTENT_MAP_PAGES_H

#include "blueprint/progression.h"
#include "gbs/model/versions.h"

enum { MAP_PAGE_COLUMNS = 5, MAP_PAGE_ROWS = 4 };

typedef struct {
    int rooms[GBS_MAX_ACTORS], room_count; /* the first is the one that is seen first of those at home here */
    int left, top, right, bottom;          /* on the grid, inclusive */
} MapPage;

typedef struct {
    int page, slot;
} MapPlace;

typedef struct {
    MapPage *pages; /* in the order in which they are come to */
    int page_count;
    MapPlace *homes; /* by room. Pages overlap, and this is the one that opens there */
    bool turns; /* or else there is one page, or so many that the proof could not turn them all in every room
                 */
} MapPages;

MapPages map_pages_new(Pool *memory, const Blueprint *blueprint, const Progression *progression);
/* Or NONE. */
int map_page_slot(const MapPage *page, int room);

#endif
