/* One frame of the game, and what the player may do in it. Read this file first. */
#include <stddef.h>

#include "rules.h"

enum { FIRST_RANDOM = 0x2A6D, BOOT_FADE_SPEED = 2, ANIMATION_BEAT = 7, WANDER_BEAT = 63 };

void world_boot(WORLD) {
    memset(&STATE, 0, offsetof(WorldState, variables) + GAME.variable_count);
    STATE.script_random = FIRST_RANDOM;
    STATE.has_save = world_save_is_valid(SELF);
    PLAYER.pace = GAME.pace;
    PLAYER.animation_mask = GAME.animation_mask;
    VIEW.box.speed_in = 1;
    VIEW.box.speed_out = 1;
    VIEW.box.letter_speed = 1;
    VIEW.fade.level = WORLD_WHITE;
    memcpy(&STATE.destination, &GAME.start, sizeof(WorldPlace));
    SCRIPT.speed = BOOT_FADE_SPEED;
    STATE.phase = WORLD_LEAVING;
}

void world_start_talk(WORLD_ uint8_t body) {
    WorldBody *actor = world_body(SELF_ body);
    if (actor->movement != WORLD_STATIC) {
        /* Down and up, and left and right, are mirror images as bits. */
        static const uint8_t opposite[] = {0, WORLD_UP, WORLD_RIGHT, 0, WORLD_LEFT, 0, 0, 0, WORLD_DOWN};
        world_turn(SELF_ actor, opposite[PLAYER.direction]);
    }
    const WorldActor *record = (const WorldActor *)ROM_AT(STATE.scene.actors) + (uint8_t)(body - 1);
    COPY_FAR(SCRIPT.next, record->script);
}

uint8_t world_trigger_at(WORLD_ uint8_t x, uint8_t y) {
    const WorldTrigger *trigger = (const WorldTrigger *)ROM_AT(STATE.scene.triggers);
    for (uint8_t passed = 0; passed != STATE.scene.trigger_count; passed++, trigger++)
        if (x >= trigger->left && x <= trigger->right && y >= trigger->top && y <= trigger->bottom)
            return passed + 1;
    return 0;
}

/* A direction that is held when the script ends will count as a change. */
static void carry_on_walking(WORLD) {
    STATE.input.tried &= WORLD_BUTTONS_ACTION;
}

void world_start_trigger(WORLD_ uint8_t trigger) {
    const WorldTrigger *record = (const WorldTrigger *)ROM_AT(STATE.scene.triggers) + (uint8_t)(trigger - 1);
    COPY_FAR(SCRIPT.next, record->script);
    carry_on_walking(SELF);
}

void world_start_input_script(WORLD_ uint8_t buttons) {
    const WorldFar *script = STATE.input_scripts;
    buttons &= STATE.bound_buttons;
    if (!buttons)
        return;
    for (; !(buttons & 1); buttons >>= 1)
        script++;
    COPY_FAR(SCRIPT.next, *script);
}

void world_start_timer_script(WORLD) {
    COPY_FAR(SCRIPT.next, STATE.timer.script);
    STATE.timer.left = STATE.timer.period;
    carry_on_walking(SELF);
}

static void walk(WORLD) {
    uint8_t held = STATE.input.held;
    uint8_t direction;
    if (held & WORLD_BUTTON_LEFT)
        direction = WORLD_LEFT;
    else if (held & WORLD_BUTTON_RIGHT)
        direction = WORLD_RIGHT;
    else if (held & WORLD_BUTTON_UP)
        direction = WORLD_UP;
    else if (held & WORLD_BUTTON_DOWN)
        direction = WORLD_DOWN;
    else
        return;
    if (world_try_step(SELF_ & PLAYER, direction))
        STATE.input.tried = 0;
}

static bool talk(WORLD) {
    uint8_t body = world_body_ahead(SELF);
    if (body == WORLD_PLAYER)
        return false;
    world_start_talk(SELF_ body);
    world_run_script(SELF);
    return true;
}

/* A press of A during a script is no request to talk, but any other change is acted on when it ends. */
static void read_input(WORLD) {
    if (STATE.input.held == STATE.input.tried && STATE.input.held == STATE.input.seen)
        return;
    uint8_t fresh = STATE.input.held & (uint8_t)~STATE.input.seen;
    bool has_changed = STATE.input.held != STATE.input.tried;
    STATE.input.seen = STATE.input.held;
    STATE.input.tried = STATE.input.held;
    if (has_changed && (STATE.input.held & STATE.bound_buttons)) {
        world_start_input_script(SELF_ STATE.input.held);
        world_run_script(SELF);
    } else if (!((fresh & WORLD_BUTTON_A) && talk(SELF)) && has_changed) {
        walk(SELF);
    }
}

static void check_triggers(WORLD) {
    STATE.trigger_is_due = false;
    uint8_t trigger = world_trigger_at(SELF_ PLAYER.x, PLAYER.y);
    if (trigger) {
        world_start_trigger(SELF_ trigger);
        world_run_script(SELF);
    }
}

static void count_timer(WORLD) {
    if (SCRIPT.next.bank || VIEW.fade.steps)
        return;
    if (STATE.timer.left)
        STATE.timer.left--;
    if (!STATE.timer.left && !PLAYER.remaining) {
        world_start_timer_script(SELF);
        world_run_script(SELF);
    }
}

/* A tick that no script had at its start. A script that ends at once does not interrupt a walk. */
static void play(WORLD) {
    if (STATE.trigger_is_due && !PLAYER.remaining)
        check_triggers(SELF);
    if (STATE.timer.script.bank)
        count_timer(SELF);
    if (PLAYER.remaining)
        return;
    if (SCRIPT.next.bank | VIEW.fade.steps | STATE.input.is_locked)
        STATE.input.seen = STATE.input.held;
    else
        read_input(SELF);
}

static void change_scene(WORLD) {
    if (STATE.phase == WORLD_LOADING) {
        if (STATE.clock == WORLD_LOAD_TICKS)
            world_begin_scene(SELF);
    } else if (!VIEW.fade.steps) {
        world_load_scene(SELF);
    }
}

static void take_buttons(WORLD_ uint8_t buttons) {
    STATE.input.pressed = buttons & (uint8_t)~STATE.input.held;
    STATE.input.held = buttons;
    if (STATE.input.pressed)
        STATE.script_random = world_next_random(STATE.script_random);
}

void world_tick(WORLD_ uint8_t buttons) {
    STATE.changes = 0;
    STATE.news = 0;
    STATE.clock++;
    STATE.input.pressed = 0;
    if (buttons != STATE.input.held)
        take_buttons(SELF_ buttons);
    if (VIEW.fade.steps)
        world_advance_fade(SELF);

    if (STATE.phase != WORLD_PLAYING) {
        change_scene(SELF);
    } else {
        if (STATE.input.is_locked && !(STATE.input.held & WORLD_BUTTONS_ACTION))
            STATE.input.is_locked = false;
        if (SCRIPT.next.bank) {
            STATE.input.seen = STATE.input.held;
            world_run_script(SELF);
        } else {
            play(SELF);
        }
    }

    if (!(STATE.clock & ANIMATION_BEAT)) {
        if (!(STATE.clock & WANDER_BEAT) && !SCRIPT.next.bank && STATE.phase == WORLD_PLAYING)
            world_wander(SELF);
        world_animate(SELF);
    }
    if (PLAYER.remaining)
        world_move_player(SELF);
    if (STATE.actors_move)
        world_move_actors(SELF);
}
