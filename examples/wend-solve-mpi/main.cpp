// wend-solve on many machines: rank 0 reads and prints, and every rank shares in each long proof.
#include "support/output.hpp"
#include "support/system.hpp"
#include "wend-solve/job.hpp"
#include "wend/mpi/cluster.hpp"

int main(int argc, char** argv) {
  cli::os::prepare_streams();  // Before MPI opens anything.
  wend::mpi::Cluster cluster;
  if (cluster.rank() != 0) cli::fall_silent();
  const int code = solving::run("wend-solve-mpi", argc, argv, &cluster);
  return cluster.rank() == 0 ? code : 0;
}
