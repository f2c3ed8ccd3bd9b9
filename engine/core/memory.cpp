#include "core/memory.hpp"

#include <sys/mman.h>

namespace grundy::engine {
namespace {

constexpr std::size_t page = 4096;
constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

Pages::~Pages() {
  if (data_ == nullptr) return;
  munmap(data_, size_);
  limits_->give_back(size_);
}

void Pages::grow_to(std::size_t bytes) {
  if (bytes <= size_) return;
  bytes = (bytes + page - 1) / page * page;
  limits_->take(bytes - size_);
  void* grown = data_ == nullptr ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                 : mremap(data_, size_, bytes, MREMAP_MAYMOVE);
  if (grown == MAP_FAILED) {
    limits_->give_back(bytes - size_);
    throw LimitReached("the system has no more memory to give; --memory is above what it has");
  }
  // Random probes of a large table are bound by address translation.
  if (bytes >= 2 * huge_page) madvise(grown, bytes, MADV_HUGEPAGE);
  data_ = grown;
  size_ = bytes;
}

void Pages::discard_front(std::size_t bytes) {
  if (bytes >= huge_page) madvise(data_, bytes / huge_page * huge_page, MADV_DONTNEED);
}

}  // namespace grundy::engine
