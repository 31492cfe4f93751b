/* What the library needs of the operating system beyond files. port/base/system.c has it for WebAssembly. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "cartwright/base.h"

/* The cores that this process may use, which under a scheduler are fewer than the machine has. */
int cores_available(void);

/* Swaps two folders in one step. False where the system cannot. */
bool folders_exchange(const char *one, const char *other);

/* Another program, which reads its standard input from us. */
typedef struct Subprocess Subprocess;

/* It is found on the path and runs in `folder`. Its standard output and standard error go to these files,
 * which may be one. */
Subprocess *subprocess_start(char **words, const char *folder, const char *output_path, const char *log_path,
                             cw_error *error);
/* False once it has stopped reading. */
bool subprocess_write(Subprocess *process, const uint8_t *bytes, size_t size);
/* Ends its input, waits for it and frees it. Gives whether it succeeded. */
bool subprocess_finish(Subprocess *process);

#endif
