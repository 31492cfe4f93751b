/* Finds a drawing's exits: the triggers that change scene, and the stretches of ground that run off an
 * edge.
 *
 * A trigger does not say which way it leads, so each of the four directions is scored by the ground from
 * which the player could walk into it that way. One at the picture's edge is then an edge exit. One that
 * can be walked round, or has ground beyond it, is stairs; and one that is entered upwards is a door. */
#include "import/importer.h"

#include "content/drawing/placement.h"
#include "content/drawing/tile_stats.h"
#include "gbs/model/event.h"

enum { SCRAP_OF_GROUND = 5 };

/* The score of the side by which a trigger leads out. */
enum {
    SCORE_AT_EDGE = 100,
    SCORE_ROOM = 20,    /* there is ground to come from; twice if the trigger is not at the opposite edge */
    SCORE_UPWARDS = 3,  /* most triggers are doors */
    SCORE_DOORSTEP = 2, /* for each place from which it is entered that way */
};

typedef struct {
    Importer *importer;
    Import *import;
    Drawing *drawing;
    Mask stands;
    Mask familiar; /* tiles that an open edge may be made of */
} Finder;

static Rectangle joined(Rectangle a, Rectangle b) {
    int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Rectangle){x, y, MAX(a.x + a.width, b.x + b.width) - x, MAX(a.y + a.height, b.y + b.height) - y};
}

static Mask real_ground(const Finder *finder) {
    return mask_flood(drawing_ground(finder->drawing), finder->import->reached);
}

static bool lies_at_edge(const Drawing *drawing, Rectangle area, ExitKind side) {
    const int gaps[] = {area.y, drawing->width - area.x - area.width, drawing->height - area.y - area.height,
                        area.x};
    return gaps[side] == 0 || (side == EXIT_NORTH && gaps[side] == 1);
}

/* How much ground there is on the far side of a trigger. */
static int ground_beyond(const Mask *ground, Rectangle trigger, ExitKind side) {
    enum { DEPTH = 4 };
    bool across = side == EXIT_EAST || side == EXIT_WEST;
    Rectangle beyond = rectangle_grown(trigger, across ? 0 : DEPTH, across ? DEPTH : 0);
    beyond.x += side_step(side).x * (trigger.width + 2);
    beyond.y += side_step(side).y * (trigger.height + 2);
    return mask_count_in(ground, beyond);
}

/* Sets the kind and the arrival. False if no player can walk into the trigger. */
static bool orient(const Finder *finder, DrawnExit *exit) {
    Mask ground = real_ground(finder), zone = mask_trigger(exit->trigger);
    Mask doorsteps = mask_and(mask_grow(mask_and(zone, finder->stands)), mask_minus(ground, zone)),
         by_side[4] = {0};
    /* A player who arrives facing up has come in by the south side. */
    for (TilePoint at = MASK_START; mask_next(&doorsteps, &at);)
        mask_add(&by_side[side_toward(gbs_opposite(placement_facing(exit->trigger, at)))],
                 (Rectangle){at.x, at.y, 1, 1});
    int highest = 0, sides = 0;
    for (ExitKind side = EXIT_NORTH; side <= EXIT_WEST; side++) {
        int count = mask_count(by_side[side]);
        int room = mask_count(mask_flood(ground, by_side[side])) < SCRAP_OF_GROUND
                       ? 0
                       : 1 + !lies_at_edge(finder->drawing, rectangle_grown(exit->trigger, 0, 1),
                                           side_opposite(side));
        int score = room == 0
                        ? 0
                        : SCORE_ROOM * room + SCORE_DOORSTEP * count + SCORE_UPWARDS * (side == EXIT_NORTH) +
                              SCORE_AT_EDGE * lies_at_edge(finder->drawing, exit->trigger, side);
        sides += count > 0;
        if (score > highest)
            highest = score, exit->kind = side;
    }
    if (highest == 0)
        return false;
    Rectangle trigger = exit->trigger;
    exit->arrival = mask_nearest(&by_side[exit->kind], (TilePoint){trigger.x + (trigger.width - 1) / 2,
                                                                   trigger.y + trigger.height / 2});
    if (lies_at_edge(finder->drawing, trigger, exit->kind))
        return true;
    if (sides >= 3 || (exit->kind != EXIT_NORTH && ground_beyond(&ground, trigger, exit->kind) > 0))
        exit->kind = EXIT_DOWN;
    else if (exit->kind == EXIT_NORTH)
        exit->kind = EXIT_DOOR;
    return true;
}

/* A trigger on bare floor would be a secret, so it gets stairs. */
static void reveal(const Finder *finder, DrawnExit *exit) {
    DrawnExit before = *exit;
    Rectangle old = exit->trigger, place = {old.x + (old.width - 1) / 2, old.y + old.height / 2 - 1, 2, 2};
    if (exit->kind != EXIT_DOWN || finder->importer->exact || !drawing_holds(finder->drawing, place) ||
        mask_count_in(&finder->drawing->walls, place) > 0 ||
        !is_bare_floor(finder->drawing, joined(old, place)))
        return;
    exit->trigger = place;
    exit->unseen = true;
    if (orient(finder, exit))
        exit->kind = EXIT_DOWN;
    else
        *exit = before;
}

static void add_exit(const Finder *finder, Rectangle trigger, const char *tag) {
    Drawing *drawing = finder->drawing;
    for (DrawnExit *exit = drawing->exits; exit && exit < drawing->exits + drawing->exit_count; exit++) {
        Mask both = mask_or(mask_of(exit->trigger), mask_of(trigger)), own = mask_of(exit->trigger);
        Rectangle whole = joined(exit->trigger, trigger);
        if (mask_count(both) == whole.width * whole.height || mask_count_in(&own, trigger) > 0) {
            exit->trigger = whole;
            return;
        }
    }
    if (drawing->exit_count < DRAWING_MOST_ITEMS)
        *pool_append(finder->importer->memory, drawing->exits, drawing->exit_count) =
            (DrawnExit){.trigger = trigger, .tag = tag};
}

/* A trigger on an edge may stop a little short of the walls on either hand. */
static Rectangle filling_opening(const Drawing *drawing, Rectangle trigger) {
    enum { SHORT = 2 };
    bool across = trigger.y == 0 || trigger.y + trigger.height == drawing->height,
         down = trigger.x == 0 || trigger.x + trigger.width == drawing->width;
    for (int end = 0; end < 2 && across != down; end++)
        for (int gap = 0; gap <= SHORT; gap++) {
            int step = end ? (across ? trigger.width : trigger.height) + gap : -gap - 1;
            Rectangle next = across ? (Rectangle){trigger.x + step, trigger.y, 1, trigger.height}
                                    : (Rectangle){trigger.x, trigger.y + step, trigger.width, 1};
            if (mask_count_in(&drawing->walls, next) == 0)
                continue;
            *(across ? &trigger.width : &trigger.height) += gap;
            *(across ? &trigger.x : &trigger.y) -= end ? 0 : gap;
            break;
        }
    return trigger;
}

static bool find_other_event(const GbsPlace *place, void *found) {
    GbsCommand command = place->event->command;
    *(bool *)found |= command != GBS_SWITCH_SCENE && command != GBS_COMMENT;
    return true;
}

static void add_triggers(const Finder *finder) {
    const GbsScene *scene = finder->import->scene;
    for (int i = 0; i < scene->trigger_count; i++) {
        const GbsTrigger *trigger = scene->triggers[i];
        Rectangle area = import_area(finder->import, trigger);
        if (area.width == 0 || !trigger_is_exit(finder->importer, trigger))
            continue;
        const char *tag = mark_value(finder->importer->memory, trigger, "tag");
        g_autofree char *title = gbs_trigger_title(trigger);
        /* From 3.0 a tall player sets off a trigger in the wall above. */
        if (!orient(finder, &(DrawnExit){.trigger = area}) &&
            gbs_supports(scene->project, GBS_TRIGGERS_ON_ENTRY))
            area.y += area.y + area.height < finder->drawing->height;
        bool does_more = trigger->more_scripts != NULL;
        gbs_walk_script(&(GbsPlace){0}, trigger->script, find_other_event, &does_more);
        if (!orient(finder, &(DrawnExit){.trigger = area})) {
            import_note(finder->importer, scene,
                        "Trigger \"%s\" is left out: the player cannot walk into it.", title);
            continue;
        }
        add_exit(finder, filling_opening(finder->drawing, area), tag ? tag : "");
        if (does_more)
            import_note(finder->importer, scene,
                        "Trigger \"%s\" became a plain exit, without its other events.", title);
    }
}

/* How many pieces of ground there are, leaving out scraps. */
static int count_pieces(Mask ground) {
    enum { SCRAP = 3 };
    int count = 0;
    for (TilePoint at = MASK_START; mask_next(&ground, &at);) {
        Mask piece = mask_flood(ground, mask_at(at));
        count += mask_count(piece) > SCRAP;
        ground = mask_minus(ground, piece);
    }
    return count;
}

/* A path that runs along the edge is no way out, and nor is the face of a wall that was left without
 * collisions. */
static void add_opening(const Finder *finder, Rectangle opening) {
    Mask ground = real_ground(finder);
    DrawnExit trial = {.trigger = opening};
    if (3 * mask_count_in(&finder->familiar, opening) >= opening.width * opening.height &&
        count_pieces(mask_minus(ground, mask_trigger(opening))) == count_pieces(ground) &&
        orient(finder, &trial) && trial.kind <= EXIT_WEST &&
        lies_at_edge(finder->drawing, opening, trial.kind))
        add_exit(finder, opening, "");
}

static void add_open_edge(const Finder *finder, ExitKind side) {
    const Drawing *drawing = finder->drawing;
    bool across = side == EXIT_NORTH || side == EXIT_SOUTH;
    Mask floor = mask_covered(real_ground(finder));
    /* The top and bottom edges own the corners, and keep a tile of space for the wall that shuts them. */
    for (int i = 0; i < drawing->exit_count; i++) {
        Rectangle trigger = drawing->exits[i].trigger;
        if (across ? trigger.height > trigger.width : trigger.width > trigger.height)
            floor = mask_minus(floor, mask_of(rectangle_grown(trigger, 1, 1)));
    }
    int length = across ? drawing->width : drawing->height;
    int line = side == EXIT_SOUTH ? drawing->height - 1 : side == EXIT_EAST ? drawing->width - 1 : 0;
    for (int start = 0, end = 0; start < length; start = end + 1) {
        for (end = start; end < length && mask_has(&floor, across ? end : line, across ? line : end);)
            end++;
        if (end > start)
            add_opening(finder, across ? (Rectangle){start, line, end - start, 1}
                                       : (Rectangle){line, start, 1, end - start});
    }
}

static void add_marked_points(const Finder *finder) {
    const GbsScene *scene = finder->import->scene;
    Drawing *drawing = finder->drawing;
    Pool *memory = finder->importer->memory;
    Mask ground = real_ground(finder);
    for (int i = 0; i < scene->trigger_count; i++) {
        Rectangle area = import_area(finder->import, scene->triggers[i]);
        int kind = mark_point(memory, scene->triggers[i]);
        TilePoint wanted = {area.x + (area.width - 1) / 2, area.y + area.height / 2},
                  at = mask_nearest(&ground, wanted);
        if (mark_value(memory, scene->triggers[i], "fixed"))
            mask_add(&drawing->fixed, area);
        if (kind < 0 || area.width == 0)
            continue;
        if (mask_has(&ground, at.x, at.y) && steps_between(at, wanted) <= 2 &&
            drawing->point_count < DRAWING_MOST_ITEMS)
            *pool_append(memory, drawing->points, drawing->point_count) = (DrawnPoint){kind, at};
        else
            import_note(finder->importer, scene,
                        "Trigger \"%s\" marks no point, since nobody can stand there.",
                        scene->triggers[i]->name);
    }
}

void import_exits(Importer *importer, Import *import) {
    static const ExitKind SIDES[] = {EXIT_NORTH, EXIT_SOUTH, EXIT_EAST, EXIT_WEST};
    Drawing *drawing = import->drawing;
    Finder finder = {importer, import, drawing, mask_stands(drawing->walls, drawing->width, drawing->height),
                     mask_of((Rectangle){0, 0, MASK_SIDE, MASK_SIDE})};
    add_triggers(&finder);
    for (int i = 0; i < drawing->exit_count; i++)
        orient(&finder, &drawing->exits[i]);
    if (!importer->exact)
        repair_walls(importer, import);
    finder.stands = mask_stands(drawing->walls, drawing->width, drawing->height);
    if (drawing->exit_count > 0)
        finder.familiar = drawing_familiar(drawing, real_ground(&finder));
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES); i++)
        add_open_edge(&finder, SIDES[i]);
    for (int i = 0; i < drawing->exit_count; i++)
        if (orient(&finder, &drawing->exits[i]))
            reveal(&finder, &drawing->exits[i]);
    for (int i = 0; i < drawing->exit_count;) {
        DrawnExit *exit = &drawing->exits[i];
        exit->area = exit->trigger;
        if (orient(&finder, exit)) {
            exit->kind = exit->unseen ? EXIT_DOWN : exit->kind;
            i++;
            continue;
        }
        import_note(importer, import->scene, "The exit at %d, %d is left out: other exits bar the way to it.",
                    exit->trigger.x, exit->trigger.y);
        *exit = drawing->exits[--drawing->exit_count];
    }
    add_marked_points(&finder);
    import->reached = real_ground(&finder);
}
