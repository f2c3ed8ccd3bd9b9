#pragma once

#include <optional>

#include "search/misere_search.hpp"
#include "sums/answer.hpp"
#include "sums/move_list.hpp"
#include "sums/part_solver.hpp"

namespace grundy::engine {

// Misere play: by the rule for tame games, by a plugin's closed form, or by search of the sum.
class MiserePlay {
 public:
  explicit MiserePlay(PartSolver& parts)
      : parts_(parts), search_(Form::canonical, parts.limits()) {}

  Answer solve(const Sum& sum, const Question& question);
  [[nodiscard]] SearchStats stats() const { return search_.stats(); }

 private:
  // The parts of a sum that still have moves.
  struct Live {
    std::vector<Group> groups;
    bool tame = false;
    Integer firm_copies{};
    const Group* firm = nullptr;

    [[nodiscard]] bool single() const { return groups.size() == 1 && groups[0].copies == 1; }
  };

  Live survey(const Sum& sum);
  Integer value_without(const Live& live, const Group* left_out);
  Found<bool> mover_wins(const Sum& sum, const Live& live);
  void add_tame_moves(const Sum& sum, const Live& live, MoveList& moves);
  void add_searched_moves(const Sum& sum, const Live& live, MoveList& moves, std::uint64_t budget);
  std::vector<Move> winning_moves(const Sum& sum, const Live& live, MovesWanted wanted);

  PartSolver& parts_;
  MisereSearch search_;
};

}  // namespace grundy::engine
