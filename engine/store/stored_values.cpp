#include "store/stored_values.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "core/files.hpp"
#include "core/log.hpp"

namespace grundy::engine {

StoredValues::StoredValues(const Store& store, const std::string& rules, Limits& limits)
    : store_(store),
      file_{store.path("values", rules), {'G', 'R', 'U', 'N', 'D', 'Y', 'H', 'V'}, rules},
      limits_(limits),
      last_save_(limits.elapsed()) {}

void StoredValues::load(Reader read) {
  std::vector<std::uint32_t> run;
  const ItemFile::Contents contents =
      file_.read([&](std::span<const std::byte> items, std::uint32_t width) {
        limits_.poll();
        run.assign(items.size() / width, 0);
        for (std::size_t i = 0; i < run.size(); ++i)
          std::memcpy(&run[i], &items[i * width], std::min(width, 4U));
        read(run);
      });
  kept_ = contents.count;
  log("read {} values from {}", kept_, file_.path);
  if (contents.damaged) {
    store_.warn(fmt::format("{} is damaged; using its first {} values, and working out the rest",
                            file_.path, kept_));
  }
}

bool StoredValues::checkpoint_due() const {
  return limits_.elapsed() - last_save_ >= Store::seconds_between_checkpoints;
}

void StoredValues::save(std::span<const std::byte> values, std::uint32_t width) {
  const std::uint64_t count = values.size() / width;
  if (count <= kept_) return;
  // A failure is reported once, not again when the command ends.
  kept_ = count;
  const Saving saving(limits_);
  const Store::Lock lock(store_);
  store_.remove_partial_files(file_.path);
  const ItemFile::Contents present =
      file_.read([](std::span<const std::byte> /*items*/, std::uint32_t /*width*/) {});
  last_save_ = limits_.elapsed();
  if (present.count >= count) return;
  if (present.damaged) {
    const std::string aside =
        fmt::format("{}.{}.damaged", file_.path, digest(file_stamp(file_.path)).substr(0, 8));
    if (link(file_.path.c_str(), aside.c_str()) != 0)
      log("could not keep the damaged file as {}", aside);
  }
  file_.write(values, width);
  log("kept {} values in {}", count, file_.path);
}

}  // namespace grundy::engine
