/* path --batch. The first question prepares a solver, which answers the rest. */
#include "batch.h"

#include "text/number.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_DIGITS = 18, REPORT_INTERVAL = 1 << 14 };

typedef struct {
    const cli_command *command;
    cli_batch batch;
    quti_question *first;
    quti_path_solver *solver;
    bool wants_moves, to_terminal;
    int exit_status;
} session;

/* Reads the commonest lines, "1 2 3 4", "1,2 3,4" and "1,2,3,4", at the speed that a million of
 * them need. The library reads every other, and all that are wrong. */
static bool read_plain(const char *text, int64_t values[4])
{
    char after[4];
    for (int i = 0; i < 4; i++, text++) {
        bool negative = *text == '-';
        const char *digits = text + negative;
        uint64_t value = 0;
        for (text = digits; qi_is_digit(*text); text++)
            value = value * 10 + (uint64_t)(*text - '0');
        after[i] = *text;
        bool parted = *text == ' ' || *text == ',' || *text == '\t';
        if (text == digits || text - digits > MOST_DIGITS ||
            (*digits == '0' && text > digits + 1) || (i < 3 ? !parted : *text != '\0'))
            return false;
        values[i] = (int64_t)value * (1 - 2 * negative);
    }
    return after[0] == after[2];
}

static void note_bounded(const session *s, quti_error *why)
{
    cli_batch_locate(&s->batch, s->batch.lines.number, why);
    cli_note("%s", why->message);
}

static quti_status answer_plain(session *s, const int64_t v[4], quti_error *error)
{
    char moves[QUTI_MOVES_SIZE];
    quti_status status = quti_path_solver_moves(s->solver, v[0], v[1], v[2], v[3], moves, error);
    if (status == QUTI_STOPPED) {
        s->exit_status = cli_worse(s->exit_status, cli_exit_status(status));
        puts("?");
        note_bounded(s, error);
        return QUTI_OK;
    }
    QI_TRY(status);
    for (const char *digit = moves; *digit; digit++)
        putchar_unlocked(*digit); /* the solver's threads have ended */
    putchar_unlocked('\n');
    return QUTI_OK;
}

static quti_status start_solver(session *s, const char *text, quti_error *error)
{
    quti_question_free(s->first);
    QI_TRY(cli_parse_with(s->command, NULL, text, &s->first, error));
    if (!quti_question_get(s->first, "to", NULL, 0))
        return QI_INVALID(error, "'%.60s' is not two squares, FROM and TO", text);
    return quti_path_solver_new(s->first, s->command->settings, &s->solver, error);
}

static quti_status answer_line(session *s, const char *text, quti_error *error)
{
    if (!s->solver)
        QI_TRY(start_solver(s, text, error));
    if (s->to_terminal)
        cli_progress_clear();
    int64_t values[4];
    if (s->wants_moves && read_plain(text, values))
        return answer_plain(s, values, error);
    quti_answer *answer = NULL;
    QI_TRY(quti_path_solver_ask(s->solver, text, &answer, error));
    s->exit_status =
        cli_worse(s->exit_status, cli_batch_print_answer(stdout, s->command, s->first, answer));
    if (cli_batch_explain(s->command, answer, error))
        note_bounded(s, error);
    quti_answer_free(answer);
    return QUTI_OK;
}

/* Tells a fault in the command, which no line can mend, from a fault in a line. A board may refuse
 * any one square, so the last try asks what needs none. */
static quti_status check_command(const cli_command *command, quti_error *error)
{
    quti_question *question = NULL;
    quti_status status = cli_parse_with(command, NULL, "0,0 0,0", &question, error);
    if (status != QUTI_OK) {
        cli_command bare = *command;
        const char **words = bare.words = cli_alloc(command->word_count, sizeof *words);
        for (size_t i = 0; i < command->word_count; i++)
            words[i] = cli_is(command->words[i], "--ways") ? "--diameter" : command->words[i];
        status = cli_parse_with(&bare, "--diameter", NULL, &question, error);
        free(words);
    }
    if (status == QUTI_OK && quti_question_get(question, "series", NULL, 0))
        status = QI_INVALID(error, "--batch cannot be used with --board A..B");
    quti_question_free(question);
    return status;
}

static quti_status answer_all(session *s, quti_error *error)
{
    bool checked = false;
    while (!cli_interrupted()) {
        const char *text = NULL;
        quti_status status = cli_batch_next(&s->batch, &text, error);
        if (status == QUTI_OK && text && (status = answer_line(s, text, error)) != QUTI_OK)
            cli_batch_locate(&s->batch, s->batch.lines.number, error);
        /* Not before: a --walls pipe can be read only once. */
        if (!s->solver && !checked) {
            quti_error fault;
            quti_status usage = check_command(s->command, &fault);
            if (usage != QUTI_OK)
                return QI_FAIL(error, usage, "%s", fault.message);
            checked = true;
        }
        if (status != QUTI_OK)
            s->exit_status = cli_worse(s->exit_status,
                                       cli_batch_print_error(s->command, status, error->message));
        else if (!text)
            break;
        if (s->batch.questions % REPORT_INTERVAL == 0)
            cli_progress_batch(s->batch.questions);
    }
    return QUTI_OK;
}

static int on_progress(void *context, const quti_progress *progress)
{
    (void)progress;
    cli_progress_batch(((const session *)context)->batch.questions - 1);
    return cli_interrupted();
}

int cli_batch_path(const cli_command *command)
{
    session s = {.command = command,
                 .wants_moves = command->format != CLI_JSON && !command->usage.value[QI_OPT_WAYS],
                 .to_terminal = isatty(STDOUT_FILENO)};
    quti_settings_on_progress(command->settings, on_progress, &s);
    quti_error error;
    quti_status status = cli_batch_start(&s.batch, command, &error);
    if (status == QUTI_OK)
        status = answer_all(&s, &error);
    if (status != QUTI_OK)
        s.exit_status = cli_fail(command, status, error.message);
    quti_path_solver_free(s.solver);
    quti_question_free(s.first);
    cli_batch_close(&s.batch);
    return cli_interrupted() ? CLI_INTERRUPTED : s.exit_status;
}
