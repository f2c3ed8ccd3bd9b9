#include "study/value_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "notation/row_numbers.hpp"
#include "reading/columns.hpp"
#include "text/text.hpp"

namespace grundy::engine {
namespace {

class ValueFileReader {
 public:
  ValueFileReader(const std::string& path, Limits& limits, const std::optional<Integer>& list_from)
      : limits_(limits),
        lines_(path, &limits),
        rows_(lines_, Content::numbers),
        list_from_(list_from) {}

  ValueFile read(Reservation& memory) {
    while (rows_.next()) {
      try {
        if (file_.values.empty() && undecided_.empty() && rows_.is_title_over(2)) {
          take_title();
          continue;
        }
        read_row();
        memory.add(128 * numbers_.size());
        list_from_&& titles_.size() < 2 ? undecided_.push_back(numbers_) : add_row();
      } catch (const BadInput& error) {
        throw rows_.located(error);
      }
    }
    if (!undecided_.empty()) decide();
    file_.titles = titles_;
    return std::move(file_);
  }

 private:
  // Pairs whose first numbers rise are a b-file, and anything else with no header is a list.
  void decide() {
    const auto is_pair = [](const Point& row) { return row.size() == 2; };
    const auto falls = [](const Point& a, const Point& b) { return a[0] >= b[0]; };
    const bool pairs = undecided_.size() > 1 && std::ranges::all_of(undecided_, is_pair);
    const bool indexed = pairs && std::ranges::adjacent_find(undecided_, falls) == undecided_.end();
    const auto differ = [](const Point& a, const Point& b) { return a.size() != b.size(); };
    if (!indexed && undecided_.size() > 1 && undecided_[0].size() > 1 &&
        std::ranges::adjacent_find(undecided_, differ) == undecided_.end())
      limits_.note(
          lines_.name() +
          " was read as one list, row after row; a table needs a header such as a,b,grundy");
    for (const Point& row : undecided_) {
      if (indexed) file_.values.emplace(Point{row[0]}, row[1]);
      for (std::size_t i = 0; !indexed && i < row.size(); ++i)
        file_.values.emplace(Point{*list_from_ + file_.values.size()}, row[i]);
    }
  }

  void take_title() {
    if (std::ranges::any_of(rows_.text(), is_digit))
      limits_.note(fmt::format("{}: took {} as a title", rows_.place(), excerpt(rows_.text())));
    titles_.clear();
    columns_.clear();
    if (rows_.separator() == ' ') return;
    titles_ = rows_.cells();
    find_columns();
  }

  // Coordinates stand before the value, or after it if their titles are single letters.
  void find_columns() {
    const auto value = std::ranges::find_if(titles_, [](const std::string& title) {
      return is_among(title, ",grundy,value,outcome,remoteness,suspense,foreclosed,wins,");
    });
    if (value == titles_.end()) return;
    for (auto title = titles_.begin(); title != titles_.end(); ++title) {
      if (title < value || title->size() == 1) columns_.push_back(title - titles_.begin());
    }
    if (columns_.size() > 1 && columns_[0] == 0 && is_index_title(titles_[0])) {
      limits_.note(rows_.place() + ": took the first column as an index");
      columns_.erase(columns_.begin());
    }
    file_.names.clear();
    for (const std::size_t column : columns_) file_.names.push_back(titles_[column]);
    file_.measure = lower_case(*value) == "value" ? "" : lower_case(*value);
    if (!columns_.empty()) columns_.push_back(value - titles_.begin());
  }

  void read_titled_row() {
    const Cells& cells = rows_.cells();
    std::vector<Integer> one;
    numbers_.clear();
    for (const std::size_t column : columns_) {
      const bool empty = column >= cells.size() || cells[column].empty();
      // As in a row with semicolons, a comma is then a part of the number.
      if (!empty) read_numbers(cells[column] + ';', 1, one);
      if (empty ? column != columns_.back() : one.size() != 1)
        throw BadInput("the column " + excerpt(titles_[column]) + " needs one number");
      numbers_.push_back(empty ? no_value : one[0]);
    }
  }

  // In a list, a missing value would shift the index of all after it.
  void refuse_gap() {
    const Cells& cells = rows_.cells();
    const auto is_empty = [](const std::string& cell) { return cell.empty(); };
    const auto gap = std::find_if(std::ranges::find_if_not(cells, is_empty), cells.end(), is_empty);
    if (gap != cells.end() && !starts_with_word(cells.back()))
      throw BadInput(fmt::format("cell {} is empty", gap - cells.begin() + 1));
  }

  void read_row() {
    if (!columns_.empty() && rows_.separator() != ' ') return read_titled_row();
    std::string_view text = trimmed(rows_.text());
    // A list may trail off.
    for (const std::string_view dots : {std::string_view("..."), ellipsis}) {
      if (list_from_ && text.ends_with(dots)) text.remove_suffix(dots.size());
    }
    if (list_from_ && rows_.separator() != ' ') refuse_gap();
    try {
      read_numbers(list_from_ ? text : rows_.text(), file_.coordinates + 1, numbers_);
    } catch (const BadInput&) {
      const auto rest =
          remarks_.without_remarks([](const std::string& cell) { return !starts_with_word(cell); });
      if (!rest) throw;
      read_numbers(*rest, file_.coordinates + 1, numbers_);
    }
  }

  void add_row() {
    if (numbers_.size() < 2) throw BadInput("a line of a b-file is an index and a value");
    if (file_.values.empty()) file_.coordinates = numbers_.size() - 1;
    if (numbers_.size() != file_.coordinates + 1) {
      throw BadInput(fmt::format("this row has {}, and the first has {}",
                                 counted(numbers_.size(), "number"), file_.coordinates + 1));
    }
    const Integer value = numbers_.back();
    numbers_.pop_back();
    if (file_.values.try_emplace(numbers_, value).first->second != value)
      throw BadInput("this index already has another value");
  }

  Limits& limits_;
  LineReader lines_;
  RowReader rows_;
  std::optional<Integer> list_from_;
  std::vector<Point> undecided_;
  Columns remarks_{rows_, 2, {}, limits_};
  Cells titles_;
  std::vector<std::size_t> columns_;  // By the header: the coordinates, then the value.
  std::vector<Integer> numbers_;
  ValueFile file_;
};

}  // namespace

ValueFile read_value_file(const std::string& path, Limits& limits, Reservation& memory,
                          const std::optional<Integer>& list_from) {
  return ValueFileReader(path, limits, list_from).read(memory);
}

std::optional<std::vector<Integer>> position_at(const Integer& index, const Range& range,
                                                TableOrder order) {
  std::vector<Integer> position = range.first();
  if (order == TableOrder::rows) {
    if (index >= range.size()) return {};
    const Integer side = range.to - range.from + 1;
    Integer rest = index;
    for (std::size_t axis = range.dimensions; axis-- > 0; rest /= side)
      position[axis] += rest % side;
    return position;
  }
  const Integer diagonal = (isqrt(8 * index + 1) - 1) / 2;
  const Integer along = index - diagonal * (diagonal + 1) / 2;
  const std::size_t rising = order == TableOrder::antidiagonals ? 0 : 1;
  position[rising] += along;
  position[1 - rising] += diagonal - along;
  return position;
}

Integer antidiagonal_index(const std::vector<Integer>& position, const Range& range,
                           TableOrder order) {
  const Integer diagonal = position[0] + position[1] - 2 * range.from;
  return diagonal * (diagonal + 1) / 2 + position[order == TableOrder::antidiagonals ? 0 : 1] -
         range.from;
}

}  // namespace grundy::engine
