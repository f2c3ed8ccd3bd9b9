#pragma once

#include <grundy/arguments.hpp>
#include <optional>
#include <string>
#include <vector>

namespace cram {

// A board as users write it: '.' for an empty cell, '#' for a covered one.
struct Picture {
  static constexpr long most_cells = 10'000'000;

  long rows = 0;
  long columns = 0;
  std::string cells;

  // Throws BadInput.
  static Picture read(const grundy::Arguments& board);
  [[nodiscard]] grundy::Arguments write() const;

  [[nodiscard]] bool is_empty(long row, long column) const {
    return row >= 0 && row < rows && column >= 0 && column < columns &&
           cells[row * columns + column] == '.';
  }
  [[nodiscard]] long empty_cells() const;

  // The second player can answer each move with its image in the centre.
  [[nodiscard]] bool is_mirrored() const;
  // The board after the one move that leaves it so, if there is one.
  [[nodiscard]] std::optional<Picture> mirrored_by_centre() const;
};

}  // namespace cram
