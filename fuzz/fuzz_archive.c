/* A fuzzer cannot get past zlib's checksum, so its input is a list of edits to the frozen archive's contents:
 * two bytes of place, and a value. Whatever opens must search on. */
#include "base/file.h"
#include "playtest/store.h"
#include "support/lock_rom.h"
#include "support/paths.h"

#include <string.h>
#include <zlib.h>

static cw_buffer edited_archive(const uint8_t *edits, size_t size) {
    g_auto(cw_buffer) frozen = {0};
    g_assert(file_read("tests/frozen/archive-1.cwa", MEBIBYTE, &frozen, NULL));
    StoreHeader header;
    memcpy(&header, frozen.data, sizeof header);
    uLongf plain_size = header.size, packed_size = compressBound(plain_size);
    g_autoptr(Pool) memory = pool_new();
    uint8_t *plain = pool_alloc(memory, plain_size, 1);
    uncompress(plain, &plain_size, frozen.data + sizeof header, frozen.size - sizeof header);
    for (size_t i = 0; i + 3 <= MIN(size, 24); i += 3)
        plain[(size_t)(edits[i] << 8 | edits[i + 1]) % plain_size] = edits[i + 2];
    uint8_t *file = g_malloc(sizeof header + packed_size);
    memcpy(file, &header, sizeof header);
    compress2(file + sizeof header, &packed_size, plain, plain_size, Z_NO_COMPRESSION);
    return (cw_buffer){file, sizeof header + packed_size};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static cw_buffer rom;
    static const char *path;
    if (!path) {
        rom = lock_rom(LOCK_OPENS);
        path = test_join(test_folder(), STORE_FILE);
    }
    g_auto(cw_buffer) archive = edited_archive(data, size);
    g_assert(g_file_set_contents_full(path, (char *)archive.data, (gssize)archive.size,
                                      G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    cw_playtest_options options = {.symbols = "tests/fixtures/lock.noi", .resume = path, .jobs = 1};
    g_autoptr(Playtest) test = cw_playtest_new(rom.data, rom.size, &options, NULL);
    if (test && size % 16 == 0)
        cw_playtest_run(test, 1);
    return 0;
}
