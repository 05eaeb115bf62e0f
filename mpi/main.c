#include "cluster.h"

#include "cli.h"

#include <mpi.h>

int main(int argc, char **argv)
{
    int level = MPI_THREAD_SINGLE;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &level);
    int rank = 0;
    int ranks = 1;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int status = CLI_FAILED;
    if (level >= MPI_THREAD_SERIALIZED)
        status = rank == 0 ? cluster_lead(argc, argv, ranks - 1) : cluster_follow();
    else if (rank == 0)
        cli_note("this MPI library cannot be called from threads");
    MPI_Finalize();
    return status;
}
