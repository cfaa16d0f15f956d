// A run with all that it points to, so that it can be paused between calls.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/revision.hpp"
#include "wend/core/search.hpp"
#include "wend/core/starts.hpp"
#include "wend/core/workspace.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

/// A job that is done in slices, and gives an `Answer` at any time.
template <class Answer>
class Slices {
 public:
  Slices() = default;
  Slices(const Slices&) = delete;
  Slices& operator=(const Slices&) = delete;
  virtual ~Slices() = default;

  virtual void advance(std::uint64_t expansions, std::optional<double> seconds) = 0;
  [[nodiscard]] virtual bool done() const = 0;
  [[nodiscard]] virtual Answer result() const = 0;
};

/// `Job` has `is_settled_at_once(search)`; `begin(search)`, which makes the run; `answer(search,
/// run, ending)`, where the run may be null; and `answer_so_far(search, run)`, which is given a
/// copy of the search that has stopped as `unfinished`. `HeldProblem` and `HeldObserver` are
/// references, or values to own.
template <class Answer, class HeldProblem, class Job, class HeldObserver>
class SlicesOf final : public Slices<Answer> {
  using P = std::remove_cvref_t<HeldProblem>;
  using Search = wend::Search<P, std::remove_reference_t<HeldObserver>>;

 public:
  SlicesOf(Workspace* workspace, HeldProblem&& problem, const Starts<P>& starts, Job job,
           Limits limits, HeldObserver&& observer)
      : claim_(std::in_place, workspace),
        problem_(std::forward<HeldProblem>(problem)),
        starts_(starts.states().begin(), starts.states().end()),
        start_costs_(starts.costs().begin(), starts.costs().end()),
        job_(std::move(job)),
        observer_(std::forward<HeldObserver>(observer)),
        search_(problem_, starts_, std::move(limits), observer_) {
    search_.use_pool(claim_->pool());
    search_.set_start_costs(start_costs_);
    if (job_.is_settled_at_once(search_)) end(Status::unsolvable);
  }

  void advance(std::uint64_t expansions, std::optional<double> seconds) override {
    if (done()) return;
    search_.resume_at(seconds_);
    if (has_changed()) {
      search_.give_up_changed();
      return end(Status::gave_up);
    }
    std::optional<Status> ending;
    WEND_DETAIL_TRY {
      run_work(search_, [&] { ending = run_slice(expansions, seconds); });
      if (ending || search_.stopped_by()) return end(ending.value_or(Status::gave_up));
    } WEND_DETAIL_CATCH(...) {
      search_.stop(Status::cancelled);  // Half an expansion is lost, so going on could be wrong.
      running_.reset();
      end(Status::gave_up);
      rethrow();
    }
    seconds_ = search_.seconds();
    if constexpr (!Revised<P>) search_.doubt_problem();
  }

  [[nodiscard]] bool done() const override { return final_.has_value(); }

  [[nodiscard]] Answer result() const override {
    if (final_) return *final_;
    Search stopped = search_;
    stopped.use_pool(nullptr);
    stopped.resume_at(seconds_);
    has_changed() ? stopped.give_up_changed() : stopped.stop(Status::unfinished);
    return job_.answer_so_far(stopped, running_ ? &running_->run : nullptr);
  }

 private:
  /// Lets a run, which cannot move, be made in place.
  struct Running {
    Running(Search& search, const Job& job) : run(job.begin(search)) {}
    decltype(std::declval<const Job&>().begin(std::declval<Search&>())) run;
  };

  [[nodiscard]] bool has_changed() const {
    return running_ && ProblemVersion(problem_) != version_;
  }

  std::optional<Status> run_slice(std::uint64_t expansions, std::optional<double> seconds) {
    if (!running_) {
      version_ = ProblemVersion(problem_);
      running_.emplace(search_, job_);
    }
    if (expansions == 0) return std::nullopt;
    if (seconds) search_.pause_at(seconds_ + *seconds);
    const std::uint64_t until = saturating_add(search_.stats().expanded, expansions);
    return advance_run(search_, running_->run, [&] {
      return (search_.stats().expanded >= until || search_.should_pause()) && !search_.stopped_by();
    });
  }

  /// Gives the workspace back too.
  void end(Status ending) {
    final_.emplace(job_.answer(search_, running_ ? &running_->run : nullptr, ending));
    running_.reset();
    claim_.reset();
  }

  std::optional<WorkspaceClaim> claim_;
  HeldProblem problem_;
  std::vector<typename P::State> starts_;
  std::vector<typename P::Cost> start_costs_;
  Job job_;
  HeldObserver observer_;
  Search search_;
  std::optional<Running> running_;
  std::optional<Answer> final_;
  ProblemVersion version_;
  double seconds_ = 0;  // Spent in slices.
};

}  // namespace wend::detail

namespace wend {

/// Made by `start_search` or `start_distances`. It can be moved, and its memory is freed when it
/// ends.
template <class Answer>
class Sliced {
 public:
  explicit Sliced(std::unique_ptr<detail::Slices<Answer>> slices) : slices_(std::move(slices)) {}

  /// Expands at most so many states. True once it has ended.
  bool advance(std::uint64_t expansions) {
    slices_->advance(expansions, std::nullopt);
    return done();
  }
  /// Works for about so long, and makes some progress however short that is.
  bool advance_for(double seconds) {
    slices_->advance(std::numeric_limits<std::uint64_t>::max(), seconds);
    return done();
  }
  [[nodiscard]] bool done() const { return slices_->done(); }
  /// Until the end it is `unfinished`, with what is known so far.
  [[nodiscard]] Answer result() const { return slices_->result(); }

 private:
  std::unique_ptr<detail::Slices<Answer>> slices_;
};

}  // namespace wend
