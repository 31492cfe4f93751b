#include "proof/agenda.h"

Agenda *agenda_new(Pool *memory) {
    Agenda *agenda = pool_one(memory, Agenda);
    agenda->words =
        pool_adopt(memory, g_array_new(FALSE, TRUE, sizeof(uint64_t)), (GDestroyNotify)g_array_unref);
    return agenda;
}

static uint64_t *word_at(const Agenda *agenda, guint index) {
    return &g_array_index(agenda->words, uint64_t, index);
}

void agenda_add(Agenda *agenda, uint32_t number) {
    guint index = number / 64;
    bool is_empty = agenda->first == agenda->end;
    agenda->first = is_empty ? index : MIN(agenda->first, index);
    agenda->end = is_empty ? index + 1 : MAX(agenda->end, index + 1);
    if (agenda->words->len < agenda->end)
        g_array_set_size(agenda->words, agenda->end);
    *word_at(agenda, index) |= (uint64_t)1 << number % 64;
}

static bool take(Agenda *agenda, guint index, int bit, uint32_t *number) {
    *word_at(agenda, index) &= ~((uint64_t)1 << bit);
    *number = index * 64 + (uint32_t)bit;
    return true;
}

bool agenda_take_lowest(Agenda *agenda, uint32_t *number) {
    for (; agenda->first < agenda->end; agenda->first++)
        if (*word_at(agenda, agenda->first))
            return take(agenda, agenda->first, __builtin_ctzll(*word_at(agenda, agenda->first)), number);
    return false;
}

bool agenda_take_highest(Agenda *agenda, uint32_t *number) {
    for (; agenda->first < agenda->end; agenda->end--)
        if (*word_at(agenda, agenda->end - 1))
            return take(agenda, agenda->end - 1, 63 - __builtin_clzll(*word_at(agenda, agenda->end - 1)),
                        number);
    return false;
}
