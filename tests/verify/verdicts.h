/* What the tests of verify share: getting an answer's text, and its verdict. */
#ifndef TESTS_VERIFY_VERDICTS_H
#define TESTS_VERIFY_VERDICTS_H

#include "support.h"
#include "verify/verifier.h"

/* Enough for every small question here, and soon spent on a large one. */
enum { TEST_BUDGET = 30000000 };

typedef struct {
    quti_status status;
    quti_error error;
    size_t count;

    /* Of the last verdict. */
    quti_outcome outcome;
    size_t line;
    char confirmed[1024], unchecked[1024], message[512];
} test_verdicts;

/* Start it as {0}; a member that is 0 has its usual value. */
typedef struct {
    const quti_settings *settings;
    int64_t budget;
    size_t piece_size; /* bytes fed at a time */
} test_reading;

test_verdicts test_verify_with(test_reading reading, const char *text);

static inline test_verdicts test_verify(const char *text)
{
    return test_verify_with((test_reading){0}, text);
}

/* Fails, and shows the text, unless its last verdict is this. */
void test_assert_outcome(const test_verdicts *verdicts, quti_outcome outcome, const char *text);

/* What --json prints for the words, which spaces separate; NULL if they are refused. The caller
 * frees it, as also the next two. */
char *test_solve(const char *words);

/* The text with " for each '. */
char *test_quote(const char *text);

/* An answer to the words with this status and these further members, in which ' stands for ". The
 * list goes before it. */
char *test_answer(const char *list, const char *words, const char *status, const char *members);

#endif
