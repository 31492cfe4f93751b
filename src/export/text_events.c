/* Dialogue and menus. Version 4 does not wrap lines, and finds codes in text that 1.x shows as it is. */
#include "export/translate.h"
#include "gbs/model/values.h"

#include <string.h>

enum {
    COLUMNS = 18,
    AVATAR_COLUMNS = 2,
    AVATAR_TILES = 4,
    MOST_ROWS = 4,
    MOST_LETTERS = 52, /* on a page: version 4 has a tile for each */
    SIDE_MENU_COLUMNS = 6,
    HALF_MENU_COLUMNS = 8,
    MENU_COLUMN_ITEMS = 4,
    SLOWEST = 5,
};

/* A letter as version 4 spells it. A printed variable is one letter, which is the least that it can be. */
typedef struct {
    const char **items;
    int count;
} Letters;

/* The length of the `$12$`, `$L0$` or `$V1$` at the start of `text`, or 0. */
static size_t variable_length(const Scope *scope, const char *text) {
    if (text[0] != '$')
        return 0;
    if (text[1] == 'L' || text[1] == 'V') {
        bool is_known = text[1] == 'L' ? text[2] >= '0' && text[2] <= '3'
                                       : g_ascii_isdigit(text[2]) && scope_is_within(scope, SCOPE_CALL);
        return is_known && text[3] == '$' ? 4 : 0;
    }
    size_t digits = strspn(text + 1, G_CSET_DIGITS);
    return digits && text[1 + digits] == '$' ? digits + 2 : 0;
}

/* An octal escape is shown as its letter, and starts no code. */
static const char *spell(Pool *memory, const char *text) {
    if (*text == '%')
        return text[1] && strchr("dDctf", text[1]) ? "\\045\\045" : "%%";
    if (*text == '\\')
        return "\\134134"; /* GB Studio undoes one escape, and its assembler the other */
    bool starts_code =
        (*text == '!' && (text[1] == 'S' ? g_ascii_isdigit(text[2]) : text[1] == 'F' && text[2] == ':')) ||
        ((*text == '#' || *text == '$') && g_ascii_isalnum(text[1]) && strchr(text + 1, *text));
    return starts_code ? pool_printf(memory, "\\%03o", *text)
                       : pool_strndup(memory, text, (size_t)(g_utf8_next_char(text) - text));
}

static Letters letters_of(Scope *scope, const char *text) {
    Pool *memory = scope->exporter->memory;
    Letters letters = {0};
    while (*text) {
        size_t length = variable_length(scope, text);
        gunichar letter = g_utf8_get_char(text);
        if (length) {
            const char *variable =
                scope_named_variable(scope, gbs_plain_variable(pool_strndup(memory, text + 1, length - 2)));
            /* GB Studio drops one leading zero, which would leave nothing of variable 0. */
            *pool_append(memory, letters.items, letters.count) = pool_printf(
                memory, "$%s%s$", g_ascii_isdigit(*variable) && !variable[1] ? "0" : "", variable);
        } else if (letter == '\n' || (letter >= ' ' && letter <= UINT8_MAX)) {
            *pool_append(memory, letters.items, letters.count) = spell(memory, text);
        }
        text = length ? text + length : g_utf8_next_char(text);
    }
    return letters;
}

/* Where the line that starts at `first` ends. */
static int line_end(Letters letters, int first, int columns) {
    int end = first, space = -1;
    for (; end < letters.count && *letters.items[end] != '\n'; end++) {
        space = *letters.items[end] == ' ' ? end : space;
        if (end - first == columns)
            return space > first ? space : end;
    }
    return end;
}

/* Adds the page, or several if it does not fit one box. */
static void add_page(Scope *scope, json_t *pages, const char *text, bool has_avatar) {
    Letters letters = letters_of(scope, text);
    g_autoptr(GString) page = g_string_new(NULL);
    int rows = 0, tiles = has_avatar * AVATAR_TILES;
    for (int first = 0, end; first < letters.count;
         first = end + (end < letters.count && strchr(" \n", *letters.items[end]))) {
        end = line_end(letters, first, COLUMNS - has_avatar * AVATAR_COLUMNS);
        if (end > first && (rows >= MOST_ROWS || tiles + end - first > MOST_LETTERS)) {
            export_note(scope->exporter, &scope->place, "A page is too long for one box, so it is split.");
            json_array_append_new(pages, json_string(page->str));
            g_string_truncate(page, 0);
            rows = 0, tiles = has_avatar * AVATAR_TILES;
        }
        g_string_append(page, rows++ ? "\n" : "");
        for (int i = first; i < end; i++, tiles++)
            g_string_append(page, letters.items[i]);
    }
    json_array_append_new(pages, json_string(page->len ? page->str : " "));
}

static void translate_dialogue(Scope *scope, json_t *script, const GbsEvent *event) {
    const char *avatar_id = gbs_string(event, "avatarId");
    const GbsAsset *avatar = export_sheet(scope->exporter, avatar_id);
    if (*avatar_id && !avatar)
        export_note(scope->exporter, &scope->place, "Its avatar is missing, and is left out.");
    json_t *pages = json_array();
    for (int i = 0; i < gbs_page_count(event); i++)
        add_page(scope, pages, gbs_page(event, i), avatar);
    event_add(script, "TEXT", "{s:o,s:s}", "text", pages, "avatarId",
              avatar ? export_avatar(scope->exporter, avatar) : "");
}

static json_t *new_item(Scope *scope, const char *text, int columns) {
    Letters letters = letters_of(scope, text);
    g_autoptr(GString) item = g_string_new(NULL);
    for (int i = 0; i < MIN(letters.count, columns); i++)
        g_string_append(item, *letters.items[i] == '\n' ? " " : letters.items[i]);
    return json_string(item->str);
}

static void translate_menu(Scope *scope, json_t *script, const GbsEvent *event) {
    int count = translate_clamped(event, "items", 0, GBS_MAX_OPTIONS);
    count = count ? count : 2;
    bool is_side = strcmp(gbs_string(event, "layout"), "dialogue") != 0;
    json_t *menu =
        event_add(script, "MENU", "{s:s,s:i,s:s,s:b,s:b}", "variable", scope_variable(scope, "variable"),
                  "items", count, "layout", is_side ? "menu" : "dialogue", "cancelOnLastOption",
                  gbs_flag(event, "cancelOnLastOption"), "cancelOnB", gbs_flag(event, "cancelOnB"));
    int columns = is_side ? SIDE_MENU_COLUMNS : count > MENU_COLUMN_ITEMS ? HALF_MENU_COLUMNS : COLUMNS - 1;
    for (int i = 0; i < count; i++)
        event_put(menu, pool_printf(scope->exporter->memory, "option%d", i + 1),
                  new_item(scope, gbs_option(event, i), columns));
}

static void translate_choice(Scope *scope, json_t *script, const GbsEvent *event) {
    json_t *choice = event_add(script, "CHOICE", "{s:s}", "variable", scope_variable(scope, "variable"));
    event_put(choice, "trueText", new_item(scope, gbs_string(event, "trueText"), COLUMNS - 1));
    event_put(choice, "falseText", new_item(scope, gbs_string(event, "falseText"), COLUMNS - 1));
}

static void translate_speeds(json_t *script, const GbsEvent *event) {
    static const int letter_speeds[SLOWEST + 1] = {0, 2, 2, 2, 3, 4}; /* for the same frames a letter */
    event_add(script, "TEXT_SET_ANIMATION_SPEED", "{s:i,s:i,s:i,s:b}", "speedIn",
              translate_clamped(event, "speedIn", 0, SLOWEST), "speedOut",
              translate_clamped(event, "speedOut", 0, SLOWEST), "speed",
              letter_speeds[translate_clamped(event, "speed", 0, SLOWEST)], "allowFastForward", true);
}

bool translate_text_event(Scope *scope, json_t *script, const GbsEvent *event) {
    switch (event->command) {
    case GBS_TEXT:
        translate_dialogue(scope, script, event);
        break;
    case GBS_CHOICE:
        translate_choice(scope, script, event);
        break;
    case GBS_MENU:
        translate_menu(scope, script, event);
        break;
    case GBS_TEXT_SET_ANIMATION_SPEED:
        translate_speeds(script, event);
        break;
    default:
        return false;
    }
    return true;
}
