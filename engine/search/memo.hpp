#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "core/memory.hpp"
#include "core/option_buffer.hpp"

namespace grundy::engine {

// Maps keys of one length to non-zero 32-bit entries: open addressing over whole keys, so that a
// hash never stands in for a position. A one-word key takes 12 bytes, at a load of 3/8 to 3/4.
class MemoTable {
 public:
  MemoTable(std::size_t width, Limits& limits);

  // The table as a value, which a hot loop can keep in registers. Valid until the next `set`.
  // `Width` is the key's length where known, or 0.
  template <std::size_t Width>
  struct Reader {
    std::uint32_t* slots;  // A slot is its entry, then its key.
    std::size_t mask;
    unsigned shift;
    std::size_t any_width;

    [[nodiscard]] std::size_t width() const { return Width != 0 ? Width : any_width; }
    [[nodiscard]] std::uint32_t* slot(std::size_t index) const {
      return slots + index * (1 + 2 * width());
    }

    // Multiplying by 2^64 / phi spreads runs of integers evenly, which most games' keys are.
    [[nodiscard]] std::size_t home(const Word* key) const {
      constexpr Word golden = 0x9E3779B97F4A7C15;
      Word hash = key[0] * golden;
      for (std::size_t i = 1; i < width(); ++i) hash = (hash ^ hash >> 29 ^ key[i]) * golden;
      return hash >> shift;
    }

    [[nodiscard]] bool holds(const std::uint32_t* slot, const Word* key) const {
      for (std::size_t i = 0; i < width(); ++i) {
        Word stored = 0;
        std::memcpy(&stored, slot + 1 + 2 * i, sizeof stored);
        if (stored != key[i]) return false;
      }
      return true;
    }

    // The key's slot, or the empty one where it belongs, whose entry is zero.
    [[nodiscard]] std::uint32_t* probe(const Word* key) const {
      for (std::size_t index = home(key);; index = (index + 1) & mask) {
        if (holds(slot(index), key) || *slot(index) == 0) return slot(index);
      }
    }

    [[gnu::always_inline]] void prefetch(const Word* key) const {
      __builtin_prefetch(slot(home(key)));
    }
  };

  template <std::size_t Width = 0>
  [[nodiscard]] Reader<Width> reader() const {
    return {slots_, mask_, shift_, width_};
  }

  void set(const Word* key, std::uint32_t entry);

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  void rebuild(unsigned bits);

  std::size_t width_;
  Limits* limits_;
  Pages pages_;
  std::uint32_t* slots_ = nullptr;
  std::size_t mask_ = 0;
  unsigned shift_ = 0;
  std::size_t size_ = 0;
};

// A MemoTable for each length of key.
class Memo {
 public:
  explicit Memo(Limits& limits) : limits_(limits), short_(1, limits) {}

  [[nodiscard]] MemoTable::Reader<1> short_keys() const { return short_.reader<1>(); }

  // Zero if the key is absent.
  [[nodiscard]] std::uint32_t find(Key key) const {
    if (key.size() == 1) [[likely]]
      return *short_keys().probe(key.data());
    const MemoTable* table = long_table(key);
    return table != nullptr ? *table->reader().probe(key.data()) : 0;
  }

  [[gnu::always_inline]] void prefetch(Key key) const {
    if (key.size() == 1) [[likely]] {
      short_keys().prefetch(key.data());
    } else if (const MemoTable* table = long_table(key)) {
      table->reader().prefetch(key.data());
    }
  }

  void set(Key key, std::uint32_t entry);

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  [[nodiscard]] const MemoTable* long_table(Key key) const {
    return key.size() < long_.size() ? long_[key.size()].get() : nullptr;
  }

  Limits& limits_;
  MemoTable short_;
  std::vector<std::unique_ptr<MemoTable>> long_;
  std::size_t size_ = 0;
};

}  // namespace grundy::engine
