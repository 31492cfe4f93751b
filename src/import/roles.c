/* Gives the project's sprites their parts. The hero is the sprite that the player has in most rooms. The rest
 * go by the words in their names, and failing that by what actors do with them: one that is fought is a foe,
 * and one that turns or walks is a person. If no name suggests a mentor or a villain, people are promoted. */
#include "import/importer.h"

#include "gbs/model/event.h"
#include "gbs/model/values.h"
#include "gbs/read/sprite.h"

#include <string.h>

enum { SIDE = GBS_FRAME_SIDE, ALIKE_PIXELS = 14, LEAST_BODY = 60, MOST_BODY = 240, VOTES_OF_A_ROOM = 100 };

typedef struct {
    Picture sheet;             /* it has no pixels if it shows nothing */
    int votes;                 /* for its being the hero */
    int placed, turns, fought; /* by how many actors of rooms */
    bool on_screens;
} Usage;

typedef struct {
    Importer *importer;
    const GbsAssetList *assets;
    Usage *uses; /* by the asset's index */
} Casting;

/* ---- Pictures ---- */

static int count_drawn(const Picture *sheet) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += picture_get(sheet, i % SIDE, i / SIDE) != SHADE_CLEAR;
    return count;
}

static bool look_alike(const Picture *one, const Picture *other) {
    int differences = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        differences += picture_get(one, i % SIDE, i / SIDE) != picture_get(other, i % SIDE, i / SIDE);
    return differences <= ALIKE_PIXELS;
}

/* A new GB Studio project has arrows of these names. Makers may draw over them, and then the view from behind
 * is no longer the front upside down. */
static bool is_placeholder(const GbsAsset *asset, const Picture *sheet) {
    static const char *const NAMES[] = {"actor.png", "actor_animated.png", "static.png", NULL};
    if (word_index(asset->filename, NAMES) < 0)
        return false;
    int differences = 0;
    for (int i = 0; sheet_walks(sheet) && i < SIDE * SIDE; i++)
        differences += (picture_get(sheet, i % SIDE, i / SIDE) == SHADE_CLEAR) !=
                       (picture_get(sheet, sheet->width / 3 + i % SIDE, SIDE - 1 - i / SIDE) == SHADE_CLEAR);
    return differences <= ALIKE_PIXELS;
}

static bool is_usable(const Casting *casting, const GbsAsset *asset) {
    const Picture *sheet = asset ? &casting->uses[asset->index].sheet : NULL;
    return sheet && sheet->pixels && count_drawn(sheet) > 0 && !is_placeholder(asset, sheet);
}

/* ---- The hero ---- */

typedef struct {
    const Casting *casting;
    const GbsAsset *worn, *kept; /* in this scene, and in the next */
} Costume;

static bool find_costume(const GbsPlace *place, void *data) {
    Costume *costume = data;
    const GbsEvent *event = place->event;
    if (event->command != GBS_PLAYER_SET_SPRITE || gbs_place_is_deferred(place))
        return true;
    const GbsAsset *asset = gbs_find_asset(event->project, GBS_SPRITE, gbs_string(event, "spriteSheetId"));
    if (!is_usable(costume->casting, asset))
        return true;
    costume->worn = asset;
    if (gbs_has(event, "persist") ? gbs_flag(event, "persist")
                                  : !gbs_supports(event->project, GBS_SCENE_PLAYER_SPRITES))
        costume->kept = asset;
    return true;
}

/* `brought` is what an earlier scene's script gave the player, or NULL. */
static Costume costume_in(const Casting *casting, const GbsScene *scene, const GbsAsset *brought) {
    Costume costume = {casting, brought && !scene->player_sprite_id[0] ? brought : gbs_player_sprite(scene),
                       brought};
    if (!is_usable(casting, costume.worn))
        gbs_walk_scene_and_calls(scene, find_costume, &costume);
    gbs_walk_script(&(GbsPlace){.scene = scene}, scene->script, find_costume, &costume);
    return costume;
}

static void vote(const Casting *casting, const GbsScene *scene, const GbsAsset *worn) {
    if (!is_usable(casting, worn))
        return;
    bool played = import_is_room(casting->importer, scene) || g_str_equal(scene->type, "PLATFORM");
    Usage *usage = &casting->uses[worn->index];
    usage->votes +=
        (played ? VOTES_OF_A_ROOM : 0) + sheet_walks(&usage->sheet) * (played ? VOTES_OF_A_ROOM : 1);
}

/* Follows the player from the start, breadth first, and then from each scene that was not reached. */
static void count_votes(const Casting *casting) {
    const Importer *importer = casting->importer;
    const GbsProject *project = importer->project;
    size_t scenes = (size_t)project->scene_count;
    const GbsScene **queue = pool_array(importer->memory, const GbsScene *, scenes + 1);
    const GbsAsset **brought = pool_array(importer->memory, const GbsAsset *, scenes + 1);
    bool *seen = pool_array(importer->memory, bool, scenes + 1);
    for (int root = -1, head = 0, count = 0; root < project->scene_count && scenes > 0; root++) {
        const GbsScene *first = root < 0 ? gbs_start_scene(project) : project->scenes[root];
        if (!seen[first->index])
            seen[first->index] = true, queue[count++] = first;
        for (; head < count; head++) {
            Costume costume = costume_in(casting, queue[head], brought[queue[head]->index]);
            vote(casting, queue[head], costume.worn);
            for (int i = 0; i < importer->links.count; i++) {
                const GbsLink *link = &importer->links.items[i];
                if (link->place.scene != queue[head] || !link->target || seen[link->target->index])
                    continue;
                Costume leaving = costume;
                gbs_walk_script(&(GbsPlace){0}, link_script(link), find_costume, &leaving);
                brought[link->target->index] = leaving.kept;
                seen[link->target->index] = true, queue[count++] = link->target;
            }
        }
    }
}

static const GbsAsset *find_hero(const Casting *casting) {
    count_votes(casting);
    const GbsAsset *best = NULL;
    for (int i = 0, most = 0; i < casting->assets->count; i++)
        if (casting->uses[i].votes > most)
            most = casting->uses[i].votes, best = casting->assets->items[i];
    return best;
}

/* ---- The others ---- */

static bool is_fought(const Importer *importer, const GbsActor *actor) {
    for (int i = 0; i < importer->links.count; i++) {
        const GbsLink *link = &importer->links.items[i];
        if (link->place.actor == actor && link->target &&
            g_strcmp0(vocabulary_find(importer->words, "moods", link->target->name), "battle") == 0)
            return true;
    }
    bool can_be_hit = false;
    for (const GbsBranch *branch = actor->more_scripts; branch; branch = branch->next)
        can_be_hit |= g_str_has_prefix(branch->name, "hit") && !gbs_script_is_empty(&branch->script);
    return can_be_hit && gbs_value_string(json_object_get(actor->source, "collisionGroup"), "")[0];
}

static void count_uses(const Casting *casting) {
    const GbsProject *project = casting->importer->project;
    for (int i = 0; i < project->scene_count; i++) {
        const GbsScene *scene = project->scenes[i];
        bool played = import_is_room(casting->importer, scene) || g_str_equal(scene->type, "PLATFORM");
        for (int k = 0; k < scene->actor_count; k++) {
            const GbsActor *actor = scene->actors[k];
            const GbsAsset *asset = gbs_find_asset(project, GBS_SPRITE, actor->sprite_id);
            Usage *usage = asset ? &casting->uses[asset->index] : &(Usage){0};
            usage->on_screens |= !played;
            usage->placed += played;
            usage->turns += played && actor->movement != GBS_STATIC;
            usage->fought += played && is_fought(casting->importer, actor);
        }
    }
}

/* Before 3.0, three frames are directions only if an actor turns. */
static bool seems_a_person(const Casting *casting, const GbsAsset *asset) {
    const Usage *usage = &casting->uses[asset->index];
    int drawn = count_drawn(&usage->sheet);
    return sheet_walks(&usage->sheet) && drawn >= LEAST_BODY && drawn <= MOST_BODY &&
           (usage->turns > 0 ||
            (usage->placed == 0 && !usage->on_screens && usage->sheet.width == 6 * SIDE) ||
            (gbs_supports(casting->importer->project, GBS_METASPRITES) && usage->placed > 0));
}

/* NULL for a sprite that stays with the actors who have it. */
static const char *role_of(const Casting *casting, const GbsAsset *asset, const char **noun) {
    static const char *const NAMED[][2] = {
        {"villains", "villain"}, {"foes", "foe"},         {"animals", "animal"},
        {"mentors", "mentor"},   {"women", "person"},     {"men", "person"},
        {"people", "person"},    {"trinkets", "trinket"}, {"props", "look"}};
    const Vocabulary *words = casting->importer->words;
    const Usage *usage = &casting->uses[asset->index];
    if (vocabulary_find(words, "parts", asset->name))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(NAMED); i++) {
        *noun = vocabulary_find(words, NAMED[i][0], asset->name);
        bool is_thing = g_str_equal(NAMED[i][1], "trinket") || g_str_equal(NAMED[i][1], "look");
        if (*noun && !(is_thing && usage->turns > 0 && seems_a_person(casting, asset)))
            return usage->fought > 0 && g_str_equal(NAMED[i][1], "animal") ? "foe" : NAMED[i][1];
    }
    *noun = usage->fought > 0 ? "prowler" : NULL;
    return usage->fought > 0 ? "foe" : seems_a_person(casting, asset) ? "person" : NULL;
}

/* Projects often have one character in several sheets, such as a still one and a walking one. */
static bool has_better_twin(const Casting *casting, const GbsAsset *asset, const GbsAsset *hero) {
    const Picture *sheet = &casting->uses[asset->index].sheet;
    const char *first = vocabulary_split(casting->importer->words, asset->name)[0];
    if (hero && first && casting->uses[asset->index].placed == 0 &&
        (g_str_equal(first, "player") ||
         g_strcmp0(first, vocabulary_split(casting->importer->words, hero->name)[0]) == 0) &&
        !vocabulary_find(casting->importer->words, "people", asset->name))
        return true;
    for (int i = 0; i < casting->assets->count; i++) {
        const GbsAsset *other = casting->assets->items[i];
        const Picture *twin = &casting->uses[i].sheet;
        const char *noun = NULL;
        if (other != asset && twin->pixels && look_alike(sheet, twin) &&
            (other == hero ||
             ((twin->width > sheet->width || (twin->width == sheet->width && i < asset->index)) &&
              role_of(casting, other, &noun))))
            return true;
    }
    return false;
}

int import_count_role(const Importer *importer, const char *role) {
    int count = 0;
    for (int i = 0; i < importer->sprite_count; i++)
        count += g_str_equal(importer->sprites[i]->role, role);
    return count;
}

/* Gives the part to the sprite of another role that the fewest actors have, since they give way to it. */
static void promote(const Casting *casting, const char *role, const char *from) {
    Importer *importer = casting->importer;
    ImportedSprite *best = NULL;
    for (int i = 0, least = G_MAXINT; i < importer->sprite_count; i++) {
        ImportedSprite *sprite = importer->sprites[i];
        if (!g_str_equal(sprite->role, from))
            continue;
        int cost = 2 * casting->uses[sprite->asset->index].placed + !sheet_walks(&sprite->art.picture);
        if (cost <= least)
            best = sprite, least = cost;
    }
    if (best && import_count_role(importer, role) == 0)
        best->role = role;
}

void import_roles(Importer *importer) {
    const GbsAssetList *assets = &importer->project->assets[GBS_SPRITE];
    Casting casting = {importer, assets, pool_array(importer->memory, Usage, (size_t)assets->count + 1)};
    for (int i = 0; i < assets->count; i++)
        casting.uses[i].sheet = gbs_sprite_strip(importer->memory, importer->project, assets->items[i]).sheet;
    count_uses(&casting);
    const GbsAsset *hero = find_hero(&casting);
    if (hero)
        import_own_sprite(importer, hero)->role = "hero";
    for (int i = 0; i < assets->count; i++) {
        const GbsAsset *asset = assets->items[i];
        const char *noun = NULL, *role = asset != hero && is_usable(&casting, asset)
                                             ? role_of(&casting, asset, &noun)
                                             : NULL;
        if (!role || has_better_twin(&casting, asset, hero))
            continue;
        ImportedSprite *sprite = import_own_sprite(importer, asset);
        sprite->role = role;
        sprite->noun = noun;
    }
    if (!hero) {
        promote(&casting, "hero", "person");
        import_note(importer, NULL, "The player has no sprite but a placeholder, so %s is the hero.",
                    import_count_role(importer, "hero") > 0 ? "one of its people" : "one of ours");
    }
    promote(&casting, "mentor", "person");
    if (import_count_role(importer, "foe") > 1)
        promote(&casting, "villain", "foe");
    promote(&casting, "villain", "person");
    promote(&casting, "villain", "foe");
}
