#include <grundy/abi.h>

const grundy_plugin* defined_nowhere(const grundy_host* host);

const grundy_plugin* grundy_plugin_entry(const grundy_host* host) { return defined_nowhere(host); }
