/* The instructions that move, turn and dress bodies.
 *
 * An input script that has outlived its scene may name an actor that is not there. Such a body is
 * all zeros, is never drawn, and does not walk. */
#include "rules.h"

enum { DIRECTIONS_ON_A_SHEET = 3 };

static WorldBody *named_body(WORLD) {
    return world_body(SELF_ BYTE_AT(0));
}

static void wait_for_body(WORLD_ uint8_t wait) {
    SCRIPT.body = BYTE_AT(0);
    if (SCRIPT.body <= STATE.scene.actor_count)
        SCRIPT.wait = wait;
}

bool world_wait_move(WORLD) {
    WorldBody *body = world_body(SELF_ SCRIPT.body);
    if (body->remaining)
        return false;
    if (body->x != SCRIPT.x)
        world_start_step(SELF_ body, body->x < SCRIPT.x ? WORLD_RIGHT : WORLD_LEFT);
    else if (body->y != SCRIPT.y)
        world_start_step(SELF_ body, body->y < SCRIPT.y ? WORLD_DOWN : WORLD_UP);
    else
        return true;
    return false;
}

void world_op_move_to(WORLD) {
    SCRIPT.x = BYTE_AT(1);
    SCRIPT.y = BYTE_AT(2);
    wait_for_body(SELF_ WORLD_WAIT_MOVE);
}

void world_op_move_to_variables(WORLD) {
    SCRIPT.x = READ_VARIABLE(WORD_AT(1));
    SCRIPT.y = READ_VARIABLE(WORD_AT(3));
    wait_for_body(SELF_ WORLD_WAIT_MOVE);
}

static uint8_t offset_from(uint8_t from, int16_t offset, uint8_t lowest) {
    int16_t to = (int16_t)(from + offset);
    if (to > UINT8_MAX)
        return UINT8_MAX;
    return offset < 0 && to < (int16_t)lowest ? lowest : (uint8_t)to;
}

void world_op_move_by(WORLD) {
    const WorldBody *body = named_body(SELF);
    SCRIPT.x = offset_from(body->x, (int16_t)WORD_AT(1), 0);
    SCRIPT.y = offset_from(body->y, (int16_t)WORD_AT(3), 1);
    wait_for_body(SELF_ WORLD_WAIT_MOVE);
}

bool world_wait_push(WORLD) {
    WorldBody *body = world_body(SELF_ SCRIPT.body);
    if (body->remaining)
        return false;
    return world_wait_ticks(SELF) || !world_try_step(SELF_ body, PLAYER.direction);
}

void world_op_push(WORLD) {
    SCRIPT.count = BYTE_AT(1);
    wait_for_body(SELF_ WORLD_WAIT_PUSH);
}

void world_op_place(WORLD) {
    world_place_body(SELF_ named_body(SELF), BYTE_AT(1), BYTE_AT(2));
}

void world_op_place_at_variables(WORLD) {
    uint8_t x = READ_VARIABLE(WORD_AT(1));
    uint8_t y = READ_VARIABLE(WORD_AT(3));
    world_place_body(SELF_ named_body(SELF), x, y);
}

void world_op_place_by(WORLD) {
    WorldBody *body = named_body(SELF);
    world_place_body(SELF_ body, body->x + BYTE_AT(1), body->y + BYTE_AT(2));
}

void world_op_get_position(WORLD) {
    const WorldBody *body = named_body(SELF);
    WRITE_VARIABLE(WORD_AT(1), body->x);
    WRITE_VARIABLE(WORD_AT(3), body->y);
}

static void show_frame(WORLD_ WorldBody *body, uint8_t frame) {
    if (frame >= body->frames)
        frame = body->frames ? frame % body->frames : 0;
    body->frame = frame;
    body->flags &= (uint8_t)~WORLD_BODY_MIRRORED;
    STATE.changes |= WORLD_CHANGED_FRAMES;
}

static void face(WORLD_ uint8_t direction) {
    WorldBody *body = named_body(SELF);
    uint8_t frame = BYTE_AT(1);
    world_turn(SELF_ body, direction);
    if (!frame || body->movement != WORLD_STATIC)
        return;
    if (direction == WORLD_DOWN)
        frame = 0;
    else if (direction != WORLD_UP)
        frame += frame;
    show_frame(SELF_ body, frame);
    if (direction == WORLD_LEFT)
        body->flags |= WORLD_BODY_MIRRORED;
}

void world_op_face(WORLD) {
    face(SELF_ BYTE_AT(2));
}

void world_op_face_variable(WORLD) {
    uint8_t direction = READ_VARIABLE(WORD_AT(2));
    if (direction != WORLD_DOWN && direction != WORLD_LEFT && direction != WORLD_RIGHT)
        direction = WORLD_UP;
    face(SELF_ direction);
}

void world_op_get_direction(WORLD) {
    uint8_t direction = named_body(SELF)->direction;
    WRITE_VARIABLE(WORD_AT(1), direction);
}

void world_op_set_frame(WORLD) {
    show_frame(SELF_ named_body(SELF), BYTE_AT(1));
}

void world_op_set_frame_variable(WORLD) {
    uint8_t frame = READ_VARIABLE(WORD_AT(1));
    show_frame(SELF_ named_body(SELF), frame);
}

void world_op_set_pace(WORLD) {
    named_body(SELF)->pace = BYTE_AT(1);
}

void world_op_set_animation(WORLD) {
    named_body(SELF)->animation_mask = BYTE_AT(1);
}

void world_op_set_body_flag(WORLD) {
    WorldBody *body = named_body(SELF);
    if (BYTE_AT(2))
        body->flags |= BYTE_AT(1);
    else
        body->flags &= (uint8_t)~BYTE_AT(1);
    STATE.changes |= WORLD_MOVED_SPRITES;
}

bool world_wait_emote(WORLD) {
    bool is_over = world_wait_ticks(SELF);
    VIEW.emote_is_shown = !is_over;
    STATE.changes |= WORLD_CHANGED_EMOTE;
    return is_over;
}

void world_op_emote(WORLD) {
    VIEW.emote = BYTE_AT(1);
    STATE.news |= WORLD_NEW_EMOTE;
    SCRIPT.count = WORLD_EMOTE_TICKS;
    wait_for_body(SELF_ WORLD_WAIT_EMOTE);
}

void world_wear_sheet(WORLD) {
    const WorldSheet *sheet = (const WorldSheet *)ROM_AT(GAME.sheets) + STATE.player_sheet;
    uint8_t frames = sheet->frame_count;
    PLAYER.flags &= (uint8_t)~WORLD_BODY_DIRECTIONAL;
    if (frames == DIRECTIONS_ON_A_SHEET || frames == 2 * DIRECTIONS_ON_A_SHEET) {
        PLAYER.flags |= WORLD_BODY_DIRECTIONAL;
        frames = frames == DIRECTIONS_ON_A_SHEET ? 1 : 2;
    }
    PLAYER.frames = frames;
    PLAYER.frame = 0;
    STATE.news |= WORLD_NEW_PLAYER_SHEET;
    STATE.changes |= WORLD_CHANGED_PLAYER_FRAME;
}

void world_op_set_player_sheet(WORLD) {
    STATE.player_sheet = BYTE_AT(0);
    world_wear_sheet(SELF);
}

void world_op_hide_sprites(WORLD) {
    VIEW.sprites_are_hidden = BYTE_AT(0);
    STATE.changes |= WORLD_MOVED_VIEW;
}
