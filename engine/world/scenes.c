/* Leaving and loading scenes, and the scene stack. Between two scenes, script.speed holds the speed
 * of the fade. */
#include "rules.h"

void world_leave_scene(WORLD_ uint8_t fade_speed) {
    world_end_script(SELF);
    world_start_fade(SELF_ WORLD_WHITE, fade_speed);
    SCRIPT.speed = fade_speed;
    STATE.timer.script.bank = 0;
    STATE.phase = WORLD_LEAVING;
}

static void load_actors(WORLD) {
    const WorldActor *record = (const WorldActor *)ROM_AT(STATE.scene.actors);
    WorldBody *actor = &STATE.bodies[1];
    memset(actor, 0, WORLD_MAX_ACTORS * sizeof(WorldBody));
    STATE.actors_move = false;
    STATE.has_animated = false;
    for (uint8_t count = STATE.scene.actor_count; count; count--, actor++, record++) {
        memcpy(actor, &record->body, sizeof(WorldBody));
        if (actor->flags & WORLD_BODY_ANIMATED)
            STATE.has_animated = true;
    }
}

void world_load_scene(WORLD) {
    WorldFar record;
    STATE.scene_index = STATE.destination.scene;
    memcpy(&record, (const WorldFar *)ROM_AT(GAME.scenes) + STATE.scene_index, sizeof record);
    const uint8_t *scene = ROM_AT(record);
    memcpy(&STATE.scene, scene, sizeof(WorldScene));
    load_actors(SELF);

    VIEW.camera_is_free = false;
    VIEW.sprites_are_hidden = false;
    VIEW.fade.level = WORLD_WHITE;
    world_close_window(SELF);
    memset(&STATE.timer, 0, sizeof STATE.timer);

    PLAYER.flags = 0;
    PLAYER.direction = STATE.destination.direction;
    world_wear_sheet(SELF);
    world_place_body(SELF_ & PLAYER, STATE.destination.x, STATE.destination.y);

    /* Nothing in a scene depends on how long the player took to reach it. */
    STATE.clock = 0;
    STATE.wander_random = (uint16_t)(STATE.script_random + STATE.scene_index + STATE.scene_index) | 1;
    STATE.phase = WORLD_LOADING;
    STATE.news |= WORLD_NEW_SCENE;
    STATE.changes |= WORLD_MOVED_VIEW | WORLD_CHANGED_FRAMES;
}

void world_begin_scene(WORLD) {
    STATE.phase = WORLD_PLAYING;
    STATE.trigger_is_due = true;
    STATE.input.is_locked = true;
    STATE.input.tried = 0;
    world_start_fade(SELF_ 0, SCRIPT.speed);
    COPY_FAR(SCRIPT.next, STATE.scene.script);
}

void world_op_switch_scene(WORLD) {
    memcpy(&STATE.destination, SCRIPT.operands, sizeof(WorldPlace));
    world_leave_scene(SELF_ BYTE_AT(sizeof(WorldPlace)));
}

void world_note_place(WORLD_ WorldPlace *place) {
    place->scene = STATE.scene_index;
    place->x = PLAYER.x;
    place->y = PLAYER.y;
    place->direction = PLAYER.direction;
}

void world_op_push_scene(WORLD) {
    if (STATE.pushed_count == WORLD_MAX_PUSHED)
        return;
    world_note_place(SELF_ & STATE.pushed[STATE.pushed_count]);
    STATE.pushed_count++;
}

void world_op_pop_scene(WORLD) {
    if (!STATE.pushed_count) {
        world_op_stop(SELF);
        return;
    }
    STATE.pushed_count = BYTE_AT(0) ? 0 : STATE.pushed_count - 1;
    memcpy(&STATE.destination, &STATE.pushed[STATE.pushed_count], sizeof(WorldPlace));
    world_leave_scene(SELF_ BYTE_AT(1));
}

void world_op_clear_scenes(WORLD) {
    STATE.pushed_count = 0;
}
