/* The frame of a picture, its shapes, and the choice of what it shows. */
#include "svg.h"

#include "text/fold.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 20, CAPTION_COLUMNS = 76, CAPTION_LINES = 3 };

static void put_escaped(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

void cli_svg_begin_part(cli_svg *svg)
{
    fprintf(svg->out, "<g transform=\"translate(0 %.6g)\">\n", svg->height);
}

void cli_svg_end_part(cli_svg *svg, double width, double height)
{
    fputs("</g>\n", svg->out);
    svg->width = fmax(svg->width, width);
    svg->height += height;
}

void cli_svg_text(cli_svg *svg, double x, double y, double size, const char *anchor,
                  const char *colour, const char *text)
{
    fprintf(svg->out,
            "<text x=\"%.6g\" y=\"%.6g\" font-size=\"%.3g\" text-anchor=\"%s\" fill=\"%s\">", x,
            y + 0.36 * size, size, anchor, colour);
    put_escaped(svg->out, text);
    fputs("</text>\n", svg->out);
}

double cli_svg_text_width(const char *text, double size)
{
    return 0.6 * size * (double)qi_text_width(text);
}

void cli_svg_rect(cli_svg *svg, double x, double y, double width, double height, const char *fill,
                  const char *outline)
{
    fprintf(svg->out, "<rect x=\"%.6g\" y=\"%.6g\" width=\"%.6g\" height=\"%.6g\" fill=\"%s\"", x,
            y, width, height, fill);
    if (!cli_is(outline, "none"))
        fprintf(svg->out, " stroke=\"%s\"", outline);
    fputs("/>\n", svg->out);
}

void cli_svg_line(cli_svg *svg, double x1, double y1, double x2, double y2, const char *colour,
                  double width)
{
    fprintf(svg->out,
            "<line x1=\"%.6g\" y1=\"%.6g\" x2=\"%.6g\" y2=\"%.6g\" stroke=\"%s\" "
            "stroke-width=\"%.3g\"/>\n",
            x1, y1, x2, y2, colour, width);
}

void cli_svg_circle(cli_svg *svg, double x, double y, double radius, const char *fill,
                    const char *outline)
{
    fprintf(svg->out, "<circle cx=\"%.6g\" cy=\"%.6g\" r=\"%.4g\" fill=\"%s\" stroke=\"%s\"/>\n", x,
            y, radius, fill, outline);
}

/* Captions are ASCII, so a line may break at any byte. */
static void add_caption(cli_svg *svg, const char *text, double size, const char *colour)
{
    for (int line = 1; text && *text && line <= CAPTION_LINES; line++) {
        int length = (int)strnlen(text, CAPTION_COLUMNS + 1);
        if (length > CAPTION_COLUMNS) {
            while (length > 0 && text[length] != ' ')
                length--;
            length = length ? length : CAPTION_COLUMNS;
        }
        bool is_cut = line == CAPTION_LINES && text[length];
        const char *shown = cli_text(svg->view, "%.*s%s", length, text, is_cut ? " ..." : "");
        cli_svg_begin_part(svg);
        cli_svg_text(svg, 0, size / 2, size, "start", colour, shown);
        cli_svg_end_part(svg, 0.92 * cli_svg_text_width(shown, size), 1.45 * size);
        text += length + (text[length] == ' ');
    }
}

static int stop_soon(void *context, const quti_progress *progress)
{
    (void)context;
    return progress->seconds > 2 || cli_interrupted();
}

/* A count alone makes no picture. This asks for a heat map or one placement to go with it, and
 * returns NULL if there is none to be had in a moment. */
static quti_answer *ask_companion(cli_view *view)
{
    const cli_command *command = view->command;
    bool covers = cli_has_goal(view, "sum");
    if (covers ? *cli_found(view, "heatmap.0.0") || *cli_found(view, "covered.0")
               : command->usage.verb != QI_PLACE || *cli_found(view, "witness.0"))
        return NULL;
    cli_command other = *command;
    other.words = cli_alloc(command->word_count, sizeof *other.words);
    other.word_count = 0;
    for (size_t i = 0; i < command->word_count; i++)
        if (!cli_is(command->words[i], "--list") && !cli_is(command->words[i], "--distinct"))
            other.words[other.word_count++] = command->words[i];
    other.usage.value[QI_OPT_CHECKPOINT] = NULL;
    quti_question *question = NULL;
    quti_settings *settings = NULL;
    quti_answer *answer = NULL;
    quti_error error;
    if (cli_parse_with(&other, covers ? "--heatmap" : "--one", NULL, &question, &error) ==
            QUTI_OK &&
        cli_make_settings(&other, &settings, &error) == QUTI_OK) {
        quti_settings_on_progress(settings, stop_soon, NULL);
        quti_solve(question, settings, &answer, &error);
    }
    quti_settings_free(settings);
    quti_question_free(question);
    free(other.words);
    return answer;
}

static void draw_board(cli_svg *svg)
{
    cli_view *view = svg->view;
    quti_answer *companion = ask_companion(view);
    const quti_answer *own = view->answer;
    if (quti_answer_is_exact(companion))
        view->answer = companion;
    cli_svg_board(svg);
    if (view->answer == companion && *cli_found(view, "witness.0"))
        add_caption(svg, "One of the placements", 12, CLI_GREY);
    view->answer = own;
    quti_answer_free(companion);
}

static void draw(cli_svg *svg)
{
    cli_view *view = svg->view;
    cli_reading reading = cli_read_question(view);
    add_caption(svg, cli_headline(view), 16, CLI_INK);
    add_caption(svg, reading.pieces, 12, CLI_GREY);
    add_caption(svg, reading.board, 12, CLI_GREY);
    add_caption(svg, reading.rule, 12, CLI_GREY);
    svg->height += 12;
    bool has_bars =
        quti_answer_get(view->answer, "histogram", NULL, 0) || *cli_found(view, "layers.0");
    if (view->command->usage.verb == QI_FLIP && !has_bars)
        cli_svg_stacks(svg);
    else if ((!has_bars && !cli_has_goal(view, "within")) || cli_has_option(view, QI_OPT_HEATMAP))
        draw_board(svg);
    if (has_bars)
        cli_svg_bars(svg);
}

static void write_document(FILE *file, const cli_svg *svg, const char *body)
{
    double width = ceil(svg->width) + 2 * MARGIN;
    double height = ceil(svg->height) + 2 * MARGIN;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"%d %d %.0f %.0f\" font-family=\"Helvetica, Arial, 'DejaVu Sans', "
            "'Noto Sans CJK SC', sans-serif\">\n<title>",
            width, height, -MARGIN, -MARGIN, width, height);
    put_escaped(file, cli_headline(svg->view));
    fprintf(file,
            "</title>\n<rect x=\"%d\" y=\"%d\" width=\"%.0f\" height=\"%.0f\" fill=\"#ffffff\"/>\n",
            -MARGIN, -MARGIN, width, height);
    fprintf(file, "%s</svg>\n", body);
}

int cli_write_svg(cli_view *view, const char *path)
{
    char *body = NULL;
    size_t size = 0;
    cli_svg svg = {.out = cli_need(open_memstream(&body, &size)), .view = view};
    draw(&svg);
    bool failed = ferror(svg.out);
    failed |= fclose(svg.out) != 0;
    fflush(stdout);
    FILE *file = failed ? NULL : fopen(path, "we");
    if (file) {
        write_document(file, &svg, body);
        failed = ferror(file);
        failed |= fclose(file) != 0;
    }
    if (!file || failed)
        cli_note("cannot write '%.200s': %s", path, strerror(errno));
    free(body);
    return !file || failed ? CLI_FAILED : CLI_ANSWERED;
}
