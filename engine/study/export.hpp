#pragma once

#include <cstdint>
#include <iosfwd>

#include "core/limits.hpp"
#include "sums/answer.hpp"

namespace grundy::engine {

enum class GraphFormat : std::uint8_t { dot, graphml };

struct GraphSize {
  std::size_t vertices;
  std::size_t edges;
};

// Builds the graph of all that can follow a sum, with values, and writes it unless `out` is null.
GraphSize export_graph(const Sum& sum, Play play, GraphFormat format, Limits& limits,
                       std::ostream* out);

}  // namespace grundy::engine
