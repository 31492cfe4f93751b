#include "report/map.h"

#include "gbs/model/links.h"
#include "report/draw.h"
#include "report/map_layout.h"
#include "report/scene_view.h"

#include <math.h>

enum { MARGIN = 32, HEADER = 72, LEAST_WIDTH = 620, TAG_HEIGHT = 12, MARK_RADIUS = 7, MOST_TAGS_MOVED = 8 };
enum {
    PAPER = 0x1C2130,
    INK = 0xE8ECF4,
    FAINT_INK = 0x9AA5BD,
    SHADOW = 0x0E111A,
    TWO_WAY = 0x4FC3F7,
    ONE_WAY = 0xFF9ED2
};

typedef struct {
    const char *name, *sign;
    uint32_t colour;
} MarkStyle;

static const MarkStyle styles[MAP_MARK_KINDS] = {
    [MAP_START] = {"start", "S", 0x69E08A}, [MAP_GOAL] = {"goal", "E", 0xFFFFFF},
    [MAP_KEY] = {"key", "K", 0xFFD54A},     [MAP_GATE] = {"gate", "G", 0xC9A0FF},
    [MAP_NOTE] = {"note", "i", 0xA9C4E8},   [MAP_WARNING] = {"warning", "!", 0xFFA940},
    [MAP_ERROR] = {"error", "!", 0xFF6161},
};

typedef struct {
    double x, y;
} Point;

typedef struct {
    Pool *memory;
    const GbsProject *project;
    const MapOptions *options;
    const DrawFont *font;
    MapLayout layout;
    Image canvas;
    Rectangle *tags; /* the labels drawn so far */
    int tag_count;
} Map;

static Rectangle box_of(const Map *map, const GbsScene *scene) {
    Rectangle box = map->layout.boxes[scene->index];
    return (Rectangle){box.x + MARGIN, box.y + HEADER + TAG_HEIGHT, box.width, box.height};
}

static bool is_shown(const Map *map, const GbsScene *scene) {
    return scene && map->layout.boxes[scene->index].width > 0;
}

/* From pixels of a scene, kept inside it. */
static Point point_in(const Map *map, const GbsScene *scene, double x, double y) {
    Rectangle box = box_of(map, scene);
    return (Point){box.x + CLAMP(x / map->layout.shrink, 0, box.width),
                   box.y + CLAMP(y / map->layout.shrink, 0, box.height)};
}

static Point body_point(const Map *map, const GbsScene *scene, int x, int y) {
    return point_in(map, scene, x * 8 + 8, y * 8);
}

/* `text` cut to a width. */
static const char *fitted(const Map *map, const char *text, int width) {
    enum { LONGEST = 120 };
    char *cut =
        pool_adopt(map->memory, g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST)), g_free);
    for (glong length = g_utf8_strlen(cut, -1); length > 0 && draw_text_width(map->font, cut, 1) > width;)
        *g_utf8_offset_to_pointer(cut, --length) = '\0';
    return cut;
}

/* ---- Scenes ---- */

static void draw_scene(Map *map, const GbsScene *scene) {
    g_autoptr(Pool) scratch = pool_new();
    Rectangle box = box_of(map, scene);
    Image view = scene_view(scratch, scene);
    draw_frame(&map->canvas, box, 1, SHADOW);
    draw_shrunk(&map->canvas, box.x, box.y, &view, map->layout.shrink);
    if (map->options->dimmed && map->options->dimmed[scene->index])
        draw_tint(&map->canvas, box, PAPER, 0.65);
}

static void draw_name(Map *map, const GbsScene *scene) {
    Rectangle box = box_of(map, scene);
    g_autofree char *title = gbs_scene_title(scene);
    /* "Well, Old Town" loses its last part before it loses letters. */
    if (draw_text_width(map->font, title, 1) > box.width && strrchr(title, ','))
        *strrchr(title, ',') = '\0';
    const char *name = fitted(map, title, box.width);
    draw_tint(
        &map->canvas,
        (Rectangle){box.x - 1, box.y - TAG_HEIGHT, draw_text_width(map->font, name, 1) + 3, TAG_HEIGHT - 2},
        PAPER, 0.85);
    draw_text(&map->canvas, map->font, box.x, box.y - TAG_HEIGHT + 1, name, 1, INK);
}

/* ---- Links ---- */

static Point link_start(const Map *map, const GbsLink *link) {
    const GbsPlace *place = &link->place;
    const GbsTrigger *trigger = place->trigger;
    if (trigger)
        return point_in(map, place->scene, trigger->x * 8 + trigger->width * 4,
                        trigger->y * 8 + trigger->height * 4);
    if (place->actor)
        return body_point(map, place->scene, place->actor->x, place->actor->y);
    return point_in(map, place->scene, place->scene->width * 4, place->scene->height * 4);
}

static Point link_end(const Map *map, const GbsLink *link) {
    const GbsScene *target = link->target;
    return link->placed ? body_point(map, target, link->x, link->y)
                        : point_in(map, target, target->width * 4, target->height * 4);
}

static double distance(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static void draw_stroke(Map *map, Point from, Point to, uint32_t colour) {
    /* A long line would hide the scenes that it crosses. */
    bool far = distance(from, to) > 240;
    draw_line(&map->canvas, from.x, from.y, to.x, to.y, far ? 3 : 4, SHADOW, far ? 0.3 : 0.7);
    draw_line(&map->canvas, from.x, from.y, to.x, to.y, far ? 1.4 : 2, colour, far ? 0.8 : 1);
}

static void draw_dot(Map *map, Point at, double radius, uint32_t colour) {
    draw_disc(&map->canvas, at.x, at.y, radius + 1, SHADOW);
    draw_disc(&map->canvas, at.x, at.y, radius, colour);
}

static void draw_connection(Map *map, Point from, Point to, bool two_way) {
    uint32_t colour = two_way ? TWO_WAY : ONE_WAY;
    double length = MAX(distance(from, to), 1);
    Point back = {(from.x - to.x) / length * 8, (from.y - to.y) / length * 8};
    draw_stroke(map, from, to, colour);
    draw_dot(map, from, 2.5, colour);
    if (two_way)
        draw_dot(map, to, 2.5, colour);
    for (int side = -1; !two_way && side <= 1; side += 2)
        draw_stroke(map, to, (Point){to.x + back.x + side * back.y / 2, to.y + back.y - side * back.x / 2},
                    colour);
}

/* The link that leads straight back from where `link` arrives, or NULL. */
static const GbsLink *way_back(const Map *map, const GbsLink *link, const GbsLinks *links,
                               const int *firsts) {
    double near = 64.0 / map->layout.shrink;
    for (int i = firsts[link->target->index]; i < links->count && links->items[i].place.scene == link->target;
         i++) {
        const GbsLink *other = &links->items[i];
        if (other->target == link->place.scene && !other->deferred &&
            distance(link_start(map, other), link_end(map, link)) < near &&
            distance(link_end(map, other), link_start(map, link)) < near)
            return other;
    }
    return NULL;
}

/* A scene's own script has no place to start a line from, so an exit that leads to the same spot stands for
 * it. */
static bool repeats_an_exit(const GbsLink *link, const GbsLinks *links, const int *firsts) {
    const GbsScene *scene = link->place.scene;
    if (link->place.trigger || link->place.actor)
        return false;
    for (int i = firsts[scene->index]; i < links->count && links->items[i].place.scene == scene; i++) {
        const GbsLink *other = &links->items[i];
        if (other->place.trigger && other->target == link->target && other->x == link->x &&
            other->y == link->y)
            return true;
    }
    return false;
}

static void draw_given_links(Map *map) {
    for (int i = 0; i < map->options->link_count; i++) {
        const MapLink *link = &map->options->links[i];
        draw_connection(map, point_in(map, link->from.scene, link->from.x, link->from.y),
                        point_in(map, link->to.scene, link->to.x, link->to.y), !link->one_way);
    }
}

static void draw_scripted_links(Map *map) {
    GbsLinks links = gbs_links(map->memory, map->project);
    int *firsts = pool_array(map->memory, int, (size_t)map->project->scene_count);
    for (int i = links.count; i-- > 0;)
        firsts[links.items[i].place.scene->index] = i;
    for (int i = 0; i < links.count; i++) {
        const GbsLink *link = &links.items[i];
        const GbsScene *source = link->place.scene;
        /* Button scripts open menus from everywhere, which would bury the map in lines. */
        if (!is_shown(map, source) || !is_shown(map, link->target) || link->target == source ||
            (link->deferred && link->place.custom_event) || repeats_an_exit(link, &links, firsts))
            continue;
        const GbsLink *back = way_back(map, link, &links, firsts);
        if (!back || source->index < link->target->index)
            draw_connection(map, link_start(map, link), back ? link_start(map, back) : link_end(map, link),
                            back);
    }
}

/* ---- Marks ---- */

static void draw_sign(Map *map, Point at, const MarkStyle *style) {
    draw_dot(map, at, MARK_RADIUS, style->colour);
    draw_text(&map->canvas, map->font, (int)at.x - (draw_text_width(map->font, style->sign, 1) + 1) / 2,
              (int)at.y - 4, style->sign, 1, SHADOW);
}

static bool covers_a_tag(const Map *map, Rectangle area) {
    for (int i = 0; i < map->tag_count; i++) {
        Rectangle tag = map->tags[i];
        if (area.x <= tag.x + tag.width && tag.x <= area.x + area.width && area.y <= tag.y + tag.height &&
            tag.y <= area.y + area.height)
            return true;
    }
    return false;
}

static void draw_tag(Map *map, Point at, const char *label, const MarkStyle *style) {
    const char *text = fitted(map, label, 220);
    Rectangle tag = {(int)at.x + MARK_RADIUS + 3, (int)at.y - TAG_HEIGHT / 2,
                     draw_text_width(map->font, text, 1) + 6, TAG_HEIGHT};
    if (tag.x + tag.width >= map->canvas.width)
        tag.x = (int)at.x - MARK_RADIUS - 3 - tag.width;
    for (int moved = 0; covers_a_tag(map, tag); moved++) {
        if (moved == MOST_TAGS_MOVED)
            return;
        tag.y += TAG_HEIGHT + 2;
    }
    *pool_append(map->memory, map->tags, map->tag_count) = tag;
    draw_frame(&map->canvas, tag, 1, SHADOW);
    image_fill(&map->canvas, tag, style->colour);
    draw_text(&map->canvas, map->font, tag.x + 3, tag.y + 2, text, 1, SHADOW);
}

/* Above the body, so that it stays in view. */
static Point mark_point(const Map *map, const MapMark *mark) {
    Rectangle box = box_of(map, mark->scene);
    return mark->x < 0 ? (Point){box.x + MARK_RADIUS + 3, box.y + MARK_RADIUS + 3}
                       : point_in(map, mark->scene, mark->x * 8 + 8, mark->y * 8 - 14);
}

static void draw_marks(Map *map) {
    const MapOptions *options = map->options;
    for (MapMarkKind kind = 0; kind < MAP_MARK_KINDS; kind++)
        for (int i = 0; i < options->mark_count; i++) {
            const MapMark *mark = &options->marks[i];
            if (mark->kind != kind || !is_shown(map, mark->scene))
                continue;
            if (kind >= MAP_WARNING)
                draw_frame(&map->canvas, box_of(map, mark->scene), 2, styles[kind].colour);
            draw_sign(map, mark_point(map, mark), &styles[kind]);
        }
    for (int i = 0; i < options->mark_count; i++) {
        const MapMark *mark = &options->marks[i];
        if (mark->label && is_shown(map, mark->scene))
            draw_tag(map, mark_point(map, mark), mark->label, &styles[mark->kind]);
    }
}

/* ---- The whole ---- */

static int draw_caption(Map *map, int x, int y, const char *text) {
    draw_text(&map->canvas, map->font, x, y - 4, text, 1, FAINT_INK);
    return x + draw_text_width(map->font, text, 1) + 18;
}

static void draw_header(Map *map) {
    const MapOptions *options = map->options;
    const char *title = fitted(map, options->title ? options->title : map->project->name,
                               (map->canvas.width - 2 * MARGIN) / 2);
    draw_text(&map->canvas, map->font, MARGIN, 18, title, 2, INK);
    int x = MARGIN, y = 50;
    for (int two_way = 1; two_way >= 0; two_way--) {
        draw_connection(map, (Point){x + 3, y}, (Point){x + 24, y}, two_way);
        x = draw_caption(map, x + 32, y, two_way ? "both ways" : "one way");
    }
    bool used[MAP_MARK_KINDS] = {0};
    for (int i = 0; i < options->mark_count; i++)
        used[options->marks[i].kind] = true;
    for (int kind = 0; kind < MAP_MARK_KINDS; kind++) {
        if (!used[kind])
            continue;
        draw_sign(map, (Point){x + MARK_RADIUS, y}, &styles[kind]);
        x = draw_caption(map, x + 2 * MARK_RADIUS + 5, y, styles[kind].name);
    }
}

Image map_draw(Pool *memory, const GbsProject *project, const MapOptions *options) {
    g_autoptr(Pool) scratch = pool_new();
    Map map = {.memory = scratch,
               .project = project,
               .options = options,
               .font = draw_font(scratch),
               .layout = map_layout(scratch, project, options->hidden)};
    map.canvas = image_new(memory, MAX(map.layout.width + 2 * MARGIN, LEAST_WIDTH),
                           map.layout.height + HEADER + TAG_HEIGHT + MARGIN, PAPER);
    draw_header(&map);
    for (int i = 0; i < project->scene_count; i++)
        if (is_shown(&map, project->scenes[i]))
            draw_scene(&map, project->scenes[i]);
    if (options->links)
        draw_given_links(&map);
    else
        draw_scripted_links(&map);
    for (int i = 0; i < project->scene_count; i++)
        if (is_shown(&map, project->scenes[i]))
            draw_name(&map, project->scenes[i]);
    draw_marks(&map);
    return map.canvas;
}
