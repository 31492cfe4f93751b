/* Inside a story. story.c names the regions and the game, casting.c chooses sprites and names, things.c makes
 * them into StoryThings, premise.c joins the parts of the premise, and speech.c gives the words. */
#ifndef CONTENT_TEXT_STATE_H
#define CONTENT_TEXT_STATE_H

#include "content/text/phrasebook.h"
#include "content/text/story.h"

enum { FRAME_SIDE = 16 };

struct Story {
    Pool *memory;
    const Library *packs;
    Blueprint *blueprint;
    Phrasebook *book;
    uint64_t seed; /* Of the story, which can be rerolled. */
    StoryPremise premise;
    ArtSheet drawn[LEAD_COUNT]; /* The blueprint's "art". */
    const char *printable_title;
    const char
        *treasure_scope; /* The premise, unless the treasure is not the one that its words are about. */
    const char *typed_treasure; /* Its name with any "my" or "the" that the user gave it. */
    const char *villain_scope, *pair_scope, *motive_scope; /* by_owl, dawn_by_owl and for_lonely */
    const char *home;         /* The id of the first region; NULL without a map. */
    const char *pack_credits; /* A page or more for each; NULL if there are none. */
    GHashTable *uses;         /* By ArtEntry. */
    GHashTable *things;       /* By ArtEntry: the things that are all alike. */
    GHashTable *names;        /* Those given so far. */
    GHashTable *region_names; /* By id. */
    json_t *lines;            /* Those said so far, by id. */
    json_t *speakers;         /* Of those that have one, by id: the name. */
    json_t *own_lines;        /* The blueprint's that are not said yet, by id in lower case. */
    cw_error fault;           /* The first; empty if none. */
};

/* Where the next fault should be written: NULL once there has been one. */
cw_error *story_fault(Story *tale);
/* A copy that lasts as long as the blueprint. */
const char *story_keep(const Story *tale, const char *text);

/* Printable text for `symbol` under up to two scopes. The leads' names in it are as #hero#. */
const char *story_name(Story *tale, const char *symbol, const char *scope, const char *other_scope,
                       Rng *random);
/* The same for a text in place of a symbol. */
const char *story_name_from(Story *tale, const char *text, Rng *random);
/* The same, but not one that the story has already, if it can find another. */
const char *story_new_name(Story *tale, const char *symbol, const char *scope, const char *other_scope,
                           Rng *random);
/* Puts the leads' names in place of #hero# and the like. */
const char *story_insert_leads(Story *tale, const char *text);
/* The region of the packs that a region looks like; and the one which that borrows from, or NULL. */
const char *story_region_look(const Story *tale, const char *region);
const char *story_region_likeness(const Story *tale, const char *region);

/* Warns if a user's text still has something like #heroo# once the names are in. */
void story_warn_of_tags(Story *tale, const char *place, const char *text);
/* Records the first rule that cannot be expanded. */
void speech_check(Story *tale);

const ArtEntry *things_linked(const Library *packs, const ArtEntry *art, const char *key);
Terrain things_ground(const ArtEntry *art);
bool things_have_role_tag(const ArtEntry *art);
bool things_check(const Library *packs, cw_error *error);
/* The one thing that stands for all of its kind. */
const StoryThing *things_of_kind(Story *tale, const ArtEntry *art);
/* The same with a name of its own, or a battle picture though its kind has none. */
StoryThing *things_named(Story *tale, const ArtEntry *art, const char *name, bool fights);

/* Counts the sprites and names that the blueprint gives, so that what is filled in differs from them. */
void casting_count_given(Story *tale);
/* Fills in the premise, except for its title. */
void casting_choose_leads(Story *tale);
/* Keeps a role's sprite from anyone who is cast later. */
void casting_reserve(Story *tale, const CastRole *role);
/* One of `sprites`, which it may shorten. */
const ArtEntry *casting_take_turn(const Library *packs, GPtrArray *sprites, uint64_t turn);

/* own_leads.c. The first gives NULL for a lead with no "art". */
const ArtEntry *own_leads_art(Story *tale, LeadKind lead);
/* The sprite that a name such as "Granny's teapot" calls for, or NULL. */
const ArtEntry *own_leads_sprite_named_in(const Library *packs, LeadKind lead, const char *name);
/* "my cat" becomes "cat", which the grammars put "the" before; "Tiddles" and "Granny's teapot" take no
 * article. */
void own_leads_settle_article(StoryThing *treasure);
/* Takes "the" from before a treasure that has a proper name. */
char *speech_fit_treasure(Story *tale, const char *text);

/* The villain whose sprite names the game's premise. Another may play the part. */
const ArtEntry *premise_find_villain(const Library *packs, const Blueprint *blueprint, cw_error *error);
/* After the leads: the motive, the plot's roles and the culprit. */
void premise_cast_parts(Story *tale);
const char *premise_title(Story *tale);

#endif
