/* What a picture of a board shows, for the terminal and for SVG alike. */
#ifndef CLI_SCENE_H
#define CLI_SCENE_H

#include "view.h"

typedef enum { CLI_PLAIN, CLI_CHESS, CLI_SHOGI, CLI_XIANGQI } cli_style;

typedef struct {
    bool wall, covered, shaded;
    double shade;      /* from 0 to 1 */
    const char *label; /* or NULL */
} cli_cell;

/* A man or a stop of a route, in squares from the picture's bottom left one. */
typedef struct {
    double x, y;
    const char *label;
    int side;    /* a man's: 1 or 2 */
    bool turned; /* a man whose glyph does not tell its side */
    bool skips;  /* a stop that many moves lead to, of which the picture shows the sum */
} cli_spot;

typedef struct {
    cli_style style;
    bool numbered; /* its squares are x,y rather than a1 */
    cli_wide left, bottom, files, ranks;

    /* One cell a square, by rows from the bottom; on a larger board, evenly spread samples. */
    cli_cell *cells;
    size_t columns, rows;

    cli_spot *men, *stops;
    size_t man_count, stop_count;

    const char *legend;       /* what the marks or shades mean, or NULL */
    const char *least, *most; /* the values of shades 0 and 1, or NULL without shades */
} cli_scene;

/* Builds the scene of an answer, with at most `side` cells each way. Its text lives in the view. */
void cli_scene_build(cli_scene *scene, cli_view *view, size_t side);
void cli_scene_free(cli_scene *scene);

/* Whether each square has a cell of its own. */
bool cli_scene_is_whole(const cli_scene *scene);

const char *cli_scene_file_name(const cli_scene *scene, cli_view *view, size_t column);
const char *cli_scene_rank_name(const cli_scene *scene, cli_view *view, size_t row);

/* The stops of the answer's route, FROM first; a leg that repeats often is one stop. */
typedef struct {
    cli_wide x, y, moves;
    bool skips;
} cli_stop;

cli_stop *cli_route_stops(cli_view *view, size_t *count);

/* terminal.c */
void cli_print_scene(const cli_scene *scene, cli_view *view);
void cli_print_bars(cli_view *view);

/* The escape that sets these attributes, such as "1;31", or "" where there is to be no colour. */
const char *cli_colour(cli_view *view, const char *attributes);

#endif
