/* The songs that every game has, and one for each region and dungeon. */
#include "generate/cast/cast.h"

static int need_song(Blueprint *blueprint, const char *id, const char *mood) {
    int song = blueprint_find(blueprint, LIST_SONGS, id);
    song = song == NONE ? blueprint_add(blueprint, LIST_SONGS, "%s", id) : song;
    if (!blueprint->songs[song].mood)
        blueprint->songs[song].mood = pool_strdup(blueprint->memory, mood);
    return song;
}

void cast_choose_songs(Blueprint *blueprint, const Library *library) {
    static const char *const fixed[][2] = {{TITLE_SONG, "title"}, {BATTLE_SONG, "battle"},
                                           {LAIR_SONG, "lair"},   {ENDING_SONG, "ending"},
                                           {BOSS_SONG, "boss"},   {VILLAIN_SONG, "villain"}};
    g_autofree bool *is_played = g_new0(bool, blueprint->song_count + blueprint->region_count +
                                                  blueprint->dungeon_count + G_N_ELEMENTS(fixed) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        is_played[need_song(blueprint, fixed[i][0], fixed[i][1])] = true;
    if (story_plot(library, blueprint)->climax != NONE)
        is_played[need_song(blueprint, BLIGHT_SONG, "caves")] = true;
    for (BlueprintRegion *region = blueprint->regions; region < blueprint->regions + blueprint->region_count;
         region++) {
        const char *mood = library_region(library, region->look)->mood;
        const char *id = region->song == NONE ? pool_printf(blueprint->memory, "%s-song", mood)
                                              : blueprint->songs[region->song].entry.id;
        region->song = need_song(blueprint, id, mood);
        is_played[region->song] = true;
    }
    for (Dungeon *dungeon = blueprint->dungeons; dungeon < blueprint->dungeons + blueprint->dungeon_count;
         dungeon++) {
        const char *id = dungeon->song == NONE
                             ? pool_printf(blueprint->memory, "%.100s-song", dungeon->entry.id)
                             : blueprint->songs[dungeon->song].entry.id;
        dungeon->song = need_song(blueprint, id, "dungeon");
        is_played[dungeon->song] = true;
    }
    for (int song = 0; song < blueprint->song_count; song++)
        if (!is_played[song])
            blueprint_warn(blueprint, LIST_SONGS, song,
                           "it is never played, as no region or dungeon has it as its \"song\"");
}
