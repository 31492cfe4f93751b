#include "run/outputs.h"

#include "base/error.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    size_t offset;
    const char *bytes;
    size_t size;
} Signature;

#define BYTES(text) (text), sizeof(text) - 1

static const Signature SIGNATURES[] = {
    [OUTPUT_STATE] = {"state", 0, BYTES("{\n  \"version\": 1,\n  \"frames\": ")},
    [OUTPUT_SCREENSHOT] = {"screenshot", 12, BYTES("IHDR\0\0\0\xA0\0\0\0\x90\x08\x02")}, /* 160x144, RGB */
    [OUTPUT_GIF] = {"video", 13, BYTES("\x21\xFF\x0BNETSCAPE2.0")}, /* A loop, and no global palette. */
    [OUTPUT_MP4] = {"video", 4, BYTES("ftypisom")},
    [OUTPUT_WAV] = {"recording", 20, BYTES("\1\0\2\0\x80\xBB\0\0")}, /* PCM, stereo, 48 kHz */
};

bool output_may_replace(const char *path, OutputKind kind, cw_error *error) {
    const Signature *expected = &SIGNATURES[kind];
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return true;
    char start[64] = {0};
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    if (size == 0 || memcmp(&start[expected->offset], expected->bytes, expected->size) == 0)
        return true;
    return error_set(error, "%s is not a %s from an earlier run; choose another name, or use --force", path,
                     expected->name);
}
