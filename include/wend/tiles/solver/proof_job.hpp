// How the solver of rank 0 tells those of the other ranks what to prove, and when to stop.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "wend/strategies/proof/team.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/solver/options.hpp"

namespace wend::detail {

struct ProofJob {
  tiles::Board<> board;
  tiles::Board<> goal;
  tiles::HeuristicChoice heuristic{};
  std::optional<tiles::TableSize> tables;
  std::vector<Fact> facts;  ///< Those of rank 0's record.

  void send(Team& team) const {
    ByteWriter out;
    out.number(static_cast<Code>(board.width())).number(static_cast<Code>(board.height()));
    for (const auto* one : {&board, &goal}) {
      for (const auto tile : one->tiles()) out.number(tile);
    }
    out.number(static_cast<Code>(heuristic)).flag(tables.has_value());
    if (tables) out.number(static_cast<Code>(*tables));
    for (const Fact& fact : facts) out.text(fact.name).text(fact.value);
    send_to_followers(team, Subject::job, out.bytes());
  }

  /// Waits for the next. Nothing once rank 0 has no more.
  static std::optional<ProofJob> receive(Team& team) {
    const Message message = detail::receive(team);
    if (message.subject != Subject::job) return std::nullopt;
    ByteReader in(message.body);
    const tiles::Shape shape = checked_shape({static_cast<int>(in.number(tiles::max_side)),
                                              static_cast<int>(in.number(tiles::max_side))});
    ProofJob job;
    for (auto* one : {&job.board, &job.goal}) {
      std::vector<std::uint64_t> tiles(static_cast<std::size_t>(shape.cells()));
      for (std::uint64_t& tile : tiles) tile = in.number();
      *one = {shape, tiles};
    }
    job.heuristic = static_cast<tiles::HeuristicChoice>(in.number());
    if (in.flag()) job.tables = static_cast<tiles::TableSize>(in.number());
    while (!in.at_end()) job.facts.push_back({in.text(), in.text()});
    return job;
  }
};

inline bool is_follower(const Team* cluster) { return cluster != nullptr && cluster->rank() != 0; }

struct SendShutdown {
  void operator()(Team* team) const {
    if (team->rank() == 0) send_to_followers(*team, Subject::dismiss, {});
  }
};
/// Tells the other ranks to stop waiting for work when it is destroyed. Does not own the cluster.
using ShutdownGuard = std::unique_ptr<Team, SendShutdown>;

}  // namespace wend::detail
