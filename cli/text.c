/* Answers as text for people. What is big is summarised. */
#include "scene.h"

#include <stdlib.h>

enum { MOST_DRAWN = 40 /* squares each way */, MOST_LISTED = 64, MOST_LEGS = 12 };

static const char see_more[] = "--quiet and --json give all of it";

void cli_print_reading(cli_view *view)
{
    static const char *const subjects[] = {
        [QI_COVER] = "Army:", [QI_PATH] = "Piece:", [QI_PLACE] = "Army:", [QI_FLIP] = "Stack:"};
    cli_reading reading = cli_read_question(view);
    if (reading.board)
        printf("Board: %s\n", reading.board);
    if (reading.pieces)
        printf("%-6s %s\nRule:  %s\n\n", subjects[view->command->usage.verb], reading.pieces,
               reading.rule);
}

static void print_witness(cli_view *view)
{
    size_t i = 0;
    for (const char *last = "1"; i < MOST_LISTED && *cli_found(view, "witness.%zu", i); i++) {
        const char *side = cli_found(view, "witness.%zu.side", i);
        printf("%s%s%s@%s", i ? " " : "", cli_is(side, last) ? "" : "vs ",
               cli_found(view, "witness.%zu.piece", i), cli_found(view, "witness.%zu.square", i));
        last = side;
    }
    if (i)
        puts(*cli_found(view, "witness.%zu", i) ? " ... (--json gives all of it)" : "");
}

static void print_legs(cli_view *view)
{
    for (size_t leg = 0; *cli_found(view, "route.%zu.times", leg); leg++) {
        if (leg == MOST_LEGS) {
            puts("  ... (--json gives all of it)");
            return;
        }
        printf("  %s:", cli_counted(view, cli_found(view, "route.%zu.times", leg), "time"));
        size_t step = 0;
        for (; step < MOST_LEGS && *cli_found(view, "route.%zu.steps.%zu", leg, step); step++)
            printf(" (%s)", cli_found(view, "route.%zu.steps.%zu", leg, step));
        puts(*cli_found(view, "route.%zu.steps.%zu", leg, step) ? " ..." : "");
    }
}

static void print_route(cli_view *view)
{
    if (!*cli_found(view, "route.0.times"))
        return;
    size_t count = 0;
    cli_stop *stops = cli_route_stops(view, &count);
    if (count <= MOST_LISTED && stops[count - 1].moves == (cli_wide)count - 1) {
        for (size_t i = 0; i < count; i++)
            printf("%s%s,%s", i ? " -> " : "Route: ", cli_wide_text(view, stops[i].x),
                   cli_wide_text(view, stops[i].y));
        putchar('\n');
    } else {
        puts("Route, as steps:");
        print_legs(view);
    }
    free(stops);
}

static void print_board(cli_view *view)
{
    bool has_grid = *cli_found(view, "heatmap.0.0") || *cli_found(view, "distances.0.0");
    bool has_route = *cli_asked(view, "to") && !cli_has_goal(view, "list");
    if (!has_grid && !has_route && !*cli_found(view, "witness.0") && !*cli_found(view, "covered.0"))
        return;
    cli_scene scene;
    cli_scene_build(&scene, view, MOST_DRAWN);
    if (cli_scene_is_whole(&scene))
        cli_print_scene(&scene, view);
    else if (has_grid)
        printf("The grid is too large to show: %s, and --svg draws it.\n", see_more);
    cli_scene_free(&scene);
}

void cli_print_text(cli_view *view)
{
    qi_verb verb = view->command->usage.verb;
    if (verb == QI_PIECE) {
        cli_print_piece(view);
        return;
    }
    printf("%s%s%s\n", cli_colour(view, "1"), cli_headline(view), cli_colour(view, "0"));
    if (verb == QI_FLIP) {
        cli_print_stacks(view);
        return;
    }
    print_witness(view);
    if (!cli_has_goal(view, "list"))
        print_route(view);
    print_board(view);
    cli_print_bars(view);
}
