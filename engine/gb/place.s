; Screen positions for sprites. It runs for every body whenever the camera moves, which is why
; it is not in C. sprites.c checks the layout that it relies on.

        .include "memory.inc"

        BODIES = STATE + 5
        BODY_BYTES = 13
        NOT_DRAWN = 0x03
        FIRST_MASK = 2
        EMOTE = 12
        FIRST_BODY = 14
        BEYOND_THE_EDGE = 160 + 8

        .area _CODE

; A: how many bodies, from the player on. Each has two sprites, from FIRST_BODY on.
_place_sprites::
        add #FIRST_BODY / 2
        add a
        add a
        add a
        ldh (loop_count), a
        ldh a, (next_scroll_y)
        ld b, a
        ldh a, (next_scroll_x)
        ld c, a
        ld hl, #BODIES
        ld de, #NEXT_SPRITES + 4 * FIRST_BODY

body:   ld a, (hl+)
        and #NOT_DRAWN
        ld a, (hl+)
        jr nz, hide
        sub b
        jr c, above
        cp #152
        jr nc, hide
row:    add #8
        ld (de), a
        set 2, e
        ld (de), a
        ld a, (hl)
        sub c
        jr c, before
        cp #160
        jr nc, hide
column: add #16
        inc e
        ld (de), a
        res 2, e
        sub #8
        ld (de), a

next:   ld a, l
        add #BODY_BYTES - 2
        ld l, a
        ld a, e
        or #7
        inc a
        ld e, a
        ldh a, (loop_count)
        cp e
        jr nz, body
        ret

above:  cp #-7
        jr nc, row
        jr hide

before: cp #-15
        jr nc, column

hide:   xor a
        res 2, e
        ld (de), a
        set 2, e
        ld (de), a
        jr next

; The LCD shows only the first ten sprites of a line, and counts those beyond the right edge among them. So
; ten of those hide every later sprite on their 16 lines. A: their y, where 0 takes them away.
_place_masks::
        .irp mask, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
        ld (NEXT_SPRITES + 4 * (FIRST_MASK + mask)), a
        .endm
        ld a, #BEYOND_THE_EDGE
        .irp mask, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
        ld (NEXT_SPRITES + 4 * (FIRST_MASK + mask) + 1), a
        .endm
        ret

; A: how many pairs of sprites, from the emote on. Hides each sprite whose y is more than D and whose x is more
; than E, and returns whether there was any. A pair has one y, and its second sprite is the further right.
_hide_sprites_past::
        ld b, a
        ld c, #0
        ld hl, #NEXT_SPRITES + 4 * EMOTE
1$:     ld a, d
        cp (hl)
        jr c, 3$
2$:     ld a, l
        add #8
        ld l, a
        dec b
        jr nz, 1$
        ld a, c
        ret
3$:     set 2, l
        call 4$
        res 2, l
        call c, 4$
        jr 2$
4$:     inc l
        ld a, e
        cp (hl)
        dec hl
        ret nc
        ld (hl), #0
        ld c, #1
        ret
