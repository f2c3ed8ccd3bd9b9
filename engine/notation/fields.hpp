// Lines of numbers as people and spreadsheets write them.
#pragma once

#include <grundy/integer.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace grundy::engine {

// The line up to its comment: # or // outside double quotes, or a % that starts the line.
std::string_view without_comment(std::string_view line);

// Whether the line has only spaces, separators, quotes and rules, as an empty row does.
bool is_blank_row(std::string_view line);

// Whether the line starts with a word, as a title or a header does, and not with a number.
bool starts_with_word(std::string_view line);

// The content of a line that is one spreadsheet cell, perhaps quoted and followed by empty ones.
std::string only_cell(std::string_view line);

struct FieldCount {
  std::size_t all = 0;
  std::size_t numeric = 0;
};
FieldCount count_fields(std::string_view line);

// Whether the line is a title or a header over rows of `columns` numbers (0 or 1 for any).
bool is_header(std::string_view line, std::size_t columns);

// Reads whole numbers separated by spaces, tabs, commas, semicolons, bars, quotes or brackets.
// Throws BadInput that points at the place. Returns whether "1,234" was read as one number.
bool read_fields(std::string_view line, std::vector<Integer>& numbers);

}  // namespace grundy::engine
