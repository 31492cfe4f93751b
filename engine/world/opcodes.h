/* The one table of script instructions: X(NAME, handler, operands).
 *
 * An instruction is its opcode and then one byte for each character of `operands`. A letter starts
 * an operand and says what it is; each dot is a further byte of it, in little endian order.
 *
 *   r. w. m.  a variable's slot: read, written, or both (WORLD_SET as the operation does not read)
 *   a         a body: 0 is the player
 *   b  n.     a byte, a word
 *   s.        a scene
 *   j..       where a jump goes; an IF_ jumps when its test FAILS
 *   c..       another script
 *   t..       a text
 *   d..       other data */
#ifndef CARTWRIGHT_WORLD_OPCODES_H
#define CARTWRIGHT_WORLD_OPCODES_H

#define WORLD_OPCODES(X)                                                                                     \
    X(STOP, op_stop, "")                                                                                     \
    X(JUMP, op_jump, "j..")                                                                                  \
    X(IF_VALUE, op_if_value, "j..r.bb")        /* accepted WORLD_LESS... bits, value */                      \
    X(IF_VARIABLE, op_if_variable, "j..r.br.") /* the same */                                                \
    X(IF_BITS, op_if_bits, "j..r.b")           /* any of these */                                            \
    X(IF_INPUT, op_if_input, "j..b")           /* any of these */                                            \
    X(IF_AT, op_if_at, "j..abb")               /* x, y */                                                    \
    X(IF_FACING, op_if_facing, "j..ab")        /* direction */                                               \
    X(IF_SAVED, op_if_saved, "j..")                                                                          \
    X(INVOKE, op_invoke, "a")                                                                                \
    X(WAIT, op_wait, "n.")               /* ticks */                                                         \
    X(AWAIT_INPUT, op_await_input, "b")  /* any of these */                                                  \
    X(BIND_INPUT, op_bind_input, "c..b") /* these buttons; bank 0 unbinds */                                 \
    X(SET_TIMER, op_set_timer, "c..n.")  /* ticks; bank 0 disables */                                        \
    X(RESTART_TIMER, op_restart_timer, "")                                                                   \
    X(SET, op_set, "w.b")                                                                                    \
    X(INCREMENT, op_increment, "m.")                                                                         \
    X(DECREMENT, op_decrement, "m.")                                                                         \
    X(MATH_VALUE, op_math_value, "m.bb")        /* operation, value */                                       \
    X(MATH_VARIABLE, op_math_variable, "m.br.") /* operation */                                              \
    X(MATH_RANDOM, op_math_random, "m.bbb")     /* operation, lowest, how many values */                     \
    X(RESET_VARIABLES, op_reset_variables, "")                                                               \
    X(MOVE_TO, op_move_to, "abb") /* x, y */                                                                 \
    X(MOVE_TO_VARIABLES, op_move_to_variables, "ar.r.")                                                      \
    X(MOVE_BY, op_move_by, "an.n.") /* signed */                                                             \
    X(PUSH, op_push, "ab")          /* at most this many steps */                                            \
    X(PLACE, op_place, "abb")       /* x, y */                                                               \
    X(PLACE_AT_VARIABLES, op_place_at_variables, "ar.r.")                                                    \
    X(PLACE_BY, op_place_by, "abb") /* modulo 256 */                                                         \
    X(GET_POSITION, op_get_position, "aw.w.")                                                                \
    X(FACE, op_face, "abb")                    /* frames a pose (0: none), direction */                      \
    X(FACE_VARIABLE, op_face_variable, "abr.") /* the same */                                                \
    X(GET_DIRECTION, op_get_direction, "aw.")                                                                \
    X(SET_FRAME, op_set_frame, "ab")                                                                         \
    X(SET_FRAME_VARIABLE, op_set_frame_variable, "ar.")                                                      \
    X(SET_PACE, op_set_pace, "ab")                                                                           \
    X(SET_ANIMATION, op_set_animation, "ab")  /* mask */                                                     \
    X(SET_BODY_FLAG, op_set_body_flag, "abb") /* WORLD_BODY_HIDDEN or _GHOST, on */                          \
    X(EMOTE, op_emote, "ab")                                                                                 \
    X(SET_PLAYER_SHEET, op_set_player_sheet, "b")                                                            \
    X(HIDE_SPRITES, op_hide_sprites, "b")      /* hidden */                                                  \
    X(SWITCH_SCENE, op_switch_scene, "s.bbbb") /* x, y, direction, fade speed */                             \
    X(PUSH_SCENE, op_push_scene, "")                                                                         \
    X(POP_SCENE, op_pop_scene, "bb") /* all, fade speed */                                                   \
    X(CLEAR_SCENES, op_clear_scenes, "")                                                                     \
    X(SAVE, op_save, "")                                                                                     \
    X(LOAD, op_load, "")                                                                                     \
    X(CLEAR_SAVE, op_clear_save, "")                                                                         \
    X(TEXT, op_text, "t..bd..")             /* WORLD_BOX_ flags, avatar */                                   \
    X(MENU, op_menu, "t..bw.")              /* WORLD_BOX_ flags; an item a line */                           \
    X(TEXT_SPEEDS, op_text_speeds, "bbb")   /* in, out, letters */                                           \
    X(CAMERA_TO, op_camera_to, "bbb")       /* speed, x and y in pixels */                                   \
    X(CAMERA_LOCK, op_camera_lock, "b")     /* speed */                                                      \
    X(SHAKE, op_shake, "n.")                /* ticks */                                                      \
    X(FADE, op_fade, "bb")                  /* to this level, speed */                                       \
    X(OVERLAY_SHOW, op_overlay_show, "bbb") /* WORLD_WINDOW_ fill, x and y in pixels */                      \
    X(OVERLAY_HIDE, op_overlay_hide, "")                                                                     \
    X(OVERLAY_TO, op_overlay_to, "bbb")  /* speed, x and y in pixels */                                      \
    X(PLAY_MUSIC, op_play_music, "d..b") /* repeat */                                                        \
    X(STOP_MUSIC, op_stop_music, "")                                                                         \
    X(SOUND, op_sound, "bn.")    /* WORLD_SOUND_ kind, its pitch register */                                 \
    X(TRIAL, op_trial, "j..d..") /* its terms; jumps unless it is passed */

#define WORLD_OPCODE_ENUMERATOR(name, handler, operands) WORLD_OP_##name,
typedef enum { WORLD_OPCODES(WORLD_OPCODE_ENUMERATOR) WORLD_OPCODE_COUNT } WorldOpcode;

enum { WORLD_MAX_OPERAND_BYTES = 8 };

enum { WORLD_LESS = 1, WORLD_EQUAL = 2, WORLD_GREATER = 4 };

enum {
    WORLD_SET,
    WORLD_ADD,
    WORLD_SUBTRACT,
    WORLD_MULTIPLY,
    WORLD_DIVIDE,
    WORLD_REMAINDER,
    WORLD_OR,
    WORLD_AND
};

enum {
    WORLD_BOX_SLIDES_IN = 0x01,
    WORLD_BOX_SLIDES_OUT = 0x02,
    WORLD_BOX_MENU = 0x04,
    WORLD_BOX_SIDE = 0x08, /* the narrow menu in the corner */
    WORLD_BOX_B_CANCELS = 0x10,
    WORLD_BOX_LAST_CANCELS = 0x20,
    WORLD_BOX_READING_AIDS =
        0x40 /* a text with an arrow and a gap beside its avatar, which B hurries and closes */
};

enum { WORLD_SOUND_OFF, WORLD_SOUND_BEEP, WORLD_SOUND_CRASH, WORLD_SOUND_TONE };

#endif
