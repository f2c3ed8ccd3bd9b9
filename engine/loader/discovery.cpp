#include "loader/discovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "core/log.hpp"
#include "loader/installation.hpp"

namespace grundy::engine {
namespace {

namespace fs = std::filesystem;

// Returns how many plugins the path held.
std::size_t add_path(Registry& registry, const fs::path& path) {
  std::vector<fs::path> files;
  std::error_code failed;
  if (!fs::is_directory(path, failed)) {
    files.push_back(path);
  } else {
    for (const auto& entry : fs::directory_iterator(path, failed)) {
      if (entry.path().extension() == ".so") files.push_back(entry.path());
    }
  }
  if (failed)
    throw BadInput(fmt::format("cannot read the plugin {}: {}", path.native(), failed.message()));
  std::sort(files.begin(), files.end());
  for (const fs::path& file : files) registry.add(load_library(file));
  return files.size();
}

}  // namespace

void add_plugins(Registry& registry, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (add_path(registry, path) == 0)
      throw BadInput(fmt::format("the folder {} holds no plugin", path));
  }
  const char* variable = std::getenv("GRUNDY_PLUGIN_PATH");
  std::istringstream entries(variable != nullptr ? variable : "");
  // Unlike in PATH, an empty entry does not mean the current folder.
  for (std::string path; std::getline(entries, path, ':');) {
    if (std::error_code unreadable; fs::exists(path, unreadable)) {
      add_path(registry, path);
    } else {
      log("GRUNDY_PLUGIN_PATH: passing over '{}', which does not exist", path);
    }
  }
  registry.add_bundled(bundled_plugin_folder());
}

}  // namespace grundy::engine
