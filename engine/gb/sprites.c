/* Sprite pictures, and keeping them off the window. */
#include "cartridge.h"
#include "draw.h"

#include <stddef.h>
#include <string.h>

/* The hardware sprites, in order. An avatar in colour, the emote and each body have two. */
enum { AVATAR = 0, FIRST_MASK = 2, EMOTE = FIRST_MASK + SPRITES_A_LINE, FIRST_BODY = EMOTE + 2 };

_Static_assert(offsetof(WorldState, bodies) == 5 && sizeof(WorldBody) == 13 && FIRST_BODY == 14,
               "see place.s");
_Static_assert(FIRST_MASK == 2 && EMOTE == 12 && WORLD_SCREEN_WIDTH == 160, "see place.s");

enum { FRAME_BLOCKS = WORLD_FRAME_BYTES / VRAM_BLOCK_BYTES, TILES_A_FRAME = 4, NO_FRAME = 0xFF };

WorldSheet player_sheet;
WorldFar avatar_colors;
bool sprites_are_placed, sprites_are_covered;

static WorldLook looks[1 + WORLD_MAX_ACTORS];
static uint8_t streamed_frames[1 + WORLD_MAX_ACTORS]; /* what the slot of a streamed body holds */

static void load_frames(const WorldFar *tiles, uint8_t first, uint8_t slot, uint8_t count) {
    rom_seek(tiles, (uint16_t)first * WORLD_FRAME_BYTES);
    rom_to_vram(SPRITE_TILES + (uint16_t)slot * WORLD_FRAME_BYTES, count * FRAME_BLOCKS);
}

/* Returns once they are off the screen, so that their tiles can be written over. */
void sprites_clear(void) {
    memset(next_sprites, 0, sizeof next_sprites);
    sprites_are_placed = false;
    looks[WORLD_PLAYER].tiles.bank = 0;
    draw_commit_and_wait(COMMIT_SPRITES);
}

void sprites_load_player(void) {
    WorldLook *look = &looks[WORLD_PLAYER];
    rom_seek(&world_game.sheets, (uint16_t)world_state.player_sheet * sizeof(WorldSheet));
    rom_read(&player_sheet, sizeof player_sheet);
    if (!memcmp(&look->tiles, &player_sheet.tiles, sizeof(WorldFar)))
        return;
    memcpy(&look->tiles, &player_sheet.tiles, sizeof(WorldFar));
    look->streamed = player_sheet.frame_count > WORLD_PLAYER_SLOTS;
    streamed_frames[WORLD_PLAYER] = NO_FRAME;
    if (!look->streamed)
        load_frames(&look->tiles, 0, 0, player_sheet.frame_count);
}

void sprites_load_actors(void) {
    memset(&next_sprites[EMOTE], 0, (2 + WORLD_MAX_ACTORS) * 2 * sizeof(Sprite));
    sprites_are_placed = false;
    memset(streamed_frames, NO_FRAME, sizeof streamed_frames);
    for (uint8_t index = 0; index != world_state.scene.actor_count; index++) {
        WorldLook *look = &looks[index + 1];
        rom_seek(&world_state.scene.actors,
                 (uint16_t)index * sizeof(WorldActor) + offsetof(WorldActor, look));
        rom_read(look, sizeof *look);
        if (look->upload)
            load_frames(&look->tiles, 0, look->slot, look->upload);
    }
}

static void dress(Sprite *pair, uint8_t slot, uint8_t attributes) {
    uint8_t tile = (uint8_t)(slot * TILES_A_FRAME);
    if (attributes & SPRITE_MIRRORED)
        tile += 2;
    pair[0].tile = tile;
    pair[0].attributes = attributes;
    pair[1].tile = tile ^ 2;
    pair[1].attributes = attributes;
}

void sprites_load_avatar(void) {
    WorldFar parts[2];
    rom_seek(&VIEW.box.avatar, offsetof(WorldAvatar, sprite));
    rom_read(parts, sizeof parts);
    if (!parts[0].bank)
        return;
    /* An emote that ended in this tick is still on the screen, and has these tiles. */
    if (next_sprites[EMOTE].y | next_sprites[EMOTE + 1].y) {
        next_sprites[EMOTE].y = 0;
        next_sprites[EMOTE + 1].y = 0;
        draw_commit_and_wait(COMMIT_SPRITES);
    }
    memcpy(&avatar_colors, &parts[1], sizeof(WorldFar));
    load_frames(parts, 0, WORLD_EMOTE_SLOT, 1);
    dress(&next_sprites[AVATAR], WORLD_EMOTE_SLOT, world_state.scene.avatar_palette);
}

void sprites_show_avatar(void) {
    enum { INSIDE_X = 8 + 8, INSIDE_Y = 8 + 16 };
    uint8_t y = avatar_colors.bank ? VIEW.window.y + INSIDE_Y : 0;
    next_sprites[AVATAR].y = y;
    next_sprites[AVATAR + 1].y = y;
    next_sprites[AVATAR].x = INSIDE_X;
    next_sprites[AVATAR + 1].x = INSIDE_X + 8;
}

void sprites_load_emote(void) {
    load_frames(&world_game.emotes, VIEW.emote, WORLD_EMOTE_SLOT, 1);
    dress(&next_sprites[EMOTE], WORLD_EMOTE_SLOT, world_state.scene.emote_palette);
}

static uint8_t frame_of(const WorldBody *body) {
    uint8_t frame = body->frame;
    if (!(body->flags & WORLD_BODY_DIRECTIONAL) || body->direction == WORLD_DOWN)
        return frame;
    frame += body->frames;
    return body->direction == WORLD_UP ? frame : frame + body->frames;
}

static bool is_mirrored(const WorldBody *body) {
    if (body->flags & WORLD_BODY_DIRECTIONAL)
        return body->direction == WORLD_LEFT;
    return body->flags & WORLD_BODY_MIRRORED;
}

static void stream_frame(uint8_t index, uint8_t frame) {
    if (streamed_frames[index] == frame)
        return;
    streamed_frames[index] = frame;
    load_frames(&looks[index].tiles, frame, looks[index].slot, 1);
}

void sprites_show_frames(uint8_t bodies) {
    const WorldBody *body = world_state.bodies;
    const WorldLook *look = looks;
    Sprite *pair = &next_sprites[FIRST_BODY];
    for (uint8_t index = 0; index != bodies; index++, body++, look++, pair += 2) {
        uint8_t frame = frame_of(body);
        if (look->streamed) {
            stream_frame(index, frame);
            frame = 0;
        }
        dress(pair, look->slot + frame, is_mirrored(body) ? look->palette | SPRITE_MIRRORED : look->palette);
    }
}

void sprites_show_emote(void) {
    static const uint8_t hop[] = {0, 2, 4, 5, 6, 6, 5, 4, 3, 1};
    const WorldBody *body = &world_state.bodies[world_state.script.body];
    uint8_t age = WORLD_EMOTE_TICKS - 1 - (uint8_t)world_state.script.count;
    int16_t x = (int16_t)body->pixel_x - (int16_t)next_scroll_x + 16;
    int16_t y = (int16_t)body->pixel_y - (int16_t)next_scroll_y - 8;
    if (age < sizeof hop)
        y -= (int16_t)hop[age];
    if (!VIEW.emote_is_shown || (body->flags & WORLD_BODY_OFF_MAP) || (uint16_t)(x | y) > UINT8_MAX)
        y = 0;
    next_sprites[EMOTE].y = (uint8_t)y;
    next_sprites[EMOTE + 1].y = (uint8_t)y;
    next_sprites[EMOTE].x = (uint8_t)(x - 8);
    next_sprites[EMOTE + 1].x = (uint8_t)x;
}

/* A window as wide as the screen has masks along its top, which cut off a body at its edge. Any other sprite
 * that reaches into the window is hidden. A sprite's x and y are where it ends on the screen. */
static void cover_sprites(void) {
    uint8_t left = VIEW.window.x;
    uint8_t lowest_end = VIEW.window.y;
    if (!left)
        lowest_end += SPRITE_HEIGHT;
    if (world_state.changes & WORLD_MOVED_VIEW)
        place_masks(left ? 0 : lowest_end);
    if (hide_sprites_past((uint8_t)(world_state.scene.actor_count + 2), (uint16_t)lowest_end << 8 | left))
        sprites_are_covered = true;
}

/* GB Studio hides a body whose top left corner is inside the window, and draws any other over it. */
static void hide_bodies_inside(void) {
    uint8_t top = VIEW.window.y + SPRITE_HEIGHT;
    Sprite *pair = &next_sprites[EMOTE];
    for (uint8_t count = world_state.scene.actor_count + 2; count; count--, pair += 2) {
        if (pair->y >= top && pair[1].x >= (uint8_t)(VIEW.window.x + 16)) {
            pair[0].y = 0;
            pair[1].y = 0;
            sprites_are_covered = true;
        }
    }
}

/* The hardware itself draws every sprite over the window. */
void sprites_clip_to_window(void) {
    if (!(next_lcdc & LCDC_WINDOW)) {
        if (next_sprites[FIRST_MASK].y)
            place_masks(0);
    } else if (world_game.flags & WORLD_GAME_BOX_COVERS_SPRITES) {
        cover_sprites();
    } else {
        hide_bodies_inside();
    }
}
