#pragma once

#include <optional>
#include <vector>

#include "sums/answer.hpp"
#include "sums/misere_play.hpp"
#include "sums/part_solver.hpp"

namespace grundy::engine {

// Answers questions on sums, and keeps what it learns for the next.
class Solver {
 public:
  Solver(Method method, Limits& limits, Store* store = nullptr) : parts_(method, limits, store) {}

  Answer solve(const Sum& sum, const Question& question);

  // These two are `solve` with less to pay for each question.
  bool mover_wins(const Sum& sum, Play play);
  Integer value(const Sum& sum, Play play);

  // Every move, without repeats. Throws LimitReached past a million.
  std::vector<Move> moves(const Sum& sum);

  [[nodiscard]] SearchStats stats() const;
  PartSolver& parts() { return parts_; }

 private:
  PartSolver parts_;
  std::optional<MiserePlay> misere_;
};

}  // namespace grundy::engine
