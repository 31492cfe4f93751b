/* Where the player may walk in a top-down scene. A step is stopped only by what stops it in every version:
 * the tiles along the leading edge of the player's box, and the box of an actor that nothing moves or hides.
 */
#include "lint/reach.h"

#include "gbs/model/values.h"
#include "gbs/read/sprite.h"

#include <string.h>

static bool overlap(Rectangle a, Rectangle b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static Rectangle placed(Rectangle box, int x, int y) {
    return (Rectangle){box.x + 8 * x, box.y + 8 * y, box.width, box.height};
}

static Rectangle player_box(const GbsScene *scene) {
    return gbs_body_box(scene->project, gbs_player_sprite(scene));
}

static Rectangle actor_box(const GbsActor *actor) {
    const GbsProject *project = actor->scene->project;
    return placed(gbs_body_box(project, gbs_find_asset(project, GBS_SPRITE, actor->sprite_id)), actor->x,
                  actor->y);
}

bool reach_stand(ReachScene *state, int x, int y) {
    const GbsScene *scene = state->scene;
    if (state->anywhere)
        return false;
    state->anywhere = x < 0 || y < 0 || x >= scene->width || y >= scene->height;
    if (state->anywhere)
        return true;
    bool is_new = !state->tiles[y * scene->width + x];
    state->tiles[y * scene->width + x] = true;
    state->unspread |= is_new;
    return is_new;
}

static bool edge_is_blocked(const GbsScene *scene, Rectangle tiles, GbsDirection direction) {
    static const uint8_t entered_by[] = {[GBS_DOWN] = GBS_EDGE_TOP,
                                         [GBS_LEFT] = GBS_EDGE_RIGHT,
                                         [GBS_RIGHT] = GBS_EDGE_LEFT,
                                         [GBS_UP] = GBS_EDGE_BOTTOM};
    bool sideways = gbs_step_x(direction) != 0;
    int left = tiles.x + (direction == GBS_RIGHT ? tiles.width : gbs_step_x(direction));
    int top = tiles.y + (direction == GBS_DOWN ? tiles.height : gbs_step_y(direction));
    for (int i = 0; i < (sideways ? tiles.height : tiles.width); i++) {
        int x = left + (sideways ? 0 : i), y = top + (sideways ? i : 0);
        if (x < 0 || y < 0 || x >= scene->width || y >= scene->height ||
            (scene->collisions[y * scene->width + x] & entered_by[direction]))
            return true;
    }
    return false;
}

static bool can_step(const GbsScene *scene, Rectangle from, GbsDirection direction, const GArray *obstacles) {
    Rectangle tiles = lint_tiles_under(from), to = placed(from, gbs_step_x(direction), gbs_step_y(direction));
    bool blocked = edge_is_blocked(scene, tiles, direction);
    /* On the last row of the tallest map, GB Studio 1.2 tests the row above. */
    if (blocked && !gbs_supports(scene->project, GBS_MODERN_ENGINE) && tiles.y == GBS_MAX_SIDE - 1)
        blocked =
            edge_is_blocked(scene, (Rectangle){tiles.x, tiles.y - 1, tiles.width, tiles.height}, direction);
    for (guint i = 0; i < obstacles->len && !blocked; i++) {
        Rectangle obstacle = g_array_index(obstacles, Rectangle, i);
        blocked = overlap(to, obstacle) && !overlap(from, obstacle);
    }
    return !blocked;
}

void reach_walk(ReachScene *state) {
    const GbsScene *scene = state->scene;
    if (!state->unspread || state->anywhere)
        return;
    Rectangle box = player_box(scene);
    g_autoptr(GArray) obstacles = g_array_new(FALSE, FALSE, sizeof(Rectangle));
    for (int i = 0; i < scene->actor_count; i++) {
        Rectangle obstacle = actor_box(scene->actors[i]);
        if (!(state->changes[i] & (LINT_MOVED | LINT_PASSABLE)) && obstacle.width > 0 && obstacle.height > 0)
            g_array_append_val(obstacles, obstacle);
    }
    g_autofree int *queue = g_new(int, (size_t)scene->width *(size_t)scene->height);
    int count = 0;
    for (int tile = 0; tile < scene->width * scene->height; tile++)
        if (state->tiles[tile])
            queue[count++] = tile;
    for (int i = 0; i < count && !state->anywhere; i++)
        for (GbsDirection direction = GBS_DOWN; direction <= GBS_UP; direction++) {
            int x = queue[i] % scene->width, y = queue[i] / scene->width;
            int to_x = x + gbs_step_x(direction), to_y = y + gbs_step_y(direction);
            if (can_step(scene, placed(box, x, y), direction, obstacles) && reach_stand(state, to_x, to_y) &&
                !state->anywhere)
                queue[count++] = to_y * scene->width + to_x;
        }
    state->unspread = false;
}

/* Whether the player's box may overlap an area, given in pixels. */
static bool touches(const ReachScene *state, Rectangle area) {
    const GbsScene *scene = state->scene;
    Rectangle box = player_box(scene);
    Rectangle near = {area.x - box.x - box.width, area.y - box.y - box.height, area.width + box.width + 1,
                      area.height + box.height + 1};
    near = rectangle_clip(lint_tiles_under(near), scene->width, scene->height);
    for (int y = near.y; y < near.y + near.height; y++)
        for (int x = near.x; x < near.x + near.width; x++)
            if (state->tiles[y * scene->width + x] && overlap(placed(box, x, y), area))
                return true;
    return false;
}

bool reach_touches_trigger(const ReachScene *state, const GbsTrigger *trigger) {
    return state->anywhere || touches(state, (Rectangle){8 * trigger->x, 8 * trigger->y, 8 * trigger->width,
                                                         8 * trigger->height});
}

bool reach_touches_actor(const ReachScene *state, const GbsActor *actor) {
    /* The script of one in a collision group answers to hits, which may come from afar. */
    bool is_hit = gbs_value_truth(json_object_get(actor->source, "collisionGroup"));
    if (state->anywhere || is_hit || state->invoked[actor->index] ||
        (state->changes[actor->index] & LINT_MOVED))
        return true;
    /* Talking reaches one step, through walls too. Before 3.0 it reaches a little further, by direction. */
    Rectangle box = actor_box(actor);
    int slack = gbs_supports(actor->scene->project, GBS_VIRTUAL_MACHINE) ? 0 : 8;
    box = (Rectangle){box.x, box.y - slack, MAX(box.width, 1), MAX(box.height, 1) + 2 * slack};
    return touches(state, (Rectangle){box.x - 8, box.y, box.width + 16, box.height}) ||
           touches(state, (Rectangle){box.x, box.y - 8, box.width, box.height + 16});
}
