#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/json.hpp"
#include "study/find_period.hpp"

namespace grundy::cli {
namespace {

using namespace engine;

void write_json(Output& out, const Game& game, const PeriodReport& report) {
  const std::optional<Period>& period = report.period;
  const bool proved = period && !period->theorem.empty();
  Json json(out);
  json.text("game", game.info().label).boolean("proved", proved);
  if (period) {
    json.number("preperiod", period->preperiod)
        .number("period", period->period)
        .number("saltus", period->saltus);
  } else {
    json.null("preperiod").null("period").null("saltus");
  }
  proved ? json.text("theorem", period->theorem) : json.null("theorem");
  json.number("computed", report.computed).number("max", report.largest).end();
}

void print(Output& out, const PeriodReport& report) {
  const std::optional<Period>& period = report.period;
  if (!period) {
    out << out.styled("No period", Style::bad) << " found.\n";
  } else {
    const std::string step =
        period->saltus == 0
            ? ""
            : fmt::format(" {} {}", period->saltus < 0 ? '-' : '+', std::abs(period->saltus));
    out << (period->theorem.empty() ? out.styled("Seen, not proved", Style::bad)
                                    : out.styled("Proved", Style::good))
        << fmt::format(": g(n + {}) = g(n){} for n >= {}", period->period, step, period->preperiod)
        << (period->theorem.empty() ? "" : ", by ") << period->theorem << ".\n";
  }
  out << fmt::format("Heaps 0 to {} were worked out; the largest value among them is {}.\n",
                     report.computed - 1, report.largest);
  if (!report.provable) out << "No theorem in grundy can prove a period of this game.\n";
}

int period(Context& context) {
  const Game& game = context.game();
  const auto last = context.given.bounded("--to", 0, INT64_MAX - 1);
  const PeriodReport report = find_period(game, last, context.solver);
  context.json() ? write_json(context.out, game, report) : print(context.out, report);
  return exit_status::answered;
}

}  // namespace

Command period_command() {
  return {
      "period",
      "GAME",
      "Find the period of a heap game's values, and prove it",
      {{"--to", "N", "Stop at this heap (default: at a proof, or at 10000 if none is possible)"}},
      {"period kayles", "period all-but:2,3,7", "period officers --to 10^6 --store kept"},
      period};
}

}  // namespace grundy::cli
