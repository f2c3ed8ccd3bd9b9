#include "notation/fields.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.hpp"
#include "notation/cursor.hpp"
#include "notation/numbers.hpp"

namespace grundy::engine {
namespace {

constexpr std::string_view separators = " \t\v\f,;|\"'()[]{}\x1A";

bool is_separator(char c) { return separators.find(c) != std::string_view::npos; }

// The length of a separator at the start of `text`, counting no-break spaces and curly quotes.
std::size_t separator_length(std::string_view text) {
  if (is_separator(text.front())) return 1;
  for (const std::string_view wide : {"\u00A0", "\u2018", "\u2019", "\u201C", "\u201D"}) {
    if (text.starts_with(wide)) return wide.size();
  }
  return 0;
}

// Most lines are this simple, and reading them is most of the time of a closed-form batch.
bool read_plain_fields(std::string_view line, std::vector<Integer>& numbers) {
  const char* const end = line.data() + line.size();
  for (const char* at = line.data(); at != end;) {
    if (*at == ' ') {
      ++at;
      continue;
    }
    std::int64_t number = 0;
    const auto [after, error] = std::from_chars(at, end, number);
    if (error != std::errc() || *at == '-') return false;
    numbers.emplace_back(number);
    at = after;
  }
  return true;
}

// The length of a number such as 1,234,567 at the start of `text`, or 0.
std::size_t grouped_length(std::string_view text, std::string_view mark) {
  const auto digits_at = [&](std::size_t from) {
    return std::min(text.find_first_not_of("0123456789", from), text.size()) - from;
  };
  const std::size_t lead = digits_at(0);
  std::size_t length = lead;
  while (text.substr(length).starts_with(mark) && digits_at(length + mark.size()) == 3) {
    length += mark.size() + 3;
  }
  return lead >= 1 && lead <= 3 && length > lead && text[0] != '0' ? length : 0;
}

// What a spreadsheet shows for a failed formula is a bad cell, not a comment.
bool is_error_cell(std::string_view text) {
  constexpr std::array errors{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"};
  return std::ranges::any_of(errors, [&](const char* error) { return text.starts_with(error); });
}

class FieldReader {
 public:
  explicit FieldReader(std::string_view line) : line_(line), cursor_(line) {
    // Where cells are split by something else, a comma between digits belongs to the number.
    const std::string_view inner = trimmed(line);
    const std::size_t split = inner.find_first_of(";\t");
    const std::size_t comma = inner.find(',');
    cells_hold_commas_ = split != std::string_view::npos && comma != std::string_view::npos &&
                         inner.find_first_of("([{") == std::string_view::npos;
  }

  bool read(std::vector<Integer>& numbers) {
    while (!cursor_.at_end()) {
      if (const std::size_t length = separator_length(cursor_.rest()); length != 0) {
        cursor_.advance(length);
        continue;
      }
      numbers.push_back(read_number());
      if (!cursor_.at_end() && separator_length(cursor_.rest()) == 0) {
        cursor_.expected("a separator after the number");
      }
    }
    return grouped_;
  }

 private:
  Integer read_number() {
    const std::size_t start = cursor_.offset();
    const std::string_view rest = cursor_.rest();
    const bool in_quotes = start > 0 && line_[start - 1] == '"';
    for (const std::string_view mark : {",", "\u00A0", "\u202F"}) {
      const std::size_t length = grouped_length(rest, mark);
      const bool whole_cell =
          mark != "," || cells_hold_commas_ || (in_quotes && cursor_.peek(length) == '"');
      if (length == 0 || !whole_cell) continue;
      std::string digits;
      std::ranges::copy_if(rest.substr(0, length), std::back_inserter(digits), is_digit);
      cursor_.advance(length);
      grouped_ = true;
      return parse_number(digits);
    }
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    const char mark = cursor_.peek(digits);
    if (digits != 0 && (mark == '.' || (mark == ',' && cells_hold_commas_)) &&
        is_digit(cursor_.peek(digits + 1))) {
      return read_decimal(digits);
    }
    // An expression ends at the next separator.
    Cursor field(line_.substr(0, std::min(line_.find_first_of(separators, start), line_.size())));
    field.advance(start);
    Integer number = read_expression(field);
    cursor_.advance(field.offset() - start);
    return number;
  }

  // Spreadsheets write 3 as 3.0, but 3.000 may be three thousand.
  Integer read_decimal(std::size_t digits) {
    const std::size_t start = cursor_.offset();
    const std::string_view whole = cursor_.rest().substr(0, digits);
    cursor_.advance(digits + 1);
    const std::string_view fraction = cursor_.take_while(is_digit);
    if (cursor_.peek() == 'e' || cursor_.peek() == 'E')
      return read_scientific(start, whole, fraction);
    if (fraction.size() == 3 && digits <= 3) {
      cursor_.fail_at(
          start, "this could be a fraction or thousands; write a whole number in plain digits");
    }
    if (fraction.find_first_not_of('0') != std::string_view::npos) {
      cursor_.fail_at(start, "numbers must be whole");
    }
    return parse_number(whole);
  }

  // 1.65E+02 is exact, but 1.65E+08 is how a spreadsheet rounds.
  Integer read_scientific(std::size_t start, std::string_view whole, std::string_view fraction) {
    cursor_.advance(cursor_.peek(1) == '+' ? 2 : 1);
    const std::optional<Integer> exponent = Integer::parse(cursor_.take_while(is_digit));
    if (exponent > fraction.size()) {
      cursor_.fail_at(start, "this number may have been rounded; write all its digits");
    }
    const auto shift = static_cast<std::size_t>(exponent.value_or(0).small());
    if (!exponent || fraction.find_first_not_of('0', shift) != std::string_view::npos) {
      cursor_.fail_at(start, "numbers must be whole");
    }
    return parse_number(std::string(whole) + std::string(fraction.substr(0, shift)));
  }

  std::string_view line_;
  Cursor cursor_;
  bool cells_hold_commas_ = false;
  bool grouped_ = false;
};

}  // namespace

std::string_view without_comment(std::string_view line) {
  if (line.starts_with('%') || line.starts_with("```")) return {};
  if (line.find('#') == std::string_view::npos && line.find('/') == std::string_view::npos)
    return line;
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool after_gap = i == 0 || is_space(line[i - 1]);
    const bool opens = (line[i] == '#' && !is_error_cell(line.substr(i))) ||
                       (after_gap && line.substr(i).starts_with("//"));
    if (opens && !quoted) return line.substr(0, i);
    if (line[i] == '"') quoted = !quoted;
    if (line[i] == '\\' && quoted) ++i;
  }
  return line;
}

bool is_blank_row(std::string_view line) {
  return std::ranges::all_of(
      line, [](char c) { return !is_digit(c) && (is_separator(c) || c == '-' || c == '='); });
}

bool starts_with_word(std::string_view line) {
  while (!line.empty() && separator_length(line) != 0) line.remove_prefix(separator_length(line));
  constexpr std::string_view minus_sign = "\u2212";
  return !line.empty() && !line.starts_with(minus_sign) &&
         (is_letter(line.front()) || static_cast<unsigned char>(line.front()) >= 0x80);
}

std::string only_cell(std::string_view line) {
  line = trimmed(line);
  line = line.substr(0, line.find_last_not_of(",; \t\x1A") + 1);
  const bool quoted =
      line.size() >= 2 && line.front() == line.back() && (line[0] == '"' || line[0] == '\'');
  if (!quoted) return std::string(line);
  std::string cell;
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    cell += line[i];
    if (line[i] == line[0] && line[i + 1] == line[0]) ++i;
  }
  return cell;
}

FieldCount count_fields(std::string_view line) {
  FieldCount count;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (is_separator(line[i]) || (i != 0 && !is_separator(line[i - 1]))) continue;
    ++count.all;
    if (is_digit(line[i])) ++count.numeric;
  }
  return count;
}

// A row with a bad first cell must be an error: passing over it would shift every answer.
bool is_header(std::string_view line, std::size_t columns) {
  const FieldCount fields = count_fields(line);
  const bool like_a_row =
      2 * fields.numeric >= fields.all && (columns <= 1 || fields.all == columns);
  return starts_with_word(line) && !like_a_row;
}

bool read_fields(std::string_view line, std::vector<Integer>& numbers) {
  numbers.clear();
  if (read_plain_fields(line, numbers)) return false;
  numbers.clear();
  return FieldReader(line).read(numbers);
}

}  // namespace grundy::engine
