#include "wend-solve/job.hpp"

int main(int argc, char** argv) { return cli::conclude(solving::run("wend-solve", argc, argv)); }
