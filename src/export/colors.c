/* Palettes. In version 4 a sprite sheet names one of a scene's eight sprite palettes by number, so the sheets
 * that share a scene need different numbers. That is a graph colouring, done here greedily: the sheets in the
 * most scenes choose first. Where two still clash, one is written again with another number. The player has
 * the first palette, and emotes the last. */
#include "export/exporter.h"

#include "gbs/model/store.h"
#include "gbs/write/write.h"

enum { PLAYER_SLOT = 0, EMOTE_SLOT = EXPORT_PALETTES - 1, UI_SLOT = EXPORT_PALETTES - 1, NO_SLOT = -1 };

static const GbsPalette *palette_of(const Exporter *exporter, const GbsAsset *sheet) {
    return sheet && sheet->palette ? sheet->palette : gbs_usual_palette(exporter->project);
}

static json_t *new_palette_id(Exporter *exporter, const GbsPalette *palette, const char *name) {
    json_t *colors = gbs_palette_to_json(palette);
    g_autofree char *key = json_dumps(colors, JSON_COMPACT);
    if (!json_object_get(exporter->palettes, key)) {
        const char *id = export_new_id(exporter);
        g_autofree char *own_name = gbs_unique_name(exporter->palette_names, name, " ");
        json_object_set_new(exporter->palettes, key, json_string(id));
        export_resource(exporter, export_path(exporter, "project/palettes", own_name), "palette",
                        json_pack("{s:s,s:s,s:O}", "id", id, "name", own_name, "colors", colors));
    }
    json_decref(colors);
    return json_incref(json_object_get(exporter->palettes, key));
}

json_t *export_background_palettes(Exporter *exporter, const GbsScene *scene) {
    const GbsProject *project = exporter->project;
    json_t *ids = json_array();
    for (int slot = 0; slot < EXPORT_PALETTES; slot++) {
        if (!scene)
            json_array_append_new(ids, slot == UI_SLOT
                                           ? new_palette_id(exporter, gbs_ui_palette(project), "Interface")
                                           : new_palette_id(exporter, gbs_usual_palette(project), "Plain"));
        else if (slot < scene->palette_count)
            json_array_append_new(ids,
                                  new_palette_id(exporter, &scene->palettes[slot],
                                                 pool_printf(exporter->memory, "Scenery/%s",
                                                             *scene->folder ? scene->folder : scene->name)));
        else
            json_array_append_new(ids, json_string(""));
    }
    return ids;
}

/* ---- Sprites ---- */

static int distance(const GbsPalette *left, const GbsPalette *right) {
    int sum = 0;
    for (int shade = 0; shade < 4; shade++) {
        for (int shift = 0; shift < 24 && shade != SHADE_DARK; shift += 8) { /* no sprite shows that shade */
            int gap = (int)(left->colors[shade] >> shift & UINT8_MAX) -
                      (int)(right->colors[shade] >> shift & UINT8_MAX);
            sum += gap * gap;
        }
    }
    return sum;
}

static const GbsAsset *sheet_of(const Exporter *exporter, const GbsScene *scene, int actor) {
    return export_sheet(exporter, scene->actors[actor]->sprite_id);
}

/* The sheet whose colours a slot has in a scene, or NULL. */
static const GbsAsset *holder_of(const Exporter *exporter, const GbsScene *scene, int slot) {
    if (slot == PLAYER_SLOT)
        return exporter->player_sheet;
    for (int i = 0; scene && i < scene->actor_count; i++)
        if (sheet_of(exporter, scene, i) &&
            exporter->sprite_slots[sheet_of(exporter, scene, i)->index] == slot)
            return sheet_of(exporter, scene, i);
    return NULL;
}

/* How far from their own colours the sprites would be, over the scenes that have the sheet. Sharing a slot
 * with a sheet of the same colours is better than taking a free one. */
static int64_t cost_of(const Exporter *exporter, const GbsAsset *sheet, const GPtrArray *scenes, int slot) {
    int64_t cost = 0;
    for (guint i = 0; i < scenes->len; i++) {
        const GbsAsset *holder = holder_of(exporter, scenes->pdata[i], slot);
        if (holder || slot == PLAYER_SLOT)
            cost +=
                (int64_t)scenes->len * distance(palette_of(exporter, holder), palette_of(exporter, sheet));
        else
            cost++;
    }
    return cost;
}

static void choose_slot(Exporter *exporter, const GbsAsset *sheet, const GPtrArray *scenes) {
    int best = PLAYER_SLOT;
    int64_t least = INT64_MAX;
    for (int slot = 0; slot < EXPORT_PALETTES && least > 0; slot++) {
        int64_t cost = cost_of(exporter, sheet, scenes, slot);
        if (cost < least)
            least = cost, best = slot;
    }
    exporter->sprite_slots[sheet->index] = best;
}

void export_choose_sprite_slots(Exporter *exporter) {
    const GbsProject *project = exporter->project;
    const GbsAssetList *sheets = &project->assets[GBS_SPRITE];
    exporter->sprite_slots = pool_array(exporter->memory, int, (size_t)sheets->count);
    GPtrArray **scenes = pool_array(exporter->memory, GPtrArray *, (size_t)sheets->count);
    guint most = 0;
    for (int i = 0; i < sheets->count; i++) {
        exporter->sprite_slots[i] = NO_SLOT;
        scenes[i] = pool_adopt(exporter->memory, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    }
    for (int i = 0; i < project->scene_count; i++) {
        for (int actor = 0; actor < project->scenes[i]->actor_count; actor++) {
            const GbsAsset *sheet = sheet_of(exporter, project->scenes[i], actor);
            if (sheet && !g_ptr_array_find(scenes[sheet->index], project->scenes[i], NULL))
                g_ptr_array_add(scenes[sheet->index], project->scenes[i]);
            most = sheet ? MAX(most, scenes[sheet->index]->len) : most;
        }
    }
    for (int count = (int)most; count >= 0; count--)
        for (int i = 0; i < sheets->count; i++)
            if ((int)scenes[i]->len == count)
                choose_slot(exporter, sheets->items[i], scenes[i]);
}

/* A scene's sprite palettes, as the sheets whose colours they have. */
typedef struct {
    const GbsAsset *holders[EXPORT_PALETTES];
} Slots;

/* A slot that has the sheet's colours, or else a free one, or else the most alike. Its usual slot wins a tie.
 */
static int nearest_slot(const Exporter *exporter, const Slots *slots, const GbsAsset *sheet) {
    int best = 0, least = INT_MAX;
    for (int i = 0; i < EXPORT_PALETTES; i++) {
        int slot = (exporter->sprite_slots[sheet->index] + i) % EXPORT_PALETTES;
        int cost = slots->holders[slot] || slot == PLAYER_SLOT
                       ? 2 * distance(palette_of(exporter, slots->holders[slot]), palette_of(exporter, sheet))
                       : 1 + (slot == EMOTE_SLOT);
        if (cost < least)
            least = cost, best = slot;
    }
    return best;
}

/* A sheet whose usual slot has other colours in this scene takes a free one. */
static Slots slots_of(const Exporter *exporter, const GbsScene *scene) {
    Slots slots;
    for (int slot = 0; slot < EXPORT_PALETTES; slot++)
        slots.holders[slot] = holder_of(exporter, scene, slot);
    for (int i = 0; scene && i < scene->actor_count; i++) {
        const GbsAsset *sheet = sheet_of(exporter, scene, i);
        int slot = sheet ? nearest_slot(exporter, &slots, sheet) : PLAYER_SLOT;
        if (slot != PLAYER_SLOT && !slots.holders[slot])
            slots.holders[slot] = sheet;
    }
    return slots;
}

int export_actor_slot(Exporter *exporter, const GbsActor *actor, const GbsAsset *sheet) {
    Slots slots = slots_of(exporter, actor->scene);
    int slot = nearest_slot(exporter, &slots, sheet);
    const GbsAsset *holder = slots.holders[slot];
    if (holder && distance(palette_of(exporter, holder), palette_of(exporter, sheet)) > 0)
        export_note(exporter, &(GbsPlace){actor->scene, .actor = actor},
                    "No sprite palette is free for it, so it has the colours of \"%s\".", holder->name);
    return slot;
}

json_t *export_sprite_palettes(Exporter *exporter, const GbsScene *scene) {
    json_t *ids = json_array();
    Slots slots = slots_of(exporter, scene);
    for (int slot = 0; slot < EXPORT_PALETTES; slot++) {
        const GbsAsset *holder = slots.holders[slot];
        if (scene && (!holder || !holder->palette || slot == PLAYER_SLOT))
            json_array_append_new(
                ids, holder && slot == EMOTE_SLOT
                         ? new_palette_id(exporter, gbs_usual_palette(exporter->project), "Plain")
                         : json_string(""));
        else if (slot == EMOTE_SLOT && !holder)
            json_array_append_new(ids,
                                  new_palette_id(exporter, gbs_ui_palette(exporter->project), "Interface"));
        else
            json_array_append_new(
                ids, new_palette_id(exporter, palette_of(exporter, holder),
                                    holder && holder->palette
                                        ? pool_printf(exporter->memory, "Sprites/%s", holder->name)
                                        : "Plain"));
    }
    return ids;
}
