// Calls the shared library that solver.cpp makes.

#include <cstdint>
#include <iostream>

std::int64_t fewest_moves();

int main() { std::cout << fewest_moves() << " moves\n"; }
