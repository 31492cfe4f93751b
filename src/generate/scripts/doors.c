/* Doors that are drawn and lead nowhere. The player can step up to one as to any other, and it answers. */
#include "generate/scripts/kit.h"

/* Someone who stands on the doorstep answers in its place. */
static bool is_blocked(const GbsScene *scene, TilePoint door) {
    for (int i = 0; i < scene->actor_count; i++)
        if (scene->actors[i]->x == door.x && scene->actors[i]->y == door.y + 2 &&
            scene->actors[i]->movement != GBS_RANDOM_WALK)
            return true;
    return false;
}

void script_shut_doors(const ScriptWriter *game) {
    for (int room = 0; room < game->blueprint->room_count; room++) {
        const Scenery *scenery = game->scenes[room].scenery;
        GbsScene *scene = game->scenes[room].scene;
        ScriptWriter writer = script_writer_for(game, &game->blueprint->rooms[room].entry);
        for (int i = 0; i < scenery->shut_door_count && scene->trigger_count < GBS_MAX_TRIGGERS; i++) {
            TilePoint door = scenery->shut_doors[i];
            if (is_blocked(scene, door))
                continue;
            gbs_set_walls(scene, door.x, door.y, 2, 1, false);
            GbsScript *script = gbs_add_trigger(scene, "Shut door", door.x, door.y, 2, 1)->script;
            kit_sound(script, SOUND_THUD);
            kit_say(&writer, script, "door_shut",
                    (StoryFacts){.region = kit_region(game, room), .may_vanish = true});
        }
    }
}
