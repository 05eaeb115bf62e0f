/* Exit statuses, messages and signals. */
#include "cli.h"

#include <errno.h>
#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static atomic_bool interrupted, has_nothing_to_say;
static _Atomic long long interrupted_at; /* in milliseconds */

double cli_clock(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* A second Ctrl-C ends a command that is stuck, as on a pipe that nobody reads. Some programs send
 * the signal twice at once, which does not count. */
static void on_interrupt(int number)
{
    (void)number;
    long long now = (long long)(cli_clock() * 1000);
    if (has_nothing_to_say || (interrupted && now - interrupted_at > 300))
        _exit(CLI_INTERRUPTED);
    interrupted_at = now;
    interrupted = true;
}

void cli_exit_on_interrupt(bool at_once)
{
    has_nothing_to_say = at_once;
}

/* A closed pipe and a file past its size limit become write errors, which have exit statuses. */
void cli_catch_signals(void)
{
    const struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool cli_interrupted(void)
{
    return interrupted;
}

static bool has_lost_reader(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP);
}

bool cli_output_closed(void)
{
    return ferror(stdout) || has_lost_reader();
}

bool cli_wait_for_input(void *context, int file)
{
    enum { WAIT_MS = 50 };
    (void)context;
    struct pollfd input = {.fd = file, .events = POLLIN};
    fflush(stdout);
    while (!cli_interrupted() && !cli_output_closed())
        if (poll(&input, 1, WAIT_MS) > 0)
            return true;
    return false;
}

int cli_worse(int a, int b)
{
    static const int worst_first[] = {CLI_INTERRUPTED, CLI_FAILED, CLI_BAD_INPUT, CLI_WRONG,
                                      CLI_BOUNDED};
    for (size_t i = 0; i < QI_COUNT(worst_first); i++)
        if (a == worst_first[i] || b == worst_first[i])
            return worst_first[i];
    return CLI_ANSWERED;
}

int cli_exit_status(quti_status status)
{
    switch (status) {
    case QUTI_OK:
        return CLI_ANSWERED;
    case QUTI_INVALID:
        return CLI_BAD_INPUT;
    case QUTI_STOPPED:
        return interrupted ? CLI_INTERRUPTED : CLI_BOUNDED;
    default:
        return CLI_FAILED;
    }
}

int cli_answer_status(const quti_answer *answer)
{
    char reason[16];
    if (quti_answer_is_exact(answer) || !quti_answer_get(answer, "reason", reason, sizeof reason) ||
        strcmp(reason, "quick") == 0 || strcmp(reason, "shard") == 0)
        return CLI_ANSWERED;
    if (strcmp(reason, "interrupted") == 0 && !interrupted)
        return CLI_ANSWERED; /* the output closed, which cli_finish judges */
    return cli_exit_status(QUTI_STOPPED);
}

void cli_note(const char *format, ...)
{
    quti_error note;
    va_list arguments;
    va_start(arguments, format);
    qi_error_set_list(&note, format, arguments);
    va_end(arguments);
    cli_progress_clear();
    fflush(stdout);
    fprintf(stderr, "quti: %s\n", note.message);
}

void cli_print_json_error(FILE *out, const char *message)
{
    json_t *answer =
        cli_need(json_pack("{s:i,s:s,s:s}", "schema", 1, "status", "error", "message", message));
    json_dumpf(answer, out, JSON_COMPACT);
    json_decref(answer);
    fputc('\n', out);
}

int cli_fail(const cli_command *command, quti_status status, const char *message)
{
    cli_note("%s", message);
    if (command->format == CLI_JSON)
        cli_print_json_error(stdout, message);
    return cli_exit_status(status);
}

int cli_finish(int status)
{
    cli_progress_clear();
    errno = 0;
    if ((fflush(stdout) != 0 || ferror(stdout)) && !has_lost_reader()) {
        cli_note("cannot write the output%s%s", errno ? ": " : "", errno ? strerror(errno) : "");
        return cli_worse(status, CLI_FAILED);
    }
    return status;
}

void cli_out_of_memory(void)
{
    cli_note("out of memory");
    _exit(CLI_FAILED);
}

void *cli_need(void *memory)
{
    if (!memory)
        cli_out_of_memory();
    return memory;
}

void *cli_alloc(size_t count, size_t size)
{
    return cli_need(calloc(count ? count : 1, size));
}
