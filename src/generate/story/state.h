/* Inside a story. story.c chooses the premise, casting.c the things, and speech.c the words. */
#ifndef GENERATE_STORY_STATE_H
#define GENERATE_STORY_STATE_H

#include "generate/story/phrasebook.h"
#include "generate/story/story.h"

struct story {
    pool *memory;
    const Library *packs;
    phrasebook *book;
    uint64_t seed;
    rng casting, naming, wording; /* Apart, so that a new line renames nobody. */
    story_premise premise;
    const char *printable_title;
    const char *pack_credits; /* A page or more for each; NULL if there are none. */
    GHashTable *uses;         /* By art_entry. */
    GHashTable *things;       /* By art_entry: the things that are all alike. */
    GHashTable *names;        /* Those given so far. */
    GHashTable *region_names; /* By id. */
    cw_error fault;           /* The first; empty if none. */
};

/* Where the next fault should be written: NULL once there has been one. */
cw_error *story_fault(story *tale);

/* Printable text for `symbol` under up to two scopes, from the naming stream. */
const char *story_name(story *tale, const char *symbol, const char *scope, const char *other_scope);
/* The region whose look a user's region borrows; NULL if it is its own. */
const char *story_region_likeness(const story *tale, const char *region);

/* Records the first rule that cannot be expanded. */
void speech_check(story *tale);

bool casting_check(const Library *packs, cw_error *error);
/* Fills in the premise, except for its title. */
void casting_choose_leads(story *tale);

#endif
