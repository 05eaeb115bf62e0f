/* The answers of flip, as text. */
#include "scene.h"
#include "stacks.h"

#include <stdlib.h>

enum { MOST_SHOWN = 30 /* pancakes */, MOST_FLIPS = 800, FIRST_FLIPS = 30, MOST_HARDEST = 10 };

static void print_table(cli_view *view)
{
    cli_print_bars(view);
    for (size_t i = 0; i < MOST_HARDEST && *cli_found(view, "hardest.%zu", i); i++) {
        fputs(i ? " " : "\nAmong the hardest:\n ", stdout);
        for (size_t j = 0; *cli_found(view, "hardest.%zu.%zu", i, j); j++)
            printf(" %s", cli_found(view, "hardest.%zu.%zu", i, j));
        putchar('\n');
    }
}

static void print_each_stack(cli_view *view)
{
    cli_stack stack = cli_stack_start(view);
    putchar('\n');
    do {
        size_t number = cli_flip_number(view->command, stack.count, stack.lifted);
        printf("  %-8s", stack.lifted ? cli_text(view, "flip %zu", number) : "sorted");
        for (size_t i = 0; i < stack.count; i++) {
            const cli_pancake *pancake = &stack.pancakes[i];
            printf(" %s%s%s%s%s", i < stack.lifted ? cli_colour(view, "36") : "",
                   pancake->burnt_up ? "-" : "", pancake->size, cli_colour(view, "0"),
                   i + 1 == stack.lifted ? " |" : "");
        }
        putchar('\n');
    } while (cli_stack_flip(&stack, view));
    free(stack.pancakes);
}

void cli_print_stacks(cli_view *view)
{
    static const char *const meanings[] = {"pancakes lifted", "the spatula's index from 0",
                                           "the spatula's place from the bottom"};
    if (cli_has_goal(view, "table")) {
        print_table(view);
        return;
    }
    cli_wide length = cli_number(cli_found(view, "length"));
    if (length > 0) {
        printf("Flips, as %s: ", meanings[view->command->numbering]);
        cli_print_flips(stdout, view, length > MOST_FLIPS ? FIRST_FLIPS : MOST_FLIPS);
        puts(length > MOST_FLIPS ? " ... (--json gives all of them)" : "");
    }
    printf("Lower bound: %s before the search, %s after it; %s searched\n", cli_found(view, "gaps"),
           cli_found(view, "lower"), cli_counted(view, cli_found(view, "stats.nodes"), "node"));
    if (length > 0 && cli_number(cli_asked(view, "pancakes")) <= MOST_SHOWN)
        print_each_stack(view);
}
