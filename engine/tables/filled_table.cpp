#include "tables/filled_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/log.hpp"
#include "core/memory.hpp"
#include "store/stored_values.hpp"
#include "tables/box.hpp"

namespace grundy::engine {
namespace {

constexpr double most_cells = UINT32_MAX - 1;
constexpr std::size_t first_mark_count = 64;

class FilledTable final : public ValueTable {
 public:
  FilledTable(const Game& game, Limits& limits, Store* store)
      : game_(game), limits_(limits), values_(limits), marks_(limits, first_mark_count) {
    if (store == nullptr || game.info().arity != 1) return;
    stored_.emplace(*store, game.fingerprint(), limits);
    stored_->load([&](std::span<const std::uint32_t> run) {
      values_.append(run);
      while (std::ranges::max(run) + std::size_t{1} >= marks_.size())
        marks_.resize(2 * marks_.size());
    });
    done_ = values_.size();
    box_.extents = {done_};
  }

  void save() override {
    if (stored_)
      stored_->save(std::as_bytes(std::span(values_.data(), done_)), sizeof(std::uint32_t));
  }

  [[nodiscard]] bool knows_rule() const override { return false; }

  [[nodiscard]] double cost(const Arguments& position) const override {
    return holds(position) ? 0 : box_for(position).volume();
  }

  std::optional<Integer> quick_value(const Arguments& position) override {
    return holds(position) ? std::optional<Integer>(values_[index(position)]) : std::nullopt;
  }

  // Search may well reach a position whose table would not fit, so that is no error here.
  std::optional<Integer> value(const Arguments& position) override {
    if (holds(position)) return quick_value(position);
    const Box box = box_for(position);
    const double bytes = box.volume() * sizeof(std::uint32_t);
    if (!suits_ || box.volume() > most_cells ||
        2 * bytes > static_cast<double>(limits_.memory_left()))
      return {};
    reshape(box);
    return fill_to(index(position) + 1) ? quick_value(position) : std::nullopt;
  }

  bool stream(std::uint64_t last, ValueSink sink) override {
    const Box cube{std::vector(game_.info().arity, last + 1)};
    limits_.require_memory(cube.volume() * sizeof(std::uint32_t), "this table");
    if (!suits_ || cube.volume() > most_cells) return false;
    reshape(cube);
    const auto cells = static_cast<std::size_t>(cube.volume());
    if (!fill_to(cells)) return false;
    constexpr std::size_t run = 1 << 16;
    for (std::size_t at = 0; at < cells; at += run)
      sink({values_.data() + at, std::min(run, cells - at)});
    return true;
  }

 private:
  [[nodiscard]] Box box_for(const Arguments& position) const {
    return box_.contains(position) ? box_ : box_.grown_to(position);
  }

  [[nodiscard]] bool holds(const Arguments& position) const {
    return box_.contains(position) && index(position) < done_;
  }

  [[nodiscard]] std::size_t index(const Arguments& position) const {
    std::size_t at = 0;
    for (std::size_t i = 0; i < box_.extents.size(); ++i) {
      at = at * box_.extents[i] + static_cast<std::size_t>(position.numbers[i].small());
    }
    return at;
  }

  // Cells keep their places if only the first extent changes.
  void reshape(const Box& box) {
    if (box_.extents.empty() ||
        !std::equal(box.extents.begin() + 1, box.extents.end(), box_.extents.begin() + 1)) {
      done_ = 0;
      std::fill(marks_.begin(), marks_.end(), 0);
    }
    box_ = box;
  }

  // Each call is kept short, so that the limits are polled whatever a cell costs.
  bool fill_to(std::size_t end) {
    constexpr double seconds_a_call = 0.01;
    if (end > values_.size()) values_.resize(end);
    const Activity activity(limits_,
                            [&] { return fmt::format("table: {} of {} cells", done_, end); });
    for (std::size_t step = 1; done_ < end && suits_;) {
      const double start = limits_.elapsed();
      suits_ = fill_some(std::min(end, done_ + step));
      const bool quick = limits_.elapsed() - start < seconds_a_call;
      step = quick ? std::min<std::size_t>(2 * step, 1 << 20) : std::max<std::size_t>(step / 2, 1);
      if (stored_ && stored_->checkpoint_due()) save();
      limits_.poll();
    }
    return suits_;
  }

  // A fault may be in a cell that play never reaches, so search is left to find out.
  bool fill_some(std::size_t end) {
    grundy_fill_job job{box_.extents.data(), values_.data(), done_, end,
                        marks_.data(),       marks_.size()};
    try {
      if (!game_.fill(job)) return false;
    } catch (const Fault& fault) {
      log("no table: {}", fault.what());
      return false;
    }
    done_ = job.next;
    if (done_ < end) marks_.resize(2 * marks_.size());
    return true;
  }

  const Game& game_;
  Limits& limits_;
  Box box_;
  Array<std::uint32_t> values_;
  Array<std::uint32_t> marks_;
  std::size_t done_ = 0;
  bool suits_ = true;
  std::optional<StoredValues> stored_;
};

}  // namespace

std::unique_ptr<ValueTable> make_filled_table(const Game& game, Limits& limits, Store* store) {
  return std::make_unique<FilledTable>(game, limits, store);
}

}  // namespace grundy::engine
