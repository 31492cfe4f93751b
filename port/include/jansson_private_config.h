/* What Emscripten's C library has, for Jansson's own sources. */
#define HAVE_STDINT_H 1
#define HAVE_UNISTD_H 1
