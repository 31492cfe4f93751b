/* The parts of a summary's page that name games one by one. */
#ifndef BATCH_LISTING_H
#define BATCH_LISTING_H

#include "batch/summary.h"
#include "report/html.h"

/* Of the Cartwright that made a row. */
const char *listing_version(const Row *row);
/* The command that makes a row's game. */
void listing_add_command(GString *html, const Row *row);
/* A section with the seeds that failed, by cause, if any did. */
void listing_add_failures(HtmlSections *sections, const Summary *summary);
/* A section with the version, the settings and the commands of each batch, and then its games. */
void listing_add_games(HtmlSections *sections, const Summary *summary);

#endif
