/* Jansson's settings, as in Debian's build of it. */
#define JSON_INLINE inline
#define JSON_INTEGER_IS_LONG_LONG 1
#define JSON_HAVE_LOCALECONV 1
#define JSON_PARSER_MAX_DEPTH 2048
