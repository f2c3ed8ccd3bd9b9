#pragma once

#include <string>

#include "search/memo.hpp"
#include "store/item_file.hpp"
#include "store/store.hpp"

namespace grundy::engine {

// A memo's entries in a store. Each save adds files of what is new, and no file is ever replaced,
// so neither a forgetful memo nor a second process can lose what was kept.
class StoredPositions {
 public:
  StoredPositions(const Store& store, const std::string& rules, Limits& limits);

  // From inside the memo's gate.
  void load(Memo& memo);
  void save(Memo& memo);

  [[nodiscard]] bool checkpoint_due() const;

 private:
  void write_new(Memo& memo);

  const Store& store_;
  ItemFile family_;  // Each file's path starts with this one's.
  Limits& limits_;
  double last_save_;
  bool failed_ = false;
};

}  // namespace grundy::engine
