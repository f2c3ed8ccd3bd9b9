#pragma once

#include <array>
#include <grundy/plugin.hpp>

#include "replace.hpp"

namespace divisor_nim {

// Multiplying can be undone at once and uses up a quota, so the value is that of the plain game.
class Quota {
 public:
  static constexpr long lowest = 1;
  static constexpr std::uint32_t flags = GRUNDY_HEAPS;

  struct Position {
    long height;
    long mover;  // How often the next mover in this tower may still multiply.
    long other;
  };

  explicit Quota(std::string_view text) {
    const std::vector<std::string_view> quotas = grundy::split_text(text, '/');
    if (quotas.size() > 2)
      throw grundy::BadInput("a quota is K or A/B, not '" + std::string(text) + "'");
    mover_ = grundy::read_small_number(quotas.front(), "a quota");
    other_ = grundy::read_small_number(quotas.back(), "a quota");
  }

  // Whether every height that play can reach fits in a long.
  [[nodiscard]] bool searchable(const grundy::Arguments& tower) const {
    constexpr long most_multiplications = 27;
    return mover_ + other_ <= most_multiplications &&
           (height(tower) * power(Integer(5), mover_ + other_)).is_small();
  }

  [[nodiscard]] std::optional<Position> read(const grundy::Arguments& tower) const {
    if (!height(tower).is_small()) return {};
    return Position{height(tower).small(), mover_, other_};
  }

  static grundy::Arguments write(const Position& tower) {
    return written(tower.height, tower.mover, tower.other);
  }

  static void moves(const Position& tower, auto& move) {
    for (const long divisor : proper_divisors(tower.height))
      move({divisor, tower.other, tower.mover});
    if (tower.mover == 0) return;
    for (const long factor : multipliers)
      move({tower.height * factor, tower.other, tower.mover - 1});
  }

  void large_moves(const grundy::Arguments& tower, auto& move) const {
    auto divide = divider(move);
    Replace::large_moves(height(tower), divide);
    multiply(tower, move);
  }

  static std::optional<Integer> value(const grundy::Arguments& tower) {
    return Replace::value(height(tower));
  }
  static Integer slow_value(const grundy::Arguments& tower) {
    return Replace::slow_value(height(tower));
  }
  static std::optional<bool> has_value(const grundy::Arguments& tower, const Integer& k) {
    return Replace::has_value(height(tower), k);
  }

  void moves_to_value(const grundy::Arguments& tower, const Integer& k, auto& move) const {
    auto divide = divider(move);
    Replace::moves_to_value(height(tower), k, divide);
    if (k != 0 && k == slow_value(tower) + 1) multiply(tower, move);
  }

  static std::string describe(const grundy::Arguments& from,
                              const std::vector<grundy::Arguments>& to) {
    const Integer& after = height(to.front());
    if (after < height(from)) return Replace::describe(height(from), {after});
    return "multiply the tower of " + height(from).str() + " by " + (after / height(from)).str();
  }

 private:
  static constexpr std::array<long, 3> multipliers{2, 3, 5};

  static const Integer& height(const grundy::Arguments& tower) { return tower.numbers.front(); }

  static grundy::Arguments written(const Integer& height, long mover, long other) {
    const std::string second = mover == other ? "" : "/" + std::to_string(other);
    return {.numbers = {height}, .settings = "quota=" + std::to_string(mover) + second};
  }

  auto divider(auto& move) const {
    return [this, &move](const Integer& divisor) { move(written(divisor, other_, mover_)); };
  }

  void multiply(const grundy::Arguments& tower, auto& move) const {
    if (mover_ == 0) return;
    for (const long factor : multipliers) move(written(height(tower) * factor, other_, mover_ - 1));
  }

  long mover_ = 0;
  long other_ = 0;
};

}  // namespace divisor_nim
