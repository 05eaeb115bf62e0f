/* The answers of piece, as text. */
#include "scene.h"

enum { MOST_DRAWN = 40 };

static void print_words(cli_view *view, const char *path)
{
    for (size_t i = 0; *cli_found(view, "%s.%zu", path, i); i++)
        printf(" %s", cli_found(view, "%s.%zu", path, i));
}

static void print_names(cli_view *view)
{
    const char *last = "";
    for (size_t i = 0; *cli_found(view, "pieces.%zu", i); i++) {
        const char *game = cli_found(view, "pieces.%zu.game", i);
        if (!cli_is(game, last))
            printf("%s%s%s%s\n", i ? "\n" : "", cli_colour(view, "1"), game, cli_colour(view, "0"));
        last = game;
        printf("  %-16s %-11s %-2s", cli_found(view, "pieces.%zu.piece", i),
               cli_found(view, "pieces.%zu.betza", i), cli_found(view, "pieces.%zu.letters.0", i));
        print_words(view, cli_text(view, "pieces.%zu.names", i));
        putchar('\n');
    }
    puts("\nEach line has a name, its moves, its letter in a FEN and its other names.");
}

static const char *describe_line(cli_view *view, size_t line)
{
    const char *range = cli_found(view, "lines.%zu.range", line);
    const char *gait = cli_found(view, "lines.%zu.gait", line);
    bool quiet = cli_is(cli_found(view, "lines.%zu.quiet", line), "true");
    bool captures = cli_is(cli_found(view, "lines.%zu.capture", line), "true");
    const char *how = "Rides";
    const char *limit = "";
    if (cli_is(range, "1"))
        how = cli_is(gait, "lame") ? "Leaps, unless its path is blocked," : "Leaps";
    else if (!cli_is(gait, "plain"))
        how = cli_is(gait, "cannon") ? "Rides on behind a screen" : "Hops to just behind a screen";
    if (cli_has_value(range) && !cli_is(range, "1"))
        limit = cli_text(view, " within %s leaps", range);
    return cli_text(view, "%s%s to %s", how, limit,
                    quiet && captures ? "move or capture"
                    : quiet           ? "move"
                                      : "capture");
}

/* Lines that differ only in their leap share a row. */
static void print_lines(cli_view *view)
{
    enum { MOST_LINES = 256 };
    const char *kinds[MOST_LINES];
    size_t count = 0;
    for (; count < MOST_LINES && *cli_found(view, "lines.%zu", count); count++)
        kinds[count] = describe_line(view, count);
    for (size_t first = 0; first < count; first++) {
        const char *kind = kinds[first];
        if (!*kind)
            continue;
        printf("%s:", kind);
        for (size_t i = first; i < count; i++) {
            if (cli_is(kinds[i], kind)) {
                printf(" (%s)", cli_found(view, "lines.%zu.leap", i));
                kinds[i] = "";
            }
        }
        putchar('\n');
    }
    if (!count)
        puts("It has no moves.");
}

void cli_print_piece(cli_view *view)
{
    if (cli_has_goal(view, "names")) {
        print_names(view);
        return;
    }
    printf("Piece: %s", cli_found(view, "piece"));
    if (*cli_found(view, "betza"))
        printf(" (%s), which moves as %s", cli_found(view, "game"), cli_found(view, "betza"));
    if (*cli_found(view, "names.0"))
        fputs("\nNames:", stdout);
    print_words(view, "names");
    if (cli_has_value(cli_found(view, "zone")))
        printf("\nZone:  %s", cli_found(view, "zone"));
    puts("\n");
    print_lines(view);
    cli_scene scene;
    cli_scene_build(&scene, view, MOST_DRAWN);
    cli_print_scene(&scene, view);
    cli_scene_free(&scene);
}
