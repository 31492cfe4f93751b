/* Finds writing: three or more different shapes of one shade, each the size of a letter and made of strokes,
 * close together on one line. A false find only costs some variety. */
#include "import/importer.h"

enum { SHORTEST = 5, TALLEST = 24, WIDEST_GAP = 6, LEAST_LETTERS = 3 };

typedef struct {
    int left, top, right, bottom;
    int shade, ink;
    int forks; /* pixels at which a second stroke starts in the same row */
    uint64_t print;
} Shape;

typedef struct {
    const Drawing *drawing;
    int width, height;
    bool *seen;
    int *queue;
} Page;

static int shade_at(const Page *page, int x, int y) {
    if (x < 0 || y < 0 || x >= page->width || y >= page->height)
        return -1;
    return drawing_shade(page->drawing, page->drawing->tiles, x, y);
}

/* False unless it lies on a plain ground, as writing does. */
static bool trace(const Page *page, int first, Shape *shape) {
    int first_x = first % page->width, first_y = first / page->width, around[4] = {0}, outline = 0, most = 0;
    *shape = (Shape){first_x, first_y, first_x, first_y, shade_at(page, first_x, first_y), .ink = 1};
    page->queue[0] = first;
    page->seen[first] = true;
    for (int head = 0; head < shape->ink; head++) {
        int x = page->queue[head] % page->width, y = page->queue[head] / page->width;
        shape->left = MIN(shape->left, x), shape->right = MAX(shape->right, x),
        shape->bottom = MAX(shape->bottom, y);
        shape->print += rng_mix((uint64_t)(y - first_y) * 1024 + (uint64_t)(x - first_x + 512));
        shape->forks += shade_at(page, x - 1, y) != shape->shade;
        for (int i = 0; i < 9; i++) {
            int next_x = x + i % 3 - 1, next_y = y + i / 3 - 1, shade = shade_at(page, next_x, next_y);
            if (shade >= 0 && shade != shape->shade) {
                outline++;
                around[shade]++;
                most = MAX(most, around[shade]);
            } else if (shade >= 0 && !page->seen[next_y * page->width + next_x]) {
                page->seen[next_y * page->width + next_x] = true;
                page->queue[shape->ink++] = next_y * page->width + next_x;
            }
        }
    }
    int height = shape->bottom - shape->top + 1, width = shape->right - shape->left + 1;
    shape->forks -= height;
    return height >= SHORTEST && height <= TALLEST && width <= height + 2 && 100 * most >= 70 * outline;
}

static bool follows(const Shape *before, const Shape *after) {
    int gap = after->left - before->right - 1;
    return after->shade == before->shade && gap >= 1 && gap <= WIDEST_GAP &&
           after->bottom == before->bottom && ABS(after->top - before->top) <= 3;
}

static void mark_word(const Shape *shapes, guint count, const Shape *first, Mask *writing) {
    const Shape *last = first;
    int kinds = 1, forked = first->forks > 0, top = first->top;
    g_autoptr(GHashTable) prints = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_hash_table_add(prints, (void *)&first->print);
    for (const Shape *next = first + 1; next < shapes + count && next->left <= last->right + WIDEST_GAP + 1;
         next++) {
        if (!follows(last, next))
            continue;
        last = next;
        bool new = g_hash_table_add(prints, (void *)&next->print);
        kinds += new;
        forked += new && next->forks > 0;
        top = MIN(top, next->top);
    }
    if (kinds >= LEAST_LETTERS && forked >= 2)
        mask_add(writing, (Rectangle){first->left / 8, top / 8, last->right / 8 - first->left / 8 + 1,
                                      first->bottom / 8 - top / 8 + 1});
}

static int by_left(const void *a, const void *b) {
    return ((const Shape *)a)->left - ((const Shape *)b)->left;
}

Mask find_lettering(const Drawing *drawing) {
    int pixels = 64 * drawing->width * drawing->height;
    g_autoptr(Pool) scratch = pool_new();
    bool *seen = pool_array(scratch, bool, (size_t)pixels);
    int *queue = pool_array(scratch, int, (size_t)pixels);
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(Shape));
    Page page = {drawing, 8 * drawing->width, 8 * drawing->height, seen, queue};
    Shape shape;
    for (int pixel = 0; pixel < pixels; pixel++)
        if (!seen[pixel] && trace(&page, pixel, &shape))
            g_array_append_val(shapes, shape);
    g_array_sort(shapes, by_left);
    Mask writing = {0};
    for (guint i = 0; i < shapes->len; i++)
        mark_word(&g_array_index(shapes, Shape, 0), shapes->len, &g_array_index(shapes, Shape, i), &writing);
    return writing;
}
