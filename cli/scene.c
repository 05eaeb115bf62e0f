#include "scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SPELLED = 40,  /* moves of a repeated leg that are drawn one by one */
    MOST_MEN = 20000,   /* that are drawn */
    MOST_STOPS = 20000, /* likewise; the rest of a longer route is one skip */
    PIECE_RADIUS = 12
};

bool cli_scene_is_whole(const cli_scene *scene)
{
    return scene->files == (cli_wide)scene->columns && scene->ranks == (cli_wide)scene->rows;
}

const char *cli_scene_file_name(const cli_scene *scene, cli_view *view, size_t column)
{
    if (scene->numbered)
        return cli_wide_text(view, scene->left + (cli_wide)column);
    if (scene->style == CLI_SHOGI)
        return cli_text(view, "%zu", scene->columns - column);
    return cli_text(view, "%c", (int)('a' + column));
}

const char *cli_scene_rank_name(const cli_scene *scene, cli_view *view, size_t row)
{
    if (scene->style == CLI_SHOGI)
        return cli_text(view, "%c", (int)('a' + scene->rows - 1 - row));
    bool from_one = !scene->numbered && scene->style != CLI_XIANGQI;
    return cli_wide_text(view, scene->bottom + (cli_wide)row + from_one);
}

static void add_leg(cli_view *view, size_t leg, cli_stop *stops, size_t *count)
{
    cli_wide times = cli_number(cli_found(view, "route.%zu.times", leg));
    const char *steps = cli_found(view, "route.%zu.steps", leg);
    cli_stop at = stops[*count - 1];
    at.skips = times > MOST_SPELLED;
    for (cli_wide time = 0; time < (at.skips ? 1 : times); time++) {
        const char *step = steps;
        for (size_t length = cli_next_value(&step, 0); length;) {
            cli_wide repeats = at.skips ? times : 1;
            at.x += repeats * cli_number(step);
            length = cli_next_value(&step, length);
            at.y += repeats * cli_number(step);
            length = cli_next_value(&step, length);
            at.moves += repeats;
            if (at.skips && length)
                continue;
            if (*count < MOST_STOPS) {
                stops[(*count)++] = at;
            } else {
                stops[MOST_STOPS - 1] = at;
                stops[MOST_STOPS - 1].skips = true;
            }
        }
    }
}

cli_stop *cli_route_stops(cli_view *view, size_t *count)
{
    cli_stop *stops = cli_alloc(MOST_STOPS, sizeof *stops);
    cli_pair(cli_asked(view, "from"), &stops[0].x, &stops[0].y);
    *count = 1;
    cli_view scratch = {.answer = view->answer};
    for (size_t leg = 0; *cli_found(&scratch, "route.%zu.times", leg); leg++) {
        add_leg(&scratch, leg, stops, count);
        cli_view_clear(&scratch);
    }
    return stops;
}

static void frame_board(cli_scene *scene, cli_view *view)
{
    const char *game = cli_asked(view, "game");
    scene->files = cli_number(cli_asked(view, "files"));
    scene->ranks = cli_number(cli_asked(view, "ranks"));
    if (cli_is(cli_asked(view, "zones"), "true"))
        scene->style = cli_is(game, "chess")   ? CLI_CHESS
                       : cli_is(game, "shogi") ? CLI_SHOGI
                                               : CLI_XIANGQI;
    scene->numbered = scene->style == CLI_PLAIN;
}

/* Narrows one axis to the squares from `low` to `high`, with a margin where the board has one. */
static void narrow(cli_wide *start, cli_wide *size, cli_wide low, cli_wide high)
{
    bool finite = *size > 0;
    low -= !finite || low > 0;
    high += !finite || high < *size - 1;
    *start = low;
    *size = high - low + 1;
}

static void add_route(cli_scene *scene, cli_view *view, size_t side)
{
    cli_stop *stops = cli_route_stops(view, &scene->stop_count);
    cli_stop low = {0};
    cli_pair(cli_asked(view, "to"), &low.x, &low.y);
    cli_stop high = low;
    for (size_t i = 0; i < scene->stop_count; i++) {
        low.x = stops[i].x < low.x ? stops[i].x : low.x;
        low.y = stops[i].y < low.y ? stops[i].y : low.y;
        high.x = stops[i].x > high.x ? stops[i].x : high.x;
        high.y = stops[i].y > high.y ? stops[i].y : high.y;
    }
    if (!scene->files || scene->files > (cli_wide)side || scene->ranks > (cli_wide)side) {
        narrow(&scene->left, &scene->files, low.x, high.x);
        narrow(&scene->bottom, &scene->ranks, low.y, high.y);
    }
    scene->stops = cli_alloc(scene->stop_count, sizeof *scene->stops);
    for (size_t i = 0; i < scene->stop_count; i++)
        scene->stops[i] =
            (cli_spot){.x = (double)(stops[i].x - scene->left),
                       .y = (double)(stops[i].y - scene->bottom),
                       .label = cli_short(view, cli_wide_text(view, stops[i].moves), 6),
                       .skips = stops[i].skips};
    free(stops);
}

/* The path of the grid entry that a cell shows. */
static const char *cell_path(const cli_scene *scene, cli_view *view, const char *grid, size_t cell)
{
    cli_wide x =
        scene->left + (cli_wide)(cell % scene->columns) * scene->files / (cli_wide)scene->columns;
    cli_wide y =
        scene->bottom + (cli_wide)(cell / scene->columns) * scene->ranks / (cli_wide)scene->rows;
    cli_wide row = cli_number(cli_asked(view, "ranks")) - 1 - y;
    return cli_text(view, "%s.%lld.%lld", grid, (long long)row, (long long)x);
}

static void make_cells(cli_scene *scene, cli_view *view, size_t side)
{
    scene->columns = scene->files < (cli_wide)side ? (size_t)scene->files : side;
    scene->rows = scene->ranks < (cli_wide)side ? (size_t)scene->ranks : side;
    scene->cells = cli_alloc(scene->columns * scene->rows, sizeof *scene->cells);
    if (!*cli_asked(view, "walls.0.0"))
        return;
    for (size_t i = 0; i < scene->columns * scene->rows; i++)
        scene->cells[i].wall =
            cli_is(cli_asked(view, "%s", cell_path(scene, view, "walls", i)), "1");
}

/* Shades a grid of numbers. A `whole` that is not NULL turns long ones into percentages of it. */
static void add_shades(cli_scene *scene, cli_view *view, const char *grid, const char *whole)
{
    size_t count = scene->columns * scene->rows;
    for (size_t i = 0; i < count; i++) {
        cli_cell *cell = &scene->cells[i];
        const char *value = cli_found(view, "%s", cell_path(scene, view, grid, i));
        if (cell->wall || !cli_has_value(value))
            continue;
        cell->shaded = true;
        cell->label = value;
        if (!scene->most || cli_ratio(value, scene->most) > 1 || cli_is(scene->most, "0"))
            scene->most = value;
        if (!scene->least || cli_ratio(scene->least, value) > 1 || cli_is(value, "0"))
            scene->least = value;
    }
    if (!scene->most || !scene->least)
        return;
    bool percent = whole && strlen(scene->most) > 4;
    double floor = cli_ratio(scene->least, scene->most);
    for (size_t i = 0; i < count; i++) {
        cli_cell *cell = &scene->cells[i];
        if (cell->shaded && floor < 1)
            cell->shade = (cli_ratio(cell->label, scene->most) - floor) / (1 - floor);
        if (cell->shaded && percent)
            cell->label = cli_text(view, "%.0f", 100 * cli_ratio(cell->label, whole));
    }
    if (percent) {
        scene->legend = "percentage of the placements that cover each square";
        scene->least = cli_text(view, "%.3g%%", 100 * cli_ratio(scene->least, whole));
        scene->most = cli_text(view, "%.3g%%", 100 * cli_ratio(scene->most, whole));
    }
}

/* `path` leads to a piece of the question; `order` tells unnamed ones apart. */
static cli_spot make_man(cli_view *view, const char *path, size_t order)
{
    const char *glyph = cli_asked(view, "%sglyph", path);
    const char *word = cli_asked(view, "%spiece", path);
    word += strncmp(word, "betza:", 6) == 0 ? 6 : 0;
    if (!cli_has_value(glyph))
        glyph = *word && strlen(word) <= 2 ? word : cli_text(view, "%c", "XYUTSJIE"[order % 8]);
    int side = (int)cli_number(cli_asked(view, "%sside", path));
    bool tells = (*glyph & 0x80) && !cli_is(cli_asked(view, "game"), "shogi");
    return (cli_spot){.label = glyph, .side = side, .turned = side == 2 && !tells};
}

static void put_man(cli_scene *scene, cli_spot man, const char *square)
{
    cli_wide x = 0;
    cli_wide y = 0;
    cli_pair(square, &x, &y);
    man.x = (double)(x - scene->left);
    man.y = (double)(y - scene->bottom);
    scene->men[scene->man_count++] = man;
}

/* The first group with the piece and side of a man of the witness. */
static size_t find_group(const cli_view *view, size_t man)
{
    cli_view scratch = {.question = view->question, .answer = view->answer};
    const char *piece = cli_found(&scratch, "witness.%zu.piece", man);
    const char *side = cli_found(&scratch, "witness.%zu.side", man);
    size_t g = 0;
    while (*cli_asked(&scratch, "army.%zu.side", g + 1) &&
           !(cli_is(cli_asked(&scratch, "army.%zu.piece", g), piece) &&
             cli_is(cli_asked(&scratch, "army.%zu.side", g), side)))
        g++;
    cli_view_clear(&scratch);
    return g;
}

static void add_men(cli_scene *scene, cli_view *view)
{
    bool has_witness = *cli_found(view, "witness.0");
    for (size_t i = 0; scene->man_count < MOST_MEN; i++) {
        if (!*(has_witness ? cli_found : cli_asked)(view, "%s.%zu.side",
                                                    has_witness ? "witness" : "army", i))
            return;
        size_t g = has_witness ? find_group(view, i) : i;
        const char *square = has_witness ? cli_found(view, "witness.%zu.square", i)
                                         : cli_asked(view, "army.%zu.square", i);
        if (*square)
            put_man(scene, make_man(view, cli_text(view, "army.%zu.", g), g), square);
    }
    scene->legend = cli_text(view, "the first %d pieces", MOST_MEN);
}

static bool has_cell(const cli_scene *scene, cli_wide x, cli_wide y)
{
    return cli_scene_is_whole(scene) && x >= scene->left && y >= scene->bottom &&
           x < scene->left + scene->files && y < scene->bottom + scene->ranks;
}

static cli_cell *cell_at(cli_scene *scene, cli_wide x, cli_wide y)
{
    return &scene->cells[(size_t)(y - scene->bottom) * scene->columns + (size_t)(x - scene->left)];
}

static void mark_covered(cli_scene *scene, const char *square)
{
    cli_wide x = 0;
    cli_wide y = 0;
    cli_pair(square, &x, &y);
    if (has_cell(scene, x, y))
        cell_at(scene, x, y)->covered = true;
}

static void add_covered(cli_scene *scene, cli_view *view)
{
    for (size_t i = 0; *cli_found(view, "covered.%zu", i); i++) {
        mark_covered(scene, cli_found(view, "covered.%zu", i));
        scene->legend = "covered squares are marked";
    }
}

static void mark_line(cli_scene *scene, cli_view *view, size_t line)
{
    cli_wide dx = 0;
    cli_wide dy = 0;
    cli_pair(cli_found(view, "lines.%zu.leap", line), &dx, &dy);
    const char *range = cli_found(view, "lines.%zu.range", line);
    const char *gait = cli_found(view, "lines.%zu.gait", line);
    bool hops = cli_is(gait, "cannon") || cli_is(gait, "grasshopper");
    bool quiet = cli_is(cli_found(view, "lines.%zu.quiet", line), "true");
    bool captures = cli_is(cli_found(view, "lines.%zu.capture", line), "true");
    const char *mark = hops ? "p" : quiet && captures ? "o" : quiet ? "m" : "c";
    for (int leaps = 1 + hops; !cli_has_value(range) || leaps <= cli_number(range); leaps++) {
        if (!has_cell(scene, leaps * dx, leaps * dy))
            break;
        cli_cell *cell = cell_at(scene, leaps * dx, leaps * dy);
        const char *old = cell->label ? cell->label : mark;
        cell->covered = true;
        if (*old == 'p' || *mark == 'p')
            cell->label =
                cli_is(old, mark) ? mark : cli_text(view, "%cp", *old == 'p' ? *mark : *old);
        else
            cell->label = *old == *mark ? old : old[1] ? "op" : "o";
    }
}

static void build_piece(cli_scene *scene, cli_view *view, size_t side)
{
    cli_wide radius = 3;
    for (size_t i = 0; *cli_found(view, "lines.%zu", i); i++) {
        cli_wide leap[2];
        cli_pair(cli_found(view, "lines.%zu.leap", i), &leap[0], &leap[1]);
        cli_wide leaps = cli_is(cli_found(view, "lines.%zu.range", i), "1") ? 1 : 2;
        for (size_t axis = 0; axis < 2; axis++) {
            cli_wide reach = leaps * (leap[axis] < 0 ? -leap[axis] : leap[axis]);
            if (reach > radius && reach <= PIECE_RADIUS)
                radius = reach;
        }
    }
    scene->numbered = true;
    scene->left = scene->bottom = -radius;
    scene->files = scene->ranks = 2 * radius + 1;
    make_cells(scene, view, side);
    for (size_t i = 0; *cli_found(view, "lines.%zu", i); i++)
        mark_line(scene, view, i);
    put_man(scene, make_man(view, "", 0), "0,0");
    scene->legend = "o moves or captures, m moves, c captures, p behind a screen";
}

static void build_path(cli_scene *scene, cli_view *view, size_t side)
{
    const char *to = cli_asked(view, "to");
    if (*to)
        add_route(scene, view, side);
    make_cells(scene, view, side);
    if (*cli_asked(view, "from"))
        put_man(scene, make_man(view, "", 0), cli_asked(view, "from"));
    if (*to)
        mark_covered(scene, to);
    if (*cli_found(view, "distances.0.0")) {
        scene->legend = "fewest moves";
        add_shades(scene, view, "distances", NULL);
    }
}

void cli_scene_build(cli_scene *scene, cli_view *view, size_t side)
{
    *scene = (cli_scene){.men = cli_alloc(MOST_MEN, sizeof *scene->men)};
    if (view->command->usage.verb == QI_PIECE) {
        build_piece(scene, view, side);
        return;
    }
    frame_board(scene, view);
    if (view->command->usage.verb == QI_PATH) {
        build_path(scene, view, side);
        return;
    }
    make_cells(scene, view, side);
    add_men(scene, view);
    if (*cli_found(view, "heatmap.0.0")) {
        scene->legend = "placements that cover each square";
        add_shades(scene, view, "heatmap", cli_found(view, "placements"));
    } else {
        add_covered(scene, view);
    }
}

void cli_scene_free(cli_scene *scene)
{
    free(scene->cells);
    free(scene->men);
    free(scene->stops);
}
