/* Asking the JavaScript that runs the module to do what WebAssembly cannot. port/npm/host.mjs answers. */
#ifndef PORT_HOST_H
#define PORT_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Waits for the answer, which is whether it was done. */
bool host_request(const char *name, const void *bytes, size_t size);

static inline bool host_request_text(const char *name, const char *text) {
    return host_request(name, text, strlen(text));
}

#endif
