/* Going into a trial and coming out of it. trial.c has the round itself. */
#include "rules.h"

void world_op_trial(WORLD) {
    WorldFar terms;
    TAKE_FAR(terms, 3);
    const WorldTrialTerms *record = (const WorldTrialTerms *)ROM_AT(terms);
    const ArenaRule *end = record->rules.list + record->rules.count;
    memcpy(&TRIAL.terms, record, (size_t)((const uint8_t *)end - (const uint8_t *)record));
    REACH_TRIAL();
    world_start_trial(SELF);
    SCRIPT.wait = WORLD_WAIT_TRIAL;
    VIEW.window.x = 0;
    VIEW.window.y = ARENA_HEIGHT;
    VIEW.window_content = WORLD_WINDOW_PANEL;
    STATE.changes |= WORLD_MOVED_VIEW | WORLD_CHANGED_FADE;
    STATE.news |= WORLD_NEW_WINDOW;
}

void world_end_trial(WORLD_ bool is_passed) {
    if (!is_passed)
        world_op_jump(SELF);
    VIEW.window_content = WORLD_WINDOW_BOX;
    world_close_window(SELF);
    VIEW.sound = WORLD_SOUND_OFF;
    STATE.changes |= WORLD_CHANGED_FRAMES;
    STATE.news |= WORLD_NEW_PLAYER_SHEET | WORLD_NEW_SOUND;
}

bool world_wait_trial(WORLD) {
    REACH_TRIAL();
    uint8_t outcome = world_tick_trial(SELF);
    if (outcome == TRIAL_GOES_ON)
        return false;
    world_end_trial(SELF_ outcome == TRIAL_PASSED);
    return true;
}
