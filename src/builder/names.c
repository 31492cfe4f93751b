#include "base/error.h"
#include "base/text.h"
#include "builder/builder.h"

bool builder_fail(cw_builder *builder, const GbsPlace *place, const char *format, ...) {
    if (builder->mistake.message[0])
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *where = place ? gbs_place_describe(place) : NULL;
    return error_set(&builder->mistake, "%s%s%s", where ? where : "", where ? ": " : "", problem);
}

const char *builder_hint(cw_builder *builder, const char *typed, const char *const *candidates) {
    const char *meant = text_suggest(typed, candidates);
    return meant ? pool_printf(builder->memory, "; did you mean \"%s\"?", meant) : "";
}

bool builder_is_local(const char *name) {
    return name[0] == 'L' && name[1] >= '0' && name[1] <= '3' && !name[2];
}

NameTable names_new(cw_builder *builder, const char *noun, const char *scope) {
    GHashTable *things = g_hash_table_new(g_str_hash, g_str_equal);
    return (NameTable){noun, scope, pool_adopt(builder->memory, things, (GDestroyNotify)g_hash_table_unref)};
}

bool names_accept(cw_builder *builder, const GbsPlace *place, const NameTable *table, const char *name) {
    if (!name || !*name || !g_utf8_validate(name, -1, NULL))
        return builder_fail(builder, place, "each %s needs a name, in UTF-8", table->noun);
    if (g_hash_table_contains(table->things, name))
        return builder_fail(builder, place, "the %s \"%s\" was added twice", table->noun, name);
    return true;
}

void names_add(cw_builder *builder, NameTable *table, const char *name, const void *thing) {
    g_hash_table_insert(table->things, pool_strdup(builder->memory, name), (void *)thing);
}

void *names_find(cw_builder *builder, const GbsPlace *place, const NameTable *table, const char *name) {
    name = name ? name : "";
    void *thing = g_hash_table_lookup(table->things, name);
    if (!thing && !builder->mistake.message[0]) {
        g_autofree const char **known = (const char **)g_hash_table_get_keys_as_array(table->things, NULL);
        builder_fail(builder, place, "no %s \"%s\" has been added to %s%s", table->noun, name, table->scope,
                     builder_hint(builder, name, known));
    }
    return thing;
}
