// The arithmetic behind grundy::Integer, for the engine and for every plugin.
#pragma once

#include <grundy/abi.h>

namespace grundy::engine::big {

void retain(grundy_big* number);
void release(grundy_big* number);
grundy_status compute(int operation, grundy_integer a, grundy_integer b, grundy_integer* out);
grundy_status from_decimal(const char* digits, size_t size, grundy_integer* out);
void to_decimal(grundy_integer number, grundy_text* out);

}  // namespace grundy::engine::big
