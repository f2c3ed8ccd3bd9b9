#include "vector.hpp"
#include "wythoff.hpp"

GRUNDY_PLUGIN(wythoff::Wythoff, wythoff::VectorGame)
