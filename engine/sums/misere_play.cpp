// A sum of tame games is fickle if every part is, and firm otherwise (Conway, On Numbers and
// Games, chapter 12). So it plays as under normal play, except that with only fickle parts the
// values 0 and 1 change places.
#include "sums/misere_play.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "notation/print.hpp"
#include "sums/normal_play.hpp"

namespace grundy::engine {

MiserePlay::Live MiserePlay::survey(const Sum& sum) {
  Live live{group_equal_parts(sum)};
  std::erase_if(live.groups,
                [&](const Group& group) { return has_ended(*group.part, parts_.limits()); });
  live.tame = parts_.allows(Method::formula);
  for (const Group& group : live.groups) {
    const auto tameness =
        live.tame ? group.part->game->tameness(group.part->arguments) : std::nullopt;
    live.tame = tameness.has_value();
    if (tameness != Tameness::firm) continue;
    live.firm_copies += group.copies;
    live.firm = &group;
  }
  return live;
}

// The normal value of the sum, less one copy of `left_out`.
Integer MiserePlay::value_without(const Live& live, const Group* left_out) {
  Integer value;
  for (const Group& group : live.groups) {
    if (group.odd() != (&group == left_out)) value ^= parts_.value(*group.part).result;
  }
  return value;
}

Found<bool> MiserePlay::mover_wins(const Sum& sum, const Live& live) {
  if (live.tame && live.firm == nullptr)
    return {value_without(live, nullptr) != 1, Method::formula};
  if (live.single() && parts_.allows(Method::formula)) {
    const Part& part = *live.groups.front().part;
    if (const auto wins = part.game->misere_wins(part.arguments)) return {*wins, Method::formula};
  }
  if (live.tame) {
    const Question outcome{Play::normal, ValueWanted::no, MovesWanted::none};
    return {solve_normal(sum, outcome, parts_).mover_wins, Method::formula};
  }
  if (!parts_.allows(Method::search)) {
    parts_.refuse_method("the misere outcome of " + printable(shortened(to_text(sum))));
  }
  return {search_.mover_wins(sum).value(), Method::search};
}

// With at most one firm part, a winning move leaves a normal value of 0 or 1.
void MiserePlay::add_tame_moves(const Sum& sum, const Live& live, MoveList& moves) {
  std::vector<const Group*> order;
  order.reserve(live.groups.size());
  for (const Group& group : live.groups) order.push_back(&group);
  std::ranges::stable_partition(order, [&](const Group* group) { return group == live.firm; });
  for (const Group* group : order) {
    if (!moves.wants_more()) return;
    const Part& part = *group->part;
    const Integer rest = value_without(live, group);
    const auto add = [&](const Option& option) { return moves.add(*group, option); };
    if (live.firm != nullptr && live.firm != group) {
      parts_.options_with_value(part, rest, add);
      continue;
    }
    // Fickle parts that cancel leave this part as if alone.
    if (rest == 0 && part.game->misere_options(part.arguments, add)) continue;
    for (const Integer& value : {rest ^ 1, rest}) {
      if (!moves.wants_more()) return;
      parts_.options_with_value(part, value, [&](const Option& option) {
        const Sum after = after_move(sum, group->places.front(), option);
        return mover_wins(after, survey(after)).result || add(option);
      });
    }
  }
}

void MiserePlay::add_searched_moves(const Sum& sum, const Live& live, MoveList& moves,
                                    std::uint64_t budget) {
  for (const Group& group : live.groups) {
    if (!moves.wants_more()) return;
    for_each_option(*group.part, parts_.limits(), [&](const Option& option) {
      const Sum after = after_move(sum, group.places.front(), option);
      const bool wins = budget == unlimited ? mover_wins(after, survey(after)).result
                                            : search_.mover_wins(after, budget).value_or(true);
      return wins || moves.add(group, option);
    });
  }
}

std::vector<Move> MiserePlay::winning_moves(const Sum& sum, const Live& live, MovesWanted wanted) {
  if (live.tame && live.firm_copies > 1) {
    return solve_normal(sum, {Play::normal, ValueWanted::no, wanted}, parts_).winning_moves;
  }
  MoveList moves(wanted, parts_.limits());
  const Group& first = live.groups.front();
  const auto add = [&](const Option& option) { return moves.add(first, option); };
  if (live.tame) {
    add_tame_moves(sum, live, moves);
  } else if (!live.single() || !parts_.allows(Method::formula) ||
             !first.part->game->misere_options(first.part->arguments, add)) {
    // The search stopped at some winning move, so one option is already settled.
    constexpr std::uint64_t glance = 1 << 10;
    if (wanted == MovesWanted::one && mover_wins(sum, live).method == Method::search) {
      add_searched_moves(sum, live, moves, glance);
    }
    add_searched_moves(sum, live, moves, unlimited);
  }
  if (moves.size() == 0) blame_shortcuts(sum);
  return moves.take();
}

Answer MiserePlay::solve(const Sum& sum, const Question& question) {
  const Live live = survey(sum);
  const Found<bool> wins = mover_wins(sum, live);
  Answer answer;
  answer.mover_wins = wins.result;
  if (question.value == ValueWanted::yes && live.tame) {
    answer.value = value_without(live, nullptr) ^ (live.firm == nullptr ? 1 : 0);
  } else if (question.value == ValueWanted::yes) {
    if (!parts_.allows(Method::search)) parts_.refuse_method("this misere value");
    answer.value = search_.value(sum).value();
  }
  if (wins.result && !live.groups.empty() && question.moves != MovesWanted::none) {
    seek_winning_moves([&] { answer.winning_moves = winning_moves(sum, live, question.moves); });
  }
  for (const Group& group : group_equal_parts(sum)) {
    answer.parts.push_back({{group.copies, {*group.part}}, std::nullopt, wins.method});
  }
  return answer;
}

}  // namespace grundy::engine
