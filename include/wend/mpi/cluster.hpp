// The processes of an MPI job, for `LongProof` and `tiles::Solver`.
//
//   wend::mpi::Cluster cluster;
//   auto result = wend::solve(problem, start, wend::LongProof{h, {.cluster = &cluster}});
#pragma once

#include "wend/system/hide_macros.inc"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "wend/strategies/long_proof.hpp"
#include "wend/system/error.hpp"
#include "wend/system/machine.hpp"
#include "wend/system/os_files.hpp"
#include "wend/system/stopwatch.hpp"
#include "wend/system/worker_group.hpp"

namespace wend::mpi {

/// Every rank of the communicator makes one, and destroys it, together. It starts MPI unless that
/// has been done, and then ends it too. An error within MPI, such as a lost rank, ends the job.
class Cluster final : public Communicator {
 public:
  /// `on_message` is told of a launch that wastes cores, and of why a rank ends the job.
  explicit Cluster(MPI_Comm communicator = MPI_COMM_WORLD,
                   std::function<void(const std::string&)> on_message = {})
      : on_message_(std::move(on_message)) {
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

    check_task_count();
    count_cores();
  }
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  /// Waits for the other ranks. If an exception has led here and they do not come, they may be
  /// waiting for this one: then the job is ended, after a while for the exception's handler.
  ~Cluster() override {
    int ended = 0;
    MPI_Finalized(&ended);
    if (ended != 0) return;
    if (!meet_others(std::uncaught_exceptions() > exceptions_at_start_)) {
      end_job_soon();
      return;
    }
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

  /// The layout of `MPI_2INT`.
  struct CoresOfRank {
    int cores = 0;
    int rank = 0;
  };

  static constexpr std::chrono::duration<double> patience{2};

  /// 0 if it is not set.
  static int number_in(const char* variable) {
    return static_cast<int>(detail::leading_number(detail::os::environment(variable)));
  }

  void tell(const std::string& message) const {
    if (on_message_) on_message_(message);
  }

  /// Tasks that the launcher did not introduce to each other each take themselves for a whole job.
  void check_task_count() const {
    int ranks = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    // Innermost first: Slurm's counts are not those of an `mpirun` inside its job.
    for (const char* variable :
         {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS", "SLURM_NTASKS"}) {
      const int tasks = number_in(variable);
      if (tasks <= 0) continue;
      if (tasks != ranks && rank_ == 0) {
        tell("the launcher has " + std::to_string(tasks) + " tasks, but MPI joins " +
             std::to_string(ranks) + ", so each may do the whole search alone; use srun " +
             "--mpi=pmix, or the mpirun of the MPI that this was built with");
      }
      return;
    }
  }

  void count_cores() {
    MPI_Comm host = MPI_COMM_NULL;
    int ranks_on_host = 1;
    MPI_Comm_split_type(communicator_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_size(host, &ranks_on_host);
    MPI_Comm_rank(host, &rank_on_host_);
    MPI_Comm_free(&host);
    const auto on_host =
        std::min<std::uint64_t>(std::thread::hardware_concurrency(),
                                detail::container_cores().value_or(detail::max_threads));
    const int allotted = number_in("SLURM_CPUS_PER_TASK");
    share_ = allotted > 0 ? allotted : std::max(static_cast<int>(on_host) / ranks_on_host, 1);

    const CoresOfRank own{detail::thread_count(0), rank_};
    MPI_Allreduce(&own, &fewest_, 1, MPI_2INT, MPI_MINLOC, communicator_);
    share_of_fewest_ = share_;
    MPI_Bcast(&share_of_fewest_, 1, MPI_INT, fewest_.rank, communicator_);
  }

  [[nodiscard]] int rank_on_host() const override { return rank_on_host_; }

  [[nodiscard]] int threads(int requested) const override {
    if (thread_level_ < MPI_THREAD_SERIALIZED) {
      if (requested > 1) throw Error("several threads need MPI_THREAD_SERIALIZED or more");
      return 1;
    }
    const int wanted = requested != 0 ? requested : share_of_fewest_;
    if (rank_ == 0 && fewest_.cores < wanted && !std::exchange(told_of_cores_, true)) {
      tell("rank " + std::to_string(fewest_.rank) + " has only " + std::to_string(fewest_.cores) +
           (fewest_.cores == 1 ? " core for " : " cores for ") +
           (requested != 0 ? "" : "its share of ") + std::to_string(wanted) +
           " threads; give mpirun --bind-to none, or srun --cpus-per-task");
    }
    return requested != 0 ? requested : std::min(share_, detail::thread_count(0));
  }

  /// False if `is_failing` and the others have not come in time.
  bool meet_others(bool is_failing) {
    MPI_Request meeting = MPI_REQUEST_NULL;
    MPI_Ibarrier(communicator_, &meeting);
    for (const detail::Stopwatch waiting;; detail::pause_after(waiting)) {
      int met = 0;
      MPI_Test(&meeting, &met, MPI_STATUS_IGNORE);
      if (met != 0) return true;
      if (is_failing && waiting.seconds() > patience.count()) return false;
    }
  }

  /// A launcher ends the job when a rank exits without `MPI_Finalize`. `MPI_Abort` would do so
  /// before the exception's handler could say what went wrong.
  void end_job_soon() {
    tell("rank " + std::to_string(rank_) + " has failed alone, and ends the job");
    std::thread([unsent = std::move(outbox_)] {
      std::this_thread::sleep_for(patience);
      static_cast<void>(std::fflush(nullptr));
      std::_Exit(2);
    }).detach();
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

  std::function<void(const std::string&)> on_message_;
  MPI_Comm communicator_ = MPI_COMM_NULL;
  std::list<Letter> outbox_;  // MPI reads each body in place until it is sent.
  int rank_ = 0;
  int size_ = 1;
  int rank_on_host_ = 0;
  int share_ = 1;  // Of the host's cores, if nothing bound this rank to fewer.
  CoresOfRank fewest_;
  int share_of_fewest_ = 1;
  mutable bool told_of_cores_ = false;
  int exceptions_at_start_ = std::uncaught_exceptions();
  int thread_level_ = MPI_THREAD_SINGLE;
  bool owns_mpi_ = false;
};

}  // namespace wend::mpi

#include "wend/system/restore_macros.inc"
