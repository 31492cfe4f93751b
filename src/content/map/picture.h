/* The pictures of the map screen, from content/ui/map.art. */
#ifndef CONTENT_MAP_PICTURE_H
#define CONTENT_MAP_PICTURE_H

#include "content/map/pages.h"
#include "content/title/title.h"
#include "gbs/build/letters.h"

/* The frames of the sprite that lies over each room. */
typedef enum { MAP_UNSEEN, MAP_SEEN, MAP_HERE, MAP_GOAL_UNSEEN, MAP_GOAL_SEEN, MAP_FRAMES } MapFrame;

typedef struct {
    Pool *memory;
    ArtSheet art;
    const Letters *font;
} MapArtist;

MapArtist map_artist_new(Pool *memory);
StoryThing map_marker(const MapArtist *artist, const StoryThing *hero);
/* `look` is the region of the packs that gives plain rooms their picture. */
TitleScreen map_draw_page(const MapArtist *artist, const Blueprint *blueprint, const MapPages *map, int index,
                          const char *heading, const Region *look);
/* The top left tile of a room, which need not be on the page. */
void map_room_tile(const MapPage *page, const Room *room, int *x, int *y);

#endif
