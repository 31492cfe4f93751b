/* Bytes rarely stay JSON, so a target that includes this also mutates the parsed tree: it swaps, copies,
 * drops and replaces values. */
#ifndef FUZZ_MUTATE_JSON_H
#define FUZZ_MUTATE_JSON_H

#include "base/file.h"
#include "base/json.h"
#include "base/rng.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static void gather(json_t *value, GPtrArray *all) {
    g_ptr_array_add(all, value);
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        gather(json_object_iter_value(member), all);
    for (size_t i = 0; i < json_array_size(value); i++)
        gather(json_array_get(value, i), all);
}

static json_t *any_container(const GPtrArray *all, Rng *random, bool object) {
    for (int try = 0; try < 100; try++) {
        json_t *value = all->pdata[rng_below(random, all->len)];
        if (object ? json_object_size(value) : json_array_size(value))
            return value;
    }
    return NULL;
}

static const char *any_key(json_t *object, Rng *random) {
    void *member = json_object_iter(object);
    for (uint32_t skipped = rng_below(random, (uint32_t)json_object_size(object)); skipped > 0; skipped--)
        member = json_object_iter_next(object, member);
    return json_object_iter_key(member);
}

/* Most mutations give a part the field of another part of its list, which is nearly always well-formed. */
static void mutate(json_t *root, Rng *random) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    gather(root, all);
    json_t *list = any_container(all, random, false), *object = any_container(all, random, true);
    uint32_t size = (uint32_t)json_array_size(list), first = rng_below(random, size),
             choice = rng_below(random, 10);
    json_t *part = json_array_get(list, first), *other = json_array_get(list, rng_below(random, size));
    const char *key = json_object_size(other) ? any_key(other, random) : NULL;
    if (choice < 5 && key && !g_str_equal(key, "id"))
        json_object_set_new(part, key, json_deep_copy(json_object_get(other, key)));
    else if (choice == 5 && part)
        json_array_remove(list, first);
    else if (choice == 6 && json_is_object(part)) {
        json_t *copy = json_deep_copy(part);
        json_object_del(copy, "id");
        json_array_append_new(list, copy);
    } else if (object) {
        g_autofree char *name = g_strdup(any_key(object, random));
        if (choice == 7)
            json_object_set_new(object, name, json_deep_copy(all->pdata[rng_below(random, all->len)]));
        else
            json_object_del(object, name);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    Rng random = rng_stream(seed, "mutation");
    g_autoptr(json_t) root = jsonfile_parse(data, size, "fuzz", NULL);
    if (!root || rng_percent(&random, 10))
        return LLVMFuzzerMutate(data, size, most);
    mutate(root, &random);
    g_auto(cw_buffer) text = jsonfile_format(root, JSON_COMPACT);
    memcpy(data, text.data, text.size <= most ? text.size : 0);
    return text.size <= most ? text.size : size;
}

#endif
