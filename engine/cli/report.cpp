#include "cli/report.hpp"

#include "notation/print.hpp"

namespace grundy::cli {

using namespace engine;

std::string_view play_name(Play play) { return play == Play::misere ? "misere" : "normal"; }

MoveText describe(const Sum& sum, const Move& move) {
  return {move_text(sum[move.place.term].parts[move.place.part], move.option),
          to_text(after_move(sum, move.place, move.option))};
}

void write_answer(const Sum& sum, Play play, const Answer& answer, Json& json) {
  json.text("position", to_text(sum)).text("play", play_name(play));
  json.text("outcome", outcome_letter(answer.mover_wins)).decimal("grundy", answer.value);
  json.array("winning_moves");
  for (const Move& move : answer.winning_moves) {
    const MoveText text = describe(sum, move);
    json.object(Json::item).text("move", text.words).text("to", text.to).end();
  }
  json.end().array("parts");
  for (const PartAnswer& part : answer.parts) {
    json.object(Json::item).text("position", to_text(part.term)).decimal("grundy", part.value);
    json.text("method", method_name(part.method)).end();
  }
  json.end();
}

}  // namespace grundy::cli
