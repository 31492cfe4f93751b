/* What each variable can hold, and where its bits stand in a valuation.
 *
 * The order of the bits decides the size of every set. Thirty keys followed by their thirty doors would take
 * 2^30 nodes, and each key beside its door takes a hundred, so variables that one script names stay together.
 */
#include "proof/program/program.h"

#include <string.h>

/* A variable that this many scenes name is a hub. */
enum { SCENES_OF_A_HUB = 8 };

static void add_range(Values *values, int first, int count) {
    for (int i = 0; i < count; i++)
        bit_set(values->words, (first + i) % VALUE_COUNT);
}

static void add_written(const Program *program, const Point *point, Values *values) {
    WorldInstruction instruction = world_decode(program->rom, point->address);
    bool bdds = point->reads[0] == NOTHING;
    if (point->opcode == WORLD_OP_SET)
        add_range(values, (int)instruction.operands[1].value, 1);
    else if (point->opcode == WORLD_OP_MATH_VALUE && bdds)
        add_range(values, (int)instruction.operands[2].value, 1);
    else if (point->opcode == WORLD_OP_MATH_RANDOM && bdds)
        add_range(values, (int)instruction.operands[2].value, (int)instruction.operands[3].value);
    else if (point->opcode == WORLD_OP_MENU)
        add_range(values, 0, MAX_MENU_ITEMS + 1);
    else if (point->opcode == WORLD_OP_SAVE || point->opcode == WORLD_OP_CLEAR_SAVE)
        add_range(values, 0, 2);
    else
        memset(values, 0xFF, sizeof *values);
}

static void find_values(const Program *program, Values *values) {
    for (int slot = 0; slot <= save_slot(program); slot++)
        values[slot] = (Values){{1}};
    for (int index = 0; index < program->point_count; index++) {
        const Point *point = &program->points[index];
        for (int i = 0; i < SLOTS_A_POINT; i++)
            if (is_variable(program, point->writes[i]))
                add_written(program, point, &values[point->writes[i]]);
    }
}

typedef struct {
    uint32_t script, address;
    int scene, slot;
    bool writes, counts; /* counts: adds to the slot or takes from it */
} Mention;

static gint by_scene(gconstpointer left, gconstpointer right) {
    const Mention *first = left;
    const Mention *second = right;
    return first->scene != second->scene ? first->scene - second->scene
                                         : (int)first->address - (int)second->address;
}

static bool counts(const Program *program, const Point *point) {
    if (point->opcode != WORLD_OP_MATH_VALUE)
        return point->opcode == WORLD_OP_INCREMENT || point->opcode == WORLD_OP_DECREMENT;
    size_t operation = world_decode(program->rom, point->address).operands[1].value;
    return operation == WORLD_ADD || operation == WORLD_SUBTRACT;
}

/* Whether a variable's value can outlast a script. */
static bool is_lasting(const Program *program, int slot) {
    for (int scene = 0; scene < program->scene_count; scene++)
        if (is_live(program, idle_point(scene), slot) || is_live(program, arrive_point(scene), slot))
            return true;
    return false;
}

/* Script by script. An input script is listed in one scene only. */
static GArray *find_mentions(const Program *program) {
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (const Point *point = program->points; point < program->points + program->point_count; point++) {
        if (!point->matters || !g_hash_table_add(listed, GUINT_TO_POINTER(point->address)))
            continue;
        for (int i = 0; i < 2 * SLOTS_A_POINT; i++) {
            bool writes = i >= SLOTS_A_POINT;
            int slot = writes ? point->writes[i - SLOTS_A_POINT] : point->reads[i];
            Mention mention = {point->script, point->address, point->scene,
                               slot,          writes,         writes && counts(program, point)};
            if (is_variable(program, slot))
                g_array_append_val(mentions, mention);
        }
    }
    g_array_sort(mentions, by_scene);
    return mentions;
}

typedef void ScriptVisitor(const Mention *first, const Mention *end, void *data);

static void each_script(const GArray *mentions, ScriptVisitor *visit, void *data) {
    for (guint first = 0, end = 0; first < mentions->len; first = end) {
        const Mention *all = &g_array_index(mentions, Mention, 0);
        while (end < mentions->len && all[end].script == all[first].script)
            end++;
        visit(all + first, all + end, data);
    }
}

/* The one variable that a script adds to or takes from, and never sets; else NOTHING. */
static int counter_of(const Mention *first, const Mention *end) {
    int counter = NOTHING;
    for (const Mention *mention = first; mention < end && counter == NOTHING; mention++)
        counter = mention->counts ? mention->slot : NOTHING;
    for (const Mention *mention = first; mention < end; mention++)
        if (mention->writes && mention->counts != (mention->slot == counter))
            return NOTHING;
    return counter;
}

typedef struct {
    int *feeders, *counters;
} CounterGroups;

static void count_feeders(const Mention *first, const Mention *end, void *data) {
    int *feeders = ((CounterGroups *)data)->feeders;
    int *counters = ((CounterGroups *)data)->counters;
    int counter = counter_of(first, end);
    for (const Mention *mention = first; mention < end && counter != NOTHING; mention++) {
        if (mention->writes && mention->slot != counter && !counters[mention->slot]) {
            counters[mention->slot] = counter + 1;
            feeders[counter]++;
        }
    }
}

/* For each slot, the counter of its counter group plus 1, or 0. Even one flag makes a counter group: an
 * approximate search that forgot it would count on to 255. */
static int *find_counter_groups(Program *program, const GArray *mentions) {
    size_t slots = (size_t)save_slot(program) + 1;
    int *feeders = pool_array(program->memory, int, slots);
    int *counters = pool_array(program->memory, int, slots);
    /* A script's own sums, as in a puzzle, must not hide the counter that it feeds. */
    g_autoptr(GArray) lasting = g_array_new(FALSE, FALSE, sizeof(Mention));
    bool *lasts = pool_array(program->memory, bool, slots);
    for (size_t slot = 0; slot < slots; slot++)
        lasts[slot] = is_lasting(program, (int)slot);
    for (guint i = 0; i < mentions->len; i++)
        if (lasts[g_array_index(mentions, Mention, i).slot])
            g_array_append_val(lasting, g_array_index(mentions, Mention, i));
    each_script(lasting, count_feeders, &(CounterGroups){feeders, counters});
    for (size_t slot = 0; slot < slots; slot++) {
        if (feeders[slot])
            counters[slot] = (int)slot + 1;
        program->largest_counter_group = MAX(program->largest_counter_group, feeders[slot]);
    }
    return counters;
}

typedef struct {
    GQueue *order;
    GList **links; /* for each slot: its place in the order, once it has one */
    bool *is_hub, *is_written;
    bool waits;
} Sorter;

static bool is_written_by(const Mention *first, const Mention *end, int slot) {
    while (first < end && !(first->writes && first->slot == slot))
        first++;
    return first < end;
}

/* Puts the variables that a script writes behind the last one that it asks for. */
static void place_script(const Mention *first, const Mention *end, void *data) {
    Sorter *sorter = data;
    GList *neighbour = NULL;
    for (const Mention *mention = first; mention < end; mention++) {
        int slot = mention->slot;
        if (sorter->links[slot] && !sorter->is_hub[slot])
            neighbour = sorter->links[slot];
        else if (!sorter->links[slot] && sorter->waits && sorter->is_written[slot] &&
                 !is_written_by(first, end, slot))
            return;
    }
    for (const Mention *mention = first; mention < end; mention++) {
        GList **link = &sorter->links[mention->slot];
        if (!*link) {
            *link = g_list_prepend(NULL, GINT_TO_POINTER(mention->slot));
            g_queue_insert_after_link(sorter->order, neighbour ? neighbour : sorter->order->tail, *link);
            neighbour = *link;
        }
    }
}

/* Hubs, which many scenes name, come first. A script waits until those that it depends on have had their
 * turn, so a key stands with what guards it, and not at the first of its doors. */
static void order_slots(const Program *program, const GArray *mentions, GQueue *order) {
    Pool *memory = program->memory;
    size_t slots = (size_t)save_slot(program) + 1;
    Sorter sorter = {order, pool_array(memory, GList *, slots), pool_array(memory, bool, slots),
                     pool_array(memory, bool, slots), true};
    int *scene_count = pool_array(memory, int, slots);
    int *last_scene = pool_array(memory, int, slots);
    for (guint i = 0; i < mentions->len; i++) {
        Mention mention = g_array_index(mentions, Mention, i);
        scene_count[mention.slot] += last_scene[mention.slot] != mention.scene + 1;
        last_scene[mention.slot] = mention.scene + 1;
        sorter.is_written[mention.slot] |= mention.writes;
        if (scene_count[mention.slot] >= SCENES_OF_A_HUB && !sorter.is_hub[mention.slot]) {
            sorter.is_hub[mention.slot] = true;
            g_queue_push_head(order, GINT_TO_POINTER(mention.slot));
            sorter.links[mention.slot] = order->head;
        }
    }
    for (guint before = G_MAXUINT; before != order->length;) {
        before = order->length;
        each_script(mentions, place_script, &sorter);
    }
    sorter.waits = false;
    each_script(mentions, place_script, &sorter);
}

static void find_latches(Program *program, const int *groups) {
    program->is_latch = pool_array(program->memory, bool, (size_t)save_slot(program) + 1);
    for (int slot = 0; slot < program->variable_count; slot++)
        program->is_latch[slot] =
            !groups[slot] && program->width[slot] == 1 && bit_is_set(program->values[slot].words, 1);
    for (const Point *point = program->points; point < program->points + program->point_count; point++) {
        Values written = {{0}};
        if (!point->matters || !is_variable(program, point->writes[0]))
            continue;
        add_written(program, point, &written);
        program->is_latch[point->writes[0]] &= !bit_is_set(written.words, 0);
    }
}

static void lay_out_slot(Program *program, int slot) {
    int highest = UINT8_MAX;
    while (!bit_is_set(program->values[slot].words, highest))
        highest--;
    program->first_bit[slot] = program->bit_count;
    program->width[slot] = g_bit_storage((gulong)highest);
    program->bit_count += program->width[slot];
}

void program_lay_out_bits(Program *program) {
    size_t slots = (size_t)save_slot(program) + 1;
    program->values = pool_array(program->memory, Values, slots);
    program->first_bit = pool_array(program->memory, unsigned, slots);
    program->width = pool_array(program->memory, unsigned, slots);
    find_values(program, program->values);

    g_autoptr(GArray) mentions = find_mentions(program);
    int *groups = find_counter_groups(program, mentions);
    g_autoptr(GQueue) order = g_queue_new();
    order_slots(program, mentions, order);
    program->block_starts = pool_array(program->memory, unsigned, slots + 2);
    for (int group = 0; group <= (int)slots; group++) {
        if (group && groups[group - 1] != group)
            continue;
        if (group)
            lay_out_slot(program, group - 1);
        for (const GList *link = order->head; link; link = link->next)
            if (groups[GPOINTER_TO_INT(link->data)] == group && GPOINTER_TO_INT(link->data) != group - 1)
                lay_out_slot(program, GPOINTER_TO_INT(link->data));
        program->block_starts[++program->block_count] = program->bit_count;
    }
    find_latches(program, groups);
}
