/* The songs that every game has, and one for each region and dungeon. A song of the user's packs is played
 * wherever one suits, and the composer writes the rest. */
#include "generate/cast/cast.h"

#include "content/pack/reader.h"

enum { MOST_MOODS = 3 };

/* What a pack's song may be tagged with to play somewhere, best first. "" stands for no mood at all. */
typedef struct {
    const char *moods[MOST_MOODS + 1];
} Occasion;

static bool has_mood(const Library *library, const PackSong *song, const char *mood) {
    return *mood ? word_index(mood, song->moods) >= 0 : !song_has_a_mood(library, song);
}

/* The least played of the songs with that mood, or NULL. */
static const char *pick_file(const Blueprint *blueprint, const Library *library, const Song *song,
                             const char *mood) {
    uint64_t key = blueprint_stream(blueprint, ASPECT_MUSIC, &song->entry, "file").state;
    const char *best = NULL;
    uint64_t least = UINT64_MAX;
    for (const PackSong *each = library->songs; each < library->songs + library->song_count; each++) {
        uint64_t cost = rng_mix(rng_stream(key, each->name).state) >> 32;
        for (int i = 0; i < blueprint->song_count; i++)
            cost += (uint64_t)(g_strcmp0(blueprint->songs[i].file, each->name) == 0) << 32;
        if (cost < least && has_mood(library, each, mood))
            best = each->name, least = cost;
    }
    return best;
}

static int need_song(Blueprint *blueprint, const Library *library, const char *id, const char *mood,
                     Occasion occasion) {
    int index = blueprint_find(blueprint, LIST_SONGS, id);
    index = index == NONE ? blueprint_add(blueprint, LIST_SONGS, "%s", id) : index;
    Song *song = &blueprint->songs[index];
    if (!song->mood)
        song->mood = pool_strdup(blueprint->memory, mood);
    if (g_ascii_strcasecmp(song->mood, mood) != 0)
        occasion = (Occasion){{song->mood}};
    for (int i = 0; !song->file && (i == 0 || occasion.moods[i - 1]); i++)
        song->file = pool_strdup(blueprint->memory, pick_file(blueprint, library, song,
                                                              occasion.moods[i] ? occasion.moods[i] : "any"));
    return index;
}

/* Regions of one mood share a song, unless a pack has one for the region itself. */
static int need_region_song(Blueprint *blueprint, const Library *library, const BlueprintRegion *region) {
    const Region *look = library_region(library, region->look);
    const char *name =
        pick_file(blueprint, library, &(Song){.entry = region->entry}, look->name) ? look->name : look->mood;
    const char *id = region->song == NONE ? pool_printf(blueprint->memory, "%.100s-song", name)
                                          : blueprint->songs[region->song].entry.id;
    return need_song(blueprint, library, id, look->mood, (Occasion){{look->name, look->mood, ""}});
}

static bool check_files(const Blueprint *blueprint, const Library *library, cw_error *error) {
    g_autofree const char **known = g_new0(const char *, library->song_count + 1);
    for (int i = 0; i < library->song_count; i++)
        known[i] = library->songs[i].name;
    for (int i = 0; i < blueprint->song_count; i++) {
        const char *file = blueprint->songs[i].file;
        cw_error problem;
        if (file && !library_song(library, file) &&
            !blueprint_refuse_name("song in the packs called", file, known, &problem))
            return blueprint_fault(blueprint, error, LIST_SONGS, i, "%s", problem.message);
    }
    return true;
}

bool cast_choose_songs(Blueprint *blueprint, const Library *library, cw_error *error) {
    static const struct {
        const char *id;
        Occasion occasion;
    } fixed[] = {{TITLE_SONG, {{"title"}}},          {BATTLE_SONG, {{"battle"}}},
                 {LAIR_SONG, {{"lair", "dungeon"}}}, {ENDING_SONG, {{"ending"}}},
                 {BOSS_SONG, {{"boss", "battle"}}},  {VILLAIN_SONG, {{"villain"}}}};
    g_autofree bool *is_played = g_new0(bool, blueprint->song_count + blueprint->region_count +
                                                  blueprint->dungeon_count + G_N_ELEMENTS(fixed) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        is_played[need_song(blueprint, library, fixed[i].id, fixed[i].occasion.moods[0], fixed[i].occasion)] =
            true;
    if (story_plot(library, blueprint)->climax != NONE)
        is_played[need_song(blueprint, library, BLIGHT_SONG, "caves", (Occasion){{"blight"}})] = true;
    for (BlueprintRegion *region = blueprint->regions; region < blueprint->regions + blueprint->region_count;
         region++) {
        region->song = need_region_song(blueprint, library, region);
        is_played[region->song] = true;
    }
    for (Dungeon *dungeon = blueprint->dungeons; dungeon < blueprint->dungeons + blueprint->dungeon_count;
         dungeon++) {
        const char *id = dungeon->song == NONE
                             ? pool_printf(blueprint->memory, "%.100s-song", dungeon->entry.id)
                             : blueprint->songs[dungeon->song].entry.id;
        dungeon->song = need_song(blueprint, library, id, "dungeon", (Occasion){{"dungeon"}});
        is_played[dungeon->song] = true;
    }
    for (int song = 0; song < blueprint->song_count; song++)
        if (!is_played[song])
            blueprint_warn(blueprint, LIST_SONGS, song,
                           "it is never played, as no region or dungeon has it as its \"song\"");
    return check_files(blueprint, library, error);
}
