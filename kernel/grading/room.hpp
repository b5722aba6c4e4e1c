// A proof that a piece has room only in certain places, at any angle and whether or not it lines up.
//
// Take a box of positions and angles, and lay the piece at its middle. If the edge of the gap cuts deeper
// into the piece than any point of it can move within the box, then the piece fits nowhere in the box.
// Otherwise halve the box. The proof is done when every box is ruled out or lies at a known place.
#pragma once

#include "core/watch.hpp"
#include "grading/gap.hpp"

namespace tansmith::grading {

constexpr double PLAY = 0.1;  // a piece whose corners are all this near to a place is in that place

// False if the piece fits somewhere else, or if the proof takes too long.
bool has_room_only_in(const Gap& gap, int kind, const std::vector<Ring>& places, Watch& watch);

}  // namespace tansmith::grading
