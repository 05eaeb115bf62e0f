/* Pictures as SVG: self-contained, without scripts, and with text kept as text. */
#ifndef CLI_SVG_H
#define CLI_SVG_H

#include "view.h"

#define CLI_INK "#222222"
#define CLI_GREY "#666666"
#define CLI_ACCENT "#1b5fb0"
#define CLI_RED "#b3261e"

/* A picture grows downwards: each part draws from 0,0 and then claims its room. */
typedef struct {
    FILE *out;
    cli_view *view;
    double width, height;
} cli_svg;

void cli_svg_begin_part(cli_svg *svg);
void cli_svg_end_part(cli_svg *svg, double width, double height);

/* `anchor` is "start", "middle" or "end"; the text is centred on `y`. */
void cli_svg_text(cli_svg *svg, double x, double y, double size, const char *anchor,
                  const char *colour, const char *text);

/* A guess at the width of text, for leaving it room. */
double cli_svg_text_width(const char *text, double size);

/* `outline` may be "none". */
void cli_svg_rect(cli_svg *svg, double x, double y, double width, double height, const char *fill,
                  const char *outline);
void cli_svg_line(cli_svg *svg, double x1, double y1, double x2, double y2, const char *colour,
                  double width);
void cli_svg_circle(cli_svg *svg, double x, double y, double radius, const char *fill,
                    const char *outline);

void cli_svg_board(cli_svg *svg);
void cli_svg_bars(cli_svg *svg);
void cli_svg_stacks(cli_svg *svg);

#endif
