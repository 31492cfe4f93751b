#include "arena/rules/parse.h"

#define WORD_SIZE 24

typedef struct {
    const char *at, *end;
    char word[WORD_SIZE]; /* The next word or sign; empty at the end of the line. */
    ParseFault *fault;
} Parser;

static char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

bool parse_same_word(const char *word, const char *lower_case) {
    while (*word == ' ')
        word++;
    while (*word && lower(*word) == *lower_case) {
        word++;
        lower_case++;
    }
    while (*word == ' ')
        word++;
    return !*word && !*lower_case;
}

bool parse_fail(ParseFault *fault, const char *message) {
    TextBuffer out = TEXT_BUFFER_ON(fault->message);
    text_buffer_print(&out, "%s", message);
    return false;
}

/* Edits from one word to the other, where swapping two neighbours is one. */
static int slips_between(const char *typed, const char *meant) {
    uint8_t cost[WORD_SIZE + 1][WORD_SIZE + 1];
    int row = 0;
    int column = 0;
    for (;; row++) {
        for (column = 0;; column++) {
            int least = row + column;
            if (row && column) {
                least = cost[row - 1][column - 1] + (lower(typed[row - 1]) != meant[column - 1]);
                least = cost[row - 1][column] < least ? cost[row - 1][column] + 1 : least;
                least = cost[row][column - 1] < least ? cost[row][column - 1] + 1 : least;
            }
            if (row > 1 && column > 1 && lower(typed[row - 1]) == meant[column - 2] &&
                lower(typed[row - 2]) == meant[column - 1] && cost[row - 2][column - 2] < least)
                least = cost[row - 2][column - 2] + 1;
            cost[row][column] = (uint8_t)least;
            if (!meant[column])
                break;
        }
        if (!typed[row] || row == WORD_SIZE)
            return cost[row][column];
    }
}

static const char *nearest_choice(const char *word, const char *const *choices) {
    const char *nearest = NULL;
    int least = WORD_SIZE;
    for (; *choices; choices++) {
        int slips = slips_between(word, *choices);
        if (slips < least && slips * 2 <= slips_between("", *choices)) {
            least = slips;
            nearest = *choices;
        }
    }
    return nearest;
}

/* A long word is cut between characters. */
static void echo(TextBuffer *out, const char *word) {
    for (int index = 0; word[index] && index < WORD_SIZE; index++) {
        if (index >= WORD_SIZE - 5 && (word[index] & 0xC0) != 0x80)
            return;
        text_buffer_print(out, "%c", (uint8_t)word[index] < ' ' ? '?' : word[index]);
    }
}

int parse_choice(const char *word, const char *const *choices, const char *wanted, ParseFault *fault) {
    for (int index = 0; choices[index]; index++)
        if (parse_same_word(word, choices[index]))
            return index;
    TextBuffer out = TEXT_BUFFER_ON(fault->message);
    text_buffer_print(&out, "expected %s, not %s", wanted, *word ? "\"" : "the end of the line");
    echo(&out, word);
    text_buffer_print(&out, "%s", *word ? "\"" : "");
    const char *nearest = nearest_choice(word, choices);
    if (nearest) {
        text_buffer_print(&out, "; did you mean \"%s\"?", nearest);
    } else if (choices[1]) {
        for (int index = 0; choices[index]; index++)
            text_buffer_print(&out, "%s%s",
                              index == 0           ? "; try "
                              : choices[index + 1] ? ", "
                                                   : " or ",
                              choices[index]);
    } else {
        text_buffer_print(&out, "; a rule looks like: if collision(player, red) then kill(red)");
    }
    return -1;
}

int parse_kind(const char *word, bool may_be_player, ParseFault *fault) {
    static const char *const participants[] = {"player", "red", "green", "blue", "agent", NULL};
    if (may_be_player) {
        int kind = parse_choice(word, participants, "a participant", fault);
        return kind == ARENA_KINDS ? ARENA_PLAYER : kind;
    }
    int colour = parse_choice(word, rule_kind_names + ARENA_RED, "a colour", fault);
    return colour < 0 ? -1 : ARENA_RED + colour;
}

static size_t starts_with(const Parser *text, const char *prefix) {
    size_t length = 0;
    for (; prefix[length]; length++)
        if (text->at + length == text->end || text->at[length] != prefix[length])
            return 0;
    return length;
}

/* No-break spaces come with text copied from a page, and byte-order marks with files joined together. */
static size_t space_length(const Parser *text) {
    return starts_with(text, " ") + starts_with(text, "\t") + starts_with(text, "\xC2\xA0") +
           starts_with(text, "\xEF\xBB\xBF");
}

static bool in_word(const Parser *text) {
    if (text->at == text->end || space_length(text))
        return false;
    char letter = lower(*text->at);
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || (letter & 0x80);
}

static bool at_line_end(const Parser *text) {
    return text->at == text->end || *text->at == '\n' || *text->at == '\r';
}

static void advance(Parser *text) {
    while (space_length(text))
        text->at += space_length(text);
    if (starts_with(text, "#"))
        while (!at_line_end(text))
            text->at++;
    TextBuffer out = TEXT_BUFFER_ON(text->word);
    if (!at_line_end(text) && !in_word(text))
        text_buffer_print(&out, "%c", *text->at++);
    else
        while (in_word(text))
            text_buffer_print(&out, "%c", *text->at++);
}

static bool accept(Parser *text, const char *word) {
    if (!parse_same_word(text->word, word))
        return false;
    advance(text);
    return true;
}

static bool expect(Parser *text, const char *word) {
    char quoted[WORD_SIZE];
    TextBuffer out = TEXT_BUFFER_ON(quoted);
    text_buffer_print(&out, "\"%s\"", word);
    return parse_choice(text->word, (const char *const[]){word, NULL}, quoted, text->fault) == 0 &&
           accept(text, word);
}

/* Takes a word's meaning, or its -1, and moves on. */
static bool take(Parser *text, int meaning, uint8_t *value) {
    *value = (uint8_t)meaning;
    advance(text);
    return meaning >= 0;
}

static bool read_event(Parser *text, uint8_t *event) {
    static const char *const sorts[] = {"breach", "collision", NULL};
    uint8_t is_collision;
    uint8_t other;
    if (!take(text, parse_choice(text->word, sorts, "an event", text->fault), &is_collision) ||
        !expect(text, "(") || !take(text, parse_kind(text->word, true, text->fault), event))
        return false;
    if (!is_collision && parse_same_word(text->word, ","))
        return parse_fail(text->fault, "a breach has one participant, as in breach(red)");
    if (is_collision) {
        if (parse_same_word(text->word, ")"))
            return parse_fail(text->fault, "a collision has two participants, as in collision(player, red)");
        accept(text, ",");
        if (!take(text, parse_kind(text->word, true, text->fault), &other))
            return false;
        *event = arena_collision(*event, other);
        if (*event == ARENA_NO_EVENT)
            return parse_fail(text->fault, "there is only one player; try collision(player, red)");
    }
    return expect(text, ")");
}

static bool read_command(Parser *text, uint8_t *command) {
    uint8_t verb;
    uint8_t colour;
    if (!take(text, parse_choice(text->word, rule_verb_names, "a command", text->fault), &verb))
        return false;
    *command = (uint8_t)(verb * ARENA_KINDS);
    if (*command <= ARENA_PUNISH)
        return !accept(text, "(") || accept(text, ")") ||
               parse_fail(text->fault, "reward and punish take no colour; try reward() or punish()");
    if (!expect(text, "(") || !take(text, parse_kind(text->word, false, text->fault), &colour))
        return false;
    *command += colour;
    return expect(text, ")");
}

static bool read_rule(Parser *text, ArenaRules *rules) {
    uint8_t event;
    uint8_t also = ARENA_NO_EVENT;
    uint8_t command;
    if (!expect(text, "if") || !read_event(text, &event) || (accept(text, "and") && !read_event(text, &also)))
        return false;
    if (parse_same_word(text->word, "and"))
        return parse_fail(text->fault, "a rule has at most two events; remove one");
    if (!expect(text, "then") || !read_command(text, &command))
        return false;
    if (!accept(text, ";"))
        accept(text, ".");
    if (*text->word)
        return parse_fail(text->fault, "a rule ends after one command; give each rule a line of its own");
    _Static_assert(ARENA_MAX_RULES == 64, "the message below");
    return ruleset_add(rules, rule_make_pair(event, also, command)) ||
           parse_fail(text->fault, "a ruleset holds at most 64 rules");
}

static bool read_line(Parser *text, ArenaRules *rules) {
    advance(text);
    if (accept(text, "version"))
        return (accept(text, "1") && !*text->word) ||
               parse_fail(text->fault, "this release reads only rules of version 1");
    return !*text->word || read_rule(text, rules);
}

bool parse_ruleset(const char *text, size_t size, ArenaRules *rules, ParseFault *fault) {
    fault->line = 1;
    if (size > PARSE_MAX_BYTES)
        return parse_fail(fault, "rule text is limited to 1 MiB");
    for (size_t index = 0; index < size; index++)
        if (!text[index])
            return parse_fail(fault, "this is not UTF-8 text; save it as UTF-8");
    ArenaRules found = {0};
    for (Parser line = {text, text + size, "", fault}; line.at < line.end; fault->line++) {
        if (!read_line(&line, &found))
            return false;
        line.at += starts_with(&line, "\r");
        line.at += starts_with(&line, "\n");
    }
    *rules = found;
    return true;
}
