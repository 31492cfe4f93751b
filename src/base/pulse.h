/* A sign of life, which long work gives many times a second. */
#ifndef BASE_PULSE_H
#define BASE_PULSE_H

typedef struct {
    void (*call)(const void *data); /* or NULL */
    const void *data;
} Pulse;

static inline void pulse_give(Pulse pulse) {
    if (pulse.call)
        pulse.call(pulse.data);
}

#endif
