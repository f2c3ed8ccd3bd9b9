// Where this copy of grundy keeps its files, found from its own place so that it can be moved.
#pragma once

#include <string>

namespace grundy::engine {

std::string installation_prefix();
std::string bundled_plugin_folder();
std::string sdk_folder();

}  // namespace grundy::engine
