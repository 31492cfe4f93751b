/* A song's speed is a whole number of ticks a row. A tick is a frame in 1.x, 1/59.73 s, and 1/64 s in version
 * 4, which would play the song 7% too fast. No single speed makes up for that, so the rows take turns between
 * the two nearest ones, by Fxx effects in cells that are free. The song's record then tells GB Studio to take
 * these speeds as they are. */
#include "cartwright/emu.h"
#include "export/exporter.h"

#include <math.h>

enum { ORDER_COUNT_AT = 950, ORDER_AT = 952, MOST_ORDERS = 128, PATTERNS_AT = 1084 };
enum { ROWS = 64, CHANNELS = 4, CELL = 4, PATTERN_SIZE = ROWS * CHANNELS * CELL };
enum { JUMP = 0xB, BREAK = 0xD, SPEED = 0xF, FIRST_SPEED = 7, HIGHEST_SPEED = 0x1F, NEW_TICK_RATE = 64 };

static uint8_t *cell_at(uint8_t *mod, int pattern, int row, int channel) {
    return mod + PATTERNS_AT + pattern * PATTERN_SIZE + (row * CHANNELS + channel) * CELL;
}

static int effect_of(const uint8_t *cell) {
    return cell[2] & 0xF;
}

static bool sets_speed(const uint8_t *cell) {
    return effect_of(cell) == SPEED && cell[3] > 0 && cell[3] <= HIGHEST_SPEED;
}

/* Plays the song until it repeats, and notes the frames that each row lasts. False if a row has two lengths.
 */
static bool measure_rows(uint8_t *mod, uint8_t frames[MOST_ORDERS][ROWS]) {
    bool played[MOST_ORDERS][ROWS] = {0};
    int speed = FIRST_SPEED;
    for (int order = 0, row = 0; order < mod[ORDER_COUNT_AT] && row < ROWS;) {
        int pattern = mod[ORDER_AT + order], next_order = order + (row + 1) / ROWS,
            next_row = (row + 1) % ROWS;
        for (int channel = 0; channel < CHANNELS; channel++) {
            const uint8_t *cell = cell_at(mod, pattern, row, channel);
            if (sets_speed(cell))
                speed = cell[3] * 60 / 50; /* as GB Studio 1 converts a tracker's speed */
            else if (effect_of(cell) == JUMP)
                next_order = cell[3], next_row = 0;
            else if (effect_of(cell) == BREAK)
                next_order = order + 1, next_row = (cell[3] >> 4) * 10 + (cell[3] & 0xF);
        }
        if (frames[pattern][row] && frames[pattern][row] != speed)
            return false;
        if (played[order][row])
            break;
        played[order][row] = true;
        frames[pattern][row] = (uint8_t)speed;
        order = next_order, row = next_row;
    }
    return true;
}

/* The cell that has the row's speed, or else an empty one, or else NULL. */
static uint8_t *speed_cell(uint8_t *mod, int pattern, int row) {
    uint8_t *empty = NULL;
    for (int channel = CHANNELS - 1; channel >= 0; channel--) {
        uint8_t *cell = cell_at(mod, pattern, row, channel);
        if (sets_speed(cell))
            return cell;
        if (!empty && !(cell[0] | cell[1] | cell[2] | cell[3]))
            empty = cell;
    }
    return empty;
}

static void retime_pattern(uint8_t *mod, int pattern, const uint8_t frames[ROWS]) {
    const double stretch = (double)NEW_TICK_RATE * CW_FRAME_CLOCKS / CW_CLOCK_RATE;
    double owed = 0; /* ticks */
    int speed = 0;   /* not yet set in this pattern */
    for (int row = 0; row < ROWS; row++) {
        if (!frames[row])
            continue;
        owed += frames[row] * stretch;
        uint8_t *cell = speed_cell(mod, pattern, row);
        int wanted =
            (int)CLAMP(lround(owed), frames[row], frames[row] + lround(ceil(frames[row] * (stretch - 1))));
        wanted = MIN(wanted, HIGHEST_SPEED);
        if (cell && (wanted != speed || sets_speed(cell))) {
            cell[2] |= SPEED;
            cell[3] = (uint8_t)(speed = wanted);
        }
        owed -= speed ? speed : frames[row];
    }
}

bool export_retime_song(uint8_t *mod, size_t size) {
    if (size < PATTERNS_AT || mod[ORDER_COUNT_AT] > MOST_ORDERS)
        return false;
    for (int order = 0; order < mod[ORDER_COUNT_AT]; order++)
        if (mod[ORDER_AT + order] >= MOST_ORDERS ||
            PATTERNS_AT + (mod[ORDER_AT + order] + 1U) * PATTERN_SIZE > size)
            return false;
    uint8_t frames[MOST_ORDERS][ROWS] = {0};
    if (!measure_rows(mod, frames))
        return false;
    for (int pattern = 0; pattern < MOST_ORDERS; pattern++)
        retime_pattern(mod, pattern, frames[pattern]);
    return true;
}
