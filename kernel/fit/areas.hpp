// The areas that a piece shares with other shapes.
#pragma once

#include "core/placement.hpp"

namespace tansmith::fit {

// The caller put it there as one piece of the set, and it may not move.
inline bool is_pinned(const Placement& placement) { return placement.piece >= 0; }

// Exact for any rings, convex or not; a hole counts against.
double area_within(const Placement& piece, const Ring& ring);
double area_within(const Placement& piece, const Rings& rings);

// Whether each piece of one has a piece of the same kind within `near` in the other.
bool alike(const Placements& one, const Placements& other, double near);

}  // namespace tansmith::fit
