/* First it finds the points. A link is unavoidable if the goal is out of reach without it, and so is a key.
 * Going along the route, each of those becomes a point if it lies beyond the last point, so that even where
 * the quest forks, the points come in one order. None is in a dungeon, where the way back depends on its
 * state. Then each beat takes the point nearest to where the plot wants it, leaving one for each later beat
 * if there are enough. In a small game, several beats share a point and are played one after another. */
#include "generate/cast/staging.h"

#include "blueprint/actors.h"
#include "blueprint/reach.h"
#include "generate/plan/choice.h"

#include <stdlib.h>

enum { MOST_BLIGHTED_ROOMS = 20, USUAL_CLIMAX_PERCENT = 30, LATEST_CLIMAX_PERCENT = 55 };
enum { GAIN_CLIMAX_AT_HOME = 200, GAIN_CLIMAX_WITH_KEY = 100, COST_NO_TURNING_BACK = 60, COST_INDOORS = 8 };

typedef struct {
    Pool *memory;
    Blueprint *blueprint;
    const Progression *progression;
    Staging *staging;
    Point *points;
    int point_count;
} Stager;

static bool *reach_under(const Stager *stager, int withheld, int shut) {
    bool *reached = pool_array(stager->memory, bool, (size_t)stager->blueprint->room_count);
    reach_rooms(stager->blueprint, (ReachTerms){.withheld = withheld, .shut = shut}, reached);
    return reached;
}

static void add_point(Stager *stager, Point point) {
    *pool_append(stager->memory, stager->points, stager->point_count) = point;
}

static bool is_alone_of_its_kind(const Blueprint *blueprint, int key) {
    for (int other = 0; other < blueprint->key_count; other++)
        if (other != key && blueprint->keys[other].first == blueprint->keys[key].first)
            return false;
    return true;
}

static void consider_step(Stager *stager, const RouteStep *step) {
    const Blueprint *blueprint = stager->blueprint;
    const Point *last = &stager->points[stager->point_count - 1];
    Point point = {POINT_LEAVING, step->room, step->subject, NULL};
    if (step->kind == STEP_LINK) {
        point = (Point){POINT_ENTERING, link_other_room(&blueprint->links[step->subject], step->room), NONE,
                        NULL};
        /* The route may go back and pass the same link again. */
        if (stager->progression->rooms[point.room].entered_by != step->subject ||
            stager->staging->unavoidable[step->subject])
            return;
        point.before = reach_under(stager, NONE, step->subject);
        stager->staging->unavoidable[step->subject] =
            !point.before[blueprint->goal] && !point.before[point.room];
        if (!stager->staging->unavoidable[step->subject])
            return;
    } else if (step->kind == STEP_KEY && is_alone_of_its_kind(blueprint, step->subject)) {
        point.before = reach_under(stager, step->subject, NONE);
    }
    if (point.before && !point.before[blueprint->goal] && !last->before[point.room] &&
        point.room != blueprint->goal && !room_is_in_dungeon(blueprint, point.room) &&
        !room_is_in_dungeon(blueprint, step->room))
        add_point(stager, point);
}

static void find_points(Stager *stager) {
    const Blueprint *blueprint = stager->blueprint;
    const Route *route = &stager->progression->route;
    size_t rooms = (size_t)blueprint->room_count;
    add_point(stager,
              (Point){POINT_OPENING, blueprint->start, NONE, pool_array(stager->memory, bool, rooms)});
    for (const RouteStep *step = route->steps; step < route->steps + route->step_count; step++)
        consider_step(stager, step);
    int door = stager->progression->rooms[blueprint->goal].entered_by;
    bool *outside = reach_under(stager, NONE, stager->staging->unavoidable[door] ? door : NONE);
    outside[blueprint->goal] = false;
    add_point(stager, (Point){POINT_ENTERING, blueprint->goal, NONE, outside});
    add_point(stager, (Point){POINT_ENDING, blueprint->goal, NONE, outside});
}

static bool is_at_home(const Blueprint *blueprint, int room) {
    return blueprint->rooms[room].region == blueprint->rooms[blueprint->start].region;
}

static bool can_turn_back(const Staging *staging, const Blueprint *blueprint, const Progression *progression,
                          const Point *point) {
    int link = progression->rooms[point->room].entered_by;
    return point->kind == POINT_ENTERING && staging->unavoidable[link] && !blueprint->links[link].one_way &&
           !room_is_in_dungeon(blueprint, link_other_room(&blueprint->links[link], point->room));
}

static int score_point(const Stager *stager, int beat, const Point *point) {
    const Blueprint *blueprint = stager->blueprint;
    const PlotBeat *plan = &stager->staging->plot->beats[beat];
    int percent = stager->progression->rooms[point->room].percent;
    int score = -abs(percent - (plan->at == AT_CLIMAX ? USUAL_CLIMAX_PERCENT : plan->at));
    if (plan->at == AT_CLIMAX && percent <= LATEST_CLIMAX_PERCENT && is_at_home(blueprint, point->room))
        score += GAIN_CLIMAX_AT_HOME + (point->kind == POINT_LEAVING ? GAIN_CLIMAX_WITH_KEY : 0);
    if (beat > 0 && plan[-1].waiter != NONE &&
        !can_turn_back(stager->staging, blueprint, stager->progression, point))
        score -= COST_NO_TURNING_BACK;
    return score - (blueprint->rooms[point->room].outside == NONE ? 0 : COST_INDOORS);
}

static bool is_on_the_way(const PlotBeat *plan) {
    return plan->waiter == NONE && plan->at != AT_OPENING && plan->at != AT_LAIR && plan->at != AT_ENDING;
}

/* The climax belongs in the first region, so it is placed first, and the beats before it make do. */
static int choose_point(const Stager *stager, int beat, int previous) {
    const Plot *plot = stager->staging->plot;
    int lair = stager->point_count - 2, later = 0, last = lair - 1;
    for (int other = beat + 1; other < plot->beat_count; other++)
        later += is_on_the_way(&plot->beats[other]);
    int latest = last - later;
    if (beat < plot->climax) {
        last = choose_point(stager, plot->climax, previous);
        latest = last - 1;
    }
    if (last < 1)
        return lair;
    Choice best = NO_CHOICE;
    for (int index = previous + 1; index <= latest; index++)
        choice_offer(&best, index, score_point(stager, beat, &stager->points[index]));
    return best.index != NONE ? best.index : MAX(previous, 1);
}

static int given_point(const Stager *stager, const Beat *beat, int previous) {
    for (int index = MAX(previous, 1); index < stager->point_count - 1; index++)
        if (beat->key == NONE ? stager->points[index].room == beat->room && stager->points[index].key == NONE
                              : stager->points[index].key == beat->key)
            return index;
    return NONE;
}

static void record_point(const Stager *stager, StagedBeat *staged, const Point *point) {
    Blueprint *blueprint = stager->blueprint;
    Beat *beat = &blueprint->beats[staged->index];
    if ((beat->room != NONE && beat->room != point->room) || (beat->key != NONE && beat->key != point->key))
        blueprint_warn(blueprint, LIST_BEATS, staged->index,
                       "it has moved to \"%s\", where every player meets it in its turn",
                       room_id(blueprint, point->room));
    beat->room = point->room, beat->key = point->key;
    staged->point = point;
}

static void place_beats(const Stager *stager) {
    const Staging *staging = stager->staging;
    int previous = 0, waiting = 0;
    for (int i = 0; i < staging->count; i++) {
        const PlotBeat *plan = staging->beats[i].plan;
        if (plan->waiter != NONE)
            continue;
        int given = given_point(stager, &stager->blueprint->beats[staging->beats[i].index], previous);
        previous = plan->at == AT_OPENING  ? 0
                   : plan->at == AT_LAIR   ? stager->point_count - 2
                   : plan->at == AT_ENDING ? stager->point_count - 1
                   : given != NONE         ? given
                                           : choose_point(stager, i, previous);
        for (; waiting <= i; waiting++)
            record_point(stager, &staging->beats[waiting], &stager->points[previous]);
    }
}

/* Only rooms that can be seen before the climax need both states. */
static void spread_blight(const Stager *stager) {
    const Blueprint *blueprint = stager->blueprint;
    const Point *climax = stager->staging->beats[stager->staging->plot->climax].point;
    for (int i = 0, count = 0; i < blueprint->room_count && count < MOST_BLIGHTED_ROOMS; i++) {
        int room = stager->progression->order[i];
        stager->staging->blighted[room] =
            room == blueprint->start ||
            (climax->before[room] && is_at_home(blueprint, room) && !room_is_in_dungeon(blueprint, room));
        count += stager->staging->blighted[room];
    }
}

static bool check_ids(const Blueprint *blueprint, const Plot *plot, ListKind list, cw_error *error) {
    for (int i = 0; i < blueprint_count(blueprint, list); i++) {
        bool is_known = false;
        for (int k = 0; k < (list == LIST_ROLES ? plot->role_count : plot->beat_count); k++)
            is_known |= g_ascii_strcasecmp(list == LIST_ROLES ? plot->roles[k].id : plot->beats[k].id,
                                           blueprint_entry(blueprint, list, i)->id) == 0;
        if (!is_known)
            return blueprint_fault(blueprint, error, list, i,
                                   "the plot \"%s\" has none of that name; to change the plot, delete "
                                   "\"roles\", \"beats\" and \"actors\"",
                                   plot->name);
    }
    return true;
}

const Staging *staging_place_beats(Pool *memory, Blueprint *blueprint, const Progression *progression,
                                   const Library *library, cw_error *error) {
    const Plot *plot = story_plot(library, blueprint);
    if (!check_ids(blueprint, plot, LIST_ROLES, error) || !check_ids(blueprint, plot, LIST_BEATS, error))
        return NULL;
    Staging *staging = pool_one(memory, Staging);
    *staging = (Staging){plot, pool_array(memory, StagedBeat, (size_t)plot->beat_count), plot->beat_count,
                         pool_array(memory, bool, (size_t)blueprint->room_count),
                         pool_array(memory, bool, (size_t)blueprint->link_count)};
    for (int i = 0; i < plot->beat_count; i++) {
        int index = blueprint_find(blueprint, LIST_BEATS, plot->beats[i].id);
        index = index == NONE ? blueprint_add(blueprint, LIST_BEATS, "%s", plot->beats[i].id) : index;
        staging->beats[i] =
            (StagedBeat){&plot->beats[i], index, NULL, actors_next(blueprint, ACTOR_TASK, index, NONE)};
    }
    Stager stager = {memory, blueprint, progression, staging, NULL, 0};
    find_points(&stager);
    place_beats(&stager);
    if (plot->climax != NONE)
        spread_blight(&stager);
    return staging;
}

/* A lock is known to be open only if nobody comes to the point without it. */
static bool is_open_at(const Blueprint *blueprint, const Point *point, int index) {
    if (blueprint->links[index].one_way || !link_is_locked(&blueprint->links[index]))
        return !blueprint->links[index].one_way;
    g_autoptr(Pool) memory = pool_new();
    bool *reached = pool_array(memory, bool, (size_t)blueprint->room_count);
    reach_rooms(blueprint, (ReachTerms){.withheld = NONE, .shut = index}, reached);
    return !reached[point->room];
}

void staging_rooms_behind(const Staging *staging, const Blueprint *blueprint, const Progression *progression,
                          const Point *point, bool *rooms) {
    memset(rooms, false, (size_t)blueprint->room_count);
    if (point->kind != POINT_LEAVING && !can_turn_back(staging, blueprint, progression, point))
        return;
    int *queue = pool_array(blueprint->memory, int, (size_t)blueprint->room_count);
    queue[0] =
        point->kind == POINT_LEAVING
            ? point->room
            : link_other_room(&blueprint->links[progression->rooms[point->room].entered_by], point->room);
    rooms[queue[0]] = true;
    for (int head = 0, count = 1; head < count; head++)
        for (int i = 0; i < blueprint->rooms[queue[head]].link_count; i++) {
            int link = blueprint->rooms[queue[head]].links[i];
            int other = link_other_room(&blueprint->links[link], queue[head]);
            if (!rooms[other] && point->before[other] && !room_is_in_dungeon(blueprint, other) &&
                is_open_at(blueprint, point, link)) {
                rooms[other] = true;
                queue[count++] = other;
            }
        }
}

const StagedBeat *staging_beat_of(const Staging *staging, const Actor *actor) {
    for (int i = 0; i < staging->count; i++)
        if (staging->beats[i].index == actor->about && staging->beats[i].plan->waiter != NONE)
            return &staging->beats[i];
    return NULL;
}

bool staging_has_beat_at(const Staging *staging, int at) {
    for (int i = 0; i < staging->count; i++)
        if (staging->beats[i].plan->at == at)
            return true;
    return false;
}

bool staging_revisits(const Staging *staging) {
    for (int i = 0; i < staging->count; i++)
        if (staging->beats[i].plan->revisits)
            return true;
    return false;
}
