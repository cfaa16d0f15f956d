// Each rank checks a shared proof's count of nodes against a plain recursion's.
#include <iostream>
#include <string>

#include "support/proofs.hpp"
#include "wend/mpi/cluster.hpp"

int main() {
  wend::mpi::Cluster cluster(MPI_COMM_WORLD);
  const wend_test::KnownProof known;
  const auto result =
      known.confirm({.threads = 1 + (cluster.size() - cluster.rank()) % 2, .cluster = &cluster});
  std::cout << std::to_string(result.stats.generated) + " of " + std::to_string(known.generated) +
                   '\n';
  return result.optimal && result.stats.generated == known.generated ? 0 : 1;
}
