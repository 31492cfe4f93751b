/* The camera, fades, the overlay, and requests for sound. */
#include "rules.h"

enum {
    CAMERA_LEAD_X = WORLD_SCREEN_WIDTH / 2 - 8,
    CAMERA_LEAD_Y = WORLD_SCREEN_HEIGHT / 2 - 8,
    BEFORE_THE_MAP = 128 /* a position from here on got there by going below zero */
};

/* Indexed by speed, for things that move when the clock has none of these bits. */
static const uint8_t camera_beats[] = {0, 0, 1, 3, 7, 15};
static const uint8_t window_beats[] = {0, 0, 0, 1, 3, 7};

static uint8_t camera_for(uint8_t pixel, uint8_t lead, uint8_t spare_tiles) {
    if (pixel < lead)
        return 0;
    uint8_t limit = (uint8_t)(spare_tiles * 8);
    pixel -= lead;
    return pixel < limit ? pixel : limit;
}

static uint8_t nearest_pixel(uint8_t tile) {
    if (tile >= BEFORE_THE_MAP)
        return 0;
    return tile >= WORLD_MAP_TILES ? UINT8_MAX : (uint8_t)(tile * 8);
}

static void aim_at_player(WORLD_ WorldPoint *camera) {
    uint8_t x = PLAYER.pixel_x;
    uint8_t y = PLAYER.pixel_y;
    if (PLAYER.flags & WORLD_BODY_OFF_MAP) {
        x = nearest_pixel(PLAYER.x);
        y = nearest_pixel(PLAYER.y);
    }
    camera->x = camera_for(x, CAMERA_LEAD_X, STATE.scene.width - WORLD_SCREEN_COLUMNS);
    camera->y = camera_for(y, CAMERA_LEAD_Y, STATE.scene.height - WORLD_SCREEN_ROWS);
}

void world_follow_player(WORLD) {
    if (VIEW.camera_is_free)
        return;
    uint8_t x = VIEW.camera.x;
    uint8_t y = VIEW.camera.y;
    aim_at_player(SELF_ & VIEW.camera);
    if (x != VIEW.camera.x || y != VIEW.camera.y)
        STATE.changes |= WORLD_MOVED_VIEW;
}

static uint8_t towards(uint8_t from, uint8_t to) {
    if (from < to)
        return from + 1;
    return from == to ? from : from - 1;
}

/* Moves a point a pixel towards script.x and script.y, or all the way at speed 0. These are macros because
 * SDCC is slow through a pointer, and a sliding box needs them twice a frame. */
#define GLIDE_AXIS(point, axis)                                                                              \
    if ((point).axis != SCRIPT.axis)                                                                         \
    (point).axis = SCRIPT.speed ? towards((point).axis, SCRIPT.axis) : SCRIPT.axis
#define HAS_ARRIVED(point) ((point).x == SCRIPT.x && (point).y == SCRIPT.y)

static void glide_camera(WORLD) {
    GLIDE_AXIS(VIEW.camera, x);
    GLIDE_AXIS(VIEW.camera, y);
    STATE.changes |= WORLD_MOVED_VIEW;
}

static void glide_window(WORLD) {
    GLIDE_AXIS(VIEW.window, x);
    GLIDE_AXIS(VIEW.window, y);
    STATE.changes |= WORLD_MOVED_VIEW;
}

/* script.count says whether the camera locks when it gets there. */
bool world_wait_camera(WORLD) {
    if (!(STATE.clock & camera_beats[SCRIPT.speed]))
        glide_camera(SELF);
    if (!HAS_ARRIVED(VIEW.camera))
        return false;
    if (SCRIPT.count) {
        VIEW.camera_is_free = false;
        world_follow_player(SELF);
    }
    return true;
}

static void start_camera(WORLD_ bool locks) {
    VIEW.camera_is_free = true;
    SCRIPT.count = locks;
    SCRIPT.wait = WORLD_WAIT_CAMERA;
}

/* An input script may run in a smaller scene than it was written for. */
void world_op_camera_to(WORLD) {
    SCRIPT.speed = BYTE_AT(0);
    SCRIPT.x = camera_for(BYTE_AT(1), 0, STATE.scene.width - WORLD_SCREEN_COLUMNS);
    SCRIPT.y = camera_for(BYTE_AT(2), 0, STATE.scene.height - WORLD_SCREEN_ROWS);
    start_camera(SELF_ false);
}

void world_op_camera_lock(WORLD) {
    WorldPoint aim;
    aim_at_player(SELF_ & aim);
    SCRIPT.speed = BYTE_AT(0);
    SCRIPT.x = aim.x;
    SCRIPT.y = aim.y;
    start_camera(SELF_ true);
}

bool world_wait_shake(WORLD) {
    static const uint8_t jitter[] = {4, 0, 5, 1, 3, 0, 5, 2};
    bool is_over = world_wait_ticks(SELF);
    VIEW.shake = is_over ? 0 : jitter[SCRIPT.count & 7];
    STATE.changes |= WORLD_MOVED_VIEW;
    return is_over;
}

void world_op_shake(WORLD) {
    SCRIPT.count = WORD_AT(0);
    SCRIPT.wait = WORLD_WAIT_SHAKE;
}

/* A fade always takes its full time. One to white goes on from what is on the screen. */
void world_start_fade(WORLD_ uint8_t target, uint8_t speed) {
    static const uint8_t periods[] = {2, 2, 4, 8, 16, 32, 64};
    if (target != WORLD_WHITE) {
        VIEW.fade.level = WORLD_WHITE;
        STATE.changes |= WORLD_CHANGED_FADE;
    }
    VIEW.fade.target = target;
    VIEW.fade.period = periods[speed];
    VIEW.fade.left = VIEW.fade.period + 1;
    VIEW.fade.steps = WORLD_FADE_LEVELS - 1;
}

void world_advance_fade(WORLD) {
    if (--VIEW.fade.left)
        return;
    VIEW.fade.left = VIEW.fade.period;
    VIEW.fade.steps--;
    VIEW.fade.level = towards(VIEW.fade.level, VIEW.fade.target);
    STATE.changes |= WORLD_CHANGED_FADE;
}

void world_op_fade(WORLD) {
    world_start_fade(SELF_ BYTE_AT(0), BYTE_AT(1));
    SCRIPT.wait = WORLD_WAIT_FADE;
}

void world_close_window(WORLD) {
    VIEW.window.x = 0;
    VIEW.window.y = WORLD_SCREEN_HEIGHT;
    STATE.changes |= WORLD_MOVED_VIEW;
}

bool world_slide_window(WORLD) {
    if (!(STATE.clock & window_beats[SCRIPT.speed]))
        glide_window(SELF);
    if (SCRIPT.speed == 1)
        glide_window(SELF);
    return HAS_ARRIVED(VIEW.window);
}

static void fill_window(WORLD_ uint8_t content) {
    if (VIEW.window_content == content)
        return;
    VIEW.window_content = content;
    STATE.news |= WORLD_NEW_WINDOW;
}

void world_op_overlay_show(WORLD) {
    VIEW.window.x = BYTE_AT(1);
    VIEW.window.y = BYTE_AT(2);
    STATE.changes |= WORLD_MOVED_VIEW;
    fill_window(SELF_ BYTE_AT(0));
}

void world_op_overlay_hide(WORLD) {
    world_close_window(SELF);
}

void world_op_overlay_to(WORLD) {
    if (VIEW.window_content == WORLD_WINDOW_BOX)
        fill_window(SELF_ WORLD_WINDOW_WHITE);
    SCRIPT.speed = BYTE_AT(0);
    SCRIPT.x = BYTE_AT(1);
    SCRIPT.y = BYTE_AT(2);
    SCRIPT.wait = WORLD_WAIT_OVERLAY;
}

void world_op_play_music(WORLD) {
    TAKE_FAR(VIEW.song, 0);
    VIEW.song_repeats = BYTE_AT(3);
    STATE.news |= WORLD_NEW_SONG;
}

void world_op_stop_music(WORLD) {
    STATE.news = (STATE.news & (uint8_t)~WORLD_NEW_SONG) | WORLD_NEW_SILENCE;
}

void world_op_sound(WORLD) {
    VIEW.sound = BYTE_AT(0);
    VIEW.sound_pitch = WORD_AT(1);
    STATE.news |= WORLD_NEW_SOUND;
}
