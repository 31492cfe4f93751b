/* Inside a story. story.c chooses the premise, casting.c the things, and speech.c the words. */
#ifndef CONTENT_TEXT_STATE_H
#define CONTENT_TEXT_STATE_H

#include "content/text/phrasebook.h"
#include "content/text/story.h"

struct Story {
    Pool *memory;
    const Library *packs;
    Phrasebook *book;
    uint64_t seed;
    Rng casting, naming, wording; /* Apart, so that a new line renames nobody. */
    StoryPremise premise;
    const char *printable_title;
    const char *pack_credits; /* A page or more for each; NULL if there are none. */
    GHashTable *uses;         /* By art_entry. */
    GHashTable *things;       /* By art_entry: the things that are all alike. */
    GHashTable *names;        /* Those given so far. */
    GHashTable *region_names; /* By id. */
    cw_error fault;           /* The first; empty if none. */
};

/* Where the next fault should be written: NULL once there has been one. */
cw_error *story_fault(Story *tale);

/* Printable text for `symbol` under up to two scopes, from the naming stream. */
const char *story_name(Story *tale, const char *symbol, const char *scope, const char *other_scope);
/* The region whose look a user's region borrows; NULL if it is its own. */
const char *story_region_likeness(const Story *tale, const char *region);

/* Records the first rule that cannot be expanded. */
void speech_check(Story *tale);

bool casting_check(const Library *packs, cw_error *error);
/* Fills in the premise, except for its title. */
void casting_choose_leads(Story *tale);

#endif
