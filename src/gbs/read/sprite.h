/* Sprites of any version as the strips that 1.2 has: frames of 16 by 16 pixels, side by side. */
#ifndef GBS_READ_SPRITE_H
#define GBS_READ_SPRITE_H

#include "gbs/model/model.h"

typedef struct {
    Picture sheet; /* empty if the sprite has no picture, or shows nothing */
    bool shrunk;   /* its frames were larger than 16 pixels */
} GbsStrip;

/* From 3.0 a sprite is pieces cut from a free sheet; this puts together those of its default state. */
GbsStrip gbs_sprite_strip(Pool *memory, const GbsProject *project, const GbsAsset *sprite);

/* The part of a scene, in pixels from a body's tile, in which the body collides. */
Rectangle gbs_body_box(const GbsProject *project, const GbsAsset *sprite);

/* The player's sprite sheet in a scene, or NULL. */
const GbsAsset *gbs_player_sprite(const GbsScene *scene);

#endif
