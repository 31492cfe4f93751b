/* What Emscripten's C library has, for GLib's own sources. */
#define HAVE_C99_SNPRINTF 1
#define HAVE_C99_VSNPRINTF 1
#define HAVE_DIRENT_H 1
#define HAVE_LANGINFO_CODESET 1
#define HAVE_LC_MESSAGES 1
#define HAVE_LSTAT 1
#define HAVE_POSIX_MEMALIGN 1
#define HAVE_READLINK 1
#define HAVE_SETENV 1
#define HAVE_STPCPY 1
#define HAVE_STRERROR_R 1
#define HAVE_SYS_TIME_H 1
#define HAVE_UNISTD_H 1
#define HAVE_UNSETENV 1
#define HAVE_VASPRINTF 1
#define USE_SYSTEM_PRINTF 1

#define ALIGNOF_GUINT32 4
#define ALIGNOF_GUINT64 8
#define ALIGNOF_UNSIGNED_LONG 4
#define SIZEOF_CHAR 1
#define SIZEOF_INT 4
#define SIZEOF_LONG 4
#define SIZEOF_VOID_P 4
#define G_GOFFSET_CONSTANT(value) (value##LL)

#define GETTEXT_PACKAGE "glib20"
#define GLIB_BINARY_AGE 0
#define GLIB_INTERFACE_AGE 0
#define GLIB_LOCALSTATEDIR "/var"
#define GLIB_RUNSTATEDIR "/run"
