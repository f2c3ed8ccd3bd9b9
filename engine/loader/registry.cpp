#include "loader/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/text.hpp"
#include "loader/plugin_game.hpp"
#include "loader/star.hpp"
#include "notation/parse.hpp"

namespace grundy::engine {

Registry::Registry(Limits& limits) : limits_(limits) { add(star_plugin()); }

void Registry::add(const Plugin& plugin) {
  for (const grundy_game& game : plugin.games) claim(normal_name(game.name), {plugin, &game});
}

void Registry::add_bundled(const std::string& folder) {
  std::error_code no_folder;
  std::vector<std::filesystem::path> libraries;
  for (const auto& file : std::filesystem::directory_iterator(folder, no_folder)) {
    if (file.path().extension() == ".so") libraries.push_back(file.path());
  }
  std::sort(libraries.begin(), libraries.end());
  for (const std::filesystem::path& library : libraries) {
    std::ifstream names(std::filesystem::path(library).replace_extension(".games"));
    if (!names) add(load_library(library));
    for (std::string name; names >> name;) claim(normal_name(name), {{library, {}, nullptr}});
  }
}

void Registry::claim(const std::string& name, const Entry& entry) {
  const auto [holder, fresh] = entries_.try_emplace(name, entry);
  if (fresh || (entry.game != nullptr && holder->second.game == entry.game)) return;
  std::error_code unreadable;
  if (std::filesystem::equivalent(holder->second.plugin.origin, entry.plugin.origin, unreadable) &&
      entry.game == nullptr) {
    return;
  }
  warnings_.push_back(fmt::format("two plugins have a game '{}': using the first, {}, not {}", name,
                                  holder->second.plugin.origin, entry.plugin.origin));
}

const Registry::Entry& Registry::loaded(std::string_view name) {
  const auto found = entries_.find(name);
  if (found == entries_.end()) {
    std::vector<std::string> names;
    for (const auto& [known, entry] : entries_) {
      if (known != star_name) names.push_back(known);
    }
    std::string hint = suggestion(name, names);
    if (name == "rule") hint = "; define it with --rule";
    if (hint.empty())
      hint = names.empty() ? "; no plugin is loaded" : "; 'grundy games' lists them";
    throw BadInput(fmt::format("there is no game '{}'{}", shortened(name), hint));
  }
  Entry& entry = found->second;
  if (entry.game != nullptr) return entry;
  entry.plugin = load_library(entry.plugin.origin);
  for (const grundy_game& game : entry.plugin.games) {
    if (normal_name(game.name) == name) entry.game = &game;
  }
  if (entry.game == nullptr) {
    throw Fault(fmt::format("{} lacks the game '{}' that its .games file lists",
                            entry.plugin.origin, name));
  }
  return entry;
}

const Game& Registry::open(std::string_view name, std::string_view settings) {
  std::pair<std::string, std::string> key(name, settings);
  if (const auto found = opened_.find(key); found != opened_.end()) return *found->second;
  const Entry& entry = loaded(name);
  auto game = open_plugin_game(entry.plugin, *entry.game, key.second, *this, limits_);
  return *opened_.emplace(std::move(key), std::move(game)).first->second;
}

Registry::Listing Registry::listing(const std::string& name) {
  const auto text = [](const char* maybe) { return maybe != nullptr ? maybe : ""; };
  const Entry& entry = loaded(name);
  return {name, text(entry.game->rules), text(entry.game->example), entry.plugin.origin};
}

std::vector<Registry::Listing> Registry::list() {
  std::vector<Listing> games;
  for (const auto& [name, entry] : entries_) {
    if (name != star_name) games.push_back(listing(name));
  }
  return games;
}

}  // namespace grundy::engine
