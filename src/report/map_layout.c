#include "report/map_layout.h"

#include <math.h>
#include <stdlib.h>

enum {
    GAP = 32,
    WIDEST_GAP = 96, /* an empty band across the whole map is narrowed to this */
    MOST_PIXELS = 16 << 20,
    LONGEST_SIDE = 12000,
    MOST_SCENES_COMPARED = 5000, /* past this, looking for overlaps would be slow */
};

static bool mostly_covers(const Rectangle *a, const Rectangle *b) {
    int across = MIN(a->x + a->width, b->x + b->width) - MAX(a->x, b->x);
    int down = MIN(a->y + a->height, b->y + b->height) - MAX(a->y, b->y);
    return across * 3 > MIN(a->width, b->width) && down * 3 > MIN(a->height, b->height);
}

static bool any_overlap(Rectangle *const *boxes, int count) {
    if (count > MOST_SCENES_COMPARED)
        return true;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if (mostly_covers(boxes[i], boxes[j]))
                return true;
    return false;
}

static void place_in_rows(Rectangle *const *boxes, int count) {
    double area = 0;
    for (int i = 0; i < count; i++)
        area += (double)(boxes[i]->width + GAP) * (boxes[i]->height + GAP);
    int width = (int)sqrt(area * 1.7), x = 0, y = 0, tallest = 0;
    for (int i = 0; i < count; i++) {
        if (x > 0 && x + boxes[i]->width > width) {
            y += tallest + GAP;
            x = tallest = 0;
        }
        boxes[i]->x = x;
        boxes[i]->y = y;
        x += boxes[i]->width + GAP;
        tallest = MAX(tallest, boxes[i]->height);
    }
}

static int by_x(const void *left, const void *right) {
    return (*(Rectangle *const *)left)->x - (*(Rectangle *const *)right)->x;
}

/* Moves the boxes left, to start at 0 and leave no wide empty band. Returns their extent. */
static int close_gaps(Rectangle **boxes, int count) {
    qsort((void *)boxes, (size_t)count, sizeof *boxes, by_x);
    int shift = count > 0 ? boxes[0]->x : 0, end = 0;
    for (int i = 0; i < count; i++) {
        shift += MAX(boxes[i]->x - shift - end - WIDEST_GAP, 0);
        boxes[i]->x -= shift;
        end = MAX(end, boxes[i]->x + boxes[i]->width);
    }
    return end;
}

static void transpose(Rectangle *const *boxes, int count) {
    for (int i = 0; i < count; i++)
        *boxes[i] = (Rectangle){boxes[i]->y, boxes[i]->x, boxes[i]->height, boxes[i]->width};
}

MapLayout map_layout(Pool *memory, const GbsProject *project, const bool *hidden) {
    MapLayout layout = {.boxes = pool_array(memory, Rectangle, (size_t)project->scene_count), .shrink = 1};
    Rectangle **shown = pool_array(memory, Rectangle *, (size_t)project->scene_count);
    int count = 0;
    for (int i = 0; i < project->scene_count; i++) {
        const GbsScene *scene = project->scenes[i];
        if (hidden && hidden[i])
            continue;
        layout.boxes[i] = (Rectangle){scene->editor_x, scene->editor_y, scene->width * 8, scene->height * 8};
        shown[count++] = &layout.boxes[i];
    }
    if (any_overlap(shown, count))
        place_in_rows(shown, count);
    layout.width = close_gaps(shown, count);
    transpose(shown, count);
    layout.height = close_gaps(shown, count);
    transpose(shown, count);

    while ((double)layout.width * layout.height > MOST_PIXELS ||
           MAX(layout.width, layout.height) > LONGEST_SIDE) {
        layout.shrink *= 2;
        layout.width /= 2;
        layout.height /= 2;
    }
    for (int i = 0, by = layout.shrink; i < count; i++)
        *shown[i] =
            (Rectangle){shown[i]->x / by, shown[i]->y / by, shown[i]->width / by, shown[i]->height / by};
    return layout;
}
