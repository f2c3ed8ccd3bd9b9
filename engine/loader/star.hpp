#pragma once

#include "loader/library.hpp"

namespace grundy::engine {

// The Nim heap *n, which is what a Grundy value means, and so is built in.
Plugin star_plugin();

}  // namespace grundy::engine
