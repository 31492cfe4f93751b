; Writing to video memory while the LCD is on. See frame.h.

        .include "memory.inc"

        .area _CODE

; DE: to. BC: from. On the stack: how many blocks. Returns the end of `from` in BC.
;
; Each block sleeps until a horizontal or vertical blank begins. Its last write comes 38 cycles
; later, and the shortest gap between two lines (ten sprites, window and scroll) is 41.
_vram_copy::
        ldhl sp, #2
        ld a, (hl)
        ldh (loop_count), a
        ld h, b
        ld l, c
        ld a, #0x08
        ldh (STAT), a
        ld a, #VBLANK_INTERRUPT | STAT_INTERRUPT
        ldh (IE), a
1$:     ld a, (hl+)
        push af
        ld a, (hl+)
        ld b, a
        ld a, (hl+)
        ld c, a
        pop af
        ; Interrupts are on up to here, so whatever ends the halt has only just happened.
        di
        halt
        nop
        ld (de), a
        inc e
        ld a, b
        ld (de), a
        inc e
        ld a, c
        ld (de), a
        .rept 5
        inc e
        ld a, (hl+)
        ld (de), a
        .endm
        ei
        inc de
        ldh a, (loop_count)
        dec a
        ldh (loop_count), a
        jr nz, 1$
        ldh (STAT), a
        ld a, #VBLANK_INTERRUPT
        ldh (IE), a
        ld b, h
        ld c, l
        pop hl
        inc sp
        jp (hl)

; DE: to. A: the value. Memory stays open for 20 cycles after STAT last says so.
_vram_put::
        ld b, a
1$:     ei
        ld hl, #0xFF00 + STAT
        ld a, b
        di
        bit 1, (hl)
        jr nz, 1$
        ld (de), a
        reti
