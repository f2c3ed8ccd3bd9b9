#include <fmt/core.h>

#include "cli/boards.hpp"
#include "cli/command.hpp"
#include "cli/context.hpp"
#include "cli/report.hpp"
#include "core/text.hpp"
#include "notation/print.hpp"

namespace grundy::cli {
namespace {

using namespace engine;

void print_verdict(Context& context, const Answer& answer) {
  const std::string name = context.names()[answer.mover_wins ? 0 : 1];
  const std::string verdict = context.given.has("--names")
                                  ? fmt::format("{} wins", printable(name))
                                  : fmt::format("The {} player wins", name);
  context.out << context.out.styled(verdict, answer.mover_wins ? Style::good : Style::bad) << " ("
              << play_name(context.play()) << " play";
  if (answer.value) context.out << ", Grundy value " << shortened(answer.value->str());
  context.out << ").\n";
}

void print_moves(Output& out, const Sum& sum, const Answer& answer) {
  if (answer.mover_wins && answer.winning_moves.empty()) out << "No move is left, and that wins.\n";
  for (const PartAnswer& part : answer.parts) {
    if (answer.winning_moves.empty()) print_boards(out, part.term.parts.front());
  }
  for (const Move& move : answer.winning_moves) {
    const MoveText text = describe(sum, move);
    out.columns({{"Winning move:", out.styled(printable(text.words), Style::strong)},
                 {"Leaves:", printable(text.to)}});
    print_boards(out, sum[move.place.term].parts[move.place.part], &move.option);
  }
}

void print_parts(Output& out, const Answer& answer) {
  std::vector<std::vector<std::string>> rows;
  for (const PartAnswer& part : answer.parts) {
    constexpr std::size_t width = 48;
    rows.push_back({printable(shortened(to_text(part.term), width))});
    if (part.value) rows.back().push_back("= *" + shortened(part.value->str(), width));
    rows.back().resize(2);
    rows.back().push_back(out.styled(fmt::format("by {}", method_name(part.method)), Style::faint));
  }
  if (!rows.empty()) out << '\n';
  out.columns(rows, "  ");
}

int solve(Context& context) {
  const Sum sum = context.position();
  static_cast<void>(context.names());
  const Answer answer = context.solver.solve(sum, context.question());
  const SearchStats stats = context.solver.stats();
  if (context.json()) {
    Json json(context.out);
    write_answer(sum, context.play(), answer, json);
    json.text("winner", context.names()[answer.mover_wins ? 0 : 1]);
    if (context.given.has("--stats")) {
      json.object("stats").number("expanded", stats.expanded).number("stored", stats.stored);
      json.number("forgotten", stats.forgotten).end();
    }
    json.end();
  } else {
    print_verdict(context, answer);
    print_moves(context.out, sum, answer);
    print_parts(context.out, answer);
    if (context.given.has("--stats")) {
      context.out << fmt::format("\nPositions: {} expanded, {} stored, {} forgotten.\n",
                                 stats.expanded, stats.stored, stats.forgotten);
    }
  }
  return exit_status::answered;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "POSITION",
          "Say who wins, and with which move",
          {{"--value"}, {"--all-moves"}, {"--misere"}, {"--method"}, {"--names"}, {"--stats"}},
          {"solve 'nim(3,4,5)'", "solve wythoff 1 3 --names Dolly,Bunty",
           "solve 'wythoff(10^100,10^100+7)' --all-moves",
           "solve '1000001*divisor-nim(12) + *2' --misere"},
          solve};
}

}  // namespace grundy::cli
