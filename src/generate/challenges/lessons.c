/* Chooses a game's mechanics, and what each puzzle room does with them: a mechanic is first taught, then
 * twisted, and then combined with an earlier one.
 *
 * People try seeds in a row, so mechanics take turns. Even seeds draw on one half of the tools and of the
 * places, and odd seeds on the other. In each half one mechanic leads in turn, so ten seeds show ten of each
 * sort. One place may come from either half, so that any two can meet. */
#include "generate/challenges/kinds.h"

#include "generate/plan/choice.h"
#include "mechanics/solve/make.h"

enum { MOST_MECHANICS = 6, FEWEST_MECHANICS = 4, MOST_KNOWN = 64, LESSONS = 3 };
enum { TEACH, TWIST, COMBINE };
enum { FIRST_TWIST_LEVEL = 3, LEVELS_GAINED = 5, LEVELS_A_DIFFICULTY = 2 };

/* Which mechanic a room gets. */
enum { GAIN_NEW_TOOL = 100, GAIN_LAST_CHANCE = 90, GAIN_DUE_PLACE = 55, GAIN_TWIST = 60, GAIN_COMBINE = 50 };
enum { COST_AGAIN = 25, GAIN_FEATURED = 110 };

typedef struct {
    const Mechanic *mechanic;
    int key; /* of a tool; else NONE */
    int rooms;
} Course;

typedef struct {
    Blueprint *blueprint;
    const Progression *progression;
    const Library *library;
    const cw_settings *settings;
    int *boards, board_count, open_count; /* challenges in the order of play; those with no mechanic yet */
    Course courses[MOST_KNOWN];
    int course_count;
} Teacher;

static Course *course_of(Teacher *teacher, const Mechanic *mechanic) {
    for (int i = 0; i < teacher->course_count; i++)
        if (teacher->courses[i].mechanic == mechanic)
            return &teacher->courses[i];
    return NULL;
}

static void add_course(Teacher *teacher, const Mechanic *mechanic, int key) {
    if (mechanic && !course_of(teacher, mechanic) && teacher->course_count < MOST_KNOWN)
        teacher->courses[teacher->course_count++] = (Course){mechanic, key, 0};
}

static int count_courses(const Teacher *teacher, bool tools) {
    int count = 0;
    for (int i = 0; i < teacher->course_count; i++)
        count += (teacher->courses[i].key != NONE) == tools;
    return count;
}

static bool is_asked_for(const Teacher *teacher, const Mechanic *mechanic) {
    const NameList *asked = &teacher->settings->mechanics;
    for (int i = 0; i < asked->count; i++)
        if (g_ascii_strcasecmp(asked->items[i], mechanic->name) == 0)
            return true;
    return false;
}

/* The tools or the places, best first: those asked for, the user's, and then ours. */
static GPtrArray *rank_mechanics(const Teacher *teacher, bool tools) {
    const Library *library = teacher->library;
    uint64_t turn = teacher->blueprint->seed + (uint64_t)teacher->blueprint->rolls[ASPECT_MAP];
    Rng random = rng_stream(blueprint_seed(teacher->blueprint, ASPECT_MAP), tools ? "tools" : "places");
    GPtrArray *ranked = g_ptr_array_new();
    g_autoptr(GPtrArray) users = g_ptr_array_new(), half = g_ptr_array_new(), other = g_ptr_array_new();
    for (int i = 0, ours = 0; i < library->mechanic_count; i++) {
        const Mechanic *mechanic = library->mechanics[i];
        /* Of two mechanics with one tool, the later has it. */
        if ((mechanic->tool != 0) == tools &&
            (!tools || library_tool(library, mechanic_tool_name(mechanic)) == mechanic))
            g_ptr_array_add(is_asked_for(teacher, mechanic)    ? ranked
                            : !mechanic->built_in              ? users
                            : (uint64_t)ours++ % 2 == turn % 2 ? half
                                                               : other,
                            (void *)mechanic);
    }
    GPtrArray *lists[] = {users, half, other};
    for (size_t i = 0; i < G_N_ELEMENTS(lists) && (i == 0 || !library->alone || users->len == 0); i++) {
        if (lists[i]->len == 0)
            continue;
        g_ptr_array_add(ranked, g_ptr_array_remove_index(lists[i], (guint)(turn / 2 % lists[i]->len)));
        rng_shuffle(&random, lists[i]->pdata, lists[i]->len, sizeof(void *));
        if (lists[i] == half && !tools && half->len > 1 && other->len > 0) {
            guint guest = rng_below(&random, other->len);
            g_ptr_array_insert(half, 1, g_ptr_array_remove_index(other, guest));
        }
        g_ptr_array_extend(ranked, lists[i], NULL, NULL);
    }
    return ranked;
}

static bool can_play(const Teacher *teacher, const Course *course, int challenge) {
    return course->key == NONE ||
           teacher->progression->required[course->key][teacher->blueprint->challenges[challenge].room];
}

static const Mechanic *tool_of_key(const Teacher *teacher, const Key *key) {
    return key->used_up ? NULL
                        : library_tool(teacher->library, key->item.sprite ? key->item.sprite : key_kind(key));
}

static bool has_no_look(const Teacher *teacher, int index) {
    const Key *key = &teacher->blueprint->keys[index];
    g_autofree char *kind = g_strdelimit(g_ascii_strdown(key_kind(key), -1), " -", '_');
    return key->first == index && !key->used_up && !key->item.sprite && !key->item.name &&
           !key->gate.sprite && !key->gate.name && !library_sprite(teacher->library, kind) &&
           !g_str_has_suffix(kind, "_key");
}

/* The first key on the route that is free to be a tool, and that every player has in a challenge, if one is
 * given. */
static int find_free_key(const Teacher *teacher, int challenge) {
    for (int i = 0; i < teacher->progression->key_count; i++) {
        int key = teacher->progression->keys[i];
        if (has_no_look(teacher, key) &&
            (challenge == NONE || can_play(teacher, &(Course){.key = key}, challenge)))
            return key;
    }
    return NONE;
}

static void give_tool(Teacher *teacher, const Mechanic *mechanic, int key) {
    teacher->blueprint->keys[key].item.sprite =
        pool_strdup(teacher->blueprint->memory, mechanic_tool_name(mechanic));
    add_course(teacher, mechanic, key);
}

static bool take_given(Teacher *teacher, int challenge, const char *name, cw_error *error) {
    const Mechanic *mechanic = library_mechanic(teacher->library, name);
    int key = mechanic && mechanic->tool && !course_of(teacher, mechanic) ? find_free_key(teacher, challenge)
                                                                          : NONE;
    if (key != NONE)
        give_tool(teacher, mechanic, key);
    else if (mechanic && !mechanic->tool)
        add_course(teacher, mechanic, NONE);
    const Course *course = course_of(teacher, mechanic);
    return !mechanic || !mechanic->tool || (course && can_play(teacher, course, challenge)) ||
           blueprint_fault(
               teacher->blueprint, error, LIST_CHALLENGES, challenge,
               "it needs the %s, so its room must lie behind the gate of a key with \"sprite\": \"%s\"",
               mechanic->name, mechanic_tool_name(mechanic));
}

static int last_open_board(const Teacher *teacher) {
    for (int i = teacher->board_count - 1; i >= 0; i--)
        if (!library_mechanic(teacher->library, teacher->blueprint->challenges[teacher->boards[i]].kind))
            return teacher->boards[i];
    return NONE;
}

static int count_boards_with(const Teacher *teacher, int key) {
    int count = 0;
    for (int i = 0; i < teacher->board_count; i++)
        count += can_play(teacher, &(Course){.key = key}, teacher->boards[i]);
    return count;
}

/* A third tool is worth having only with rooms to use it in. */
static void choose_mechanics(Teacher *teacher) {
    int wanted = CLAMP((teacher->board_count + 1) / LESSONS, FEWEST_MECHANICS, MOST_MECHANICS);
    g_autoptr(GPtrArray) tools = rank_mechanics(teacher, true), places = rank_mechanics(teacher, false);
    for (guint i = 0; i < tools->len && !teacher->blueprint->complete; i++) {
        int key = find_free_key(teacher, NONE), count = count_courses(teacher, true);
        if (key != NONE && !course_of(teacher, tools->pdata[i]) &&
            (is_asked_for(teacher, tools->pdata[i]) || count < FEWEST_MECHANICS / 2 ||
             (count < (wanted + 1) / 2 && count_boards_with(teacher, key) >= 2 * LESSONS)))
            give_tool(teacher, tools->pdata[i], key);
    }
    for (guint i = 0; i < places->len && last_open_board(teacher) != NONE; i++)
        if (is_asked_for(teacher, places->pdata[i]) || teacher->course_count < wanted ||
            count_courses(teacher, false) == 0)
            add_course(teacher, places->pdata[i], NONE);
}

/* A mechanic that the user both wrote and asked for gets all three lessons, before others get one. */
static bool is_featured(const Teacher *teacher, const Course *course) {
    return !course->mechanic->built_in && is_asked_for(teacher, course->mechanic);
}

static int score_course(const Teacher *teacher, const Course *course, int position, int open_left) {
    int untaught = 0, places_taught = 0;
    for (const Course *other = teacher->courses; other < teacher->courses + teacher->course_count; other++) {
        untaught += other->rooms == 0 && can_play(teacher, other, last_open_board(teacher));
        places_taught += other->rooms > 0 && other->key == NONE;
    }
    bool is_due = position * (count_courses(teacher, false) + 1) >= places_taught * teacher->board_count;
    if (is_featured(teacher, course) && course->rooms < LESSONS)
        return course->rooms == COMBINE && places_taught == (course->key == NONE) ? 0 : GAIN_FEATURED;
    if (course->rooms == TEACH)
        return course->key != NONE     ? GAIN_NEW_TOOL
               : open_left <= untaught ? GAIN_LAST_CHANCE
               : is_due                ? GAIN_DUE_PLACE
                                       : 0;
    return course->rooms == TWIST ? GAIN_TWIST : course->rooms == COMBINE ? GAIN_COMBINE : -course->rooms;
}

static Course *choose_course(Teacher *teacher, int position, int open_left, const Course *previous) {
    Choice best = NO_CHOICE;
    for (int i = 0; i < teacher->course_count; i++)
        if (can_play(teacher, &teacher->courses[i], teacher->boards[position]))
            choice_offer(&best, i,
                         score_course(teacher, &teacher->courses[i], position, open_left) -
                             (&teacher->courses[i] == previous ? COST_AGAIN : 0));
    return &teacher->courses[best.index];
}

/* The mechanics that the player knows by now, from one chosen by chance. */
static const char **list_partners(const Teacher *teacher, const Course *course, int challenge) {
    Blueprint *blueprint = teacher->blueprint;
    const char **partners = pool_array(blueprint->memory, const char *, (size_t)teacher->course_count + 1);
    size_t count = 0;
    for (const Course *other = teacher->courses; other < teacher->courses + teacher->course_count; other++)
        if (other != course && other->rooms > 0 && can_play(teacher, other, challenge) &&
            (other->key == NONE || course->key == NONE))
            partners[count++] = other->mechanic->name;
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &blueprint->challenges[challenge].entry, "partner");
    rng_shuffle(&random, (void *)partners, count, sizeof *partners);
    return partners;
}

static int level_for(const Teacher *teacher, const Challenge *challenge, int lesson) {
    int percent = teacher->progression->rooms[challenge->room].percent;
    int shift = setting_or(teacher->settings->difficulty, DIFFICULTY_NORMAL) - DIFFICULTY_NORMAL;
    int level = lesson == TEACH
                    ? BOARD_EASIEST + (percent >= 50) + shift
                    : FIRST_TWIST_LEVEL + LEVELS_GAINED * percent / 100 + LEVELS_A_DIFFICULTY * shift;
    return CLAMP(level, BOARD_EASIEST + (lesson > TEACH), BOARD_HARDEST);
}

/* In a game with too few rooms to twist its mechanics, the later lessons must ask for some thought. */
static int level_at(const Teacher *teacher, int position, int lesson) {
    const Challenge *challenge = &teacher->blueprint->challenges[teacher->boards[position]];
    int level = level_for(teacher, challenge, lesson);
    bool is_short = teacher->board_count <= teacher->course_count + 1;
    return is_short && position > 0 ? (level + level_for(teacher, challenge, MAX(lesson, TWIST)) + 1) / 2
                                    : level;
}

static void set_lessons(Teacher *teacher) {
    const Course *previous = NULL;
    for (int i = 0, open_left = teacher->open_count; i < teacher->board_count; i++) {
        Challenge *challenge = &teacher->blueprint->challenges[teacher->boards[i]];
        const Mechanic *given = library_mechanic(teacher->library, challenge->kind);
        Course *course = given ? course_of(teacher, given) : choose_course(teacher, i, open_left--, previous);
        int lesson = course ? course->rooms++ : TEACH;
        /* Where rooms are short, the twist is the combination. */
        if (!given && !challenge->with &&
            (lesson >= COMBINE ||
             (lesson == TWIST && open_left < teacher->course_count && !is_featured(teacher, course))))
            challenge->partners = list_partners(teacher, course, teacher->boards[i]);
        challenge->kind =
            pool_strdup(teacher->blueprint->memory, given ? given->name : course->mechanic->name);
        challenge->level = challenge->level == NONE ? level_at(teacher, i, lesson) : challenge->level;
        previous = course;
    }
}

/* A board is one screen. */
static void shrink_room(Blueprint *blueprint, int index) {
    Room *room = &blueprint->rooms[index];
    if (room->template && (room->width != BOARD_COLUMNS || room->height != BOARD_ROWS))
        blueprint_warn(blueprint, LIST_ROOMS, index, "it has shrunk to [%d, %d], the size of its puzzle",
                       BOARD_COLUMNS, BOARD_ROWS);
    room->width = BOARD_COLUMNS;
    room->height = BOARD_ROWS;
}

static bool check_asked(const Teacher *teacher, cw_error *error) {
    const NameList *asked = &teacher->settings->mechanics;
    for (int i = 0; i < asked->count; i++)
        if (!library_mechanic(teacher->library, asked->items[i])) {
            g_autofree const char **known = library_mechanic_names(teacher->library, NULL);
            return blueprint_refuse_name("mechanic", asked->items[i], known, error);
        }
    return true;
}

static void warn_of_unused(Teacher *teacher) {
    const NameList *asked = &teacher->settings->mechanics;
    for (int i = 0; i < asked->count && !teacher->blueprint->complete; i++) {
        const Course *course = course_of(teacher, library_mechanic(teacher->library, asked->items[i]));
        if (!course || course->rooms == 0)
            blueprint_add_warning(teacher->blueprint,
                                  "the game has too few puzzle rooms or keys for the mechanic \"%s\"",
                                  asked->items[i]);
    }
}

bool challenges_plan_lessons(Blueprint *blueprint, const Progression *progression,
                             const cw_settings *settings, const Library *library, cw_error *error) {
    int *boards = pool_array(blueprint->memory, int, (size_t)blueprint->room_count);
    Teacher teacher = {blueprint, progression, library, settings, .boards = boards};
    if (!check_asked(&teacher, error))
        return false;
    for (int key = 0; key < blueprint->key_count; key++)
        if (blueprint->keys[key].first == key && tool_of_key(&teacher, &blueprint->keys[key]))
            give_tool(&teacher, tool_of_key(&teacher, &blueprint->keys[key]), key);
    for (int i = 0; i < blueprint->room_count; i++) {
        int room = progression->order[i], index = blueprint->rooms[room].challenge;
        if (!room_has_board(blueprint, room))
            continue;
        boards[teacher.board_count++] = index;
        teacher.open_count += !library_mechanic(library, blueprint->challenges[index].kind);
        shrink_room(blueprint, room);
        if (!take_given(&teacher, index, blueprint->challenges[index].kind, error) ||
            !take_given(&teacher, index, blueprint->challenges[index].with, error))
            return false;
    }
    choose_mechanics(&teacher);
    set_lessons(&teacher);
    warn_of_unused(&teacher);
    return true;
}

char *challenges_mechanics(const Blueprint *blueprint, const Progression *progression,
                           const Library *library) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < blueprint->room_count; i++) {
        int room = progression->order[i], index = blueprint->rooms[room].challenge;
        const Challenge *challenge = index == NONE ? NULL : &blueprint->challenges[index];
        const Key *key = challenge && challenge->key != NONE ? &blueprint->keys[challenge->key] : NULL;
        const Mechanic *met[] = {
            challenge && challenge->needs->board ? library_mechanic(library, challenge->kind) : NULL,
            challenge ? library_mechanic(library, challenge->with) : NULL,
            key && !key->used_up ? library_tool(library, key->item.sprite) : NULL};
        for (size_t k = 0; k < G_N_ELEMENTS(met); k++)
            if (met[k] && !g_ptr_array_find(names, met[k]->name, NULL))
                g_ptr_array_add(names, (char *)met[k]->name);
    }
    g_ptr_array_add(names, NULL);
    return g_strjoinv(",", (char **)names->pdata);
}
