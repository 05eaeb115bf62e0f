/* A small stack of pancakes, replayed flip by flip, for the terminal and for SVG alike. */
#ifndef CLI_STACKS_H
#define CLI_STACKS_H

#include "view.h"

typedef struct {
    const char *size; /* as it was written, without a sign */
    int rank;         /* from 1 */
    bool burnt_up;
} cli_pancake;

typedef struct {
    cli_pancake *pancakes; /* top first */
    size_t count;
    int largest;
    bool burnt;
    size_t made;   /* flips so far */
    size_t lifted; /* by the next flip; 0 after the last */
} cli_stack;

/* Free its pancakes afterwards. */
cli_stack cli_stack_start(cli_view *view);

/* Makes the next flip; false if there is none. */
bool cli_stack_flip(cli_stack *stack, cli_view *view);

#endif
