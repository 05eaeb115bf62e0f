/* An answer in one sentence. */
#include "view.h"

#include <stdlib.h>

static const char *bounds(cli_view *view)
{
    const char *lower = cli_short(view, cli_found(view, "lower"), 60);
    const char *upper = cli_short(view, cli_found(view, "upper"), 60);
    const char *field = cli_found(view, "bounds");
    const char *subject = cli_text(view, "%s%s", field, *field ? " " : "");
    if (cli_has_value(lower) && cli_has_value(upper))
        return cli_text(view, "%sat least %s and at most %s", subject, lower, upper);
    if (cli_has_value(lower))
        return cli_text(view, "%sat least %s", subject, lower);
    return cli_has_value(upper) ? cli_text(view, "%sat most %s", subject, upper) : "not finished";
}

static const char *cover_headline(cli_view *view)
{
    const char *best = cli_found(view, "best");
    if (cli_has_goal(view, "fewest"))
        return cli_has_value(best) ? cli_text(view, "The fewest that cover every square: %s", best)
                                   : "No number of them covers every square";
    const char *mean = cli_found(view, "mean");
    if (!cli_has_value(best) && !cli_has_value(mean))
        return "There are no placements";
    if (*best)
        return cli_text(view, "The %s placement covers %s",
                        cli_has_goal(view, "max") ? "best" : "worst",
                        cli_counted(view, best, "square"));
    return cli_text(
        view, "%s over %s; the mean is %.6g", cli_counted(view, cli_found(view, "total"), "square"),
        cli_counted(view, cli_found(view, "placements"), "placement"), strtod(mean, NULL));
}

static const char *place_headline(cli_view *view)
{
    const char *count = cli_found(view, "count");
    if (cli_has_option(view, QI_OPT_LEGAL))
        return cli_text(view, "%s: %s with the first side to move, %s with the second",
                        cli_counted(view, count, "legal position"), cli_found(view, "by_mover.0"),
                        cli_found(view, "by_mover.1"));
    if (*count)
        return cli_counted(view, count, "placement");
    char witness[8];
    quti_answer_get(view->answer, "witness", witness, sizeof witness);
    if (!cli_has_value(witness))
        return "There is no placement";
    return cli_has_goal(view, "one")
               ? "One placement"
               : cli_text(view, "The most that fit: %s", cli_found(view, "best"));
}

static const char *path_headline(cli_view *view)
{
    if (cli_has_goal(view, "table"))
        return "The fewest moves to each square";
    if (cli_has_goal(view, "within"))
        return "The squares at each distance";
    const char *diameter = cli_found(view, "diameter");
    if (*diameter)
        return cli_has_value(diameter)
                   ? cli_text(view, "The diameter is %s", cli_counted(view, diameter, "move"))
                   : "No diameter: some square cannot reach another";
    const char *moves = cli_found(view, "moves");
    const char *ways = cli_found(view, "ways");
    if (!cli_has_value(moves))
        return "Unreachable";
    moves = cli_counted(view, moves, "move");
    if (cli_is(ways, "infinite"))
        ways = "infinitely many";
    return *ways ? cli_text(view, "%s, by %s", moves, cli_counted(view, ways, "shortest route"))
                 : moves;
}

const char *cli_headline(cli_view *view)
{
    qi_verb verb = view->command->usage.verb;
    const char *length = cli_found(view, "length");
    if (!quti_answer_is_exact(view->answer))
        return cli_text(view, "%s%s%s: %s (%s)", *length ? cli_counted(view, length, "flip") : "",
                        *length ? "; " : "", cli_found(view, "status"), bounds(view),
                        cli_found(view, "note"));
    switch (verb) {
    case QI_COVER:
        return cover_headline(view);
    case QI_PLACE:
        return place_headline(view);
    case QI_PATH:
        return path_headline(view);
    case QI_FLIP:
        return *length ? cli_counted(view, length, "flip")
                       : cli_text(view, "The hardest stacks need %s",
                                  cli_counted(view, cli_found(view, "diameter"), "flip"));
    default:
        return cli_text(view, "The moves of %s", cli_asked(view, "piece"));
    }
}
