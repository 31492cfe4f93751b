/* How web/studio/worker.ts passes a request. It reads the answer with cw_files_count, cw_files_path and
 * cw_files_find. */
#include "studio/studio.h"

#define EXPORTED __attribute__((used, visibility("default")))

static Studio *studio;
static cw_files *request;

/* Takes over `bytes`, which come from malloc and end with one more byte, a zero. */
EXPORTED void studio_give(const char *path, uint8_t *bytes, size_t size) {
    request = request ? request : files_new();
    files_take(request, path, (cw_buffer){bytes, size});
}

EXPORTED cw_files *studio_ask(void) {
    studio = studio ? studio : studio_new();
    g_autoptr(cw_files) given = g_steal_pointer(&request);
    return studio_answer(studio, given);
}
