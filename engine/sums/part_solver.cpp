#include "sums/part_solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/log.hpp"
#include "notation/print.hpp"

namespace grundy::engine {
namespace {

constexpr std::uint64_t quick_budget = 1 << 18;

// Search beats a table when play reaches few of its cells, so it gets a small share of the time.
std::uint64_t trial_budget(double table_cells) {
  return static_cast<std::uint64_t>(std::clamp(table_cells / 4, 1e4, 1e7));
}

}  // namespace

std::string_view method_name(Method method) {
  constexpr std::array names{"auto", "formula", "table", "search", "pairing"};
  return names.at(static_cast<std::size_t>(method));
}

ValueTable* PartSolver::table(const Game& game) {
  if (!allows(Method::table)) return nullptr;
  const auto [entry, fresh] = tables_.try_emplace(&game);
  if (fresh) entry->second = make_table(game, limits_, store_);
  return entry->second.get();
}

void PartSolver::save() {
  for (const auto& [game, values] : tables_) {
    if (values) values->save();
  }
}

std::optional<Found<Integer>> PartSolver::formula_value(const Part& part, Effort effort) {
  if (!allows(Method::formula) && part.game->info().name != star_name) return {};
  auto value = part.game->value(part.arguments, effort);
  if (!value) return {};
  return Found<Integer>{std::move(*value), Method::formula};
}

std::optional<Found<Integer>> PartSolver::search_value(const Part& part, std::uint64_t budget) {
  if (!allows(Method::search)) return {};
  if (budget != unlimited && !part.game->encode(part.arguments)) return {};
  ValueSearch& search = searches_.try_emplace(part.game, *part.game, limits_).first->second.values;
  const std::size_t before = search.positions();
  std::uint32_t sum = 0;
  for (const std::vector<Word>& key : piece_keys(part, Form::canonical, limits_)) {
    const auto value = search.value(key, budget);
    if (!value) return {};
    sum ^= *value;
  }
  if (search.positions() != before && log_enabled()) {
    log("searched {}: {} new positions", brief_text(part), search.positions() - before);
  }
  return Found<Integer>{sum, Method::search};
}

std::optional<Found<Integer>> PartSolver::quick_value(const Part& part) {
  if (auto found = formula_value(part, Effort::quick)) return found;
  ValueTable* const values = table(*part.game);
  if (values != nullptr) {
    if (auto value = values->quick_value(part.arguments))
      return Found<Integer>{std::move(*value), Method::table};
    if (values->knows_rule()) return {};
  }
  return search_value(part, quick_budget);
}

Found<Integer> PartSolver::value(const Part& part) {
  if (auto found = formula_value(part, Effort::full)) return std::move(*found);
  if (ValueTable* const values = table(*part.game)) {
    if (auto value = values->quick_value(part.arguments)) return {std::move(*value), Method::table};
    const double cells = values->cost(part.arguments);
    auto found = values->may_be_sparse() ? search_value(part, trial_budget(cells)) : std::nullopt;
    if (found) return std::move(*found);
    log("building a table of {:g} cells for {}", cells, brief_text(part));
    if (auto value = values->value(part.arguments)) return {std::move(*value), Method::table};
  }
  if (auto found = search_value(part, unlimited)) return std::move(*found);
  refuse_method("the value of " + brief_text(part));
}

Found<bool> PartSolver::has_value(const Part& part, const Integer& value) {
  if (allows(Method::formula)) {
    if (const auto answer = part.game->has_value(part.arguments, value)) {
      return {*answer, Method::formula};
    }
  }
  const Found<Integer> found = this->value(part);
  return {found.result == value, found.method};
}

bool PartSolver::option_has_value(const Option& option, Integer value) {
  if (option.empty()) return value == 0;
  for (const Part& part : std::span(option).subspan(1)) value ^= this->value(part).result;
  return has_value(option.front(), value).result;
}

void PartSolver::options_with_value(const Part& part, const Integer& value, OptionVisitor visit) {
  const bool by_formula = allows(Method::formula) || part.game->info().name == star_name;
  if (by_formula && part.game->options_with_value(part.arguments, value, visit)) return;
  ValueTable* const values = table(*part.game);
  if (values != nullptr && values->options_with_value(part.arguments, value, visit)) return;
  const Activity activity(limits_, [&] { return "trying the moves of " + brief_text(part); });
  for_each_option(part, limits_, [&](const Option& option) {
    return !option_has_value(option, value) || visit(option);
  });
}

double PartSolver::difficulty(const Part& part) {
  if (const ValueTable* values = table(*part.game)) return values->cost(part.arguments);
  if (!part.game->encode(part.arguments)) return HUGE_VAL;
  constexpr double most_counted = 1000;
  double options = 0;
  for_each_option(part, limits_,
                  [&](const Option& /*option*/) { return ++options < most_counted; });
  return std::exp2(options / 2);
}

void PartSolver::refuse_method(const std::string& subject) const {
  throw LimitReached(
      fmt::format("--method {0} is the limit here: no {0} gives {1}; try --method auto",
                  method_name(method_), subject));
}

}  // namespace grundy::engine
