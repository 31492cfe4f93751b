/* GLib's types on wasm32, where a pointer and a long have 32 bits. */
#ifndef PORT_GLIBCONFIG_H
#define PORT_GLIBCONFIG_H

#include <float.h>
#include <glib/gmacros.h>
#include <limits.h>
#include <stdint.h>

#define GLIB_MAJOR_VERSION 2
#define GLIB_MINOR_VERSION 74
#define GLIB_MICRO_VERSION 0

typedef int8_t gint8;
typedef uint8_t guint8;
typedef int16_t gint16;
typedef uint16_t guint16;
typedef int32_t gint32;
typedef uint32_t guint32;
typedef int64_t gint64;
typedef uint64_t guint64;
typedef long gssize, gintptr;
typedef unsigned long gsize, guintptr;
typedef int64_t goffset;
typedef int GPid;

#define GLIB_SIZEOF_VOID_P 4
#define GLIB_SIZEOF_LONG 4
#define GLIB_SIZEOF_SIZE_T 4
#define GLIB_SIZEOF_SSIZE_T 4

#define G_MINFLOAT FLT_MIN
#define G_MAXFLOAT FLT_MAX
#define G_MINDOUBLE DBL_MIN
#define G_MAXDOUBLE DBL_MAX
#define G_MAXUSHORT USHRT_MAX
#define G_MININT INT_MIN
#define G_MAXINT INT_MAX
#define G_MAXUINT UINT_MAX
#define G_MINLONG LONG_MIN
#define G_MAXLONG LONG_MAX
#define G_MAXULONG ULONG_MAX
#define G_MAXSIZE ULONG_MAX
#define G_MINSSIZE LONG_MIN
#define G_MAXSSIZE LONG_MAX

#define G_GINT64_CONSTANT(value) (value##LL)
#define G_GUINT64_CONSTANT(value) (value##ULL)
#define G_GINT32_MODIFIER ""
#define G_GINT64_MODIFIER "ll"
#define G_GSIZE_MODIFIER "l"
#define G_GINT16_FORMAT "hi"
#define G_GUINT16_FORMAT "hu"
#define G_GINT32_FORMAT "i"
#define G_GUINT32_FORMAT "u"
#define G_GINT64_FORMAT "lli"
#define G_GUINT64_FORMAT "llu"
#define G_GSIZE_FORMAT "lu"
#define G_GSSIZE_FORMAT "li"

#define GPOINTER_TO_INT(pointer) ((int)(long)(pointer))
#define GPOINTER_TO_UINT(pointer) ((unsigned)(unsigned long)(pointer))
#define GINT_TO_POINTER(number) ((void *)(long)(number))
#define GUINT_TO_POINTER(number) ((void *)(unsigned long)(number))

#define G_BYTE_ORDER G_LITTLE_ENDIAN
#define GINT16_TO_LE(value) ((gint16)(value))
#define GUINT16_TO_LE(value) ((guint16)(value))
#define GUINT16_TO_BE(value) GUINT16_SWAP_LE_BE(value)
#define GINT32_TO_LE(value) ((gint32)(value))
#define GUINT32_TO_LE(value) ((guint32)(value))
#define GUINT32_TO_BE(value) GUINT32_SWAP_LE_BE(value)
#define GINT64_TO_LE(value) ((gint64)(value))
#define GUINT64_TO_LE(value) ((guint64)(value))
#define GUINT64_TO_BE(value) GUINT64_SWAP_LE_BE(value)
#define GSIZE_TO_LE(value) ((gsize)(value))

#define G_OS_UNIX
#define G_DIR_SEPARATOR '/'
#define G_DIR_SEPARATOR_S "/"
#define G_SEARCHPATH_SEPARATOR ':'
#define G_SEARCHPATH_SEPARATOR_S ":"
#define GLIB_SYSDEF_POLLIN = 1
#define GLIB_SYSDEF_POLLPRI = 2
#define GLIB_SYSDEF_POLLOUT = 4
#define GLIB_SYSDEF_POLLERR = 8
#define GLIB_SYSDEF_POLLHUP = 16
#define GLIB_SYSDEF_POLLNVAL = 32

#define GLIB_HAVE_ALLOCA_H
#define GLIB_USING_SYSTEM_PRINTF
#define G_HAVE_ISO_VARARGS 1
#define G_VA_COPY va_copy
#define G_GNUC_INTERNAL

/* With one thread, the compiler makes atomic operations plain ones. */
#define G_ATOMIC_LOCK_FREE
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 1

#endif
