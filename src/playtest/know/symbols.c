#include "playtest/know/symbols.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

enum { MOST_WORDS = 3 };

static bool read_hex(const char *text, uint32_t most, uint32_t *value) {
    guint64 number = 0;
    if (!g_ascii_strncasecmp(text, "0x", 2))
        text += 2;
    bool valid = g_ascii_string_to_unsigned(text, 16, 0, most, &number, NULL);
    *value = (uint32_t)number;
    return valid;
}

static bool read_line(char *line, Symbol *symbol) {
    char *words[MOST_WORDS] = {0}, *rest = NULL;
    for (int i = 0; i < MOST_WORDS; i++)
        words[i] = strtok_r(i ? NULL : line, " \t", &rest);
    symbol->name = words[1];
    if (!symbol->name)
        return false;
    if (!g_ascii_strcasecmp(words[0], "DEF"))
        return words[2] && read_hex(words[2], UINT32_MAX, &symbol->address);
    char *colon = strchr(words[0], ':');
    if (!colon)
        return false;
    *colon = '\0';
    uint32_t bank = 0;
    if (!read_hex(words[0], UINT16_MAX, &bank) || !read_hex(colon + 1, UINT16_MAX, &symbol->address))
        return false;
    symbol->address |= bank << 16;
    return true;
}

const Symbols *symbols_parse(Pool *memory, const void *data, size_t size, const char *name, cw_error *error) {
    char **lines = text_lines(memory, data, size, name, error);
    if (!lines)
        return NULL;
    Symbols *symbols = pool_one(memory, Symbols);
    for (Symbol symbol; *lines; lines++)
        if (read_line(*lines, &symbol))
            *pool_append(memory, symbols->items, symbols->count) = symbol;
    if (!symbols->count) {
        error_format(error, "%s: no line is a symbol, such as \"05:49EA _name\" or \"DEF _name 0x549EA\"",
                     name);
        return NULL;
    }
    symbols->by_name =
        pool_adopt(memory, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
    for (size_t i = 0; i < symbols->count; i++)
        g_hash_table_insert(symbols->by_name, (char *)symbols->items[i].name, &symbols->items[i]);
    return symbols;
}

const Symbol *symbols_find(const Symbols *symbols, const char *name) {
    return g_hash_table_lookup(symbols->by_name, name);
}

size_t symbols_in_ram(const Symbols *symbols, const char *name, size_t size) {
    const Symbol *symbol = symbols_find(symbols, name);
    return symbol && symbol_ram_offset(symbol) + size <= WORK_RAM_SIZE ? symbol_ram_offset(symbol) : 0;
}

size_t symbols_room_at(const Symbols *symbols, size_t offset) {
    size_t end = WORK_RAM_SIZE;
    for (const Symbol *symbol = symbols->items; symbol < symbols->items + symbols->count; symbol++)
        if (symbol->name[0] == '_' && symbol_ram_offset(symbol) > offset)
            end = MIN(end, symbol_ram_offset(symbol));
    return end - offset;
}
