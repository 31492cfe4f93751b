/* More of libjpeg-turbo's settings, for its own sources. */
#define FALLTHROUGH
#define INLINE inline
#define SIZEOF_SIZE_T 4
#define THREAD_LOCAL
