#include "sums/solver.hpp"

#include "sums/move_list.hpp"
#include "sums/normal_play.hpp"

namespace grundy::engine {
namespace {

const Part* only_part(const Sum& sum) {
  const bool single = sum.size() == 1 && sum[0].parts.size() == 1 && sum[0].copies == 1;
  return single ? sum[0].parts.data() : nullptr;
}

}  // namespace

Answer Solver::solve(const Sum& sum, const Question& question) {
  if (question.play == Play::normal) return solve_normal(sum, question, parts_);
  if (!misere_) misere_.emplace(parts_);
  return misere_->solve(sum, question);
}

SearchStats Solver::stats() const {
  SearchStats total = parts_.stats();
  if (misere_) total += misere_->stats();
  return total;
}

bool Solver::mover_wins(const Sum& sum, Play play) {
  const Part* part = only_part(sum);
  if (part != nullptr && play == Play::normal) return !parts_.has_value(*part, 0).result;
  return solve(sum, {play, ValueWanted::no, MovesWanted::none}).mover_wins;
}

Integer Solver::value(const Sum& sum, Play play) {
  const Part* part = only_part(sum);
  if (part != nullptr && play == Play::normal) return parts_.value(*part).result;
  return solve(sum, {play, ValueWanted::yes, MovesWanted::none}).value.value();
}

std::vector<Move> Solver::moves(const Sum& sum) {
  MoveList moves(MovesWanted::all, parts_.limits());
  for (const Group& group : group_equal_parts(sum)) {
    for_each_option(*group.part, parts_.limits(),
                    [&](const Option& option) { return moves.add(group, option); });
  }
  return moves.take();
}

}  // namespace grundy::engine
