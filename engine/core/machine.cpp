#include "core/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <grundy/error.hpp>
#include <string>
#include <string_view>

namespace grundy::engine {
namespace {

// A limit on any ancestor binds too.
std::size_t cgroup_limit(const std::string& root, std::string group, const char* file) {
  std::size_t least = SIZE_MAX;
  while (true) {
    std::size_t limit = 0;
    if (std::ifstream(root + group + file) >> limit) least = std::min(least, limit);
    const std::size_t slash = group.rfind('/');
    if (slash == std::string::npos) return least;
    group.resize(slash);
  }
}

Simd processor_simd() {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return Simd::portable;
  const bool wide = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  return wide ? Simd::avx512 : Simd::avx2;
#else
  return Simd::portable;
#endif
}

}  // namespace

unsigned cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return static_cast<unsigned>(CPU_COUNT(&allowed));
}

std::size_t memory_allowed() {
  auto least = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    least = std::min<std::size_t>(least, limit.rlim_cur);
  }
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) {
      least = std::min(least, cgroup_limit("/sys/fs/cgroup", group, "/memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      least =
          std::min(least, cgroup_limit("/sys/fs/cgroup/memory", group, "/memory.limit_in_bytes"));
    }
  }
  return least;
}

Simd best_simd() {
  const char* setting = std::getenv("GRUNDY_SIMD");
  const std::string_view cap = setting != nullptr ? setting : "";
  if (cap == "portable") return Simd::portable;
  if (cap == "avx2") return std::min(Simd::avx2, processor_simd());
  if (cap.empty() || cap == "avx512") return processor_simd();
  throw BadInput("GRUNDY_SIMD must be portable, avx2 or avx512, not '" + std::string(cap) + "'");
}

}  // namespace grundy::engine
