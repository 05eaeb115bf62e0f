/* Output for programs: --quiet and --json. */
#include "view.h"

static int write_piece(void *context, const char *text, size_t size)
{
    return fwrite(text, 1, size, context) != size;
}

void cli_print_json(FILE *out, const quti_answer *answer)
{
    quti_answer_write(answer, write_piece, out);
    fputc('\n', out);
}

const char *cli_number_field(cli_view *view)
{
    static const char *const fields[][2] = {
        {"sum", "total"},    {"max", "best"},          {"min", "best"},       {"fewest", "best"},
        {"most", "best"},    {"count", "count"},       {"route", "moves"},    {"ways", "ways"},
        {"quick", "length"}, {"diameter", "diameter"}, {"shortest", "length"}};
    if (cli_has_option(view, QI_OPT_HISTOGRAM) || cli_has_option(view, QI_OPT_HEATMAP))
        return NULL;
    const char *goal = cli_asked(view, "goal");
    for (size_t i = 0; i < QI_COUNT(fields); i++)
        if (cli_is(goal, fields[i][0]))
            return fields[i][1];
    return NULL;
}

static bool is_cut_short(cli_view *view)
{
    return !quti_answer_is_exact(view->answer) && !cli_is(cli_found(view, "reason"), "quick");
}

const char *cli_bare_number(cli_view *view)
{
    if (is_cut_short(view))
        return "?";
    const char *number = cli_found(view, "%s", cli_number_field(view));
    return cli_has_value(number) ? number : "-1";
}

void cli_print_flips(FILE *out, cli_view *view, size_t most)
{
    size_t pancakes = (size_t)cli_number(cli_asked(view, "pancakes"));
    const char *flip = cli_found(view, "flips");
    const char *space = "";
    for (size_t length = cli_next_value(&flip, 0); length && most > 0; most--, space = " ") {
        fprintf(out, "%s%zu", space,
                cli_flip_number(view->command, pancakes, (size_t)cli_number(flip)));
        length = cli_next_value(&flip, length);
    }
}

/* Prints the values in some JSON, `per_line` to a line. */
static void print_values(const char *json, size_t per_line)
{
    size_t column = 0;
    flockfile(stdout);
    for (size_t length = cli_next_value(&json, 0); length; length = cli_next_value(&json, length)) {
        const char *value = *json == 'n' ? "-1" : json;
        for (size_t i = 0; i < (*json == 'n' ? 2 : length); i++)
            putchar_unlocked(value[i]);
        column = column + 1 < per_line ? column + 1 : 0;
        putchar_unlocked(column ? ' ' : '\n');
    }
    funlockfile(stdout);
}

static void print_grid(cli_view *view, const char *field)
{
    size_t files = (size_t)cli_number(cli_asked(view, "files"));
    size_t ranks = (size_t)cli_number(cli_asked(view, "ranks"));
    for (size_t row = 0; row < ranks && !ferror(stdout); row++) {
        print_values(cli_found(view, "%s.%zu", field, row), files);
        cli_view_clear(view);
    }
}

/* A man a line; together they are the words of an ARMY. */
static void print_witness(cli_view *view)
{
    const char *prefix = "";
    for (const char *side = "1"; side; side = *side == '1' ? "2" : NULL, prefix = "vs ") {
        for (size_t i = 0; *cli_found(view, "witness.%zu.side", i); i++) {
            if (cli_is(cli_found(view, "witness.%zu.side", i), side)) {
                printf("%s%s@%s\n", prefix, cli_found(view, "witness.%zu.piece", i),
                       cli_found(view, "witness.%zu.square", i));
                prefix = "";
            }
            cli_view_clear(view);
        }
    }
    if (!*cli_found(view, "witness.0") && cli_is(cli_found(view, "witness"), "null"))
        puts("-1");
}

static void print_each(cli_view *view, const char *list, const char *field)
{
    for (size_t i = 0; *cli_found(view, "%s.%zu", list, i); i++)
        puts(cli_found(view, "%s.%zu.%s", list, i, field));
}

void cli_print_quiet(cli_view *view)
{
    if (is_cut_short(view) || cli_number_field(view)) {
        puts(cli_bare_number(view));
    } else if (cli_has_goal(view, "one")) {
        print_witness(view);
    } else if (view->command->usage.verb == QI_PIECE) {
        print_each(view, "pieces", "piece");
        print_each(view, "lines", "leap");
    } else if (!cli_has_goal(view, "list")) {
        print_values(cli_found(view, "histogram"), 2);
        print_values(cli_found(view, "layers"), 1);
        if (cli_has_option(view, QI_OPT_HEATMAP))
            print_grid(view, "heatmap");
        if (view->command->usage.verb == QI_PATH && cli_has_goal(view, "table"))
            print_grid(view, "distances");
    }
}
