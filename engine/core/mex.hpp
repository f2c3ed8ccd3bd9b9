#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace grundy::engine {

// Finds the least value not added. A stamp per round saves clearing between rounds.
class Mex {
 public:
  // Starts a round. Among `count` values the answer is at most `count`, so larger ones are dropped.
  void start(std::size_t count) {
    if (stamps_.size() < count + 2) stamps_.resize(2 * count + 2);
    if (++stamp_ == 0) {
      std::ranges::fill(stamps_, 0);
      stamp_ = 1;
    }
  }

  // `add` as a value, which a hot loop can keep in registers.
  struct Marker {
    std::uint32_t* stamps;
    std::size_t last;
    std::uint32_t stamp;
    void operator()(std::size_t value) const { stamps[std::min(value, last)] = stamp; }
  };
  Marker marker() { return {stamps_.data(), stamps_.size() - 1, stamp_}; }
  void add(std::size_t value) { marker()(value); }

  [[nodiscard]] bool has(std::size_t value) const { return stamps_[value] == stamp_; }

  [[nodiscard]] std::uint32_t least_missing() const {
    std::uint32_t value = 0;
    while (stamps_[value] == stamp_) ++value;
    return value;
  }

 private:
  std::vector<std::uint32_t> stamps_;
  std::uint32_t stamp_ = 0;
};

}  // namespace grundy::engine
