/* A plugin in plain C: grundy check halving --plugin halving.c */
#include <grundy/extensions.h>
#include <string.h>

/* With no `encode`, a heap's key is one word: its size. */
static grundy_status options(const void* self, const uint64_t* key, size_t size,
                             grundy_buffer* out) {
  (void)self;
  (void)size;
  for (uint64_t take = 1; take <= key[0] / 2; ++take) {
    if (out->end - out->at < 2 && out->make_room(out, 2) != GRUNDY_OK) return GRUNDY_STOP;
    *out->at++ = 1; /* The header: a key of one word, and no further part. */
    *out->at++ = key[0] - take;
  }
  return GRUNDY_OK;
}

/* g(2n) = n and g(2n + 1) = g(n), as in OEIS A025480. */
static grundy_status value(const void* self, const grundy_arguments* position,
                           grundy_integer* out) {
  (void)self;
  if (position->numbers[0].big != NULL) return GRUNDY_UNKNOWN;
  int64_t heap = position->numbers[0].small;
  while (heap % 2 == 1) heap /= 2;
  *out = (grundy_integer){heap / 2, NULL};
  return GRUNDY_OK;
}

static const void* extension(const void* self, const char* name, uint32_t revision) {
  static const grundy_values values = {.value = value};
  (void)self;
  return revision == 1 && strcmp(name, GRUNDY_VALUES) == 0 ? &values : NULL;
}

static const grundy_host* engine;

static grundy_status open_rules(const char* settings, grundy_rules* out) {
  if (settings[0] != '\0') {
    engine->explain("this game has no settings");
    return GRUNDY_BAD_INPUT;
  }
  out->flags = GRUNDY_HEAPS;
  out->options = options;
  out->extension = extension;
  return GRUNDY_OK;
}

const grundy_plugin* grundy_plugin_entry(const grundy_host* host) {
  static const grundy_game game = {"halving", "Take at least one, and at most half.", "halving(10)",
                                   open_rules};
  static const grundy_plugin plugin = {GRUNDY_ABI_VERSION, 1, &game};
  engine = host;
  return &plugin;
}
