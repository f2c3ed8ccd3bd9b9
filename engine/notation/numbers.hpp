// Exact integers as users write them. Every result is non-negative and within the digit limit.
#pragma once

#include <grundy/integer.hpp>
#include <string_view>

#include "notation/cursor.hpp"

namespace grundy::engine {

// An expression with + - * ^ and parentheses.
Integer read_expression(Cursor& cursor);

// A literal, a power or an expression in parentheses: what may stand where + and * join parts.
Integer read_operand(Cursor& cursor);

// A whole text as one expression.
Integer parse_number(std::string_view text);

// The product, or an error at the cursor if it is past the digit limit.
Integer checked_product(const Integer& a, const Integer& b, const Cursor& cursor);

}  // namespace grundy::engine
