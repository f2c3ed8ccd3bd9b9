// The options along a ray from cell p are those from p - step, and one more. So each line in a
// ray's direction keeps a bit set of values, and a cell's mex is the first gap in the OR of its
// lines. Cells are taken in bands of rows, by anti-diagonals: the cells of one anti-diagonal do
// not depend on each other, and the lines that they use stay in cache.
#include "tables/vector_kernel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "core/memory.hpp"
#include "tables/line_sets.hpp"

namespace grundy::engine {
namespace {

using namespace line_sets;

// Every box is widened to two outer coordinates, a row and a column.
using Point = std::array<std::int64_t, GRUNDY_MAX_DIMENSIONS>;
constexpr std::size_t row = 2;
constexpr std::size_t column = 3;
constexpr std::int64_t tallest_band = 16;
using BandSets = std::array<std::uint64_t*, tallest_band>;

Point widened(const auto& numbers, std::size_t dimensions, std::int64_t filler) {
  Point point{filler, filler, filler, filler};
  const std::size_t first = dimensions == 1 ? row : point.size() - dimensions;
  for (std::size_t i = 0; i < dimensions; ++i)
    point[first + i] = static_cast<std::int64_t>(numbers[i]);
  return point;
}

struct Ray {
  Point reach;  // base + step: the nearest option.
  Point step;
  std::int64_t back = 0;  // The flat distance to the nearest option.

  // Lines share `count` sets in rotation. Row r of a band, in column c, uses the set
  // (b * per_band + r * per_row + c * per_column) % count, counted from `first`, where b is the
  // flat index of the band's first cell.
  std::int64_t first = 0;
  std::int64_t count = 0;
  std::int64_t per_band = 0;
  std::int64_t per_row = 0;
  std::int64_t per_column = 0;
  std::int64_t advance = 0;  // From one cell of a diagonal to the next, mod count.

  // Without a base, a cell is an option of the next on its line, so its value goes in at once.
  bool has_base = false;
};

class Kernel {
 public:
  Kernel(std::span<const grundy_vector_move> moves, const Box& box, Limits& limits)
      : limits_(limits),
        extent_(widened(box.extents, box.extents.size(), 1)),
        history_(limits),
        bits_(limits) {
    limits.require_time(box.volume() * 1e-9, "this table");
    for (const grundy_vector_move& move : moves) add_move(move, box.extents.size());
    lay_out(box);
  }

  template <class Gap>
  void run(ValueSink sink) {
    const Activity activity(limits_, [this] {
      return fmt::format("table: {:.0f}%", 100.0 * static_cast<double>(flat(band_)) /
                                               static_cast<double>(extent_[0] * stride_[0]));
    });
    for (band_[0] = 0; band_[0] < extent_[0]; ++band_[0]) {
      for (band_[1] = 0; band_[1] < extent_[1]; ++band_[1]) {
        for (band_[row] = 0; band_[row] < extent_[row]; band_[row] += band_height_) {
          run_band<Gap>(sink);
        }
      }
    }
  }

 private:
  // The cells (r, sum - r) of the band, for r in [begin, end).
  struct Diagonal {
    std::int64_t sum;
    std::int64_t begin;
    std::int64_t end;
  };

  void add_move(const grundy_vector_move& move, std::size_t dimensions) {
    Ray ray{widened(move.base, dimensions, 0), widened(move.step, dimensions, 0)};
    std::int64_t most_options = INT64_MAX;
    for (std::size_t i = 0; i < extent_.size(); ++i) {
      if (ray.step[i] >= extent_[i] - ray.reach[i]) return;
      ray.reach[i] += ray.step[i];
      if (ray.step[i] != 0) most_options = std::min(most_options, extent_[i] / ray.step[i]);
    }
    ray.has_base = ray.reach != ray.step;
    const bool fixed = ray.step == Point{};
    value_bound_ += fixed ? 1 : static_cast<double>(most_options);
    (fixed ? fixed_ : rays_).push_back(ray);
  }

  void lay_out(const Box& box) {
    if (value_bound_ >= UINT32_MAX || box.volume() > 1e18) {
      throw LimitReached("this table is past the fixed limits of 2^32 for a value and 10^18 cells");
    }
    // Padding the rows keeps two lines that share a set from meeting in one band.
    std::int64_t slant = 0;
    for (const Ray& ray : rays_) slant = std::max(slant, ray.step[column]);
    band_height_ = std::clamp<std::int64_t>(extent_[column] / std::max<std::int64_t>(slant, 1), 1,
                                            tallest_band);
    stride_[column] = 1;
    stride_[row] = extent_[column] + band_height_ * slant;
    stride_[1] = stride_[row] * extent_[row];
    stride_[0] = stride_[1] * extent_[1];

    // The first sets are scratch, one for each row of a band, for the fixed moves.
    std::int64_t sets = band_height_;
    std::int64_t farthest = 0;
    for (Ray& ray : fixed_) farthest = std::max(farthest, ray.back = flat(ray.reach));
    for (Ray& ray : rays_) {
      farthest = std::max(farthest, ray.back = flat(ray.reach));
      const bool along_row = flat(ray.step) == ray.step[column];
      ray.first = sets;
      ray.count = along_row ? band_height_ * ray.step[column] : flat(ray.step);
      ray.per_band = along_row ? 0 : 1;
      ray.per_row = along_row ? 1 : stride_[row];
      ray.per_column = along_row ? band_height_ : 1;
      ray.advance = ((ray.per_row - ray.per_column) % ray.count + ray.count) % ray.count;
      limits_.require_memory(static_cast<double>(sets += ray.count), "this table");
    }

    // An odd number of blocks keeps neighbouring sets from competing for the same cache ways.
    set_words_ =
        ((static_cast<std::size_t>(value_bound_) / (64 * words_in_block) + 3) | 1) * words_in_block;
    const auto remembered =
        std::bit_ceil(static_cast<std::size_t>(farthest + band_height_ * stride_[row]));
    limits_.require_memory(static_cast<double>(sets) * static_cast<double>(8 * set_words_) +
                               4 * static_cast<double>(remembered),
                           "this table");
    history_.resize(remembered);
    bits_.resize(static_cast<std::size_t>(sets) * set_words_);
    cell_sets_.resize(rays_.size() + (fixed_.empty() ? 0 : 1));
    for (std::int64_t r = 0; r < band_height_ && !fixed_.empty(); ++r)
      cell_sets_.back()[r] = set(r);
    scratch_sets_.resize(cell_sets_.size());
  }

  [[nodiscard]] std::int64_t flat(const Point& point) const {
    return point[0] * stride_[0] + point[1] * stride_[1] + point[row] * stride_[row] +
           point[column];
  }
  [[nodiscard]] std::uint64_t* set(std::int64_t index) const {
    return bits_.data() + static_cast<std::size_t>(index) * set_words_ + words_in_block;
  }
  // The flat index `back` cells before row r of the diagonal.
  [[nodiscard]] std::size_t cell_index(const Diagonal& diagonal, std::int64_t r,
                                       std::int64_t back) const {
    return static_cast<std::size_t>(band_start_ + diagonal.sum - back + r * (stride_[row] - 1));
  }
  [[nodiscard]] std::uint32_t& cell(const Diagonal& diagonal, std::int64_t r,
                                    std::int64_t back) const {
    return history_[cell_index(diagonal, r, back) & (history_.size() - 1)];
  }

  // The rows of the diagonal whose nearest option along the ray is in the box.
  [[nodiscard]] Diagonal reaching(const Ray& ray, const Diagonal& diagonal) const {
    if (band_[0] < ray.reach[0] || band_[1] < ray.reach[1])
      return {diagonal.sum, diagonal.end, diagonal.end};
    return {diagonal.sum, std::max(diagonal.begin, ray.reach[row] - band_[row]),
            std::min(diagonal.end, diagonal.sum - ray.reach[column] + 1)};
  }

  template <class Gap>
  void run_band(ValueSink sink) {
    band_start_ = flat(band_);
    const std::int64_t height = std::min(band_height_, extent_[row] - band_[row]);
    const std::int64_t width = extent_[column];
    for (std::int64_t sum = 0; sum < height + width - 1; ++sum) {
      const Diagonal diagonal{sum, std::max<std::int64_t>(0, sum - width + 1),
                              std::min(height, sum + 1)};
      first_word_ = 0;
      for (std::size_t i = 0; i < rays_.size(); ++i)
        prepare_lines(rays_[i], cell_sets_[i], diagonal);
      mark_fixed(diagonal, true);
      switch (cell_sets_.size()) {
        case 2:
          solve<Gap>(diagonal, std::array<std::uint64_t*, 2>());
          break;
        case 3:
          solve<Gap>(diagonal, std::array<std::uint64_t*, 3>());
          break;
        case 4:
          solve<Gap>(diagonal, std::array<std::uint64_t*, 4>());
          break;
        default:
          solve<Gap>(diagonal, std::span(scratch_sets_));
      }
      mark_fixed(diagonal, false);
      limits_.spend(static_cast<std::uint64_t>(height) * (rays_.size() + fixed_.size() + 1));
    }
    for (std::int64_t r = 0; r < height; ++r) emit(band_start_ + r * stride_[row], sink);
  }

  // Finds each cell's set, and makes it hold the values of the cell's options along the ray.
  void prepare_lines(const Ray& ray, BandSets& cell_sets, const Diagonal diagonal) {
    const std::int64_t origin = band_start_ * ray.per_band + diagonal.sum * ray.per_column;
    const auto words = static_cast<std::int64_t>(set_words_);
    const std::int64_t span = ray.count * words;
    const std::int64_t advance = ray.advance * words;
    std::uint64_t* const sets = set(ray.first);
    std::int64_t offset = (origin + diagonal.begin * ray.advance) % ray.count * words;
    // Each diagonal brings in one new line, last used a band ago: fetch its header, then its bits.
    if (constexpr std::int64_t lead = 4; offset + 2 * lead * words < span && ray.per_band != 0) {
      __builtin_prefetch(sets + offset + 2 * lead * words + full_words);
      prefetch(sets + offset + lead * words);
    }
    for (std::int64_t r = diagonal.begin; r < diagonal.end; ++r) {
      cell_sets[r] = sets + offset;
      offset += advance;
      offset -= offset >= span ? span : 0;
    }

    const Diagonal live = reaching(ray, diagonal);
    const std::int64_t first_live = std::min(live.begin, diagonal.end);
    for (std::int64_t r = diagonal.begin; r < first_live; ++r) clear(cell_sets[r]);
    for (std::int64_t r = std::max(first_live, live.end); r < diagonal.end; ++r)
      clear(cell_sets[r]);
    if (ray.has_base) {
      for (std::int64_t r = live.begin; r < live.end; ++r)
        insert(cell_sets[r], cell(diagonal, r, ray.back));
    }
    std::uint64_t full = UINT64_MAX;
    for (std::int64_t r = diagonal.begin; r < diagonal.end; ++r)
      full = std::min(full, cell_sets[r][full_words]);
    first_word_ = std::max(first_word_, full);
  }

  // `sets` has room for one cell's sets. A fixed size keeps them in registers.
  template <class Gap>
  void solve(const Diagonal diagonal, auto sets) {
    std::array<std::uint32_t, tallest_band> values;
    const BandSets* const cell_sets = cell_sets_.data();
    const std::size_t first_word = first_word_;
    const std::size_t count = sets.size();
    for (std::int64_t r = diagonal.begin; r < diagonal.end; ++r) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < count; ++i) sets[i] = cell_sets[i][r];
      values[r] = Gap::find(sets, first_word);
    }
    for (std::size_t i = 0; i < rays_.size(); ++i) {
      if (rays_[i].has_base) continue;
      for (std::int64_t r = diagonal.begin; r < diagonal.end; ++r)
        insert(cell_sets[i][r], values[r]);
    }
    std::uint32_t* const history = history_.data();
    const std::size_t mask = history_.size() - 1;
    const auto step = static_cast<std::size_t>(stride_[row] - 1);
    std::size_t index = cell_index(diagonal, diagonal.begin, 0);
    for (std::int64_t r = diagonal.begin; r < diagonal.end; ++r, index += step)
      history[index & mask] = values[r];
  }

  void mark_fixed(const Diagonal& diagonal, bool on) {
    for (const Ray& move : fixed_) {
      const Diagonal live = reaching(move, diagonal);
      for (std::int64_t r = live.begin; r < live.end; ++r) {
        const std::uint32_t value = cell(diagonal, r, move.back);
        std::uint64_t& word = set(r)[value / 64];
        word = on ? word | std::uint64_t{1} << value % 64 : 0;
      }
    }
  }

  void emit(std::int64_t row_start, ValueSink sink) const {
    const std::size_t from = static_cast<std::size_t>(row_start) & (history_.size() - 1);
    const auto width = static_cast<std::size_t>(extent_[column]);
    const std::size_t unwrapped = std::min(width, history_.size() - from);
    sink({history_.data() + from, unwrapped});
    if (unwrapped < width) sink({history_.data(), width - unwrapped});
  }

  Limits& limits_;
  Point extent_;
  Point stride_{};
  std::vector<Ray> rays_;
  std::vector<Ray> fixed_;
  double value_bound_ = 0;
  std::int64_t band_height_ = 1;
  std::size_t set_words_ = 0;

  Point band_{};  // The band's first cell.
  std::int64_t band_start_ = 0;
  Array<std::uint32_t> history_;  // A ring, by flat index.
  Array<std::uint64_t> bits_;
  std::vector<BandSets> cell_sets_;  // By ray, then row.
  std::vector<std::uint64_t*> scratch_sets_;
  std::uint64_t first_word_ = 0;  // No cell of the diagonal has a gap before it.
};

#ifdef __x86_64__
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] void run_avx2(Kernel& kernel, ValueSink sink) {
  kernel.run<Avx2Gap>(sink);
}
[[gnu::target("avx512f,bmi,bmi2"), gnu::flatten]] void run_avx512(Kernel& kernel, ValueSink sink) {
  kernel.run<Avx512Gap>(sink);
}
#endif

}  // namespace

void compute_vector_values(std::span<const grundy_vector_move> moves, const Box& box,
                           [[maybe_unused]] Simd simd, Limits& limits, ValueSink sink) {
  Kernel kernel(moves, box, limits);
#ifdef __x86_64__
  if (simd == Simd::avx512) return run_avx512(kernel, sink);
  if (simd == Simd::avx2) return run_avx2(kernel, sink);
#endif
  kernel.run<PortableGap>(sink);
}

}  // namespace grundy::engine
