#pragma once

#include <grundy/plugin.hpp>
#include <span>
#include <string>

namespace wythoff {

// "take 2 from the second heap of (1,4)", for up to four heaps.
inline std::string vector_words(std::span<const grundy::Integer> from,
                                std::span<const grundy::Integer> to) {
  constexpr std::array ordinals{"first", "second", "third", "fourth"};
  if (from.size() == 1) return grundy::take_words(from[0], {to[0]});
  std::string heaps;
  std::string takings;
  for (std::size_t i = 0; i < from.size(); ++i) {
    heaps += (i == 0 ? "" : ",") + from[i].str();
    if (from[i] == to[i]) continue;
    const bool first = takings.empty();
    takings += (first ? "" : " and ") + (from[i] - to[i]).str() + " from the " + ordinals.at(i) +
               (first ? " heap" : "");
  }
  if (from.size() == 2 && from[0] - to[0] == from[1] - to[1]) {
    takings = (from[0] - to[0]).str() + " from both heaps";
  }
  return "take " + takings + " of (" + heaps + ")";
}

}  // namespace wythoff
