/* The operations, by their numbers (decode.h). cpu.c makes a function of each.
 * A row is eight that do the same to B, C, D, E, H, L, (HL) and A: the low or high half of sixteen. */

OP(0x00, (void)z)                                               /* nop */
OP(0x01, put_pair(z, BC, next_word(z)))                         /* ld bc,nn */
OP(0x02, store(z, get_pair(z, BC), z->a))                       /* ld (bc),a */
OP(0x03, count_pair(z, BC, +1))                                 /* inc bc */
OP(0x04, count(z, B, +1))                                       /* inc b */
OP(0x05, count(z, B, -1))                                       /* dec b */
OP(0x06, put(z, B, get(z, N)))                                  /* ld b,n */
OP(0x07, rotate_a(z, RLC))                                      /* rlca */
OP(0x08, store_sp(z))                                           /* ld (nn),sp */
OP(0x09, add_to_hl(z, BC))                                      /* add hl,bc */
OP(0x0A, z->a = load(z, get_pair(z, BC)))                       /* ld a,(bc) */
OP(0x0B, count_pair(z, BC, -1))                                 /* dec bc */
OP(0x0C, count(z, C, +1))                                       /* inc c */
OP(0x0D, count(z, C, -1))                                       /* dec c */
OP(0x0E, put(z, C, get(z, N)))                                  /* ld c,n */
OP(0x0F, rotate_a(z, RRC))                                      /* rrca */
OP(0x10, enter_mode(z, CPU_STOPPING, +1))                       /* stop */
OP(0x11, put_pair(z, DE, next_word(z)))                         /* ld de,nn */
OP(0x12, store(z, get_pair(z, DE), z->a))                       /* ld (de),a */
OP(0x13, count_pair(z, DE, +1))                                 /* inc de */
OP(0x14, count(z, D, +1))                                       /* inc d */
OP(0x15, count(z, D, -1))                                       /* dec d */
OP(0x16, put(z, D, get(z, N)))                                  /* ld d,n */
OP(0x17, rotate_a(z, RL))                                       /* rla */
OP(0x18, jump_near(z, true))                                    /* jr e */
OP(0x19, add_to_hl(z, DE))                                      /* add hl,de */
OP(0x1A, z->a = load(z, get_pair(z, DE)))                       /* ld a,(de) */
OP(0x1B, count_pair(z, DE, -1))                                 /* dec de */
OP(0x1C, count(z, E, +1))                                       /* inc e */
OP(0x1D, count(z, E, -1))                                       /* dec e */
OP(0x1E, put(z, E, get(z, N)))                                  /* ld e,n */
OP(0x1F, rotate_a(z, RR))                                       /* rra */
OP(0x20, jump_near(z, z->nonzero))                              /* jr nz,e */
OP(0x21, put_pair(z, HL, next_word(z)))                         /* ld hl,nn */
OP(0x22, store(z, z->hl++, z->a))                               /* ld (hl+),a */
OP(0x23, count_pair(z, HL, +1))                                 /* inc hl */
OP(0x24, count(z, H, +1))                                       /* inc h */
OP(0x25, count(z, H, -1))                                       /* dec h */
OP(0x26, put(z, H, get(z, N)))                                  /* ld h,n */
OP(0x27, decimal_adjust(z))                                     /* daa */
OP(0x28, jump_near(z, !z->nonzero))                             /* jr z,e */
OP(0x29, add_to_hl(z, HL))                                      /* add hl,hl */
OP(0x2A, z->a = load(z, z->hl++))                               /* ld a,(hl+) */
OP(0x2B, count_pair(z, HL, -1))                                 /* dec hl */
OP(0x2C, count(z, L, +1))                                       /* inc l */
OP(0x2D, count(z, L, -1))                                       /* dec l */
OP(0x2E, put(z, L, get(z, N)))                                  /* ld l,n */
OP(0x2F, z->a = ~z->a; set_flags_but_carry(z, z->nonzero, SUBTRACT | HALF)) /* cpl */
OP(0x30, jump_near(z, !carry(z)))                               /* jr nc,e */
OP(0x31, put_pair(z, SP, next_word(z)))                         /* ld sp,nn */
OP(0x32, store(z, z->hl--, z->a))                               /* ld (hl-),a */
OP(0x33, count_pair(z, SP, +1))                                 /* inc sp */
OP(0x34, count(z, M, +1))                                       /* inc (hl) */
OP(0x35, count(z, M, -1))                                       /* dec (hl) */
OP(0x36, put(z, M, get(z, N)))                                  /* ld (hl),n */
OP(0x37, z->flags = CARRY)                                      /* scf */
OP(0x38, jump_near(z, carry(z)))                                /* jr c,e */
OP(0x39, add_to_hl(z, SP))                                      /* add hl,sp */
OP(0x3A, z->a = load(z, z->hl--))                               /* ld a,(hl-) */
OP(0x3B, count_pair(z, SP, -1))                                 /* dec sp */
OP(0x3C, count(z, A, +1))                                       /* inc a */
OP(0x3D, count(z, A, -1))                                       /* dec a */
OP(0x3E, put(z, A, get(z, N)))                                  /* ld a,n */
OP(0x3F, z->flags = ~z->flags & CARRY)                          /* ccf */

LOW_ROW(0x4, copy, B)                                           /* ld b,r */
HIGH_ROW(0x4, copy, C)                                          /* ld c,r */
LOW_ROW(0x5, copy, D)                                           /* ld d,r */
HIGH_ROW(0x5, copy, E)                                          /* ld e,r */
LOW_ROW(0x6, copy, H)                                           /* ld h,r */
HIGH_ROW(0x6, copy, L)                                          /* ld l,r */
OP(0x70, put(z, M, get(z, B)))                                  /* ld (hl),b */
OP(0x71, put(z, M, get(z, C)))                                  /* ld (hl),c */
OP(0x72, put(z, M, get(z, D)))                                  /* ld (hl),d */
OP(0x73, put(z, M, get(z, E)))                                  /* ld (hl),e */
OP(0x74, put(z, M, get(z, H)))                                  /* ld (hl),h */
OP(0x75, put(z, M, get(z, L)))                                  /* ld (hl),l */
OP(0x76, halt(z))                                               /* halt */
OP(0x77, put(z, M, get(z, A)))                                  /* ld (hl),a */
HIGH_ROW(0x7, copy, A)                                          /* ld a,r */
LOW_ROW(0x8, calculate, ADD)                                    /* add r */
HIGH_ROW(0x8, calculate, ADC)                                   /* adc r */
LOW_ROW(0x9, calculate, SUB)                                    /* sub r */
HIGH_ROW(0x9, calculate, SBC)                                   /* sbc r */
LOW_ROW(0xA, calculate, AND)                                    /* and r */
HIGH_ROW(0xA, calculate, XOR)                                   /* xor r */
LOW_ROW(0xB, calculate, OR)                                     /* or r */
HIGH_ROW(0xB, calculate, CP)                                    /* cp r */

OP(0xC0, return_if(z, z->nonzero))                              /* ret nz */
OP(0xC1, put_pair(z, BC, pop(z)))                               /* pop bc */
OP(0xC2, jump(z, z->nonzero))                                   /* jp nz,nn */
OP(0xC3, jump(z, true))                                         /* jp nn */
OP(0xC4, call(z, z->nonzero))                                   /* call nz,nn */
OP(0xC5, push(z, get_pair(z, BC)))                              /* push bc */
OP(0xC6, calculate(z, ADD, N))                                  /* add n */
OP(0xC7, restart(z, 0x00))                                      /* rst 00 */
OP(0xC8, return_if(z, !z->nonzero))                             /* ret z */
OP(0xC9, go_to(z, pop(z)))                                      /* ret */
OP(0xCA, jump(z, !z->nonzero))                                  /* jp z,nn */
OP(0xCB, (void)z)                                               /* the prefix, never run: see 0x100 */
OP(0xCC, call(z, !z->nonzero))                                  /* call z,nn */
OP(0xCD, call(z, true))                                         /* call nn */
OP(0xCE, calculate(z, ADC, N))                                  /* adc n */
OP(0xCF, restart(z, 0x08))                                      /* rst 08 */
OP(0xD0, return_if(z, !carry(z)))                               /* ret nc */
OP(0xD1, put_pair(z, DE, pop(z)))                               /* pop de */
OP(0xD2, jump(z, !carry(z)))                                    /* jp nc,nn */
OP(0xD3, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xD4, call(z, !carry(z)))                                    /* call nc,nn */
OP(0xD5, push(z, get_pair(z, DE)))                              /* push de */
OP(0xD6, calculate(z, SUB, N))                                  /* sub n */
OP(0xD7, restart(z, 0x10))                                      /* rst 10 */
OP(0xD8, return_if(z, carry(z)))                                /* ret c */
OP(0xD9, return_from_interrupt(z))                              /* reti */
OP(0xDA, jump(z, carry(z)))                                     /* jp c,nn */
OP(0xDB, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xDC, call(z, carry(z)))                                     /* call c,nn */
OP(0xDD, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xDE, calculate(z, SBC, N))                                  /* sbc n */
OP(0xDF, restart(z, 0x18))                                      /* rst 18 */
OP(0xE0, store_on_bus(z, 0xFF00 | next_byte(z), z->a))          /* ldh (n),a */
OP(0xE1, put_pair(z, HL, pop(z)))                               /* pop hl */
OP(0xE2, store_on_bus(z, 0xFF00 | get(z, C), z->a))             /* ldh (c),a */
OP(0xE3, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xE4, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xE5, push(z, get_pair(z, HL)))                              /* push hl */
OP(0xE6, calculate(z, AND, N))                                  /* and n */
OP(0xE7, restart(z, 0x20))                                      /* rst 20 */
OP(0xE8, z->sp = offset_sp(z); spend(z, 1))                     /* add sp,e */
OP(0xE9, set_pc(z, z->hl))                                      /* jp hl */
OP(0xEA, store(z, next_word(z), z->a))                          /* ld (nn),a */
OP(0xEB, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xEC, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xED, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xEE, calculate(z, XOR, N))                                  /* xor n */
OP(0xEF, restart(z, 0x28))                                      /* rst 28 */
OP(0xF0, z->a = load_port(z, next_byte(z)))                     /* ldh a,(n) */
OP(0xF1, pop_af(z))                                             /* pop af */
OP(0xF2, z->a = load_port(z, get(z, C)))                        /* ldh a,(c) */
OP(0xF3, saved(z)->interrupts_on = false)                       /* di */
OP(0xF4, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xF5, push_af(z))                                            /* push af */
OP(0xF6, calculate(z, OR, N))                                   /* or n */
OP(0xF7, restart(z, 0x30))                                      /* rst 30 */
OP(0xF8, z->hl = offset_sp(z))                                  /* ld hl,sp+e */
OP(0xF9, z->sp = z->hl; spend(z, 1))                            /* ld sp,hl */
OP(0xFA, z->a = load(z, next_word(z)))                          /* ld a,(nn) */
OP(0xFB, enable_interrupts(z))                                  /* ei */
OP(0xFC, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xFD, enter_mode(z, CPU_CRASHED, -1))                        /* illegal */
OP(0xFE, calculate(z, CP, N))                                   /* cp n */
OP(0xFF, restart(z, 0x38))                                      /* rst 38 */

LOW_ROW(0x10, shift, RLC)                                       /* rlc r */
HIGH_ROW(0x10, shift, RRC)                                      /* rrc r */
LOW_ROW(0x11, shift, RL)                                        /* rl r */
HIGH_ROW(0x11, shift, RR)                                       /* rr r */
LOW_ROW(0x12, shift, SLA)                                       /* sla r */
HIGH_ROW(0x12, shift, SRA)                                      /* sra r */
LOW_ROW(0x13, shift, SWAP)                                      /* swap r */
HIGH_ROW(0x13, shift, SRL)                                      /* srl r */
LOW_ROW(0x14, use_bit, BIT)                                     /* bit b,r */
HIGH_ROW(0x14, use_bit, RES)                                    /* res b,r */
LOW_ROW(0x15, use_bit, SET)                                     /* set b,r */

OP(0x158, z->a = *high_ram_operand(z))                          /* ldh a,(n) in high RAM */
OP(0x159, *high_ram_operand(z) = z->a)                          /* ldh (n),a in high RAM */
OP(0x15A, poll_lcd(z))                                          /* ldh a,(n) that starts a waiting loop */
