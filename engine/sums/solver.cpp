#include "sums/solver.hpp"

#include <map>
#include <optional>

#include "sums/blocking_play.hpp"
#include "sums/compounds/compound_play.hpp"
#include "sums/cycles/product_play.hpp"
#include "sums/cycles/token_play.hpp"
#include "sums/misere/misere_play.hpp"
#include "sums/normal_play.hpp"

namespace grundy::engine {
namespace {

// The part, if it is all of an ordinary sum, and has no cycles.
const Part* plain_part(const Sum& sum, Compound compound) {
  const bool plain = compound == Compound::disjunctive && sum.size() == 1 &&
                     sum[0].parts.size() == 1 && sum[0].copies == 1;
  return plain && !sum[0].parts[0].game->info().cycles ? sum[0].parts.data() : nullptr;
}

Method costliest_method(const Answer& answer) {
  Method costliest = Method::formula;
  for (const PartAnswer& part : answer.parts) {
    if (part.method != Method::pairing) costliest = std::max(costliest, part.method);
  }
  return costliest;
}

}  // namespace

Solver::Solver(Method method, Catalog& catalog, Limits& limits, Store* store)
    : catalog_(catalog),
      keeper_(limits),
      parts_(method, keeper_, limits, store,
             [this, method, store](const Sum& sum, const Question& question) {
               if (!inner_)
                 inner_ = std::make_unique<Solver>(method, catalog_, parts_.limits(), store);
               return inner_->solve(sum, question);
             }) {}

void Solver::save() {
  keeper_.save();
  if (inner_) inner_->save();
}

void Solver::forget() {
  keeper_.clear();
  if (inner_) inner_->forget();
}

SearchStats Solver::stats() const {
  SearchStats stats = keeper_.stats();
  return inner_ ? stats += inner_->stats() : stats;
}

// There is one of each kind for each convention.
template <class Theory, class... Setup>
std::shared_ptr<Theory> Solver::theory(const Question& question, Setup&&... setup) {
  const auto tag = 16 * std::uintptr_t{question.block} +
                   2 * static_cast<std::uintptr_t>(question.compound) +
                   static_cast<std::uintptr_t>(question.play);
  return keeper_.get<Theory>(
      tag, [&] { return std::make_shared<Theory>(std::forward<Setup>(setup)...); });
}

// Tables and memos hold only finished work. The other theories hold graphs that they mean to
// finish, so a failure ends them. And what is in use cannot give way, so a question that meets a
// limit among the leavings of others is asked once more without them.
auto Solver::independently(const auto& ask) -> decltype(ask()) {
  const auto drop_theories = [&] {
    keeper_.drop_all<MiserePlay>();
    keeper_.drop_all<TokenPlay>();
    keeper_.drop_all<CompoundPlay>();
    keeper_.drop_all<ProductPlay>();
    keeper_.drop_all<BlockingPlay>();
  };
  for (bool fresh = keeper_.empty();; fresh = true) {
    try {
      return ask();
    } catch (const Refusal&) {
      throw;
    } catch (const LimitReached&) {
      drop_theories();
      if (fresh || parts_.limits().should_stop()) throw;
      forget();
    } catch (...) {
      drop_theories();
      throw;
    }
  }
}

Answer Solver::dispatch(const Sum& sum, const Question& q) {
  const bool ordinary = q.compound == Compound::disjunctive;
  const auto product = [&] { return theory<ProductPlay>(q, q.compound, q.play, parts_, star()); };
  if (q.block != 0) {
    if (has_cycles(sum)) throw BadInput("`block` needs games that end");
    return theory<BlockingPlay>(q, q.block, parts_, star())->solve(sum, q.moves);
  }
  if (has_cycles(sum)) {
    if (ordinary && q.play == Play::normal) {
      if (auto answer = theory<TokenPlay>(q, parts_)->solve(sum, q)) return std::move(*answer);
      keeper_.drop_all<TokenPlay>();
    }
    return product()->solve(sum, q);
  }
  if (ordinary) {
    return q.play == Play::normal ? solve_normal(sum, q, parts_)
                                  : theory<MiserePlay>(q, parts_, star())->solve(sum, q);
  }
  const auto solve_ordinary = [this](const Sum& part, const Question& of) {
    return dispatch(part, of);
  };
  Answer answer = theory<CompoundPlay>(q, q.compound, q.play, parts_, star(), solve_ordinary)
                      ->solve(sum, q.moves);
  if (q.value == ValueWanted::yes) {
    answer.value =
        answer.mover_wins()
            ? product()->solve(sum, {q.play, q.value, MovesWanted::none, q.compound}).value
            : 0;
  }
  return answer;
}

Answer Solver::solve(const Sum& sum, const Question& question) {
  return independently([&] { return dispatch(sum, question); });
}

Found<Verdict> Solver::judge(const Sum& sum, Play play, Compound compound, std::uint32_t block) {
  const Part* const part = block == 0 ? plain_part(sum, compound) : nullptr;
  if (part != nullptr && play == Play::normal) {
    const Found<bool> lost = independently([&] { return parts_.is_lost(*part); });
    return {wins_if(!lost.result), lost.method};
  }
  if (part != nullptr && parts_.allows(Method::formula)) {
    if (const auto wins = part->game->misere_wins(part->arguments))
      return {wins_if(*wins), Method::formula};
  }
  const Answer answer = solve(sum, {play, ValueWanted::no, MovesWanted::none, compound, block});
  return {answer.verdict, costliest_method(answer)};
}

Found<Integer> Solver::measure(const Sum& sum, Play play, Compound compound) {
  if (const Part* const part = plain_part(sum, Compound::disjunctive))
    return measure(*part, play, compound);
  const Reach reach = rule_of(compound).reach;
  if (reach == Reach::some) {
    const Found<Verdict> found = judge(sum, play, compound);
    return {found.result == Verdict::wins ? 1 : 0, found.method};
  }
  if (compound == Compound::disjunctive && (play == Play::misere || has_cycles(sum))) {
    const Answer answer = solve(sum, {play, ValueWanted::yes, MovesWanted::none});
    return {answer.value.value_or(no_value), costliest_method(answer)};
  }
  std::optional<Integer> whole;
  Method method = Method::formula;
  for (const Term& term : sum) {
    for (const Part& part : term.parts) {
      if (term.copies == 0) continue;
      const Found<Integer> own = measure(part, play, compound);
      method = std::max(method, own.method);
      if (own.result == no_value) return {no_value, method};
      if (reach == Reach::one) {
        whole = whole.value_or(0) ^ ((term.copies & 1) == 0 ? 0 : own.result);
      } else if (!whole || (own.result < *whole) == rule_of(compound).is_short) {
        whole = own.result;
      }
    }
  }
  return {whole.value_or(0), method};
}

Integer Solver::value(const Sum& sum, Play play, Compound compound) {
  const Part* const part = plain_part(sum, compound);
  if (part != nullptr && play == Play::normal) return measure(*part, play, compound).result;
  return solve(sum, {play, ValueWanted::yes, MovesWanted::none, compound}).value.value_or(no_value);
}

Found<Integer> Solver::measure(const Part& part, Play play, Compound compound) {
  const bool ordinary = compound == Compound::disjunctive;
  const bool cycles = part.game->info().cycles;
  if (ordinary && play == Play::normal && !cycles)
    return independently([&] { return parts_.value(part); });
  if (!ordinary && cycles) {
    throw BadInput("`sum` " + std::string(name_of(compound)) +
                   " has a table only for a game without cycles");
  }
  const Answer answer = solve(as_sum({part}), {play, ordinary ? ValueWanted::yes : ValueWanted::no,
                                               MovesWanted::none, compound});
  return {(ordinary ? answer.value : answer.parts[0].measure).value_or(no_value),
          answer.parts[0].method};
}

std::shared_ptr<ReducedSearch> Solver::misere_search() {
  const std::shared_ptr<MiserePlay> play = theory<MiserePlay>({Play::misere}, parts_, star());
  return {play, &play->search()};
}

Genus Solver::genus(const Sum& sum) {
  require_end(sum, "a genus");
  return independently(
      [&] { return theory<MiserePlay>({Play::misere}, parts_, star())->genus(sum); });
}

std::vector<Move> Solver::moves(const Sum& sum, Compound compound) {
  MoveList moves(MovesWanted::all, parts_.limits());
  JointMoves(compound, star(), parts_.limits()).for_each(sum, [&](const Move& move) {
    return moves.add(move);
  });
  return moves.take();
}

}  // namespace grundy::engine
