// The processes of an MPI job, for `LongProof` and `tiles::Solver`.
//
//   wend::mpi::Cluster cluster;
//   auto result = wend::solve(problem, start, wend::LongProof{h, {.cluster = &cluster}});
#pragma once

#include <mpi.h>

#include <algorithm>
#include <cstddef>
#include <list>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "wend/core/error.hpp"
#include "wend/core/threads.hpp"
#include "wend/strategies/long_proof.hpp"

namespace wend::mpi {

/// Every rank of the communicator makes one, and destroys it, together. It starts MPI unless that
/// has been done, and then ends it too. An error within MPI, such as a lost rank, ends the job.
class Cluster final : public Communicator {
 public:
  explicit Cluster(MPI_Comm communicator = MPI_COMM_WORLD) {
    int ended = 0;
    MPI_Finalized(&ended);
    if (ended != 0) throw Error("MPI has ended, and cannot be started again; keep one Cluster");
    int started = 0;
    MPI_Initialized(&started);
    owns_mpi_ = started == 0;
    if (owns_mpi_) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &thread_level_);
    MPI_Query_thread(&thread_level_);
    // A copy keeps wend's messages apart from the caller's.
    MPI_Comm_dup(communicator, &communicator_);
    MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(communicator_, &rank_);
    MPI_Comm_size(communicator_, &size_);

    MPI_Comm host = MPI_COMM_NULL;
    MPI_Comm_split_type(communicator_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_size(host, &ranks_on_host_);
    MPI_Comm_free(&host);
  }
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster() override {
    flush();
    MPI_Comm_free(&communicator_);
    if (owns_mpi_) MPI_Finalize();
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

 private:
  struct Letter {
    std::string body;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  [[nodiscard]] int threads(int requested) const override {
    if (thread_level_ < MPI_THREAD_SERIALIZED) {
      if (requested > 1) throw Error("several threads need MPI_THREAD_SERIALIZED or more");
      return 1;
    }
    if (requested != 0) return requested;
    const int share = static_cast<int>(std::thread::hardware_concurrency()) / ranks_on_host_;
    return std::clamp(share, 1, detail::thread_count(0));
  }

  void send(int to, detail::MessageType type, std::string body) override {
    Letter& letter = outbox_.emplace_back(Letter{std::move(body)});
    MPI_Isend(letter.body.data(), static_cast<int>(letter.body.size()), MPI_BYTE, to,
              static_cast<int>(type), communicator_, &letter.request);
  }

  std::optional<detail::Message> poll() override {
    outbox_.remove_if([](Letter& letter) {
      int sent = 0;
      MPI_Test(&letter.request, &sent, MPI_STATUS_IGNORE);
      return sent != 0;
    });
    // A probe may only fetch a message that has arrived, and leave it for the next to find.
    int found = 0;
    MPI_Status status;
    for (int probe = 0; probe < 2 && found == 0; ++probe) {
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, communicator_, &found, &status);
    }
    if (found == 0) return std::nullopt;

    int bytes = 0;
    MPI_Get_count(&status, MPI_BYTE, &bytes);
    std::string body(static_cast<std::size_t>(bytes), '\0');
    MPI_Recv(body.data(), bytes, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, communicator_,
             MPI_STATUS_IGNORE);
    return detail::Message{status.MPI_SOURCE, static_cast<detail::MessageType>(status.MPI_TAG),
                           std::move(body)};
  }

  void flush() override {
    for (Letter& letter : outbox_) MPI_Wait(&letter.request, MPI_STATUS_IGNORE);
    outbox_.clear();
  }

  MPI_Comm communicator_ = MPI_COMM_NULL;
  std::list<Letter> outbox_;  // MPI reads each body in place until it is sent.
  int rank_ = 0;
  int size_ = 1;
  int ranks_on_host_ = 1;
  int thread_level_ = MPI_THREAD_SINGLE;
  bool owns_mpi_ = false;
};

}  // namespace wend::mpi
