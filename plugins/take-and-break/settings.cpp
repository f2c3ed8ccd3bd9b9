#include "settings.hpp"

#include <string>

namespace take_and_break {
namespace {

[[noreturn]] void refuse(std::string_view code, const std::string& cause) {
  throw grundy::BadInput("in the code '" + std::string(code) + "', " + cause);
}

std::uint32_t digit_value(std::string_view code, char digit) {
  const std::size_t value = std::string_view("0123456789abcdefABCDEF").find(digit);
  if (value == std::string_view::npos) {
    const bool shows = digit > ' ' && digit <= '~';
    refuse(code,
           (shows ? std::string("'") + digit + "'" : "one character") + " is no digit from 0 to f");
  }
  return static_cast<std::uint32_t>(value < 16 ? value : value - 6);
}

// The shortest block that repeats to the same digits, so that [33] is known to be [3].
std::string_view shortest_block(std::string_view block) {
  return block.substr(0, (std::string(block) + std::string(block)).find(block, 1));
}

void append(Takes& takes, grundy::Take take) {
  if (take.leaves == 0) return;
  const bool continues = !takes.empty() && takes.back().leaves == take.leaves &&
                         takes.back().stride == 1 && take.stride == 1 &&
                         take.first - 1 <= takes.back().last;
  if (continues) {
    takes.back().last = std::max(takes.back().last, take.last);
  } else {
    takes.push_back(take);
  }
}

}  // namespace

Takes read_code(std::string_view code) {
  const std::size_t point = code.find('.');
  if (code.empty()) throw grundy::BadInput("give the code, as in octal:0.137");
  if (point > 1) refuse(code, "a point must follow at most one digit, as in 0.137");
  Takes takes;
  if (point == 1) append(takes, {0, 0, 1, digit_value(code, code[0])});
  if (!takes.empty() && (takes[0].leaves & subtracts) != 0) {
    refuse(code,
           "the digit before the point must be 0, 4, 8 or c: a move that takes nothing must split");
  }
  std::string_view digits = code.substr(point + 1);
  std::string_view block;
  if (const std::size_t opening = digits.find('['); opening != std::string_view::npos) {
    if (!digits.ends_with(']') || digits.size() < opening + 3)
      refuse(code, "the repeating digits come last, as in 0.1[37]");
    block = shortest_block(digits.substr(opening + 1, digits.size() - opening - 2));
    digits = digits.substr(0, opening);
  }
  if (point == 0 && digits.empty() && block.empty()) refuse(code, "there is no digit");
  std::uint64_t amount = 1;
  for (; amount <= digits.size(); ++amount)
    append(takes, {amount, amount, 1, digit_value(code, digits[amount - 1])});
  for (const char digit : block)
    append(takes, {amount++, GRUNDY_NO_END, block.size(), digit_value(code, digit)});
  return takes;
}

Takes read_amounts(std::string_view list) {
  if (list.empty()) throw grundy::BadInput("list the amounts after a colon, such as 1,3,4 or 2..5");
  Takes listed;
  for (const std::string_view item : grundy::split_text(list, ',')) {
    const std::size_t dots = item.find("..");
    const long first = grundy::read_small_number(item.substr(0, dots), "an amount", 1);
    const long last =
        dots == std::string_view::npos
            ? first
            : grundy::read_small_number(item.substr(dots + 2),
                                        "the end of '" + std::string(item) + "'", first);
    listed.push_back(
        {static_cast<std::uint64_t>(first), static_cast<std::uint64_t>(last), 1, subtracts});
  }
  std::ranges::sort(listed, {}, &grundy::Take::first);
  Takes takes;
  for (const grundy::Take& take : listed) append(takes, take);
  return takes;
}

Takes complement(const Takes& excluded) {
  Takes takes;
  std::uint64_t next = 1;
  for (const grundy::Take& gap : excluded) {
    if (gap.first > next) takes.push_back({next, gap.first - 1, 1, subtracts});
    next = gap.last + 1;
  }
  takes.push_back({next, GRUNDY_NO_END, 1, subtracts});
  return takes;
}

}  // namespace take_and_break
