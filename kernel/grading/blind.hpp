// The blind builder: it puts each piece in a random spot that is still free, and fails when one has none.
// The patient player does the same, largest piece first, but then takes the last piece back and tries another spot.
#pragma once

#include <array>
#include <optional>
#include <utility>

#include "grading/spots.hpp"

namespace tansmith::grading {

// How many of the builder's tries succeed with the largest piece first, in a random order, and with the
// smallest first; and the mean number of pieces that the player takes back.
using Trials = std::pair<std::array<int, 3>, double>;

// The same on every run and platform. Nothing if time runs out.
std::optional<Trials> trials(const Spots& spots, int tries, Watch& watch);

}  // namespace tansmith::grading
