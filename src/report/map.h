/* A map of a project: its real scenes, in colour and with their actors, joined by their links.
 *
 *     MapMark marks[] = {{cave, 4, 6, MAP_KEY, "1 Lamp"}, {pass, 9, 2, MAP_GATE, "1 Darkness"}};
 *     image map = map_draw(memory, project, &(MapOptions){.marks = marks, .mark_count = 2});
 *
 * Scenes stand where the editor has them (editor_x and editor_y, in pixels); a name takes the 12 pixels above
 * its scene. If they lie on top of each other they are laid out afresh. Unless they are given, links are
 * found in the scripts. A very large map is drawn at a smaller scale. */
#ifndef REPORT_MAP_H
#define REPORT_MAP_H

#include "base/image.h"
#include "gbs/model/model.h"

typedef enum {
    MAP_START,
    MAP_GOAL,
    MAP_KEY,
    MAP_GATE,
    MAP_NOTE,
    MAP_WARNING,
    MAP_ERROR,
    MAP_MARK_KINDS
} MapMarkKind;

typedef struct {
    const GbsScene *scene;
    int x, y; /* the tile that a body stands on; x = -1 marks the whole scene */
    MapMarkKind kind;
    const char *label; /* may be NULL */
} MapMark;

typedef struct {
    const GbsScene *scene;
    int x, y; /* in pixels */
} MapEnd;

typedef struct {
    MapEnd from, to;
    bool one_way;
} MapLink;

typedef struct {
    const char *title; /* NULL: the project's name */
    const MapMark *marks;
    int mark_count;
    const MapLink *links; /* NULL: those that the scripts make */
    int link_count;
    const bool *hidden; /* by scene index, or NULL: left out, with their links (menus, battles) */
    const bool *dimmed; /* by scene index, or NULL: drawn faint (unreachable) */
} MapOptions;

Image map_draw(Pool *memory, const GbsProject *project, const MapOptions *options);

#endif
