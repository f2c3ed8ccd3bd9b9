#include <grundy/abi.h>

const grundy_plugin* grundy_plugin_entry(const grundy_host* host) {
  static const grundy_plugin from_the_future = {99, 0, NULL};
  (void)host;
  return &from_the_future;
}
