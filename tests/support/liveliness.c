#include "support/liveliness.h"

#include <string.h>

double liveliness_lonely_rooms(const Game *game) {
    double lonely = 0;
    for (int room = 0; room < game->blueprint->room_count; room++)
        lonely += game->scenes[room].scene->actor_count <= 1;
    return lonely / game->blueprint->room_count;
}

static bool has_picture(const GbsAssetList *sheets, const Picture *wanted) {
    for (int i = 0; i < sheets->count; i++) {
        const Picture *picture = sheets->items[i]->picture;
        if (picture->width == wanted->width && picture->height == wanted->height &&
            memcmp(picture->pixels, wanted->pixels, (size_t)wanted->width * (size_t)wanted->height) == 0)
            return true;
    }
    return false;
}

double liveliness_shared_sprites(const Game *first, const Game *second) {
    const GbsAssetList *fewer = &first->project->assets[GBS_SPRITE],
                       *more = &second->project->assets[GBS_SPRITE];
    if (fewer->count > more->count)
        return liveliness_shared_sprites(second, first);
    double shared = 0;
    for (int i = 0; i < fewer->count; i++)
        shared += has_picture(more, fewer->items[i]->picture);
    return shared / fewer->count;
}
