/* Dialogue, choices and menus. A text is first a list of letters, in which a variable is one letter. */
#include "compile/coder.h"
#include "engine/world/world.h"

#include <string.h>

enum {
    FIRST_VARIABLE = 256, /* a letter from here on stands for the variable in slot 0, 1... */
    WIDEST_NUMBER = 3,
    LONGEST_PAGE = 128, /* which leaves the box room for the line breaks that wrapping adds */
    DEFAULT_ITEMS = 2
};

typedef struct {
    const uint16_t *letters;
    size_t length;
} Span;

static void add_letter(GArray *letters, unsigned letter) {
    uint16_t narrow = (uint16_t)letter;
    g_array_append_val(letters, narrow);
}

/* The slot that `$12$`, `$L0$` or `$V1$` at the start of `text` prints, or -1. Moves `text` past it. */
static int take_variable(Coder *coder, const char **text) {
    const char *name = *text + 1;
    char kind = *name;
    const char *digits = name + (kind == 'L' || kind == 'V');
    const char *end = digits + strspn(digits, "0123456789");
    bool is_one_digit = end == digits + 1;
    if (**text != '$' || end == digits || *end != '$' || (kind == 'L' && !(is_one_digit && *digits <= '3')) ||
        (kind == 'V' && !(is_one_digit && coder->call)))
        return -1;
    *text = end + 1;
    while (name[0] == '0' && name + 1 < end)
        name++;
    g_autofree char *id = g_strndup(name, (size_t)(end - name));
    return kind == 'V' ? coder_parameter(coder, id + 1) : variable_slot(coder->compiler, &coder->place, id);
}

static void add_text(Coder *coder, GArray *letters, const char *text) {
    while (*text) {
        int slot = take_variable(coder, &text);
        if (slot >= 0) {
            add_letter(letters, FIRST_VARIABLE + (unsigned)slot);
            continue;
        }
        gunichar letter = g_utf8_get_char(text);
        if (letter == '\n' || (letter >= ' ' && letter <= UINT8_MAX))
            add_letter(letters, letter);
        text = g_utf8_next_char(text);
    }
}

static const Label *share_text(Coder *coder, Span text) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (size_t i = 0; i < text.length; i++) {
        unsigned slot = (unsigned)text.letters[i] - FIRST_VARIABLE;
        if (text.letters[i] < FIRST_VARIABLE)
            g_byte_array_append(bytes, (const uint8_t[]){(uint8_t)text.letters[i]}, 1);
        else
            g_byte_array_append(
                bytes, (const uint8_t[]){WORLD_TEXT_VARIABLE, (uint8_t)slot, (uint8_t)(slot >> 8)}, 3);
    }
    g_byte_array_append(bytes, (const uint8_t[]){0}, 1);
    return linker_share(coder->compiler->linker, NULL, bytes->data, bytes->len);
}

/* Writes the text at its longest. False if that is too long. */
static bool expand_widest(Span text, uint8_t widest[WORLD_BOX_CAPACITY]) {
    size_t length = 0;
    for (size_t i = 0; i < text.length && length <= LONGEST_PAGE; i++) {
        size_t width = text.letters[i] < FIRST_VARIABLE ? 1 : WIDEST_NUMBER;
        memset(widest + length, width == 1 ? text.letters[i] : '0', width);
        length += width;
    }
    widest[length] = 0;
    return length <= LONGEST_PAGE;
}

static int distinct_letters(Span text) {
    bool is_used[FIRST_VARIABLE] = {0};
    for (size_t i = 0; i < text.length; i++) {
        if (text.letters[i] < FIRST_VARIABLE)
            is_used[text.letters[i]] = true;
        else
            memset(&is_used['0'], true, 10);
    }
    int count = 0;
    for (int letter = ' '; letter < FIRST_VARIABLE; letter++)
        count += is_used[letter];
    return count;
}

static int spare_tiles(Coder *coder) {
    return WORLD_FRAME_TILE - compile_background(coder->compiler, coder->scene->scene)->tile_count;
}

static int text_flags(const Coder *coder) {
    return coder->compiler->project->settings.reading_aids ? WORLD_BOX_READING_AIDS : 0;
}

static bool fits_a_box(Coder *coder, Span text, bool has_avatar) {
    int flags = text_flags(coder), arrow_tiles = flags != 0;
    uint8_t widest[WORLD_BOX_CAPACITY];
    return expand_widest(text, widest) &&
           world_wrap(widest, WORLD_BOX_COLUMNS - has_avatar * WORLD_AVATAR_INDENT(flags)) <=
               WORLD_BOX_MAX_ROWS &&
           distinct_letters(text) <= spare_tiles(coder) - has_avatar * WORLD_AVATAR_TILES - arrow_tiles;
}

/* Takes off as much as one box holds, cutting between words where it can. */
static Span take_boxful(Coder *coder, Span *text, bool has_avatar) {
    Span page = *text;
    size_t gap = 0;
    if (!fits_a_box(coder, page, has_avatar)) {
        page.length = MIN(page.length - 1, LONGEST_PAGE);
        while (!fits_a_box(coder, page, has_avatar))
            page.length--;
        size_t cut = page.length;
        while (cut > 0 && page.letters[cut] > ' ')
            cut--;
        if (cut > 0) {
            page.length = cut;
            gap = 1;
        }
    }
    text->letters += page.length + gap;
    text->length -= page.length + gap;
    return page;
}

static const Label *find_avatar(Coder *coder, const GbsEvent *event) {
    const char *id = gbs_string(event, "avatarId");
    if (!*id)
        return NULL;
    const GbsAsset *sheet = gbs_find_avatar(coder->compiler->project, id);
    if (compiler_usable(coder->compiler, &coder->place, sheet))
        return compile_avatar(coder->compiler, sheet);
    compiler_warn(coder->compiler, &coder->place, "its avatar (\"%s\") is missing, and is left out",
                  sheet ? sheet->path : id);
    return NULL;
}

static GArray *new_letters(void) {
    return g_array_sized_new(false, false, sizeof(uint16_t), LONGEST_PAGE);
}

static Span span_of(const GArray *letters) {
    return (Span){(const uint16_t *)(const void *)letters->data, letters->len};
}

void compile_text(Coder *coder, const GbsEvent *event) {
    const Label *avatar = find_avatar(coder, event);
    int pages = gbs_page_count(event);
    int flags = WORLD_BOX_SLIDES_IN;
    for (int page = 0; page < pages; page++) {
        g_autoptr(GArray) letters = new_letters();
        add_text(coder, letters, gbs_page(event, page));
        Span rest = span_of(letters);
        if (!fits_a_box(coder, rest, avatar))
            compiler_warn(coder->compiler, &coder->place,
                          "page %d does not fit one box, and is shown as several", page + 1);
        do {
            const Label *text = share_text(coder, take_boxful(coder, &rest, avatar));
            if (page == pages - 1 && !rest.length)
                flags |= WORLD_BOX_SLIDES_OUT;
            EMIT(coder, TEXT, FAR(text), NUMBER(flags | text_flags(coder)), FAR(avatar));
            flags = 0;
        } while (rest.length);
    }
}

static void emit_menu(Coder *coder, const char *const *items, int count, int flags) {
    g_autoptr(GArray) letters = new_letters();
    for (int i = 0; i < count; i++) {
        if (i)
            add_letter(letters, '\n');
        guint end = letters->len + world_item_columns((uint8_t)flags, (uint8_t)count);
        g_autofree char *line = g_strdelimit(g_strdup(items[i]), "\n", ' ');
        add_text(coder, letters, line);
        g_array_set_size(letters, MIN(letters->len, end));
    }
    uint8_t widest[WORLD_BOX_CAPACITY];
    Span text = span_of(letters);
    if (!expand_widest(text, widest))
        compiler_refuse(coder->compiler, &coder->place,
                        "its items may come to more than the limit of %d letters", LONGEST_PAGE);
    if (distinct_letters(text) >= spare_tiles(coder))
        compiler_refuse(coder->compiler, &coder->place,
                        "it has %d different letters; with this background the limit is %d",
                        distinct_letters(text), spare_tiles(coder) - 1);
    EMIT(coder, MENU, FAR(share_text(coder, text)),
         NUMBER(flags | WORLD_BOX_MENU | WORLD_BOX_SLIDES_IN | WORLD_BOX_SLIDES_OUT),
         NUMBER(coder_variable(coder, "variable")));
}

void compile_choice(Coder *coder, const GbsEvent *event) {
    const char *yes = gbs_string(event, "trueText");
    const char *no = gbs_string(event, "falseText");
    const char *const items[] = {*yes ? yes : "Choice A", *no ? no : "Choice B"};
    emit_menu(coder, items, G_N_ELEMENTS(items), WORLD_BOX_B_CANCELS | WORLD_BOX_LAST_CANCELS);
}

void compile_menu(Coder *coder, const GbsEvent *event) {
    const char *items[GBS_MAX_OPTIONS];
    int count = gbs_int(event, "items");
    count = count > 0 ? MIN(count, GBS_MAX_OPTIONS) : DEFAULT_ITEMS;
    for (int i = 0; i < count; i++) {
        items[i] = gbs_option(event, i);
        if (!*items[i])
            items[i] = pool_printf(coder->compiler->scratch, "Item %d", i + 1);
    }
    emit_menu(coder, items, count,
              (strcmp(gbs_string(event, "layout"), "dialogue") ? WORLD_BOX_SIDE : 0) |
                  (gbs_flag(event, "cancelOnB") ? WORLD_BOX_B_CANCELS : 0) |
                  (gbs_flag(event, "cancelOnLastOption") ? WORLD_BOX_LAST_CANCELS : 0));
}
