#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sum.hpp"
#include "search/graph.hpp"
#include "search/value_search.hpp"

namespace grundy::engine {

// Misere play by search of whole sums, since the parts' values do not combine.
//
// A sum is one position of a normal-play game with one extra move, from the ended sum to a dead
// end. Whoever faces the ended sum then wins, and that game's values are the misere values.
class MisereSearch final : private Graph {
 public:
  MisereSearch(Form form, Limits& limits);

  // Nothing if the budget runs out.
  std::optional<bool> mover_wins(const Sum& sum, std::uint64_t budget = unlimited);
  std::optional<std::uint32_t> value(const Sum& sum, std::uint64_t budget = unlimited);

 private:
  // A sum's key is its distinct pieces in order, each a word of these numbers and then its key.
  struct Piece {
    std::size_t game;
    Key key;
    Word copies;
  };

  void write_options(Key key, OptionBuffer& out) override;
  [[nodiscard]] std::string show(Key key) const override;

  std::vector<Word> key_of(const Sum& sum);
  static void unpack(Key key, std::vector<Piece>& pieces);
  static void pack(std::vector<Piece>& pieces, std::vector<Word>& key);
  bool write_moves_in(std::size_t moved, OptionBuffer& out);

  Form form_;
  Limits& limits_;
  std::vector<const Game*> games_;
  OptionBuffer piece_options_;
  std::vector<Piece> pieces_;
  std::vector<std::size_t> option_ends_;
  std::vector<Piece> child_;
  std::vector<Word> child_key_;
  ValueSearch outcomes_;
  ValueSearch values_;
};

}  // namespace grundy::engine
