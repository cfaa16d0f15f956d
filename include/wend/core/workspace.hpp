// Memory that is kept between searches of any kind, so that a query allocates only its path.
//
//   wend::Workspace workspace;   // One for each thread.
//   for (int start : starts) wend::solve(workspace, problem, start, wend::AStar{heuristic});
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstdint>
#include <memory>
#include <type_traits>

#include "wend/core/pool.hpp"
#include "wend/system/error.hpp"
#include "wend/system/when_called.hpp"

namespace wend {

namespace detail {
class WorkspaceClaim;
}  // namespace detail

/// It can be moved, and may be destroyed before a paused search that uses it.
class Workspace {
 public:
  Workspace() = default;
  Workspace(Workspace&&) = default;
  Workspace& operator=(Workspace&&) = default;
  ~Workspace() = default;

  /// The memory that it keeps for the next search.
  [[nodiscard]] std::uint64_t bytes() const { return pool_ ? pool_->bytes() : 0; }
  /// Frees that memory.
  void clear() {
    if (pool_) pool_->clear();
  }

 private:
  friend detail::WorkspaceClaim;
  std::shared_ptr<detail::Pool> pool_;
};

namespace detail {

/// Tells a call that begins with a problem from one that begins with a workspace.
template <class P>
concept NoWorkspace = !std::is_same_v<std::remove_cvref_t<P>, Workspace>;

/// Keeps other searches from a workspace, which may be null, for as long as it lives.
class WorkspaceClaim {
 public:
  template <WhenCalled = when_called>
  explicit WorkspaceClaim(Workspace* workspace) {
    if (workspace == nullptr) return;
    if (!workspace->pool_) workspace->pool_ = std::make_shared<Pool>();
    if (workspace->pool_->in_use.exchange(true, std::memory_order_acquire)) {
      reject("the workspace is in use by a search that has not ended: give each its own");
    }
    pool_ = workspace->pool_;
  }
  WorkspaceClaim(const WorkspaceClaim&) = delete;
  WorkspaceClaim& operator=(const WorkspaceClaim&) = delete;
  ~WorkspaceClaim() {
    if (pool_) pool_->in_use.store(false, std::memory_order_release);
  }

  [[nodiscard]] Pool* pool() const { return pool_.get(); }

 private:
  std::shared_ptr<Pool> pool_;
};

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
