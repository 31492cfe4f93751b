/* Turns what a tick changed into work for the screen and the speaker. */
#include "draw.h"
#include "cartridge.h"
#include "sound.h"

enum { HALF_OF_THE_TILES = 128, TILES_A_COPY = 64 };

/* One pixel further right, WX would be 166, at which a monochrome Game Boy spreads the window over the
 * whole screen. */
enum { LAST_WINDOW_X = WORLD_SCREEN_WIDTH - 2 };

bool draws_in_color;

static bool shows_trial;
static uint8_t commit; /* what this tick has changed */

uint16_t tile_address(uint8_t tile) {
    return (tile < HALF_OF_THE_TILES ? LOW_TILES : SPRITE_TILES) + (uint16_t)tile * TILE_BYTES;
}

void draw_commit_and_wait(uint8_t parts) {
    frame_commit |= parts;
    while (frame_commit)
        continue;
}

void draw_start(void) {
    draws_in_color = is_color_console && (world_game.flags & WORLD_GAME_COLOR);
    if (draws_in_color && (world_game.flags & WORLD_GAME_FAST_CPU))
        frame_double_speed();
    sound_start();
    frame_start();
    window_start();
}

static void load_map(const WorldFar *map) {
    uint16_t to = BACKGROUND_MAP;
    uint8_t blocks = world_state.scene.map_stride / VRAM_BLOCK_BYTES;
    rom_seek(map, 0);
    for (uint8_t rows = world_state.scene.height; rows; rows--, to += MAP_ROW_BYTES)
        rom_to_vram(to, blocks);
}

static void load_scene(void) {
    uint8_t left = world_state.scene.tile_count;
    rom_seek(&world_state.scene.tiles, 0);
    for (uint8_t tile = 0; left; tile += TILES_A_COPY) {
        uint8_t count = left < TILES_A_COPY ? left : TILES_A_COPY;
        rom_to_vram(tile_address(tile), count * TILE_BLOCKS);
        left -= count;
    }
    load_map(&world_state.scene.map);
    if (draws_in_color) {
        VBK = 1;
        load_map(&world_state.scene.attributes);
        VBK = 0;
    }
    sprites_load_actors();
}

void draw_moving_tiles(void) {
    uint8_t count = world_state.scene.moving_count;
    uint8_t frame = (uint8_t)(world_state.clock / WORLD_TILE_TICKS) % WORLD_TILE_FRAMES;
    uint16_t first = frame ? world_state.scene.tile_count : 0;
    if (shows_trial)
        return;
    for (; frame > 1; frame--)
        first += count;
    rom_seek(&world_state.scene.tiles, first * TILE_BYTES);
    rom_to_vram(LOW_TILES, count * TILE_BLOCKS);
}

static uint8_t show_fade(void) {
    /* Sprite colours 1, 2 and 3 are shades 0, 1 and 3. */
    static const uint8_t background_shades[] = {0xE4, 0x94, 0x50, 0x40, 0x00};
    static const uint8_t sprite_shades[] = {0xD0, 0x90, 0x40, 0x40, 0x00};
    uint8_t level = VIEW.fade.level;
    next_background_shades = background_shades[level];
    next_sprite_shades = sprite_shades[level];
    if (!draws_in_color)
        return COMMIT_SHADES;
    rom_seek(&world_state.scene.background_colors, (uint16_t)level * sizeof next_colors.background);
    rom_read(next_colors.background, sizeof next_colors.background);
    rom_seek(&player_sheet.colors, (uint16_t)level * sizeof next_colors.player);
    rom_read(next_colors.player, sizeof next_colors.player);
    rom_seek(shows_trial ? &world_trial.terms.colors : &world_state.scene.actor_colors,
             (uint16_t)level * sizeof next_colors.actors);
    rom_read(next_colors.actors, sizeof next_colors.actors);
    if (avatar_colors.bank) {
        rom_seek(&avatar_colors, (uint16_t)level * WORLD_PALETTE_BYTES);
        rom_read(next_colors.actors +
                     (uint8_t)((uint8_t)(world_state.scene.avatar_palette - 1) * WORLD_PALETTE_BYTES),
                 WORLD_PALETTE_BYTES);
    }
    return COMMIT_SHADES | COMMIT_COLORS;
}

static bool window_may_uncover(void) {
    return VIEW.window.y > next_window_y || (uint8_t)(VIEW.window.x + WINDOW_X_BIAS) != next_window_x;
}

static void show_view(void) {
    uint8_t scroll_x = VIEW.camera.x + VIEW.shake;
    if (scroll_x != next_scroll_x || VIEW.camera.y != next_scroll_y ||
        (sprites_are_covered && window_may_uncover()))
        sprites_are_placed = false;
    uint8_t lcdc = LCDC_ON | LCDC_HIGH_WINDOW_MAP | LCDC_TALL_SPRITES | LCDC_BACKGROUND;
    if (!VIEW.sprites_are_hidden || shows_trial)
        lcdc |= LCDC_SPRITES;
    if (VIEW.window.y < WORLD_SCREEN_HEIGHT && VIEW.window.x <= LAST_WINDOW_X) {
        lcdc |= LCDC_WINDOW;
        next_window_x = VIEW.window.x + WINDOW_X_BIAS;
    }
    next_lcdc = lcdc;
    next_scroll_y = VIEW.camera.y;
    next_scroll_x = scroll_x;
    next_window_y = VIEW.window.y;
}

static void show_bodies(void) {
    if (world_state.changes & WORLD_CHANGED_FRAMES)
        sprites_show_frames(world_state.scene.actor_count + 1);
    else if (world_state.changes & WORLD_CHANGED_PLAYER_FRAME)
        sprites_show_frames(1);
    if (!sprites_are_placed || (world_state.changes & WORLD_MOVED_SPRITES)) {
        place_sprites(world_state.scene.actor_count + 1);
        sprites_are_placed = true;
        sprites_are_covered = false;
    } else if (world_state.changes & WORLD_MOVED_PLAYER) {
        place_sprites(1);
    }
    if (world_state.changes & WORLD_CHANGED_EMOTE)
        sprites_show_emote();
    sprites_clip_to_window();
    if (avatar_colors.bank)
        sprites_show_avatar();
    commit |= COMMIT_SPRITES;
}

static void enter_trial(void) {
    shows_trial = true;
    next_lcdc &= (uint8_t)~LCDC_WINDOW; /* an overlay would show the panel being drawn */
    frame_commit |= COMMIT_REGISTERS;
    sprites_clear();
    trial_load();
}

/* The player's tiles come back with WORLD_NEW_PLAYER_SHEET. */
static void leave_trial(void) {
    shows_trial = false;
    sprites_clear();
    sprites_load_actors();
}

/* Its tiles and its palette go back to the emote. */
static void drop_avatar(void) {
    avatar_colors.bank = 0;
    sprites_show_avatar();
    commit |= show_fade();
}

/* New contents must not show where the old ones were. So a window that is on the screen moves first, and is
 * then drawn from the top of a frame, faster than the LCD shows it. */
static void open_window(void) {
    if ((next_lcdc & LCDC_WINDOW) &&
        (next_window_y != VIEW.window.y || next_window_x != (uint8_t)(VIEW.window.x + WINDOW_X_BIAS))) {
        show_view();
        show_bodies();
        draw_commit_and_wait(commit | COMMIT_REGISTERS);
    }
    window_draw();
    if (world_state.scene.avatar_palette && draws_in_color && VIEW.box.stage && VIEW.box.avatar.bank) {
        sprites_load_avatar();
        commit |= show_fade();
    }
}

static void draw_news(void) {
    if (world_state.news & WORLD_NEW_SOUND)
        sound_play_effect(VIEW.sound, VIEW.sound_pitch);
    if (world_state.news & WORLD_NEW_SILENCE)
        music_stop();
    if (world_state.news & WORLD_NEW_SONG)
        sound_play_song(&VIEW.song, VIEW.song_repeats);
    if (VIEW.window_content == WORLD_WINDOW_PANEL) {
        if (world_state.news & WORLD_NEW_WINDOW)
            enter_trial();
        return;
    }
    if (shows_trial)
        leave_trial();
    /* A fade's last step comes in the same tick as the next scene, and has to be seen before any tile
     * changes. */
    if (world_state.news & WORLD_NEW_SCENE)
        draw_commit_and_wait(show_fade());
    if (world_state.news & WORLD_NEW_PLAYER_SHEET) {
        sprites_load_player();
        commit |= show_fade();
    }
    if (world_state.news & WORLD_NEW_SCENE)
        load_scene();
    if (world_state.news & WORLD_NEW_EMOTE)
        sprites_load_emote();
    if (world_state.news & WORLD_NEW_WINDOW)
        open_window();
    if (world_state.news & WORLD_NEW_CURSOR)
        window_draw_cursor();
}

void draw_changes(void) {
    commit = 0;
    if (avatar_colors.bank && (!VIEW.box.stage || (world_state.news & WORLD_NEW_WINDOW)))
        drop_avatar();
    if (world_state.news)
        draw_news();
    if (world_state.changes & WORLD_CHANGED_LETTERS)
        window_draw_letters();
    if (world_state.changes & WORLD_CHANGED_FADE)
        commit |= show_fade();
    if (world_state.changes & WORLD_MOVED_VIEW) {
        show_view();
        commit |= COMMIT_REGISTERS;
    }
    if (shows_trial) {
        if (world_state.changes & (WORLD_MOVED_SPRITES | WORLD_MOVED_VIEW))
            trial_draw();
    } else if (world_state.changes & (uint8_t) ~(WORLD_CHANGED_LETTERS | WORLD_CHANGED_FADE)) {
        show_bodies();
    }
    frame_commit |= commit;
}
