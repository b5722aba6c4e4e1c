// The blind builder: it puts each piece in a random spot that is still free, and fails when one has none.
#pragma once

#include <array>
#include <optional>

#include "grading/spots.hpp"

namespace tansmith::grading {

// How many of `tries` succeed with the largest piece first, in a random order, and with the smallest
// first. The same on every run and platform. Nothing if time runs out.
std::optional<std::array<int, 3>> blind_wins(const Spots& spots, int tries, Watch& watch);

}  // namespace tansmith::grading
