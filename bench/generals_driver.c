/* Repeats one of the one-byte programs, which is compiled with its main renamed list_positions and
 * its printf renamed report: generals_driver REPEATS [print] */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int list_positions(void);
int report(const char *format, ...) __attribute__((format(printf, 1, 2)));

static FILE *sink; /* NULL to time the loops alone */

int report(const char *format, ...)
{
    if (!sink)
        return 0;
    va_list arguments;
    va_start(arguments, format);
    int written = vfprintf(sink, format, arguments);
    va_end(arguments);
    return written;
}

int main(int argc, char **argv)
{
    if (argc < 2 || (argc > 2 && !(sink = fopen("/dev/null", "w"))))
        return 1;
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--)
        list_positions();
    return 0;
}
