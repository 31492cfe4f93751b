/* Asking the studio's library, as its page does. Everything lasts in test_memory(). */
#ifndef SUPPORT_STUDIO_REQUESTS_H
#define SUPPORT_STUDIO_REQUESTS_H

#include "studio/request.h"

typedef struct {
    json_t *message;
    const cw_files *files;
} Answer;

/* `message` is JSON with ' for ". `blueprint` is added to it, and it and `given` may be NULL. */
Answer requests_try(const char *message, const char *blueprint, cw_files *given);
/* A refusal fails the test. */
Answer requests_ask(const char *message, const char *blueprint, cw_files *given);

/* The value at a path such as "game.rooms.0.id". In a list, a step that is no number is the id of an item. */
json_t *requests_find(json_t *root, const char *path);
/* "" when it is not a text. */
const char *requests_text(json_t *root, const char *path);

#endif
