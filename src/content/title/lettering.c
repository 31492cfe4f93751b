#include "content/title/lettering.h"

#include "content/text/pages.h"
#include "gbs/build/letters.h"

#include <string.h>

enum { MOST_LINES = 4, MOST_WORDS = 10, LONGEST_TITLE = 200, SMALLEST_SIZE = 14, LARGEST_SIZE = 44 };
enum { LINE_GAP = 2, OUTLINE = 1, SHADOW = 2, GLYPH = GLYPH_SIDE };
enum { EXTRA_WIDTH = 2 * OUTLINE + SHADOW / 2, EXTRA_HEIGHT = 2 * OUTLINE + SHADOW };

/* A line of only such words as "of the" is set smaller. */
static const double MINOR_SCALE = 0.6;

typedef struct {
    const char *lines[MOST_LINES];
    bool minor[MOST_LINES];
    int count;
    double size, score;
} Layout;

static bool is_minor(const char *word) {
    static const char *const MINOR[] = {"a",  "an", "and", "as",  "at", "for",
                                        "in", "of", "on",  "the", "to", "with"};
    for (size_t i = 0; i < G_N_ELEMENTS(MINOR); i++)
        if (g_ascii_strcasecmp(word, MINOR[i]) == 0)
            return true;
    return false;
}

/* How well a line break reads: more than 1 is welcome. `after` is NULL at the end. */
static double break_grace(const char *before, const char *after, bool line_is_minor) {
    if (!after)
        return 1;
    if (strchr(",:!?", before[strlen(before) - 1]))
        return 1.25;
    if (!is_minor(before))
        return 1;
    return line_is_minor && !is_minor(after) ? 1.08 : 0.85;
}

/* Bit i of `breaks` ends a line after word i. */
static Layout try_breaks(Pool *memory, Font *face, char **words, unsigned breaks, LetteringStyle style) {
    Layout tried = {.size = LARGEST_SIZE};
    double height = 0, grace = 1;
    const char *line = NULL;
    bool minor = true;
    for (int i = 0; words[i]; i++) {
        line = line ? pool_printf(memory, "%s %s", line, words[i]) : words[i];
        minor = minor && is_minor(words[i]) && breaks != 0;
        if (words[i + 1] && !(breaks >> i & 1U))
            continue;
        FontExtent extent = font_measure(face, line);
        double scale = minor ? MINOR_SCALE : 1;
        tried.size = MIN(tried.size, (style.width - EXTRA_WIDTH) / MAX(extent.width * scale, 0.01));
        height += extent.height * scale;
        grace *= break_grace(words[i], words[i + 1], minor);
        tried.minor[tried.count] = minor;
        tried.lines[tried.count++] = line;
        line = NULL;
        minor = true;
    }
    tried.size =
        MIN(tried.size, (style.height - EXTRA_HEIGHT - LINE_GAP * (tried.count - 1)) / MAX(height, 0.01));
    tried.score = tried.size * grace;
    return tried;
}

static Layout choose_layout(Pool *memory, Font *face, const char *title, LetteringStyle style) {
    g_auto(GStrv) split = g_strsplit(title, " ", -1);
    guint count = g_strv_length(split);
    Layout best = {0};
    if (count == 0 || count > MOST_WORDS || strlen(title) > LONGEST_TITLE)
        return best;
    char *words[MOST_WORDS + 1] = {0};
    for (guint i = 0; i < count; i++)
        words[i] = pool_strdup(memory, split[i]);
    for (unsigned breaks = 0; breaks < 1U << (count - 1); breaks++) {
        if (__builtin_popcount(breaks) >= MOST_LINES)
            continue;
        Layout tried = try_breaks(memory, face, words, breaks, style);
        if (tried.score > best.score)
            best = tried;
    }
    return best;
}

/* Only where a stroke has an inside, so that thin ones stay bright. */
static void fade_feet(Picture *line, uint8_t shade) {
    int middle = line->height / 2;
    for (int y = middle - 1; y < line->height; y++)
        for (int x = 0; x < line->width; x++)
            if (picture_get(line, x, y) == SHADE_WHITE && picture_get(line, x - 1, y) != SHADE_CLEAR &&
                picture_get(line, x, y - 1) != SHADE_CLEAR && (y > middle + 1 || (x + y) % 2 == 0))
                picture_set(line, x, y, shade);
}

/* Centres the lines one above another, with an outline and a shadow. */
static Picture stack(Pool *memory, const Picture *lines, int count) {
    int width = 0, height = -LINE_GAP;
    for (int i = 0; i < count; i++) {
        width = MAX(width, lines[i].width);
        height += lines[i].height + LINE_GAP;
    }
    Picture letters = picture_new(memory, width + EXTRA_WIDTH, MAX(height, 0) + EXTRA_HEIGHT, SHADE_CLEAR);
    for (int i = 0, y = OUTLINE; i < count; y += lines[i++].height + LINE_GAP)
        picture_draw(&letters, OUTLINE + (width - lines[i].width) / 2, y, &lines[i], false);

    Picture result = picture_new(memory, letters.width, letters.height, SHADE_CLEAR);
    for (int y = 0; y < letters.height; y++)
        for (int x = 0; x < letters.width; x++)
            for (int depth = 0; depth <= SHADOW && picture_get(&letters, x, y) != SHADE_CLEAR; depth++)
                picture_fill(&result,
                             (Rectangle){x - OUTLINE + depth / 2, y - OUTLINE + depth, 2 * OUTLINE + 1,
                                         2 * OUTLINE + 1},
                             SHADE_BLACK);
    picture_draw(&result, 0, 0, &letters, false);
    return result;
}

static Picture set_plainly(Pool *memory, const Letters *glyphs, const char *text, uint8_t shade) {
    Picture line = picture_new(memory, GLYPH * (int)MAX(g_utf8_strlen(text, -1), 1), GLYPH, SHADE_CLEAR);
    for (int left = 0; *text; text = g_utf8_next_char(text), left += GLYPH) {
        Glyph glyph = letters_glyph(glyphs, g_utf8_get_char(text));
        for (int y = 0; y < GLYPH; y++)
            for (int x = 0; x < GLYPH; x++)
                if (glyph_has_ink(glyph, x, y))
                    picture_set(&line, left + x, y, shade);
    }
    return line;
}

Picture lettering_plain(Pool *memory, const char *text, uint8_t shade) {
    return set_plainly(memory, letters_open(memory), text, shade);
}

static Picture plain_title(Pool *memory, const char *title, LetteringStyle style) {
    const Letters *glyphs = letters_open(memory);
    char **texts = pages_wrap(memory, pages_printable(memory, title), (style.width - EXTRA_WIDTH) / GLYPH);
    int room = (style.height - EXTRA_HEIGHT + LINE_GAP) / (GLYPH + LINE_GAP);
    int count = MIN((int)g_strv_length(texts), room);
    Picture *lines = pool_array(memory, Picture, (size_t)room);
    for (int i = 0; i < count; i++)
        lines[i] =
            set_plainly(memory, glyphs, i == count - 1 && texts[count] ? "..." : texts[i], SHADE_WHITE);
    return stack(memory, lines, count);
}

Picture lettering_title(Pool *memory, Font *face, const char *title, LetteringStyle style) {
    Layout chosen = choose_layout(memory, face, title, style);
    /* Rounding and letter spacing can make the real thing larger than it measured. */
    for (int size = (int)chosen.size; size >= SMALLEST_SIZE && font_covers(face, title); size--) {
        Picture lines[MOST_LINES];
        for (int i = 0; i < chosen.count; i++) {
            int line_size = chosen.minor[i] ? MAX(SMALLEST_SIZE, (int)(size * MINOR_SCALE)) : size;
            lines[i] = font_render(face, memory, chosen.lines[i], line_size);
            if (!chosen.minor[i])
                fade_feet(&lines[i], style.lower_shade);
        }
        Picture result = stack(memory, lines, chosen.count);
        if (result.width <= style.width && result.height <= style.height)
            return result;
    }
    return plain_title(memory, title, style);
}
