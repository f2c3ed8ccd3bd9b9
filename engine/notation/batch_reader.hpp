#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/line_reader.hpp"
#include "core/sum.hpp"

namespace grundy::engine {

// Reads one position a line, passing over what is not one: comments, empty rows, a title, a
// header, a leading count.
class BatchReader {
 public:
  struct Layout {
    const Game* game = nullptr;  // With a game, a line is just its numbers.
    bool contest = false;        // A count of cases, and a count of heaps before each.
  };
  using Notify = std::function<void(const std::string&)>;

  // `note` hears where the file could be read in two ways, and how it was.
  BatchReader(LineReader& lines, Layout layout, Catalog& catalog, Notify note);

  // Reads the next case's text; false at the end. Throws BadInput if the file cannot go on.
  bool advance();

  // The case's position, valid until `advance`. Throws BadInput for this case alone.
  const Sum& position();

  // The file and line of the case, for messages.
  [[nodiscard]] std::string place() const;

 private:
  bool next_line();
  bool skips_as_preamble();
  bool advance_contest();
  std::optional<Integer> next_contest_number();
  void read_numbers();
  void build_from_numbers();
  void finish();

  LineReader& lines_;
  Layout layout_;
  Catalog& catalog_;
  Notify note_;

  std::string_view line_;
  std::vector<Integer> numbers_;
  std::vector<Integer> pending_;  // A contest's numbers not yet used, last first.
  std::optional<std::string> case_error_;
  Sum sum_;

  std::uint64_t cases_ = 0;
  std::optional<Integer> declared_;     // A leading count that was taken as one.
  std::optional<Integer> maybe_count_;  // A first case that might have been one.
  std::optional<Integer> heaps_announced_;
  bool looks_like_contest_ = true;
  bool counts_inline_ = true;
  bool noted_grouping_ = false;
};

}  // namespace grundy::engine
