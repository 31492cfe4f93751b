/* Reading scenes/NAME.json, and the pictures beside it. */
#include "gbs/read/read.h"
#include "content/drawing/scripts.h"
#include "content/drawing/tile_stats.h"
#include "content/template/read.h"
#include "gbs/build/script.h"
#include "gbs/model/event.h"

#include <string.h>

enum { FASTEST = 4 };

typedef struct {
    Reader reader; /* its `json` is the object in hand */
    Pool *memory;
    Drawing *drawing;
} Reading;

static json_t *value_of(const Reading *reading, const char *key) {
    return json_object_get(reading->reader.json, key);
}

/* ---- Values ---- */

static bool read_numbers(const Reading *reading, const char *key, json_t *list, size_t count, int *numbers) {
    bool whole = json_array_size(list) == count;
    for (size_t i = 0; whole && i < count; i++) {
        json_int_t number = json_integer_value(json_array_get(list, i));
        whole = json_is_integer(json_array_get(list, i));
        numbers[i] = (int)CLAMP(number, -1, 2 * MASK_SIDE);
    }
    if (!whole)
        reader_fault(&reading->reader, key, "must be %s, in whole tiles",
                     count == 2 ? "[x, y]" : "[x, y, width, height]");
    return whole;
}

static Rectangle checked_area(const Reading *reading, const char *key, Rectangle area) {
    if (area.width > 0 && area.height > 0 && drawing_holds(reading->drawing, area))
        return area;
    reader_fault(&reading->reader, key, "does not lie within the picture's %d by %d tiles",
                 reading->drawing->width, reading->drawing->height);
    return (Rectangle){0, 0, 1, 1};
}

static Rectangle read_area(const Reading *reading, const char *key, json_t *list) {
    int numbers[4] = {0, 0, 1, 1};
    read_numbers(reading, key, list, 4, numbers);
    return checked_area(reading, key, (Rectangle){numbers[0], numbers[1], numbers[2], numbers[3]});
}

static TilePoint read_point(const Reading *reading, const char *key) {
    int numbers[2] = {0};
    read_numbers(reading, key, value_of(reading, key), 2, numbers);
    Rectangle feet = checked_area(reading, key, (Rectangle){numbers[0], numbers[1], 2, 1});
    return (TilePoint){feet.x, feet.y};
}

static int read_word(const Reading *reading, const char *key, const char *const *words,
                     const char *fallback) {
    const char *word = reader_name(&reading->reader, key, fallback);
    int index = word_index(word, words);
    if (index < 0)
        reader_fault(&reading->reader, key, "%s", word_unknown(reading->memory, word, words));
    return MAX(index, 0);
}

static GbsScript *read_script(const Reading *reading, const char *key) {
    GbsScript *script = drawing_new_script(reading->drawing);
    cw_error error;
    if (value_of(reading, key) && !json_is_array(value_of(reading, key)))
        reader_fault(&reading->reader, key, "must be a list of events");
    else if (value_of(reading, key) && !gbs_script_read(script, value_of(reading, key), &error))
        reader_fault(&reading->reader, key, "%s", error.message);
    return script;
}

/* NULL if it is there and will do. */
static const char *use_sprite(const Reading *reading, const char *name) {
    const ArtEntry *art = library_sprite(reading->reader.library, name);
    if (!art)
        return pool_printf(reading->memory, "there is no sprite \"%s\"", name);
    g_hash_table_insert(reading->drawing->sprites, (void *)name, (void *)art);
    return art->picture.height == GBS_FRAME_SIDE && art->picture.width % GBS_FRAME_SIDE == 0
               ? NULL
               : pool_printf(reading->memory,
                             "sprite \"%s\" must be 16 pixels high, and 16 wide for each frame", name);
}

/* ---- Pictures and grids ---- */

static bool read_picture(const Reading *reading, const char *key, Picture *decoded) {
    const Reader *reader = &reading->reader;
    const char *path = reader_text(reader, key, "");
    const Resource *file = reader_file_beside(reader, path);
    cw_error error;
    if (!file)
        reader_fault(reader, key, "must name a PNG beside this file, and there is no %s", path);
    else if (!gbs_picture_decode(reading->memory, file->data, file->size, file->name, GBS_BACKGROUND, 1,
                                 decoded, &error))
        reader_fault(reader, key, "%s", error.message);
    else
        return true;
    return false;
}

static bool read_pictures(const Reading *reading) {
    Drawing *drawing = reading->drawing;
    Picture drawn, other;
    if (!read_picture(reading, "picture", &drawn))
        return false;
    drawing->width = drawn.width / 8;
    drawing->height = drawn.height / 8;
    if (drawn.width % 8 || drawn.height % 8 || drawing->width < DRAWING_MIN_WIDTH ||
        drawing->height < DRAWING_MIN_HEIGHT || MAX(drawing->width, drawing->height) > MASK_SIDE) {
        reader_fault(&reading->reader, "picture",
                     "is %d by %d pixels, but must be from 160 by 144 to 256 by 256, in multiples of 8",
                     drawn.width, drawn.height);
        return false;
    }
    if (drawing->width * drawing->height % 8)
        reader_fault(&reading->reader, "picture",
                     "its %d by %d tiles must come to a multiple of 8, or GB Studio 4 drops the walls",
                     drawing->width, drawing->height);
    drawing->tiles = drawing_tiles_from(reading->memory, &drawn);
    if (!value_of(reading, "other-picture") || !read_picture(reading, "other-picture", &other))
        return true;
    if (other.width == drawn.width && other.height == drawn.height)
        drawing->other = drawing_tiles_from(reading->memory, &other);
    else
        reader_fault(&reading->reader, "other-picture", "must be the size of \"picture\", %d by %d pixels",
                     drawn.width, drawn.height);
    return true;
}

/* A symbol for each tile, row by row. Spaces do not count. What is not given is the first of `symbols`. */
static const char *read_grid(const Reading *reading, const char *key, const char *symbols) {
    const Drawing *drawing = reading->drawing;
    size_t size = (size_t)drawing->width * (size_t)drawing->height;
    char *cells = memset(pool_array(reading->memory, char, size), symbols[0], size);
    int count = 0;
    const char **rows = reader_list(&reading->reader, key, value_of(reading, key), false, &count);
    if (value_of(reading, key) && count != drawing->height)
        reader_fault(&reading->reader, key, "has %d rows, but the picture has %d", count, drawing->height);
    for (int y = 0; y < MIN(count, drawing->height); y++) {
        int x = 0;
        for (const char *c = rows[y]; *c; c = g_utf8_next_char(c)) {
            if (g_ascii_isspace(*c))
                continue;
            if (!strchr(symbols, g_ascii_tolower(*c)))
                reader_fault(&reading->reader, key, "row %d, column %d: \"%.*s\" is none of %s", y + 1, x + 1,
                             (int)(g_utf8_next_char(c) - c), c, symbols);
            else if (x < drawing->width)
                cells[y * drawing->width + x] = g_ascii_tolower(*c);
            x++;
        }
        if (x != drawing->width)
            reader_fault(&reading->reader, key, "row %d has %d tiles, but the picture has %d", y + 1, x,
                         drawing->width);
    }
    return cells;
}

static void read_palettes(const Reading *reading) {
    Tileset *colours = &reading->drawing->colours;
    json_t *list = value_of(reading, "palettes");
    if (list && (json_array_size(list) == 0 || json_array_size(list) > GBS_MAX_PALETTES))
        reader_fault(&reading->reader, "palettes", "must be a list of 1 to %d palettes", GBS_MAX_PALETTES);
    colours->palette_count = (int)CLAMP(json_array_size(list), 1, GBS_MAX_PALETTES);
    for (int i = 0; i < colours->palette_count; i++) {
        GbsPalette palette = reading->drawing->script->project->settings.colors;
        if (json_array_size(list) > 0 && !gbs_palette_read(json_array_get(list, (size_t)i), &palette))
            reader_fault(
                &reading->reader, "palettes",
                "item %d must be four colours, such as [\"E0F8CF\", \"86C06C\", \"306850\", \"071821\"]",
                i + 1);
        memcpy(colours->palettes[i].colours, palette.colors, sizeof palette.colors);
    }
}

static void read_grids(const Reading *reading) {
    Drawing *drawing = reading->drawing;
    read_palettes(reading);
    const char *digits = pool_strndup(reading->memory, "0123456", (size_t)drawing->colours.palette_count);
    const char *walls = read_grid(reading, "walls", ".#o"), *colours = read_grid(reading, "colours", digits);
    const char *other_colours =
        value_of(reading, "other-colours") ? read_grid(reading, "other-colours", digits) : colours;
    for (int cell = 0; cell < drawing->width * drawing->height; cell++) {
        if (walls[cell] != '.')
            mask_add(walls[cell] == '#' ? &drawing->walls : &drawing->shutters,
                     (Rectangle){cell % drawing->width, cell / drawing->width, 1, 1});
        drawing->tiles[cell].palette = (uint8_t)(colours[cell] - '0');
        if (drawing->other)
            drawing->other[cell].palette = (uint8_t)(other_colours[cell] - '0');
    }
    json_t *fixed = value_of(reading, "fixed");
    if (fixed && !json_is_array(fixed))
        reader_fault(&reading->reader, "fixed", "must be a list of [x, y, width, height]");
    for (size_t i = 0; i < json_array_size(fixed); i++)
        mask_add(&drawing->fixed, read_area(reading, "fixed", json_array_get(fixed, i)));
}

/* ---- Lists ---- */

static void read_exit(const Reading *reading) {
    const Reader *reader = &reading->reader;
    DrawnExit *exit = pool_append(reading->memory, reading->drawing->exits, reading->drawing->exit_count);
    exit->kind = (ExitKind)read_word(reading, "kind", DRAWN_EXIT_NAMES, "");
    exit->trigger = read_area(reading, "trigger", value_of(reading, "trigger"));
    exit->arrival = read_point(reading, "arrival");
    exit->area =
        value_of(reading, "area") ? read_area(reading, "area", value_of(reading, "area")) : exit->trigger;
    exit->shut = reader_flag(reader, "shut", false);
    exit->unseen = reader_flag(reader, "unseen", false);
    exit->tag = reader_name(reader, "tag", "");
    if (exit->shut && !reading->drawing->other)
        reader_fault(reader, "shut", "needs an \"other-picture\" that shows the exit open");
    if (exit->unseen && (exit->trigger.width != 2 || exit->trigger.height != 2))
        reader_fault(reader, "unseen", "needs a trigger of 2 by 2 tiles, on which to draw the stairs");
}

static void read_marked_point(const Reading *reading) {
    DrawnPoint *point = pool_append(reading->memory, reading->drawing->points, reading->drawing->point_count);
    point->kind = read_word(reading, "kind", DRAWN_POINT_NAMES, "");
    point->at = read_point(reading, "at");
}

static void read_resident(const Reading *reading) {
    static const char *const DIRECTIONS[] = {"down", "left", "right", "up", NULL};
    static const char *const MOVEMENTS[] = {"static", "faceInteraction", "randomFace", "randomWalk", NULL};
    const Reader *reader = &reading->reader;
    Drawing *drawing = reading->drawing;
    const char *name = reader_text(reader, "name", "");
    if (!name[0] || g_str_equal(name, GBS_PLAYER) || drawing_find_resident(drawing, name) >= 0)
        reader_fault(reader, "name", "each actor needs a name of its own, which is not \"player\"");
    Resident *resident = pool_append(reading->memory, drawing->residents, drawing->resident_count);
    resident->name = name;
    resident->sprite = reader_text(reader, "sprite", "");
    const char *fault = use_sprite(reading, resident->sprite);
    if (fault)
        reader_fault(reader, "sprite", "%s", fault);
    resident->at = read_point(reading, "at");
    resident->direction = (GbsDirection)read_word(reading, "direction", DIRECTIONS, "down");
    resident->movement = (GbsMovement)read_word(reading, "movement", MOVEMENTS, "static");
    resident->move_speed = reader_number(reader, "speed", 0, FASTEST, 1);
    resident->anim_speed = reader_number(reader, "animation-speed", 0, FASTEST, 3);
    resident->frame = reader_number(reader, "frame", 0, GBS_MAX_FRAMES, 0);
    resident->animate = reader_flag(reader, "animate", false);
    resident->script = read_script(reading, "script");
    resident->start_script = read_script(reading, "start");
}

static void read_trigger(const Reading *reading) {
    DrawnTrigger *trigger =
        pool_append(reading->memory, reading->drawing->triggers, reading->drawing->trigger_count);
    trigger->name = reader_text(&reading->reader, "name", "");
    trigger->area = read_area(reading, "area", value_of(reading, "area"));
    trigger->script = read_script(reading, "script");
}

/* Faults in an item read FILE: "exits" 2: "kind": ... */
static void read_items(const Reading *reading, const char *key, const char *const *keys,
                       void (*read)(const Reading *item)) {
    json_t *list = value_of(reading, key);
    if (list && (!json_is_array(list) || json_array_size(list) > DRAWING_MOST_ITEMS)) {
        reader_fault(&reading->reader, key, "must be a list of at most %d items", DRAWING_MOST_ITEMS);
        return;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        Resource place = {
            .name = pool_printf(reading->memory, "%s: \"%s\" %zu", reading->reader.file->name, key, i + 1)};
        Reading item = *reading;
        item.reader.file = &place;
        if (reader_take(&item.reader, json_array_get(list, i), keys))
            read(&item);
    }
}

/* ---- The whole ---- */

static bool check_event(const GbsPlace *place, void *data) {
    const Reading *reading = data;
    const GbsEvent *event = place->event;
    const char *actor = gbs_string(event, "actorId"), *avatar = gbs_string(event, "avatarId");
    const char *fault =
        script_refusal(event) ? pool_printf(reading->memory, "it %s", script_refusal(event)) : NULL;
    for (const GbsArgInfo *arg = gbs_command_info(event->command)->args; arg->key && !fault; arg++) {
        bool optional = event->command == GBS_VARIABLE_MATH && arg->kind == GBS_ARG_READS &&
                        !g_str_equal(gbs_string(event, "other"), "var");
        if (arg->kind == GBS_ARG_ACTOR && !g_str_equal(actor, GBS_PLAYER) &&
            drawing_find_resident(reading->drawing, actor) < 0)
            fault = pool_printf(reading->memory,
                                "\"actorId\" must be \"player\" or an actor's name, not \"%s\"", actor);
        else if (arg->kind == GBS_ARG_AVATAR && avatar[0])
            fault = use_sprite(reading, avatar);
        else if (gbs_arg_is_variable(arg->kind) && !optional && !gbs_string(event, arg->key)[0])
            fault = pool_printf(reading->memory, "\"%s\" must name a variable", arg->key);
    }
    if (fault)
        library_fault(reading->reader.library, "%s: %s: %s: %s", reading->reader.file->name, place->slot,
                      event->name, fault);
    return true;
}

static void check_places(const Reading *reading) {
    const Drawing *drawing = reading->drawing;
    Library *library = reading->reader.library;
    const char *file = reading->reader.file->name;
    Mask ground = drawing_ground(drawing),
         stands = mask_stands(drawing->walls, drawing->width, drawing->height);
    for (int i = 0; i < drawing->exit_count; i++) {
        const DrawnExit *exit = &drawing->exits[i];
        Mask doorsteps = mask_grow(mask_and(mask_trigger(exit->trigger), stands));
        if (!mask_has(&ground, exit->arrival.x, exit->arrival.y))
            library_fault(library,
                          "%s: \"exits\" %d: \"arrival\": %d, %d is in a wall or on an exit's trigger", file,
                          i + 1, exit->arrival.x, exit->arrival.y);
        else if (!mask_has(&doorsteps, exit->arrival.x, exit->arrival.y))
            library_fault(library, "%s: \"exits\" %d: \"arrival\": must be one step from the trigger", file,
                          i + 1);
    }
    for (int i = 0; i < drawing->point_count; i++)
        if (!mask_has(&ground, drawing->points[i].at.x, drawing->points[i].at.y))
            library_fault(library, "%s: \"points\" %d: \"at\": %d, %d is in a wall or on an exit's trigger",
                          file, i + 1, drawing->points[i].at.x, drawing->points[i].at.y);
    if (drawing->template.region_count > 0 && drawing->exit_count + drawing->point_count == 0)
        library_fault(library, "%s: needs an exit or a point, to say where the player walks", file);
}

static void read_heading(const Reading *reading) {
    const Reader *reader = &reading->reader;
    Template *template = &reading->drawing->template;
    template->name = reader_stem(reader);
    template->file = reader->file->name;
    template->pack = reader->pack;
    template->noun = reader_text(reader, "noun", template->name);
    template->mirror = reader_flag(reader, "mirror", false);
    reading->drawing->exact = reader_flag(reader, "exact", false);
    if (value_of(reading, "indoors"))
        reading->drawing->setting = reader_flag(reader, "indoors", false) ? DRAWN_INDOORS : DRAWN_OUTDOORS;
    if (value_of(reading, "purposes"))
        template_read_purposes(reader, template);
    if (json_array_size(value_of(reading, "regions")) > 0 || !json_is_array(value_of(reading, "regions")))
        template_read_regions(reader, template);
}

void drawing_read(Reader *reader) {
    static const char *const KEYS[] = {"noun",          "regions", "purposes", "picture",  "other-picture",
                                       "mirror",        "exact",   "walls",    "palettes", "colours",
                                       "other-colours", "fixed",   "exits",    "points",   "actors",
                                       "triggers",      "script",  "indoors",  NULL};
    static const char *const EXIT_KEYS[] = {"kind", "trigger", "arrival", "area",
                                            "shut", "unseen",  "tag",     NULL};
    static const char *const POINT_KEYS[] = {"kind", "at", NULL};
    static const char *const ACTOR_KEYS[] = {
        "name",  "sprite",  "at",     "direction", "movement", "speed", "animation-speed",
        "frame", "animate", "script", "start",     NULL};
    static const char *const TRIGGER_KEYS[] = {"name", "area", "script", NULL};
    Library *library = reader->library;
    int faults = library->fault_count;
    if (!reader_open(reader, KEYS))
        return;
    if (library->drawing_count >= DRAWINGS_IN_A_PACK &&
        library->drawings[library->drawing_count - DRAWINGS_IN_A_PACK]->template.pack == reader->pack) {
        library_fault(library, "%s: a pack holds at most %d scenes", reader->file->name, DRAWINGS_IN_A_PACK);
        return;
    }
    Reading reading = {*reader, library->memory, drawing_new(library->memory)};
    read_heading(&reading);
    if (!read_pictures(&reading))
        return;
    read_grids(&reading);
    read_items(&reading, "exits", EXIT_KEYS, read_exit);
    read_items(&reading, "points", POINT_KEYS, read_marked_point);
    read_items(&reading, "actors", ACTOR_KEYS, read_resident);
    read_items(&reading, "triggers", TRIGGER_KEYS, read_trigger);
    reading.drawing->script = read_script(&reading, "script");
    if (library->fault_count == faults)
        check_places(&reading);
    drawing_walk(library->memory, reading.drawing, check_event, &reading);
    if (library->fault_count != faults || faults >= LIBRARY_MOST_FAULTS)
        return;
    drawing_study_scripts(reading.drawing);
    drawing_analyse(library->memory, reading.drawing);
    *pool_append(library->memory, library->drawings, library->drawing_count) = reading.drawing;
}

void drawings_gather_stats(Library *library, const Pack *pack) {
    Drawing **own = pool_array(library->memory, Drawing *, (size_t)library->drawing_count + 1);
    int count = 0;
    for (int i = 0; i < library->drawing_count; i++)
        if (library->drawings[i]->template.pack == pack && library->drawings[i]->template.region_count > 0)
            own[count++] = library->drawings[i];
    if (count > 0)
        tile_stats_gather(library->memory, own, count);
}
