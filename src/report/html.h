/* Pieces of HTML for reports. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "base/image.h"
#include "cartwright/base.h"

/* Whatever a %s puts in stays text, also inside a quoted attribute. */
G_GNUC_PRINTF(2, 3) void html_add(GString *html, const char *format, ...);

/* A data: address, for a src or href. */
void html_add_data(GString *html, const char *media_type, const cw_buffer *file);
/* An <img>, at the picture's own size unless a style says otherwise. */
void html_add_image(GString *html, const Image *source, const char *description);

/* An item of a <ul class="figures">. `tone` is "good", "bad", "doubt" or "". */
void html_add_figure(GString *html, const char *tone, const char *figure, const char *meaning);

/* Headed sections, which a bar of links comes before. The bar stays in view as the page scrolls. */
typedef struct {
    GString *links, *body;
} HtmlSections;

HtmlSections html_sections_new(Pool *memory);
/* Begins a section, and gives the text to add its contents to. */
GString *html_section(HtmlSections *sections, const char *id, const char *heading);
void html_add_sections(GString *html, const HtmlSections *sections);

/* Such as "1,234,567". */
const char *html_count(Pool *memory, uint64_t count);
/* Such as "42 s", "7 min 05 s" or "31.4 h". */
const char *html_duration(Pool *memory, double seconds);

/* A step of 1, 2 or 5 times a power of ten, of which at most `most_ticks` cover `range`. */
double html_tick_step(double range, int most_ticks);

#endif
