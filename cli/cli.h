/* The command: what its parts share. It uses the library through its public headers alone. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "text/options.h"

#include <quti/quti.h>
#include <stdio.h>

enum {
    CLI_ANSWERED = 0,
    CLI_WRONG = 1,
    CLI_BAD_INPUT = 2,
    CLI_BOUNDED = 3,
    CLI_FAILED = 4,
    CLI_INTERRUPTED = 130
};

typedef enum { CLI_TEXT, CLI_QUIET, CLI_JSON } cli_format;
typedef enum { CLI_LIFTED, CLI_INDEX, CLI_BOTTOM } cli_numbering;

typedef struct {
    qi_usage usage;
    cli_format format;
    cli_numbering numbering;
    quti_settings *settings;
    bool clustered; /* other processes share its work, so it asks one question at a time */

    /* The question's words: its options, "--", the verb, and then the arguments. */
    const char **words;
    size_t word_count;
    const char **arguments; /* usage.arguments of them */
} cli_command;

/* command.c */

/* Runs the command and returns its exit status. `join`, if not NULL, attaches a cluster. */
int cli_main(int argc, char **argv, void (*join)(quti_settings *settings, void *context),
             void *context);

/* New settings with the command's resources. Free them even after a failure. */
quti_status cli_make_settings(const cli_command *command, quti_settings **settings,
                              quti_error *error);

/* Parses the command's question with one more option or argument; either may be NULL. */
quti_status cli_parse_with(const cli_command *command, const char *option, const char *argument,
                           quti_question **question, quti_error *error);

/* Each does one kind of command and returns its exit status. */
int cli_ask(const cli_command *command);
int cli_batch_path(const cli_command *command);
int cli_batch_flip(const cli_command *command);
int cli_verify(const cli_command *command);

/* help.c, completions.c */

void cli_print_help(qi_verb verb); /* QI_VERBS for the overview */
const char *cli_verb_summary(qi_verb verb);
void cli_print_bash_completions(void);
void cli_print_zsh_completions(void);

/* status.c */

/* Seconds on a clock that never goes back. A signal handler may call it. */
double cli_clock(void);

void cli_catch_signals(void);
bool cli_interrupted(void);

/* While this is on, Ctrl-C ends the process rather than the work. */
void cli_exit_on_interrupt(bool at_once);

/* Whether standard output has failed or lost its reader, so that more work is of no use. */
bool cli_output_closed(void);

/* A before_read for qi_lines that needs no context. It flushes the output, since a program may be
 * waiting for that, and gives up on Ctrl-C or once the output is closed. */
bool cli_wait_for_input(void *context, int file);

/* Of two exit statuses, the one that a run with both gives. */
int cli_worse(int a, int b);

int cli_exit_status(quti_status status);
int cli_answer_status(const quti_answer *answer);

/* Writes "quti: " and a line to standard error. */
void cli_note(const char *format, ...) QI_PRINTF(1, 2);

/* Notes the message, and with --json also prints it as an answer. Returns the exit status. */
int cli_fail(const cli_command *command, quti_status status, const char *message);

void cli_print_json_error(FILE *out, const char *message);

/* Flushes standard output, and returns the final exit status. */
int cli_finish(int status);

/* These end the process with CLI_FAILED if there is no memory. */
_Noreturn void cli_out_of_memory(void);
__attribute__((returns_nonnull)) void *cli_need(void *memory);
__attribute__((returns_nonnull)) void *cli_alloc(size_t count, size_t size);

/* progress.c */

/* A quti_progress_fn that needs no context. It stops the work on Ctrl-C, and after a second shows
 * progress if standard error is a terminal. */
int cli_progress(void *context, const quti_progress *progress);

/* Shows how many lines of a batch are answered, in the same way. */
void cli_progress_batch(size_t answered);

/* Removes the progress line, before anything else is printed. */
void cli_progress_clear(void);

#endif
