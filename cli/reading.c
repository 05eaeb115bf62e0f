/* How a question was read, in words: its board, its pieces and its rule. */
#include "view.h"

enum { MOST_NAMED = 20 /* groups of an army, or sizes of a stack */ };

static const char *read_board(cli_view *view)
{
    const char *game = cli_asked(view, "game");
    const char *first = cli_asked(view, "series.0");
    const char *files = cli_asked(view, "files");
    const char *walls = cli_asked(view, "wall_count");
    const char *size = cli_text(view, "%sx%s", files, cli_asked(view, "ranks"));
    if (*first)
        size = cli_text(view, "%sx%s to %s", first, first, size);
    if (!*files)
        return cli_text(view, "infinite, with %s names", game);
    const char *board = cli_is(cli_asked(view, "zones"), "true")
                            ? cli_text(view, "%s, %s, with its zones", game, size)
                            : cli_text(view, "plain %s, with %s names", size, game);
    return cli_is(walls, "0")
               ? board
               : cli_text(view, "%s and %s", board, cli_counted(view, walls, "wall"));
}

static const char *read_group(cli_view *view, size_t g)
{
    const char *piece = cli_asked(view, "army.%zu.piece", g);
    const char *count = cli_asked(view, "army.%zu.count", g);
    const char *square = cli_asked(view, "army.%zu.square", g);
    const char *colour = cli_asked(view, "army.%zu.colour", g);
    if (*square)
        return cli_text(view, "%s@%s", piece, square);
    if (cli_has_value(colour))
        piece = cli_text(view, "%s@%s", piece, colour);
    return cli_is(count, "1") ? piece : cli_text(view, "%s %s", count, piece);
}

static const char *read_side(cli_view *view, const char *side)
{
    const char *text = "none";
    size_t named = 0;
    for (size_t g = 0;; g++) {
        cli_view scratch = {.question = view->question};
        const char *own = cli_asked(&scratch, "army.%zu.side", g);
        bool ended = !*own;
        bool belongs = cli_is(own, side);
        cli_view_clear(&scratch);
        if (ended)
            break;
        if (belongs && named++ < MOST_NAMED)
            text = named == 1 ? read_group(view, g)
                              : cli_text(view, "%s, %s", text, read_group(view, g));
    }
    return named > MOST_NAMED ? cli_text(view, "%s and %zu more", text, named - MOST_NAMED) : text;
}

static const char *read_army(cli_view *view)
{
    if (cli_is(cli_asked(view, "sides"), "1"))
        return read_side(view, "1");
    return cli_text(view, "%s (first side, from the bottom) vs %s", read_side(view, "1"),
                    read_side(view, "2"));
}

static const char *cover_rule(cli_view *view)
{
    const char *count = cli_asked(view, "count");
    const char *squares = "empty squares attacked";
    if (!cli_is(count, "empty"))
        squares = cli_is(count, "attacked") ? "squares attacked, empty or not"
                                            : "squares attacked or stood on";
    return cli_text(view, "count the %s%s%s", squares,
                    cli_is(cli_asked(view, "sides"), "2") ? " by the first side" : "",
                    cli_has_option(view, QI_OPT_PEACEFUL) ? "; no piece attacks another" : "");
}

static const char *place_rule(cli_view *view)
{
    if (cli_has_option(view, QI_OPT_LEGAL))
        return "the side to move does not attack the other's king or general";
    return cli_text(view, "no piece attacks %s%s",
                    cli_is(cli_asked(view, "sides"), "2") ? "an enemy" : "another",
                    cli_has_option(view, QI_OPT_DISTINCT) ? "; up to rotations and reflections"
                                                          : "");
}

static const char *path_rule(cli_view *view)
{
    const char *from = cli_asked(view, "from");
    const char *to = cli_asked(view, "to");
    if (!*from)
        return "fewest moves, without captures, between any two squares";
    return cli_text(view, "fewest moves, without captures, from %s%s%s", from, *to ? " to " : "",
                    to);
}

static cli_reading read_stack(cli_view *view)
{
    bool burnt = cli_has_option(view, QI_OPT_BURNT);
    const char *count = cli_asked(view, "pancakes");
    const char *pancakes = cli_counted(view, count, burnt ? "burnt pancake" : "pancake");
    cli_reading reading = {.rule = burnt ? "flip until the smallest is on top, burnt sides down"
                                         : "flip until the smallest is on top"};
    if (cli_has_goal(view, "table")) {
        reading.pieces = cli_text(view, "every order of %s", pancakes);
        return reading;
    }
    const char *sizes = "";
    size_t n = (size_t)cli_number(count);
    for (size_t i = 0; i < n && i < MOST_NAMED; i++)
        sizes = cli_text(view, "%s%.24s ", sizes, cli_asked(view, "words.%zu", i + 1));
    reading.pieces =
        cli_text(view, "%s%s(%s, top first)", sizes, n > MOST_NAMED ? "... " : "", pancakes);
    return reading;
}

cli_reading cli_read_question(cli_view *view)
{
    switch (view->command->usage.verb) {
    case QI_COVER:
        return (cli_reading){read_board(view), read_army(view), cover_rule(view)};
    case QI_PLACE:
        return (cli_reading){read_board(view), read_army(view), place_rule(view)};
    case QI_PATH:
        return (cli_reading){read_board(view), cli_asked(view, "piece"), path_rule(view)};
    case QI_FLIP:
        return read_stack(view);
    default:
        return (cli_reading){0};
    }
}
