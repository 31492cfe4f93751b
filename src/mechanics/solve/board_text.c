/* A board as text:
 *
 *     ##########
 *     #.c.~~.$.#
 *     ...
 *     c = crate, ice
 */
#include "base/error.h"
#include "mechanics/solve/board.h"

static const char SYMBOLS[BUILT_IN_THINGS] = {
    [THING_FLOOR] = '.', [THING_WALL] = '#', [THING_WATER] = '~', [THING_EXIT] = '>', [THING_PRIZE] = '$'};
const char *const BOARD_KEY_NAMES[] = {
    [GBS_DOWN] = "down", [GBS_LEFT] = "left", [GBS_RIGHT] = "right", [GBS_UP] = "up", "A", "B", NULL};

static void describe(GString *text, const Thing *thing, int heading, bool is_on) {
    g_string_append_printf(text, "%s%s%s%s%s", text->len ? ", " : "", thing->name, thing->turns ? " " : "",
                           thing->turns ? BOARD_KEY_NAMES[heading] : "", is_on ? " on" : "");
}

/* Its initial, if that is free. A board has fewer inside cells than there are letters and digits. */
static char letter_for(const char *contents, const char *legend[128]) {
    for (int letter = 0; letter < 128; letter++)
        if (g_strcmp0(legend[letter], contents) == 0)
            return (char)letter;
    if (!legend[(int)*contents])
        return *contents;
    char letter = g_ascii_toupper(*contents);
    while (legend[(int)letter] || !g_ascii_isalnum(letter))
        letter = (char)((letter + 1) % 128);
    return letter;
}

char *board_format(Pool *memory, const Board *board) {
    const char *legend[128] = {0};
    g_autoptr(GString) text = g_string_new(NULL), contents = g_string_new(NULL);
    FOR_EACH_BOARD_CELL(cell) {
        int terrain = board->terrain[cell];
        g_string_truncate(contents, 0);
        for (int body = 1; body < board->body_count; body++)
            if (cell != NOWHERE && board->start.cells[body] == cell)
                describe(contents, board_thing(board, body), board->headings[body],
                         board->start.on >> body & 1);
        if (terrain >= BUILT_IN_THINGS || (contents->len && terrain != THING_FLOOR))
            describe(contents, &board->rules->things[terrain], board->heading[cell], false);
        char symbol = contents->len ? letter_for(contents->str, legend) : SYMBOLS[terrain];
        if (contents->len)
            legend[(int)symbol] = pool_strdup(memory, contents->str);
        g_string_append_printf(text, "%s%c", cell && cell % BOARD_STRIDE == 0 ? "\n" : "", symbol);
    }
    for (int letter = 0; letter < 128; letter++)
        if (legend[letter])
            g_string_append_printf(text, "\n%c = %s", letter, legend[letter]);
    return pool_strdup(memory, text->str);
}

static bool put_thing(Board *board, int cell, char *description, cw_error *error) {
    g_auto(GStrv) words = g_strsplit_set(g_strstrip(description), " \t", -1);
    int thing = *words ? mechanic_find_thing(board->rules, *words) : -1, heading = GBS_DOWN;
    const Thing *known = &board->rules->things[MAX(thing, 0)];
    if (known->sort != SORT_PIECE && known->sort != SORT_TERRAIN)
        return error_set(error, "its mechanics have no piece or terrain called \"%s\"", description);
    bool is_on = false;
    for (char **word = words + 1; *word; word++) {
        bool is_known = !**word || (known->has_states && g_ascii_strcasecmp(*word, "on") == 0);
        is_on |= is_known && **word;
        for (int way = 0; way < GBS_DIRECTION_COUNT && known->turns; way++)
            if (g_ascii_strcasecmp(*word, BOARD_KEY_NAMES[way]) == 0)
                heading = way, is_known = true;
        if (!is_known)
            return error_set(error, "\"%s\" cannot be \"%s\"", known->name, *word);
    }
    if (known->sort == SORT_PIECE)
        return board_add_piece(board, thing, cell, (GbsDirection)heading, is_on) ||
               error_set(error, "it has more pieces than its room has actors for");
    board->terrain[cell] = (uint8_t)thing;
    board->heading[cell] = (uint8_t)heading;
    return true;
}

static bool put_symbol(Board *board, int cell, char symbol, char *const *legend, cw_error *error) {
    const char *plain = memchr(SYMBOLS, symbol, sizeof SYMBOLS);
    board->terrain[cell] = plain ? (uint8_t)(plain - SYMBOLS) : THING_FLOOR;
    while (!plain && *legend && (**legend != symbol || !strchr(*legend, '=')))
        legend++;
    if (!plain && !*legend)
        return error_set(error, "no line says what \"%c\" is", g_ascii_isgraph(symbol) ? symbol : '?');
    g_auto(GStrv) things = g_strsplit(plain ? "" : strchr(*legend, '=') + 1, ",", -1);
    for (char **thing = things; *thing; thing++)
        if (!put_thing(board, cell, *thing, error))
            return false;
    return true;
}

static bool put_cell(Board *board, int cell, char symbol, char *const *legend, cw_error *error) {
    int before = board->terrain[cell], bodies = board->body_count;
    if (!put_symbol(board, cell, symbol, legend, error))
        return false;
    int terrain = board->terrain[cell];
    if (board->is_fixed[cell] ? terrain != before || board->body_count > bodies : terrain == THING_EXIT)
        return error_set(error, "the room's walls and exits need \"%c\" there", SYMBOLS[before]);
    if (board->body_count > bodies + 1 ||
        (board->body_count > bodies && board_ground(board, cell) == NATURE_SOLID))
        return error_set(error, "a piece cannot start on another, or on solid terrain");
    if (terrain == THING_PRIZE && board->prize)
        return error_set(error, "there is a prize already");
    board->prize = terrain == THING_PRIZE ? cell : board->prize;
    return true;
}

bool board_parse_cells(Board *board, const char *text, cw_error *error) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int count = 0;
    for (char **line = lines; *line; line++) {
        char *kept = g_strstrip(g_steal_pointer(line));
        if (*kept)
            lines[count++] = kept;
        else
            g_free(kept);
    }
    for (int row = 0; row < BOARD_ROWS; row++)
        if (row >= count || strlen(lines[row]) != BOARD_COLUMNS)
            return error_set(error, "row %d: a board begins with %d rows of %d symbols", row + 1, BOARD_ROWS,
                             BOARD_COLUMNS);
    FOR_EACH_BOARD_CELL(cell) {
        int row = cell / BOARD_STRIDE, column = cell % BOARD_STRIDE;
        if (!put_cell(board, cell, lines[row][column], lines + BOARD_ROWS, error))
            return error_prefix(error, "row %d, column %d", row + 1, column + 1);
    }
    return true;
}

bool board_parse(Board *board, const char *text, cw_error *error) {
    if (!board_parse_cells(board, text, error))
        return false;
    if (!board_add_spares(board))
        return error_set(error, "it has more pieces than its room has actors for");
    return board->prize || error_set(error, "it has no \"$\", where the prize is");
}
