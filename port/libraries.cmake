# The libraries that Cartwright uses, from Debian's source packages, unpatched. Only the files that it needs are
# compiled. port/include has the headers that their own build systems would write.
set(source_packages glib2.0 jansson libpng1.6 libjpeg-turbo pcre2 zlib libzstd giflib freetype popt)

set(library_headers ${port}/include glib2.0 glib2.0/glib jansson/src libpng1.6 libjpeg-turbo pcre2/src zlib giflib
                    libzstd/lib freetype/include popt/src)
list(TRANSFORM library_headers PREPEND ${fetched}/ REGEX "^[^/]")
list(TRANSFORM library_headers PREPEND -isystem)

list(TRANSFORM source_packages APPEND /debian/copyright OUTPUT_VARIABLE notices)
add_custom_command(OUTPUT ${portable}/sources.stamp ${portable}/LICENSE-LIBRARIES
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-sources ${fetched} ${source_packages}
    COMMAND cd ${fetched}
    COMMAND cp libpng1.6/scripts/pnglibconf.h.prebuilt libpng1.6/pnglibconf.h
    COMMAND cp libjpeg-turbo/jversion.h.in libjpeg-turbo/jversion.h
    COMMAND cp pcre2/src/pcre2.h.generic pcre2/src/pcre2.h
    COMMAND cp pcre2/src/config.h.generic pcre2/src/config.h
    COMMAND cp pcre2/src/pcre2_chartables.c.dist pcre2/src/pcre2_chartables.c
    COMMAND cat ${notices} /usr/share/common-licenses/LGPL-2.1 /usr/share/doc/emscripten/copyright
            > ${portable}/LICENSE-LIBRARIES
    COMMAND touch ${portable}/sources.stamp
    COMMENT "Fetching the sources of ${source_packages}" VERBATIM)

# FILES are the names, without ".c", after PREFIX.
function(portable_library prefix)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;FLAGS")
    list(TRANSFORM arg_FILES REPLACE ".+" "${fetched}/${prefix}\\0.c")
    portable_compile(portable_objects SOURCES ${arg_FILES} FLAGS -w ${arg_FLAGS})
    set(portable_objects ${portable_objects} PARENT_SCOPE)
endfunction()

portable_library(glib2.0/glib/g
    FILES arcbox array asyncqueue base64 bitlock bytes charset checksum convert dataset dir environ error fileutils
          hash list markup mem messages pattern printf qsort quark queue rcbox refcount regex shell slist stdio strfuncs
          string strvbuilder translit unidecomp uniprop utf8 utils variant variant-core variant-serialiser
          varianttype varianttypeinfo
    FLAGS -I${port}/include/glib -DGLIB_COMPILATION -DG_LOG_DOMAIN="GLib" -DPCRE2_CODE_UNIT_WIDTH=8)
portable_library(pcre2/src/pcre2_
    FILES auto_possess chartables compile config context dfa_match error extuni find_bracket jit_compile match
          match_data newline ord2utf pattern_info script_run string_utils study substring tables ucd valid_utf xclass
    FLAGS -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE)
portable_library(jansson/src/
    FILES dump error hashtable hashtable_seed load memory pack_unpack strbuffer strconv utf value
    FLAGS -DHAVE_CONFIG_H)
portable_library(libpng1.6/
    FILES png pngerror pngget pngmem pngpread pngread pngrio pngrtran pngrutil pngset pngtrans pngwio pngwrite
          pngwtran pngwutil)
portable_library(libjpeg-turbo/j
    FILES aricom comapi dapimin dapistd darith datasrc dcoefct dcolor ddctmgr dhuff dinput dmainct dmarker dmaster
          dmerge dphuff dpostct dsample error idctflt idctfst idctint idctred memmgr memnobs quant1 quant2 simd_none utils)
portable_library(zlib/ FILES adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
portable_library(libzstd/lib/
    FILES common/entropy_common common/error_private common/fse_decompress common/xxhash common/zstd_common
          decompress/huf_decompress decompress/zstd_ddict decompress/zstd_decompress decompress/zstd_decompress_block
    FLAGS -DZSTD_NO_TRACE)
portable_library(giflib/ FILES dgif_lib egif_lib gif_err gif_hash gifalloc openbsd-reallocarray)
portable_library(freetype/src/
    FILES autofit/autofit base/ftbase base/ftbitmap base/ftdebug base/ftinit base/ftmm base/ftsystem cff/cff
          gzip/ftgzip psaux/psaux pshinter/pshinter psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype
    FLAGS -DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB "-DFT_CONFIG_MODULES_H=<freetype_modules.h>")
portable_library(popt/src/ FILES popt poptconfig popthelp poptint poptparse
    FLAGS -DHAVE_STPCPY -DHAVE_STRERROR -DPACKAGE="popt" -DPOPT_SYSCONFDIR="/etc")
