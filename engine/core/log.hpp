// The engine's log, through spdlog. It is silent until the program asks for it.
#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

namespace grundy::engine {

bool log_enabled();
void log_line(const std::string& line);
void log_to_stderr();

template <class... Values>
void log(fmt::format_string<Values...> pattern, Values&&... values) {
  if (log_enabled()) log_line(fmt::format(pattern, std::forward<Values>(values)...));
}

}  // namespace grundy::engine
