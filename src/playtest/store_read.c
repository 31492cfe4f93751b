/* Only snapshots and steps are taken from the file on trust, once they restore: keys are worked out again. */
#include "base/error.h"
#include "base/file.h"
#include "playtest/store.h"

#include <string.h>
#include <zlib.h>

#define DAMAGED "it is damaged"

enum { HEAD, BYTE_ROLES, BASES, SEGMENTS, CELLS, COVERAGE };
enum { MOST_AGE = 1 << 27 }; /* steps: half a year of play */

typedef struct {
    Playtest *test;
    Archive *archive;
    GArray *bases;    /* of SavedState, each with no delta */
    GArray *segments; /* of Route, each at its segment's end */
} Reader;

static const void *items_of(GVariant *array, size_t size, size_t *count) {
    return g_variant_get_fixed_array(array, count, size);
}

static bool read_head(Playtest *test, GVariant *all, cw_error *error) {
    const char *sum = NULL, *cells = NULL;
    g_autoptr(GVariant) addresses = NULL;
    Search *search = test->search;
    g_variant_get_child(all, HEAD, "(&s&s@aqttt)", &sum, &cells, &addresses, &search->frames, &search->rounds,
                        &search->archive->found);
    g_autofree char *ours =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, test->subject->rom.data, test->subject->rom.size);
    if (strcmp(sum, ours) != 0)
        return error_set(error,
                         "it is of another ROM. If the game has changed, start afresh; the game.gb beside it "
                         "is the ROM that was played");
    const CellSpec *spec = &search->settings.spec;
    if (strcmp(cells, CELL_NAMES[spec->cells]) != 0)
        return error_set(error, "its search has \"%s\" cells, and cannot go on with \"%s\" cells", cells,
                         CELL_NAMES[spec->cells]);
    size_t count = 0;
    const uint16_t *named = items_of(addresses, sizeof *named, &count);
    return (count == spec->address_count &&
            (!count || !memcmp(named, spec->addresses, count * sizeof *named))) ||
           error_set(error, "its search has other RAM addresses");
}

static bool read_roles(ByteRoles *roles, GVariant *all) {
    g_autoptr(GVariant) bytes = NULL;
    g_variant_get_child(all, BYTE_ROLES, "(@ayi)", &bytes, NULL);
    size_t size = 0;
    const void *stored = items_of(bytes, 1, &size);
    if (size != roles->size * sizeof(ByteRole))
        return false;
    if (size)
        memcpy(roles->bytes, stored, size);
    return true;
}

static bool read_base(Reader *reader, GVariant *snapshot) {
    size_t size = 0;
    const void *bytes = items_of(snapshot, 1, &size);
    if (!cw_emu_restore(reader->archive->emu, bytes, size))
        return false;
    SavedState saved =
        saved_state_hold((SavedState){.base = base_snapshot_new(bytes, size)}, &reader->archive->bytes);
    g_array_append_val(reader->bases, saved);
    return true;
}

static bool find_route(const Reader *reader, guint number, guint age, Route *route) {
    if (number > reader->segments->len)
        return false;
    Route end = number ? g_array_index(reader->segments, Route, number - 1) : (Route){0};
    *route = (Route){end.segment, age};
    return age <= end.age && age < MOST_AGE && (!end.segment || age > end.segment->start);
}

static bool read_segment(Reader *reader, GVariant *segment) {
    guint parent = 0, start = 0, way_out = 0;
    g_autoptr(GVariant) steps = NULL;
    g_variant_get(segment, "(uuu@ay)", &parent, &start, &way_out, &steps);
    size_t size = 0;
    const Step *played = items_of(steps, 1, &size);
    Route route;
    if (size < sizeof(Step) || !find_route(reader, parent, start, &route))
        return false;
    route = route_extend(route, played, (uint32_t)(size / sizeof(Step)), &reader->archive->bytes);
    route.segment->way_out = way_out;
    g_array_append_val(reader->segments, route);
    return true;
}

/* Leaves the archive's machine in that state. The saved state lasts as long as the file's bytes. */
static bool read_state(const Reader *reader, GVariant *owner, Route *route, SavedState *saved) {
    guint segment = 0, base = 0, age = 0;
    g_autoptr(GVariant) delta = NULL;
    g_variant_get_child(owner, 0, "(uuu@ay)", &segment, &base, &age, &delta);
    if (base == 0 || base > reader->bases->len || !find_route(reader, segment, age, route))
        return false;
    saved->base = g_array_index(reader->bases, SavedState, base - 1).base;
    saved->delta = (uint8_t *)items_of(delta, 1, &saved->size);
    return saved_state_restore(*saved, reader->archive->emu);
}

static bool read_cell(Reader *reader, GVariant *stored) {
    Cell cell = {0};
    gboolean follows_event = false;
    g_variant_get(stored, "(@" STORE_STATE "tyqb)", NULL, &cell.at.local, &cell.distance, &cell.retries,
                  &follows_event);
    if (!read_state(reader, stored, &cell.route, &cell.saved))
        return false;
    Observation observed = observer_reset(reader->archive->observer);
    if (reader->test->search->strategy) /* which alone can tell its cells at one place apart */
        observed.detail = cell.at.local;
    cell.at = features_of(&observed, cell.at.local);
    cell.talking = observed.talking;
    cell.follows_event = follows_event;
    bool is_new = false;
    archive_offer(reader->archive, &observed, &cell, &is_new)->retries = cell.retries;
    reader->archive->found -= is_new;
    return true;
}

static bool read_moment(Reader *reader, GVariant *stored) {
    Coverage *coverage = reader->test->coverage;
    Moment moment = {0};
    guchar kind = 0, fault = 0;
    g_variant_get(stored, "(@" STORE_STATE "tyiytt)", NULL, &moment.key, &kind, &moment.stage, &fault,
                  &moment.found_at, &moment.worth);
    moment.kind = kind;
    moment.fault = fault;
    int stages = coverage->knowledge ? coverage->knowledge->scene_count : (int)coverage->screens->len;
    if (kind >= MOMENT_KINDS || fault > FAULT_PANIC || moment.stage >= stages ||
        moment.stage < (kind == MOMENT_FAULT ? NO_SCENE : 0) ||
        (kind == MOMENT_VIEW && !coverage->knowledge) ||
        !read_state(reader, stored, &moment.route, &moment.start) || !moment.route.segment)
        return false;
    coverage_offer(coverage, &moment);
    return true;
}

static bool read_each(Reader *reader, GVariant *owner, size_t field, bool (*read)(Reader *, GVariant *)) {
    g_autoptr(GVariant) list = g_variant_get_child_value(owner, field);
    for (size_t i = 0; i < g_variant_n_children(list); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(list, i);
        if (!read(reader, item))
            return false;
    }
    return true;
}

static void append_field(GArray *target, GVariant *owner, size_t field) {
    g_autoptr(GVariant) list = g_variant_get_child_value(owner, field);
    g_array_append_vals(target, g_variant_get_data(list),
                        (guint)(g_variant_get_size(list) / g_array_get_element_size(target)));
}

static bool read_coverage(Reader *reader, GVariant *all, cw_error *error) {
    enum { MOMENTS, SCREENS, MARKS, CURVE, HEAT };
    Coverage *coverage = reader->test->coverage;
    g_autoptr(GVariant) stored = g_variant_get_child_value(all, COVERAGE);
    g_autoptr(GVariant) heats = g_variant_get_child_value(stored, HEAT);
    size_t scenes = coverage->knowledge ? (size_t)coverage->knowledge->scene_count : 0;
    if (g_variant_n_children(heats) != scenes)
        return error_set(error,
                         "its search knew of %zu scenes, and now %zu are known: use the same symbol file",
                         g_variant_n_children(heats), scenes);
    for (size_t i = 0; i < scenes; i++) {
        const KnownScene *scene = &coverage->knowledge->scenes[i];
        append_field(coverage->heat[i], heats, i);
        if (coverage->heat[i]->len && coverage->heat[i]->len != (guint)(scene->width * scene->height))
            return false;
    }
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(uint64_t));
    append_field(marks, stored, MARKS);
    for (guint i = 0; i < marks->len; i++)
        coverage_mark(coverage, g_array_index(marks, uint64_t, i));
    append_field(coverage->screens, stored, SCREENS);
    append_field(coverage->curve, stored, CURVE);
    return read_each(reader, stored, MOMENTS, read_moment);
}

static bool read_all(Playtest *test, GVariant *all, cw_error *error) {
    Archive *archive = test->search->archive;
    g_autoptr(GArray) bases = g_array_new(false, false, sizeof(SavedState));
    g_autoptr(GArray) segments = g_array_new(false, false, sizeof(Route));
    Reader reader = {test, archive, bases, segments};
    bool whole = read_head(test, all, error) && read_roles(archive->roles, all) &&
                 read_each(&reader, all, BASES, read_base) &&
                 read_each(&reader, all, SEGMENTS, read_segment) &&
                 read_each(&reader, all, CELLS, read_cell) && archive->groups->len &&
                 read_coverage(&reader, all, error);
    for (guint i = 0; i < bases->len; i++)
        saved_state_release(g_array_index(bases, SavedState, i), &archive->bytes);
    for (guint i = 0; i < segments->len; i++)
        route_release(g_array_index(segments, Route, i), &archive->bytes);
    return whole;
}

struct StoredSearch {
    const char *path;
    GVariant *all;
};

static GVariant *unpack(Pool *memory, const cw_buffer *file, cw_error *error) {
    StoreHeader header;
    if (file->size < sizeof header || memcmp(file->data, STORE_MAGIC, sizeof header.magic) != 0) {
        error_format(error, "not a playtest archive");
        return NULL;
    }
    memcpy(&header, file->data, sizeof header);
    if (header.version != STORE_VERSION) {
        error_format(error, "an archive of version %u needs a newer Cartwright", header.version);
        return NULL;
    }
    if (header.size > STORE_LARGEST_MIB * MEBIBYTE) {
        error_format(error, "unpacks to more than the limit of %d MB", STORE_LARGEST_MIB);
        return NULL;
    }
    uLongf size = header.size;
    uint8_t *plain = pool_alloc(memory, size + 1, 1);
    if (uncompress(plain, &size, file->data + sizeof header, file->size - sizeof header) == Z_OK) {
        GVariant *all = g_variant_ref_sink(
            g_variant_new_from_data(G_VARIANT_TYPE(STORE_TYPE), plain, size, false, NULL, NULL));
        if (g_variant_is_normal_form(pool_adopt(memory, all, (GDestroyNotify)g_variant_unref)))
            return all;
    }
    error_format(error, DAMAGED);
    return NULL;
}

const StoredSearch *store_open(Pool *memory, const char *path, cw_error *error) {
    g_auto(cw_buffer) file = {0};
    if (!file_read(path, STORE_LARGEST_MIB * MEBIBYTE, &file, error))
        return NULL;
    StoredSearch stored = {path, unpack(memory, &file, error)};
    if (stored.all)
        return pool_copy(memory, &stored, sizeof stored);
    error_prefix(error, "%s", path);
    return NULL;
}

cw_cells store_cells(const StoredSearch *stored) {
    const char *name = NULL;
    g_variant_get_child(stored->all, HEAD, "(&s&s@aqttt)", NULL, &name, NULL, NULL, NULL, NULL);
    return cells_named(name);
}

bool store_read(Playtest *test, const StoredSearch *stored, cw_error *error) {
    cw_error why = {DAMAGED};
    return read_all(test, stored->all, &why) || error_set(error, "%s: %s", stored->path, why.message);
}
