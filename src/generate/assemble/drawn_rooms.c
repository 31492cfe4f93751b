/* A drawing has its exits where the maker put them, so drawings and links are chosen together. Each link is
 * either as planned or a portal (doors or stairs at both ends), and may have a tag. Starting from the plan,
 * each link in turn takes the form under which its two rooms find the drawings that suit them best. */
#include "generate/assemble/drawn_rooms.h"

#include "content/drawing/invoke.h"

#include <string.h>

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
    SCRIPTED_COPIES =
        2, /* later copies of a drawing do without its talkers, who would only repeat themselves */
    MOST_TAGS = 16,
    PLANNED = -1,
};

typedef struct {
    bool portal;
    int tag;
} Form;

typedef struct {
    int pose; /* or PLANNED */
    int cost;
} Choice;

typedef struct {
    Game *game;
    const Plan *plan;
    const RoomNeeds *needs;
    Pose *poses;
    int pose_count;
    const char *tags[MOST_TAGS];
    int tag_count;
    Form *forms;                   /* by link */
    int *chosen;                   /* a pose for each room */
    int *uses;                     /* by the first pose of each drawing */
    int *firsts;                   /* that pose, by pose */
    int share[PLAN_MOST_REGIONS];  /* rooms for each drawing, in tenths */
    bool mixed[PLAN_MOST_REGIONS]; /* has planned templates too */
} Fitting;

static bool serves(const Drawing *drawing, const Region *region) {
    return template_lists(&drawing->template, region->name);
}

static bool has_planned_templates(const Library *library, const Region *region) {
    for (int i = 0; i < library->template_count; i++)
        if (!(library->alone && library->templates[i]->pack->built_in) &&
            !template_lists(library->templates[i], "any") &&
            template_lists(library->templates[i], region->name))
            return true;
    return false;
}

bool drawn_region_lacks_floor(const Library *library, const Region *region) {
    bool drawn = false;
    for (int i = 0; i < library->drawing_count; i++)
        for (int part = 0; serves(library->drawings[i], region) && part < library->drawings[i]->part_count;
             part++) {
            if (library->drawings[i]->parts[part].fits_puzzle)
                return false;
            drawn = true;
        }
    return drawn && !has_planned_templates(library, region);
}

static ExitWish wish_for(const Fitting *fitting, int room, int index) {
    const Link *link = &fitting->plan->links[index];
    bool near = link->rooms[0] == room;
    Form form = fitting->forms[index];
    ExitKind planned = link->way == WAY_DOOR    ? (near ? EXIT_DOOR : EXIT_SOUTH)
                       : way_is_edge(link->way) ? (ExitKind)(near ? link->way : way_opposite(link->way))
                                                : EXIT_DOWN;
    return (ExitWish){form.portal ? (near ? EXIT_DOWN : EXIT_UP) : planned, planned,
                      link_is_locked_in(link, room), fitting->tags[form.tag]};
}

static DrawingRequest request_for(const Fitting *fitting, int index) {
    const Room *room = &fitting->plan->rooms[index];
    Rng random = game_stream(fitting->game, "drawing",
                             index + fitting->game->drawing_try.layout * fitting->plan->room_count);
    DrawingRequest request = {.exit_count = room->link_count,
                              .puzzle = fitting->needs[index].puzzle,
                              .exact = fitting->game->exact,
                              .seed = rng_next(&random),
                              .tileset = game_region(fitting->game, index)->tileset};
    memcpy(request.spots, fitting->needs[index].spots, sizeof request.spots);
    for (int i = 0; i < room->link_count; i++)
        request.exits[i] = wish_for(fitting, index, room->links[i]);
    return request;
}

static int planned_cost(const Fitting *fitting, int index) {
    const Room *room = &fitting->plan->rooms[index];
    int portals = 0, changed = 0, tagged = 0;
    for (int i = 0; i < room->link_count; i++) {
        Way way = fitting->plan->links[room->links[i]].way;
        portals += !way_is_edge(way) || fitting->forms[room->links[i]].portal;
        tagged += fitting->forms[room->links[i]].tag > 0;
        changed += way != WAY_STAIRS && fitting->forms[room->links[i]].portal;
    }
    Purpose purpose = fitting->needs[index].purpose;
    bool overrun = changed > 0 && (portals > SCENERY_EXTRA_PORTALS || fitting->needs[index].puzzle);
    int cost = fitting->mixed[plan_zone_of(fitting->plan, index)->region] ? COST_MIXED_IN
               : purpose == PURPOSE_SHOP || purpose == PURPOSE_INN        ? COST_BORROWED_SHOP
                                                                          : COST_BORROWED;
    return cost + COST_PURPOSE * changed + 4 * COST_BORROWED * (overrun + tagged);
}

static int pose_cost(const Fitting *fitting, int index, int pose, const DrawingRequest *request) {
    const Room *room = &fitting->plan->rooms[index];
    const Template *template = &fitting->poses[pose].drawing->template;
    int matches[SCENERY_MAX_EXITS], first = fitting->firsts[pose];
    int cost = drawing_match(fitting->poses[pose], request, matches);
    cost += 10 * COST_USE * fitting->uses[first] / fitting->share[plan_zone_of(fitting->plan, index)->region];
    for (int i = 0; i < room->link_count; i++) {
        int other = fitting->chosen[link_other_room(&fitting->plan->links[room->links[i]], index)];
        cost += other != PLANNED && fitting->firsts[other] == first ? COST_NEIGHBOUR : 0;
    }
    if (template->purposes)
        cost += template_serves(template, fitting->needs[index].purpose) ? -2 * COST_PURPOSE : COST_PURPOSE;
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
    DrawingRequest request = request_for(fitting, room);
    Choice best = {PLANNED, planned_cost(fitting, room)};
    for (int pose = 0, suits = false; pose < fitting->pose_count; pose++) {
        suits = fitting->firsts[pose] == pose
                    ? serves(fitting->poses[pose].drawing, game_region(fitting->game, room))
                    : suits;
        int cost =
            suits && !(refused && refused[pose]) ? pose_cost(fitting, room, pose, &request) : COST_IMPOSSIBLE;
        if (cost < best.cost)
            best = (Choice){pose, cost};
    }
    assign(fitting, room, best.pose);
    return best.cost;
}

static int try_form(Fitting *fitting, int index, Form form) {
    const Link *link = &fitting->plan->links[index];
    fitting->forms[index] = form;
    assign(fitting, link->rooms[1], PLANNED);
    int cost = choose(fitting, link->rooms[0], NULL);
    cost += choose(fitting, link->rooms[1], NULL);
    bool both_drawn =
        fitting->chosen[link->rooms[0]] != PLANNED && fitting->chosen[link->rooms[1]] != PLANNED;
    return cost + COST_PORTAL * form.portal - GAIN_TAG * (form.tag > 0 && both_drawn);
}

static void fit_link(Fitting *fitting, int index) {
    Form best = {0};
    int least = G_MAXINT;
    for (int i = fitting->plan->links[index].way == WAY_STAIRS ? fitting->tag_count : 0;
         i < 2 * fitting->tag_count; i++) {
        Form form = {i >= fitting->tag_count, i % fitting->tag_count};
        int cost = try_form(fitting, index, form);
        if (cost < least)
            least = cost, best = form;
    }
    try_form(fitting, index, best);
}

static void note_tag(Fitting *fitting, const char *tag) {
    for (int i = 0; i < fitting->tag_count; i++)
        if (strcmp(fitting->tags[i], tag) == 0)
            return;
    if (fitting->tag_count < MOST_TAGS)
        fitting->tags[fitting->tag_count++] = tag;
}

static void list_poses(Fitting *fitting) {
    Game *game = fitting->game;
    int drawings[PLAN_MOST_REGIONS] = {0}, first_count = 0;
    for (int i = 0; i < game->library->drawing_count; i++) {
        const Drawing *drawing = game->library->drawings[i];
        bool wanted = false;
        for (int region = 0; region < game->plan->request.regions; region++) {
            drawings[region] += serves(drawing, game->regions[region]);
            wanted |= serves(drawing, game->regions[region]);
        }
        for (int k = 0, first = fitting->pose_count;
             wanted && k < drawing->part_count * (1 + drawing->template.mirror); k++) {
            *pool_append(game->memory, fitting->poses, fitting->pose_count) =
                (Pose){drawing, &drawing->parts[k % drawing->part_count], k >= drawing->part_count};
            *pool_append(game->memory, fitting->firsts, first_count) = first;
        }
        for (int k = 0; wanted && k < drawing->exit_count; k++)
            note_tag(fitting, drawing->exits[k].tag);
    }
    for (int room = 0; room < game->plan->room_count; room++)
        fitting->share[plan_zone_of(game->plan, room)->region] += 10;
    for (int region = 0; region < game->plan->request.regions; region++)
        fitting->share[region] = MAX(fitting->share[region] / MAX(drawings[region], 1), 8);
}

static void invoke_room(Fitting *fitting, int room) {
    Game *game = fitting->game;
    Stage *stage = &game->stages[room];
    g_autoptr(Pool) scratch = pool_new();
    bool *refused = pool_array(scratch, bool, (size_t)fitting->pose_count);
    DrawingRequest request = request_for(fitting, room);
    Invocation made = {0};
    while (fitting->chosen[room] != PLANNED &&
           !drawing_invoke(fitting->poses[fitting->chosen[room]], &request, &made)) {
        refused[fitting->chosen[room]] = true;
        choose(fitting, room, refused);
    }
    if (!made.scenery)
        return;
    stage->template = &made.pose.drawing->template;
    stage->scenery = pool_adopt(game->memory, made.scenery, (GDestroyNotify)scenery_free);
    stage->drawn = pool_copy(game->memory, &made, sizeof made);
}

void drawn_rooms_stage(Game *game, const RoomNeeds *needs) {
    const Plan *plan = game->plan;
    Fitting fitting = {game, plan, needs, .tags = {""}, .tag_count = 1};
    list_poses(&fitting);
    if (fitting.pose_count == 0)
        return;
    fitting.forms = pool_array(game->memory, Form, (size_t)plan->link_count);
    fitting.chosen = pool_array(game->memory, int, (size_t)plan->room_count);
    fitting.uses = pool_array(game->memory, int, (size_t)fitting.pose_count);
    for (int region = 0; region < plan->request.regions; region++)
        fitting.mixed[region] = has_planned_templates(game->library, game->regions[region]);
    for (int room = 0; room < plan->room_count; room++)
        fitting.chosen[room] = PLANNED;
    for (int link = 0; link < plan->link_count; link++)
        fitting.forms[link].portal = plan->links[link].way == WAY_STAIRS;
    for (int step = 0; step < ROUNDS * plan->link_count; step++)
        fit_link(&fitting, step % plan->link_count);
    for (int room = 0; room < plan->room_count; room++)
        invoke_room(&fitting, room);
}

static bool leaves_by_portal(const Game *game, int room, int index) {
    const Link *link = &game->plan->links[index];
    int other = link_other_room(link, room);
    if (!game->stages[other].drawn)
        return false;
    ExitKind kind = game_exit(game, other, index)->kind;
    bool door_for_north = kind == EXIT_DOOR && link->way == (link->rooms[0] == other ? WAY_NORTH : WAY_SOUTH);
    return way_is_edge(link->way) && kind > EXIT_WEST && !door_for_north;
}

bool drawn_rooms_want_stairs(const Game *game, int room, int link) {
    const Room *place = &game->plan->rooms[room];
    int portals = 0;
    for (int i = 0; i < place->link_count; i++)
        portals += !way_is_edge(game->plan->links[place->links[i]].way) ||
                   leaves_by_portal(game, room, place->links[i]);
    return portals <= SCENERY_EXTRA_PORTALS && leaves_by_portal(game, room, link);
}

void drawn_rooms_settle(Game *game) {
    GbsProject *project = game->project;
    int own_variables = project->variable_count;
    g_autoptr(GHashTable) assets = g_hash_table_new(NULL, NULL), copies = g_hash_table_new(NULL, NULL);
    for (const Stage *stage = game->stages; stage < game->stages + game->plan->room_count; stage++) {
        if (!stage->drawn)
            continue;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(copies, stage->template));
        count += residents_add(stage->drawn, stage->scene,
                               game->drawing_try.scripts && count < SCRIPTED_COPIES, assets);
        g_hash_table_insert(copies, (void *)stage->template, GINT_TO_POINTER(count));
    }
    game->drawn_variables = project->variable_count - own_variables;
    if (!game->drawing_try.scripts)
        project->notes = gbs_keep(
            project,
            "%s The imported scenes' scripts are left out: with them, this game could not be proved.",
            project->notes);
}
