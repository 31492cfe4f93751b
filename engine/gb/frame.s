; The vertical blank, and the queue of buttons between it and the main loop. See frame.h.

        .include "memory.inc"

        ; A game this many frames behind is slowed down rather than caught up with.
        LONGEST_QUEUE = 64

        ; For tests, which know by these how many ticks are over.
        _frames_queued == 0xFF00 + frames_queued
        _frames_done == 0xFF00 + frames_done

        .area _DATA

_next_colors::
        .ds 128

        .area _CODE

frame_vblank::
        push af
        push hl
        ldh a, (frame_commit)
        or a
        call nz, commit

        ; The lines need a few reads to settle.
        ld hl, #0xFF00 + P1
        ld (hl), #0x10
        ld a, (hl)
        ld a, (hl)
        ld a, (hl)
        ld a, (hl)
        ld a, (hl)
        ld (hl), #0x20
        or #0xF0
        swap a
        ld l, a
        ldh a, (P1)
        ldh a, (P1)
        or #0xF0
        and l
        cpl
        push af
        ld a, #0x30
        ldh (P1), a
        ldh a, (frames_queued)
        ld l, a
        ld h, #>BUTTON_QUEUE
        pop af
        ld (hl+), a
        ldh a, (frames_taken)
        add #LONGEST_QUEUE
        cp l
        jr z, 1$
        ld a, l
        ldh (frames_queued), a

1$:     ldh a, (music_wait)
        sub #1
        jr c, 2$
        ldh (music_wait), a
        call z, play_music
2$:     pop hl
        pop af
        reti

play_music:
        push bc
        push de
        ldh a, (rom_bank)
        push af
        call _music_step
        pop af
        pop de
        pop bc
        jp _rom_select

; DE: a run of a song's writes (format.h). Returns its end in BC.
_sound_write_run::
        ld h, d
        ld l, e
        ld a, (hl+)
1$:     ld c, a
        ld a, (hl+)
        ldh (c), a
        ld a, (hl+)
        cp #0x40
        jr nc, 2$
        cp #0x10
        jr nc, 1$
2$:     dec hl
        ld b, h
        ld c, l
        ret

; With everything to do this takes 900 of the 1,140 cycles of a vertical blank.
commit:
        ld l, a
        xor a
        ldh (frame_commit), a
        bit 0, l
        jr z, 1$
        ldh a, (next_lcdc)
        ldh (LCDC), a
        ldh a, (next_scroll_y)
        ldh (SCY), a
        ldh a, (next_scroll_x)
        ldh (SCX), a
        ldh a, (next_window_y)
        ldh (WY), a
        ldh a, (next_window_x)
        ldh (WX), a
1$:     bit 1, l
        call nz, 0xFF00 + dma_routine
        bit 2, l
        ret z
        ldh a, (next_background_shades)
        ldh (BGP), a
        ldh a, (next_sprite_shades)
        ldh (OBP0), a
        bit 3, l
        ret z
        push bc
        ld hl, #_next_colors
        ld c, #BCPS
        call send_colors
        ld c, #OCPS
        call send_colors
        pop bc
        ret

send_colors:
        ld a, #0x80
        ldh (c), a
        inc c
        ld b, #8
1$:
        .rept 8
        ld a, (hl+)
        ldh (c), a
        .endm
        dec b
        jr nz, 1$
        ret

; Runs from high RAM, which is all that the processor can read during the transfer.
dma_code:
        ld a, #>NEXT_SPRITES
        ldh (DMA), a
        ld a, #40
1$:     dec a
        jr nz, 1$
        ret
dma_code_end:

_frame_start::
        ld hl, #dma_code
        ld c, #dma_routine
        ld b, #dma_code_end - dma_code
1$:     ld a, (hl+)
        ldh (c), a
        inc c
        dec b
        jr nz, 1$
        ; Every boot ROM leaves the LCD on, but a flash cartridge's menu may not.
        ld hl, #0xFF00 + LCDC
        set 7, (hl)
        xor a
        ldh (STAT), a
        ldh (IF), a
        ld a, #VBLANK_INTERRUPT
        ldh (IE), a
        reti

_frame_double_speed::
        ldh a, (KEY1)
        rlca
        ret c
        ld a, #0x30
        ldh (P1), a
        ld a, #1
        ldh (KEY1), a
        .db 0x10, 0x00 ; stop
        ret

_frame_take_buttons::
        ldh a, (frames_taken)
        ldh (frames_done), a
        ld l, a
1$:     di
        ldh a, (frames_queued)
        cp l
        jr nz, 2$
        ei
        halt
        jr 1$
2$:     ei
        ld h, #>BUTTON_QUEUE
        ld a, l
        inc a
        ldh (frames_taken), a
        ld a, (hl)
        ret
