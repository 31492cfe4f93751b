#include "playtest/search/atlas.h"

enum { SITE_OVERHEAD = 48 }; /* the allocator's and the table's */

Atlas *atlas_new(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

const Site *atlas_find(Atlas *atlas, uint64_t key) {
    return g_hash_table_lookup(atlas, &key);
}

Site *atlas_site(Atlas *atlas, uint64_t key) {
    Site *site = g_hash_table_lookup(atlas, &key);
    if (!site) {
        site = g_new0(Site, 1);
        site->key = key;
        g_hash_table_add(atlas, site);
    }
    return site;
}

size_t atlas_bytes(Atlas *atlas) {
    return g_hash_table_size(atlas) * (sizeof(Site) + SITE_OVERHEAD);
}
