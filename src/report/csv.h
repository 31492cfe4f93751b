#ifndef REPORT_CSV_H
#define REPORT_CSV_H

#include <glib.h>
#include <stdbool.h>

/* Adds the field and a comma. Text stays text in a spreadsheet. */
void csv_add_field(GString *csv, const char *text, bool is_number);

#endif
