/* Which bytes of work RAM the processor reads and writes. A trace never changes what the machine does, but
 * slows it: work RAM is taken out of the page tables, so that each access comes through the bus. */
#ifndef EMU_TRACE_H
#define EMU_TRACE_H

#include "cartwright/emu.h"

enum { TRACE_BYTES = 0x8000 };
enum { TRACE_READ = 1 /* before any write */, TRACE_WRITTEN = 2 };

/* A byte's number is its place in CW_MEMORY_WORK. All zeros is an empty trace. */
typedef struct EmuTrace {
    uint32_t count;
    uint16_t touched[TRACE_BYTES]; /* in the order of their first use */
    struct {
        uint8_t use;
        uint8_t before;
    } bytes[TRACE_BYTES];
} EmuTrace;

/* NULL ends the tracing. Do not clone a machine that is being traced. */
void emu_set_trace(cw_emu *emu, EmuTrace *trace);

static inline void trace_note(EmuTrace *trace, unsigned byte, uint8_t before, unsigned use) {
    if (__builtin_expect(trace->bytes[byte].use != 0, 1)) {
        if (use & TRACE_WRITTEN)
            trace->bytes[byte].use |= TRACE_WRITTEN;
        return;
    }
    trace->touched[trace->count++] = (uint16_t)byte;
    trace->bytes[byte].use = (uint8_t)use;
    trace->bytes[byte].before = before;
}

static inline void trace_clear(EmuTrace *trace) {
    while (trace->count)
        trace->bytes[trace->touched[--trace->count]].use = 0;
}

#endif
