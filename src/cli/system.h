/* What the program needs of the operating system beyond files. port/cli/system.c has it for WebAssembly. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdbool.h>

/* From now on the first Ctrl-C or request to end is only noted. */
void cli_catch_interruption(void);
bool cli_interrupted(void);

/* Where a page goes that is only to be looked at. */
const char *cli_downloads_folder(void);
/* Where studio.html may be, ending with NULL. Free it with g_strfreev. */
char **cli_studio_paths(void);
/* Says so on standard error if it cannot. */
void cli_open_in_browser(const char *path);

#endif
