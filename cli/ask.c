/* Asking one question, or one for each board of a series. */
#include "view.h"

#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

static const double patience = 0.5; /* seconds after which the reading is printed without waiting */

/* The reading is held back at first, so that a refused question prints nothing but its error. */
typedef struct {
    cli_view view;
    pthread_mutex_t lock;
    bool owes_reading, lists, to_terminal;
} session;

static void print_reading(session *s)
{
    pthread_mutex_lock(&s->lock);
    if (s->owes_reading)
        cli_print_reading(&s->view);
    s->owes_reading = false;
    pthread_mutex_unlock(&s->lock);
}

static int on_item(void *context, const char *text, size_t size)
{
    session *s = context;
    print_reading(s);
    if (s->to_terminal)
        cli_progress_clear();
    fwrite(text, 1, size, stdout);
    putchar('\n');
    return ferror(stdout) || cli_interrupted();
}

static int on_progress(void *context, const quti_progress *progress)
{
    session *s = context;
    if (progress->seconds > patience)
        print_reading(s);
    fflush(stdout);
    return cli_progress(NULL, progress) || (s->lists && cli_output_closed());
}

static void print_member(cli_view *view, int64_t side)
{
    if (view->command->format == CLI_QUIET)
        printf("%" PRId64 " %s\n", side, cli_bare_number(view));
    else if (cli_number_field(view))
        printf("%" PRId64 "x%" PRId64 ": %s\n", side, side, cli_headline(view));
    else {
        printf("%" PRId64 "x%" PRId64 ": ", side, side);
        cli_print_text(view);
        putchar('\n');
    }
}

/* `side` is 0 unless the question is a member of a series. */
static quti_status answer(session *s, const quti_question *question, int64_t side, int *exit_status,
                          quti_error *error)
{
    const cli_command *command = s->view.command;
    quti_answer *made = NULL;
    QI_TRY(quti_solve(question, command->settings, &made, error));
    cli_view view = {.command = command, .question = question, .answer = made};
    *exit_status = cli_worse(*exit_status, cli_answer_status(made));
    cli_progress_clear();
    print_reading(s);
    if (command->format == CLI_JSON)
        cli_print_json(stdout, made);
    else if (side)
        print_member(&view, side);
    else if (command->format == CLI_QUIET)
        cli_print_quiet(&view);
    else
        cli_print_text(&view);
    if (command->format == CLI_QUIET && cli_answer_status(made) != CLI_ANSWERED)
        cli_note("%s", cli_headline(&view));
    const char *picture = command->usage.value[QI_OPT_SVG];
    if (picture)
        *exit_status = cli_worse(*exit_status, cli_write_svg(&view, picture));
    cli_view_clear(&view);
    quti_answer_free(made);
    return QUTI_OK;
}

static int answer_series(session *s)
{
    cli_view *view = &s->view;
    const cli_command *command = view->command;
    int exit_status = CLI_ANSWERED;
    int64_t last = (int64_t)cli_number(cli_asked(view, "series.1"));
    for (int64_t side = (int64_t)cli_number(cli_asked(view, "series.0")); side <= last; side++) {
        quti_question *member = NULL;
        quti_error error;
        quti_status status = quti_question_member(view->question, side, &member, &error);
        if (status == QUTI_OK)
            status = answer(s, member, side, &exit_status, &error);
        quti_question_free(member);
        if (status != QUTI_OK) {
            qi_error_set(&error, "on %" PRId64 "x%" PRId64 ": %s", side, side, error.message);
            exit_status = cli_worse(exit_status, cli_fail(command, status, error.message));
        }
        fflush(stdout);
        if (side < last && cli_interrupted())
            return CLI_INTERRUPTED;
        if (cli_output_closed())
            break;
    }
    return exit_status;
}

static quti_status check_output(cli_view *view, bool is_series, quti_error *error)
{
    static const qi_option_id for_one[] = {QI_OPT_SVG, QI_OPT_CHECKPOINT, QI_OPT_SHARD};
    for (size_t i = 0; is_series && i < QI_COUNT(for_one); i++)
        if (cli_has_option(view, for_one[i]))
            return QI_INVALID(error,
                              "%s cannot be used with --board A..B, which asks several questions",
                              qi_option_at(for_one[i])->name);
    if (is_series && view->command->format == CLI_QUIET && !cli_number_field(view))
        return QI_INVALID(error, "--quiet with --board A..B prints one number a board, and this "
                                 "answer is more than that; use --json");
    if (cli_has_option(view, QI_OPT_SVG) && cli_has_goal(view, "names"))
        return QI_INVALID(error, "--svg needs a piece to draw");
    return QUTI_OK;
}

int cli_ask(const cli_command *command)
{
    quti_question *question = NULL;
    quti_error error;
    cli_exit_on_interrupt(true); /* --walls may wait for input */
    quti_status status = cli_parse_with(command, NULL, NULL, &question, &error);
    cli_exit_on_interrupt(false);
    session s = {.view = {.command = command, .question = question},
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .owes_reading = command->format == CLI_TEXT,
                 .lists = command->usage.value[QI_OPT_LIST],
                 .to_terminal = isatty(STDOUT_FILENO)};
    quti_settings_on_progress(command->settings, on_progress, &s);
    quti_settings_on_item(command->settings,
                          command->format == CLI_JSON ? QUTI_ITEM_JSON : QUTI_ITEM_TEXT, on_item,
                          &s);
    bool is_series = *cli_asked(&s.view, "series.0");
    int exit_status = CLI_ANSWERED;
    if (status == QUTI_OK)
        status = check_output(&s.view, is_series, &error);
    if (status == QUTI_OK && is_series)
        exit_status = answer_series(&s);
    else if (status == QUTI_OK)
        status = answer(&s, question, 0, &exit_status, &error);
    if (status != QUTI_OK)
        exit_status = cli_fail(command, status, error.message);
    cli_view_clear(&s.view);
    quti_question_free(question);
    return exit_status;
}
