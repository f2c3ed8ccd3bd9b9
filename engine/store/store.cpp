#include "store/store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <grundy/error.hpp>
#include <utility>

#include "core/files.hpp"

namespace grundy::engine {

Store::Store(std::string folder, Warn warn) : folder_(std::move(folder)), warn_(std::move(warn)) {
  std::error_code failed;
  std::filesystem::create_directories(folder_, failed);
  if (failed)
    throw Fault(fmt::format("cannot use the folder {} for --store: {}", folder_, failed.message()));
}

std::string Store::path(std::string_view kind, std::string_view rules) const {
  return fmt::format("{}/{}.{}", folder_, digest(rules), kind);
}

std::vector<std::string> Store::files_like(const std::string& path) const {
  const std::string name = std::filesystem::path(path).filename();
  std::vector<std::string> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    if (entry.path().filename().native().starts_with(name)) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

void Store::remove_partial_files(const std::string& path) const {
  for (const std::string& file : files_like(path)) {
    if (file.ends_with(".partial")) unlink(file.c_str());
  }
}

Store::Lock::Lock(const Store& store)
    : file_(open(store.folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (file_ >= 0 && flock(file_, LOCK_EX) == 0) return;
  const int error = errno;
  if (file_ >= 0) close(file_);
  throw Fault(fmt::format("cannot lock the folder {}: {}", store.folder_, std::strerror(error)));
}

Store::Lock::~Lock() { close(file_); }

}  // namespace grundy::engine
