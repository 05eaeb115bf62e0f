/* What the fuzz targets share. A target aborts where a promise is broken. */
#ifndef TESTS_FUZZ_SUPPORT_H
#define TESTS_FUZZ_SUPPORT_H

#include <quti/quti.h>
#include <stdbool.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void fuzz_require(bool holds, const char *promise);

/* A copy with a terminator, for the caller to free. */
char *fuzz_text(const uint8_t *data, size_t size);

/* The name of a file that holds the data until the next call. */
const char *fuzz_file(const uint8_t *data, size_t size);

/* A refusal must be QUTI_INVALID, with a message of one line of UTF-8. */
void fuzz_check_refusal(quti_status status, const quti_error *error);

/* Parses the words. If they are a question, its own words must read as the same question. */
void fuzz_question(const char *const *words, size_t count);

#define FUZZ_QUESTION(...)                                                                         \
    fuzz_question((const char *const[]){__VA_ARGS__},                                              \
                  sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))

#endif
