#include "content/figure/plane.h"

#include <string.h>

Plane plane_new(Pool *memory, int width, int height) {
    return (Plane){memory, width, height, width * height,
                   pool_array(memory, float, (size_t)(width * height))};
}

Plane plane_like(Plane model) {
    return plane_new(model.memory, model.width, model.height);
}

float plane_sum(Plane plane) {
    double sum = 0;
    for (int i = 0; i < plane.size; i++)
        sum += plane.at[i];
    return (float)sum;
}

/* Filters one row, and writes it as a column, so that doing it twice filters both ways. */
typedef void RowFilter(const float *row, int length, int radius, float *column, ptrdiff_t stride);

static Plane filter(Plane plane, int radius, RowFilter *filter_row) {
    g_autofree float *turned = g_new0(float, plane.size);
    Plane result = plane_like(plane);
    for (int y = 0; y < plane.height; y++)
        filter_row(&plane.at[y * plane.width], plane.width, radius, &turned[y], plane.height);
    for (int x = 0; x < plane.width; x++)
        filter_row(&turned[x * plane.height], plane.height, radius, &result.at[x], plane.width);
    return result;
}

static void mean_row(const float *row, int length, int radius, float *column, ptrdiff_t stride) {
    double sum = 0;
    for (int i = 0, first = 0, end = 0; i < length; i++) {
        for (; end < MIN(i + radius + 1, length); end++)
            sum += row[end];
        for (; first < i - radius; first++)
            sum -= row[first];
        column[i * stride] = (float)(sum / (end - first));
    }
}

/* The window is searched again only when its best pixel has left it. */
static void extreme_row(const float *row, int length, int radius, float *column, ptrdiff_t stride,
                        float sign) {
    for (int i = 0, best = -1; i < length; i++) {
        int first = MAX(i - radius, 0), last = MIN(i + radius, length - 1), next = last;
        if (best < first)
            best = next = first;
        for (; next <= last; next++)
            best = sign * row[next] >= sign * row[best] ? next : best;
        column[i * stride] = row[best];
    }
}

static void greatest_row(const float *row, int length, int radius, float *column, ptrdiff_t stride) {
    extreme_row(row, length, radius, column, stride, 1);
}

static void least_row(const float *row, int length, int radius, float *column, ptrdiff_t stride) {
    extreme_row(row, length, radius, column, stride, -1);
}

Plane plane_mean(Plane plane, int radius) {
    return filter(plane, radius, mean_row);
}

Plane plane_weighted_mean(Plane plane, Plane weights, int radius) {
    Plane product = plane_like(plane);
    for (int i = 0; i < plane.size; i++)
        product.at[i] = plane.at[i] * weights.at[i];
    Plane result = plane_mean(product, radius), total = plane_mean(weights, radius);
    for (int i = 0; i < plane.size; i++)
        result.at[i] = total.at[i] > 1e-6F ? result.at[i] / total.at[i] : 0;
    return result;
}

Plane plane_dilate(Plane plane, int radius) {
    return filter(plane, radius, greatest_row);
}

Plane plane_erode(Plane plane, int radius) {
    return filter(plane, radius, least_row);
}

Plane plane_close(Plane plane, int radius) {
    return plane_erode(plane_dilate(plane, radius), radius);
}

static Blob flood(Plane mask, int start, bool corners, int label, int *labels, int *queue) {
    Blob blob = {0};
    int left = mask.width, top = mask.height, right = 0, bottom = 0;
    int64_t sum_x = 0, sum_y = 0;
    labels[start] = label;
    queue[blob.area++] = start;
    for (int next = 0; next < blob.area; next++) {
        int x = queue[next] % mask.width, y = queue[next] / mask.width;
        left = MIN(left, x), right = MAX(right, x), top = MIN(top, y), bottom = MAX(bottom, y);
        sum_x += x, sum_y += y;
        blob.on_edge += x == 0 || y == 0 || x == mask.width - 1 || y == mask.height - 1;
        for (int row = MAX(y - 1, 0); row <= MIN(y + 1, mask.height - 1); row++)
            for (int column = MAX(x - 1, 0); column <= MIN(x + 1, mask.width - 1); column++) {
                int i = row * mask.width + column;
                if (labels[i] < 0 && mask.at[i] == mask.at[start] && (corners || row == y || column == x))
                    labels[i] = label, queue[blob.area++] = i;
            }
    }
    blob.box = (Rectangle){left, top, right - left + 1, bottom - top + 1};
    blob.x = (float)sum_x / (float)blob.area;
    blob.y = (float)sum_y / (float)blob.area;
    return blob;
}

Blobs plane_blobs(Plane mask, float value, bool corners) {
    Blobs blobs = {.of = pool_array(mask.memory, int, (size_t)mask.size)};
    memset(blobs.of, 0xFF, (size_t)mask.size * sizeof *blobs.of);
    g_autofree int *queue = g_new(int, mask.size);
    for (int i = 0; i < mask.size; i++)
        if (mask.at[i] == value && blobs.of[i] < 0) {
            Blob blob = flood(mask, i, corners, blobs.count, blobs.of, queue);
            *pool_append(mask.memory, blobs.items, blobs.count) = blob;
        }
    return blobs;
}

Plane plane_of_blob(Plane model, const Blobs *blobs, int blob) {
    Plane mask = plane_like(model);
    for (int i = 0; i < mask.size; i++)
        mask.at[i] = (float)(blobs->of[i] == blob);
    return mask;
}

Plane plane_fill_holes(Plane mask) {
    Blobs gaps = plane_blobs(mask, 0, false);
    Plane filled = plane_like(mask);
    for (int i = 0; i < mask.size; i++)
        filled.at[i] = (float)(gaps.count == 0 || gaps.of[i] < 0 || !gaps.items[gaps.of[i]].on_edge);
    return filled;
}

/* Zhang and Suen's test: the pixel is on the rim, is no line's end, and holds nothing together. */
static bool can_wear(Plane mask, int x, int y, int pass) {
    static const int ACROSS[] = {0, 1, 1, 1, 0, -1, -1, -1}, DOWN[] = {-1, -1, 0, 1, 1, 1, 0, -1};
    bool on[8];
    int count = 0, runs = 0;
    for (int i = 0; i < 8; i++)
        count += on[i] = plane_get(mask, x + ACROSS[i], y + DOWN[i]) > 0;
    for (int i = 0; i < 8; i++)
        runs += !on[i] && on[(i + 1) % 8];
    bool is_shielded = pass ? on[0] && on[6] && (on[2] || on[4]) : on[2] && on[4] && (on[0] || on[6]);
    return count >= 3 && count <= 6 && runs == 1 && !is_shielded;
}

Plane plane_skeleton(Plane mask) {
    Plane result = plane_like(mask);
    memcpy(result.at, mask.at, (size_t)mask.size * sizeof *mask.at);
    g_autofree int *worn = g_new(int, mask.size);
    for (int pass = 0, idle = 0; idle < 2; pass ^= 1) {
        int count = 0;
        for (int i = 0; i < mask.size; i++)
            if (result.at[i] > 0 && can_wear(result, i % mask.width, i / mask.width, pass))
                worn[count++] = i;
        idle = count ? 0 : idle + 1;
        while (count > 0)
            result.at[worn[--count]] = 0;
    }
    return result;
}

Rectangle plane_bounds(Plane mask) {
    int left = mask.width, top = mask.height, right = -1, bottom = -1;
    for (int y = 0; y < mask.height; y++)
        for (int x = 0; x < mask.width; x++)
            if (mask.at[y * mask.width + x] != 0)
                left = MIN(left, x), right = MAX(right, x), top = MIN(top, y), bottom = y;
    return right < 0 ? (Rectangle){0} : (Rectangle){left, top, right - left + 1, bottom - top + 1};
}
