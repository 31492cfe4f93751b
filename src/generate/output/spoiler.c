/* spoiler.md, from the route and the cast. */
#include "generate/output/output.h"

typedef struct {
    const Game *game;
    const Blueprint *blueprint;
    GString *text;
    Pool *memory;
} Spoiler;

#define WRITE(spoiler, ...) g_string_append_printf((spoiler)->text, __VA_ARGS__)

/* A title or a name from a pack must not turn into Markdown. */
static const char *plain(const Spoiler *spoiler, const char *words) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *words; words++) {
        if (strchr("\\`*_[]<>|#&~", *words))
            g_string_append_c(text, '\\');
        g_string_append_c(text, g_ascii_iscntrl(*words) ? ' ' : *words);
    }
    return pool_strdup(spoiler->memory, text->str);
}

static const char *scene(const Spoiler *spoiler, int room) {
    return pool_printf(spoiler->memory, "*%s*", plain(spoiler, spoiler->game->scenes[room].scene->name));
}

static const char *the(const Spoiler *spoiler, const StoryThing *thing) {
    return pool_printf(spoiler->memory, "%s%s", thing->proper || thing->bare_name ? "" : "the ",
                       plain(spoiler, thing->name));
}

static void write_order(const Spoiler *spoiler) {
    const Blueprint *blueprint = spoiler->blueprint;
    const Route *route = &spoiler->game->progression->route;
    g_autofree bool *listed = g_new0(bool, blueprint->link_count);
    g_autofree int *found_in = g_new0(int, blueprint->key_count);
    if (spoiler->game->progression->key_count > 0)
        WRITE(spoiler, "## Order of progress\n\nThe numbers are those on map.png.\n\n"
                       "| Key | Found in | Gets you past | Which stands in |\n|---|---|---|---|\n");
    for (const RouteStep *step = route->steps; step < route->steps + route->step_count; step++) {
        if (step->kind == STEP_KEY)
            found_in[blueprint->keys[step->subject].first] = step->room;
        int kind =
            step->kind == STEP_LINK && !listed[step->subject] ? blueprint->links[step->subject].needs : NONE;
        if (kind == NONE)
            continue;
        const StoryKey *key = &spoiler->game->cast->keys[kind];
        listed[step->subject] = true;
        WRITE(spoiler, "| %d %s | %s | %s | %s |\n", kind + 1, plain(spoiler, key->item->name),
              scene(spoiler, found_in[kind]), the(spoiler, key->gate), scene(spoiler, step->room));
    }
}

static const char *way_from(const Game *game, int room, int link) {
    static const char *const names[] = {
        "north", "east", "south", "west", "through the door", "down the stairs", "up the stairs"};
    return names[scenes_exit(game->scenes, game->blueprint, room, link)->kind];
}

static const char *describe_lock(const Spoiler *spoiler, const Link *link) {
    if (link->challenge != NONE)
        return plain(spoiler, spoiler->game->solutions[link->challenge]);
    if (link->shortcut)
        return "Open the shortcut.";
    const StoryKey *key = &spoiler->game->cast->keys[link->needs];
    return pool_printf(spoiler->memory, "Use %s on %s.", the(spoiler, key->item), the(spoiler, key->gate));
}

static const char *describe_errand(const Spoiler *spoiler, const RouteStep *step) {
    const Game *game = spoiler->game;
    int challenge = spoiler->blueprint->keys[step->subject].challenge;
    const StoryThing *item = game->cast->challenges[challenge].item;
    if (step->kind == STEP_CLUE)
        return item ? pool_printf(spoiler->memory, "Pick up %s.", the(spoiler, item)) : "Read the tablet.";
    return pool_printf(spoiler->memory, "%s You get **%s**.", plain(spoiler, game->solutions[challenge]),
                       the(spoiler, game->cast->keys[step->subject].item));
}

typedef struct {
    int number;
    GString *ways; /* walked since the last thing done */
} Walker;

static void write_step(const Spoiler *spoiler, Walker *walker, int room, const char *deed) {
    WRITE(spoiler, "%d. ", ++walker->number);
    if (walker->ways->len > 0)
        WRITE(spoiler, "Go %s to %s. ", walker->ways->str, scene(spoiler, room));
    WRITE(spoiler, "%s\n", deed);
    g_string_truncate(walker->ways, 0);
}

static void write_walkthrough(const Spoiler *spoiler) {
    const Game *game = spoiler->game;
    const Blueprint *blueprint = spoiler->blueprint;
    const Route *route = &game->progression->route;
    g_autofree bool *opened = g_new0(bool, blueprint->link_count);
    g_autoptr(GString) ways = g_string_new(NULL);
    Walker walker = {0, ways};
    WRITE(spoiler,
          "\n## Walkthrough\n\nThe game starts in %s. To use a key, face the obstacle and press A, or B for "
          "a tool.\n\n",
          scene(spoiler, blueprint->start));
    for (const RouteStep *step = route->steps; step < route->steps + route->step_count; step++) {
        if (step->switches)
            write_step(
                spoiler, &walker, step->room,
                pool_printf(spoiler->memory, "Press A at %s.",
                            the(spoiler, game->cast->dungeons[blueprint->rooms[step->room].dungeon].lever)));
        if (step->kind != STEP_LINK) {
            write_step(spoiler, &walker, step->room, describe_errand(spoiler, step));
            continue;
        }
        if (link_is_locked(&blueprint->links[step->subject]) && !opened[step->subject])
            write_step(spoiler, &walker, step->room,
                       describe_lock(spoiler, &blueprint->links[step->subject]));
        opened[step->subject] = true;
        g_string_append_printf(ways, ways->len ? ", %s" : "%s", way_from(game, step->room, step->subject));
    }
    write_step(spoiler, &walker, blueprint->goal,
               pool_printf(spoiler->memory, "%s Pick up **%s**.",
                           plain(spoiler, game->solutions[blueprint->rooms[blueprint->goal].challenge]),
                           the(spoiler, game->cast->premise->macguffin)));
}

static void write_chest(const Spoiler *spoiler, const Actor *chest) {
    const Progression *progression = spoiler->game->progression;
    const Zone *zone = progression_zone(progression, chest->room);
    int key =
        zone->on_route ? NONE : spoiler->blueprint->links[progression->rooms[zone->entry].entered_by].needs;
    WRITE(spoiler, "- A chest in %s holds %s.", scene(spoiler, chest->room),
          chest->kind == ACTOR_HEART ? "a heart" : "coins");
    if (key != NONE)
        WRITE(spoiler, " Getting there takes %s.", the(spoiler, spoiler->game->cast->keys[key].item));
    WRITE(spoiler, "\n");
}

static void write_extra(const Spoiler *spoiler, int index) {
    const Blueprint *blueprint = spoiler->blueprint;
    const Actor *actor = &blueprint->actors[index];
    const ActorCast *casts = spoiler->game->cast->actors, *cast = &casts[index];
    const char *where = scene(spoiler, actor->room);
    if (actor->kind == ACTOR_FETCHER) {
        int lost = actors_next(blueprint, ACTOR_LOST_ITEM, actor->about, NONE);
        WRITE(spoiler, "- %s in %s gives a heart for %s, which lies in %s.\n", the(spoiler, cast->who), where,
              the(spoiler, casts[lost].who), scene(spoiler, blueprint->actors[lost].room));
    } else if (actor->kind == ACTOR_TRADER) {
        int before = actors_previous_trader(blueprint, index);
        WRITE(spoiler, "- %s in %s gives %s", the(spoiler, cast->who), where,
              cast->gift ? the(spoiler, cast->gift) : "a heart");
        if (before != NONE)
            WRITE(spoiler, " for %s", the(spoiler, casts[before].gift));
        WRITE(spoiler, ".\n");
    } else if (actor->kind == ACTOR_HEART || actor->kind == ACTOR_COINS) {
        write_chest(spoiler, actor);
    } else if (actor->kind == ACTOR_SECRET) {
        WRITE(spoiler, "- A sparkle in %s hides coins.\n", where);
    } else if (actor->kind == ACTOR_SHOPKEEPER) {
        for (int i = 0; i < WARE_COUNT; i++)
            if (wares_have(wares_sold_by(actor), i))
                WRITE(spoiler, "- %s in %s sells %s for %d coins.\n", the(spoiler, cast->who), where,
                      the(spoiler, variables_ware(spoiler->game->cast, (Ware)i)),
                      wares_price(blueprint, (Ware)i));
    }
}

static const char *described(const Spoiler *spoiler, const char *text) {
    return plain(spoiler, story_describe(spoiler->game->cast->tale, text));
}

static void write_plot(const Spoiler *spoiler) {
    const StoryPremise *premise = spoiler->game->cast->premise;
    const Staging *staging = spoiler->game->cast->staging;
    if (staging->count > 0)
        WRITE(spoiler, "\n## The plot\n\n");
    for (int i = 0; i < premise->plot->role_count; i++)
        if (premise->plot->roles[i].wants)
            WRITE(spoiler, "- %s wants %s.\n", the(spoiler, premise->parts[PART_FIRST_ROLE + i]),
                  described(spoiler, premise->plot->roles[i].wants));
    for (const StagedBeat *beat = staging->beats; beat < staging->beats + staging->count; beat++)
        if (beat->actor != NONE)
            WRITE(spoiler, "- %s Look in %s, before you go into %s.\n", described(spoiler, beat->plan->goal),
                  scene(spoiler, spoiler->blueprint->actors[beat->actor].room),
                  scene(spoiler, beat->point->room));
    if (premise->parts[PART_CULPRIT])
        WRITE(spoiler, "- The culprit is **%s**.\n", the(spoiler, premise->parts[PART_CULPRIT]));
}

cw_buffer output_spoiler(const Game *game) {
    g_autoptr(Pool) memory = pool_new();
    const Spoiler spoiler = {game, game->blueprint, g_string_new(NULL), memory};
    const StoryPremise *premise = game->cast->premise;
    WRITE(&spoiler, "# %s\n\nSeed %" G_GUINT64_FORMAT ". %s", plain(&spoiler, premise->title),
          game->blueprint->seed, described(&spoiler, premise->plot->summary));
    if (game->blueprint->shape)
        WRITE(&spoiler, " The quest is a %s.", plain(&spoiler, game->blueprint->shape));
    WRITE(&spoiler, "\n\n");
    write_order(&spoiler);
    write_plot(&spoiler);
    write_walkthrough(&spoiler);
    WRITE(&spoiler, "\n## Side quests and treasure\n\n");
    for (int i = 0; i < game->blueprint->actor_count; i++)
        write_extra(&spoiler, i);
    return buffer_from_string(spoiler.text);
}
