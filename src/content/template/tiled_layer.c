#include "content/template/tiled_map.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum { MOST_CELLS = 256 * 256, ZLIB_OR_GZIP = 32 };

uint32_t tiled_gid(const json_t *value) {
    double number =
        json_is_string(value) ? g_ascii_strtod(json_string_value(value), NULL) : json_number_value(value);
    return number > 0 && number <= UINT32_MAX ? (uint32_t)number : 0;
}

/* Each of these fills all of `gids`, or gives false. */
static bool from_list(const json_t *list, uint32_t *gids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        gids[i] = tiled_gid(json_is_object(item) ? json_object_get(item, "gid") : item);
    }
    return json_array_size(list) == count;
}

static bool from_csv(const char *text, uint32_t *gids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        gids[i] = (uint32_t)g_ascii_strtoull(text, &end, 10);
        if (end == text)
            return false;
        text = end + strspn(end, ", \t\r\n");
    }
    return !*text;
}

static bool inflate_all(const uint8_t *bytes, size_t size, void *out, size_t wanted) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)wanted};
    bool is_whole = inflateInit2(&stream, MAX_WBITS + ZLIB_OR_GZIP) == Z_OK &&
                    inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole;
}

static bool from_base64(const char *text, const char *compression, uint32_t *gids, size_t count) {
    gsize size = 0, wanted = count * sizeof *gids;
    g_autofree uint8_t *bytes = g_base64_decode(text, &size);
    if (g_str_equal(compression, "zstd") ? ZSTD_decompress(gids, wanted, bytes, size) != wanted
        : *compression                   ? !inflate_all(bytes, size, gids, wanted)
                                         : size != wanted)
        return false;
    if (!*compression)
        memcpy(gids, bytes, wanted);
    for (size_t i = 0; i < count; i++)
        gids[i] = GUINT32_FROM_LE(gids[i]);
    return true;
}

/* A block is a whole layer, or a chunk of an infinite map's. */
static bool read_block(const json_t *layer, const json_t *block, GArray *cells) {
    int width = tiled_number(block, "width", 0), height = tiled_number(block, "height", 0);
    if (width < 1 || height < 1 || width > MOST_CELLS / height || cells->len > MOST_CELLS)
        return false;
    size_t count = (size_t)width * (size_t)height;
    g_autofree uint32_t *gids = g_new0(uint32_t, count);
    const json_t *data = json_object_get(block, json_object_get(block, "data") ? "data" : "tiles");
    if (!(!json_is_string(data) ? from_list(data, gids, count)
          : g_str_equal(tiled_text(layer, "encoding"), "base64")
              ? from_base64(json_string_value(data), tiled_text(layer, "compression"), gids, count)
              : from_csv(json_string_value(data), gids, count)))
        return false;
    int left = block == layer ? 0 : tiled_number(block, "x", 0),
        top = block == layer ? 0 : tiled_number(block, "y", 0);
    for (int i = 0; i < width * height; i++)
        if (gids[i])
            g_array_append_vals(cells, &(TiledCell){left + i % width, top + i / width, gids[i]}, 1);
    return true;
}

bool tiled_layer_cells(const Reader *reader, const json_t *layer, GArray *cells) {
    const json_t *chunks = json_object_get(layer, "chunks");
    bool is_read =
        tiled_flag(json_object_get(reader->json, "infinite"), false) || read_block(layer, layer, cells);
    for (size_t i = 0; is_read && i < json_array_size(chunks); i++)
        is_read = read_block(layer, json_array_get(chunks, i), cells);
    if (!is_read)
        library_fault(reader->library,
                      "%s: layer \"%s\": its tiles are damaged, or are not as many as its size says",
                      reader->file->name, tiled_text(layer, "name"));
    return is_read;
}
