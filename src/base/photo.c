#include "base/photo.h"

#include "base/error.h"
#include "base/pngfile.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

enum { UPRIGHT = 1, MOST_SCANS = 100 };

static uint32_t read_number(const uint8_t *bytes, int size, bool big_endian) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[big_endian ? i : size - 1 - i];
    return number;
}

/* EXIF data is a TIFF header and a list of 12-byte entries. */
static int exif_orientation(const uint8_t *tiff, size_t size) {
    enum { ORIENTATION_TAG = 0x112, ENTRY = 12 };
    if (size < 8)
        return UPRIGHT;
    bool big = tiff[0] == 'M';
    uint64_t list = read_number(tiff + 4, 4, big);
    uint32_t count = list + 2 <= size ? read_number(tiff + list, 2, big) : 0;
    for (uint64_t at = list + 2; count > 0 && at + ENTRY <= size; count--, at += ENTRY)
        if (read_number(tiff + at, 2, big) == ORIENTATION_TAG)
            return (int)read_number(tiff + at + 8, 2, big);
    return UPRIGHT;
}

static bool check_size(uint64_t width, uint64_t height, cw_error *error) {
    return width * height <= PHOTO_MOST_PIXELS ||
           error_set(error, "it is %u by %u pixels, and a picture has at most %d million; save it smaller",
                     (unsigned)width, (unsigned)height, PHOTO_MOST_PIXELS / 1000000);
}

static bool decode_png(Pool *memory, const uint8_t *data, size_t size, const char *name, Image *decoded,
                       int *orientation, cw_error *error) {
    enum { FIRST_CHUNK = 8, CHUNK_FRAME = 12 };
    for (size_t at = FIRST_CHUNK, length = 0; at + CHUNK_FRAME <= size; at += CHUNK_FRAME + length) {
        const uint8_t *kind = data + at + 4, *body = data + at + 8;
        length = MIN(read_number(data + at, 4, true), size - at - CHUNK_FRAME);
        if (memcmp(kind, "IHDR", 4) == 0 && length >= 8 &&
            !check_size(read_number(body, 4, true), read_number(body + 4, 4, true), error))
            return error_prefix(error, "%s", name);
        if (memcmp(kind, "eXIf", 4) == 0)
            *orientation = exif_orientation(body, length);
    }
    return pngfile_decode(memory, data, size, name, decoded, error);
}

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    cw_error *error;
} JpegReader;

static void on_error(j_common_ptr jpeg) {
    JpegReader *reader = (JpegReader *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    error_format(reader->error, "damaged JPEG (%s)", message);
    longjmp(reader->escape, 1);
}

/* libjpeg would paint the missing part of a short file grey. */
static void on_message(j_common_ptr jpeg, int level) {
    if (level < 0 && (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER))
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    JpegReader *reader = (JpegReader *)jpeg;
    if (reader->jpeg.input_scan_number <= MOST_SCANS)
        return;
    error_format(reader->error, "damaged JPEG (it has more than %d scans)", MOST_SCANS);
    longjmp(reader->escape, 1);
}

/* Adobe's programs store the four inks inverted, so each is already an amount of light. */
static void inks_to_light(Image *image) {
    for (uint8_t *pixel = image->rgba; pixel < image->rgba + (size_t)image->width * (size_t)image->height * 4;
         pixel += 4) {
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)(pixel[i] * pixel[3] / 255);
        pixel[3] = 255;
    }
}

static bool read_jpeg(Pool *memory, JpegReader *reader, const uint8_t *data, size_t size, int longest,
                      Image *decoded, int *orientation) {
    if (setjmp(reader->escape))
        return false;
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, data, size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(jpeg, true);
    if (!check_size(jpeg->image_width, jpeg->image_height, reader->error))
        return false;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > 6 && memcmp(marker->data, "Exif\0", 6) == 0)
            *orientation = exif_orientation(marker->data + 6, marker->data_length - 6);
    /* Leaving out detail that would be averaged away makes a phone's photo several times quicker. */
    while (jpeg->scale_denom < 8 &&
           MAX(jpeg->image_width, jpeg->image_height) / (2 * jpeg->scale_denom) >= (unsigned)longest)
        jpeg->scale_denom *= 2;
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    size_t stride = (size_t)jpeg->output_width * 4;
    *decoded = (Image){(int)jpeg->output_width, (int)jpeg->output_height,
                       pool_alloc(memory, stride, jpeg->output_height)};
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, (JSAMPROW[]){&decoded->rgba[jpeg->output_scanline * stride]}, 1);
    if (jpeg->out_color_space == JCS_CMYK)
        inks_to_light(decoded);
    return true;
}

static bool decode_jpeg(Pool *memory, const uint8_t *data, size_t size, int longest, Image *decoded,
                        int *orientation, cw_error *error) {
    JpegReader reader = {.progress.progress_monitor = on_progress, .error = error};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    bool read = read_jpeg(memory, &reader, data, size, longest, decoded, orientation);
    jpeg_destroy_decompress(&reader.jpeg);
    return read;
}

Image photo_resize(Pool *memory, const Image *source, int width, int height) {
    Image result = {width, height, pool_alloc(memory, (size_t)width * 4, (size_t)height)};
    for (int64_t y = 0; y < height; y++) {
        int64_t top = y * source->height / height, bottom = MAX(top + 1, (y + 1) * source->height / height);
        for (int64_t x = 0; x < width; x++) {
            int64_t left = x * source->width / width, right = MAX(left + 1, (x + 1) * source->width / width);
            uint64_t sums[4] = {0};
            for (int64_t row = top; row < bottom; row++)
                for (int64_t column = left; column < right; column++) {
                    const uint8_t *pixel = &source->rgba[(row * source->width + column) * 4];
                    for (int i = 0; i < 3; i++)
                        sums[i] += (uint64_t)pixel[i] * pixel[3];
                    sums[3] += pixel[3];
                }
            uint8_t *mean = &result.rgba[(y * width + x) * 4];
            for (int i = 0; i < 3; i++)
                mean[i] = (uint8_t)(sums[i] / MAX(sums[3], 1));
            mean[3] = (uint8_t)(sums[3] / (uint64_t)((bottom - top) * (right - left)));
        }
    }
    return result;
}

/* Orientations 5 to 8 swap the axes; then each pair of sides may be swapped. */
static Image turn_upright(Pool *memory, const Image *source, int orientation) {
    bool swaps = orientation >= 5 && orientation <= 8;
    bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image result =
        image_new(memory, swaps ? source->height : source->width, swaps ? source->width : source->height, 0);
    for (int y = 0; y < result.height; y++)
        for (int x = 0; x < result.width; x++) {
            int column = swaps ? y : x, row = swaps ? x : y;
            column = from_right ? source->width - 1 - column : column;
            row = from_bottom ? source->height - 1 - row : row;
            memcpy(&result.rgba[(y * result.width + x) * 4],
                   &source->rgba[(row * source->width + column) * 4], 4);
        }
    return result;
}

bool photo_decode(Pool *memory, const void *data, size_t size, const char *name, int longest, Image *decoded,
                  cw_error *error) {
    g_autoptr(Pool) scratch = pool_new();
    int orientation = UPRIGHT;
    Image whole;
    if (size >= 4 && memcmp(data, "\x89PNG", 4) == 0) {
        if (!decode_png(scratch, data, size, name, &whole, &orientation, error))
            return false;
    } else if (size >= 2 && memcmp(data, "\xFF\xD8", 2) == 0) {
        if (!decode_jpeg(scratch, data, size, longest, &whole, &orientation, error))
            return error_prefix(error, "%s", name);
    } else {
        return error_set(error, "%s: not a PNG or JPEG picture; save it as one of those", name);
    }
    int64_t side = MAX(whole.width, whole.height);
    if (side > longest)
        whole = photo_resize(scratch, &whole, (int)MAX((int64_t)whole.width * longest / side, 1),
                             (int)MAX((int64_t)whole.height * longest / side, 1));
    *decoded = turn_upright(memory, &whole, orientation);
    return true;
}
