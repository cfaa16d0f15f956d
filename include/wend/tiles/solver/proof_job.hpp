// How the solver of rank 0 tells those of the other ranks what to prove, and when to stop.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "wend/strategies/communicator.hpp"
#include "wend/strategies/proof/bytes.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/solver/options.hpp"

namespace wend::detail {

struct ProofJob {
  tiles::Board<> board;
  tiles::Board<> goal;
  tiles::HeuristicChoice heuristic{};
  std::optional<tiles::TableSize> tables;

  void send(Communicator& ranks) const {
    ByteWriter out;
    out.number(static_cast<std::uint64_t>(board.width()))
        .number(static_cast<std::uint64_t>(board.height()));
    for (const auto* one : {&board, &goal}) {
      for (const auto tile : one->tiles()) out.number(tile);
    }
    out.number(static_cast<std::uint64_t>(heuristic)).flag(tables.has_value());
    if (tables) out.number(static_cast<std::uint64_t>(*tables));
    send_to_followers(ranks, MessageType::job, out.bytes());
  }

  /// Waits for the next. Nothing once rank 0 has no more.
  static std::optional<ProofJob> receive(Communicator& ranks) {
    const Message message = detail::receive(ranks);
    if (message.type != MessageType::job) return std::nullopt;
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
    return job;
  }
};

inline bool is_follower(const Communicator* cluster) {
  return cluster != nullptr && cluster->rank() != 0;
}

struct SendShutdown {
  void operator()(Communicator* ranks) const {
    if (ranks->rank() == 0) send_to_followers(*ranks, MessageType::no_more_jobs, {});
  }
};
/// Tells the other ranks to stop waiting for work when it is destroyed. Does not own the cluster.
using ShutdownGuard = std::unique_ptr<Communicator, SendShutdown>;

}  // namespace wend::detail
