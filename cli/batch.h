/* What the batches of path and flip share. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "batch_reader.h"
#include "view.h"

/* Opens the command's batch so that reading it yields to Ctrl-C and first flushes the answers. */
quti_status cli_batch_start(cli_batch *batch, const cli_command *command, quti_error *error);

/* Prints an answer's line, and returns its exit status. */
int cli_batch_print_answer(FILE *out, const cli_command *command, const quti_question *question,
                           const quti_answer *answer);

/* If the answer was cut short, and only '?' would show it, writes why and returns true. */
bool cli_batch_explain(const cli_command *command, const quti_answer *answer, quti_error *why);

/* Prints the line that stands in a bad question's place, notes why, and returns the exit status. */
int cli_batch_print_error(const cli_command *command, quti_status status, const char *message);

#endif
