/* spoiler.md, from the plan and its cast. */
#include "generate/output/output.h"

typedef struct {
    const Game *game;
    const Plan *plan;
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
    return pool_printf(spoiler->memory, "*%s*", plain(spoiler, spoiler->game->stages[room].scene->name));
}

static const char *the(const Spoiler *spoiler, const StoryThing *thing) {
    return pool_printf(spoiler->memory, "%s%s", thing->proper ? "" : "the ", plain(spoiler, thing->name));
}

static void write_order(const Spoiler *spoiler) {
    const Plan *plan = spoiler->plan;
    WRITE(spoiler, "## Order of progress\n\nThe numbers are those on map.png.\n\n"
                   "| Key | Found in | Gets you past | Which stands in |\n|---|---|---|---|\n");
    for (int zone = 1; zone < plan->zone_count; zone++) {
        int number = plan->zones[zone].opener;
        const KeyCast *key = &spoiler->game->keys[number];
        WRITE(spoiler, "| %d %s | %s | %s | %s |\n", number + 1, plain(spoiler, key->item->name),
              scene(spoiler, plan_key_room(plan, number)), the(spoiler, key->gate),
              scene(spoiler, plan_gate_room(plan, zone)));
    }
}

static const char *describe_challenge(const Spoiler *spoiler, int index) {
    const Challenge *challenge = &spoiler->plan->challenges[index];
    const ChallengeCast *cast = &spoiler->game->challenges[index];
    Pool *memory = spoiler->memory;
    switch (challenge->kind) {
    case CHALLENGE_NONE:
        return cast->host ? pool_printf(memory, "Talk to %s.", the(spoiler, cast->host))
               : challenge->source == FROM_CHEST ? "Open the chest."
                                                 : "Step on what lies there.";
    case CHALLENGE_RIDDLE:
        return pool_printf(memory, "Answer the statue with \"%s\", and step on what appears.",
                           plain(spoiler, cast->riddle->answers[cast->answer]));
    case CHALLENGE_ERRAND:
        return pool_printf(memory, "Give %s to %s.", the(spoiler, cast->item), the(spoiler, cast->host));
    case CHALLENGE_BATTLE:
        if (challenge->weakness == NONE)
            return pool_printf(memory, "Fight %s. %s", the(spoiler, cast->host),
                               plain(spoiler, cast->solution));
        return pool_printf(memory, "Fight %s, whose weakness is %s. %s", the(spoiler, cast->host),
                           the(spoiler, spoiler->game->keys[challenge->weakness].item),
                           plain(spoiler, cast->solution));
    default:
        return pool_printf(memory, "%s%s", plain(spoiler, cast->solution),
                           challenge->source == FROM_CHEST ? " Open the chest." : "");
    }
}

typedef struct {
    int room, step;
    bool *opened; /* by link */
} Walker;

static void begin_step(const Spoiler *spoiler, Walker *walker) {
    WRITE(spoiler, "%d. ", ++walker->step);
}

static const char *way_from(const Game *game, int room, int link) {
    static const char *const names[] = {
        "north", "east", "south", "west", "through the door", "down the stairs", "up the stairs"};
    return names[game_exit(game, room, link)->kind];
}

static const char *describe_lock(const Spoiler *spoiler, const Link *link) {
    if (link->lock == LOCK_CHALLENGE)
        return describe_challenge(spoiler, spoiler->plan->rooms[link->rooms[0]].challenge);
    if (link->lock == LOCK_SHORTCUT)
        return "Open the shortcut.";
    const KeyCast *key = &spoiler->game->keys[link->key];
    return pool_printf(spoiler->memory, "Use %s on %s.", the(spoiler, key->item), the(spoiler, key->gate));
}

/* Leaves a step begun, for what is to be done on arriving. */
static void walk_to(const Spoiler *spoiler, Walker *walker, int goal) {
    int links[PLAN_MOST_ROOMS], walked = 0;
    begin_step(spoiler, walker);
    for (int left = plan_find_way(spoiler->plan, walker->opened, walker->room, goal, links); left-- > 0;) {
        const Link *link = &spoiler->plan->links[links[left]];
        if (link->lock != LOCK_NONE && !walker->opened[links[left]]) {
            if (walked)
                WRITE(spoiler, " to %s. ", scene(spoiler, walker->room));
            WRITE(spoiler, "%s\n", describe_lock(spoiler, link));
            begin_step(spoiler, walker);
            walker->opened[links[left]] = true;
            walked = 0;
        }
        WRITE(spoiler, walked++ ? ", %s" : "Go %s", way_from(spoiler->game, walker->room, links[left]));
        walker->room = link_other_room(link, walker->room);
    }
    if (walked)
        WRITE(spoiler, " to %s. ", scene(spoiler, goal));
}

static void write_walkthrough(const Spoiler *spoiler) {
    const Plan *plan = spoiler->plan;
    Walker walker = {.opened = pool_array(spoiler->memory, bool, (size_t)plan->link_count)};
    WRITE(spoiler,
          "\n## Walkthrough\n\nThe game starts in %s. To use a key, face the obstacle and press A.\n\n",
          scene(spoiler, 0));
    for (int key = 0; key <= plan->key_count; key++) {
        int index = plan_stop(plan, key);
        const Challenge *challenge = &plan->challenges[index];
        const StoryThing *item = spoiler->game->challenges[index].item;
        if (challenge->elsewhere != NONE) {
            walk_to(spoiler, &walker, challenge->elsewhere);
            WRITE(spoiler, item ? "Pick up %s.\n" : "Read %s.\n", item ? the(spoiler, item) : "the tablet");
        }
        walk_to(spoiler, &walker, challenge->room);
        WRITE(spoiler, "%s %s **%s**.\n", describe_challenge(spoiler, index),
              key < plan->key_count ? "You get" : "Pick up",
              the(spoiler,
                  key < plan->key_count ? spoiler->game->keys[key].item : spoiler->game->premise->macguffin));
    }
}

static void write_extra(const Spoiler *spoiler, int index) {
    const Plan *plan = spoiler->plan;
    const Thing *thing = &plan->things[index];
    const ThingCast *casts = spoiler->game->things, *cast = &casts[index];
    const char *where = scene(spoiler, thing->room);
    const Link *way_in = &plan->links[plan->rooms[thing->room].links[0]];
    if (thing->kind == THING_FETCHER) {
        WRITE(spoiler, "- %s in %s gives a heart for %s, which lies in %s.\n", the(spoiler, cast->who), where,
              the(spoiler, cast->item),
              scene(spoiler, plan->things[plan_find_thing(plan, THING_LOST_ITEM, thing->subject)].room));
    } else if (thing->kind == THING_TRADER) {
        WRITE(spoiler, "- %s in %s gives %s", the(spoiler, cast->who), where,
              cast->item ? the(spoiler, cast->item) : "a heart");
        if (thing->subject > 0)
            WRITE(spoiler, " for %s",
                  the(spoiler, casts[plan_find_thing(plan, THING_TRADER, thing->subject - 1)].item));
        WRITE(spoiler, ".\n");
    } else if (thing->kind == THING_HEART || thing->kind == THING_PURSE) {
        WRITE(spoiler, "- A chest in %s holds %s.", where, thing->kind == THING_HEART ? "a heart" : "coins");
        if (way_in->lock == LOCK_NOOK && way_in->rooms[1] == thing->room)
            WRITE(spoiler, " Getting there takes %s.", the(spoiler, spoiler->game->keys[way_in->key].item));
        WRITE(spoiler, "\n");
    } else if (thing->kind == THING_SECRET) {
        WRITE(spoiler, "- A sparkle in %s hides coins.\n", where);
    } else if (thing->kind == THING_SHOPKEEPER) {
        for (int i = 0; i < plan_count_wares(plan); i++)
            WRITE(spoiler, "- %s in %s sells %s for %d coins.\n", the(spoiler, cast->who), where,
                  the(spoiler, spoiler->game->wares[i].item), spoiler->game->wares[i].price);
    }
}

cw_buffer output_spoiler(const Game *game) {
    g_autoptr(Pool) memory = pool_new();
    const Spoiler spoiler = {game, game->plan, g_string_new(NULL), memory};
    const StoryPremise *premise = game->premise;
    WRITE(&spoiler,
          "# %s\n\nSeed %" G_GUINT64_FORMAT ". %s sends %s to win %s back from %s. The quest is a %s.\n\n",
          plain(&spoiler, premise->title), game->plan->request.seed, the(&spoiler, premise->mentor),
          the(&spoiler, premise->hero), the(&spoiler, premise->macguffin), the(&spoiler, premise->villain),
          PLAN_SHAPE_NAMES[game->plan->request.shape]);
    write_order(&spoiler);
    write_walkthrough(&spoiler);
    WRITE(&spoiler, "\n## Side quests and treasure\n\n");
    for (int i = 0; i < game->plan->thing_count; i++)
        write_extra(&spoiler, i);
    return buffer_from_string(spoiler.text);
}
