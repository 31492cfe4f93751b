/* too-many-projectiles, too-many-sprite-tiles, too-many-actors-on-screen and too-many-sprites-on-line. The
 * last two count only the actors that no script of their scene moves, hides or redraws. */
#include "lint/rules.h"

#include "gbs/build/script.h"
#include "gbs/model/values.h"
#include "gbs/read/sprite.h"

#include <string.h>

enum {
    SPRITES_ON_LINE = 10,
    MOST_PIECES = 40 /* on a Game Boy */,
    SHARED_FROM = 128,
    SHARED_TILES = 64,
    REACH = 128 /* of a piece, in lines */
};

typedef struct {
    Lint *lint;
    const GbsScene *scene;
    uint8_t *changes;   /* by actor */
    int *largest;       /* by actor, and then the player: the tiles of the largest sheet that it is given */
    GHashTable *sheets; /* those that are loaded once for all who use them */
    GHashTable *projectiles;
    GbsPlace first_lost; /* of the projectiles */
} Sprites;

static bool has_short_pieces(const GbsScene *scene) {
    const char *own = lint_setting(scene->source, "spriteMode");
    return strcmp(own[0] ? own : lint_setting(scene->project->settings.source, "spriteMode"), "8x8") == 0;
}

/* In the editor's unit, which is a piece. */
static int tiles_of(const GbsScene *scene, const GbsAsset *sheet) {
    int tiles =
        sheet ? CLAMP(gbs_value_int(json_object_get(sheet->source, "numTiles"), 0), 0, UINT16_MAX) : 0;
    return tiles + (lint_is_colour_only(scene) ? tiles % 2 : 0); /* they are split between two banks */
}

static void note_projectile(Sprites *sprites, const GbsPlace *place) {
    static const char *const keys[] = {"spriteSheetId",  "spriteStateId", "speed",
                                       "animSpeed",      "lifeTime",      "initialOffset",
                                       "collisionGroup", "loopAnim",      "destroyOnHit"};
    const GbsProject *project = sprites->lint->project;
    const json_t *args = place->event->args, *mask = json_object_get(args, "collisionMask");
    g_autoptr(json_t) kind = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys) - (gbs_supports(project, GBS_PROJECTILE_FLAGS) ? 0 : 2); i++)
        json_object_set(kind, keys[i], json_object_get(args, keys[i]));
    for (size_t i = 0; i < json_array_size(mask); i++)
        json_object_set_new(kind, gbs_value_string(json_array_get(mask, i), ""), json_true());
    g_auto(cw_buffer) text = jsonfile_format(kind, JSON_SORT_KEYS);
    if (g_hash_table_add(sprites->projectiles, g_strndup((const char *)text.data, text.size)) &&
        (int)g_hash_table_size(sprites->projectiles) == gbs_limits(project)->projectiles + 1)
        sprites->first_lost = *place;
}

static bool note_event(const GbsPlace *place, void *data) {
    Sprites *sprites = data;
    const GbsEvent *event = place->event;
    const GbsScene *scene = sprites->scene;
    lint_note_actor_changes(place, sprites->changes);
    GbsAsset *sheet = gbs_has(event, "spriteSheetId")
                          ? gbs_find_asset(event->project, GBS_SPRITE, gbs_string(event, "spriteSheetId"))
                          : NULL;
    if (!sheet)
        return true;
    if (event->command == GBS_LAUNCH_PROJECTILE)
        note_projectile(sprites, place);
    if (event->command != GBS_ACTOR_SET_SPRITE && event->command != GBS_PLAYER_SET_SPRITE) {
        g_hash_table_add(sprites->sheets, sheet);
        return true;
    }
    const char *id = event->command == GBS_ACTOR_SET_SPRITE ? gbs_string(event, "actorId") : GBS_PLAYER;
    const GbsActor *actor = lint_actor_meant(place, id);
    int *largest = &sprites->largest[actor ? actor->index : scene->actor_count];
    if (actor || strcmp(id, GBS_PLAYER) == 0)
        *largest = MAX(*largest, tiles_of(scene, sheet));
    return true;
}

/* A background's tiles past the first 128 of a bank take the sprites' room. */
static int room_for_sprites(const GbsScene *scene, int background_tiles) {
    int banks = lint_is_colour_only(scene) ? 2 : 1;
    int taken = CLAMP((background_tiles + banks - 1) / banks - SHARED_FROM, 0, SHARED_TILES);
    return (gbs_limits(scene->project)->sprite_tiles - taken) / 2 * banks * (has_short_pieces(scene) ? 2 : 1);
}

static void check_tiles(Sprites *sprites) {
    const GbsScene *scene = sprites->scene;
    int tiles = MAX(sprites->largest[scene->actor_count], tiles_of(scene, gbs_player_sprite(scene)));
    for (int i = 0; i < MIN(scene->actor_count, gbs_limits(scene->project)->actors); i++) {
        GbsAsset *sheet = gbs_find_asset(scene->project, GBS_SPRITE, scene->actors[i]->sprite_id);
        if (sprites->largest[i] > 0)
            tiles += MAX(sprites->largest[i], tiles_of(scene, sheet));
        else if (sheet)
            g_hash_table_add(sprites->sheets, sheet);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, sprites->sheets);
    for (void *sheet; g_hash_table_iter_next(&each, &sheet, NULL);)
        tiles += tiles_of(scene, sheet);
    if (tiles <= room_for_sprites(scene, INT16_MAX)) /* so that most backgrounds are not counted again */
        return;
    int room = room_for_sprites(scene, lint_background_tiles(scene));
    /* Without a background in the way, the next tiles go where those of text are. */
    bool fits_without_text = room == room_for_sprites(scene, 0) && 3 * tiles <= 4 * room;
    if (tiles > room)
        lint_report(sprites->lint, "too-many-sprite-tiles", CW_SEVERITY_WARNING, &(GbsPlace){.scene = scene},
                    "Use smaller sprite sheets, or a background with fewer different tiles.",
                    "Its sprites have %d tiles and its background leaves room for %d, so %s.", tiles, room,
                    fits_without_text ? "they look right only while the scene shows no text"
                                      : "some pictures are garbled");
}

/* ---- Crowds ---- */

typedef struct {
    const GbsActor *actor;
    uint8_t pieces[2 * REACH]; /* on each line, in its sparest frame; REACH is the top of its tile */
} Figure;

static int field(const json_t *piece, const char *key) {
    return CLAMP(gbs_value_int(json_object_get(piece, key), 0), INT16_MIN, INT16_MAX);
}

/* GB Studio drops a piece that is blank, or hidden by others. So of those in one place, only one counts. */
static bool is_drawn(const Picture *sheet, const json_t *pieces, size_t index, int height) {
    const json_t *piece = json_array_get(pieces, index);
    for (size_t i = 0; i < index; i++)
        if (field(json_array_get(pieces, i), "x") == field(piece, "x") &&
            field(json_array_get(pieces, i), "y") == field(piece, "y"))
            return false;
    Rectangle slice = rectangle_clip((Rectangle){field(piece, "sliceX"), field(piece, "sliceY"), 8, height},
                                     sheet->width, sheet->height);
    for (int y = slice.y; y < slice.y + slice.height; y++)
        for (int x = slice.x; x < slice.x + slice.width; x++)
            if (picture_get(sheet, x, y) != SHADE_CLEAR)
                return true;
    return false;
}

static void note_frame(Figure *figure, const Picture *sheet, const json_t *pieces, int height,
                       bool is_first) {
    uint8_t counts[2 * REACH] = {0};
    for (size_t i = 0; i < MIN(json_array_size(pieces), MOST_PIECES); i++) {
        int top = REACH + 8 - height - field(json_array_get(pieces, i), "y");
        if (!is_drawn(sheet, pieces, i, height))
            continue;
        for (int line = MAX(top, 0); line < MIN(top + height, 2 * REACH); line++)
            counts[line]++;
    }
    for (int line = 0; line < 2 * REACH; line++)
        figure->pieces[line] = is_first ? counts[line] : MIN(figure->pieces[line], counts[line]);
}

/* False if the actor shows nothing. */
static bool measure_figure(Figure *figure, const GbsActor *actor) {
    const GbsAsset *sheet = gbs_find_asset(actor->scene->project, GBS_SPRITE, actor->sprite_id);
    *figure = (Figure){.actor = actor};
    bool shows = false;
    for (int i = 0; !shows && i < sheet->picture->width * sheet->picture->height; i++)
        shows = sheet->picture->pixels[i] != SHADE_CLEAR;
    if (!gbs_supports(actor->scene->project, GBS_METASPRITES)) {
        memset(&figure->pieces[REACH - 8], 2, GBS_FRAME_SIDE);
        return shows;
    }
    const json_t *state = json_array_get(json_object_get(sheet->source, "states"), 0);
    const json_t *animations = json_object_get(state, "animations");
    int frames = 0;
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *list = json_object_get(json_array_get(animations, i), "frames");
        for (size_t frame = 0; frame < json_array_size(list); frame++) {
            const json_t *pieces = json_object_get(json_array_get(list, frame), "tiles");
            if (json_array_size(pieces) > 0)
                note_frame(figure, sheet->picture, pieces, has_short_pieces(actor->scene) ? 8 : 16,
                           frames++ == 0);
        }
    }
    if (gbs_value_int(json_object_get(sheet->source, "canvasOriginY"), 0) != 0)
        memset(figure->pieces, 0, sizeof figure->pieces); /* they are drawn on other lines */
    return shows && frames > 0;
}

static bool is_beside(const GbsActor *actor, const GbsActor *leftmost) {
    return actor->x >= leftmost->x && actor->x < leftmost->x + GBS_SCREEN_COLUMNS - 1;
}

static void check_screen(Lint *lint, const Figure *figures, int count) {
    int limit = gbs_limits(lint->project)->actors_on_screen, most = 0;
    const GbsActor *corner = NULL;
    for (int i = 0; limit && count > limit && i < count * count; i++) {
        const GbsActor *leftmost = figures[i / count].actor, *topmost = figures[i % count].actor;
        int seen = 0;
        for (const Figure *other = figures; other < figures + count; other++)
            seen += is_beside(other->actor, leftmost) && other->actor->y >= topmost->y &&
                    other->actor->y < topmost->y + GBS_SCREEN_ROWS;
        corner = seen > most ? leftmost : corner;
        most = MAX(most, seen);
    }
    if (corner && most > limit)
        lint_report(lint, "too-many-actors-on-screen", CW_SEVERITY_WARNING,
                    &(GbsPlace){.scene = corner->scene, .actor = corner},
                    "Spread them out, or draw some into the background.",
                    "It is one of %d actors that stand within one screen, and GB Studio is made for %d.",
                    most, limit);
}

static void check_lines(Lint *lint, const Figure *figures, int count) {
    for (const Figure *first = figures; first < figures + count; first++)
        for (int line = 0; line < 2 * REACH; line++) {
            int pieces = 0;
            for (const Figure *other = figures; first->pieces[line] && other < figures + count; other++) {
                int own_line = line + 8 * (first->actor->y - other->actor->y);
                if (is_beside(other->actor, first->actor) && own_line >= 0 && own_line < 2 * REACH)
                    pieces += other->pieces[own_line];
            }
            if (pieces <= SPRITES_ON_LINE)
                continue;
            lint_report(lint, "too-many-sprites-on-line", CW_SEVERITY_WARNING,
                        &(GbsPlace){.scene = first->actor->scene, .actor = first->actor},
                        "Move some of them up or down.",
                        "With the actors to its right it puts %d sprites on one line of the screen, and a "
                        "Game Boy draws only %d.",
                        pieces, SPRITES_ON_LINE);
            return;
        }
}

static void check_crowds(const Sprites *sprites) {
    const GbsScene *scene = sprites->scene;
    int most = MIN(scene->actor_count, gbs_limits(scene->project)->actors), count = 0;
    g_autofree Figure *figures = g_new(Figure, (size_t)most + 1);
    for (int i = 0; i < most; i++) {
        const GbsActor *actor = scene->actors[i];
        bool stays = !((sprites->changes[i] | lint_own_changes(actor)) & (LINT_MOVED | LINT_REDRAWN));
        count += stays && actor->x >= 0 && actor->x < scene->width && actor->y >= 0 &&
                 actor->y < scene->height && measure_figure(&figures[count], actor);
    }
    check_screen(sprites->lint, figures, count);
    check_lines(sprites->lint, figures, count);
}

static void check_scene(Lint *lint, const GbsScene *scene) {
    const GbsLimits *limits = gbs_limits(lint->project);
    g_autoptr(GHashTable) sheets = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) projectiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Sprites sprites = {.lint = lint,
                       .scene = scene,
                       .changes = pool_array(lint->memory, uint8_t, (size_t)scene->actor_count),
                       .largest = pool_array(lint->memory, int, (size_t)scene->actor_count + 1),
                       .sheets = sheets,
                       .projectiles = projectiles};
    gbs_walk_scene_and_calls(scene, note_event, &sprites);
    if (limits->projectiles && sprites.first_lost.event)
        lint_report(lint, "too-many-projectiles", lint_severity_in_play(lint, &sprites.first_lost),
                    &sprites.first_lost,
                    "Give some of them the same sprite, speeds, life time, offset and collision groups.",
                    "The scene launches %u kinds of projectile and the limit is %d, so those from this one "
                    "on do not work.",
                    g_hash_table_size(projectiles), limits->projectiles);
    if (limits->sprite_tiles && strcmp(scene->type, "LOGO") != 0 && !lint->project->has_own_engine)
        check_tiles(&sprites);
    check_crowds(&sprites);
}

void lint_sprites(Lint *lint) {
    for (int i = 0; i < lint->project->scene_count; i++)
        check_scene(lint, lint->project->scenes[i]);
}
