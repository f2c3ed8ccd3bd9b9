#include "cli/watchdog.hpp"

#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "core/game.hpp"
#include "core/host.hpp"
#include "notation/print.hpp"

namespace grundy::cli {
namespace {

constexpr int tick_microseconds = 100'000;
constexpr int ticks_of_grace = 5;
constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

// A sanitizer's shadow memory is not the job's.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool watches_memory = false;
#else
constexpr bool watches_memory = true;
#endif

struct Watched {
  engine::Limits* limits = nullptr;
  std::size_t most_resident = 0;
  std::string timeout_message;
  std::string memory_message;
  int overdue_ticks = 0;
  std::atomic<int> leaving_with{-1};
} watched;

std::array<char, 1 << 16> signal_stack;

void say(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_ONSTACK | SA_NODEFER;
  sigaction(signal, &action, nullptr);
}

[[noreturn]] void exit_now(int /*signal*/ = 0) {
  say("\n");
  _exit(watched.leaving_with);
}

// Writing the position allocates and calls the plugin, which is not safe here. So it comes last,
// and if it crashes or hangs, the next signal ends the process with the message already out.
[[noreturn]] void leave(int status, std::string_view message, std::string_view plugin_did) {
  if (watched.leaving_with.exchange(status) >= 0) exit_now();
  clear_progress();
  say("grundy: ");
  say(message);
  if (const engine::PluginCall* call = engine::current_call) {
    say(message.empty() ? "the game '" : "; the game '");
    say(call->game->info().label);
    say("' ");
    say(plugin_did);
    for (const int signal : crash_signals) handle(signal, exit_now);
    handle(SIGALRM, exit_now);
    ualarm(3 * tick_microseconds, 0);
    try {
      if (const auto position = engine::call_position(*call))
        say(" at " + engine::brief_text(*position));
    } catch (...) {
      exit_now();
    }
  }
  exit_now();
}

void on_crash(int signal) {
  if (engine::current_call == nullptr) {
    handle(signal, SIG_DFL);
    static_cast<void>(raise(signal));
    return;
  }
  const char* deed = "crashed (a bad memory access)";
  if (signal == SIGFPE || signal == SIGILL || signal == SIGTRAP)
    deed = "crashed (division by zero, or overflow)";
  if (signal == SIGABRT) deed = "crashed (it aborted)";
  leave(exit_status::failed, "", deed);
}

std::size_t resident_bytes() {
  std::array<char, 64> text{};
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  const ssize_t size = read(file, text.data(), text.size() - 1);
  close(file);
  const char* second = std::strchr(text.data(), ' ');
  std::size_t pages = 0;
  if (size > 0 && second != nullptr) std::from_chars(second + 1, text.data() + size, pages);
  return pages * static_cast<std::size_t>(getpagesize());
}

void on_tick(int /*signal*/) {
  const int saved_errno = errno;
  if (watches_memory && resident_bytes() > watched.most_resident) {
    leave(exit_status::limit, watched.memory_message, "was running");
  }
  if (watched.limits->saving) watched.overdue_ticks = 0;
  if (watched.limits->should_stop() && ++watched.overdue_ticks > ticks_of_grace) {
    if (watched.limits->interrupted())
      leave(exit_status::interrupted, "interrupted", "had not returned");
    leave(exit_status::limit, watched.timeout_message, "had not returned");
  }
  errno = saved_errno;
}

void set_ticking(int microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

Watchdog::Watchdog(engine::Limits& limits) {
  // The engine counts its own memory exactly. This bound is for what plugins and libraries take.
  constexpr std::size_t program_size = std::size_t{48} << 20;
  watched.limits = &limits;
  watched.most_resident = limits.memory() + limits.memory() / 16 + program_size;
  watched.timeout_message = limits.timeout_message();
  watched.memory_message = limits.memory_message();

  const stack_t stack{signal_stack.data(), 0, signal_stack.size()};
  if (watches_memory) sigaltstack(&stack, nullptr);
  for (const int signal : crash_signals) handle(signal, on_crash);
  for (const int signal : {SIGINT, SIGTERM}) {
    handle(signal, [](int /*signal*/) { watched.limits->interrupt(); });
  }
  handle(SIGALRM, on_tick);
  set_ticking(tick_microseconds);
}

Watchdog::~Watchdog() {
  set_ticking(0);
  for (const int signal : {SIGINT, SIGTERM}) handle(signal, SIG_DFL);
}

}  // namespace grundy::cli
