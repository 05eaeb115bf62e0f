/* Histograms and strips of pancake stacks, in SVG. */
#include "stacks.h"
#include "svg.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_BARS = 64, BAR_STEP = 18, BAR_LENGTH = 360 };

enum {
    MOST_PANCAKES = 250, /* that are drawn */
    MOST_STACKS = 48,
    STACKS_A_ROW = 8,
    STACK_WIDTH = 84,
    STACK_STEP = 112
};

void cli_svg_bars(cli_svg *svg)
{
    size_t count = 0;
    cli_bar *bars = cli_make_bars(svg->view, MOST_BARS, &count);
    double left = 0;
    for (size_t i = 0; i < count; i++)
        left = fmax(left, cli_svg_text_width(bars[i].label, 11) + 8);
    double right = left + BAR_LENGTH;
    double y = 24;
    cli_svg_begin_part(svg);
    cli_svg_text(svg, 0, 8, 13, "start", CLI_INK, cli_bars_title(svg->view));
    for (size_t i = 0; i < count; i++) {
        const char *value = cli_short(svg->view, bars[i].value, 15);
        double length = bars[i].height * BAR_LENGTH;
        double middle = y + BAR_STEP / 2.0;
        cli_svg_text(svg, left - 6, middle, 11, "end", CLI_INK, bars[i].label);
        cli_svg_rect(svg, left, y + 2, length, BAR_STEP - 4, CLI_ACCENT, "none");
        cli_svg_text(svg, left + length + 5, middle, 11, "start", CLI_GREY, value);
        right = fmax(right, left + length + 5 + cli_svg_text_width(value, 11));
        y += BAR_STEP;
    }
    cli_svg_line(svg, left, 24, left, y, CLI_GREY, 1);
    cli_svg_end_part(svg, right, y);
    free(bars);
}

/* The spatula lies in a gap under the pancakes that it will lift. */
static void draw_stack(cli_svg *svg, const cli_stack *stack, double left, double top, double step)
{
    const double gap = 6;
    double middle = left + STACK_WIDTH / 2.0;
    double y = top + (stack->lifted ? 0 : gap);
    for (size_t i = 0; i < stack->count; i++) {
        const cli_pancake *pancake = &stack->pancakes[i];
        double width = STACK_WIDTH * (0.22 + 0.78 * pancake->rank / stack->largest);
        double height = step > 4 ? step - 1.5 : step;
        fprintf(svg->out,
                "<rect x=\"%.6g\" y=\"%.6g\" width=\"%.4g\" height=\"%.4g\" rx=\"%.3g\" "
                "fill=\"%s\"/>\n",
                middle - width / 2, y, width, height, height / (stack->burnt ? 6 : 2),
                i < stack->lifted ? "#eea23b" : "#f0cf94");
        if (stack->burnt)
            cli_svg_rect(svg, middle - width / 2, pancake->burnt_up ? y : y + 0.8 * height, width,
                         0.2 * height, "#4a2c12", "none");
        if (step >= 11 && cli_svg_text_width(pancake->size, 9) < width)
            cli_svg_text(svg, middle, y + height / 2, 9, "middle", CLI_INK, pancake->size);
        y += step;
        if (i + 1 == stack->lifted) {
            cli_svg_line(svg, left - 2, y + 2.2, left + STACK_WIDTH + 4, y + 2.2, CLI_ACCENT, 2.5);
            cli_svg_line(svg, left + STACK_WIDTH + 3, y + 2.5, left + STACK_WIDTH + 17, y - 9,
                         CLI_ACCENT, 3.5);
            y += gap;
        }
    }
    cli_svg_line(svg, left - 4, y + 1, left + STACK_WIDTH + 4, y + 1, CLI_GREY, 2);
    size_t number = cli_flip_number(svg->view->command, stack->count, stack->lifted);
    cli_svg_text(svg, middle, y + 15, 12, "middle", stack->lifted ? CLI_ACCENT : CLI_INK,
                 stack->lifted ? cli_text(svg->view, "flip %zu", number) : "sorted");
}

void cli_svg_stacks(cli_svg *svg)
{
    cli_view *view = svg->view;
    cli_svg_begin_part(svg);
    if (!*cli_found(view, "length") || cli_number(cli_asked(view, "pancakes")) > MOST_PANCAKES) {
        cli_svg_text(svg, 0, 8, 12, "start", CLI_GREY, "The stack is too large to draw.");
        cli_svg_end_part(svg, 200, 20);
        return;
    }
    cli_stack stack = cli_stack_start(view);
    size_t length = (size_t)cli_number(cli_found(view, "length"));
    double step = fmin(15, 250.0 / (double)stack.count);
    double row_height = step * (double)stack.count + 44;
    size_t drawn = 0;
    do { /* a long sequence shows its first stacks and its last */
        if (drawn == MOST_STACKS - 1 && stack.lifted)
            continue;
        size_t row = drawn / STACKS_A_ROW;
        draw_stack(svg, &stack, 4 + (double)(drawn % STACKS_A_ROW) * STACK_STEP,
                   (double)row * row_height, step);
        drawn++;
    } while (cli_stack_flip(&stack, view));
    double height = ceil((double)drawn / STACKS_A_ROW) * row_height - 12;
    if (drawn <= length) {
        cli_svg_text(
            svg, 0, height + 8, 12, "start", CLI_GREY,
            cli_text(view, "%zu stacks before the last are left out.", length + 1 - drawn));
        height += 16;
    }
    cli_svg_end_part(svg, fmin((double)drawn, STACKS_A_ROW) * STACK_STEP - 6, height);
    free(stack.pancakes);
}
