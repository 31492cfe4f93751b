/* Making a scene from a drawing. Unlike a planned template, a drawing has its exits where the maker put them,
 * so first ask what a request would cost, and expect that it may not fit. */
#ifndef CONTENT_DRAWING_INVOKE_H
#define CONTENT_DRAWING_INVOKE_H

#include "base/image.h"
#include "content/drawing/drawing.h"

enum { MATCH_STAIRS = -1, COST_IMPOSSIBLE = 1 << 20 };

typedef struct {
    const Drawing *drawing;
    const DrawnPart *part;
    bool mirrored;
} Pose;

typedef struct {
    ExitKind kind;
    ExitKind toward; /* the side of the scene on which the other room lies, or no edge */
    bool gate;
    const char *tag;
} ExitWish;

typedef struct {
    ExitWish exits[SCENERY_MAX_EXITS];
    int exit_count;
    int spots[SPOT_KIND_COUNT];
    bool puzzle;
    bool exact; /* leave the picture as it is */
    uint64_t seed;
    const Tileset *tileset; /* that has the pictures of stairs */
} DrawingRequest;

typedef struct Invocation {
    Pose pose;
    Scenery *scenery; /* the caller frees it */
    uint32_t present,
        ghosts; /* a bit for each resident that has its place, and that must not block the player */
} Invocation;

/* Gives each wish one of the drawing's exits, or MATCH_STAIRS for new stairs, and says how badly they suit.
 */
int drawing_match(Pose pose, const DrawingRequest *request, int matches[SCENERY_MAX_EXITS]);
/* What a pose makes of a kind of exit. */
ExitKind pose_kind(Pose pose, ExitKind kind);

/* False if the drawing has no room for the request. */
bool drawing_invoke(Pose pose, const DrawingRequest *request, Invocation *made);

/* One of its parts, made as a game might have it, with some of its own exits. False if it has no part. */
bool drawing_sample(const Library *library, const Drawing *drawing, uint64_t seed, DrawingRequest *request,
                    Invocation *made);
/* Draws the residents who are present. */
void residents_draw(Image *canvas, const Invocation *made, bool monochrome);

/* Adds the drawing's own actors, triggers and scripts to its scene, as far as the scene's limits allow, with
 * variables of their own. Without `scripts` it adds only the actors that have none. `assets` is a table by
 * pointer, which keeps a sprite from being added to the project twice. Returns whether the scene got its
 * scripts: not if every actor who has one was left out. */
bool residents_add(const Invocation *made, GbsScene *scene, bool scripts, GHashTable *assets);

#endif
