/* The frames of a picture that moves, such as "moves=flicker,3,0,10,7". docs/tilesets.md has the kinds. */
#ifndef CONTENT_PACK_MOVEMENT_H
#define CONTENT_PACK_MOVEMENT_H

#include "base/picture.h"

typedef enum { MOVES_RIPPLE, MOVES_GLITTER, MOVES_FALL, MOVES_FLICKER, MOVES_SWAY, MOVES_WAVE } MovementKind;

/* NULL-terminated. */
extern const char *const MOVEMENT_NAMES[];

/* A later frame, from 1, in which only the pixels of `area` differ. */
Picture movement_frame(Pool *memory, const Picture *still, MovementKind kind, Rectangle area, int frame);

#endif
