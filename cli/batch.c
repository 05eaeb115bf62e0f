#include "batch.h"

static bool wait_for_input(void *context, int file)
{
    if (cli_wait_for_input(NULL, file))
        return true;
    cli_batch *batch = context;
    batch->announced = batch->length = -1; /* the rest was not read, so they cannot be judged */
    return false;
}

quti_status cli_batch_start(cli_batch *batch, const cli_command *command, quti_error *error)
{
    const qi_usage *usage = &command->usage;
    QI_TRY(cli_batch_open(batch, usage->verb, usage->value[QI_OPT_BATCH], cli_note, error));
    batch->lines.before_read = wait_for_input;
    batch->lines.context = batch;
    if (usage->verb == QI_FLIP && usage->arguments)
        return QI_INVALID(error, "--batch reads the stacks from its file, but '%.60s' is given too",
                          command->arguments[0]);
    if (usage->verb == QI_PATH && usage->arguments != 1)
        return QI_INVALID(error,
                          "--batch takes the piece alone, and reads FROM and TO from its file");
    return QUTI_OK;
}

int cli_batch_print_answer(FILE *out, const cli_command *command, const quti_question *question,
                           const quti_answer *answer)
{
    if (command->format == CLI_JSON) {
        cli_print_json(out, answer);
        return cli_answer_status(answer);
    }
    cli_view view = {.command = command, .question = question, .answer = answer};
    fputs(cli_bare_number(&view), out);
    if (command->usage.verb == QI_FLIP && command->format == CLI_TEXT) {
        fputs(": ", out);
        cli_print_flips(out, &view, SIZE_MAX);
    }
    fputc('\n', out);
    cli_view_clear(&view);
    return cli_answer_status(answer);
}

bool cli_batch_explain(const cli_command *command, const quti_answer *answer, quti_error *why)
{
    if (command->format == CLI_JSON || cli_answer_status(answer) == CLI_ANSWERED)
        return false;
    cli_view view = {.command = command, .answer = answer};
    qi_error_set(why, "%s", cli_headline(&view));
    cli_view_clear(&view);
    return true;
}

int cli_batch_print_error(const cli_command *command, quti_status status, const char *message)
{
    if (command->format != CLI_JSON)
        puts("error");
    return cli_fail(command, status, message);
}
