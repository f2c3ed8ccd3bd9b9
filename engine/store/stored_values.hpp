#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/function_ref.hpp"
#include "core/limits.hpp"
#include "store/item_file.hpp"
#include "store/store.hpp"

namespace grundy::engine {

// The values of heaps 0, 1, 2, ... under one set of rules, in a store. docs/store.md has the
// format.
class StoredValues {
 public:
  using Reader = FunctionRef<void(std::span<const std::uint32_t>)>;

  StoredValues(const Store& store, const std::string& rules, Limits& limits);

  // Gives the values in runs, up to any damage, which it reports.
  void load(Reader read);

  // Replaces the file, unless it already holds as many values. `width` is 2 or 4 bytes.
  void save(std::span<const std::byte> values, std::uint32_t width);

  [[nodiscard]] bool checkpoint_due() const;

 private:
  const Store& store_;
  ItemFile file_;
  Limits& limits_;
  std::uint64_t kept_ = 0;
  double last_save_;
};

}  // namespace grundy::engine
