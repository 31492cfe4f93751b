/* The exit to take for the present goal, from whichever room the player is in.
 *
 * While a goal is the present one, all before it are done, so some links are sure to be passable. Distances
 * over those alone give each room an exit that comes closer. A link that may or may not have been opened is
 * offered if it has been, and if it leads to a room that is closer still. So every exit that is named can be
 * taken, and following them ends at the goal. In a dungeon, a way that depends on the state is not named:
 * that is the puzzle.
 *
 * A table by room and goal would not fit in the Start script. But a room's exit stays the same for long runs
 * of goals, so each room puts its few runs in variables as it is entered. They only choose words, and cost
 * the proof nothing. */
#include "generate/scripts/goals.h"

/* The ways up to EXIT_UP are ExitKinds. */
enum { WAY_HERE = EXIT_UP + 1, WAY_SWITCHES, WAY_UNKNOWN, MOST_GOALS = G_MAXUINT8 };

typedef struct {
    int way;
    int link, better_way; /* to take if that link has been opened; or NONE */
} Advice;

typedef struct {
    const char *way, *last_goal;
} Run;

typedef struct {
    const ScriptWriter *writer;
    bool *opened; /* by link: an earlier goal has opened it */
    int *distances, *queue;
    bool *has_switched_way; /* by room: the way on, within its dungeon, depends on the state */
    Run *runs;
    int run_count;
} Guide;

static bool runs_against(const Link *link, int room) {
    return link->one_way && link_end(link, room) == 1;
}

/* A latch or a challenge is passable from its own side, where the player can deal with it at once. */
static bool is_passable(const Guide *guide, int index, int room) {
    const Blueprint *blueprint = guide->writer->blueprint;
    const Link *link = &blueprint->links[index];
    return !runs_against(link, room) &&
           (!progression_has_barrier(guide->writer->progression, blueprint, index, room) ||
            guide->opened[index] || link->open_while != NONE ||
            (link->needs == NONE && link_latch_end(blueprint, link) == link_end(link, room)));
}

static void measure_distances(const Guide *guide, int goal) {
    const Blueprint *blueprint = guide->writer->blueprint;
    int *queue = guide->queue;
    for (int room = 0; room < blueprint->room_count; room++)
        guide->distances[room] = G_MAXINT, guide->has_switched_way[room] = false;
    guide->distances[queue[0] = goal] = 0;
    for (int head = 0, count = 1; head < count; head++)
        for (int i = 0; i < blueprint->rooms[queue[head]].link_count; i++) {
            int link = blueprint->rooms[queue[head]].links[i];
            int room = link_other_room(&blueprint->links[link], queue[head]);
            if (guide->distances[room] != G_MAXINT || !is_passable(guide, link, room))
                continue;
            guide->distances[queue[count++] = room] = guide->distances[queue[head]] + 1;
            guide->has_switched_way[room] =
                room_is_in_dungeon(blueprint, room) &&
                (blueprint->links[link].open_while != NONE || guide->has_switched_way[queue[head]]);
        }
}

static Advice advise(const Guide *guide, int room) {
    const ScriptWriter *writer = guide->writer;
    const Room *place = &writer->blueprint->rooms[room];
    Advice advice = {guide->distances[room] == 0 ? WAY_HERE : WAY_UNKNOWN, NONE, NONE};
    int closest = guide->distances[room] - 1;
    if (guide->has_switched_way[room])
        return (Advice){WAY_SWITCHES, NONE, NONE};
    for (int i = 0; i < place->link_count; i++) {
        const Link *link = room_link(writer->blueprint, room, i);
        int index = place->links[i], distance = guide->distances[link_other_room(link, room)];
        int way = (int)kit_exit(writer, room, index)->kind;
        if (is_passable(guide, index, room)) {
            if (advice.way == WAY_UNKNOWN && link->open_while == NONE &&
                distance == guide->distances[room] - 1)
                advice.way = way;
        } else if (!runs_against(link, room) && writer->variables->opened[index] && distance < closest) {
            closest = distance, advice.link = index, advice.better_way = way;
        }
    }
    return advice;
}

static const Run *run_at(Guide *guide, int index) {
    GbsProject *project = guide->writer->project;
    if (index == guide->run_count) {
        Run *run = pool_append(guide->writer->memory, guide->runs, guide->run_count);
        run->way = variables_add(project, "Way out %d", index + 1);
        run->last_goal = variables_add(project, "Way out %d: last goal", index + 1);
    }
    return &guide->runs[index];
}

/* `advice` is by goal. */
static void note_ways(Guide *guide, int room, const Advice *advice, int count) {
    const ScriptWriter *writer = guide->writer;
    GbsScript *script = gbs_group(writer->scenes[room].scene->script, "The way to each goal");
    for (int goal = 0, runs = 0; goal < count; goal++) {
        if (goal + 1 < count && memcmp(&advice[goal], &advice[goal + 1], sizeof *advice) == 0)
            continue;
        const Run *run = run_at(guide, runs++);
        gbs_set(script, run->last_goal, goal);
        gbs_set(script, run->way, advice[goal].way);
        if (advice[goal].link != NONE)
            gbs_set(gbs_then(gbs_if_true(script, writer->variables->opened[advice[goal].link])), run->way,
                    advice[goal].better_way);
    }
}

static void tell_way(const Guide *guide, const char *goal, GbsScript *script) {
    static const char *const sides[] = {"north", "east", "south", "west"};
    static const char *const situations[WAY_UNKNOWN] = {[EXIT_DOOR] = "way_door",
                                                        [EXIT_DOWN] = "way_down",
                                                        [EXIT_UP] = "way_up",
                                                        [WAY_SWITCHES] = "way_switches"};
    const ScriptWriter *writer = guide->writer;
    const char *way = writer->variables->scratch[1];
    GbsScript *group = gbs_group(script, "Which way the goal lies");
    gbs_set(group, way, WAY_UNKNOWN);
    for (int i = guide->run_count - 1; i >= 0; i--)
        gbs_math_variable(gbs_then(gbs_if_compare(group, goal, "<=", guide->runs[i].last_goal)), way, "set",
                          guide->runs[i].way);
    GbsEvent *chosen = gbs_switch(group, way);
    for (int i = 0; i < WAY_UNKNOWN; i++)
        if (i != WAY_SWITCHES || writer->blueprint->dungeon_count > 0)
            kit_say(writer, gbs_case(chosen, i), situations[i] ? situations[i] : "compass",
                    (StoryFacts){.direction = i <= EXIT_WEST ? sides[i] : NULL});
    gbs_change(group, GBS_SET_FALSE, way);
}

void directions_write(const ScriptWriter *writer, const Goals *goals, const char *goal, GbsScript *script) {
    const Blueprint *blueprint = writer->blueprint;
    int count = MIN(goals->count, MOST_GOALS);
    g_autoptr(Pool) memory = pool_new();
    size_t rooms = (size_t)blueprint->room_count;
    Advice *advice = pool_array(memory, Advice, rooms * (size_t)count);
    Guide guide = {writer, .opened = pool_array(memory, bool, (size_t)blueprint->link_count),
                   .distances = pool_array(memory, int, rooms), .queue = pool_array(memory, int, rooms),
                   .has_switched_way = pool_array(memory, bool, rooms)};
    for (int i = 0; i < count; i++) {
        const RouteStep *step = goals->items[i].step;
        measure_distances(&guide, goals->items[i].room);
        for (int room = 0; room < blueprint->room_count; room++)
            advice[room * count + i] = advise(&guide, room);
        if (step && step->kind == STEP_LINK)
            guide.opened[step->subject] = true;
    }
    for (int room = 0; room < blueprint->room_count; room++)
        note_ways(&guide, room, &advice[(ptrdiff_t)room * count], count);
    tell_way(&guide, goal, script);
}
