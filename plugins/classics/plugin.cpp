#include "euclid.hpp"
#include "mock_turtles.hpp"
#include "moore.hpp"
#include "ruler.hpp"
#include "staircase.hpp"
#include "turning_corners.hpp"

GRUNDY_PLUGIN(classics::Staircase, classics::Moore, classics::Euclid, classics::MockTurtles,
              classics::Ruler, classics::TurningCorners)
