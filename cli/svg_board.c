/* A board in SVG: squares or points, shades, pieces and a route. */
#include "scene.h"
#include "svg.h"

#include <math.h>

enum { MOST_CELLS = 128, LARGEST_CELL = 46, BOARD_SIZE = 640, NARROWEST = 60, LEGIBLE = 14 };

static const char wood[] = "#f3d9a4";

typedef struct {
    cli_svg *svg;
    const cli_scene *scene;
    double left, width, height;
    double across, up; /* the size of one square; they differ only on a long, thin strip */
    bool detailed;     /* a square is large enough to write in */
} layout;

static double centre_x(const layout *l, double x)
{
    return l->left + (x + 0.5) * l->across;
}

static double centre_y(const layout *l, double y)
{
    return l->height - (y + 0.5) * l->up;
}

/* From pale yellow to deep red, steadily darker, so that it survives printing in grey. */
static const char *heat(cli_view *view, double shade)
{
    static const double stops[][3] = {
        {255, 248, 214}, {254, 204, 110}, {240, 115, 62}, {150, 20, 45}};
    double place = fmin(fmax(shade, 0), 0.9999) * 3;
    const double *low = stops[(size_t)place];
    const double *high = stops[(size_t)place + 1];
    unsigned channels[3];
    for (size_t i = 0; i < 3; i++)
        channels[i] = (unsigned)lround(low[i] + (high[i] - low[i]) * fmod(place, 1));
    return cli_text(view, "#%02x%02x%02x", channels[0], channels[1], channels[2]);
}

static void join_points(const layout *l, double x1, double y1, double x2, double y2)
{
    cli_svg_line(l->svg, centre_x(l, x1), centre_y(l, y1), centre_x(l, x2), centre_y(l, y2),
                 "#5a4422", 1);
}

static void draw_xiangqi_lines(const layout *l)
{
    for (int y = 0; y < 10; y++)
        join_points(l, 0, y, 8, y);
    for (int x = 0; x < 9; x++) {
        join_points(l, x, 0, x, x % 8 ? 4 : 5);
        join_points(l, x, 5, x, 9);
    }
    for (int y = 0; y < 10; y += 7) {
        join_points(l, 3, y, 5, y + 2);
        join_points(l, 5, y, 3, y + 2);
    }
    cli_svg_text(l->svg, centre_x(l, 2), centre_y(l, 4.5), 0.45 * l->up, "middle", "#8a6d3b",
                 "楚 河");
    cli_svg_text(l->svg, centre_x(l, 6), centre_y(l, 4.5), 0.45 * l->up, "middle", "#8a6d3b",
                 "漢 界");
}

static void draw_shogi_lines(const layout *l)
{
    for (int i = 1; i < 9; i++) {
        join_points(l, i - 0.5, -0.5, i - 0.5, 8.5);
        join_points(l, -0.5, i - 0.5, 8.5, i - 0.5);
    }
    for (int i = 0; i < 4; i++)
        cli_svg_circle(l->svg, centre_x(l, i & 1 ? 5.5 : 2.5), centre_y(l, i & 2 ? 5.5 : 2.5), 2.5,
                       "#5a4422", "none");
}

static const char *cell_colour(const layout *l, size_t column, size_t row)
{
    const cli_scene *scene = l->scene;
    const cli_cell *cell = &scene->cells[row * scene->columns + column];
    bool dark = (scene->left + scene->bottom + (cli_wide)(column + row)) % 2 == 0;
    bool checked = scene->style <= CLI_CHESS && cli_scene_is_whole(scene) && !scene->most;
    if (cell->wall)
        return "#3d3d3d";
    if (cell->shaded)
        return heat(l->svg->view, cell->shade);
    if (cell->covered)
        return checked && dark ? "#8fbf8a" : "#bfe0b4";
    return checked && dark ? "#d9c3a0" : NULL;
}

/* Xiangqi pieces stand on points, so there a square is a disc. */
static void draw_cells(const layout *l)
{
    const cli_scene *scene = l->scene;
    double width = l->width / (double)scene->columns;
    double height = l->height / (double)scene->rows;
    fprintf(l->svg->out, "<g%s>\n",
            scene->style == CLI_XIANGQI ? "" : " shape-rendering=\"crispEdges\"");
    for (size_t row = 0; row < scene->rows; row++) {
        for (size_t column = 0; column < scene->columns; column++) {
            const char *colour = cell_colour(l, column, row);
            double x = l->left + (double)column * width;
            double y = l->height - (double)(row + 1) * height;
            if (colour && scene->style == CLI_XIANGQI)
                cli_svg_circle(l->svg, x + width / 2, y + height / 2,
                               width * (scene->most ? 0.42 : 0.24), colour, "#5a4422");
            else if (colour)
                cli_svg_rect(l->svg, x, y, width, height, colour, "none");
        }
    }
    fputs("</g>\n", l->svg->out);
}

static void draw_labels(const layout *l)
{
    const cli_scene *scene = l->scene;
    for (size_t row = 0; row < scene->rows; row++) {
        for (size_t column = 0; column < scene->columns; column++) {
            const cli_cell *cell = &scene->cells[row * scene->columns + column];
            if (cell->label)
                cli_svg_text(
                    l->svg, centre_x(l, (double)column), centre_y(l, (double)row),
                    fmin(fmax(0.3 * l->up, 8), 0.85 * l->up / cli_svg_text_width(cell->label, 1)),
                    "middle", cell->shade > 0.7 ? "#ffffff" : CLI_INK, cell->label);
        }
    }
}

/* Names every file and rank where they fit, and otherwise the first and the last. */
static void draw_names(const layout *l)
{
    const cli_scene *scene = l->scene;
    cli_view *view = l->svg->view;
    const char *first = cli_scene_file_name(scene, view, 0);
    const char *last = cli_wide_text(view, scene->left + scene->files - 1);
    double y = l->height + 12;
    if (l->detailed &&
        fmax(cli_svg_text_width(first, 11), cli_svg_text_width(last, 11)) < l->across) {
        for (size_t column = 0; column < scene->columns; column++)
            cli_svg_text(l->svg, centre_x(l, (double)column), y, 11, "middle", CLI_GREY,
                         cli_scene_file_name(scene, view, column));
    } else {
        cli_svg_text(l->svg, l->left, y, 11, "start", CLI_GREY, first);
        cli_svg_text(l->svg, l->left + l->width, y, 11, "end", CLI_GREY, last);
    }
    for (size_t row = 0; row < (l->detailed ? scene->rows : 1); row++)
        cli_svg_text(l->svg, l->left - 6, fmin(centre_y(l, (double)row), l->height - 5), 11, "end",
                     CLI_GREY, cli_scene_rank_name(scene, view, row));
    if (!l->detailed && scene->ranks > 1)
        cli_svg_text(l->svg, l->left - 6, 5, 11, "end", CLI_GREY,
                     cli_wide_text(view, scene->bottom + scene->ranks - 1));
}

static void draw_man(const layout *l, const cli_spot *man)
{
    cli_svg *svg = l->svg;
    double size = l->up;
    const char *game = cli_asked(svg->view, "game");
    bool is_letters = !(*man->label & 0x80);
    if (!l->detailed) {
        cli_svg_circle(svg, centre_x(l, man->x), centre_y(l, man->y),
                       fmax(0.4 * fmin(size, l->across), 1.5), man->side == 1 ? CLI_INK : CLI_RED,
                       "none");
        return;
    }
    bool is_wedge = !is_letters && cli_is(game, "shogi");
    fprintf(svg->out, "<g transform=\"translate(%.6g %.6g) scale(%.4g)%s\">\n", centre_x(l, man->x),
            centre_y(l, man->y), size / 46, is_wedge && man->turned ? " rotate(180)" : "");
    if (is_wedge) {
        fputs(
            "<path d=\"M0 -20L13 -15L17 19H-17L-13 -15Z\" fill=\"#fff6e0\" stroke=\"#5a4422\"/>\n",
            svg->out);
        cli_svg_text(svg, 0, 2, 22, "middle", CLI_INK, man->label);
    } else if (is_letters) {
        cli_svg_circle(svg, 0, 0, 18, man->side == 1 ? "#ffffff" : CLI_INK, CLI_INK);
        cli_svg_text(svg, 0, 0, 17, "middle", man->side == 1 ? CLI_INK : "#ffffff", man->label);
    } else if (cli_is(game, "xiangqi")) {
        const char *colour = man->side == 1 ? CLI_RED : CLI_INK;
        cli_svg_circle(svg, 0, 0, 20, "#fff6e0", colour);
        cli_svg_circle(svg, 0, 0, 17, "none", colour);
        cli_svg_text(svg, 0, 0, 22, "middle", colour, man->label);
    } else { /* the selector asks for the plain glyph, where a font also has an emoji */
        cli_svg_text(svg, 0, 0, 40, "middle", "#000000",
                     cli_text(svg->view, "%s\uFE0E", man->label));
    }
    fputs("</g>\n", svg->out);
}

/* A dashed arrow stands for many moves. */
static void draw_arrow(const layout *l, const cli_spot *from, const cli_spot *to, double gap)
{
    double x = centre_x(l, from->x);
    double y = centre_y(l, from->y);
    double dx = centre_x(l, to->x) - x;
    double dy = centre_y(l, to->y) - y;
    double length = hypot(dx, dy);
    gap = fmin(gap, length / 4);
    double head = fmin(10, length / 3);
    double tip = length - gap;
    fprintf(
        l->svg->out,
        "<g transform=\"translate(%.6g %.6g) rotate(%.5g)\"><path d=\"M%.5g 0H%.5g\" stroke=\"%s\" "
        "stroke-width=\"2.5\"%s/><path d=\"M%.5g 0l%.3g %.3gv%.3gz\" fill=\"%s\"/></g>\n",
        x, y, atan2(dy, dx) * 180 / M_PI, gap, tip - 0.8 * head, CLI_ACCENT,
        to->skips ? " stroke-dasharray=\"7 5\"" : "", tip, -head, -head / 2, head, CLI_ACCENT);
}

static void draw_route(const layout *l)
{
    const cli_scene *scene = l->scene;
    bool numbered = l->detailed || scene->stop_count <= 12;
    double radius = l->detailed ? fmax(0.26 * l->up, 7) : 9;
    for (size_t i = 1; i < scene->stop_count; i++)
        draw_arrow(l, &scene->stops[i - 1], &scene->stops[i], numbered ? radius + 1 : 0);
    for (size_t i = 1; numbered && i < scene->stop_count; i++) {
        const cli_spot *stop = &scene->stops[i];
        double x = centre_x(l, stop->x);
        double y = centre_y(l, stop->y);
        bool fits = cli_svg_text_width(stop->label, radius) < 2 * radius;
        cli_svg_circle(l->svg, x, y, fits ? radius : 4, CLI_ACCENT, "#ffffff");
        if (fits)
            cli_svg_text(l->svg, x, y, 1.1 * radius, "middle", "#ffffff", stop->label);
    }
}

static double draw_legend(const layout *l, double y)
{
    enum { STEPS = 24, STEP = 8 };
    const cli_scene *scene = l->scene;
    if (scene->legend) {
        cli_svg_text(l->svg, l->left, y, 12, "start", CLI_GREY, scene->legend);
        y += 14;
    }
    if (!scene->most)
        return y;
    for (int i = 0; i < STEPS; i++)
        cli_svg_rect(l->svg, l->left + i * STEP, y, STEP + 0.5, 12,
                     heat(l->svg->view, i / (STEPS - 1.0)), "none");
    cli_svg_text(l->svg, l->left, y + 22, 11, "start", CLI_INK, scene->least);
    cli_svg_text(l->svg, l->left + STEPS * STEP, y + 22, 11, "end", CLI_INK, scene->most);
    return y + 40;
}

void cli_svg_board(cli_svg *svg)
{
    cli_scene scene;
    cli_scene_build(&scene, svg->view, MOST_CELLS);
    double files = (double)scene.files;
    double ranks = (double)scene.ranks;
    double size = fmin(LARGEST_CELL, BOARD_SIZE / fmax(files, ranks));
    layout l = {.svg = svg, .scene = &scene, .detailed = size >= LEGIBLE};
    l.across = l.detailed ? size : fmax(size, NARROWEST / files);
    l.up = l.detailed ? size : fmax(size, NARROWEST / ranks);
    l.width = files * l.across;
    l.height = ranks * l.up;
    l.left =
        10 + fmax(cli_svg_text_width(cli_wide_text(svg->view, scene.bottom), 11),
                  cli_svg_text_width(cli_wide_text(svg->view, scene.bottom + scene.ranks), 11));
    cli_svg_begin_part(svg);
    cli_svg_rect(svg, l.left, 0, l.width, l.height, scene.style > CLI_CHESS ? wood : "#f7efe0",
                 "none");
    if (scene.style == CLI_XIANGQI)
        draw_xiangqi_lines(&l);
    draw_cells(&l);
    if (scene.style == CLI_SHOGI)
        draw_shogi_lines(&l);
    cli_svg_rect(svg, l.left, 0, l.width, l.height, "none", "#5a4422");
    if (l.detailed)
        draw_labels(&l);
    draw_names(&l);
    draw_route(&l);
    for (size_t i = 0; i < scene.man_count; i++)
        draw_man(&l, &scene.men[i]);
    double height = draw_legend(&l, l.height + 34);
    double legend_width = scene.legend ? 0.92 * cli_svg_text_width(scene.legend, 12) : 0;
    cli_svg_end_part(svg, l.left + fmax(fmax(l.width, legend_width), 200), height);
    cli_scene_free(&scene);
}
