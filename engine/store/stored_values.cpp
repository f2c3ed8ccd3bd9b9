#include "store/stored_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>
#include <vector>

#include "core/files.hpp"
#include "core/log.hpp"

namespace grundy::engine {
namespace {

static_assert(std::endian::native == std::endian::little, "stored files are little-endian");

constexpr std::array<char, 8> magic{'G', 'R', 'U', 'N', 'D', 'Y', 'H', 'V'};
constexpr std::uint32_t format_version = 1;
constexpr std::uint64_t values_in_chunk = 1 << 16;
constexpr double seconds_between_checkpoints = 30;

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t width;
  std::uint64_t count;
  std::uint64_t rules_size;
  std::uint64_t checksum;  // Of the fields above. Every version starts with these 40 bytes.
};

template <class T>
std::string_view bytes_of(std::span<T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::uint64_t header_checksum(const Header& header) {
  return checksum(bytes_of(std::span(&header, 1)).substr(0, offsetof(Header, checksum)));
}

template <class T>
bool read_into(std::istream& file, std::span<T> items) {
  return !file.read(reinterpret_cast<char*>(items.data()),
                    static_cast<std::streamsize>(items.size_bytes()))
              .fail();
}

// Lets the limits wait while it lives.
class Saving {
 public:
  explicit Saving(Limits& limits) : limits_(limits) { limits_.saving = true; }
  Saving(const Saving&) = delete;
  Saving& operator=(const Saving&) = delete;
  ~Saving() { limits_.saving = false; }

 private:
  Limits& limits_;
};

}  // namespace

StoredValues::StoredValues(const Store& store, std::string rules, Limits& limits)
    : store_(store),
      rules_(std::move(rules)),
      path_(store.path("values", rules_)),
      limits_(limits),
      last_save_(limits.elapsed()) {}

StoredValues::Contents StoredValues::scan(Reader read) const {
  std::ifstream file(path_, std::ios::binary);
  if (!file && errno == ENOENT) return {};
  if (!file) throw Fault(fmt::format("cannot read {}: {}", path_, std::strerror(errno)));
  Header header{};
  if (!read_into(file, std::span(&header, 1)) || header.magic != magic ||
      header.checksum != header_checksum(header)) {
    return {0, true};
  }
  if (header.version != format_version) {
    throw BadInput(fmt::format(
        "{} has format version {}, and this grundy reads version {}; use a newer grundy, "
        "or another folder",
        path_, header.version, format_version));
  }
  std::string rules(rules_.size(), ' ');
  const bool ours =
      header.rules_size == rules.size() && read_into(file, std::span(rules)) && rules == rules_;
  if (!ours || (header.width != 2 && header.width != 4)) return {0, true};

  // The checksums are read beside the values, since their number is not yet to be trusted.
  std::ifstream::pos_type next_checksum = file.tellg();
  const std::uint64_t chunks = (header.count + values_in_chunk - 1) / values_in_chunk;
  std::ifstream::pos_type next_values = next_checksum + static_cast<std::streamoff>(8 * chunks);
  std::vector<char> raw;
  std::vector<std::uint32_t> run;
  for (std::uint64_t done = 0; done < header.count; done += run.size()) {
    run.assign(std::min(values_in_chunk, header.count - done), 0);
    raw.resize(run.size() * header.width);
    std::uint64_t expected = 0;
    if (!read_into(file.seekg(next_checksum), std::span(&expected, 1)) ||
        !read_into(file.seekg(next_values), std::span(raw)) ||
        checksum(bytes_of(std::span(raw)), checksum(rules_, done)) != expected) {
      return {done, true};
    }
    next_checksum += 8;
    next_values += static_cast<std::streamoff>(raw.size());
    for (std::size_t i = 0; i < run.size(); ++i)
      std::memcpy(&run[i], &raw[i * header.width], header.width);
    read(run);
  }
  return {header.count, false};
}

void StoredValues::load(Reader read) {
  const Contents contents = scan([&](std::span<const std::uint32_t> run) {
    limits_.poll();
    read(run);
  });
  kept_ = contents.count;
  log("read {} values from {}", kept_, path_);
  if (contents.damaged) {
    store_.warn(fmt::format("{} is damaged; using its first {} values, and working out the rest",
                            path_, kept_));
  }
}

bool StoredValues::checkpoint_due() const {
  return limits_.elapsed() - last_save_ >= seconds_between_checkpoints;
}

void StoredValues::save(std::span<const std::byte> values, std::uint32_t width) {
  const std::uint64_t count = values.size() / width;
  if (count <= kept_) return;
  // A failure is reported once, not again when the command ends.
  kept_ = count;
  const Saving saving(limits_);
  const Store::Lock lock(store_);
  store_.remove_partial_files(path_);
  const Contents present = scan([](std::span<const std::uint32_t> /*run*/) {});
  last_save_ = limits_.elapsed();
  if (present.count >= count) return;
  if (present.damaged) {
    std::error_code taken;
    const std::string aside =
        fmt::format("{}.{}.damaged", path_, digest(file_stamp(path_)).substr(0, 8));
    std::filesystem::create_hard_link(path_, aside, taken);
  }

  Header header{magic, format_version, width, count, rules_.size(), 0};
  header.checksum = header_checksum(header);
  std::vector<std::uint64_t> checksums;
  for (std::uint64_t done = 0; done < count; done += values_in_chunk) {
    checksums.push_back(checksum(bytes_of(values).substr(done * width, values_in_chunk * width),
                                 checksum(rules_, done)));
  }
  write_file(path_, {bytes_of(std::span(&header, 1)), rules_, bytes_of(std::span(checksums)),
                     bytes_of(values)});
  log("kept {} values in {}", count, path_);
}

}  // namespace grundy::engine
