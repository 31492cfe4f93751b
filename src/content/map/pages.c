/* A page starts at the first room that has none, and grows along the links: by rooms that have no page while
 * it can, and then by those that have, so that no page is nearly empty. */
#include "content/map/pages.h"

enum { MOST_TURNING_PAGES = 32 };

int map_page_slot(const MapPage *page, int room) {
    for (int slot = 0; slot < page->room_count; slot++)
        if (page->rooms[slot] == room)
            return slot;
    return NONE;
}

static MapPage with_room(MapPage page, const Blueprint *blueprint, int index) {
    const Room *room = &blueprint->rooms[index];
    page.rooms[page.room_count++] = index;
    page.left = MIN(page.left, room->x), page.right = MAX(page.right, room->x);
    page.top = MIN(page.top, room->y), page.bottom = MAX(page.bottom, room->y);
    return page;
}

static bool may_join(const MapPage *page, const Blueprint *blueprint, int room) {
    if (room_is_interior(&blueprint->rooms[room]) || map_page_slot(page, room) != NONE ||
        room_area(blueprint, room) != room_area(blueprint, page->rooms[0]))
        return false;
    MapPage grown = with_room(*page, blueprint, room);
    return grown.right - grown.left < MAP_PAGE_COLUMNS && grown.bottom - grown.top < MAP_PAGE_ROWS;
}

/* Or NONE. */
static int choose_next(const MapPages *map, const MapPage *page, const Blueprint *blueprint,
                       const Progression *progression) {
    int best = NONE, least = G_MAXINT;
    for (int slot = 0; slot < page->room_count; slot++)
        for (int i = 0; i < blueprint->rooms[page->rooms[slot]].link_count; i++) {
            int room = link_other_room(room_link(blueprint, page->rooms[slot], i), page->rooms[slot]);
            const RoomProgress *progress = &progression->rooms[room];
            int cost = map->homes[room].page != NONE
                           ? G_MAXINT - 1
                           : progress->percent * blueprint->room_count + progress->order;
            if (cost < least && may_join(page, blueprint, room))
                best = room, least = cost;
        }
    return best;
}

static void add_page(Pool *memory, MapPages *map, const Blueprint *blueprint, const Progression *progression,
                     int room) {
    MapPage page = {.left = G_MAXINT, .top = G_MAXINT, .right = G_MININT, .bottom = G_MININT};
    for (; room != NONE;
         room = page.room_count < GBS_MAX_ACTORS ? choose_next(map, &page, blueprint, progression) : NONE) {
        if (map->homes[room].page == NONE)
            map->homes[room] = (MapPlace){map->page_count, page.room_count};
        page = with_room(page, blueprint, room);
    }
    *pool_append(memory, map->pages, map->page_count) = page;
}

MapPages map_pages_new(Pool *memory, const Blueprint *blueprint, const Progression *progression) {
    MapPages map = {.homes = pool_array(memory, MapPlace, (size_t)blueprint->room_count)};
    for (int room = 0; room < blueprint->room_count; room++)
        map.homes[room].page = NONE;
    for (int percent = 0; percent <= 100; percent++)
        for (const int *room = progression->order; room < progression->order + blueprint->room_count; room++)
            if (progression->rooms[*room].percent == percent && map.homes[*room].page == NONE &&
                !room_is_interior(&blueprint->rooms[*room]))
                add_page(memory, &map, blueprint, progression, *room);
    for (int room = 0; room < blueprint->room_count; room++)
        if (room_is_interior(&blueprint->rooms[room]))
            map.homes[room] = map.homes[blueprint->rooms[room].outside];
    map.turns = map.page_count > 1 && map.page_count <= MOST_TURNING_PAGES;
    return map;
}
