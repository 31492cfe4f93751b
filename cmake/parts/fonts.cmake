# The display fonts of titles, all under the SIL Open Font License. src/content/title/fonts.c credits them,
# and LICENSE-FONTS has their notices.
set(CARTWRIGHT_FONT_FOLDERS /usr/share/fonts /usr/local/share/fonts
    CACHE STRING "Folders that hold the title fonts, at any depth")

function(cartwright_embed_font file package)
    list(TRANSFORM CARTWRIGHT_FONT_FOLDERS APPEND "/${file}" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE found ${patterns})
    if(NOT found)
        message(FATAL_ERROR "The font ${file} is not under ${CARTWRIGHT_FONT_FOLDERS}. "
                            "On Debian and Ubuntu it is in the package ${package}.")
    endif()
    file(STRINGS ${PROJECT_SOURCE_DIR}/LICENSE-FONTS notice REGEX "^${file}$")
    if(NOT notice)
        message(FATAL_ERROR "The font ${file} has no copyright notice in LICENSE-FONTS.")
    endif()
    list(GET found 0 path)
    cartwright_embed("fonts/${file}" "${path}")
endfunction()

cartwright_embed_font(Apropal-Bold.otf fonts-apropal)
cartwright_embed_font(Berenika-Bold.ttf fonts-klaudia-berenika)
cartwright_embed_font(CherryBomb-Regular.otf fonts-cherrybomb)
cartwright_embed_font(Comfortaa-Bold.ttf fonts-comfortaa)
cartwright_embed_font(LeckerliOne-Regular.ttf fonts-leckerli-one)
cartwright_embed_font(lobster.otf fonts-lobster)
cartwright_embed_font(YanoneKaffeesatz-Bold.otf fonts-yanone-kaffeesatz)
