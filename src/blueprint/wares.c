#include "blueprint/wares.h"

const char *const WARE_NAMES[] = {"shield", "blade", "helmet", "toolbelt", "spyglass", "hamper", NULL};

/* Or NONE. */
static int ware_named(char *name) {
    for (int ware = 0; ware < WARE_COUNT; ware++)
        if (g_ascii_strcasecmp(g_strstrip(name), WARE_NAMES[ware]) == 0)
            return ware;
    return NONE;
}

static char **listed_names(const Actor *actor) {
    return g_strsplit_set(actor->wares ? actor->wares : "", "\n,", -1);
}

unsigned wares_sold_by(const Actor *actor) {
    g_auto(GStrv) names = listed_names(actor);
    unsigned wares = 0;
    for (char **name = names; *name; name++)
        wares |= ware_named(*name) == NONE ? 0 : 1U << ware_named(*name);
    return wares;
}

unsigned wares_in_game(const Blueprint *blueprint) {
    unsigned wares = 0;
    for (int i = 0; i < blueprint->actor_count; i++)
        wares |= wares_sold_by(&blueprint->actors[i]);
    return wares;
}

int wares_price(const Blueprint *blueprint, Ware ware) {
    static const int percents[] = {[WARE_SHIELD] = 25, [WARE_BLADE] = 33,    [WARE_HELMET] = 25,
                                   [WARE_BELT] = 33,   [WARE_SPYGLASS] = 20, [WARE_HAMPER] = 30};
    return COINS_IN_A_PURSE * MAX(1, actors_count_purses(blueprint) * percents[ware] / 100);
}

static bool check_given(Blueprint *blueprint, int index, cw_error *error) {
    Actor *actor = &blueprint->actors[index];
    g_auto(GStrv) names = listed_names(actor);
    cw_error unknown;
    for (char **name = names; *name; name++)
        if (ware_named(*name) == NONE && **name &&
            !blueprint_refuse_name("ware", *name, WARE_NAMES, &unknown))
            return blueprint_fault(blueprint, error, LIST_ACTORS, index, "%s", unknown.message);
    bool is_shop = actor->kind == ACTOR_SHOPKEEPER;
    if (actor->wares && (!is_shop || actors_count_purses(blueprint) == 0)) {
        blueprint_warn(blueprint, LIST_ACTORS, index, "\"wares\" is dropped, as %s",
                       is_shop ? "the game has no coins" : "it is no shopkeeper");
        actor->wares = NULL;
    }
    return true;
}

static void stock(Blueprint *blueprint, Actor *shop) {
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &shop->entry, "wares");
    unsigned elsewhere = wares_in_game(blueprint);
    int weights[WARE_COUNT];
    for (int ware = 0; ware < WARE_COUNT; ware++)
        weights[ware] = wares_have(elsewhere, ware) ? 1 : G_MAXINT16;
    for (int left = MIN(actors_count_purses(blueprint), WARES_IN_A_SHOP); left > 0; left--) {
        int ware = (int)rng_weighted(&random, weights, WARE_COUNT);
        weights[ware] = 0;
        shop->wares = shop->wares ? pool_printf(blueprint->memory, "%s\n%s", shop->wares, WARE_NAMES[ware])
                                  : WARE_NAMES[ware];
    }
}

bool wares_stock_shops(Blueprint *blueprint, cw_error *error) {
    for (int i = 0; i < blueprint->actor_count; i++)
        if (!check_given(blueprint, i, error))
            return false;
    for (Actor *actor = blueprint->actors; actor < blueprint->actors + blueprint->actor_count; actor++)
        if (actor->kind == ACTOR_SHOPKEEPER && !actor->wares)
            stock(blueprint, actor);
    return true;
}
