/* The look and the name of a dungeon. */
#include "base/error.h"
#include "content/text/state.h"

StoryDungeon story_cast_dungeon(Story *tale, Dungeon *dungeon, const char *region) {
    StoryDungeon cast = {story_cast(tale, &dungeon->entry, &dungeon->lever, "switch", region), {0}};
    const ArtEntry *art = library_sprite(tale->packs, cast.lever->kind);
    if (!art_value(art, "switch"))
        error_format(story_fault(tale), "dungeon \"%s\": the sprite \"%s\" is not tagged \"switch\"",
                     dungeon->entry.id, art->name);
    for (int state = STATE_OFF; state <= STATE_ON; state++) {
        const ArtEntry *barrier = things_linked(tale->packs, art, state == STATE_ON ? "on" : "off");
        cast.barriers[state] = things_of_kind(tale, barrier ? barrier : art);
    }
    Rng random = blueprint_stream(tale->blueprint, ASPECT_STORY, &dungeon->entry, "dungeon name");
    if (!dungeon->name)
        dungeon->name = story_keep(
            tale, story_new_name(tale, "dungeon_name", art->name, story_region_look(tale, region), &random));
    g_hash_table_insert(tale->region_names, (char *)dungeon->entry.id,
                        (char *)story_showable(tale, &dungeon->entry, dungeon->name));
    return cast;
}
