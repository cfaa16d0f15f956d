// The ways in which a `Cluster` can end. The argument names one.
#include <iostream>
#include <stdexcept>
#include <string_view>

#include "wend/mpi/cluster.hpp"

int main(int argc, char** argv) {
  const std::string_view way = argc > 1 ? argv[1] : "";
  const bool owns_mpi = way.starts_with("own-");
  if (owns_mpi) MPI_Init(nullptr, nullptr);
  try {
    wend::mpi::Cluster cluster;
    if (way.ends_with("finalize")) return MPI_Finalize();
    if (way.ends_with("all-throw") || cluster.rank() == 1) throw std::runtime_error("the cause");
    wend::detail::receive(cluster);  // Nothing is ever sent.
  } catch (const std::runtime_error& error) {
    std::cout << error.what() << '\n';
  }
  return owns_mpi ? MPI_Finalize() : 0;
}
