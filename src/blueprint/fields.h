/* The one description of the blueprint file. The reader, the writer and the schema all follow it. */
#ifndef BLUEPRINT_FIELDS_H
#define BLUEPRINT_FIELDS_H

#include "blueprint/blueprint.h"

typedef enum {
    FIELD_TEXT,      /* const char *: one line of at most `most` characters */
    FIELD_LINES,     /* const char *: a list of texts in the file, joined with line breaks */
    FIELD_NUMBER,    /* int, from `least` to `most` */
    FIELD_COUNT,     /* the same, but 0 when left out */
    FIELD_PAIR,      /* two such ints */
    FIELD_FLAG,      /* bool */
    FIELD_WORD,      /* int: an index of `words` */
    FIELD_SEED,      /* uint64_t */
    FIELD_REFERENCE, /* int: an index of `list` */
    FIELD_PASSAGE,   /* a room, written only when it is not the int `owner` bytes into the part */
    FIELD_KEY_KIND,  /* int: the first key of the kind named */
    FIELD_SUBJECT,   /* int: an index of the list that the actor's kind says */
    FIELD_GROUP,     /* an object of `fields`, whose offsets count from this one's */
    FIELD_OBJECT,    /* json_t *: kept as it is */
    FIELD_LIST,      /* all of `list` */
} FieldType;

typedef struct Field {
    const char *name;
    FieldType type;
    size_t offset;
    const char *help;
    int least, most;
    const char *const *words; /* `word_stride` bytes apart, up to a NULL */
    size_t word_stride;
    ListKind list;
    size_t owner;
    const struct Field *fields;
} Field;

typedef struct {
    const char *noun;
    const Field *fields;       /* the first is the id */
    size_t size, items, count; /* of a part; and where the Blueprint has the array and its length */
    int most;
} ListInfo;

/* Each table of fields ends with a NULL name. */
extern const Field BLUEPRINT_FIELDS[];
extern const ListInfo BLUEPRINT_LISTS[LIST_COUNT];

static inline void *field_in(const void *part, const Field *field) {
    return (char *)part + field->offset;
}

static inline const char *field_word(const Field *field, int index) {
    return *(const char *const *)((const char *)field->words + (size_t)index * field->word_stride);
}

/* Marks everything as left out. */
void fields_clear(const Field *fields, void *part);

#endif
