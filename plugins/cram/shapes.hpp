// Boards as bits, a row at a time, with one unused bit after each row so that shifts cannot wrap.
#pragma once

#include <algorithm>
#include <grundy/bits.hpp>
#include <grundy/plugin.hpp>

namespace cram {

using grundy::Bits;

// Room for any piece of 128 cells, however it winds.
inline constexpr std::size_t widest = 68;

template <std::size_t N>
struct Shape {
  Bits<N> cells;
  unsigned stride;
};

// Keys of one and two words have the stride in their top bits. Longer ones start with a word of the
// stride and the number of rows.
inline constexpr unsigned one_word_cells = 60;
inline constexpr unsigned two_word_cells = 120;

inline grundy::Key long_key(grundy::KeyView cells, unsigned stride, unsigned rows) {
  grundy::Key key(std::max<std::size_t>(3, cells.size() + 1));
  key[0] = std::uint64_t{rows} << 32 | stride;
  std::ranges::copy(cells, key.begin() + 1);
  return key;
}

template <std::size_t N>
Shape<N> shape_of(grundy::KeyView key) {
  if (key.size() > 2) return {Bits<N>::from(key.subspan(1)), static_cast<unsigned>(key[0])};
  const unsigned top = key.size() == 1 ? one_word_cells : two_word_cells - 64;
  Shape<N> shape{Bits<N>::from(key), static_cast<unsigned>(key.back() >> top)};
  shape.cells.words[std::min(N, key.size()) - 1] &= (std::uint64_t{1} << top) - 1;
  return shape;
}

// The same shape with no margin, in whichever of its reflections is least, and never wider than
// tall.
template <std::size_t N>
Shape<N> standard(const Shape<N>& shape) {
  const unsigned stride = shape.stride;
  const Bits<N> cells = shape.cells >> shape.cells.lowest() / stride * stride;
  Bits<N> shadow = cells;
  unsigned height = 1;
  for (Bits<N> rest = cells >> stride; rest; rest = rest >> stride, ++height)
    shadow = shadow | rest;
  shadow = shadow & Bits<N>::low(stride);
  const unsigned left = shadow.lowest();
  const unsigned width = shadow.length() - left;

  const unsigned packed_stride = std::min(width, height) + 1;
  const unsigned length = packed_stride * std::max(width, height) - 1;
  const Bits<N> row_mask = Bits<N>::low(width);
  Bits<N> best = ~Bits<N>();
  const auto consider = [&](const Bits<N>& image) {
    best = std::min({best, image, image.reversed(length)});
  };
  if (width <= height) {
    Bits<N> straight;
    Bits<N> flipped;
    for (unsigned row = 0; row < height; ++row) {
      const Bits<N> bits = cells >> (row * stride + left) & row_mask;
      straight = straight | bits << row * packed_stride;
      flipped = flipped << packed_stride | bits;
    }
    consider(straight);
    consider(flipped);
  }
  if (width >= height) {
    Bits<N> straight;
    Bits<N> flipped;
    for (unsigned row = 0; row < height; ++row) {
      (cells >> (row * stride + left) & row_mask).for_each([&](unsigned column) {
        straight.flip(column * packed_stride + row);
        flipped.flip(column * packed_stride + height - 1 - row);
      });
    }
    consider(straight);
    consider(flipped);
  }
  return {best, packed_stride};
}

// Drops cells that change nothing. `Board` is one board or several side by side.
//
// A hub is a cell with a dead end on it. Covering a hub strands its dead ends, so one is enough,
// and a cell that touches only hubs offers nothing that their dead ends do not.
template <class Board>
[[gnu::always_inline]] inline void keep_essential(Board& cells, unsigned stride) {
  const Board east = cells & cells >> 1;
  const Board west = cells & cells << 1;
  const Board south = cells & cells >> stride;
  const Board north = cells & cells << stride;
  const Board across = east | west;
  const Board along = south | north;
  Board ends = east & ~west & ~along;
  Board hubs = ends << 1;
  const Board from_east = (west & ~east & ~along) >> 1 & ~hubs;
  ends = ends | from_east << 1;
  hubs = hubs | from_east;
  const Board from_north = (south & ~north & ~across) << stride & ~hubs;
  ends = ends | from_north >> stride;
  hubs = hubs | from_north;
  const Board from_south = (north & ~south & ~across) >> stride & ~hubs;
  ends = ends | from_south << stride;
  const Board plain = cells & ~(hubs | from_south);
  cells = cells & (ends | plain << 1 | plain >> 1 | plain << stride | plain >> stride);
}

// How hard a piece is to search. Of two pieces with as many dominoes, the one with more cells in
// 2 x 2 blocks, or more dead ends, takes less. So does one that a half turn leaves alone, as the
// mirror strategy is then likely to work. The factors were tuned on boards from 3 x 14 to 5 x 8.
// `add_count` adds to a number the cells of a board, times a factor.
template <class Board>
[[gnu::always_inline]] inline void weigh(const Board& cells, unsigned stride,
                                         const auto& add_count) {
  const Board east = cells & cells >> 1;
  const Board south = cells & cells >> stride;
  const Board west = east << 1;
  const Board north = south << stride;
  Board blocks = east & east >> stride;
  blocks = blocks | blocks << 1;
  add_count(east, 5);
  add_count(south, 5);
  add_count(blocks | blocks << stride, -3);
  add_count((east ^ west ^ south ^ north) & ~((east & west) | (south & north)), -2);
}
inline constexpr unsigned weight_of_asymmetry = 4;

// The dominoes that lie along the middle half of the rows. Each adds one to the weight, since a
// piece with few is about to fall into two of equal size.
template <std::size_t N>
unsigned waist_of(const Shape<N>& piece) {
  const unsigned top = piece.cells.lowest() / piece.stride;
  const unsigned bottom = (piece.cells.length() - 1) / piece.stride;
  const unsigned margin = (bottom - top) / 4;
  const Bits<N> south = piece.cells & piece.cells >> piece.stride;
  return (south >> (top + margin) * piece.stride).count() -
         (south >> (bottom - margin) * piece.stride).count();
}

template <std::size_t N>
void write_piece(const Shape<N>& piece, bool more, grundy::KeyWriter& out) {
  const Shape<N> shape = standard(piece);
  const unsigned length = shape.cells.length();
  const std::uint64_t stride = shape.stride;
  const unsigned area = ((length - 1) / shape.stride + 1) * shape.stride - 1;
  unsigned total = waist_of(shape);
  if (shape.cells != shape.cells.reversed(area)) total += weight_of_asymmetry;
  weigh(shape.cells, shape.stride,
        [&](const Bits<N>& cells, int factor) { total += factor * cells.count(); });
  const auto weight = static_cast<std::uint16_t>(total);
  if (length <= one_word_cells) {
    out.part(std::array{shape.cells.words[0] | stride << one_word_cells}, more, weight);
  } else if (length <= two_word_cells) {
    const auto words = Bits<2>::from(shape.cells.words).words;
    out.part(std::array{words[0], words[1] | stride << (two_word_cells - 64)}, more, weight);
  } else {
    out.part(long_key(shape.cells.used(), shape.stride, (length - 1) / shape.stride + 1), more,
             weight);
  }
}

// Grows `piece` within `cells` by a step across and a step along.
template <class Board>
[[gnu::always_inline]] inline void spread(Board& piece, const Board& cells, unsigned stride) {
  piece = (piece | piece << 1 | piece >> 1) & cells;
  piece = (piece | piece << stride | piece >> stride) & cells;
}

// Writes a board as the sum of its connected pieces.
template <std::size_t N>
void write_board(Shape<N> board, grundy::KeyWriter& out) {
  Bits<N>& rest = board.cells;
  keep_essential(rest, board.stride);
  if (!rest) out.nothing();
  while (rest) {
    Bits<N> piece = Bits<N>::single(rest.lowest());
    for (Bits<N> before; !(before == piece || piece == rest);) {
      before = piece;
      spread(piece, rest, board.stride);
    }
    rest = rest ^ piece;
    write_piece(Shape<N>{piece, board.stride}, static_cast<bool>(rest), out);
  }
}

// Dominoes by their first cells, and the step to their second.
template <std::size_t N>
struct Dominoes {
  Bits<N> starts;
  unsigned step;
};

template <std::size_t N>
std::array<Dominoes<N>, 2> dominoes_of(const Bits<N>& cells, unsigned stride) {
  return {{{cells & cells >> 1, 1}, {cells & cells >> stride, stride}}};
}

// The order for search. Moves in the middle leave the smallest pieces, which are the likeliest to
// be known, so the list can end soonest.
template <std::size_t N>
std::array<Dominoes<N>, 4> middle_first(const Shape<N>& board) {
  const unsigned length = board.cells.length();
  const Bits<N> middle = ~Bits<N>() << length / 4 & ~(~Bits<N>() << (length - length / 4));
  const auto [across, along] = dominoes_of(board.cells, board.stride);
  const auto inner = dominoes_of(board.cells & middle, board.stride);
  return {{inner[0],
           inner[1],
           {across.starts ^ inner[0].starts, across.step},
           {along.starts ^ inner[1].starts, along.step}}};
}

// Visits the board after each of these moves, until `visit` returns false.
template <std::size_t N>
void for_each_domino(const Shape<N>& board, const auto& moves, const auto& visit) {
  for (auto [starts, step] : moves) {
    while (starts) {
      const unsigned cell = starts.lowest();
      starts.flip(cell);
      Shape<N> after = board;
      after.cells.flip(cell);
      after.cells.flip(cell + step);
      if (!visit(after)) return;
    }
  }
}

}  // namespace cram
