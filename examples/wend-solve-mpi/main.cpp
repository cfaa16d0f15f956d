// wend-solve on many machines: rank 0 reads and prints, and every rank shares in each long proof.
#include "support/output.hpp"
#include "support/system.hpp"
#include "wend-solve/job.hpp"
#include "wend/mpi/cluster.hpp"

int main(int argc, char** argv) {
  cli::os::prepare_streams();  // Before MPI opens anything.
  const char* const name = "wend-solve-mpi";
  cli::name_messages(name);
  wend::mpi::Cluster cluster(MPI_COMM_WORLD, cli::message);
  if (cluster.rank() != 0) cli::fall_silent();
  const int code = solving::run(name, argc, argv, &cluster);
  return cluster.rank() == 0 ? code : 0;
}
