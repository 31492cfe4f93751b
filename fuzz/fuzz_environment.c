/* Damaged snapshots of an environment are refused, or give one that steps and observes safely. */
#include "base/file.h"
#include "env/env.h"
#include "env/tiles.h"
#include "tests/support/paths.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static cw_env *env;
    if (!env)
        env = cw_env_open(test_source_path("tests/frozen/descriptor-1.gb"),
                          &(cw_env_options){.observation = CW_OBSERVE_TILES, .frames_per_step = 2}, NULL);
    if (cw_env_restore(env, data, size, NULL)) {
        TileGrid grid;
        cw_env_status status;
        cw_env_observe(env, CW_OBSERVE_TILES, grid);
        cw_env_step(env, CW_ACTION_A, grid, &status);
        g_assert(status.progress >= 0 && status.progress <= 1);
    }
    return 0;
}
