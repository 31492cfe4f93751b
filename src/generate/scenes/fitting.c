/* A drawing has its exits where the maker put them, so drawings and links are chosen together. Each link is
 * either as planned or a portal (doors or stairs at both ends), and may have a tag. Starting from the layout,
 * each link in turn takes the form under which its two rooms find the drawings that suit them best. Rooms
 * that have a template keep it, and their links keep their forms. While one drawing is repeated and another
 * left out, further rounds offer a rising gain for a first use, so that each goes where it does least harm.
 */
#include "generate/scenes/drawings.h"

#include "generate/plan/choice.h"

enum {
    ROUNDS = 3,
    COST_USE = 5,       /* for each share of the rooms that a drawing has already */
    COST_NEIGHBOUR = 8, /* of the same drawing next door */
    COST_CHANCE = 4,
    COST_PURPOSE = 10, /* gained or lost by a drawing that is marked with one */
    COST_PORTAL = 2,   /* of a link that was planned as an edge */
    GAIN_TAG = 3,
    COST_CRAMPED = 8,    /* of a part with hardly any ground */
    COST_MIXED_IN = 10,  /* of a planned template, in a region that has some of its own */
    COST_BORROWED = 110, /* and in one that has not */
    COST_BORROWED_SHOP = 15,
    SNUG_GROUND = 40,
    MOST_TAGS = 16,
    COST_BEFORE_REROLL = 30,
    COST_OPEN_AIR_HOUSE = 40,
    COST_ROOFED = 8,      /* of an ordinary room that is indoors; thrice that for the start or a village */
    COST_MISLEADING = 18, /* of a door to the open air, or a field that ends in a bedroom */
    COST_UNLIKE = 4,      /* of an edge between drawings with different tiles */
    OPEN_CLEARING = 48,   /* places round the start that the opening's cast needs */
    COST_HEMMED_IN = 2,   /* for each that is lacking */
    MOST_HEMMED_IN = 44,
    COST_UNFENCED = 6, /* for each side of the start that has no wall */
    FIRST_USE_STEP = 10,
    MOST_FIRST_USE = 40,
    COST_MISFIT = 60, /* a drawing that costs a room this much gains nothing by being new */
    PLANNED = -1,
};

typedef struct {
    const SceneSource *source;
    Blueprint *blueprint;
    Pool *memory;
    Pose *poses;
    int pose_count;
    const char *tags[MOST_TAGS]; /* the first is NULL */
    int tag_count;
    int *chosen; /* a pose for each room, or PLANNED */
    Purpose *purposes;
    int *uses;   /* by the first pose of each drawing */
    int *firsts; /* that pose, by pose */
    int *shares; /* by region: its rooms for each drawing, in tenths */
    bool *mixed; /* by region: it has planned templates too */
    int first_use_gain;
} Fitting;

static const Region *look_of(const Fitting *fitting, int region) {
    return library_region(fitting->source->library, fitting->blueprint->regions[region].look);
}

static int planned_cost(const Fitting *fitting, int index) {
    const Room *room = &fitting->blueprint->rooms[index];
    int portals = 0, changed = 0, tagged = 0;
    for (int i = 0; i < room->link_count; i++) {
        const Link *link = room_link(fitting->blueprint, index, i);
        portals += link->way != WAY_EDGE || link->portal;
        tagged += link->tag != NULL;
        changed += link->portal;
    }
    Purpose purpose = fitting->purposes[index];
    bool overrun = changed > 0 && (portals > SCENERY_EXTRA_PORTALS || purpose == PURPOSE_PUZZLE);
    int cost = fitting->mixed[room->region]                        ? COST_MIXED_IN
               : purpose == PURPOSE_SHOP || purpose == PURPOSE_INN ? COST_BORROWED_SHOP
                                                                   : COST_BORROWED;
    return cost + COST_PURPOSE * changed + 4 * COST_BORROWED * (overrun + tagged);
}

static DrawnSetting setting_of(const Fitting *fitting, int room) {
    if (fitting->chosen[room] != PLANNED)
        return fitting->poses[fitting->chosen[room]].drawing->setting;
    return fitting->purposes[room] >= PURPOSE_HOUSE || room_is_in_dungeon(fitting->blueprint, room)
               ? DRAWN_INDOORS
               : DRAWN_ANYWHERE;
}

static bool misleads(DrawnSetting here, ExitKind exit, DrawnSetting there) {
    if (here == DRAWN_OUTDOORS)
        return exit == EXIT_DOOR ? there == DRAWN_OUTDOORS : exit <= EXIT_WEST && there == DRAWN_INDOORS;
    return here == DRAWN_INDOORS && there == DRAWN_OUTDOORS && exit != EXIT_SOUTH && exit <= EXIT_WEST;
}

static ExitKind matched_kind(Pose pose, int match) {
    return match == MATCH_STAIRS ? EXIT_DOWN : pose.drawing->exits[match].kind;
}

/* The kind of exit by which each neighbour that has a drawing leads here, by the room's links. */
static void find_far_exits(const Fitting *fitting, int index, ExitKind *far) {
    const Room *room = &fitting->blueprint->rooms[index];
    for (int i = 0; i < room->link_count; i++) {
        int other = link_other_room(room_link(fitting->blueprint, index, i), index);
        far[i] = EXIT_DOWN;
        if (fitting->chosen[other] == PLANNED)
            continue;
        Pose pose = fitting->poses[fitting->chosen[other]];
        DrawingRequest request = drawings_request(fitting->source, other);
        int matches[SCENERY_MAX_EXITS];
        if (drawing_match(pose, &request, matches) >= COST_IMPOSSIBLE)
            continue;
        for (int k = 0; k < request.exit_count; k++)
            if (fitting->blueprint->rooms[other].links[k] == room->links[i])
                far[i] = matched_kind(pose, matches[k]);
    }
}

static int surroundings_cost(const Fitting *fitting, int index, Pose pose, const int *matches,
                             const ExitKind *far) {
    const Drawing *drawing = pose.drawing;
    Purpose purpose = fitting->purposes[index];
    int cost = 0;
    if (purpose >= PURPOSE_HOUSE && drawing->setting == DRAWN_OUTDOORS)
        cost += COST_OPEN_AIR_HOUSE;
    if (purpose < PURPOSE_BOSS && drawing->setting == DRAWN_INDOORS)
        cost += (purpose == PURPOSE_START || purpose == PURPOSE_VILLAGE ? 3 : 1) * COST_ROOFED;
    for (int i = 0; i < fitting->blueprint->rooms[index].link_count; i++) {
        int other = link_other_room(room_link(fitting->blueprint, index, i), index);
        ExitKind exit = matched_kind(pose, matches[i]);
        DrawnSetting there = setting_of(fitting, other);
        cost += COST_MISLEADING *
                (misleads(drawing->setting, exit, there) || misleads(there, far[i], drawing->setting));
        const Drawing *next =
            fitting->chosen[other] == PLANNED ? NULL : fitting->poses[fitting->chosen[other]].drawing;
        if (next && exit <= EXIT_WEST && next->stats && next->stats == drawing->stats)
            cost += COST_UNLIKE * !drawing->similar[next->index];
    }
    return cost;
}

/* The opening is played round the start, where walls would come between the speakers. A scene with
 * unfenced sides often lacks other walls too, and what seems open in it may be a roof. */
static int opening_cost(const Fitting *fitting, int room, Pose pose) {
    const Template *template = &pose.drawing->template;
    if (room != fitting->blueprint->start || (template->purposes && template_serves(template, PURPOSE_START)))
        return 0;
    int cost = CLAMP(COST_HEMMED_IN * (OPEN_CLEARING - pose.part->clearing), 0, MOST_HEMMED_IN);
    for (int i = 0; i < pose.drawing->exit_count; i++)
        cost += COST_UNFENCED * drawn_exit_is_whole_side(&pose.drawing->exits[i]);
    return cost;
}

/* Variety is not worth a house in the open air, a worse start, or undoing a reroll. */
static int first_use_gain(const Fitting *fitting, int room, int pose) {
    const Drawing *drawing = fitting->poses[pose].drawing;
    bool is_unwelcome =
        (fitting->purposes[room] >= PURPOSE_HOUSE && drawing->setting == DRAWN_OUTDOORS) ||
        opening_cost(fitting, room, fitting->poses[pose]) > 0 ||
        g_strcmp0(drawing->template.name, fitting->blueprint->rooms[room].entry.previous) == 0;
    return is_unwelcome || fitting->uses[fitting->firsts[pose]] > 0 ? 0 : fitting->first_use_gain;
}

static int pose_cost(const Fitting *fitting, int index, int pose, const DrawingRequest *request,
                     const ExitKind *far) {
    const Room *room = &fitting->blueprint->rooms[index];
    const Template *template = &fitting->poses[pose].drawing->template;
    int matches[SCENERY_MAX_EXITS], first = fitting->firsts[pose];
    int cost = drawing_match(fitting->poses[pose], request, matches);
    if (cost >= COST_IMPOSSIBLE)
        return cost;
    cost += surroundings_cost(fitting, index, fitting->poses[pose], matches, far);
    cost -= cost < COST_MISFIT ? first_use_gain(fitting, index, pose) : 0;
    cost += opening_cost(fitting, index, fitting->poses[pose]);
    cost += 10 * COST_USE * fitting->uses[first] / fitting->shares[room->region];
    for (int i = 0; i < room->link_count; i++) {
        int other = fitting->chosen[link_other_room(&fitting->blueprint->links[room->links[i]], index)];
        cost += other != PLANNED && fitting->firsts[other] == first ? COST_NEIGHBOUR : 0;
    }
    cost += g_strcmp0(template->name, room->entry.previous) == 0 ? COST_BEFORE_REROLL : 0;
    if (template->purposes)
        cost += template_serves(template, fitting->purposes[index]) ? -2 * COST_PURPOSE : COST_PURPOSE;
    cost += COST_CRAMPED * MAX(SNUG_GROUND - fitting->poses[pose].part->size, 0) / SNUG_GROUND;
    return cost + (int)(rng_mix(request->seed + (uint64_t)pose) % COST_CHANCE);
}

static void assign(Fitting *fitting, int room, int pose) {
    if (fitting->chosen[room] != PLANNED)
        fitting->uses[fitting->firsts[fitting->chosen[room]]]--;
    fitting->chosen[room] = pose;
    if (pose != PLANNED)
        fitting->uses[fitting->firsts[pose]]++;
}

/* Gives the room its best pose, leaving out those `refused` (which may be NULL), and returns the cost. */
static int choose(Fitting *fitting, int room, const bool *refused) {
    assign(fitting, room, PLANNED);
    DrawingRequest request = drawings_request(fitting->source, room);
    const Region *look = look_of(fitting, fitting->blueprint->rooms[room].region);
    Choice best = {PLANNED, -planned_cost(fitting, room)};
    bool is_planned =
        room_is_in_dungeon(fitting->blueprint, room) || room_has_board(fitting->blueprint, room);
    ExitKind far[SCENERY_MAX_EXITS] = {0};
    find_far_exits(fitting, room, far);
    for (int pose = 0, suits = false; pose < fitting->pose_count && !is_planned; pose++) {
        suits = fitting->firsts[pose] == pose ? drawings_serve(fitting->poses[pose].drawing, look) : suits;
        int cost = suits && !(refused && refused[pose]) ? pose_cost(fitting, room, pose, &request, far)
                                                        : COST_IMPOSSIBLE;
        if (-cost > best.score)
            best = (Choice){pose, -cost};
    }
    assign(fitting, room, best.index);
    return -best.score;
}

/* The forms are numbered: first each tag as planned, then each as a portal. */
static int try_form(Fitting *fitting, Link *link, int form) {
    link->portal = form >= fitting->tag_count;
    link->tag = fitting->tags[link->portal ? form - fitting->tag_count : form];
    assign(fitting, link->rooms[1], PLANNED);
    int cost = choose(fitting, link->rooms[0], NULL);
    cost += choose(fitting, link->rooms[1], NULL);
    bool both_drawn =
        fitting->chosen[link->rooms[0]] != PLANNED && fitting->chosen[link->rooms[1]] != PLANNED;
    return cost + COST_PORTAL * link->portal - GAIN_TAG * (link->tag && both_drawn);
}

static void fit_link(Fitting *fitting, Link *link) {
    if (fitting->blueprint->rooms[link->rooms[0]].template ||
        fitting->blueprint->rooms[link->rooms[1]].template ||
        room_is_in_dungeon(fitting->blueprint, link->rooms[0]) ||
        room_is_in_dungeon(fitting->blueprint, link->rooms[1]))
        return;
    Choice best = NO_CHOICE;
    for (int form = 0; form < (link->way == WAY_STAIRS ? 1 : 2) * fitting->tag_count; form++)
        choice_offer(&best, form, -try_form(fitting, link, form));
    try_form(fitting, link, best.index);
}

static void fit_links(Fitting *fitting) {
    for (int link = 0; link < fitting->blueprint->link_count; link++)
        fit_link(fitting, &fitting->blueprint->links[link]);
}

static bool repeats_before_using_all(const Fitting *fitting) {
    bool repeated = false, unused = false;
    for (int pose = 0; pose < fitting->pose_count; pose++) {
        repeated |= fitting->uses[fitting->firsts[pose]] > 1;
        unused |= fitting->uses[fitting->firsts[pose]] == 0;
    }
    return repeated && unused;
}

static void note_tag(Fitting *fitting, const char *tag) {
    for (int i = 1; i < fitting->tag_count; i++)
        if (strcmp(fitting->tags[i], tag) == 0)
            return;
    if (*tag && fitting->tag_count < MOST_TAGS)
        fitting->tags[fitting->tag_count++] = pool_strdup(fitting->blueprint->memory, tag);
}

static void list_poses(Fitting *fitting) {
    const Library *library = fitting->source->library;
    const Blueprint *blueprint = fitting->blueprint;
    int *drawings = pool_array(fitting->memory, int, (size_t)blueprint->region_count), first_count = 0;
    for (int i = 0; i < library->drawing_count; i++) {
        const Drawing *drawing = library->drawings[i];
        bool wanted = false;
        for (int region = 0; region < blueprint->region_count; region++) {
            drawings[region] += drawings_serve(drawing, look_of(fitting, region));
            wanted |= drawings_serve(drawing, look_of(fitting, region));
        }
        for (int k = 0, first = fitting->pose_count;
             wanted && k < drawing->part_count * (1 + drawing->template.mirror); k++) {
            *pool_append(fitting->memory, fitting->poses, fitting->pose_count) =
                (Pose){drawing, &drawing->parts[k % drawing->part_count], k >= drawing->part_count};
            *pool_append(fitting->memory, fitting->firsts, first_count) = first;
        }
        for (int k = 0; wanted && k < drawing->exit_count; k++)
            note_tag(fitting, drawing->exits[k].tag);
    }
    for (int room = 0; room < blueprint->room_count; room++)
        fitting->shares[blueprint->rooms[room].region] += 10;
    for (int region = 0; region < blueprint->region_count; region++) {
        fitting->shares[region] = MAX(fitting->shares[region] / MAX(drawings[region], 1), 8);
        fitting->mixed[region] = drawings_are_mixed_in(library, look_of(fitting, region));
    }
}

/* A pose that suits may still have no space for the room's actors, and then the next best is tried. */
static void keep_pose(Fitting *fitting, int index) {
    Room *room = &fitting->blueprint->rooms[index];
    g_autofree bool *refused = g_new0(bool, fitting->pose_count);
    for (choose(fitting, index, NULL); fitting->chosen[index] != PLANNED; choose(fitting, index, refused)) {
        Pose pose = fitting->poses[fitting->chosen[index]];
        room->template = pool_strdup(fitting->blueprint->memory, pose.drawing->template.name);
        room->part = (int)(pose.part - pose.drawing->parts);
        room->mirrored = pose.mirrored;
        if (drawings_fit(fitting->source, index))
            return;
        refused[fitting->chosen[index]] = true;
        room->template = NULL, room->part = 0, room->mirrored = false;
    }
}

void drawings_choose(const SceneSource *source) {
    Blueprint *blueprint = source->blueprint;
    g_autoptr(Pool) memory = pool_new();
    size_t rooms = (size_t)blueprint->room_count, regions = (size_t)blueprint->region_count;
    Fitting fitting = {source,
                       blueprint,
                       memory,
                       .tag_count = 1,
                       .chosen = pool_array(memory, int, rooms),
                       .purposes = pool_array(memory, Purpose, rooms),
                       .shares = pool_array(memory, int, regions),
                       .mixed = pool_array(memory, bool, regions)};
    list_poses(&fitting);
    if (fitting.pose_count == 0)
        return;
    fitting.uses = pool_array(memory, int, (size_t)fitting.pose_count);
    for (int room = 0; room < blueprint->room_count; room++) {
        const Drawing *given = drawings_find(source->library, blueprint->rooms[room].template);
        fitting.purposes[room] = needs_purpose(source, room);
        fitting.chosen[room] = PLANNED;
        for (int pose = 0; pose < fitting.pose_count; pose++)
            if (fitting.poses[pose].drawing == given)
                assign(&fitting, room, pose);
    }
    for (int round = 0; round < ROUNDS; round++)
        fit_links(&fitting);
    while (fitting.first_use_gain < MOST_FIRST_USE && repeats_before_using_all(&fitting)) {
        fitting.first_use_gain += FIRST_USE_STEP;
        fit_links(&fitting);
    }
    /* The last choices below must not drop a drawing's only use either. */
    fitting.first_use_gain = MAX(fitting.first_use_gain, FIRST_USE_STEP);
    for (int room = 0; room < blueprint->room_count; room++)
        if (!blueprint->rooms[room].template)
            keep_pose(&fitting, room);
}
