/* The check of one answer: what it has confirmed, what it has not, and the work that it may do.
 *
 * In this folder QUTI_INVALID means that the answer is wrong, and QUTI_STOPPED that the run has
 * halted or that a search has spent its budget. Memory comes from the run, which is emptied after
 * each answer. */
#ifndef QI_VERIFY_CHECK_H
#define QI_VERIFY_CHECK_H

#include "question/question.h"

#include <inttypes.h>
#include <jansson.h>

/* Work is counted and not timed, so that a verdict is the same on every machine. A unit is roughly
 * a nanosecond. */
enum { QI_CHECK_BUDGET = 1000000000 };

typedef struct {
    char text[1024];
    size_t length;
} qi_claims;

/* The JSON text of a listed placement or route. */
typedef struct {
    size_t start, size, line;
} qi_listed;

typedef struct {
    qi_run *run;
    int64_t budget;   /* for each search */
    int64_t left;     /* of the search in hand; INT64_MAX outside one */
    int64_t unpolled; /* work since the run was last polled */

    const char *text; /* of the list that came before the answer */
    const qi_listed *listed;
    size_t listed_count;

    json_t *answer;
    const quti_question *question;
    bool exact;

    char words[160];
    qi_claims confirmed, unchecked;
    quti_error fault;
} qi_check;

#define QI_WRONG(check, ...) QI_INVALID(&(check)->fault, __VA_ARGS__)

/* Each takes a clause that can follow "that". */
void qi_check_confirm(qi_check *check, const char *format, ...) QI_PRINTF(2, 3);
void qi_check_leave(qi_check *check, const char *format, ...) QI_PRINTF(2, 3);

/* Starts a search. Work outside one, such as replaying a route, is done however long it takes. */
static inline void qi_check_begin(qi_check *check)
{
    check->left = check->budget;
}

/* Ends a search that has no claim of its own. */
static inline quti_status qi_check_end(qi_check *check)
{
    check->left = INT64_MAX;
    return qi_run_status(check->run);
}

/* Ends a search that gave `status`, and notes its claim as confirmed or as unchecked. A spent
 * budget is QUTI_OK from here on. */
quti_status qi_check_settle(qi_check *check, quti_status status, const char *format, ...)
    QI_PRINTF(3, 4);

static inline quti_status qi_check_spend(qi_check *check, size_t work)
{
    enum { POLL_INTERVAL = 100000 };
    check->left -= (int64_t)work;
    check->unpolled += (int64_t)work;
    if (check->unpolled >= POLL_INTERVAL) {
        check->unpolled = 0;
        if (qi_run_should_stop(check->run))
            return qi_run_failure(check->run);
    }
    return check->left < 0 ? QUTI_STOPPED : QUTI_OK;
}

/* Reads one object. Text that is not JSON halts the run as refused. */
quti_status qi_check_load(qi_check *check, const qi_listed *where, json_t **object);

/* Calls `visit` with the member `key` of each listed item, and adds the line to a fault. */
typedef quti_status (*qi_listed_fn)(void *context, const json_t *item);
quti_status qi_check_each_listed(qi_check *check, const char *key, qi_listed_fn visit,
                                 void *context);

/* Holds the number of listed items against the answer's `key`. */
quti_status qi_check_list_length(qi_check *check, const char *key, const mpz_t claimed);

/* answer.c: checks `check->answer`. If that claims nothing, `fault` says so. */
quti_status qi_verify_answer(qi_check *check, size_t line);

quti_status qi_verify_cover(qi_check *check);
quti_status qi_verify_path(qi_check *check);
quti_status qi_verify_place(qi_check *check);
quti_status qi_verify_flip(qi_check *check);
quti_status qi_verify_piece(qi_check *check);

#endif
