#pragma once

namespace wend::detail {

/// A function under `template <WhenCalled = when_called>` is compiled only in a file that calls it.
/// An inline one would cost every file that includes it all the standard templates in its body.
enum class WhenCalled : bool {};
inline constexpr WhenCalled when_called{};

}  // namespace wend::detail
