/* Error messages. */
#ifndef QI_BASE_ERROR_H
#define QI_BASE_ERROR_H

#include <quti/base.h>
#include <stdarg.h>

#define QI_PRINTF(text, first) __attribute__((format(printf, text, first)))

/* Returns from the calling function unless `call` gives QUTI_OK. */
#define QI_TRY(call)                                                                               \
    do {                                                                                           \
        quti_status try_status = (call);                                                           \
        if (try_status != QUTI_OK)                                                                 \
            return try_status;                                                                     \
    } while (0)

#define QI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Write a message, cut to fit and cleaned into printable UTF-8. `error` may be NULL. */
void qi_error_set(quti_error *error, const char *format, ...) QI_PRINTF(2, 3);
void qi_error_set_list(quti_error *error, const char *format, va_list arguments) QI_PRINTF(2, 0);

/* Macros, so that the compiler and the analyser see which status comes back. */
#define QI_FAIL(error, status, ...) (qi_error_set(error, __VA_ARGS__), (quti_status)(status))
#define QI_INVALID(error, ...) QI_FAIL(error, QUTI_INVALID, __VA_ARGS__)
#define QI_NO_MEMORY(error) QI_FAIL(error, QUTI_NO_MEMORY, "out of memory")

#endif
