#include "arena/play/teacher.h"

#include "arena/rules/numeric.h"

#define REACTION_SPREAD 0.3
#define IN_TURN_DEMONSTRATIONS 8
/* With everything shown, a teacher who refutes still watches this long for effects that it did not mean. */
#define WATCH_STEPS (15 * ARENA_STEPS_PER_SECOND)

typedef struct {
    const Teacher *who;
    Session *played;
    Rng *dice;
    int shown[ARENA_MAX_RULES];
    int turn;  /* For a teacher in turn, the maxim that it has come to. */
    bool busy; /* With `pending`, which it will do at step `due`. */
    LessonAct pending;
    int maxim; /* The one that `pending` shows, or -1. */
    uint32_t due;
    uint32_t events_seen, commands_seen;
} Classroom;

static double normal(Rng *dice) {
    double sum = -6;
    for (int draw = 0; draw < 12; draw++)
        sum += rng_unit(dice);
    return sum;
}

static uint8_t random_command(Rng *dice) {
    return rule_commands[rng_below(dice, RULE_COMMANDS)];
}

Teacher teacher_random(Rng *dice, int maxims, int demonstrations) {
    Teacher who = {
        .demonstrations = demonstrations, .seconds = 120, .attention = 0.7, .slips = 0.05, .seeks = true};
    who.reaction = 0.35 + 0.4 * rng_unit(dice);
    who.gap = rng_percent(dice, 50) ? 0.7 * who.reaction : 0;
    while (who.meant.count < maxims) {
        uint8_t command = random_command(dice);
        if (who.meant.count && rng_percent(dice, 7))
            command = who.meant.list[0].command;
        ruleset_add(&who.meant, rule_make((uint8_t)rng_below(dice, ARENA_EVENTS), command));
    }
    return who;
}

Teacher teacher_in_turn(Rng *dice) {
    Teacher who = teacher_random(dice, 0, IN_TURN_DEMONSTRATIONS);
    who.in_turn = true;
    uint8_t command = random_command(dice);
    for (int maxims = rng_between(dice, 2, 3); who.meant.count < maxims;) {
        uint8_t touch = arena_collision(ARENA_PLAYER, (uint8_t)rng_between(dice, ARENA_RED, ARENA_BLUE));
        uint8_t event = rng_percent(dice, 75) ? touch : (uint8_t)rng_below(dice, ARENA_EVENTS);
        ruleset_add(&who.meant, rule_make(event, command));
    }
    return who;
}

static bool still_to_show(const Classroom *room, int maxim) {
    if (room->who->in_turn && maxim != room->turn)
        return false;
    const Findings *found = &room->played->taught.found;
    for (const Finding *one = found->list; one < found->list + found->count; one++)
        if (one->status != FINDING_SUSPECTED && rule_equal(one->rule, room->who->meant.list[maxim]))
            return false;
    return room->shown[maxim] < room->who->demonstrations;
}

static void intend(Classroom *room, LessonAct act, int maxim, double usual_delay) {
    double delay = usual_delay * numeric_exp(REACTION_SPREAD * normal(room->dice));
    room->busy = true;
    room->pending = act;
    room->maxim = maxim;
    room->due = room->played->steps + (uint32_t)(delay * ARENA_STEPS_PER_SECOND + 0.5);
}

static void intend_maxim(Classroom *room, int maxim, double usual_delay) {
    intend(room, (LessonAct){.sort = ACT_COMMAND, .value = room->who->meant.list[maxim].command}, maxim,
           usual_delay);
}

static void notice_event(Classroom *room, uint8_t event) {
    const ArenaRules *meant = &room->who->meant;
    for (int maxim = 0; maxim < meant->count && !room->busy; maxim++)
        if (meant->list[maxim].event == event && still_to_show(room, maxim) &&
            rng_unit(room->dice) < room->who->attention)
            intend_maxim(room, maxim, room->who->reaction);
}

static void notice(Classroom *room) {
    const Session *played = room->played;
    for (; room->events_seen < played->events.count; room->events_seen++)
        notice_event(room, played->events.list[room->events_seen % SESSION_FEED].note.what);
    for (; room->commands_seen < played->commands.count; room->commands_seen++) {
        const SessionNote *effect = &played->commands.list[room->commands_seen % SESSION_FEED];
        if (room->who->refutes && !room->busy && effect->note.rule != ARENA_NO_RULE &&
            ruleset_find(&room->who->meant, effect->rule) < 0 && rng_unit(room->dice) < room->who->attention)
            intend(room, (LessonAct){.sort = ACT_REFUTE, .rule = effect->rule}, -1, room->who->reaction);
    }
    if (!room->busy && rng_unit(room->dice) < room->who->whims / ARENA_STEPS_PER_SECOND)
        intend(room, (LessonAct){.sort = ACT_COMMAND, .value = random_command(room->dice)}, -1,
               room->who->reaction);
}

static void carry_out(Classroom *room) {
    room->busy = false;
    bool slipped = room->maxim >= 0 && rng_unit(room->dice) < room->who->slips;
    if (slipped)
        room->pending.value = random_command(room->dice);
    session_act(room->played, room->pending);
    if (room->maxim < 0)
        return;
    const ArenaRules *meant = &room->who->meant;
    room->shown[room->maxim] += !slipped;
    if (!slipped && room->who->after_showing)
        room->who->after_showing(room->who->context, meant->list[room->maxim]);
    for (int next = room->maxim + 1; room->who->gap > 0 && next < meant->count && !room->busy; next++)
        if (meant->list[next].event == meant->list[room->maxim].event && still_to_show(room, next))
            intend_maxim(room, next, room->who->gap);
}

/* The first maxim left to show, preferring one whose event the player can bring about; -1 for none. */
static int next_maxim(const Classroom *room) {
    int next = -1;
    for (int maxim = room->who->meant.count - 1; maxim >= 0; maxim--)
        if (still_to_show(room, maxim) && (next < 0 || rule_involves_player(room->who->meant.list[maxim])))
            next = maxim;
    return next;
}

ArenaRules teacher_teach(const Teacher *who, Session *played, Rng *dice) {
    Classroom room = {who, played, dice, .events_seen = played->events.count,
                      .commands_seen = played->commands.count};
    Bot wanderer = bot_make(BOT_RANDOM, rng_next(dice));
    int watching = 0;
    for (int step = 0; step < who->seconds * ARENA_STEPS_PER_SECOND; step++) {
        while (who->in_turn && room.turn < who->meant.count && !still_to_show(&room, room.turn))
            room.turn++;
        int maxim = next_maxim(&room);
        watching = maxim >= 0 || room.busy ? 0 : watching + 1;
        if (watching > (who->refutes ? WATCH_STEPS : 0))
            break;
        uint8_t buttons = bot_buttons(&wanderer, &played->arena, &played->taught.rules);
        if (who->seeks && maxim >= 0 && rule_involves_player(who->meant.list[maxim]) && !room.busy)
            buttons = bot_chase(&played->arena, rule_participant(who->meant.list[maxim].event, 1));
        session_act(played, (LessonAct){.sort = ACT_KEYS, .value = buttons});
        session_step(played);
        notice(&room);
        if (room.busy && played->steps >= room.due)
            carry_out(&room);
    }
    ArenaRules shown = {0};
    for (int maxim = 0; maxim < who->meant.count; maxim++)
        if (room.shown[maxim] >= 2 || maxim < room.turn ||
            ruleset_find(&played->taught.rules, who->meant.list[maxim]) >= 0)
            ruleset_add(&shown, who->meant.list[maxim]);
    return shown;
}
