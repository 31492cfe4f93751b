/* One thing that a designer does. It changes a copy of the lesson's file, which is then loaded. */
#ifndef TEACH_ACTIONS_H
#define TEACH_ACTIONS_H

#include "teach/lesson.h"

typedef struct {
    Pool *memory;
    RoomLesson *lesson;
    const Library *library;
    const json_t *order;
    json_t *root;
    Demonstration room; /* goes into `root` afterwards */
    cw_error *error;
} Act;

const char *act_text(const Act *act, const char *key);
/* The order's "cell", which is inside the room; or -1, with an error. */
int act_cell(const Act *act);
/* The order's "body"; or -1, with an error. */
int act_body(const Act *act);
/* Fails unless the body could be there, beside the others. */
bool act_check_place(const Act *act, BoardState state, int body, int cell);
/* Leaves nothing for the designer to correct. */
void act_end_turn(Act *act);

/* building.c */
bool act_place(Act *act);
bool act_arrange(Act *act);
bool act_tool(Act *act);
bool act_empty(Act *act);

#endif
