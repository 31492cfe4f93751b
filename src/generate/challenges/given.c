/* The challenges that a blueprint gives. */
#include "generate/challenges/kinds.h"

#include "base/error.h"
#include "blueprint/reach.h"
#include "generate/challenges/trial_rules.h"

static bool is_held(const Blueprint *blueprint, int key, int except) {
    for (int i = 0; i < blueprint->challenge_count; i++)
        if (i != except && blueprint->challenges[i].key == key)
            return true;
    return false;
}

static bool is_barred(const Blueprint *blueprint, int link, int except) {
    for (int i = 0; i < blueprint->challenge_count; i++)
        if (i != except && blueprint->challenges[i].link == link)
            return true;
    return false;
}

static bool can_bar(const Blueprint *blueprint, int index, int room, int challenge) {
    const Link *link = &blueprint->links[index];
    return link->needs == NONE && !link->shortcut && link->open_while == NONE &&
           !is_barred(blueprint, index, challenge) &&
           (link->ends[0] == room || (link->ends[1] == room && !link->one_way));
}

/* A challenge that names neither takes the first free key, in its room if it has one; or else the link of
 * that room which leads furthest from the start. */
static void find_prize(Blueprint *blueprint, int index, const int *distances) {
    Challenge *challenge = &blueprint->challenges[index];
    for (int key = 0; key < blueprint->key_count && challenge->key == NONE; key++)
        if (!is_held(blueprint, key, index) &&
            (challenge->in == NONE || blueprint->keys[key].in == challenge->in))
            challenge->key = key;
    for (int link = 0, furthest = NONE; link < blueprint->link_count && challenge->key == NONE; link++) {
        int beyond = blueprint->links[link].ends[blueprint->links[link].ends[0] == challenge->in];
        if (can_bar(blueprint, link, challenge->in, index) && distances[beyond] > furthest)
            challenge->link = link, furthest = distances[beyond];
    }
}

static const char *prize_fault(Blueprint *blueprint, int index, const int *distances) {
    Challenge *challenge = &blueprint->challenges[index];
    const ChallengeKind *kind = challenge_kind_named(challenge->kind);
    if (challenge_is_last(challenge))
        return kind->family != FAMILY_BATTLE || challenge->key != NONE || challenge->link != NONE ||
                       challenge->in != NONE
                   ? "this is the battle in the goal, and takes no other kind, key, link or room"
                   : NULL;
    if (challenge->key == NONE && challenge->link == NONE)
        find_prize(blueprint, index, distances);
    if (challenge->key != NONE) {
        bool is_elsewhere = challenge->in != NONE && challenge->in != blueprint->keys[challenge->key].in;
        challenge->in = NONE;
        return challenge->link != NONE ? "it holds a key or bars a link, and cannot do both"
               : is_held(blueprint, challenge->key, index) ? "another challenge holds the same key"
               : is_elsewhere                              ? "it stands with its key; give \"in\" to the key"
                                                           : NULL;
    }
    if (challenge->link == NONE)
        return "there is no free key or link for it; give it \"key\" or \"link\"";
    const Link *link = &blueprint->links[challenge->link];
    if (challenge->in == NONE)
        challenge->in = link->ends[!link->one_way && distances[link->ends[1]] < distances[link->ends[0]]];
    if (!kind->bars_links)
        return "this kind cannot bar a link, so it needs a key to hold: put one in its room, or give it "
               "\"key\"";
    return can_bar(blueprint, challenge->link, challenge->in, index)
               ? NULL
               : "its link has a lock already, or does not lead out of the room that is given as \"in\"";
}

/* A change of kind leaves the old kind's fields behind. */
static void drop_unused(Blueprint *blueprint, int index) {
    Challenge *challenge = &blueprint->challenges[index];
    const char *dropped[] = {
        challenge->clue_room != NONE && !challenge_has_clue(challenge) ? "clue_in" : NULL,
        challenge->weakness != NONE && !challenge->needs->weakness ? "weakness" : NULL,
        challenge->riddle && !challenge->needs->riddle ? "riddle" : NULL,
        challenge->rules && challenge_kind_named(challenge->kind)->family != FAMILY_TRIAL ? "rules" : NULL,
        challenge->answers && !challenge->needs->riddle ? "answers" : NULL,
        challenge->with && !challenge->needs->board ? "with" : NULL,
        challenge->level != NONE && !challenge->needs->board ? "level" : NULL,
        challenge->board && !challenge->needs->board ? "board" : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++)
        if (dropped[i])
            blueprint_warn(blueprint, LIST_CHALLENGES, index,
                           "\"%s\" is dropped, as the kind %s has no use for it", dropped[i],
                           challenge->kind);
    challenge->clue_room = dropped[0] ? NONE : challenge->clue_room;
    challenge->weakness = dropped[1] ? NONE : challenge->weakness;
    challenge->riddle = dropped[2] ? NULL : challenge->riddle;
    challenge->rules = dropped[3] ? NULL : challenge->rules;
    challenge->answers = dropped[4] ? NULL : challenge->answers;
    challenge->with = dropped[5] ? NULL : challenge->with;
    challenge->level = dropped[6] ? NONE : challenge->level;
    challenge->board = dropped[7] ? NULL : challenge->board;
}

/* Without a kind, what else it has says which is meant. */
static const char *implied_kind(const Challenge *challenge) {
    return challenge_is_last(challenge) || challenge->weakness != NONE || challenge->rounds != NONE ? "battle"
           : challenge->rules                                                                       ? "trial"
           : challenge->riddle || challenge->answers                                                ? "riddle"
           : challenge->item.name || challenge->item.sprite                                         ? "errand"
           : challenge->link != NONE || challenge->level != NONE                                    ? "puzzle"
           : challenge->host.name || challenge->host.sprite                                         ? "gift"
                                                                                                    : "chest";
}

static bool check_mechanic(const Library *library, const Challenge *challenge, const char *name, bool is_kind,
                           cw_error *error) {
    if (!name || library_mechanic(library, name) || (is_kind && g_ascii_strcasecmp(name, "puzzle") == 0))
        return true;
    g_autofree const char **kinds = challenges_kind_names(),
                          **known = library_mechanic_names(library, is_kind ? kinds : NULL);
    blueprint_refuse_name(is_kind ? "kind" : "mechanic", name, known, error);
    return error_prefix(error, "challenge \"%s\"", challenge->entry.id);
}

static bool settle(Blueprint *blueprint, const Library *library, int index, const int *distances,
                   cw_error *error) {
    Challenge *challenge = &blueprint->challenges[index];
    const char *name = challenge->kind ? challenge->kind : implied_kind(challenge);
    const ChallengeKind *kind = challenge_kind_named(name);
    if (kind->needs.board && (!check_mechanic(library, challenge, name, true, error) ||
                              !check_mechanic(library, challenge, challenge->with, false, error)))
        return false;
    challenge_set_kind(challenge, kind);
    challenge->kind = kind->needs.board ? name : challenge->kind;
    if (kind->needs.board && (challenge->with || challenge->board) && !library_mechanic(library, name))
        return blueprint_fault(blueprint, error, LIST_CHALLENGES, index,
                               "with \"with\" or \"board\", its \"kind\" must name a mechanic");
    const char *fault = prize_fault(blueprint, index, distances);
    if (fault)
        return blueprint_fault(blueprint, error, LIST_CHALLENGES, index, "%s", fault);
    drop_unused(blueprint, index);
    return !challenge->rules || trial_game_parse(challenge->rules, "\"rules\"", 0, &(TrialGame){0}, error) ||
           error_prefix(error, "challenge \"%s\"", challenge->entry.id);
}

bool challenges_settle_given(Blueprint *blueprint, const Library *library, cw_error *error) {
    g_autofree int *distances = g_new(int, blueprint->room_count);
    reach_distances(blueprint, blueprint->start, true, distances);
    if (blueprint_find(blueprint, LIST_CHALLENGES, LAST_BATTLE_ID) == NONE)
        blueprint_add(blueprint, LIST_CHALLENGES, LAST_BATTLE_ID);
    for (int i = 0; i < blueprint->challenge_count; i++)
        if (!settle(blueprint, library, i, distances, error))
            return false;
    blueprint_connect(blueprint);
    return true;
}
