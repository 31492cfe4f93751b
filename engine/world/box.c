/* The life of a text box or menu: it slides in, types, waits for a button and slides out. */
#include "rules.h"

#define BOX (VIEW.box)

static void type_everything(WORLD) {
    BOX.typed = (uint8_t)strlen((const char *)BOX.text);
    STATE.changes |= WORLD_CHANGED_LETTERS;
}

static void open_box(WORLD) {
    TAKE_FAR(BOX.source, 0);
    BOX.flags = BYTE_AT(3);
    const uint8_t *text = ROM_AT(BOX.source);
    world_lay_out(&BOX, text, STATE.variables);
    BOX.typed = 0;
    BOX.cursor = 0;
    BOX.stage = WORLD_BOX_OPENING;

    SCRIPT.x = BOX.flags & WORLD_BOX_SIDE ? WORLD_SCREEN_WIDTH - WORLD_SIDE_MENU_COLUMNS * 8 : 0;
    SCRIPT.y = (uint8_t)((WORLD_SCREEN_ROWS - 2 - BOX.rows) * 8);
    SCRIPT.speed = BOX.flags & WORLD_BOX_SLIDES_IN ? BOX.speed_in : 0;
    SCRIPT.wait = WORLD_WAIT_BOX;
    VIEW.window.x = SCRIPT.x;
    VIEW.window.y = WORLD_SCREEN_HEIGHT;
    VIEW.window_content = WORLD_WINDOW_BOX;
    STATE.changes |= WORLD_MOVED_VIEW;
    STATE.news |= WORLD_NEW_WINDOW;
}

void world_op_text(WORLD) {
    TAKE_FAR(BOX.avatar, 4);
    open_box(SELF);
}

void world_op_menu(WORLD) {
    BOX.avatar.bank = 0;
    BOX.variable = WORD_AT(4);
    open_box(SELF);
    type_everything(SELF);
    STATE.news |= WORLD_NEW_CURSOR;
}

void world_op_text_speeds(WORLD) {
    BOX.speed_in = BYTE_AT(0);
    BOX.speed_out = BYTE_AT(1);
    BOX.letter_speed = BYTE_AT(2);
}

#define IS_HURRIED(buttons) (((buttons)&WORLD_BUTTON_B) && (BOX.flags & WORLD_BOX_READING_AIDS))

static void type(WORLD) {
    static const uint8_t beats[] = {0, 1, 1, 1, 3, 7};
    bool is_instant = !BOX.letter_speed || IS_HURRIED(STATE.input.held);
    if (!is_instant && (STATE.clock & beats[BOX.letter_speed]))
        return;
    const uint8_t *letter = BOX.text + BOX.typed;
    if (is_instant) {
        type_everything(SELF);
    } else if (*letter) {
        for (; *letter == '\n' && letter[1]; letter++)
            BOX.typed++;
        BOX.typed++;
    }
    STATE.changes |= WORLD_CHANGED_LETTERS;
    if (!BOX.text[BOX.typed])
        BOX.stage = WORLD_BOX_READY;
}

void world_answer_menu(WORLD_ uint8_t item) {
    if (item == BOX.items && (BOX.flags & WORLD_BOX_LAST_CANCELS))
        item = 0;
    WRITE_VARIABLE(BOX.variable, item);
}

static void move_cursor(WORLD) {
    uint8_t cursor = BOX.cursor;
    uint8_t jump = BOX.flags & WORLD_BOX_SIDE ? BOX.items : WORLD_MENU_COLUMN_ITEMS;
    if (STATE.input.pressed & WORLD_BUTTON_UP)
        cursor = cursor ? cursor - 1 : 0;
    else if (STATE.input.pressed & WORLD_BUTTON_DOWN)
        cursor++;
    else if (STATE.input.pressed & WORLD_BUTTON_LEFT)
        cursor = cursor > jump ? cursor - jump : 0;
    else if (STATE.input.pressed & WORLD_BUTTON_RIGHT)
        cursor += jump;
    BOX.cursor = cursor < BOX.items ? cursor : BOX.items - 1;
    STATE.news |= WORLD_NEW_CURSOR;
}

static bool is_dismissed(WORLD) {
    if (!STATE.input.pressed || STATE.input.is_locked)
        return false;
    if (IS_HURRIED(STATE.input.pressed))
        return true;
    if (!(BOX.flags & WORLD_BOX_MENU))
        return STATE.input.pressed & WORLD_BUTTON_A;
    if (STATE.input.pressed & WORLD_BUTTON_A) {
        world_answer_menu(SELF_ BOX.cursor + 1);
    } else if ((STATE.input.pressed & WORLD_BUTTON_B) && (BOX.flags & WORLD_BOX_B_CANCELS)) {
        world_answer_menu(SELF_ 0);
    } else {
        move_cursor(SELF);
        return false;
    }
    return true;
}

/* A box is never ready in the tick that opens it, so one press cannot close two. */
bool world_wait_box(WORLD) {
    if (IS_HURRIED(STATE.input.held))
        STATE.input.tried = STATE.input.held; /* so that this press starts no script on B afterwards */
    if (BOX.stage == WORLD_BOX_READY) {
        if (!is_dismissed(SELF))
            return false;
        BOX.stage = WORLD_BOX_CLOSING;
        SCRIPT.y = WORLD_SCREEN_HEIGHT;
        SCRIPT.speed = BOX.flags & WORLD_BOX_SLIDES_OUT ? BOX.speed_out : 0;
    }
    if (BOX.stage == WORLD_BOX_TYPING) {
        type(SELF);
        return false;
    }
    if (!world_slide_window(SELF))
        return false;
    if (BOX.stage == WORLD_BOX_OPENING) {
        BOX.stage = BOX.flags & WORLD_BOX_MENU ? WORLD_BOX_READY : WORLD_BOX_TYPING;
        return false;
    }
    BOX.stage = WORLD_BOX_CLOSED;
    world_close_window(SELF);
    return true;
}
