// The README's first example without wend: the baseline of compile_time.sh.
#include <iostream>
#include <queue>
#include <unordered_map>

int main() {
  std::queue<int> open;
  std::unordered_map<int, int> parents{{1, 1}};
  for (open.push(1); open.front() != 100; open.pop()) {
    const int n = open.front();
    for (const int child : {n + 1, n * 2}) {
      if (parents.emplace(child, n).second) open.push(child);
    }
  }
  int actions = 0;
  for (int n = 100; n != 1; n = parents[n]) ++actions;
  std::cout << "solved in " << actions << " actions\n";
}
