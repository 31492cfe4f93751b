/* Lays the ground that a gate asks for, such as water under a whirlpool. The passage stays walkable, being a
 * pocket, and the solid cells beside it stay solid, so no way through the scene changes. */
#include "content/template/layout.h"

static void cover(Layout *layout, Point at, Terrain terrain) {
    Cell *cell = layout_cell(layout, at);
    if (!layout_contains(layout, at) || cell_has_large_prop(cell) ||
        tileset_terrain(layout->sets[cell->set], terrain) != terrain)
        return;
    layout_remove_prop(layout, at);
    cell->terrain = (uint8_t)terrain;
    cell->trail = cell->is_added = false;
}

/* At an edge it runs off the scene, and water spreads into the walls on both sides. */
static void lay_ground(Layout *layout, const SceneExit *exit, Terrain terrain) {
    Point at = {exit->gate.x / 2, exit->gate.y / 2};
    cover(layout, at, terrain);
    for (; exit->kind <= EXIT_WEST && layout_contains(layout, at); at = point_toward(at, exit->kind, 1)) {
        cover(layout, at, terrain);
        for (int way = -1; way <= 1 && terrain >= TERRAIN_WATER; way += 2) {
            Point flank = point_toward(at, (ExitKind)((exit->kind + 1) % 4), way);
            const Cell *cell = layout_cell(layout, flank);
            if (cell_is_solid(cell))
                cover(layout, flank, terrain);
        }
    }
}

void layout_lay_gate_grounds(Layout *layout) {
    for (int i = 0; i < layout->request->exit_count; i++)
        if (layout->request->exits[i].gate && layout->request->exits[i].ground != TERRAIN_GROUND)
            lay_ground(layout, &layout->scene.exits[i], layout->request->exits[i].ground);
}
