/* A question and its answer, as the printers and painters read them. */
#ifndef CLI_VIEW_H
#define CLI_VIEW_H

#include "cli.h"

__extension__ typedef __int128 cli_wide;

typedef struct cli_string cli_string;

typedef struct {
    const cli_command *command;
    const quti_question *question;
    const quti_answer *answer; /* NULL until there is one */
    cli_string *strings;
} cli_view;

/* A field of the question or the answer, by a printf pattern for its path; "" if there is none. The
 * text lasts until cli_view_clear. */
const char *cli_asked(cli_view *view, const char *path, ...) QI_PRINTF(2, 3);
const char *cli_found(cli_view *view, const char *path, ...) QI_PRINTF(2, 3);

/* Text of the caller's own, which lasts as long. */
const char *cli_text(cli_view *view, const char *format, ...) QI_PRINTF(2, 3);

void cli_view_clear(cli_view *view);

bool cli_is(const char *text, const char *word);
bool cli_has_goal(cli_view *view, const char *goal);
bool cli_has_option(const cli_view *view, qi_option_id id);

/* Whether a field is there and not null. */
bool cli_has_value(const char *text);

/* Reads a whole number, and "x,y". */
cli_wide cli_number(const char *text);
void cli_pair(const char *text, cli_wide *x, cli_wide *y);
const char *cli_wide_text(cli_view *view, cli_wide value);

/* The quotient of two decimal numbers of any length; 0 if the second is 0. */
double cli_ratio(const char *a, const char *b);

/* The number, or "1.234e+56" if it has more than `digits` digits. */
const char *cli_short(cli_view *view, const char *number, size_t digits);

/* "1 move", "2 moves". */
const char *cli_counted(cli_view *view, const char *number, const char *noun);

/* Steps through the numbers of a JSON list or object, keys among them, or its null and "infinite".
 * Returns the length of the one that `*text` now points at, 0 at the end. */
size_t cli_next_value(const char **text, size_t last_length);

/* The bars of a chart, at most `most` of them: neighbours are merged if there are more. */
typedef struct {
    const char *label, *value; /* the value is "" for a merged bar */
    double height;             /* from 0 to 1 */
} cli_bar;

/* From the answer's "histogram", or else its "layers". Free the result. */
cli_bar *cli_make_bars(cli_view *view, size_t most, size_t *count);

/* What the bars count, and by what. */
const char *cli_bars_title(cli_view *view);

/* A flip as --numbering names it. */
size_t cli_flip_number(const cli_command *command, size_t pancakes, size_t lifted);

/* reading.c: how the question was read, as up to three lines. */
typedef struct {
    const char *board, *pieces, *rule;
} cli_reading;

cli_reading cli_read_question(cli_view *view);

/* headline.c: the answer in one sentence. */
const char *cli_headline(cli_view *view);

/* text.c, quiet.c */
void cli_print_reading(cli_view *view);
void cli_print_text(cli_view *view);
void cli_print_quiet(cli_view *view);
void cli_print_json(FILE *out, const quti_answer *answer);

/* The field that --quiet prints as one number, or NULL if it prints lines. */
const char *cli_number_field(cli_view *view);

/* That number: -1 for null, and ? for an answer cut short. */
const char *cli_bare_number(cli_view *view);

/* Prints the first `most` flips, separated by spaces. */
void cli_print_flips(FILE *out, cli_view *view, size_t most);

/* text_flip.c, text_piece.c */
void cli_print_stacks(cli_view *view);
void cli_print_piece(cli_view *view);

/* svg.c. Returns an exit status. */
int cli_write_svg(cli_view *view, const char *path);

#endif
