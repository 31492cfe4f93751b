/* A project, through the compiler, and then played for a while by the host's rules, which trust the ROM. */
#include "cartwright/game_info.h"
#include "compile/compile.h"
#include "engine/world/host.h"
#include "gbs/read/read.h"

enum { TICKS = 600 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GbsProject) project = gbs_read(data, size, "project", "tests/fixtures/projects", NULL);
    g_autoptr(CompiledGame) game = project ? cw_build(project, NULL) : NULL;
    if (!game)
        return 0;
    cw_game_info *info = cw_game_info_read(game->bytes.data, game->bytes.size, NULL);
    if (!info)
        abort();
    cw_game_info_free(info);
    World *world = world_new(game->bytes.data, NULL);
    for (size_t tick = 0; tick < TICKS; tick++)
        world_tick(world, tick % 8 < 4 ? 0 : data[tick / 8 % size]);
    world_free(world);
    return 0;
}
