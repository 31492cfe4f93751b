/* The user's own hero, mentor, villain and treasure, from the settings, the blueprint or the packs. A picture
 * is made into text art, which the blueprint keeps, so that it needs no other file afterwards. */
#ifndef GENERATE_CAST_LEADS_H
#define GENERATE_CAST_LEADS_H

#include "content/pack/pack.h"
#include "generate/settings/settings.h"

/* What the settings choose. Each lead has a sprite, or art, or neither. */
typedef struct {
    Lead leads[LEAD_COUNT];
} LeadChoices;

/* Reads the pictures that the settings name. The result lasts as long as they do. */
const LeadChoices *leads_choose(const cw_settings *settings, const Library *library, cw_error *error);

/* Puts the choices and the user's opening in the blueprint, and reads the pictures that it names itself. */
bool leads_settle(Blueprint *blueprint, const LeadChoices *choices, const cw_settings *settings,
                  const Library *library, cw_error *error);

/* The file of a blueprint's picture, or NULL. Free it with g_free. */
char *leads_picture_path(const Blueprint *blueprint, LeadKind lead);

#endif
