#pragma once

namespace wend::detail {

template <class Signature>
class FunctionRef;

/// A parameter that takes any function object, so that its user is compiled once for all of them.
/// As C++26's `std::function_ref`, it owns nothing.
template <class... Args>
class FunctionRef<void(Args...)> {
 public:
  template <class Function>
  FunctionRef(const Function& function)
      : function_(&function), call_([](const void* erased, Args... args) {
          (*static_cast<const Function*>(erased))(args...);
        }) {}

  void operator()(Args... args) const { call_(function_, args...); }

 private:
  const void* function_;
  void (*call_)(const void*, Args...);
};

}  // namespace wend::detail
