/* People who are put together. A head with "bodies=apron,coat" gives the sprites HEAD_apron and HEAD_coat. */
#include "content/pack/people.h"

#include <string.h>

enum { SIDE = 16, VIEWS = 3, FRAMES = 2 * VIEWS, COLOUR_DIGITS = 6 };

static bool is_head(const ArtEntry *art) {
    return art_value(art, "bodies") != NULL;
}

static bool is_body(const ArtEntry *art) {
    return art_value(art, "body") != NULL;
}

/* Seen from the side, the head bobs. */
static Picture put_together(Pool *memory, const Picture *head, const Picture *body) {
    Picture whole = picture_new(memory, FRAMES * SIDE, SIDE, SHADE_CLEAR);
    picture_draw(&whole, 0, SIDE - body->height, body, false);
    for (int view = 0; view < VIEWS; view++) {
        Picture face = picture_crop(memory, head, (Rectangle){view * SIDE, 0, SIDE, head->height});
        picture_draw(&whole, 2 * view * SIDE, 0, &face, false);
        picture_draw(&whole, (2 * view + 1) * SIDE, view == VIEWS - 1, &face, false);
    }
    return whole;
}

/* The body's dye is the second of the head's colours. */
static void dye(Pool *memory, ArtEntry *person, const char *colour) {
    person->attributes =
        pool_copy(memory, person->attributes, (size_t)person->attribute_count * sizeof *person->attributes);
    for (ArtAttribute *word = person->attributes; word < person->attributes + person->attribute_count;
         word++) {
        const char *second = strcmp(word->key, "colours") == 0 ? strchr(word->value, ',') : NULL;
        const char *third = second ? strchr(second + 1, ',') : NULL;
        if (third)
            word->value =
                pool_printf(memory, "%.*s,%s%s", (int)(second - word->value), word->value, colour, third);
    }
}

static const char *part_fault(const ArtEntry *art) {
    const char *colour = art_value(art, "dye");
    if (is_head(art) && !*art_value(art, "bodies"))
        return "bodies= takes the names of bodies in the same file";
    if (is_head(art) && (art->picture.width != VIEWS * SIDE || art->picture.height > SIDE))
        return "a head is 48 pixels wide and at most 16 high";
    if (!is_head(art) && (art->picture.width != FRAMES * SIDE || art->picture.height > SIDE))
        return "a body is 96 pixels wide and at most 16 high";
    if (colour &&
        (strlen(colour) != COLOUR_DIGITS || strspn(colour, "0123456789abcdefABCDEF") != COLOUR_DIGITS))
        return "dye= takes a colour, such as E85040";
    return NULL;
}

static void add_people(const Reader *reader, const ArtSheet *parts, const ArtEntry *head, ArtSheet *sprites) {
    Pool *memory = reader->library->memory;
    g_auto(GStrv) names = g_strsplit(art_value(head, "bodies"), ",", -1);
    for (char **name = names; *name; name++) {
        const ArtEntry *body = art_find(parts, *name);
        if (!body || !is_body(body)) {
            picture_fault(reader->library, reader->file->name, head, "this file has no body \"%s\"", *name);
            continue;
        }
        ArtEntry person = *head;
        person.name = pool_printf(memory, "%s_%s", head->name, body->name);
        person.picture = put_together(memory, &head->picture, &body->picture);
        if (art_value(body, "dye") && !art_value(head, "undyed"))
            dye(memory, &person, art_value(body, "dye"));
        *pool_append(memory, sprites->entries, sprites->count) = person;
    }
}

ArtSheet people_put_together(const Reader *reader, const ArtSheet *parts) {
    ArtSheet sprites = {0};
    for (const ArtEntry *art = parts->entries; art < parts->entries + parts->count; art++) {
        if (!is_head(art) && !is_body(art))
            *pool_append(reader->library->memory, sprites.entries, sprites.count) = *art;
        else if (part_fault(art))
            picture_fault(reader->library, reader->file->name, art, "%s", part_fault(art));
        else if (is_head(art))
            add_people(reader, parts, art, &sprites);
    }
    return sprites;
}
