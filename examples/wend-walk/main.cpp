#include "support/program.hpp"
#include "wend-walk/request.hpp"
#include "wend-walk/study.hpp"

int main(int argc, char** argv) {
  return cli::run("wend-walk", [&] {
    walk::Request request;
    walk::parse(argc, argv, request);
    return request.states || request.layers ? walk::count_states(request) : walk::study(request);
  });
}
