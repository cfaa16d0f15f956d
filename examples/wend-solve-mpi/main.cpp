// wend-solve on many machines: rank 0 reads and prints, and every rank shares in each long proof.
#include "support/output.hpp"
#include "support/system.hpp"
#include "wend-solve/job.hpp"
#include "wend/mpi/cluster.hpp"

int main(int argc, char** argv) {
  cli::os::prepare_streams();  // Before MPI opens anything.
  const char* const name = "wend-solve-mpi";
  cli::name_messages(name);
  cli::Exit outcome{};
  {
    wend::mpi::Cluster cluster(MPI_COMM_WORLD, cli::message);
    if (cluster.rank() != 0) cli::fall_silent();
    outcome = solving::run(name, argc, argv, &cluster);
    if (cluster.rank() != 0) return 0;
  }
  // Only now that the ranks have parted: a launcher kills them all when one ends by a signal.
  return cli::conclude(outcome);
}
