#include "stacks.h"

#include <stdlib.h>

cli_stack cli_stack_start(cli_view *view)
{
    cli_stack stack = {.count = (size_t)cli_number(cli_asked(view, "pancakes")),
                       .burnt = cli_has_option(view, QI_OPT_BURNT),
                       .lifted = (size_t)cli_number(cli_found(view, "flips.0"))};
    stack.pancakes = cli_alloc(stack.count, sizeof *stack.pancakes);
    for (size_t i = 0; i < stack.count; i++) {
        int rank = (int)cli_number(cli_asked(view, "stack.%zu", i));
        const char *size = cli_asked(view, "words.%zu", i + 1) + (rank < 0);
        stack.pancakes[i] = (cli_pancake){size, abs(rank), rank < 0};
        stack.largest = abs(rank) > stack.largest ? abs(rank) : stack.largest;
    }
    return stack;
}

bool cli_stack_flip(cli_stack *stack, cli_view *view)
{
    if (!stack->lifted)
        return false;
    cli_pancake *pancakes = stack->pancakes;
    for (size_t i = 0; i < stack->lifted; i++)
        pancakes[i].burnt_up ^= stack->burnt;
    for (size_t i = 0, j = stack->lifted - 1; i < j; i++, j--) {
        cli_pancake upper = pancakes[i];
        pancakes[i] = pancakes[j];
        pancakes[j] = upper;
    }
    stack->lifted = (size_t)cli_number(cli_found(view, "flips.%zu", ++stack->made));
    return true;
}
