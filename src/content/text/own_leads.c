/* Leads that are the user's own: those drawn from a blueprint's "art", and a treasure that is not its
 * premise's. */
#include "base/error.h"
#include "content/text/state.h"

#include <string.h>

enum { MOST_FRAMES = 6, LARGEST_BATTLE_SIDE = 64 };

static const char *fault_of(const Story *tale, const ArtSheet *sheet) {
    const ArtEntry *sprite = &sheet->entries[0];
    const char *face_name = art_value(sprite, "face"), *battle_name = art_value(sprite, "battle");
    const ArtEntry *face = face_name ? art_find(sheet, face_name) : NULL;
    const ArtEntry *battle = battle_name ? art_find(sheet, battle_name) : NULL;
    if (sprite->picture.height != FRAME_SIDE || sprite->picture.width % FRAME_SIDE ||
        sprite->picture.width > MOST_FRAMES * FRAME_SIDE)
        return "its first picture is 16 pixels high, and 16 wide for each of up to six frames";
    if (face_name && !(face && face->picture.width == FRAME_SIDE && face->picture.height == FRAME_SIDE))
        return "face= names one of its pictures, of 16 by 16 pixels";
    if (battle_name && !(battle && MAX(battle->picture.width, battle->picture.height) <= LARGEST_BATTLE_SIDE))
        return "battle= names one of its pictures, of at most 64 by 64 pixels";
    for (int i = 0; i < sheet->count; i++) {
        ArtEntry colours_only = {.attributes =
                                     &(ArtAttribute){"colours", art_value(&sheet->entries[i], "colours")},
                                 .attribute_count = 1};
        if (story_sprite_fault(tale->packs, &colours_only))
            return story_sprite_fault(tale->packs, &colours_only);
    }
    return NULL;
}

/* Its name keeps it apart from the packs' sprites, and from the words that are written for those. */
static const ArtEntry *read_art(Story *tale, LeadKind lead) {
    const char *text = tale->blueprint->leads[lead].art;
    const char *place = pool_printf(tale->memory, "\"%s\": \"art\"", LEAD_NAMES[lead]);
    ArtSheet *sheet = &tale->drawn[lead];
    if (!art_parse(tale->memory, text, strlen(text), place, sheet, story_fault(tale)))
        return NULL;
    const char *fault = sheet->count ? fault_of(tale, sheet) : "it has no picture";
    if (fault) {
        error_format(story_fault(tale), "%s: %s", place, fault);
        return NULL;
    }
    sheet->entries[0].name = pool_printf(tale->memory, "drawn_%s", LEAD_NAMES[lead]);
    return &sheet->entries[0];
}

const ArtEntry *own_leads_art(Story *tale, LeadKind lead) {
    if (!tale->blueprint->leads[lead].art)
        return NULL;
    const ArtEntry *art = read_art(tale, lead);
    return art ? art : library_sprite(tale->packs, "sign");
}

/* As a word of its own, or in the plural. */
static bool mentions(const char *name, const char *sprite) {
    g_autofree char *noun = g_strdelimit(g_regex_escape_string(sprite, -1), "_", '.');
    g_autofree char *pattern = g_strdup_printf("\\b%ss?\\b(?!'s)", noun);
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS, 0);
}

const ArtEntry *own_leads_sprite_named_in(const Library *packs, LeadKind lead, const char *name) {
    static const char *const TAGS[LEAD_COUNT][5] = {
        [LEAD_VILLAIN] = {"villain"}, [LEAD_TREASURE] = {"treasure", "trinket", "animal", "critter"}};
    for (const char *const *tag = TAGS[lead]; name && *tag; tag++)
        for (const Sprite *each = packs->sprites; each < packs->sprites + packs->sprite_count; each++)
            if (art_value(each->art, *tag) && g_utf8_validate(each->art->name, -1, NULL) &&
                mentions(name, each->art->name))
                return each->art;
    return NULL;
}

void own_leads_settle_article(StoryThing *treasure) {
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GRegex) article = g_regex_new("^(?:the|an?|my|our|your) (?=\\S)", G_REGEX_CASELESS, 0, NULL);
    bool insists = g_regex_match_simple("^(the|an?) ", treasure->name, G_REGEX_CASELESS, 0);
    int end = 0;
    if (g_regex_match(article, treasure->name, 0, &match) && g_match_info_fetch_pos(match, 0, NULL, &end))
        treasure->name += end;
    /* Another alphabet, one word with a capital, an owner or a title. */
    treasure->bare_name =
        !insists && g_regex_match_simple(
                        "^((?!\\p{Latin})\\p{L}|\\p{Lu}\\S*$|\\p{Lu}\\S*'s? "
                        "|(Mr|Mrs|Ms|Miss|Dr|Sir|Lady|Lord|King|Queen|Prince|Princess|Captain)\\.? \\p{Lu})",
                        treasure->name, 0, 0);
}
