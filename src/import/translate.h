/* From a script of any version to one of a drawing (see content/drawing/scripts.h). What has no equivalent is
 * noted. */
#ifndef IMPORT_TRANSLATE_H
#define IMPORT_TRANSLATE_H

#include "import/importer.h"

typedef struct Call {
    const GbsEvent *event;
    const struct Call *outer;
    int number, depth;
} Call;

typedef struct {
    Importer *importer;
    const Import *import;
    const char *const *actor_names; /* by the scene's index; NULL for one that is not in the drawing */
    GHashTable *variables;          /* names by id, for the whole drawing */
    GbsPlace owner;
    const char *owner_name;
    const Call *call; /* the custom script being written out, or NULL */
    int calls, events;
} Translator;

void translate_script(Translator *translator, GbsScript *to, const GbsScript *from);
const char *translate_variable(Translator *translator, const char *id);

/* These take a value tree, a number or a formula. They add nothing, and give NULL or false, when it needs
 * more than bytes and simple arithmetic. */
GbsEvent *translate_test(Translator *translator, GbsScript *to, json_t *condition);
bool translate_sum(Translator *translator, GbsScript *to, const char *variable, json_t *value);

/* Copies the words of a TEXT, CHOICE or MENU so that they fit 1.2's boxes. False if nothing is left of them.
 */
bool translate_words(Translator *translator, GbsEvent *to, const GbsEvent *from);

#endif
