#pragma once

#include <grundy/integer.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/limits.hpp"

namespace grundy::cli {

struct Flag {
  std::string_view name;
  std::string_view value{};  // What its value is called; empty for a switch.
  std::string_view help{};
  bool common = false;  // Every command takes it.
};

std::span<const Flag> all_flags();

// What was given on the command line. Each reader throws BadInput that names the flag.
class Given {
 public:
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> flags;

  [[nodiscard]] bool has(std::string_view flag) const { return flags.contains(flag); }
  [[nodiscard]] std::vector<std::string> all(std::string_view flag) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;
  [[nodiscard]] std::optional<Integer> number(std::string_view flag) const;
  [[nodiscard]] std::optional<std::int64_t> bounded(std::string_view flag, std::int64_t least,
                                                    std::int64_t most) const;
  // The index of the flag's value among `choices`; 0 if it was not given.
  [[nodiscard]] std::size_t choice(std::string_view flag,
                                   const std::vector<std::string>& choices) const;

  [[nodiscard]] engine::Limits::Settings limits() const;

 private:
  [[nodiscard]] std::optional<std::size_t> bytes(std::string_view flag) const;
  [[nodiscard]] std::optional<double> seconds(std::string_view flag) const;
};

}  // namespace grundy::cli
