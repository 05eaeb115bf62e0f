/* Sorting the command line into a question, settings and output, and choosing what to do. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

quti_status cli_make_settings(const cli_command *command, quti_settings **settings,
                              quti_error *error)
{
    if (quti_settings_new(settings) != QUTI_OK)
        return QI_NO_MEMORY(error);
    const char *simd = getenv("QUTI_SIMD");
    if (simd && *simd && quti_settings_set(*settings, "simd", simd, error) != QUTI_OK)
        return QI_INVALID(error, "QUTI_SIMD: %s", error->message);
    for (qi_option_id id = QI_OPT_THREADS; id <= QI_OPT_SHARD; id++) {
        const char *value = command->usage.value[id];
        const char *name = qi_option_at(id)->name + strlen("--");
        quti_status status = value ? quti_settings_set(*settings, name, value, error) : QUTI_OK;
        if (status != QUTI_OK)
            return QI_FAIL(error, status, "--%s", error->message);
    }
    return QUTI_OK;
}

quti_status cli_parse_with(const cli_command *command, const char *option, const char *argument,
                           quti_question **question, quti_error *error)
{
    const char **words = cli_alloc(command->word_count + 2, sizeof *words);
    size_t count = 0;
    if (option)
        words[count++] = option;
    memcpy(words + count, command->words, command->word_count * sizeof *words);
    count += command->word_count;
    if (argument)
        words[count++] = argument;
    quti_status status = quti_question_parse(words, count, question, error);
    free(words);
    return status;
}

/* Appends either the question's options or the arguments. */
static void gather(cli_command *command, qi_words words, bool arguments)
{
    qi_option_id id = QI_ARGUMENT;
    const char *value = NULL;
    while (qi_words_next(&words, &id, &value, NULL) == QUTI_OK && value) {
        if (arguments ? id != QI_ARGUMENT : id >= QI_FIRST_OUTPUT)
            continue;
        if (!arguments)
            command->words[command->word_count++] = qi_option_at(id)->name;
        if (arguments || qi_option_at(id)->value)
            command->words[command->word_count++] = value;
    }
}

static quti_status prepare(cli_command *command, qi_words words, quti_error *error)
{
    const qi_usage *usage = &command->usage;
    if (usage->verb == QI_VERBS)
        return QI_INVALID(error, "give a verb: cover, path, place, flip, piece or verify; "
                                 "'quti --help' has examples");
    QI_TRY(QI_EXCLUDE(usage, error, QI_OPT_QUIET, QI_OPT_JSON));
    QI_TRY(QI_EXCLUDE(usage, error, QI_OPT_BATCH, QI_OPT_SVG, QI_OPT_CHECKPOINT, QI_OPT_TABLE,
                      QI_OPT_LIST, QI_OPT_WITHIN, QI_OPT_DIAMETER));
    QI_TRY(QI_EXCLUDE(usage, error, QI_OPT_TABLE, QI_OPT_NUMBERING));
    QI_TRY(QI_EXCLUDE(usage, error, QI_OPT_SHARD, QI_OPT_SVG));
    int numbering = CLI_LIFTED;
    if (usage->value[QI_OPT_NUMBERING])
        QI_TRY(
            qi_option_choose(QI_OPT_NUMBERING, usage->value[QI_OPT_NUMBERING], &numbering, error));
    command->numbering = (cli_numbering)numbering;
    command->words = cli_alloc(2 * words.left + 1, sizeof *command->words);
    gather(command, words, false);
    command->words[command->word_count++] = "--";
    command->arguments = command->words + command->word_count + 1;
    gather(command, words, true);
    return cli_make_settings(command, &command->settings, error);
}

static quti_status print_completions(const char *shell, quti_error *error)
{
    int choice = 0;
    QI_TRY(qi_option_choose(QI_OPT_COMPLETIONS, shell, &choice, error));
    if (choice == 0)
        cli_print_bash_completions();
    else
        cli_print_zsh_completions();
    return QUTI_OK;
}

static int dispatch(const cli_command *command)
{
    if (command->usage.verb == QI_VERIFY)
        return cli_verify(command);
    if (!command->usage.value[QI_OPT_BATCH])
        return cli_ask(command);
    return command->usage.verb == QI_PATH ? cli_batch_path(command) : cli_batch_flip(command);
}

/* Looks at the raw words, so that even a fault in them is reported in the format asked for. */
static cli_format choose_format(qi_words words)
{
    cli_format format = CLI_TEXT;
    while (words.left) {
        qi_option_id id = QI_ARGUMENT;
        const char *value = NULL;
        if (qi_words_next(&words, &id, &value, NULL) != QUTI_OK)
            continue;
        if (id == QI_OPT_JSON || (id == QI_OPT_QUIET && format == CLI_TEXT))
            format = id == QI_OPT_JSON ? CLI_JSON : CLI_QUIET;
    }
    return format;
}

int cli_main(int argc, char **argv, void (*join)(quti_settings *settings, void *context),
             void *context)
{
    const qi_words words = {.words = (const char *const *)argv + 1,
                            .left = argc > 0 ? (size_t)argc - 1 : 0};
    cli_command command = {.format = choose_format(words), .clustered = join != NULL};
    const char *const *given = command.usage.value;
    cli_catch_signals();
    quti_error error;
    int exit_status = CLI_ANSWERED;
    quti_status status = qi_usage_parse(words, &command.usage, &error);
    if (status == QUTI_OK && given[QI_OPT_HELP]) {
        cli_print_help(command.usage.verb);
    } else if (status == QUTI_OK && given[QI_OPT_VERSION]) {
        printf("quti %s\n", quti_version());
    } else if (status == QUTI_OK && given[QI_OPT_COMPLETIONS]) {
        status = print_completions(given[QI_OPT_COMPLETIONS], &error);
    } else if (status == QUTI_OK && (status = prepare(&command, words, &error)) == QUTI_OK) {
        if (join)
            join(command.settings, context);
        exit_status = dispatch(&command);
    }
    if (status != QUTI_OK)
        exit_status = cli_fail(&command, status, error.message);
    quti_settings_free(command.settings);
    free(command.words);
    return cli_finish(exit_status);
}
