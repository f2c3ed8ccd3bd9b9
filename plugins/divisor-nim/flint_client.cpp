#include "flint_client.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <grundy/plugin.hpp>

namespace divisor_nim {
namespace {

namespace fs = std::filesystem;

fs::path program_path() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&program_path), &library);
  return fs::path(library.dli_fname).replace_filename("flint-factor");
}

// A child process in a private folder. Both are gone when this is.
class Child {
 public:
  Child() {
    std::string name = fs::temp_directory_path() / "grundy-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      throw grundy::Fault("cannot make " + name + ": " + std::strerror(errno));
    folder_ = name;
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (pid_ > 0) {
      kill(pid_, SIGKILL);
      waitpid(pid_, nullptr, 0);
    }
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  std::ifstream run(std::string program, const std::string& input) {
    std::ofstream(folder_ / "in") << input << '\n';
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder_.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "in", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "out", O_WRONLY | O_CREAT, 0600);
    const std::array<char*, 2> arguments{program.data(), nullptr};
    const int error =
        posix_spawn(&pid_, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw grundy::Fault("cannot run " + program + ": " + std::strerror(error));

    int status = 0;
    while (waitpid(pid_, &status, WNOHANG) == 0) {
      grundy::stop_if_asked();
      usleep(2000);
    }
    pid_ = 0;
    grundy::stop_if_asked();
    if (status != 0) throw grundy::Fault("FLINT could not factor this height");
    return {folder_ / "out"};
  }

 private:
  fs::path folder_;
  pid_t pid_ = 0;
};

}  // namespace

std::vector<grundy::Integer> factor_with_flint(const grundy::Integer& n) {
  Child child;
  std::ifstream output = child.run(program_path(), n.str());
  std::vector<grundy::Integer> factors;
  grundy::Integer product = 1;
  for (std::string line; output >> line;) {
    product *= factors.emplace_back(grundy::Integer::parse(line).value_or(0));
  }
  if (product != n) throw grundy::Fault("FLINT's factors do not multiply to the height");
  return factors;
}

}  // namespace divisor_nim
