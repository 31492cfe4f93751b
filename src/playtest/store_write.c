#include "base/file.h"
#include "playtest/store.h"

#include <string.h>
#include <zlib.h>

enum { MOST_KEPT_MIB = 96, SHARE_OF_THE_LIMIT = 5 };

typedef struct {
    GHashTable *numbers; /* of segments and bases, from 1 */
    GVariantBuilder bases, segments;
    guint base_count, segment_count;
} Writer;

static GVariant *array_of(const char *type, const void *items, size_t count, size_t size) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE(type), items, count, size);
}

/* A value that has been laid out takes far less memory than its tree of fields. */
static void add_flat(GVariantBuilder *builder, GVariant *value) {
    g_variant_get_data(value);
    g_variant_builder_add_value(builder, value);
}

static guint number_of(const Writer *writer, const void *thing) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(writer->numbers, thing));
}

/* Parents come first. */
static guint write_segment(Writer *writer, RouteSegment *last) {
    g_autoptr(GPtrArray) unwritten = g_ptr_array_new();
    for (RouteSegment *segment = last; segment && !number_of(writer, segment); segment = segment->parent)
        g_ptr_array_add(unwritten, segment);
    while (unwritten->len) {
        RouteSegment *segment = g_ptr_array_steal_index(unwritten, unwritten->len - 1);
        add_flat(&writer->segments,
                 g_variant_new("(uuu@ay)", number_of(writer, segment->parent), segment->start,
                               segment->way_out,
                               array_of("y", segment->steps, segment->count * sizeof(Step), 1)));
        g_hash_table_insert(writer->numbers, segment, GUINT_TO_POINTER(++writer->segment_count));
    }
    return number_of(writer, last);
}

static GVariant *write_state(Writer *writer, Route route, SavedState saved) {
    if (!number_of(writer, saved.base)) {
        g_variant_builder_add_value(&writer->bases,
                                    g_variant_new_from_data(G_VARIANT_TYPE_BYTESTRING, saved.base->snapshot,
                                                            saved.base->size, true, NULL, NULL));
        g_hash_table_insert(writer->numbers, saved.base, GUINT_TO_POINTER(++writer->base_count));
    }
    return g_variant_new("(uuu@ay)", write_segment(writer, route.segment), number_of(writer, saved.base),
                         route.age, array_of("y", saved.delta, saved.size, 1));
}

static GVariant *write_cells(Writer *writer, const Archive *archive) {
    GVariantBuilder cells = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" STORE_CELL));
    for (guint i = 0; i < archive->groups->len; i++) {
        const ProgressGroup *group = archive->groups->pdata[i];
        for (guint j = 0; j < group->cells->len; j++) {
            const Cell *cell = group->cells->pdata[j];
            add_flat(&cells,
                     g_variant_new("(@" STORE_STATE "tyqb)", write_state(writer, cell->route, cell->saved),
                                   cell->at.local, cell->distance, cell->retries, cell->follows_event));
        }
    }
    return g_variant_builder_end(&cells);
}

static GVariant *write_coverage(Writer *writer, const Coverage *coverage) {
    GVariantBuilder moments = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" STORE_MOMENT));
    for (guint i = 0; i < coverage->moments->len; i++) {
        const Moment *moment = coverage->moments->pdata[i];
        g_variant_builder_add(&moments, "(@" STORE_STATE "tyiytt)",
                              write_state(writer, moment->route, moment->start), moment->key, moment->kind,
                              moment->stage, moment->fault, moment->found_at, moment->worth);
    }
    GVariantBuilder heats = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aau"));
    for (GArray **heat = coverage->heat; *heat; heat++)
        g_variant_builder_add_value(&heats, array_of("u", (*heat)->data, (*heat)->len, sizeof(uint32_t)));
    return g_variant_new(
        "(a" STORE_MOMENT "@ay@at@a(ttt)aau)", &moments,
        array_of("y", coverage->screens->data, (size_t)coverage->screens->len * TILE_MAP_BYTES, 1),
        array_of("t", coverage->marks->data, coverage->marks->len, sizeof(uint64_t)),
        array_of("(ttt)", coverage->curve->data, coverage->curve->len, sizeof(CurvePoint)), &heats);
}

static GVariant *write_all(const Playtest *test) {
    const Search *search = test->search;
    const CellSpec *spec = &search->settings.spec;
    const ByteRoles *roles = search->archive->roles;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    Writer writer = {numbers, G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aay")),
                     G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" STORE_SEGMENT)), 0, 0};
    GVariant *cells = write_cells(&writer, search->archive);
    GVariant *coverage = write_coverage(&writer, test->coverage);
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, test->subject->rom.data, test->subject->rom.size);
    return g_variant_new("((ss@aqttt)(@ayi)aaya" STORE_SEGMENT "@a" STORE_CELL "@" STORE_COVERAGE ")", sum,
                         CELL_NAMES[spec->cells],
                         array_of("q", spec->addresses, spec->address_count, sizeof(uint16_t)),
                         search->frames, search->rounds, search->archive->found,
                         array_of("y", roles->bytes, roles->size * sizeof(ByteRole), 1), 0, &writer.bases,
                         &writer.segments, cells, coverage);
}

cw_buffer store_write(Playtest *test) {
    Archive *archive = test->search->archive;
    archive_shrink(archive, MIN(MOST_KEPT_MIB * MEBIBYTE, archive->limit / SHARE_OF_THE_LIMIT * 2));
    g_autoptr(GVariant) all = g_variant_ref_sink(write_all(test));
    StoreHeader header = {.version = STORE_VERSION, .size = (uint32_t)g_variant_get_size(all)};
    memcpy(header.magic, STORE_MAGIC, sizeof header.magic);
    const void *plain = g_variant_get_data(all);
    uLongf size = compressBound(header.size);
    uint8_t *file = g_malloc(sizeof header + size);
    memcpy(file, &header, sizeof header);
    compress2(file + sizeof header, &size, plain, header.size, Z_BEST_SPEED);
    return (cw_buffer){g_realloc(file, sizeof header + size), sizeof header + size};
}
