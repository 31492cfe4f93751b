/* A PNG or JPEG as a camera, a scanner or a paint program saves it. JPEG goes through libjpeg. */
#ifndef BASE_PHOTO_H
#define BASE_PHOTO_H

#include "base/file.h"
#include "base/image.h"

enum { PHOTO_MOST_PIXELS = 64 * 1000 * 1000, PHOTO_MOST_MEBIBYTES = 64 };

/* Turns it upright as its EXIF data says, and shrinks it to at most `longest` pixels a side. One with too
 * many pixels is refused from its header. `name` is for the error. */
bool photo_decode(Pool *memory, const void *data, size_t size, const char *name, int longest, Image *decoded,
                  cw_error *error);

/* Each pixel is the mean of those that it covers. It enlarges too. */
Image photo_resize(Pool *memory, const Image *source, int width, int height);

#endif
