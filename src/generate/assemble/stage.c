/* Gives each room of the plan a template, a name and a scene. */
#include "generate/assemble/drawn_rooms.h"

#include "base/error.h"
#include "content/template/openings.h"
#include "content/template/pick.h"

static const Link *link_at(const Plan *plan, int room, int index) {
    return &plan->links[plan->rooms[room].links[index]];
}

static const Challenge *challenge_in(const Plan *plan, int room) {
    return plan->rooms[room].challenge == NONE ? NULL : &plan->challenges[plan->rooms[room].challenge];
}

static bool needs_floor(const Plan *plan, int room) {
    return challenge_in(plan, room) && challenge_needs_floor(challenge_in(plan, room)->kind);
}

/* The gate in an edge of the room that leads to another region, or NULL. */
static const Link *border_of(const Game *game, int room) {
    for (int i = 0; i < game->plan->rooms[room].link_count; i++) {
        const Link *link = link_at(game->plan, room, i);
        if (link->rooms[0] == room && way_is_edge(link->way) &&
            game_region(game, link->rooms[1]) != game_region(game, room))
            return link;
    }
    return NULL;
}

static Purpose choose_purpose(const Game *game, int index, Rng *random) {
    static const Purpose by_role[] = {
        [ROOM_START] = PURPOSE_START,     [ROOM_GATE] = PURPOSE_GATE,     [ROOM_KEY] = PURPOSE_ARENA,
        [ROOM_LAIR] = PURPOSE_BOSS,       [ROOM_PUZZLE] = PURPOSE_PUZZLE, [ROOM_LANDMARK] = PURPOSE_LANDMARK,
        [ROOM_VILLAGE] = PURPOSE_VILLAGE, [ROOM_HOUSE] = PURPOSE_HOUSE,   [ROOM_SHOP] = PURPOSE_SHOP,
        [ROOM_INN] = PURPOSE_INN,         [ROOM_CELLAR] = PURPOSE_CELLAR,
    };
    /* Any template can blend two regions, and few are made for it. */
    enum { MAZE_PERCENT = 22, TRANSITION_PERCENT = 40 };
    const Room *room = &game->plan->rooms[index];
    if (needs_floor(game->plan, index))
        return PURPOSE_PUZZLE;
    if (room->role == ROOM_GATE && border_of(game, index) && rng_percent(random, TRANSITION_PERCENT))
        return PURPOSE_TRANSITION;
    if (room->role == ROOM_KEY && challenge_in(game->plan, index)->kind != CHALLENGE_BATTLE)
        return PURPOSE_DEAD_END;
    if (room->role != ROOM_PLAIN)
        return by_role[room->role];
    if (room->link_count <= 2 && room->visits < 2 && rng_percent(random, MAZE_PERCENT))
        return PURPOSE_MAZE;
    return room->link_count == 1 ? PURPOSE_DEAD_END : room->link_count == 2 ? PURPOSE_PATH : PURPOSE_JUNCTION;
}

static int count_doors(const Plan *plan, int room) {
    int doors = 0;
    for (int i = 0; i < plan->rooms[room].link_count; i++)
        doors += link_at(plan, room, i)->way == WAY_DOOR && link_at(plan, room, i)->rooms[0] == room;
    return doors;
}

static unsigned open_sides(const Plan *plan, int room) {
    unsigned sides = 0;
    for (int i = 0; i < plan->rooms[room].link_count; i++) {
        const Link *link = link_at(plan, room, i);
        if (way_is_edge(link->way))
            sides |= 1U << (link->rooms[0] == room ? link->way : way_opposite(link->way));
    }
    return sides;
}

enum { RESTING = 1, RESTING_PERCENT = 40 };

/* The templates that fit anywhere would be in every game. So each game counts some of ours as used already,
 * though less so than those that it does use. */
static int *rest_some_templates(const Game *game) {
    const Library *library = game->library;
    int *uses = pool_array(game->memory, int, (size_t)library->template_count);
    Rng random = game_stream(game, "resting", 0);
    for (int i = 0; i < library->template_count; i++)
        if (library->templates[i]->pack->built_in && rng_percent(&random, RESTING_PERCENT))
            uses[i] = RESTING;
    return uses;
}

/* A region that has nothing for the room borrows from another; failing that, any room will do. */
static void choose_template(Game *game, int index, int *uses) {
    const Library *library = game->library;
    const Room *room = &game->plan->rooms[index];
    Stage *stage = &game->stages[index];
    Rng random = game_stream(game, "template", index);
    TemplateQuery query = {
        game_region(game, index),       choose_purpose(game, index, &random), room->width, room->height,
        count_doors(game->plan, index), open_sides(game->plan, index)};
    stage->template = library_pick(library, &query, uses, &random);
    for (int i = 0; !stage->template && i < 2 * library->all_region_count; i++) {
        query.region = library->all_regions[i % library->all_region_count];
        query.purpose = i < library->all_region_count ? query.purpose : PURPOSE_DEAD_END;
        stage->template = library_pick(library, &query, uses, &random);
    }
    stage->look = query.region;
    if (stage->template)
        uses[stage->template->index] = MAX(uses[stage->template->index], RESTING + 1);
}

static ExitKind exit_kind(const Game *game, int room, int index) {
    const Link *link = &game->plan->links[index];
    if (drawn_rooms_want_stairs(game, room, index))
        return link->rooms[0] == room ? EXIT_DOWN : EXIT_UP;
    if (link->rooms[0] == room)
        return link->way == WAY_STAIRS ? EXIT_DOWN : link->way == WAY_DOOR ? EXIT_DOOR : (ExitKind)link->way;
    if (way_is_edge(link->way))
        return (ExitKind)way_opposite(link->way);
    bool by_door = link->way == WAY_DOOR && game_exit(game, link->rooms[0], index)->kind == EXIT_DOOR;
    return by_door ? EXIT_SOUTH : EXIT_UP;
}

/* Near the plan's choice, where it spares what stands in both rooms. */
static int opening_offset(const Game *game, const Link *link) {
    const Template *from = game->stages[link->rooms[0]].template;
    const Room *room = &game->plan->rooms[link->rooms[0]];
    if (!from || !way_is_edge(link->way) || game->stages[link->rooms[0]].drawn ||
        game->stages[link->rooms[1]].drawn)
        return link->offset;
    ExitKind side = (ExitKind)link->way;
    return opening_between(from, game->stages[link->rooms[1]].template, side,
                           side == EXIT_NORTH || side == EXIT_SOUTH ? room->width : room->height,
                           link->offset);
}

static void request_exits(const Game *game, int index, SceneRequest *request) {
    const Plan *plan = game->plan;
    for (int i = 0; i < plan->rooms[index].link_count; i++) {
        const Link *link = link_at(plan, index, i);
        RoomRole behind = plan->rooms[link->rooms[1]].role;
        request->exits[request->exit_count++] = (ExitRequest){
            .kind = exit_kind(game, index, plan->rooms[index].links[i]),
            .offset = opening_offset(game, link),
            .gate = link_is_locked_in(link, index),
            .tag = behind == ROOM_SHOP    ? "shop"
                   : behind == ROOM_INN   ? "inn"
                   : behind == ROOM_HOUSE ? "house"
                                          : NULL,
        };
    }
}

static void request_spots(const Plan *plan, int room, int *spots) {
    for (int i = 0; i < plan->thing_count; i++)
        spots[game_spot_for(plan->things[i].kind)] += plan->things[i].room == room;
    const Challenge *challenge = challenge_in(plan, room);
    if (!challenge || challenge->prize == PRIZE_WAY)
        return;
    bool hosted = challenge->source == FROM_PERSON || challenge->source == FROM_FOE;
    spots[SPOT_HOST] += hosted || challenge->kind == CHALLENGE_RIDDLE;
    spots[SPOT_KEY] += !hosted || challenge->prize == PRIZE_ENDING;
}

static bool make_scenery(Game *game, int index, cw_error *error) {
    const Room *room = &game->plan->rooms[index];
    Stage *stage = &game->stages[index];
    Rng random = game_stream(game, "scenery", index);
    SceneRequest request = {.template = stage->template,
                            .region = stage->look,
                            .seed = rng_next(&random),
                            .width = room->width,
                            .height = room->height,
                            .puzzle = needs_floor(game->plan, index)};
    const Link *border = border_of(game, index);
    if (border) {
        request.blend = game_region(game, border->rooms[1]);
        request.blend_side = (ExitKind)border->way;
    }
    request_exits(game, index, &request);
    request_spots(game->plan, index, request.spots);
    stage->scenery = pool_adopt(game->memory, scenery_make(&request), (GDestroyNotify)scenery_free);
    if (stage->scenery)
        return true;
    const char *fault = scenery_request_fault(&request);
    return error_set(error, "no scene can be made for %s in region %s: %s", stage->place,
                     game_region(game, index)->name, fault ? fault : "it has too little space");
}

static bool is_taken(const Game *game, int room, const char *place) {
    for (int other = 0; other < game->plan->room_count; other++)
        if (game_region(game, other) == game_region(game, room) &&
            g_strcmp0(game->stages[other].place, place) == 0)
            return true;
    return false;
}

/* A hint must mean one place, so a template's second use in a region is told apart by a word. */
static void name_place(Game *game, int room) {
    static const char *const words[] = {"far",     "quiet",  "lonely", "chilly", "forgotten", "draughty",
                                        "sleepy",  "odd",    "old",    "hidden", "winding",   "misty",
                                        "still",   "dim",    "lost",   "narrow", "crooked",   "dusty",
                                        "hushed",  "gloomy", "bare",   "secret", "shady",     "strange",
                                        "distant", "eerie",  "calm",   "wild"};
    const char *noun = game->stages[room].template->noun, *place = noun;
    for (size_t i = 0; is_taken(game, room, place); i++)
        place = i < G_N_ELEMENTS(words) ? pool_printf(game->memory, "%s %s", words[i], noun)
                                        : pool_printf(game->memory, "%s %zu", noun, i + 2);
    game->stages[room].place = place;
}

static void stage_drawings(Game *game) {
    RoomNeeds *needs = pool_array(game->memory, RoomNeeds, (size_t)game->plan->room_count);
    for (int room = 0; room < game->plan->room_count; room++) {
        Rng random = game_stream(game, "template", room);
        needs[room] =
            (RoomNeeds){choose_purpose(game, room, &random), .puzzle = needs_floor(game->plan, room)};
        request_spots(game->plan, room, needs[room].spots);
    }
    drawn_rooms_stage(game, needs);
}

bool game_stage(Game *game, cw_error *error) {
    const Plan *plan = game->plan;
    game->stages = pool_array(game->memory, Stage, (size_t)plan->room_count);
    int *uses = rest_some_templates(game);
    stage_drawings(game);
    /* Rooms with a part to play choose first, and so get the templates and names made for it. */
    for (int plain = false; plain <= true; plain++)
        for (int room = 0; room < plan->room_count; room++)
            if ((plan->rooms[room].role == ROOM_PLAIN) == plain) {
                if (!game->stages[room].drawn)
                    choose_template(game, room, uses);
                if (!game->stages[room].template)
                    return error_set(error, "no pack has a template that fits one screen");
                name_place(game, room);
            }
    for (int room = 0; room < plan->room_count; room++) {
        Stage *stage = &game->stages[room];
        if (!stage->drawn && !make_scenery(game, room, error))
            return false;
        char *name = pool_printf(game->memory, "%s, %s", stage->place, game_region_name(game, room));
        name[0] = g_ascii_toupper(name[0]);
        stage->scene = game_add_scenery(game, name, stage->scenery);
        stage->scene->folder = gbs_keep(game->project, "%s", game_region_name(game, room));
    }
    return true;
}

const SceneSpot *game_take_spot(Game *game, int room, SpotKind kind) {
    Stage *stage = &game->stages[room];
    const SceneSpot *spot = stage->scenery->spots;
    while (spot->kind != kind)
        spot++;
    return spot + stage->spots_taken[kind]++;
}

const SceneExit *game_exit(const Game *game, int room, int link) {
    int index = 0;
    while (game->plan->rooms[room].links[index] != link)
        index++;
    return &game->stages[room].scenery->exits[index];
}
