#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "core/function_ref.hpp"

namespace grundy::engine {

// A versioned, checksummed file of items of one size, tied to a game's rules. See docs/store.md.
struct ItemFile {
  using Reader = FunctionRef<void(std::span<const std::byte> items, std::uint32_t width)>;

  struct Contents {
    std::uint64_t count = 0;
    bool damaged = false;
  };

  // Gives the items in runs, up to any damage. An absent file is an empty one.
  [[nodiscard]] Contents read(Reader reader) const;
  // Replaces the file in one step.
  void write(std::span<const std::byte> items, std::uint32_t width) const;

  std::string path;
  std::array<char, 8> magic;
  std::string rules;
};

}  // namespace grundy::engine
