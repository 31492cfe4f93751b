/* A record is a hidden file that says who wrote the files in its folder, and with what checksums. It is in
 * sha1sum's format, with a comment that names the writer before each section:
 *
 *     # generate
 *     2fd4e1c67a2d28fced849ee1bb76e7391b93eb12  assets/ui/frame.png
 *
 * A record is written before the files that it lists are moved into place, and lists a path both as it was
 * and as it will be. So wherever a kill comes, the next run knows the files for its own. */
#ifndef BASE_OUTPUT_RECORD_H
#define BASE_OUTPUT_RECORD_H

#include "base/file.h"
#include "base/pool.h"

#define FOLDER_RECORD ".cartwright-files"    /* Of a folder that was written as a whole. */
#define SINGLES_RECORD ".cartwright-outputs" /* Of files that were written one by one. */

typedef struct {
    const char *checksum, *path;
} RecordEntry;

typedef struct {
    const char *writer;
    RecordEntry *entries;
    int count;
} RecordSection;

typedef struct {
    Pool *memory;
    RecordSection *sections;
    int count;
} Record;

/* A missing record is empty, and lines that make no sense are passed over. */
Record record_read(Pool *memory, const char *folder, const char *name);
cw_buffer record_format(const Record *record);

/* NULL when the writer has none. */
RecordSection *record_find(const Record *record, const char *writer);
/* Adds the section if it is missing. The result lasts until the next section is added. */
RecordSection *record_section(Record *record, const char *writer);
void record_add(Record *record, const char *writer, const char *checksum, const char *path);
/* Takes the path out of every section. */
void record_forget(Record *record, const char *path);
/* A `checksum` of NULL matches any. `section` may be NULL. */
bool record_lists(const RecordSection *section, const char *path, const char *checksum);

/* Whether a path is relative, stays below its folder, and fits on a line. */
bool record_can_list(const char *path);

const char *checksum_of_bytes(Pool *memory, const cw_buffer *contents);
/* "" for what is not an ordinary file, or cannot be read. */
const char *checksum_of_file(Pool *memory, const char *path);

#endif
