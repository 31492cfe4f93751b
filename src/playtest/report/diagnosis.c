/* GB Studio's engine checks neither its stack of scenes nor those of its scripts, and the crash may come long
 * after one is overrun. So the replay watches both, and blames the script that ran when the first was. With
 * no overrun it blames the script that ran last.
 *
 * A script is told by the symbol before its address. An event is told by the debugger's label, in a ROM that
 * has those, or else by the kind of instruction. */
#include "playtest/report/diagnosis.h"

#include "compile/compile.h"
#include "gbs/model/event.h"
#include "gbs/model/values.h"
#include "playtest/know/studio_vm.h"
#include "run/playback.h"

#include <string.h>

enum { SCENE_STACK_ENTRY = 8, THREAD_STACK_BYTES = 128 };

typedef enum { OVERRUN_NONE, OVERRUN_PUSH, OVERRUN_POP, OVERRUN_CALLS } Overrun;

static const struct {
    GbsCommand command;
    const char *cause;
} OVERRUNS[] = {
    [OVERRUN_PUSH] =
        {GBS_SCENE_PUSH_STATE,
         "More scenes were stored than the scene stack holds, because they were never restored."},
    [OVERRUN_POP] = {GBS_SCENE_POP_STATE, "A scene was restored when none was stored."},
    [OVERRUN_CALLS] = {GBS_CALL_CUSTOM_EVENT,
                       "A script overran its stack, as one does that calls itself without end."},
};

/* Addresses in the scripts that ran in one frame, the likeliest first. */
typedef struct {
    uint32_t items[VM_THREADS + 2];
    int count;
    int scene;
} Suspects;

typedef struct {
    const Subject *subject;
    StudioVm vm;
    size_t stack, stack_top, stack_bytes; /* of scenes */
    uint32_t addresses[VM_THREADS];       /* in the frame before */
    Suspects suspects;
    Overrun overrun;
} Watch;

static Overrun overrun_of_scenes(const Watch *watch, const cw_emu *emu) {
    size_t size = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    int depth = (int)word_at(&ram[watch->stack_top]) - WORK_RAM_START - (int)watch->stack;
    if (!watch->stack || !watch->stack_top || (depth >= 0 && depth <= (int)watch->stack_bytes))
        return OVERRUN_NONE;
    return depth == -SCENE_STACK_ENTRY ? OVERRUN_POP : OVERRUN_PUSH;
}

/* A script may start and end within the frame, at the same address as last time. It then heads the free list.
 */
static void watch_frame(Watch *watch, const cw_emu *emu, int scene) {
    const StudioVm *vm = &watch->vm;
    Suspects ran = {.scene = scene};
    int executing = studio_vm_thread_at(vm, emu, vm->executing),
        freed = studio_vm_thread_at(vm, emu, vm->first_free);
    if (executing >= 0)
        ran.items[ran.count++] = studio_vm_thread(vm, emu, executing).address;
    for (int i = 0; vm->threads && i < VM_THREADS; i++) {
        VmThread thread = studio_vm_thread(vm, emu, i);
        if (thread.address != watch->addresses[i] && thread.address)
            ran.items[ran.count++] = thread.address;
        watch->addresses[i] = thread.address;
        if (thread.address && thread.stack_bytes > THREAD_STACK_BYTES) {
            watch->overrun = OVERRUN_CALLS;
            watch->suspects = (Suspects){{thread.address}, 1, scene};
            return;
        }
    }
    watch->overrun = overrun_of_scenes(watch, emu);
    if (watch->overrun && freed >= 0 && watch->addresses[freed])
        ran.items[ran.count++] = watch->addresses[freed];
    if (ran.count)
        watch->suspects = ran;
}

/* ---- From an address to the project ---- */

/* The nearest at or before an address, in its bank. */
static const char *symbol_before(const Symbols *symbols, uint32_t address, const char *prefix) {
    const Symbol *best = NULL;
    for (const Symbol *symbol = symbols->items; symbol < symbols->items + symbols->count; symbol++)
        if (g_str_has_prefix(symbol->name, prefix) && !g_str_has_prefix(symbol->name, "__") &&
            symbol->address >> 16 == address >> 16 && symbol->address <= address &&
            (!best || symbol->address >= best->address))
            best = symbol;
    return best ? best->name + strlen(prefix) : NULL;
}

/* A script that is compiled again for another scene gets a number after its name. */
static bool is_named(const char *symbol, const char *stem, const char *ending) {
    g_autofree char *name = g_strconcat(stem, ending, NULL);
    if (!*stem || !g_str_has_prefix(symbol, name))
        return false;
    const char *rest = symbol + strlen(name);
    return !*rest || (rest[0] == '_' && strspn(rest + 1, G_CSET_DIGITS) == strlen(rest + 1));
}

static const char *symbol_of(const json_t *record) {
    return gbs_value_string(json_object_get(record, "symbol"), "");
}

static bool is_compiled_into(const GbsPlace *place, const char *symbol) {
    for (const GbsPlace *outer = place->parent; outer; outer = outer->parent) {
        GbsCommand command = outer->event->command;
        if (command == GBS_CALL_CUSTOM_EVENT)
            return place->custom_event && is_named(symbol, symbol_of(place->custom_event->source), "");
        if (command == GBS_SET_INPUT_SCRIPT || command == GBS_SET_TIMER_SCRIPT)
            return is_named(symbol, "script", command == GBS_SET_INPUT_SCRIPT ? "_input" : "_timer");
    }
    bool is_scene = !place->actor && !place->trigger;
    if (!strcmp(place->slot, "startScript") || (is_scene && !strcmp(place->slot, "script")))
        return is_named(symbol, symbol_of(place->scene->source), "_init");
    const json_t *owner = place->actor     ? place->actor->source
                          : place->trigger ? place->trigger->source
                                           : place->scene->source;
    return is_named(symbol, symbol_of(owner),
                    is_scene                               ? "_p_hit1"
                    : !strcmp(place->slot, "updateScript") ? "_update"
                                                           : "_interact");
}

/* Of the instruction that has just been fetched. A script that has ended stands on a zero. */
static GbsCommand command_at(const cw_emu *emu, uint32_t address) {
    static const struct {
        uint8_t opcode;
        int size;
        GbsCommand command;
    } KINDS[] = {{VM_SCENE_POP, 1, GBS_SCENE_POP_STATE},   {VM_SCENE_POP_ALL, 1, GBS_SCENE_POP_ALL_STATE},
                 {VM_OVERLAY_WAIT, 3, GBS_TEXT},           {VM_RAISE, 6, GBS_SWITCH_SCENE},
                 {VM_SCENE_PUSH, 1, GBS_SCENE_PUSH_STATE}, {VM_CHOICE, 5, GBS_MENU}};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (studio_vm_code(emu, address, -KINDS[i].size) == KINDS[i].opcode)
            return KINDS[i].command;
    return studio_vm_code(emu, address, 0) ? GBS_GBVM_SCRIPT : GBS_END;
}

typedef struct {
    const char *symbol;
    const char *label;  /* the debugger's, from its event's id on; or NULL */
    GbsCommand command; /* GBS_GBVM_SCRIPT stands for a plugin's too, and GBS_END for the last event */
    GbsPlace script, event;
    GHashTable *matches; /* events */
} Lookup;

static bool look_at_event(const GbsPlace *place, void *data) {
    Lookup *lookup = data;
    const GbsEvent *event = place->event;
    if (lookup->symbol && !is_compiled_into(place, lookup->symbol))
        return true;
    lookup->script = lookup->script.scene ? lookup->script : *place;
    g_autofree char *id = g_strdelimit(g_strconcat(event->id, "$", NULL), "-", '_');
    GbsCommand command = event->command == GBS_UNKNOWN  ? GBS_GBVM_SCRIPT
                         : event->command == GBS_CHOICE ? GBS_MENU
                                                        : event->command;
    bool is_last = !lookup->label && lookup->command == GBS_END;
    if (is_last)
        g_hash_table_remove_all(lookup->matches);
    if (is_last || (lookup->label ? g_str_has_prefix(lookup->label, id) : command == lookup->command)) {
        lookup->event = g_hash_table_size(lookup->matches) ? lookup->event : *place;
        g_hash_table_add(lookup->matches, (void *)event);
    }
    return true;
}

/* Says whether it could tell the event. */
static bool blame(Pool *memory, const Watch *watch, int suspect, Diagnosis *diagnosis) {
    uint32_t address = watch->suspects.items[suspect];
    bool is_last_suspect = suspect == watch->suspects.count - 1;
    const Subject *subject = watch->subject;
    g_autoptr(GHashTable) matches = g_hash_table_new(NULL, NULL);
    Lookup lookup = {symbol_before(subject->symbols, address, "_"), .matches = matches};
    if (!lookup.symbol)
        return false;
    g_autofree char *prefix = g_strconcat("GBVM$", lookup.symbol, "$", NULL);
    lookup.label = watch->overrun ? NULL : symbol_before(subject->symbols, address - 1, prefix);
    lookup.command = watch->overrun ? OVERRUNS[watch->overrun].command : command_at(subject->emu, address);
    const GbsScene *scene = subject->knowledge->scenes[watch->suspects.scene].source;
    if (scene)
        gbs_walk_scene_and_calls(scene, look_at_event, &lookup);
    /* An overrun can send its own script astray, so then any such event in the scene may be the one. */
    if (scene && watch->overrun && is_last_suspect && !g_hash_table_size(matches)) {
        Lookup any = {.command = lookup.command, .matches = matches};
        gbs_walk_scene_and_calls(scene, look_at_event, &any);
        lookup.event = any.event;
    }
    guint count = g_hash_table_size(matches);
    if (!count && diagnosis->script)
        return false;
    GbsPlace *place = &diagnosis->place;
    *place = count ? lookup.event : lookup.script;
    place->parent = NULL;
    place->event = count ? place->event : NULL;
    diagnosis->script = place->scene ? pool_adopt(memory, gbs_place_describe(place), g_free) : lookup.symbol;
    if (count > 1)
        diagnosis->script = pool_printf(memory, "%s, or one of the %u like it", diagnosis->script, count - 1);
    return count;
}

static const char *cause_of(const Watch *watch, const GbsEvent *event) {
    if (watch->overrun)
        return OVERRUNS[watch->overrun].cause;
    bool is_foreign = event && (event->command == GBS_GBVM_SCRIPT || event->command == GBS_UNKNOWN);
    return is_foreign ? "That event runs code of its own, which nothing checks." : NULL;
}

Diagnosis diagnose(Pool *memory, const Subject *subject, const cw_inputs *inputs) {
    const Knowledge *knowledge = subject->knowledge;
    const Symbols *symbols = subject->symbols;
    Diagnosis diagnosis = {.scene = NO_SCENE};
    Watch watch = {.subject = subject};
    if (symbols) {
        watch.vm = studio_vm_find(symbols);
        watch.stack = symbols_in_ram(symbols, "_scene_stack", 1);
        watch.stack_top = symbols_in_ram(symbols, "_scene_stack_ptr", 2);
        watch.stack_bytes = symbols_room_at(symbols, watch.stack);
    }
    g_autoptr(cw_emu) emu = cw_emu_clone(subject->emu);
    uint64_t script = 0;
    for (Playback play = playback_start(emu, inputs); knowledge && playback_advance(&play, 1);) {
        GameStatus here = knowledge->locate(knowledge, emu);
        /* A script that changes the scene ran in the one before. */
        if (symbols && diagnosis.scene != NO_SCENE && !watch.overrun)
            watch_frame(&watch, emu, diagnosis.scene);
        diagnosis.scene = here.scene == NO_SCENE ? diagnosis.scene : here.scene;
        script = here.script ? here.script : script;
    }
    const GbsPlace *own = subject->built && script ? compiled_place_at(subject->built, script - 1) : NULL;
    if (own) {
        diagnosis.place = *own;
        diagnosis.script = pool_adopt(memory, gbs_place_describe(own), g_free);
    }
    for (int i = 0; i < watch.suspects.count && !blame(memory, &watch, i, &diagnosis);)
        i++;
    diagnosis.cause = cause_of(&watch, diagnosis.place.event);
    return diagnosis;
}
