/* Chooses the challenges that a blueprint leaves out. Puzzles are chosen as if there were no battles, and
 * battles then take over some keys and some of the ways that are left. So asking for fewer battles takes foes
 * away, and leaves the puzzles and their rooms as they were. */
#include "generate/challenges/kinds.h"

#include "base/error.h"
#include "blueprint/reach.h"
#include "blueprint/states.h"
#include "generate/challenges/duel.h"
#include "generate/challenges/trial_rules.h"
#include "generate/layout/layout.h"
#include "generate/plan/choice.h"
#include "generate/scenes/drawings.h"

#include <stdlib.h>

enum {
    MOST_KINDS = 32,
    FEWEST_BOARDS = 6, /* to teach four mechanics, and to combine some */
    MOST_LEAN = 35,    /* percent, towards puzzles and away from battles or the other way */
    STEPS_FOR_A_FOE = 9,
    STEPS_FOR_A_PUZZLE = 3,
    WAYS_KEPT_FOR_FOES = 2,
    ROOMS_FOR_A_BATTLE = 7,
    MOST_PUZZLE_BARS =
        16, /* each gives the proof hundreds of places, and a flag for all the others to carry */
    MOST_BARS_AND_LOCKS = BLUEPRINT_MOST_LOCKS,
    KEYS_FOR_A_RIDDLE = 3,
    MOST_CLUES_IN_A_ROOM = 2,
    RARER_FOR_EACH_USE = 4, /* halvings of a kind's weight */
    USUAL_WEIGHTS = 2400,   /* about the sum of the weights that a battle stands against */
};
/* A clue is best a few rooms before its key, just off the route. A bar is best far from other challenges. */
enum { CLUE_DISTANCE = 3, COST_CLUE_STEP = 4, GAIN_OFF_ROUTE = 6, COST_BUSY_ROOM = 12 };
enum { COST_FIRST_DETOUR = 30 };
enum {
    MOST_CALM = 4,
    GAIN_CALM = 5,
    GAIN_FIRST_PUZZLE_OF_ZONE = 60, /* where the key that opens the zone is put to use */
    COST_ALIKE = 12,
    COST_AT_ENTRY = 8,
    COST_IN_TOWN = 30,
    COST_SCROLLING = 10,
    LUCK = 9
};

typedef struct {
    Blueprint *blueprint;
    const Progression *progression;
    const Library *library;
    int town;
    int puzzles, battles; /* percent of the usual number */
    int most_battles;
    bool wants_every_mechanic; /* the settings ask for no fewer puzzles than usual */
    int given;                 /* how many challenges there were before */
} Chooser;

static Rng stream_of(const Chooser *chooser, const Entry *entry, const char *purpose) {
    return blueprint_stream(chooser->blueprint, ASPECT_MAP, &(Entry){.id = entry->id}, purpose);
}

static const ChallengeKind *first_of_family(ChallengeFamily family) {
    const ChallengeKind *kind = CHALLENGE_KINDS;
    while (kind->family != family)
        kind++;
    return kind;
}

static bool takes_floor_puzzle(const Chooser *chooser, int room) {
    const Blueprint *blueprint = chooser->blueprint;
    for (int i = 0; i < blueprint->actor_count; i++)
        if (blueprint->actors[i].room == room)
            return false;
    return room != blueprint->start && blueprint->rooms[room].kind == NONE &&
           !blueprint->rooms[room].template && room_clue_count(blueprint, room) == 0 &&
           chooser->progression->rooms[room].barriers < ROOM_MOST_BARRIERS &&
           !drawings_lack_floor(chooser->library, plan_look(blueprint, chooser->library, room));
}

/* A barrier would be worked from within the puzzle, and there is no space to spare for its porch. */
static bool takes_board(const Chooser *chooser, int room) {
    return chooser->progression->rooms[room].barriers == 0 &&
           !drawings_are_all(chooser->library, plan_look(chooser->blueprint, chooser->library, room));
}

static bool takes_clue(const Blueprint *blueprint, int room) {
    return room != blueprint->goal && !room_has_floor_puzzle(blueprint, room);
}

static bool comes_before_key(const Chooser *chooser, int room, int key) {
    const RoomProgress *rooms = chooser->progression->rooms;
    return rooms[room].order < rooms[chooser->blueprint->keys[key].room].order;
}

/* A room of the key's zone that the player can visit before the key; or NONE. */
static int choose_clue_room(const Chooser *chooser, int key) {
    const Blueprint *blueprint = chooser->blueprint;
    const RoomProgress *rooms = chooser->progression->rooms;
    int key_room = blueprint->keys[key].room;
    g_autofree int *distances = g_new(int, blueprint->room_count);
    reach_distances(blueprint, key_room, false, distances);
    uint64_t luck = stream_of(chooser, &blueprint->keys[key].entry, "clue").state;
    Choice best = NO_CHOICE;
    for (int room = 0; room < blueprint->room_count; room++) {
        if (rooms[room].zone != rooms[key_room].zone || room_has_key(blueprint, room) ||
            !takes_clue(blueprint, room) || room_clue_count(blueprint, room) > 0 ||
            room_is_in_dungeon(blueprint, room))
            continue;
        int kind = blueprint->rooms[room].kind;
        bool is_busy = room == blueprint->start || rooms[room].barriers > 0 ||
                       (kind != NONE && kind != ROOM_CELLAR && kind != ROOM_PLAIN);
        /* The first key comes soon, so its clue lies on the way to it. */
        int off_route = rooms[key_room].zone == 0 ? -COST_FIRST_DETOUR : GAIN_OFF_ROUTE;
        choice_offer(&best, room,
                     choice_luck(luck, room_id(blueprint, room), LUCK / 2) -
                         COST_CLUE_STEP * abs(distances[room] - CLUE_DISTANCE) +
                         (comes_before_key(chooser, room, key) ? 0 : off_route) -
                         (is_busy ? COST_BUSY_ROOM : 0));
    }
    return best.index;
}

/* Boards differ by their mechanics, so they do not count. */
static int count_uses(const Blueprint *blueprint, const ChallengeKind *kind) {
    int count = 0;
    for (int i = 0; i < blueprint->challenge_count && !kind->needs.board; i++)
        count += blueprint->challenges[i].needs == &kind->needs;
    return count;
}

/* A game with enough keys has one riddle, which holds one outside the dungeons, and not the first. */
static int riddle_key(const Chooser *chooser) {
    const Progression *progression = chooser->progression;
    Rng random = rng_stream(blueprint_seed(chooser->blueprint, ASPECT_MAP), "riddle");
    int keys[BLUEPRINT_MOST_KEYS], count = 0;
    for (int i = 1; i < progression->key_count; i++)
        if (!room_is_in_dungeon(chooser->blueprint, chooser->blueprint->keys[progression->keys[i]].room))
            keys[count++] = progression->keys[i];
    return chooser->puzzles > 0 && progression->key_count >= KEYS_FOR_A_RIDDLE && count > 0
               ? keys[rng_between(&random, 0, count - 1)]
               : NONE;
}

static bool lacks_boards(const Chooser *chooser) {
    int count = 0;
    for (int room = 0; room < chooser->blueprint->room_count; room++)
        count += room_has_board(chooser->blueprint, room);
    return chooser->wants_every_mechanic && count < FEWEST_BOARDS;
}

/* Kinds that the game already has become much rarer. With no weights at all, a key is there for the taking.
 */
static const ChallengeKind *choose_holder(const Chooser *chooser, int key) {
    const Blueprint *blueprint = chooser->blueprint;
    int room = blueprint->keys[key].room, riddle = riddle_key(chooser), weights[MOST_KINDS] = {0};
    bool is_first = chooser->progression->key_count > 0 && chooser->progression->keys[0] == key;
    int clue_room = choose_clue_room(chooser, key);
    /* The first key comes too soon for a detour. */
    bool has_clue_room = clue_room != NONE && (!is_first || comes_before_key(chooser, clue_room, key));
    bool wants_board = !is_first && blueprint->room_count <= MOST_SMALL_ROOMS && lacks_boards(chooser);
    for (int i = 0; CHALLENGE_KINDS[i].name; i++) {
        const ChallengeKind *kind = &CHALLENGE_KINDS[i];
        if (kind->family > FAMILY_PUZZLE || (kind->needs.host && room_is_in_dungeon(blueprint, room)) ||
            (kind->needs.floor && !takes_floor_puzzle(chooser, room)) ||
            (kind->needs.board && !takes_board(chooser, room)) ||
            ((kind->needs.riddle || kind->needs.trinket) && !has_clue_room))
            continue;
        if ((kind->needs.riddle && key == riddle) || (kind->needs.board && wants_board))
            return kind;
        int weight = kind->needs.riddle && riddle != NONE ? 0 : kind->weight;
        weight +=
            (blueprint->rooms[room].region == chooser->town ? kind->town_weight : 0) +
            (is_first || blueprint->keys[key].used_up || chooser->puzzles == 0 ? kind->first_weight : 0);
        weight = kind->family == FAMILY_PUZZLE ? weight * chooser->puzzles / USUAL_DENSITY : weight;
        weights[i] = weight > 0 ? MAX(1, weight >> MIN(RARER_FOR_EACH_USE * count_uses(blueprint, kind),
                                                       2 * RARER_FOR_EACH_USE))
                                : 0;
    }
    Rng random = stream_of(chooser, &blueprint->keys[key].entry, "holder");
    int chosen = rng_weighted(&random, weights, MOST_KINDS);
    return &CHALLENGE_KINDS[MAX(chosen, 0)];
}

static Challenge *add_challenge(const Chooser *chooser, const ChallengeKind *kind, int key, int link,
                                int room) {
    Blueprint *blueprint = chooser->blueprint;
    int index = blueprint_add(blueprint, LIST_CHALLENGES, "%.100s-challenge",
                              key == NONE ? room_id(blueprint, room) : blueprint->keys[key].entry.id);
    Challenge *challenge = &blueprint->challenges[index];
    challenge_set_kind(challenge, kind);
    challenge->key = key;
    challenge->link = link;
    challenge->in =
        link == NONE ? NONE : blueprint->links[link].ends[link_end(&blueprint->links[link], room)];
    blueprint_connect(blueprint);
    return challenge;
}

static bool may_hold_trial(const Blueprint *blueprint, int key) {
    return blueprint->keys[key].challenge == NONE &&
           !room_is_in_dungeon(blueprint, blueprint->keys[key].room);
}

/* Trials hold the last keys. */
static bool add_trials(const Chooser *chooser, const cw_settings *settings, const char *const *taught,
                       cw_error *error) {
    Blueprint *blueprint = chooser->blueprint;
    int wanted = settings_trial_count(settings) - challenges_count(blueprint, FAMILY_TRIAL),
        first = blueprint->key_count;
    for (int free_keys = 0; free_keys < wanted && first > 0;)
        free_keys += may_hold_trial(blueprint, --first);
    for (int key = first; key < blueprint->key_count; key++)
        if (may_hold_trial(blueprint, key)) {
            add_challenge(chooser, first_of_family(FAMILY_TRIAL), key, NONE, NONE)->rules =
                pool_strdup(blueprint->memory, *taught);
            taught += *taught != NULL;
            wanted--;
        }
    return wanted <= 0 || error_set(error, "each trial holds a key, and there are too few keys for %d trials",
                                    settings_trial_count(settings));
}

static bool complete_given(const Chooser *chooser, int index, cw_error *error) {
    Blueprint *blueprint = chooser->blueprint;
    Challenge *challenge = &blueprint->challenges[index];
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &challenge->entry, "rules");
    if (challenge_kind_named(challenge->kind)->family == FAMILY_TRIAL && !challenge->rules &&
        !(challenge->rules = trial_rules_invent(blueprint->memory, &random)))
        return blueprint_fault(blueprint, error, LIST_CHALLENGES, index,
                               "no rules could be invented for it; reroll it");
    if (!challenge_has_clue(challenge))
        return true;
    int given = challenge->clue_room;
    if (given != NONE && takes_clue(blueprint, given) && given != challenge->room &&
        room_clue_count(blueprint, given) <= MOST_CLUES_IN_A_ROOM)
        return true;
    challenge->clue_room = choose_clue_room(chooser, challenge->key);
    if (challenge->clue_room == NONE)
        return blueprint_fault(
            blueprint, error, LIST_CHALLENGES, index,
            "its clue needs a room with no puzzle, other than its own and the goal; give one as \"clue_in\"");
    if (given != NONE)
        blueprint_warn(blueprint, LIST_CHALLENGES, index,
                       "its clue has moved to \"%s\", as \"%s\" cannot hold it",
                       room_id(blueprint, challenge->clue_room), room_id(blueprint, given));
    return true;
}

static void hold_key(const Chooser *chooser, int key) {
    const ChallengeKind *kind =
        chooser->blueprint->listed[LIST_CHALLENGES] ? CHALLENGE_KINDS : choose_holder(chooser, key);
    Challenge *challenge = add_challenge(chooser, kind, key, NONE, NONE);
    if (challenge_has_clue(challenge))
        challenge->clue_room = choose_clue_room(chooser, key);
}

/* The open link by which the route goes on from a room, if there is no other way to the room beyond; or NONE.
 */
static int find_bottleneck(const Chooser *chooser, int room) {
    const Blueprint *blueprint = chooser->blueprint;
    int index = chooser->progression->rooms[room].left_by;
    if (index == NONE || link_is_locked(&blueprint->links[index]) || blueprint->links[index].one_way ||
        blueprint->links[index].open_while != NONE ||
        link_changes_dungeon(blueprint, &blueprint->links[index]) ||
        link_is_within_room(blueprint, &blueprint->links[index]))
        return NONE;
    g_autofree bool *reached = g_new(bool, blueprint->room_count);
    reach_rooms(blueprint, (ReachTerms){NONE, index, false}, reached);
    return reached[link_other_room(&blueprint->links[index], room)] || reached[blueprint->goal] ? NONE
                                                                                                : index;
}

/* A player may take on whatever is in reach, so an invented quest has nothing else before its first key. */
static bool would_delay_first_key(const Chooser *chooser, int room) {
    const Progression *progression = chooser->progression;
    return progression->key_count > 0 && (comes_before_key(chooser, room, progression->keys[0]) ||
                                          (chooser->blueprint->shape && progression->rooms[room].zone == 0));
}

static bool takes_bar(const Chooser *chooser, int index, bool puzzle) {
    const Blueprint *blueprint = chooser->blueprint;
    const Room *room = &blueprint->rooms[index];
    int barriers = chooser->progression->rooms[index].barriers;
    if (room->challenge != NONE || index == blueprint->start || room->kind != NONE ||
        room_clue_count(blueprint, index) > 0 || would_delay_first_key(chooser, index))
        return false;
    return puzzle ? barriers + room_portal_count(blueprint, index) == 0 && takes_floor_puzzle(chooser, index)
                  : barriers < ROOM_MOST_BARRIERS && room->dungeon == NONE;
}

static bool is_kept_for_foes(const Chooser *chooser, const int *bottlenecks, int room) {
    int left = 0;
    for (int other = 0; other < chooser->blueprint->room_count && left <= WAYS_KEPT_FOR_FOES; other++)
        left += bottlenecks[other] != NONE && takes_bar(chooser, other, false);
    return left <= WAYS_KEPT_FOR_FOES && takes_bar(chooser, room, false) &&
           chooser->blueprint->room_count > MOST_SMALL_ROOMS;
}

/* The route never comes back through a barred link, but in a dungeon it may have to, in the other state. */
static bool is_passed_one_way(Blueprint *blueprint, int index, int from) {
    Link *link = &blueprint->links[index], kept = *link;
    link->rooms[1] = link_other_room(&kept, from);
    link->rooms[0] = from;
    link->one_way = true;
    bool reaches_all = reach_check(blueprint, NULL);
    *link = kept;
    return reaches_all;
}

/* Without tools every battle is much the same, so the first of several zones has one at most. */
static int choose_room_to_bar(const Chooser *chooser, const int *bottlenecks, bool puzzle) {
    const Blueprint *blueprint = chooser->blueprint;
    const RoomProgress *rooms = chooser->progression->rooms;
    uint64_t luck = rng_stream(blueprint_seed(blueprint, ASPECT_MAP), puzzle ? "puzzles" : "foes").state;
    Choice best = NO_CHOICE;
    for (int index = 0; index < blueprint->room_count; index++) {
        const Room *room = &blueprint->rooms[index];
        if (bottlenecks[index] == NONE || !takes_bar(chooser, index, puzzle) ||
            (puzzle && is_kept_for_foes(chooser, bottlenecks, index)) ||
            (room->dungeon != NONE && !is_passed_one_way(chooser->blueprint, bottlenecks[index], index)))
            continue;
        int calm = MOST_CALM, alike = 0;
        for (const Challenge *other = blueprint->challenges;
             other < blueprint->challenges + blueprint->challenge_count; other++)
            if (rooms[other->room].zone == rooms[index].zone) {
                calm = MIN(calm, abs(rooms[other->room].depth - rooms[index].depth));
                alike += puzzle ? other->needs->floor : other->needs->weakness;
            }
        if (!puzzle && alike > 0 && rooms[index].zone == 0 && chooser->progression->key_count > 0)
            continue;
        bool scrolls = room->width > SCREEN_CELLS_ACROSS || room->height > SCREEN_CELLS_DOWN;
        choice_offer(&best, index,
                     GAIN_CALM * calm + (puzzle && alike == 0 ? GAIN_FIRST_PUZZLE_OF_ZONE : 0) -
                         COST_ALIKE * alike - (rooms[index].depth == 0 ? COST_AT_ENTRY : 0) -
                         (room->region == chooser->town ? COST_IN_TOWN : 0) -
                         (puzzle && scrolls ? COST_SCROLLING : 0) + choice_luck(luck, room->entry.id, LUCK));
    }
    return best.index;
}

static bool may_add_battle(const Chooser *chooser) {
    return challenges_count(chooser->blueprint, FAMILY_BATTLE) <= chooser->most_battles;
}

static void bar_ways(const Chooser *chooser, const int *bottlenecks, bool puzzle) {
    const Blueprint *blueprint = chooser->blueprint;
    int steps = 0, locks = 0;
    for (int room = 0; room < blueprint->room_count; room++)
        steps += chooser->progression->rooms[room].visits > 0 && !room_is_in_dungeon(blueprint, room);
    for (int link = 0; link < blueprint->link_count; link++)
        locks += link_is_locked(&blueprint->links[link]);
    int percent =
        puzzle ? steps * chooser->puzzles / STEPS_FOR_A_PUZZLE : steps * chooser->battles / STEPS_FOR_A_FOE;
    int wanted = (percent + 60) / 100;
    for (int i = 0; i < MOST_BARS_AND_LOCKS - locks; i++) {
        if (puzzle ? i == MOST_PUZZLE_BARS || (i >= wanted && !lacks_boards(chooser))
                   : i == wanted || !may_add_battle(chooser))
            break;
        int room = choose_room_to_bar(chooser, bottlenecks, puzzle);
        if (room != NONE)
            add_challenge(chooser,
                          challenge_kind_named(!puzzle                      ? "battle"
                                               : takes_board(chooser, room) ? "puzzle"
                                                                            : "chimes"),
                          NONE, bottlenecks[room], room);
    }
}

/* The town is peaceful, the first key comes quickly, and the game keeps its riddle and enough boards. */
static void give_keys_to_foes(const Chooser *chooser) {
    Blueprint *blueprint = chooser->blueprint;
    const ChallengeKind *battle = first_of_family(FAMILY_BATTLE);
    int weight = battle->weight * chooser->battles / USUAL_DENSITY;
    for (int i = chooser->given; i < blueprint->challenge_count && may_add_battle(chooser); i++) {
        Challenge *challenge = &blueprint->challenges[i];
        Rng random = stream_of(chooser, &challenge->entry, "foe");
        if (challenge->key == NONE || challenge->needs->riddle ||
            (chooser->progression->key_count > 1 && challenge->key == chooser->progression->keys[0]) ||
            (challenge->needs->board && blueprint->room_count <= MOST_SMALL_ROOMS &&
             chooser->wants_every_mechanic) ||
            challenge_kind_named(challenge->kind)->family == FAMILY_TRIAL ||
            blueprint->rooms[challenge->room].region == chooser->town ||
            room_is_in_dungeon(blueprint, challenge->room) || challenge->room == blueprint->start ||
            rng_unit(&random) * (weight + USUAL_WEIGHTS) >= weight)
            continue;
        challenge_set_kind(challenge, battle);
        challenge->clue_room = NONE;
    }
}

bool challenges_choose(Blueprint *blueprint, const Progression *progression, const cw_settings *settings,
                       const Library *library, const char *const *taught, cw_error *error) {
    Rng random = rng_stream(blueprint_seed(blueprint, ASPECT_MAP), "lean");
    int lean = rng_between(&random, -MOST_LEAN, MOST_LEAN);
    int most_battles = blueprint->room_count * setting_or(settings->battles, USUAL_DENSITY) / USUAL_DENSITY /
                       ROOMS_FOR_A_BATTLE;
    Chooser chooser = {blueprint,
                       progression,
                       library,
                       plan_town(blueprint, library),
                       setting_or(settings->puzzles, USUAL_DENSITY + lean),
                       setting_or(settings->battles, USUAL_DENSITY - lean),
                       most_battles,
                       setting_or(settings->puzzles, USUAL_DENSITY) >= USUAL_DENSITY,
                       blueprint->challenge_count};
    if (!blueprint->listed[LIST_CHALLENGES] && !add_trials(&chooser, settings, taught, error))
        return false;
    for (int i = 0; i < blueprint->challenge_count; i++)
        if (!complete_given(&chooser, i, error))
            return false;
    for (int key = 0; key < blueprint->key_count; key++)
        if (blueprint->keys[key].challenge == NONE)
            hold_key(&chooser, key);
    if (blueprint->listed[LIST_CHALLENGES])
        return true;
    g_autofree int *bottlenecks = g_new(int, blueprint->room_count);
    for (int room = 0; room < blueprint->room_count; room++)
        bottlenecks[room] = find_bottleneck(&chooser, room);
    bar_ways(&chooser, bottlenecks, true);
    give_keys_to_foes(&chooser);
    bar_ways(&chooser, bottlenecks, false);
    return true;
}

/* One of the last few keys that the player must have by then, and best the newest. */
void challenges_choose_weaknesses(Blueprint *blueprint, const Progression *progression) {
    duel_choose_rounds(blueprint, progression);
    for (int i = 0; i < blueprint->challenge_count; i++) {
        Challenge *battle = &blueprint->challenges[i];
        int tools[DUEL_MOST_TOOLS], weights[DUEL_MOST_TOOLS] = {0};
        int count = battle->needs->weakness
                        ? progression_tools(progression, blueprint, battle->room, tools, DUEL_MOST_TOOLS)
                        : 0;
        bool is_held = false;
        for (int tool = 0; tool < count; tool++) {
            weights[tool] = DUEL_MOST_TOOLS - count + tool + 1;
            is_held |= tools[tool] == battle->weakness;
        }
        if (is_held)
            continue;
        if (battle->weakness != NONE)
            blueprint_warn(
                blueprint, LIST_CHALLENGES, i,
                "its weakness has changed, as %s is not among the last %d keys that every player has by then",
                key_kind(&blueprint->keys[battle->weakness]), DUEL_MOST_TOOLS);
        Rng random = blueprint_stream(blueprint, ASPECT_MAP, &battle->entry, "weakness");
        battle->weakness = count > 0 ? tools[rng_weighted(&random, weights, count)] : NONE;
    }
}
