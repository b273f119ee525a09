// Under mpirun. With an argument, that rank never comes to the barrier.
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void wake(int number) {
    (void)number;
}

int main(int count, char** arguments) {
    int rank = 0;
    MPI_Init(&count, &arguments);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    signal(SIGALRM, wake);
    puts("ready"); // KNOWN
    fflush(stdout);
    while (count > 1 && rank == atoi(arguments[1]))
        pause();                 // ASTRAY
    MPI_Barrier(MPI_COMM_WORLD); // BARRIER
    return MPI_Finalize();       // END
}
