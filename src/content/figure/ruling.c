/* Ruled and squared paper. A Hough transform finds thin straight lines that cross the whole sheet. Where
 * there are several, the marks along each that are no stronger than the line itself are rubbed out. */
#include "content/figure/steps.h"

#include <stdlib.h>
#include <string.h>

enum { SLOPES = 161, THINNESS = 4, FEWEST_RULES = 4, MOST_RULES = 200, REACH = 2 };

static const float SLOPE_STEP = 1.0F / 300;

/* The picture as seen with the rules running across. */
typedef struct {
    Plane ink;
    bool upright;
    int first, length, breadth; /* the sheet along the rules, and the picture across them */
} Ruling;

typedef struct {
    int slope, middle;
    float strength;
} Rule;

static float ink_at(const Ruling *view, int along, int across) {
    return view->upright ? plane_get(view->ink, across, along) : plane_get(view->ink, along, across);
}

static int drift(const Ruling *view, int slope, int along) {
    int rise = slope - SLOPES / 2, run = along - view->first - view->length / 2;
    return (int)((float)(rise * run) * SLOPE_STEP + 1000.5F) - 1000;
}

static bool is_thin(const Ruling *view, int along, int across) {
    return ink_at(view, along, across) > 0 && ink_at(view, along, across - THINNESS) == 0 &&
           ink_at(view, along, across + THINNESS) == 0;
}

static int by_size(const void *left, const void *right) {
    return (*(const float *)left > *(const float *)right) - (*(const float *)left < *(const float *)right);
}

/* Its median strength; 0 unless it shows near both ends of the sheet. */
static float measure(const Ruling *view, Rule rule) {
    g_autofree float *strengths = g_new(float, view->length);
    int count = 0, ends[2] = {0}, end_length = view->length / 5;
    for (int i = 0; i < view->length; i++) {
        int along = view->first + i, across = rule.middle + drift(view, rule.slope, along);
        float strength = 0;
        for (int off = -1; off <= 1; off++)
            strength = is_thin(view, along, across + off) ? MAX(strength, ink_at(view, along, across + off))
                                                          : strength;
        if (strength == 0)
            continue;
        strengths[count++] = strength;
        ends[0] += i < end_length;
        ends[1] += i >= view->length - end_length;
    }
    qsort(strengths, (size_t)count, sizeof *strengths, by_size);
    return 3 * MIN(ends[0], ends[1]) > end_length ? strengths[count / 2] : 0;
}

static int find_rules(const Ruling *view, Rule rules[MOST_RULES]) {
    g_autofree int *votes = g_new0(int, SLOPES * view->breadth);
    for (int along = view->first; along < view->first + view->length; along++)
        for (int across = 0; across < view->breadth; across++)
            for (int slope = is_thin(view, along, across) ? 0 : SLOPES; slope < SLOPES; slope++) {
                int middle = across - drift(view, slope, along);
                if (middle >= 0 && middle < view->breadth)
                    votes[middle * SLOPES + slope]++;
            }
    int count = 0;
    while (count < MOST_RULES) {
        int best = 0;
        for (int i = 0; i < SLOPES * view->breadth; i++)
            best = votes[i] > votes[best] ? i : best;
        if (votes[best] <= view->length / 6)
            break;
        Rule rule = {best % SLOPES, best / SLOPES, 0};
        rule.strength = measure(view, rule);
        if (rule.strength > 0)
            rules[count++] = rule;
        for (int i = MAX(rule.middle - THINNESS, 0) * SLOPES;
             i < MIN(rule.middle + THINNESS + 1, view->breadth) * SLOPES; i++)
            votes[i] = 0;
    }
    return count;
}

static int index_of(const Ruling *view, int along, int across) {
    across = CLAMP(across, 0, view->breadth - 1);
    return view->upright ? along * view->ink.width + across : across * view->ink.width + along;
}

/* The photo gets the colour from beside the rule, so that none is left across an uncoloured face. */
static void erase(const Ruling *view, Image *photo, Rule rule) {
    for (int along = view->first; along < view->first + view->length; along++) {
        int middle = rule.middle + drift(view, rule.slope, along);
        int sides[2] = {index_of(view, along, middle - REACH - 1), index_of(view, along, middle + REACH + 1)};
        int barer = sides[view->ink.at[sides[1]] < view->ink.at[sides[0]]];
        for (int off = -REACH; off <= REACH; off++) {
            int at = index_of(view, along, middle + off);
            if (view->ink.at[at] >= 1.5F * rule.strength)
                continue;
            view->ink.at[at] = view->ink.at[barer];
            memmove(&photo->rgba[at * 4], &photo->rgba[barer * 4], 4);
        }
    }
}

float ruling_erase(Image *photo, Plane ink, Rectangle sheet) {
    const Ruling views[2] = {{ink, false, sheet.x, sheet.width, ink.height},
                             {ink, true, sheet.y, sheet.height, ink.width}};
    Rule rules[2][MOST_RULES];
    int counts[2] = {find_rules(&views[0], rules[0]), find_rules(&views[1], rules[1])};
    float strongest = 0;
    /* A margin's line is alone in its direction. */
    for (int way = 0; MAX(counts[0], counts[1]) >= FEWEST_RULES && way < 2; way++)
        for (int i = 0; i < counts[way]; i++) {
            erase(&views[way], photo, rules[way][i]);
            strongest = MAX(strongest, rules[way][i].strength);
        }
    return strongest;
}
