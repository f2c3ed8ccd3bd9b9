#include "loader/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <sstream>

#include "core/files.hpp"

namespace grundy::engine {
namespace {

bool is_program(const std::string& path) {
  std::error_code unreadable;
  return std::filesystem::is_regular_file(path, unreadable) && access(path.c_str(), X_OK) == 0;
}

pid_t spawn(std::vector<std::string>& words, const std::string& folder, const std::string& log) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error =
      posix_spawn(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Fault(fmt::format("cannot run {}: {}", words[0], std::strerror(error)));
  return child;
}

}  // namespace

std::optional<std::string> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    return is_program(name) ? std::optional(std::filesystem::absolute(name).native())
                            : std::nullopt;
  }
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (folder.starts_with('/') && is_program(folder + '/' + name)) return folder + '/' + name;
  }
  return {};
}

ProcessResult run_process(std::vector<std::string> words, const std::string& folder,
                          Limits& limits) {
  const std::string log = folder + "/output";
  const pid_t child = spawn(words, folder, log);
  int status = 0;
  try {
    while (waitpid(child, &status, WNOHANG) == 0) {
      limits.poll();
      usleep(2000);
    }
  } catch (...) {
    kill(-child, SIGKILL);
    waitpid(child, nullptr, 0);
    throw;
  }
  return {status == 0, read_file(log).value_or("")};
}

}  // namespace grundy::engine
