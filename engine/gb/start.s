; Interrupt vectors and power-on. The compiler fills in the header, the descriptor and the WorldGame.

        .include "memory.inc"

        _world_game == 0x0180
        _world_state == STATE
        _next_sprites == NEXT_SPRITES

        .area _HEADER (ABS)

        .org 0x40
        jp frame_vblank

        ; The STAT interrupt only wakes vram_copy.
        .org 0x48
        reti

        .org 0x100
        nop
        jp power_on

        ; The order in which the linker places areas.
        .area _CODE
        .area _HOME
        .area _GSINIT
        .area _GSFINAL
        .area _INITIALIZER
        .area _DATA
        .area _INITIALIZED
        .area _CODE_1
        .area _TRIAL

        .area _CODE

power_on:
        di
        ld sp, #STACK_TOP
        ld e, a
        xor a
        ldh (IE), a
        ldh (BGP), a
        ld (MBC_RAM_BANK), a

        ld hl, #0xFF80
        ld bc, #0x7F
        call clear
        ld hl, #NEXT_SPRITES
        ld bc, #160
        call clear
        ld hl, #s__DATA
        ld bc, #l__DATA
        call clear

        ; The boot ROM of a Game Boy Color leaves 0x11 in A.
        ld a, e
        cp #0x11
        jr nz, 1$
        ldh (is_color_console), a
1$:     jp _main

clear:
        xor a
        ld (hl+), a
        dec bc
        ld a, b
        or c
        jr nz, clear
        ret

_rom_select::
        ldh (rom_bank), a
        ld (MBC_ROM_BANK), a
        ret

_battery_open::
        ld a, #0x0A
        ld (MBC_RAM_GATE), a
        ret

_battery_close::
        xor a
        ld (MBC_RAM_GATE), a
        ret
