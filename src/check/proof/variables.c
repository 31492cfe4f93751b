/* What each variable can hold, and where its bits stand in a valuation.
 *
 * The order of the bits decides the size of every set. Thirty keys followed by their thirty doors would take
 * 2^30 nodes, and each key beside its door takes a hundred, so variables that one script names stay together.
 */
#include "check/proof/program.h"

#include <string.h>

enum { MAX_MENU_ANSWER = 8, SCRIPTS_OF_A_HUB = 5 };

static void add_range(Values *values, int first, int count) {
    for (int i = 0; i < count; i++)
        bit_set(values->words, (first + i) % 256);
}

static void add_written(const Program *program, const Point *point, Values *values) {
    WorldInstruction instruction = world_decode(program->rom, point->address);
    bool sets = point->reads[0] == NOTHING;
    if (point->opcode == WORLD_OP_SET)
        add_range(values, (int)instruction.operands[1].value, 1);
    else if (point->opcode == WORLD_OP_MATH_VALUE && sets)
        add_range(values, (int)instruction.operands[2].value, 1);
    else if (point->opcode == WORLD_OP_MATH_RANDOM && sets)
        add_range(values, (int)instruction.operands[2].value, (int)instruction.operands[3].value);
    else if (point->opcode == WORLD_OP_MENU)
        add_range(values, 0, MAX_MENU_ANSWER + 1);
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
    int slot;
} Mention;

static gint by_address(gconstpointer left, gconstpointer right) {
    return (int)((const Mention *)left)->address - (int)((const Mention *)right)->address;
}

static GArray *find_mentions(const Program *program) {
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    for (const Point *point = program->points; point < program->points + program->point_count; point++) {
        for (int i = 0; point->matters && i < 2 * SLOTS_A_POINT; i++) {
            int slot = i < SLOTS_A_POINT ? point->reads[i] : point->writes[i - SLOTS_A_POINT];
            Mention mention = {point->script, point->address, slot};
            if (is_variable(program, slot))
                g_array_append_val(mentions, mention);
        }
    }
    g_array_sort(mentions, by_address);
    return mentions;
}

/* Hubs, which many scripts name, come first. Any other variable follows the last one that its script named.
 */
static void order_slots(const Program *program, GQueue *order) {
    size_t slots = (size_t)save_slot(program) + 1;
    g_autoptr(GArray) mentions = find_mentions(program);
    g_autofree int *script_count = g_new0(int, slots);
    g_autofree uint32_t *last_script = g_new0(uint32_t, slots);
    for (guint i = 0; i < mentions->len; i++) {
        Mention mention = g_array_index(mentions, Mention, i);
        script_count[mention.slot] += last_script[mention.slot] != mention.script;
        last_script[mention.slot] = mention.script;
    }
    g_autofree GList **links = g_new0(GList *, slots);
    GList *neighbour = NULL;
    uint32_t script = 0;
    for (guint i = 0; i < mentions->len; i++) {
        Mention mention = g_array_index(mentions, Mention, i);
        bool is_hub = script_count[mention.slot] >= SCRIPTS_OF_A_HUB;
        if (mention.script != script)
            neighbour = NULL;
        script = mention.script;
        GList **link = &links[mention.slot];
        if (!*link) {
            *link = g_list_prepend(NULL, GINT_TO_POINTER(mention.slot));
            g_queue_insert_after_link(order, is_hub ? NULL : neighbour ? neighbour : order->tail, *link);
        }
        if (!is_hub)
            neighbour = *link;
    }
}

void program_lay_out_bits(Program *program) {
    size_t slots = (size_t)save_slot(program) + 1;
    program->values = pool_array(program->memory, Values, slots);
    program->first_bit = pool_array(program->memory, unsigned, slots);
    program->width = pool_array(program->memory, unsigned, slots);
    find_values(program, program->values);

    GQueue order = G_QUEUE_INIT;
    order_slots(program, &order);
    while (order.length) {
        int slot = GPOINTER_TO_INT(g_queue_pop_head(&order));
        int highest = UINT8_MAX;
        while (!bit_is_set(program->values[slot].words, highest))
            highest--;
        program->first_bit[slot] = program->bit_count;
        program->width[slot] = g_bit_storage((gulong)highest);
        program->bit_count += program->width[slot];
    }
}
