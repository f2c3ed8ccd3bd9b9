#include "search/stored_positions.hpp"

#include <fmt/core.h>

#include <vector>

#include "core/files.hpp"
#include "core/log.hpp"

namespace grundy::engine {

StoredPositions::StoredPositions(const Store& store, const std::string& rules, Limits& limits)
    : store_(store),
      family_{store.path("positions", rules), {'G', 'R', 'U', 'N', 'D', 'Y', 'P', 'S'}, rules},
      limits_(limits),
      last_save_(limits.elapsed()) {}

void StoredPositions::load(Memo& memo) {
  std::vector<Word> key;
  const auto take = [&](std::span<const std::byte> items, std::uint32_t width) {
    limits_.poll();
    key.resize(width / sizeof(Word));
    for (; !key.empty() && items.size() >= width; items = items.subspan(width)) {
      Entry entry;
      std::memcpy(&entry.bits, items.data(), sizeof entry.bits);
      std::memcpy(key.data(), &items[width % sizeof(Word)], key.size() * sizeof(Word));
      memo.merge(key, {entry.bits | Entry::saved_bit});
    }
  };
  std::uint64_t count = 0;
  for (const std::string& path : store_.files_like(family_.path)) {
    if (path.ends_with(".partial")) continue;
    const ItemFile::Contents contents = ItemFile{path, family_.magic, family_.rules}.read(take);
    if (contents.damaged)
      store_.warn(fmt::format("{} is damaged; using its first {} positions", path, contents.count));
    count += contents.count;
  }
  log("read {} positions from {}.*", count, family_.path);
}

bool StoredPositions::checkpoint_due() const {
  return limits_.elapsed() - last_save_ >= Store::seconds_between_checkpoints;
}

void StoredPositions::save(Memo& memo) {
  // A failure is reported once, not again when the command ends.
  if (std::exchange(failed_, true)) return;
  const Saving saving(limits_);
  memo.gate.alone([&] { write_new(memo); });
  failed_ = false;
  last_save_ = limits_.elapsed();
}

void StoredPositions::write_new(Memo& memo) {
  constexpr std::size_t words_in_file = 1 << 21;
  std::vector<std::uint32_t> items;
  std::size_t width = 0;
  const auto flush = [&] {
    if (items.empty()) return;
    const Store::Lock lock(store_);
    store_.remove_partial_files(family_.path);
    const auto bytes = std::as_bytes(std::span(items));
    const std::string name = digest({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    ItemFile{family_.path + '.' + name, family_.magic, family_.rules}.write(
        bytes, static_cast<std::uint32_t>(4 * width));
    log("kept {} positions", items.size() / width);
    items.clear();
  };
  memo.for_each([&](std::span<std::uint32_t> slot) {
    if ((slot[0] & Entry::saved_bit) != 0) return;
    if (slot.size() != width || items.size() >= words_in_file) flush();
    width = slot.size();
    items.insert(items.end(), slot.begin(), slot.end());
    slot[0] |= Entry::saved_bit;
  });
  flush();
}

}  // namespace grundy::engine
