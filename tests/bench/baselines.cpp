// What a careful student would write, for the benchmark to time beside grundy.
// usage: grundy_baselines JOB ARGUMENT...
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

struct WythoffRecursion {
  std::unordered_map<long, int> memo;

  int value(long a, long b) {
    const long key = a * 1'000'003 + b;
    if (memo.contains(key)) return memo[key];
    std::set<int> seen;
    for (long take = 1; take <= std::max(a, b); ++take) {
      if (take <= a) seen.insert(value(a - take, b));
      if (take <= b) seen.insert(value(a, b - take));
      if (take <= std::min(a, b)) seen.insert(value(a - take, b - take));
    }
    int mex = 0;
    for (auto next = seen.begin(); next != seen.end() && *next == mex; ++next) ++mex;
    memo[key] = mex;
    return mex;
  }
};

// Fills a table in order. `options(cell, values, see)` calls `see` with each option's value.
long table_sum(long cells, const auto& options) {
  std::vector<int> values(cells);
  std::vector<int> last_seen(1 << 16, -1);
  for (int cell = 0; cell < cells; ++cell) {
    options(cell, values.data(), [&](int value) { last_seen[value] = cell; });
    int mex = 0;
    while (last_seen[mex] == cell) ++mex;
    values[cell] = mex;
  }
  return std::accumulate(values.begin(), values.end(), 0L);
}

long wythoff_table(long side) {
  return table_sum(side * side, [side](long cell, const int* values, auto see) {
    const long a = cell / side;
    const long b = cell % side;
    for (long take = 1; take <= a; ++take) see(values[cell - take * side]);
    for (long take = 1; take <= b; ++take) see(values[cell - take]);
    for (long take = 1; take <= std::min(a, b); ++take) see(values[cell - take * (side + 1)]);
  });
}

long squares_table(long heaps) {
  return table_sum(heaps, [](long heap, const int* values, auto see) {
    for (long root = 1; root * root <= heap; ++root) see(values[heap - root * root]);
  });
}

// Inexact for large heaps, which is the point of the comparison.
void wythoff_by_double() {
  const double golden = (std::sqrt(5.0) + 1) / 2;
  long a = 0;
  long b = 0;
  while (std::scanf("%ld%ld", &a, &b) == 2) {
    const auto gap = static_cast<double>(std::abs(a - b));
    std::puts(static_cast<long>(gap * golden) == std::min(a, b) ? "second" : "first");
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto number = [&](std::size_t index) { return std::stol(words.at(index)); };
  const std::string job = words.empty() ? "" : words[0];
  if (job == "wythoff-search") std::printf("%d\n", WythoffRecursion().value(number(1), number(2)));
  if (job == "wythoff-table") std::printf("%ld\n", wythoff_table(number(1)));
  if (job == "squares") std::printf("%ld\n", squares_table(number(1)));
  if (job == "wythoff-batch") wythoff_by_double();
}
