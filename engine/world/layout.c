/* Turning a text into the lines of a box: numbers are filled in and words wrapped.
 *
 * A box is as high as the text has lines, from 2 to 4. Where letters would fall below that, it
 * grows. The compiler cuts a text that could outgrow WORLD_BOX_MAX_ROWS into pages. */
#include "rules.h"

enum { FEWEST_ROWS = 2, USUAL_ROWS = 4, TWO_COLUMN_ITEM = 8, SIDE_ITEM = WORLD_SIDE_MENU_COLUMNS - 3 };

static uint8_t write_number(uint8_t *digits, uint8_t value) {
    uint8_t hundreds = 0;
    uint8_t tens = 0;
    uint8_t length = 0;
    for (; value >= 100; value -= 100)
        hundreds++;
    for (; value >= 10; value -= 10)
        tens++;
    if (hundreds)
        digits[length++] = '0' + hundreds;
    if (hundreds || tens)
        digits[length++] = '0' + tens;
    digits[length] = '0' + value;
    return length + 1;
}

/* Copies the text with its numbers filled in. Returns how many line breaks it has. */
static uint8_t expand(uint8_t *out, const uint8_t *text, const uint8_t *variables) {
    uint8_t breaks = 0;
    for (uint8_t letter = *text; letter; letter = *text) {
        text++;
        if (letter == WORLD_TEXT_VARIABLE) {
            uint16_t slot = (uint16_t)(text[0] | text[1] << 8);
            out += write_number(out, variables[slot]);
            text += 2;
            continue;
        }
        if (letter == '\n')
            breaks++;
        *out++ = letter;
    }
    *out = 0;
    return breaks;
}

static void break_line_at(uint8_t *place) {
    memmove(place + 1, place, strlen((const char *)place) + 1);
    *place = '\n';
}

static uint8_t word_length(const uint8_t *word) {
    uint8_t length = 0;
    for (; *word > ' '; word++)
        length++;
    return length;
}

/* The text must have room for the new breaks. */
uint8_t world_wrap(uint8_t *text, uint8_t columns) {
    uint8_t row = 1;
    uint8_t rows = 0;
    uint8_t room = columns;
    while (*text) {
        if (*text == '\n') {
            text++;
            row++;
            room = columns;
            continue;
        }
        uint8_t length = word_length(text);
        if (!room || (length > room && length <= columns)) {
            break_line_at(text);
            continue;
        }
        if (length)
            rows = row;
        else
            length = 1;
        if (length > room)
            length = room;
        text += length;
        room -= length;
    }
    return rows;
}

static void clip_lines(uint8_t *text, uint8_t columns) {
    uint8_t *out = text;
    uint8_t room = columns;
    for (; *text; text++) {
        if (*text == '\n')
            room = columns + 1;
        if (room) {
            *out++ = *text;
            room--;
        }
    }
    *out = 0;
}

uint8_t world_item_columns(uint8_t box_flags, uint8_t items) {
    if (box_flags & WORLD_BOX_SIDE)
        return SIDE_ITEM;
    return items > WORLD_MENU_COLUMN_ITEMS ? TWO_COLUMN_ITEM : WORLD_BOX_COLUMNS - 1;
}

void world_lay_out(WorldBox *box, const uint8_t *text, const uint8_t *variables) {
    uint8_t lines = expand(box->text, text, variables) + 1;
    uint8_t rows = lines < USUAL_ROWS ? lines : USUAL_ROWS;
    if (rows < FEWEST_ROWS)
        rows = FEWEST_ROWS;
    if (box->flags & WORLD_BOX_MENU) {
        clip_lines(box->text, world_item_columns(box->flags, lines));
        if (box->flags & WORLD_BOX_SIDE)
            rows = lines;
    } else {
        uint8_t needed = world_wrap(box->text, WORLD_BOX_COLUMNS -
                                                   (box->avatar.bank ? WORLD_AVATAR_INDENT(box->flags) : 0));
        if (needed > rows)
            rows = needed;
    }
    box->items = lines;
    box->rows = rows;
}
