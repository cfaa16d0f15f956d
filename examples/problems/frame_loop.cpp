// A game's frame loop: 200 units run errands among rooms whose doors open and shut, and the search
// for their paths gets 2 ms of each frame.
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <deque>
#include <iostream>
#include <optional>
#include <vector>
#include <wend/grid.hpp>
#include <wend/wend.hpp>

namespace grid = wend::grid;

constexpr int side = 256;
constexpr int room = 16;

struct Unit {
  grid::Cell at;
  grid::Cell goal;
  std::vector<grid::Cell> path{};
  std::size_t steps_taken = 0;
};

/// Gives the doors, which are open.
std::vector<grid::Cell> build_rooms(grid::Map& map) {
  std::vector<grid::Cell> doors;
  for (int wall = room - 1; wall < side - 1; wall += room) {
    for (int along = 0; along < side; ++along) {
      for (const grid::Cell cell : {grid::Cell{wall, along}, grid::Cell{along, wall}}) {
        along % room == room / 2 ? doors.push_back(cell) : map.block(cell);
      }
    }
  }
  return doors;
}

/// Finds paths for the units that wait, one after another.
class Planner {
 public:
  explicit Planner(const grid::Map& map) : finder_(map) { finder_.prepare(); }

  void ask(Unit& unit) { waiting_.push_back(&unit); }

  /// Gives the seconds that it took.
  double work_for(double seconds) {
    const auto began = std::chrono::steady_clock::now();
    const auto spent = [&] {
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    };
    while (!waiting_.empty() && spent() < seconds) {
      Unit& unit = *waiting_.front();
      if (!search_) search_ = finder_.start_search(unit.at, unit.goal);
      if (!search_->advance_for(seconds - spent())) break;  // It goes on in the next frame.
      const grid::Path path = search_->result();
      unit.path = path ? path.actions : path.partial;
      if (unit.path.empty()) unit.path = {unit.at};  // It is shut in, and waits a frame.
      search_.reset();
      waiting_.pop_front();
    }
    return spent();
  }

 private:
  grid::Pathfinder finder_;
  std::deque<Unit*> waiting_;
  std::optional<wend::Sliced<grid::Path>> search_;
};

int main() {
  grid::Map map(side, side);
  const std::vector<grid::Cell> doors = build_rooms(map);
  Planner planner(map);  // While the doors are open, so that its landmarks always hold.

  wend::Random random(1);
  const auto inside = [&] {
    return static_cast<int>(random.below(side / room) * room + random.below(room - 1));
  };
  std::vector<Unit> units(200);
  for (Unit& unit : units) {
    unit = {{inside(), inside()}, {inside(), inside()}};
    planner.ask(unit);
  }

  int errands = 0;
  std::vector<double> times;
  for (int frame = 0; frame < 600; ++frame) {
    const grid::Cell door = doors[random.below(static_cast<unsigned>(doors.size()))];
    if (!map.is_open(door)) {
      map.set_cost(door, 1);
    } else if (std::ranges::count(units, door, &Unit::at) == 0) {
      map.block(door);
    }

    times.push_back(planner.work_for(0.002));

    for (Unit& unit : units) {
      if (unit.path.empty()) continue;  // It waits for the planner.
      const grid::Cell next = unit.path[unit.steps_taken++];
      if (map.is_open(next)) unit.at = next;
      if (unit.at == next && unit.steps_taken < unit.path.size()) continue;
      // It has come to a shut door, or to the end of its path.
      const bool has_arrived = unit.at == unit.goal;
      errands += has_arrived ? 1 : 0;
      unit = {unit.at, has_arrived ? grid::Cell{inside(), inside()} : unit.goal};
      planner.ask(unit);
    }
  }
  std::ranges::sort(times);
  std::cout << errands << " errands in 600 frames. Searching took " << times[times.size() / 2] * 1e3
            << " ms in the median frame, and " << times.back() * 1e3 << " ms in the longest.\n";
}
