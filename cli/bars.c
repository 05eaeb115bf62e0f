/* The bars of a histogram or of layers, for the terminal and for SVG alike. */
#include "view.h"

#include <string.h>

/* Steps through a histogram's keys and values, or a list's indices and values. */
typedef struct {
    const char *value;
    size_t length, key;
    bool keyed, started;
} entry;

static entry before_first(const char *json)
{
    return (entry){.value = json, .keyed = *json == '{'};
}

static bool advance(entry *e)
{
    e->length = cli_next_value(&e->value, e->length);
    e->key += e->started && e->length;
    e->started = true;
    if (e->keyed && e->length) {
        e->key = (size_t)cli_number(e->value);
        e->length = cli_next_value(&e->value, e->length);
    }
    return e->length > 0;
}

cli_bar *cli_make_bars(cli_view *view, size_t most, size_t *count)
{
    const char *json =
        cli_found(view, view->command->usage.verb == QI_PATH ? "layers" : "histogram");
    const char *largest = "1";
    size_t first = SIZE_MAX;
    entry e = before_first(json);
    while (advance(&e)) {
        first = e.key < first ? e.key : first;
        if (cli_ratio(e.value, largest) > 1)
            largest = e.value;
    }
    size_t last = e.key;
    size_t width = first > last ? 1 : (last - first) / most + 1;
    *count = first > last ? 0 : (last - first) / width + 1;
    cli_bar *bars = cli_alloc(*count, sizeof *bars);
    for (size_t i = 0; i < *count; i++) {
        size_t low = first + i * width;
        size_t high = low + width - 1 < last ? low + width - 1 : last;
        bars[i].label =
            low == high ? cli_text(view, "%zu", low) : cli_text(view, "%zu-%zu", low, high);
        bars[i].value = width == 1 ? "0" : "";
    }
    double tallest = 1;
    for (e = before_first(json); advance(&e);) {
        cli_bar *bar = &bars[(e.key - first) / width];
        bar->height +=
            strncmp(e.value, "infinite", e.length) == 0 ? 1 : cli_ratio(e.value, largest);
        tallest = bar->height > tallest ? bar->height : tallest;
        if (width == 1)
            bar->value = cli_text(view, "%.*s", (int)e.length, e.value);
    }
    for (size_t i = 0; i < *count; i++)
        bars[i].height /= tallest;
    return bars;
}

const char *cli_bars_title(cli_view *view)
{
    static const char *const titles[] = {[QI_COVER] = "Placements by squares covered",
                                         [QI_PATH] = "Squares by distance",
                                         [QI_PLACE] = "Placements by number of pieces",
                                         [QI_FLIP] = "Stacks by flips needed"};
    return titles[view->command->usage.verb];
}
