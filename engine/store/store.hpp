#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace grundy::engine {

// A folder of kept work, which several processes may share.
class Store {
 public:
  static constexpr double seconds_between_checkpoints = 30;
  using Warn = std::function<void(std::string_view)>;

  // Makes the folder if need be. Throws Fault.
  Store(std::string folder, Warn warn);

  // The file for work of this kind under these rules.
  [[nodiscard]] std::string path(std::string_view kind, std::string_view rules) const;
  void warn(std::string_view message) const { warn_(message); }

  // While it lives, no other process replaces a file in the folder.
  class Lock {
   public:
    explicit Lock(const Store& store);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

   private:
    int file_;
  };

  // The files whose names start as this path's does.
  [[nodiscard]] std::vector<std::string> files_like(const std::string& path) const;

  // Removes what a killed writer left half done. Hold the lock.
  void remove_partial_files(const std::string& path) const;

 private:
  std::string folder_;
  Warn warn_;
};

}  // namespace grundy::engine
