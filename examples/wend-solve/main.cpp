#include "wend-solve/job.hpp"

int main(int argc, char** argv) {
  return cli::run("wend-solve", [&] {
    solving::Request request;
    solving::parse("wend-solve", argc, argv, request);
    return solving::run_job(request);
  });
}
