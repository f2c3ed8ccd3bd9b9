#pragma once

#include <string>
#include <vector>

#include "loader/registry.hpp"

namespace grundy::engine {

// Adds plugins in order of precedence: `paths`, GRUNDY_PLUGIN_PATH, then the bundled ones.
void add_plugins(Registry& registry, const std::vector<std::string>& paths, Limits& limits);

}  // namespace grundy::engine
