#include "base/pngfile.h"

#include "base/error.h"

#include <png.h>
#include <string.h>

static const size_t LARGEST_FILE = 128 * MEBIBYTE;

typedef struct {
    const uint8_t *next;
    size_t left;
} ByteSource;

static void on_error(png_structp png, const char *message) {
    error_format(png_get_error_ptr(png), "damaged PNG (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message) {
    (void)png, (void)message;
}

static void read_bytes(png_structp png, png_bytep target, size_t size) {
    ByteSource *source = png_get_io_ptr(png);
    if (size > source->left)
        png_error(png, "it is cut short");
    memcpy(target, source->next, size);
    source->next += size;
    source->left -= size;
}

static bool read_pixels(Pool *memory, png_structp png, png_infop info, Image *decoded, cw_error *error) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width * height > PNGFILE_MOST_PIXELS)
        return error_set(error, "%zux%zu is over the limit of %d pixels", width, height, PNGFILE_MOST_PIXELS);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *decoded = (Image){(int)width, (int)height, pool_alloc(memory, width * 4, height)};
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, &decoded->rgba[y * width * 4], NULL);
    return true;
}

bool pngfile_decode(Pool *memory, const void *data, size_t size, const char *name, Image *decoded,
                    cw_error *error) {
    if (size < 8 || png_sig_cmp(data, 0, 8) != 0)
        return error_set(error, "%s: not a PNG file", name);
    ByteSource source = {data, size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, read_bytes);
    bool read = read_pixels(memory, png, info, decoded, error);
    png_destroy_read_struct(&png, &info, NULL);
    return read || error_prefix(error, "%s", name);
}

bool pngfile_read(Pool *memory, const char *path, Image *decoded, cw_error *error) {
    g_auto(cw_buffer) contents = {0};
    return file_read(path, LARGEST_FILE, &contents, error) &&
           pngfile_decode(memory, contents.data, contents.size, path, decoded, error);
}

static void write_bytes(png_structp png, png_bytep data, size_t size) {
    g_byte_array_append(png_get_io_ptr(png), data, (guint)size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

/* libpng can do this too, but takes longer over it than over compressing. */
static const uint8_t *pack_row(const uint8_t *pixels, int width, int depth, uint8_t *row) {
    int x = 0;
    for (; depth == 2 && x + 4 <= width; x += 4)
        row[x / 4] = (uint8_t)(pixels[x] << 6 | pixels[x + 1] << 4 | pixels[x + 2] << 2 | pixels[x + 3]);
    for (int bit = x * depth; x < width; x++, bit += depth)
        row[bit / 8] = (uint8_t)((bit % 8 ? row[bit / 8] : 0) | pixels[x] << (8 - depth - bit % 8));
    return row;
}

/* Pixels are palette indices or, without a palette, RGBA. */
static cw_buffer encode(int width, int height, const uint8_t *pixels, const png_color *palette, int colours) {
    GByteArray *bytes = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, bytes, write_bytes, flush_nothing);
    /* Pixel art repeats exactly, so filters only cost time. */
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_set_compression_level(png, 3);
    int depth = !palette || colours > 16 ? 8 : colours > 4 ? 4 : 2;
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, depth,
                 palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, 0, 0);
    if (palette)
        png_set_PLTE(png, info, palette, colours);
    png_write_info(png, info);
    if (!palette)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    size_t stride = (size_t)width * (palette ? 1 : 4);
    g_autofree uint8_t *packed = g_malloc0(stride);
    for (int y = 0; y < height; y++) {
        const uint8_t *row = &pixels[(size_t)y * stride];
        png_write_row(png, depth < 8 ? pack_row(row, width, depth, packed) : row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return buffer_from_array(bytes);
}

cw_buffer pngfile_from_image(const Image *source) {
    return encode(source->width, source->height, source->rgba, NULL, 0);
}

cw_buffer pngfile_from_picture(const Picture *source, const uint32_t palette[4]) {
    png_color colours[5] = {[SHADE_CLEAR] = {0x65, 0xFF, 0x00}};
    for (int i = 0; i < 4; i++)
        colours[i] =
            (png_color){(png_byte)(palette[i] >> 16), (png_byte)(palette[i] >> 8), (png_byte)palette[i]};
    bool has_clear = memchr(source->pixels, SHADE_CLEAR, (size_t)source->width * (size_t)source->height);
    return encode(source->width, source->height, source->pixels, colours, has_clear ? 5 : 4);
}

bool pngfile_write(const char *path, const Image *source, cw_error *error) {
    g_auto(cw_buffer) encoded = pngfile_from_image(source);
    return file_write(path, encoded.data, encoded.size, error);
}
