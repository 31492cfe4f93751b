#include "proof/search/worklist.h"

Worklist *worklist_new(Pool *memory) {
    Worklist *worklist = pool_one(memory, Worklist);
    worklist->words =
        pool_adopt(memory, g_array_new(FALSE, TRUE, sizeof(uint64_t)), (GDestroyNotify)g_array_unref);
    return worklist;
}

static uint64_t *word_at(const Worklist *worklist, guint index) {
    return &g_array_index(worklist->words, uint64_t, index);
}

void worklist_add(Worklist *worklist, uint32_t number) {
    guint index = number / 64;
    bool is_empty = worklist->first == worklist->end;
    worklist->first = is_empty ? index : MIN(worklist->first, index);
    worklist->end = is_empty ? index + 1 : MAX(worklist->end, index + 1);
    if (worklist->words->len < worklist->end)
        g_array_set_size(worklist->words, worklist->end);
    *word_at(worklist, index) |= (uint64_t)1 << number % 64;
}

static bool take(Worklist *worklist, guint index, int bit, uint32_t *number) {
    *word_at(worklist, index) &= ~((uint64_t)1 << bit);
    *number = index * 64 + (uint32_t)bit;
    return true;
}

bool worklist_take_lowest(Worklist *worklist, uint32_t *number) {
    for (; worklist->first < worklist->end; worklist->first++)
        if (*word_at(worklist, worklist->first))
            return take(worklist, worklist->first, __builtin_ctzll(*word_at(worklist, worklist->first)),
                        number);
    return false;
}

bool worklist_take_highest(Worklist *worklist, uint32_t *number) {
    for (; worklist->first < worklist->end; worklist->end--)
        if (*word_at(worklist, worklist->end - 1))
            return take(worklist, worklist->end - 1,
                        63 - __builtin_clzll(*word_at(worklist, worklist->end - 1)), number);
    return false;
}
