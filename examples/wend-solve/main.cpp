#include "wend-solve/job.hpp"

int main(int argc, char** argv) { return solving::run("wend-solve", argc, argv); }
