/* The one rule for everything that Cartwright writes. docs/outputs.md tells it to users.
 *
 *   1. An output replaces only what the same writer wrote and nobody has edited since. `force` lifts this.
 *   2. An output never replaces or deletes an input. Nothing lifts this.
 *
 * A file that it is the writer's job to revise is an exception to both. It is replaced, but a backup of it
 * stays.
 *
 * A command gets the rule by giving its options a role (cli/cli.h). The files here:
 *   inputs.c     which files are being read          record.c   the lists of who wrote what
 *   released.c   knowing what version 0.1.0 wrote    place.c    paths, locks and staging
 *   folder.c     writing a folder                    single.c   writing single files */
#ifndef BASE_OUTPUT_OUTPUT_H
#define BASE_OUTPUT_OUTPUT_H

#include "base/files.h"
#include "base/output/inputs.h"

typedef struct {
    const char *writer; /* A command, with its option unless that is -o: "generate", "run --state". */
    bool force;
    const InputSet *inputs; /* May be NULL. */
    /* The name of a file to revise, or NULL. In a folder, it is revised only if it is an input. */
    const char *revises;
    void (*on_backup)(const char *path, const char *backup); /* Of a folder's file. May be NULL. */
} OutputRule;

/* The checks tell early, before long work, of what the writers would refuse. The writers check again. */
bool output_check_folder(const OutputRule *rule, const char *folder, cw_error *error);
bool output_write_folder(const OutputRule *rule, const char *folder, const cw_files *files, cw_error *error);

/* For a writer that only adds files of its own to a folder: false if the folder is an input. */
bool output_spares_folder(const OutputRule *rule, const char *folder, cw_error *error);

typedef struct {
    OutputRule rule;
    const char *path;
    cw_buffer contents; /* Borrowed. The check does not look at it. */
} OutputFile;

/* These files belong together: if one is refused, or there is no room for it, none is written. */
bool output_check_files(const OutputFile *files, size_t count, cw_error *error);
bool output_write_files(const OutputFile *files, size_t count, cw_error *error);

#endif
