#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* Messages quote what users typed, which may be broken UTF-8 or hold terminal escapes. */
static void clean(char *text)
{
    size_t length = strlen(text);
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(length - at), &code);
        if (size < 1 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC) {
            text[at] = '?';
            size = 1;
        }
        at += (size_t)size;
    }
}

void qi_error_set_list(quti_error *error, const char *format, va_list arguments)
{
    if (!error)
        return;
    quti_error written; /* an argument may be the old message */
    vsnprintf(written.message, sizeof written.message, format, arguments);
    clean(written.message);
    memcpy(error->message, written.message, strlen(written.message) + 1);
}

void qi_error_set(quti_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    qi_error_set_list(error, format, arguments);
    va_end(arguments);
}
