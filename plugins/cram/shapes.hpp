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

// Drops cells that no domino can cover, and all but one of the dead ends that hang on one cell,
// since covering any of those strands the others.
template <std::size_t N>
Bits<N> essential(const Bits<N>& cells, unsigned stride) {
  const Bits<N> east = cells & cells >> 1;
  const Bits<N> west = cells & cells << 1;
  const Bits<N> south = cells & cells >> stride;
  const Bits<N> north = cells & cells << stride;
  const Bits<N> across = east | west;
  const Bits<N> along = south | north;
  Bits<N> hubs = (east & ~west & ~along) << 1;
  Bits<N> spare;
  const Bits<N> from_east = (west & ~east & ~along) >> 1;
  spare = (from_east & hubs) << 1;
  hubs = hubs | from_east;
  const Bits<N> from_north = (south & ~north & ~across) << stride;
  spare = spare | (from_north & hubs) >> stride;
  hubs = hubs | from_north;
  spare = spare | ((north & ~south & ~across) >> stride & hubs) << stride;
  return (across | along) & ~spare;
}

// How hard a piece is to search. Of two pieces with as many dominoes, the one with more of its
// cells in 2 x 2 blocks takes far less; the factors were tuned on boards from 3 x 14 to 5 x 7.
template <std::size_t N>
std::uint16_t weight_of(const Shape<N>& piece) {
  const Bits<N> across = piece.cells & piece.cells >> 1;
  const Bits<N> along = piece.cells & piece.cells >> piece.stride;
  Bits<N> blocks = across & across >> piece.stride;
  blocks = blocks | blocks << 1;
  blocks = blocks | blocks << piece.stride;
  return static_cast<std::uint16_t>(3 * (across.count() + along.count()) - 2 * blocks.count());
}

template <std::size_t N>
void write_piece(const Shape<N>& piece, bool more, grundy::KeyWriter& out) {
  const Shape<N> shape = standard(piece);
  const unsigned length = shape.cells.length();
  const std::uint64_t stride = shape.stride;
  if (length <= one_word_cells) {
    out.part(std::array{shape.cells.words[0] | stride << one_word_cells}, more, weight_of(piece));
  } else if (length <= two_word_cells) {
    const auto words = Bits<2>::from(shape.cells.words).words;
    out.part(std::array{words[0], words[1] | stride << (two_word_cells - 64)}, more,
             weight_of(piece));
  } else {
    out.part(long_key(shape.cells.used(), shape.stride, (length - 1) / shape.stride + 1), more,
             weight_of(piece));
  }
}

// `write_piece` for pieces of one word, which are nearly all that a search meets.
class SmallPieces {
 public:
  explicit SmallPieces(unsigned stride) : stride_(stride) {
    for (unsigned cell = 0; cell < 64; cell += stride) first_column_ |= std::uint64_t{1} << cell;
  }

  void operator()(const Shape<1>& piece, bool more, grundy::KeyWriter& out) const {
    const std::uint64_t cells = piece.cells.words[0];
    const unsigned width = stride_ - 1;
    const unsigned top = row_of(piece.cells.lowest());
    const unsigned height = row_of(piece.cells.length() - 1) - top + 1;
    const std::uint64_t straight = cells >> top * stride_;
    const unsigned length = height * stride_ - 1;
    const bool spans = (cells & first_column_) != 0 && (cells & first_column_ << (width - 1)) != 0;
    if (!spans || width >= height || length > one_word_cells)
      return write_remembered(straight, piece, more, out);

    // A tall piece that touches both sides keeps its stride, so only the reflections are left to
    // do.
    Bits<1> mirrored;
    for (unsigned column = 0; column < width; ++column) {
      mirrored.words[0] = mirrored.words[0] << 1 | (straight >> column & first_column_);
    }
    const Bits<1> plain{{straight}};
    const std::uint64_t least =
        std::min(std::min(straight, plain.reversed(length).words[0]),
                 std::min(mirrored.words[0], mirrored.reversed(length).words[0]));
    out.part(std::array{least | std::uint64_t{stride_} << one_word_cells}, more, weight_of(piece));
  }

 private:
  [[nodiscard]] unsigned row_of(unsigned cell) const { return cell * reciprocal_ >> 16; }

  // The same small pieces break off again and again.
  void write_remembered(std::uint64_t cells, const Shape<1>& piece, bool more,
                        grundy::KeyWriter& out) const {
    const std::uint64_t raw = cells | std::uint64_t{stride_} << one_word_cells;
    if (cells >> (one_word_cells - stride_) != 0) return write_piece(piece, more, out);
    auto& [seen, key] = remembered_[raw * 0x9E3779B97F4A7C15 >> (64 - remembered_bits)];
    if (seen != raw) {
      const Shape<1> shape = standard(piece);
      seen = raw;
      key = shape.cells.words[0] | std::uint64_t{shape.stride} << one_word_cells;
    }
    out.part(std::array{key}, more, weight_of(piece));
  }

  static constexpr unsigned remembered_bits = 13;
  using Remembered = std::array<std::pair<std::uint64_t, std::uint64_t>, 1 << remembered_bits>;
  static Remembered& of_this_thread() {
    thread_local Remembered remembered;
    return remembered;
  }

  unsigned stride_;
  unsigned reciprocal_ = (1U << 16) / stride_ + 1;
  std::uint64_t first_column_ = 0;
  Remembered& remembered_ = of_this_thread();
};

// Grows `piece` within `cells` by a step across and a step along.
template <class Board>
[[gnu::always_inline]] inline void spread(Board& piece, const Board& cells, unsigned stride) {
  piece = (piece | piece << 1 | piece >> 1) & cells;
  piece = (piece | piece << stride | piece >> stride) & cells;
}

// Writes essential cells as the sum of their connected pieces. `piece` is part of one of them.
template <std::size_t N>
void write_pieces(Shape<N> board, Bits<N> piece, const auto& write, grundy::KeyWriter& out) {
  Bits<N>& rest = board.cells;
  if (!rest) out.nothing();
  while (rest) {
    if (!piece) piece = Bits<N>::single(rest.lowest());
    for (Bits<N> before; !(before == piece || piece == rest);) {
      spread(piece, rest, board.stride);
      before = piece;
      spread(piece, rest, board.stride);
    }
    rest = rest ^ piece;
    write(Shape<N>{piece, board.stride}, static_cast<bool>(rest), out);
    piece = {};
  }
}

template <std::size_t N>
void write_board(const Shape<N>& board, grundy::KeyWriter& out) {
  write_pieces<N>({essential(board.cells, board.stride), board.stride}, {}, write_piece<N>, out);
}

// Visits the board after each move, until `visit` returns false.
template <std::size_t N>
void for_each_domino(const Shape<N>& board, const auto& visit) {
  for (const unsigned step : {1U, board.stride}) {
    for (Bits<N> starts = board.cells & board.cells >> step; starts;) {
      const unsigned cell = starts.lowest();
      starts.flip(cell);
      Shape<N> after = board;
      after.cells.flip(cell);
      after.cells.flip(cell + step);
      if (!visit(after)) return;
    }
  }
}

// One flood fill is a long chain of dependent steps, so several boards are filled side by side.
inline void write_small_moves(const Shape<1>& board, grundy::KeyWriter& out) {
  constexpr unsigned lanes = 4;
  constexpr int shared_steps = 8;
  using Batch [[gnu::vector_size(8 * lanes)]] = std::uint64_t;
  const SmallPieces write(board.stride);
  Batch boards{};
  unsigned count = 0;
  const auto write_batch = [&] {
    Batch pieces = boards & -boards;
    for (int step = 0; step < shared_steps; ++step) spread(pieces, boards, board.stride);
    for (unsigned lane = 0; lane < count; ++lane) {
      write_pieces<1>({{{boards[lane]}}, board.stride}, {{pieces[lane]}}, write, out);
    }
    count = 0;
  };
  for_each_domino(board, [&](const Shape<1>& after) {
    boards[count] = essential(after.cells, board.stride).words[0];
    if (++count < lanes) return true;
    write_batch();
    return out.wanted();
  });
  write_batch();
}

}  // namespace cram
