#include "request.hpp"
#include "study.hpp"
#include "support/program.hpp"

int main(int argc, char** argv) {
  return cli::run("wend-walk", [&] {
    walk::Request request;
    walk::parse(argc, argv, request);
    return request.states || request.layers ? walk::count_states(request) : walk::study(request);
  });
}
