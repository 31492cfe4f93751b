; Takes a body of the arena in hand, or puts it down (engine/arena/motion.c). It is twice as fast as memcpy.

        .area _TRIAL

; DE: to. BC: from.
_arena_copy_motion::
        ld h, b
        ld l, c
        .rept 15
        ld a, (hl+)
        ld (de), a
        inc de
        .endm
        ret
