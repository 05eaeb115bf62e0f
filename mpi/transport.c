/* JSON messages over MPI. */
#include "cluster.h"

#include "cli.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LEADER = 0, TAG = 0 };

static void send_message(int rank, json_t *message)
{
    char *text = cli_need(json_dumps(cli_need(message), JSON_COMPACT));
    MPI_Send(text, (int)strlen(text), MPI_CHAR, rank, TAG, MPI_COMM_WORLD);
    free(text);
    json_decref(message);
}

static json_t *receive_message(const MPI_Status *waiting)
{
    int size = 0;
    MPI_Get_count(waiting, MPI_CHAR, &size);
    char *text = cli_alloc((size_t)size, 1);
    MPI_Recv(text, size, MPI_CHAR, waiting->MPI_SOURCE, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    json_t *message = cli_need(json_loadb(text, (size_t)size, 0, NULL));
    free(text);
    return message;
}

json_t *cluster_call(json_t *request)
{
    send_message(LEADER, request);
    MPI_Status waiting;
    MPI_Probe(LEADER, TAG, MPI_COMM_WORLD, &waiting);
    return receive_message(&waiting);
}

json_t *cluster_poll(int *follower)
{
    int found = 0;
    MPI_Status waiting;
    /* A probe may only start to take in a message, which the next one then finds. */
    for (int attempt = 0; attempt < 2 && !found; attempt++)
        MPI_Iprobe(MPI_ANY_SOURCE, TAG, MPI_COMM_WORLD, &found, &waiting);
    if (!found)
        return NULL;
    *follower = waiting.MPI_SOURCE;
    return receive_message(&waiting);
}

void cluster_reply(int follower, json_t *reply)
{
    send_message(follower, reply);
}

void cluster_sleep(double seconds)
{
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

json_t *cluster_pack(mpz_t *values, size_t width)
{
    json_t *list = cli_need(json_array());
    for (size_t i = 0; i < width; i++) {
        char *digits = cli_alloc(mpz_sizeinbase(values[i], 10) + 2, 1);
        if (json_array_append_new(list, json_string(mpz_get_str(digits, 10, values[i]))) != 0)
            cli_out_of_memory();
        free(digits);
    }
    return list;
}

void cluster_unpack(const json_t *list, mpz_t *values, size_t width)
{
    for (size_t i = 0; i < width; i++) {
        const char *digits = json_string_value(json_array_get(list, i));
        mpz_set_str(values[i], digits ? digits : "0", 10);
    }
}

int64_t cluster_number(const json_t *message, const char *key)
{
    return json_integer_value(json_object_get(message, key));
}
