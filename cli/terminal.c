/* Boards and histograms drawn with characters. */
#include "scene.h"

#include "text/fold.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BARS = 64, BAR_WIDTH = 40, RIVER_ROW = 5 };

const char *cli_colour(cli_view *view, const char *attributes)
{
    const char *refused = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if ((refused && *refused) || (terminal && cli_is(terminal, "dumb")) || !isatty(STDOUT_FILENO))
        return "";
    return cli_text(view, "\033[%sm", attributes);
}

typedef struct {
    const char *text, *attributes;
} mark;

static mark mark_cell(const cli_cell *cell, cli_view *view)
{
    static const int heat[] = {230, 229, 222, 215, 209, 203};
    if (cell->wall)
        return (mark){"#", "7"};
    if (cell->shaded)
        return (mark){cell->label,
                      cli_text(view, "30;48;5;%d", heat[(size_t)(cell->shade * 5 + 0.5)])};
    if (cell->covered)
        return (mark){cell->label ? cell->label : "*", "32"};
    return (mark){".", "2"};
}

static mark *mark_all(const cli_scene *scene, cli_view *view)
{
    mark *marks = cli_alloc(scene->columns * scene->rows, sizeof *marks);
    for (size_t i = 0; i < scene->columns * scene->rows; i++)
        marks[i] = mark_cell(&scene->cells[i], view);
    for (size_t i = 0; i < scene->stop_count; i++) {
        const cli_spot *stop = &scene->stops[i];
        marks[(size_t)stop->y * scene->columns + (size_t)stop->x] = (mark){stop->label, "1;36"};
    }
    for (const cli_spot *man = scene->men; man != scene->men + scene->man_count; man++)
        marks[(size_t)man->y * scene->columns + (size_t)man->x] =
            (mark){cli_text(view, "%s%s", man->turned ? "v" : "", man->label),
                   man->side == 1 ? "1" : "1;31"};
    return marks;
}

static size_t wider(size_t width, const char *text)
{
    return qi_text_width(text) > width ? qi_text_width(text) : width;
}

static void print_padded(const char *text, size_t width)
{
    printf("%*s%s", (int)(width - qi_text_width(text)), "", text);
}

/* Long coordinates would spread the board, so only the first file is named then. */
static void print_file_names(const cli_scene *scene, cli_view *view, size_t margin, size_t width)
{
    print_padded("", margin);
    for (size_t column = 0; column < scene->columns; column++) {
        const char *name = cli_scene_file_name(scene, view, column);
        if (strlen(name) > width) {
            printf(" %s ...", name);
            break;
        }
        print_padded(name, width + 1);
    }
    putchar('\n');
}

void cli_print_scene(const cli_scene *scene, cli_view *view)
{
    mark *marks = mark_all(scene, view);
    size_t width = 1;
    size_t margin = 2;
    for (size_t i = 0; i < scene->columns * scene->rows; i++)
        width = wider(width, marks[i].text);
    for (size_t column = 0; column < scene->columns; column++)
        if (strlen(cli_scene_file_name(scene, view, column)) <= 3)
            width = wider(width, cli_scene_file_name(scene, view, column));
    for (size_t row = 0; row < scene->rows; row++)
        margin = wider(margin, cli_scene_rank_name(scene, view, row));
    const char *plain = cli_colour(view, "0");
    putchar('\n');
    for (size_t row = scene->rows; row-- > 0;) {
        print_padded(cli_scene_rank_name(scene, view, row), margin + 1);
        putchar(' ');
        for (size_t column = 0; column < scene->columns; column++) {
            const mark *here = &marks[row * scene->columns + column];
            fputs(cli_colour(view, here->attributes), stdout);
            print_padded(here->text, width + 1);
            fputs(plain, stdout);
        }
        putchar('\n');
        if (scene->style == CLI_XIANGQI && row == RIVER_ROW) {
            print_padded("", margin + 2);
            for (size_t column = 0; column < scene->columns; column++)
                print_padded("~", width + 1);
            putchar('\n');
        }
    }
    print_file_names(scene, view, margin + 2, width);
    if (scene->legend)
        printf("\n(%s)\n", scene->legend);
    free(marks);
}

void cli_print_bars(cli_view *view)
{
    size_t count = 0;
    cli_bar *bars = cli_make_bars(view, MOST_BARS, &count);
    size_t label_width = 0;
    size_t value_width = 0;
    for (size_t i = 0; i < count; i++) {
        bars[i].value = cli_short(view, bars[i].value, 30);
        label_width = wider(label_width, bars[i].label);
        value_width = wider(value_width, bars[i].value);
    }
    if (count)
        printf("\n%s:\n", cli_bars_title(view));
    for (size_t i = 0; i < count; i++) {
        print_padded(bars[i].label, label_width + 2);
        print_padded(bars[i].value, value_width + 2);
        int blocks = (int)(bars[i].height * BAR_WIDTH + 0.5);
        printf("%s%s", blocks ? " " : "", cli_colour(view, "36"));
        for (int block = 0; block < blocks; block++)
            fputs("█", stdout);
        puts(cli_colour(view, "0"));
    }
    if (count && !*bars[0].value)
        puts("(grouped; --quiet and --json give every value)");
    free(bars);
}
