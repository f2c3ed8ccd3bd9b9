#pragma once

#include "core/limits.hpp"

namespace grundy::cli {

// While it lives, Ctrl-C stops the job, a plugin that crashes is named, and the limits hold even
// for code that never looks at them.
class Watchdog {
 public:
  explicit Watchdog(engine::Limits& limits);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();
};

}  // namespace grundy::cli
