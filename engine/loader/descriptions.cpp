#include "loader/descriptions.hpp"

#include <grundy/error.hpp>
#include <span>

namespace grundy::engine {
namespace {

template <class Extension>
Extension find(const grundy_rules& rules, const char* name) {
  const void* found = rules.extension != nullptr ? rules.extension(rules.self, name, 1) : nullptr;
  return found != nullptr ? *static_cast<const Extension*>(found) : Extension{};
}

void check_vectors(const grundy_vectors& vectors, const GameInfo& info) {
  if (vectors.count == 0) return;
  if (info.arity < 1 || info.arity > GRUNDY_MAX_DIMENSIONS || info.lowest != 0) {
    throw Fault(info.label + " lists vectors, but its positions are not 1 to 4 numbers from 0 up");
  }
  for (const grundy_vector_move& move : std::span(vectors.moves, vectors.count)) {
    bool subtracts = false;
    for (std::size_t i = 0; i < GRUNDY_MAX_DIMENSIONS; ++i) {
      const bool used = move.base[i] != 0 || move.step[i] != 0;
      if (move.base[i] < 0 || move.step[i] < 0 || (used && i >= info.arity)) {
        throw Fault(info.label + " lists a vector with a negative entry, or with too many");
      }
      subtracts = subtracts || used;
    }
    if (!subtracts) throw Fault(info.label + " lists a vector of zeros");
  }
}

}  // namespace

Extensions read_extensions(const grundy_rules& rules, const GameInfo& info) {
  const Extensions found{.values = find<grundy_values>(rules, GRUNDY_VALUES),
                         .misere = find<grundy_misere>(rules, GRUNDY_MISERE),
                         .large = find<grundy_large>(rules, GRUNDY_LARGE),
                         .canonical = find<grundy_canonical>(rules, GRUNDY_CANONICAL),
                         .words = find<grundy_words>(rules, GRUNDY_WORDS),
                         .vectors = find<grundy_vectors>(rules, GRUNDY_VECTORS),
                         .fill = find<grundy_fill>(rules, GRUNDY_FILL)};
  if ((found.canonical.form == nullptr) != (found.canonical.options == nullptr)) {
    throw Fault(info.label + " has only one of the two functions for canonical forms");
  }
  check_vectors(found.vectors, info);
  return found;
}

bool has_description(const Extensions& extensions) { return extensions.vectors.count != 0; }

std::vector<std::string> shortcut_names(const Extensions& extensions) {
  std::vector<std::string> names;
  const auto note = [&](bool present, const char* name) {
    if (present) names.emplace_back(name);
  };
  const grundy_values& values = extensions.values;
  note(values.value != nullptr || values.slow_value != nullptr, "value");
  note(values.has_value != nullptr, "value test");
  note(values.options_with_value != nullptr, "winning moves");
  note(extensions.misere.tameness != nullptr, "tameness");
  note(extensions.misere.mover_wins != nullptr, "misere outcome");
  note(extensions.misere.winning_options != nullptr, "misere moves");
  note(extensions.canonical.form != nullptr, "canonical form");
  note(extensions.vectors.count != 0, "vector table");
  return names;
}

}  // namespace grundy::engine
