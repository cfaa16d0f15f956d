// Turns one word into another, a letter at a time.
#include <iostream>
#include <string>
#include <wend/wend.hpp>

int main() {
  const auto neighbours = [](const std::string& word, auto add) {
    for (const std::string other : {"bold", "card", "cold", "cord", "corm", "ward", "warm"}) {
      int changes = 0;
      for (std::size_t i = 0; i < word.size(); ++i) changes += word[i] != other[i];
      if (changes == 1) add(other);
    }
  };
  auto ladder = wend::make_problem<std::string>(neighbours, [](auto& w) { return w == "warm"; });
  for (auto& word : wend::solve(ladder, "cold", wend::Bfs{}).actions) std::cout << word << '\n';
}
