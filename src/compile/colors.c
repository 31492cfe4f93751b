/* Game Boy Color palettes. Each set is stored once for each level of a fade. */
#include "compile/compiler.h"

#include <string.h>

enum {
    SHADES = 4,
    BACKGROUND_PALETTES = WORLD_BACKGROUND_COLOR_BYTES / WORLD_PALETTE_BYTES,
    ACTOR_PALETTES = WORLD_ACTOR_COLOR_BYTES / WORLD_PALETTE_BYTES
};

/* By colour number, where 0 is clear. */
static GbsPalette for_sprites(const GbsPalette *by_shade) {
    return (GbsPalette){{0, by_shade->colors[0], by_shade->colors[1], by_shade->colors[3]}};
}

static GbsPalette sheet_palette(const GbsProject *project, const GbsAsset *sheet) {
    return for_sprites(sheet->palette ? sheet->palette : gbs_usual_palette(project));
}

static int channel(uint32_t color, int index) {
    return (int)(color >> (16 - 8 * index) & 0xFF);
}

static unsigned hardware_color(uint32_t color, uint32_t white, int level) {
    unsigned parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = (channel(color, i) * (WORLD_WHITE - level) + channel(white, i) * level) / WORLD_WHITE / 8;
    return parts[0] | parts[1] << 5 | MAX(parts[2], 1) << 10;
}

static const Label *share_fades(Compiler *compiler, const GbsPalette *palettes, int count) {
    if (!compiler->has_color)
        return NULL;
    uint32_t white = gbs_usual_palette(compiler->project)->colors[0];
    uint8_t bytes[WORLD_FADE_LEVELS * WORLD_BACKGROUND_COLOR_BYTES];
    size_t size = 0;
    for (int level = 0; level < WORLD_FADE_LEVELS; level++) {
        for (int i = 0; i < count * SHADES; i++) {
            unsigned color = hardware_color(palettes[i / SHADES].colors[i % SHADES], white, level);
            bytes[size++] = (uint8_t)color;
            bytes[size++] = (uint8_t)(color >> 8);
        }
    }
    return linker_share(compiler->linker, NULL, bytes, size);
}

const Label *compile_sheet_colors(Compiler *compiler, const GbsAsset *sheet) {
    GbsPalette palette = sheet_palette(compiler->project, sheet);
    return share_fades(compiler, &palette, 1);
}

const Label *compile_sprite_colors(Compiler *compiler, const GbsPalette *const *wanted, int count) {
    GbsPalette palettes[ACTOR_PALETTES] = {0};
    for (int i = 0; i < count; i++)
        palettes[i] = for_sprites(wanted[i] ? wanted[i] : gbs_usual_palette(compiler->project));
    return share_fades(compiler, palettes, ACTOR_PALETTES);
}

static int distance(const GbsPalette *left, const GbsPalette *right) {
    int sum = 0;
    for (int i = 0; i < SHADES * 3; i++) {
        int gap = channel(left->colors[i / 3], i % 3) - channel(right->colors[i / 3], i % 3);
        sum += gap * gap;
    }
    return sum;
}

static int nearest(const GbsPalette *palettes, int count, const GbsPalette *wanted, int skipped) {
    int best = -1;
    for (int i = 0; i < count; i++)
        if (i != skipped && (best < 0 || distance(&palettes[i], wanted) < distance(&palettes[best], wanted)))
            best = i;
    return best;
}

/* Leaves out, one at a time, the palette that is most like another. The last goes first in a tie. */
static int reduce(GbsPalette *palettes, int count) {
    while (count > 1) {
        int spare = 0;
        int least = INT_MAX;
        for (int i = 0; i < count; i++) {
            int gap = distance(&palettes[i], &palettes[nearest(palettes, count, &palettes[i], i)]);
            if (gap <= least) {
                least = gap;
                spare = i;
            }
        }
        if (least && count <= ACTOR_PALETTES)
            break;
        count--;
        memmove(&palettes[spare], &palettes[spare + 1], (size_t)(count - spare) * sizeof *palettes);
    }
    return count;
}

/* Sprite palette 0 is the player's, whose sheet can change. Actors and the emote share the rest. */
static void choose_sprite_palettes(Compiler *compiler, const CompiledScene *scene, SceneColors *colors) {
    GbsPalette wanted[WORLD_MAX_ACTORS];
    GbsPalette chosen[WORLD_MAX_ACTORS] = {0};
    for (int i = 0; i < scene->actor_count; i++)
        chosen[i] = wanted[i] = sheet_palette(compiler->project, sheet_of_actor(scene->actors[i]));
    int count = reduce(chosen, scene->actor_count);
    GbsPalette emote = for_sprites(gbs_ui_palette(compiler->project));
    for (int i = 0; i < scene->actor_count; i++)
        colors->actor_palettes[i] = (uint8_t)(1 + nearest(chosen, count, &wanted[i], -1));
    if (count < ACTOR_PALETTES) {
        chosen[count] = emote;
        colors->emote_palette = colors->avatar_palette = (uint8_t)(1 + count);
    } else {
        colors->emote_palette = (uint8_t)(1 + nearest(chosen, count, &emote, -1));
    }
    colors->actors = share_fades(compiler, chosen, ACTOR_PALETTES);
}

SceneColors compile_scene_colors(Compiler *compiler, const CompiledScene *scene) {
    SceneColors colors = {0};
    if (!compiler->has_color)
        return colors;
    const GbsScene *source = scene->scene;
    const GbsPalette *first = source->palette_count ? source->palettes : gbs_usual_palette(compiler->project);
    GbsPalette palettes[BACKGROUND_PALETTES];
    for (int i = 0; i < WORLD_UI_PALETTE; i++)
        palettes[i] = i < source->palette_count ? source->palettes[i] : *first;
    palettes[WORLD_UI_PALETTE] = *gbs_ui_palette(compiler->project);
    colors.background = share_fades(compiler, palettes, BACKGROUND_PALETTES);
    choose_sprite_palettes(compiler, scene, &colors);
    return colors;
}
