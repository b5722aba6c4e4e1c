// What stays the same when a figure is moved: its id and its symmetries. Both lay the figure down on
// each of its longest sides in turn, face up and face down, and compare what they see.
#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace tansmith {

// Both take straight runs in units. Users keep ids, so the way that they are made must never change.
std::uint64_t figure_id(const Sides& sides);

// The identity comes first. The others match every side within `near`, and within `fits` when laid at their best.
std::vector<Motion> symmetries(const Sides& sides, double near = SYMMETRY_TOLERANCE, double fits = INFINITY);

// Every way to lay the figure along the x axis by a side that is `near` to being its longest.
std::vector<Motion> views_of(const Sides& sides, double near);

}  // namespace tansmith
