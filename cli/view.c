#include "view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 96, SMALL = 256 };

struct cli_string {
    cli_string *next;
    char text[];
};

static char *new_string(cli_view *view, size_t length)
{
    cli_string *string = cli_alloc(1, sizeof *string + length + 1);
    string->next = view->strings;
    view->strings = string;
    return string->text;
}

void cli_view_clear(cli_view *view)
{
    while (view->strings) {
        cli_string *string = view->strings;
        view->strings = string->next;
        free(string);
    }
}

static size_t get(const cli_view *view, bool asked, const char *path, char *text, size_t size)
{
    return asked ? quti_question_get(view->question, path, text, size)
                 : quti_answer_get(view->answer, path, text, size);
}

QI_PRINTF(3, 0)
static const char *look_up(cli_view *view, bool asked, const char *pattern, va_list arguments)
{
    char path[PATH_SIZE];
    char small[SMALL];
    vsnprintf(path, sizeof path, pattern, arguments);
    size_t length = get(view, asked, path, small, sizeof small);
    if (!length)
        return "";
    char *text = new_string(view, length);
    if (length < sizeof small)
        return memcpy(text, small, length);
    get(view, asked, path, text, length + 1);
    return text;
}

const char *cli_asked(cli_view *view, const char *path, ...)
{
    va_list arguments;
    va_start(arguments, path);
    const char *text = look_up(view, true, path, arguments);
    va_end(arguments);
    return text;
}

const char *cli_found(cli_view *view, const char *path, ...)
{
    va_list arguments;
    va_start(arguments, path);
    const char *text = look_up(view, false, path, arguments);
    va_end(arguments);
    return text;
}

const char *cli_text(cli_view *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = new_string(view, length);
    va_start(arguments, format);
    vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
    return text;
}

bool cli_is(const char *text, const char *word)
{
    return strcmp(text, word) == 0;
}

bool cli_has_goal(cli_view *view, const char *goal)
{
    return cli_is(cli_asked(view, "goal"), goal);
}

bool cli_has_option(const cli_view *view, qi_option_id id)
{
    return view->command->usage.value[id] != NULL;
}

bool cli_has_value(const char *text)
{
    return *text && !cli_is(text, "null");
}

cli_wide cli_number(const char *text)
{
    bool negative = *text == '-';
    cli_wide value = 0;
    for (text += negative; *text >= '0' && *text <= '9'; text++)
        value = value * 10 + (*text - '0');
    return negative ? -value : value;
}

void cli_pair(const char *text, cli_wide *x, cli_wide *y)
{
    const char *comma = strchr(text, ',');
    *x = cli_number(text);
    *y = comma ? cli_number(comma + 1) : 0;
}

const char *cli_wide_text(cli_view *view, cli_wide value)
{
    const long long split = 1000000000000000000;
    long long high = (long long)(value / split);
    long long low = (long long)(value % split);
    return high ? cli_text(view, "%lld%018lld", high, llabs(low)) : cli_text(view, "%lld", low);
}

/* The number is the result times 10^*exponent. */
static double leading_digits(const char *text, size_t *exponent)
{
    size_t length = strspn(text, "0123456789");
    size_t used = length < 17 ? length : 17;
    double value = 0;
    for (size_t i = 0; i < used; i++)
        value = value * 10 + (text[i] - '0');
    *exponent = length - used;
    return value;
}

double cli_ratio(const char *a, const char *b)
{
    size_t above = 0;
    size_t below = 0;
    double numerator = leading_digits(a, &above);
    double denominator = leading_digits(b, &below);
    return denominator > 0 ? numerator / denominator * pow(10, (double)above - (double)below) : 0;
}

const char *cli_short(cli_view *view, const char *number, size_t digits)
{
    size_t length = strspn(number, "0123456789");
    return length <= digits ? number
                            : cli_text(view, "%c.%.3se+%zu", *number, number + 1, length - 1);
}

const char *cli_counted(cli_view *view, const char *number, const char *noun)
{
    return cli_text(view, "%s %s%s", cli_short(view, number, 2000), noun,
                    cli_is(number, "1") ? "" : "s");
}

size_t cli_next_value(const char **text, size_t last_length)
{
    static const char punctuation[] = "[]{}\",:";
    *text += last_length;
    *text += strspn(*text, punctuation);
    return strcspn(*text, punctuation);
}

size_t cli_flip_number(const cli_command *command, size_t pancakes, size_t lifted)
{
    if (command->numbering == CLI_BOTTOM)
        return pancakes + 1 - lifted;
    return command->numbering == CLI_INDEX ? lifted - 1 : lifted;
}
