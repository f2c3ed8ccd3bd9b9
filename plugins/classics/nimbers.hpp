// The field of the integers under XOR and the nim product.
#pragma once

#include <grundy/integer.hpp>
#include <utility>

namespace classics {

using grundy::Integer;

Integer nim_product(const Integer& x, const Integer& y);
Integer nim_inverse(const Integer& x);

// Gives u and v with the product `change`, such that x ^ u < x and y ^ v < y. It requires that XOR
// with `change` lowers the product of x and y.
std::pair<Integer, Integer> lowering_factors(const Integer& x, const Integer& y,
                                             const Integer& change);

}  // namespace classics
