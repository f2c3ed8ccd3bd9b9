#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/game.hpp"
#include "core/limits.hpp"
#include "loader/library.hpp"

namespace grundy::engine {

// The games that the engine can open, by name. A name belongs to the first plugin that has it.
class Registry final : public Catalog {
 public:
  struct Listing {
    std::string name;
    std::string rules;
    std::string example;
    std::string plugin;
  };

  explicit Registry(Limits& limits);

  void add(const Plugin& plugin);

  // Adds a folder's plugins. One with a .games file is loaded only when one of them is named.
  void add_bundled(const std::string& folder);

  const Game& open(std::string_view name, std::string_view settings) override;

  Listing listing(const std::string& name);
  // Loads every plugin.
  std::vector<Listing> list();

  // What the user should hear, such as one game hiding another.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct Entry {
    Plugin plugin;  // Has only its origin until it is loaded.
    const grundy_game* game = nullptr;
  };

  void claim(const std::string& name, const Entry& entry);
  const Entry& loaded(std::string_view name);

  Limits& limits_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::map<std::pair<std::string, std::string>, std::unique_ptr<Game>> opened_;
  std::vector<std::string> warnings_;
};

}  // namespace grundy::engine
