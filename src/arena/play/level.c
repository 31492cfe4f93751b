#include "arena/play/level.h"

#include "arena/rules/numeric.h"

#define HOLD_STEPS (3 * ARENA_STEPS_PER_SECOND)
#define FLOCK_RADIUS 24

static void count_up(LevelStanding *standing, int have, int want, const char *what) {
    TextBuffer out = TEXT_BUFFER_ON(standing->text);
    text_buffer_print(&out, "%d of %d %s", have < 0 ? 0 : have, want, what);
    if (have < 0)
        text_buffer_print(&out, ", and %d to make up first", -have);
    standing->progress = numeric_min(1, numeric_max(0, (double)have / want));
    standing->phase = have >= want ? PHASE_WON : PHASE_DRIVING;
}

static void lose_if(LevelStanding *standing, bool lost, const char *why) {
    if (!lost)
        return;
    TextBuffer out = TEXT_BUFFER_ON(standing->text);
    text_buffer_print(&out, "%s", why);
    standing->phase = PHASE_LOST;
}

static void first_law(const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    (void)tally;
    count_up(standing, arena->score, 3, "points");
}

static void rise_and_fall(const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    bool risen = tally->best_score >= 10;
    count_up(standing, risen ? 10 - arena->score : arena->score, 10,
             risen ? "points lost again" : "points earned");
    standing->progress = (standing->progress + risen) / 2;
}

static void clean_hands(const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    count_up(standing, arena->score, 12, "points");
    lose_if(standing, tally->touches, "You touched something.");
}

static void red_tide(const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    int reds = arena->population[ARENA_RED];
    tally->held = reds >= 10 ? tally->held + 1 : 0;
    count_up(standing, reds < 10 ? reds : tally->held / ARENA_STEPS_PER_SECOND, reds < 10 ? 10 : 8,
             reds < 10 ? "red things" : "seconds");
    standing->progress = (standing->progress + (reds >= 10)) / 2;
    lose_if(standing, reds > 15, "More than 15 red things.");
}

static void last_of_their_kind(const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    (void)tally;
    count_up(standing, 18 - arena->things, 15, "things gone");
}

static void lucky_seven(const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    (void)arena;
    count_up(standing, tally->touches, 7, "collisions");
    if (tally->steps < 20 * ARENA_STEPS_PER_SECOND)
        standing->phase = PHASE_DRIVING;
    lose_if(standing, tally->touches > 7, "That was an eighth collision.");
    lose_if(standing, tally->breaches, "Something touched the edge.");
}

static void pied_piper(const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    int near = 0;
    for (uint8_t slot = 1; slot < arena->slots; slot++)
        near += arena->bodies[slot].kind != ARENA_NOBODY &&
                arena_distance(arena, slot, arena->column[ARENA_PLAYER], arena->row[ARENA_PLAYER]) <=
                    FLOCK_RADIUS;
    count_up(standing, near, arena->things > 12 ? arena->things : 12, "things close by");
    tally->held = standing->phase == PHASE_WON ? tally->held + 1 : 0;
    if (tally->held && tally->held < HOLD_STEPS)
        standing->phase = PHASE_DRIVING;
}

static void census(const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    const uint8_t *count = arena->population;
    int right = (count[ARENA_RED] == 1) + (count[ARENA_GREEN] == 3) + (count[ARENA_BLUE] == 5);
    tally->held = right == 3 ? tally->held + 1 : 0;
    TextBuffer out = TEXT_BUFFER_ON(standing->text);
    text_buffer_print(&out, "%d red, %d green, %d blue", count[ARENA_RED], count[ARENA_GREEN],
                      count[ARENA_BLUE]);
    standing->progress = (right + (double)tally->held / HOLD_STEPS) / 4;
    standing->phase = tally->held >= HOLD_STEPS ? PHASE_WON : PHASE_DRIVING;
}

static void hermit(const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    (void)arena;
    count_up(standing, tally->steps / ARENA_STEPS_PER_SECOND, 25, "seconds alone");
    lose_if(standing, tally->touches, "Something touched you.");
}

const Level levels[] = {
    {"Sandbox", "Make up a game. React to what happens, and your reactions become law.",
     "Touch a thing, then press a command. Do it again. New here? Level 1 takes a minute.",
     ARENA_USUAL_THINGS, 0, NULL},
    {"The first law", "Score 3 points.",
     "Drive into the red triangle, then press 1 to reward yourself. Do it again, and it becomes law.", 3, 60,
     first_law},
    {"Rise and fall", "Earn 10 points, then lose them again.",
     "You will need two laws, and a way to choose between them.", 6, 90, rise_and_fall},
    {"Clean hands", "Score 12 points without touching anything.",
     "A law need not be about you. Watch the events for one that keeps happening.", 6, 30, clean_hands},
    {"Red tide", "Keep between 10 and 15 red things alive for 8 seconds.",
     "A law that makes red things from red things will not stop when you want it to.", 6, 60, red_tide},
    {"Last of their kind", "Leave only one thing of each colour.",
     "Killing as you teach leaves little to teach with. Splitting just once makes no law.", 18, 45,
     last_of_their_kind},
    {"Lucky seven", "Collide exactly 7 times in 20 seconds, with nothing touching the edge.",
     "Things hit the edge when they flee their own colour. What if they had no twin to flee?", 4, 20,
     lucky_seven},
    {"Pied piper", "Keep every thing close to you for 3 seconds. There must be at least 12.",
     "Attraction wears off, unless something keeps renewing it.", 12, 45, pied_piper},
    {"Census", "Have exactly 1 red, 3 green and 5 blue things for 3 seconds.",
     "Choose events that you can cause, and can also avoid.", 9, 90, census},
    {"Hermit", "Last 25 seconds in a crowd without being touched.",
     "A law about being touched comes too late.", 21, 25, hermit},
};

void level_count_event(LevelTally *tally, uint8_t event) {
    if (rule_is_breach(event))
        tally->breaches++;
    else
        tally->touches += rule_participant(event, 0) == ARENA_PLAYER;
}

void level_assess(const Level *played, const ArenaState *arena, LevelTally *tally, LevelStanding *standing) {
    tally->steps++;
    if (arena->score > tally->best_score)
        tally->best_score = arena->score;
    played->assess(arena, tally, standing);
    lose_if(standing,
            standing->phase == PHASE_DRIVING && tally->steps >= played->seconds * ARENA_STEPS_PER_SECOND,
            "Time ran out.");
}
