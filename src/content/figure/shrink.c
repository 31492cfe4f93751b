/* Draws a sketch again at a small size, as a pixel artist would and an average would not.
 *
 * Each new pixel takes the shade that covers most of its cell. A stroke counts by its length and not by its
 * width, so a thin arm is kept. A spot, such as an eye, always gets a pixel. An outline goes round the whole.
 * On a sprite the head is enlarged, since a face needs a few pixels. */
#include "content/figure/steps.h"

#include <math.h>

/* Where the sketch's pixels go. Above `neck` the head's scale applies, and below it the body's. */
typedef struct {
    Rectangle source;
    int side, neck;
    float middle[2], scale_x[2], scale_y[2], top[2];
} Mapping;

typedef struct {
    float area, shades[4], strokes; /* in parts of the cell */
    float line;                     /* the length of the strokes in it, in cell sides */
} Cell;

static Mapping fit(Rectangle source, int side, float most_stretch) {
    float room = (float)side - 2, across = room / (float)source.width, down = room / (float)source.height;
    float scale_x = MIN(across, down * most_stretch), scale_y = MIN(down, across * most_stretch);
    float middle = (float)source.x + (float)source.width / 2;
    float top = (float)side - 1 - scale_y * (float)(source.y + source.height);
    return (Mapping){source, side, 0, {middle, middle}, {scale_x, scale_x}, {scale_y, scale_y}, {top, top}};
}

static Mapping map_view(const Sketch *sketch, View view) {
    Rectangle whole = {0, 0, sketch->shape.width, sketch->shape.height}, head = sketch->head;
    if (view == VIEW_BATTLE)
        return fit(whole, BATTLE_SIDE, 1.1F);
    if (view == VIEW_FACE)
        return fit(rectangle_clip((Rectangle){head.x, head.y, head.width, head.height * 13 / 12}, whole.width,
                                  whole.height),
                   FIGURE_SIDE, 1.3F);
    Mapping mapping = fit(whole, FIGURE_SIDE, 1.4F);
    if (!sketch->has_a_body)
        return mapping;
    head.height += head.y;
    float room = FIGURE_SIDE - 2, rows = floorf(CLAMP((float)head.height * mapping.scale_y[0] + 1.5F, 7, 9));
    mapping.neck = head.height;
    mapping.scale_y[0] = rows / (float)head.height;
    mapping.scale_x[0] =
        MAX(MIN(1.3F * mapping.scale_y[0], (room - 2) / (float)head.width), mapping.scale_x[1]);
    mapping.middle[0] = (float)head.x + (float)head.width / 2;
    mapping.top[0] = 1;
    mapping.scale_y[1] = (room + 0.5F - rows) / (float)(whole.height - head.height);
    mapping.top[1] = 1 + rows - mapping.scale_y[1] * (float)head.height;
    /* The body stays under the head. */
    mapping.middle[1] = mapping.middle[0];
    float reach = MAX(mapping.middle[0], (float)whole.width - mapping.middle[0]);
    mapping.scale_x[1] = MIN(mapping.scale_x[1] * 1.15F, (room + 1) / 2 / reach);
    return mapping;
}

/* An index of the cells, or -1. */
static int cell_of(const Mapping *mapping, float x, float y) {
    Rectangle source = mapping->source;
    int part = y >= (float)mapping->neck;
    float across = (float)mapping->side / 2 + (x + 0.5F - mapping->middle[part]) * mapping->scale_x[part];
    float down = mapping->top[part] + (y + 0.5F) * mapping->scale_y[part];
    if (x < (float)source.x || x >= (float)(source.x + source.width) || y < (float)source.y ||
        y >= (float)(source.y + source.height) || MIN(across, down) < 0 ||
        MAX(across, down) >= (float)mapping->side)
        return -1;
    return (int)down * mapping->side + (int)across;
}

/* The pixels of `dots` are drawn separately. */
static Cell *gather(Pool *memory, const Sketch *sketch, const Scheme *scheme, const Mapping *mapping,
                    Plane dots) {
    Cell *cells = pool_array(memory, Cell, (size_t)(mapping->side * mapping->side));
    for (int i = 0; i < sketch->shape.size; i++) {
        int x = i % sketch->shape.width, y = i / sketch->shape.width, part = y >= mapping->neck;
        int index = sketch->shape.at[i] > 0 ? cell_of(mapping, (float)x, (float)y) : -1;
        if (index < 0)
            continue;
        float area = mapping->scale_x[part] * mapping->scale_y[part];
        cells[index].area += area;
        if (dots.at[i] > 0)
            continue;
        cells[index].line += sketch->skeleton.at[i] * sqrtf(area);
        if (sketch->strokes.at[i] > 0)
            cells[index].strokes += area;
        else
            cells[index].shades[scheme->shades[sketch->fills[i]]] += area;
    }
    return cells;
}

static uint8_t commonest(const Cell *cell, uint8_t otherwise) {
    uint8_t best = cell->strokes > 0 ? SHADE_BLACK : otherwise;
    for (int shade = SHADE_WHITE; shade <= SHADE_BLACK; shade++)
        best = cell->shades[shade] > cell->shades[best] ? (uint8_t)shade : best;
    return best;
}

static int neighbours(const Picture *picture, int x, int y, uint8_t shade) {
    return (picture_get(picture, x - 1, y) == shade) + (picture_get(picture, x + 1, y) == shade) +
           (picture_get(picture, x, y - 1) == shade) + (picture_get(picture, x, y + 1) == shade);
}

static bool is_coloured(uint8_t shade) {
    return shade != SHADE_CLEAR && shade != SHADE_BLACK;
}

static bool touches_colour(const Picture *picture, int x, int y) {
    return neighbours(picture, x, y, SHADE_CLEAR) + neighbours(picture, x, y, SHADE_BLACK) < 4;
}

/* A line that runs along the border of two cells goes to the one that has more of it. */
static bool holds_line(const Cell *cells, int side, int x, int y, float least) {
    float own = cells[y * side + x].line;
    const float others[] = {
        x > 0 ? cells[y * side + x - 1].line : 0, x < side - 1 ? cells[y * side + x + 1].line : 0,
        y > 0 ? cells[(y - 1) * side + x].line : 0, y < side - 1 ? cells[(y + 1) * side + x].line : 0};
    bool is_peak_across = own > others[0] && own >= others[1];
    bool is_peak_down = own > others[2] && own >= others[3];
    return own >= least ||
           (own >= least / 2 && (is_peak_down || (is_peak_across && MAX(others[2], others[3]) < 2 * own)));
}

/* On a sprite there is no room for a line where the colour changes anyway, or beside the outline. */
static bool wants_line(const Picture *areas, int x, int y) {
    uint8_t shade = picture_get(areas, x, y);
    return neighbours(areas, x, y, SHADE_CLEAR) == 0 &&
           (areas->width > FIGURE_SIDE ||
            (picture_get(areas, x, y - 1) == shade && picture_get(areas, x, y + 1) == shade &&
             neighbours(areas, x, y, SHADE_BLACK) == 0));
}

typedef struct {
    int cell;
    uint8_t shade;
    int area;          /* of a dot; 0 for a pixel of a short line, such as a mouth */
    int wider, taller; /* than one pixel */
} Spot;

enum { MOST_SPOTS = 64, LONGEST_MOUTH = 10 };

typedef struct {
    Spot items[MOST_SPOTS + LONGEST_MOUTH];
    int count;
    Plane dots; /* the sketch's pixels that its dark dots stand for */
} Spots;

/* A pixel for each column, so that a smile keeps its curve. */
static void add_mouth(const Blobs *blobs, int index, int stride, const Mapping *mapping, int columns,
                      Spots *spots) {
    const Blob *blob = &blobs->items[index];
    int middle = cell_of(mapping, (float)blob->box.x + (float)blob->box.width / 2, blob->y);
    int first = middle % mapping->side - columns / 2;
    float scale = mapping->scale_y[blob->y >= (float)mapping->neck];
    for (int column = 0; middle >= 0 && first >= 0 && first + columns <= mapping->side && column < columns;
         column++) {
        float sum = 0, count = 0;
        for (int x = blob->box.width * column / columns; x < blob->box.width * (column + 1) / columns; x++)
            for (int y = blob->box.y; y < blob->box.y + blob->box.height; y++)
                if (blobs->of[y * stride + blob->box.x + x] == index)
                    sum += (float)y - blob->y, count++;
        float drop = count > 0 ? sum / count * scale : 0;
        bool is_end = columns > 3 && (column == 0 || column == columns - 1);
        int row = middle / mapping->side +
                  (is_end && ABS(drop) < 1 ? (drop > 0.15F) - (drop < -0.15F) : (int)floorf(drop + 0.5F));
        spots->items[spots->count++] =
            (Spot){CLAMP(row, 0, mapping->side - 1) * mapping->side + first + column, SHADE_BLACK, 0, 0, 0};
    }
}

static void add_dot(const Blobs *blobs, int index, Spot dot, const Mapping *mapping, Spots *spots) {
    Rectangle box = blobs->items[index].box;
    bool is_redrawn = dot.shade == SHADE_BLACK && mapping->side == FIGURE_SIDE;
    for (int i = 0; is_redrawn && i < box.width * box.height; i++) {
        int at = (box.y + i / box.width) * spots->dots.width + box.x + i % box.width;
        spots->dots.at[at] += (float)(blobs->of[at] == index);
    }
    spots->items[spots->count++] = is_redrawn ? dot : (Spot){dot.cell, dot.shade, dot.area, 0, 0};
}

/* A tiny dot is dirt, unless it and one like it lie side by side in the head with no other dot near. */
static bool is_one_of_two_eyes(const Blobs *blobs, const Blob *dot, Rectangle head) {
    int twins = 0, others = 0;
    for (const Blob *other = blobs->items; other < blobs->items + blobs->count; other++) {
        float across = fabsf(other->x - dot->x), down = fabsf(other->y - dot->y);
        if (other == dot || MAX(other->area, dot->area) > 3 * MIN(other->area, dot->area) ||
            2 * MAX(across, down) > (float)head.width)
            continue;
        bool is_level = 3 * down < across && 8 * across > (float)head.width;
        twins += is_level;
        others += !is_level;
    }
    return dot->area > 2 && dot->y < (float)(head.y + head.height) && twins == 1 && others == 0;
}

/* Small marks inside the figure that stand alone. A battle picture has room for them as they are. */
static void find_spots(const Sketch *sketch, const Scheme *scheme, const Mapping *mapping, Spots *spots) {
    Plane shades = plane_like(sketch->shape), inside = plane_erode(sketch->shape, 6);
    for (int i = 0; i < shades.size; i++)
        shades.at[i] = sketch->shape.at[i] == 0    ? SHADE_CLEAR
                       : sketch->strokes.at[i] > 0 ? SHADE_BLACK
                                                   : (float)scheme->shades[sketch->fills[i]];
    int longest = MAX(shades.width, shades.height);
    for (int shade = SHADE_WHITE; shade <= SHADE_BLACK; shade++) {
        Blobs blobs = plane_blobs(shades, (float)shade, true);
        for (int i = 0; i < blobs.count && spots->count < MOST_SPOTS; i++) {
            const Blob *blob = &blobs.items[i];
            int part = blob->y >= (float)mapping->neck, cell = cell_of(mapping, blob->x, blob->y);
            float width = (float)blob->box.width * mapping->scale_x[part],
                  height = (float)blob->box.height * mapping->scale_y[part];
            if (cell < 0 || plane_get(inside, (int)blob->x, (int)blob->y) == 0)
                continue;
            bool is_dot = MAX(width, height) < 2.6F && 2 * blob->area > blob->box.width * blob->box.height &&
                          2 * blob->box.width < 3 * blob->box.height;
            if (is_dot &&
                (MIN(blob->box.width, blob->box.height) > longest / (shade == SHADE_BLACK ? 70 : 25) ||
                 (shade == SHADE_BLACK && is_one_of_two_eyes(&blobs, blob, sketch->head))))
                add_dot(&blobs, i, (Spot){cell, (uint8_t)shade, blob->area, width > 1.8F, height > 1.7F},
                        mapping, spots);
            else if (shade == SHADE_BLACK && mapping->side == FIGURE_SIDE && width > 1.5F &&
                     width < LONGEST_MOUTH && 2 * blob->box.width > 3 * blob->box.height &&
                     blob->area < 16 * blob->box.width)
                add_mouth(&blobs, i, shades.width, mapping,
                          MIN((int)(width + 0.3F), mapping->neck > 0 ? 2 : LONGEST_MOUTH), spots);
        }
    }
}

/* Two eyes are made level, and are kept apart. */
static void pair_eyes(Spots *spots, int side) {
    for (const Spot *left = spots->items; left < spots->items + spots->count; left++)
        for (Spot *right = spots->items; right < spots->items + spots->count; right++) {
            int across = right->cell % side - left->cell % side,
                down = right->cell / side - left->cell / side;
            if (left->shade == right->shade && across >= 1 && across <= 6 && ABS(down) <= 1 &&
                MAX(left->area, right->area) < 2 * MIN(left->area, right->area))
                right->cell += (across == 1 && right->cell % side < side - 1) - down * side;
        }
}

static bool is_near_a_spot(const Spots *spots, int side, int x, int y, bool dots_only) {
    for (const Spot *spot = spots->items; spot < spots->items + spots->count; spot++)
        if (spot->shade == SHADE_BLACK && (spot->area > 0 || !dots_only) &&
            ABS(spot->cell % side - x) <= !dots_only && ABS(spot->cell / side - y) <= 1)
            return true;
    return false;
}

/* A mouth that would touch the eyes moves down. */
static void lower_mouths(Spots *spots, int side) {
    bool touches = false;
    for (const Spot *mouth = spots->items; mouth < spots->items + spots->count; mouth++)
        for (const Spot *eye = spots->items; eye < spots->items + spots->count; eye++)
            touches |= mouth->area == 0 && eye->area > 0 && ABS(mouth->cell - side - eye->cell) <= 1;
    for (Spot *mouth = spots->items; touches && mouth < spots->items + spots->count; mouth++)
        mouth->cell += mouth->area == 0 && mouth->cell < side * (side - 1) ? side : 0;
}

static void draw_spots(Picture *canvas, const Spots *spots) {
    for (const Spot *spot = spots->items; spot < spots->items + spots->count; spot++) {
        uint8_t *pixel = &canvas->pixels[spot->cell];
        int x = spot->cell % canvas->width, y = spot->cell / canvas->width;
        bool is_pupil = spot->shade == SHADE_BLACK && spot->area > 0;
        bool joins_chin = spot->area == 0 && picture_get(canvas, x, y + 1) == SHADE_BLACK;
        if (*pixel != SHADE_CLEAR &&
            (is_pupil || !(joins_chin || is_near_a_spot(spots, canvas->width, x, y, true))))
            picture_fill(canvas,
                         (Rectangle){x - (2 * x >= canvas->width) * spot->wider, y - spot->taller,
                                     1 + spot->wider, 1 + spot->taller},
                         spot->shade);
    }
}

/* What is left of a line, or of a gap in the crayon. */
static void remove_specks(Picture *canvas) {
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++) {
            uint8_t around = picture_get(canvas, x - 1, y);
            if (is_coloured(around) && neighbours(canvas, x, y, around) == 4 &&
                (canvas->width == FIGURE_SIDE || picture_get(canvas, x, y) != SHADE_BLACK))
                picture_set(canvas, x, y, around);
        }
}

/* The outlines of two legs meet, and would make one block of dark trousers. */
static void part_legs(Picture *sprite, const Cell *cells) {
    const Cell *shins = &cells[(FIGURE_SIDE - 2) * FIGURE_SIDE];
    int gap = FIGURE_SIDE / 2;
    for (int x = FIGURE_SIDE / 2 - 2; x < FIGURE_SIDE / 2 + 2; x++)
        gap = shins[x].area < shins[gap].area ? x : gap;
    if (shins[gap].area > 0.8F || MAX(shins[gap - 1].area, shins[gap - 2].area) < 0.8F ||
        MAX(shins[gap + 1].area, shins[gap + 2].area) < 0.8F)
        return;
    for (int y = FIGURE_SIDE - 1; y >= FIGURE_SIDE - 2; y--)
        picture_set(sprite, gap, y,
                    is_coloured(picture_get(sprite, gap - 1, y)) ||
                            is_coloured(picture_get(sprite, gap + 1, y))
                        ? SHADE_BLACK
                        : SHADE_CLEAR);
}

Picture shrink_sketch(Pool *memory, const Sketch *sketch, const Scheme *scheme, View view) {
    Mapping mapping = map_view(sketch, view);
    int side = mapping.side;
    Spots spots = {.dots = plane_like(sketch->shape)};
    find_spots(sketch, scheme, &mapping, &spots);
    pair_eyes(&spots, side);
    lower_mouths(&spots, side);
    const Cell *cells = gather(memory, sketch, scheme, &mapping, spots.dots);
    Picture areas = picture_new(memory, side, side, SHADE_CLEAR);
    for (int i = 0; i < side * side; i++)
        if (cells[i].area - cells[i].strokes > 0.36F || cells[i].area > 0.6F)
            areas.pixels[i] =
                cells[i].strokes > 0.62F
                    ? SHADE_BLACK
                    : commonest(&cells[i], i > 0 && areas.pixels[i - 1] != SHADE_CLEAR ? areas.pixels[i - 1]
                                                                                       : SHADE_BLACK);
    Picture result = picture_crop(memory, &areas, (Rectangle){0, 0, side, side});
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = i / side;
        if (areas.pixels[i] == SHADE_CLEAR) {
            bool is_limb = holds_line(cells, side, x, y, 0.7F) || cells[i].area > 0.2F;
            /* Beside a dark area a line is its rim, unless it runs on down, as a leg does from a skirt. */
            bool is_leg = mapping.neck > 0 && y >= side - 3 && y < side - 1 &&
                          picture_get(&areas, x, y - 1) == SHADE_BLACK &&
                          picture_get(&areas, x, y + 1) == SHADE_CLEAR &&
                          holds_line(cells, side, x, y + 1, 0.7F);
            if (touches_colour(&areas, x, y) ||
                (is_limb && (is_leg || neighbours(&areas, x, y, SHADE_BLACK) == 0)) || cells[i].area > 0.3F)
                result.pixels[i] = SHADE_BLACK;
        } else if (is_coloured(areas.pixels[i]) && wants_line(&areas, x, y) &&
                   (view == VIEW_BATTLE || !is_near_a_spot(&spots, side, x, y, false)) &&
                   holds_line(cells, side, x, y, view == VIEW_BATTLE ? 0.7F : 1.1F)) {
            result.pixels[i] = SHADE_BLACK;
        }
    }
    remove_specks(&result);
    if (mapping.neck > 0)
        part_legs(&result, cells);
    draw_spots(&result, &spots);
    return result;
}
