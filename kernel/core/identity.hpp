// What stays the same when a figure is moved: its id and its symmetries. Both lay the figure down on
// each of its longest sides in turn, face up and face down, and compare what they see.
#pragma once

#include <cstdint>
#include <vector>

#include "core/region.hpp"

namespace tansmith {

// A turn, perhaps after a mirror in the x axis, that takes the point `from` to the point `to`.
struct Motion {
    Vec from, turn, to;
    bool mirror;

    Vec operator()(Vec point) const {
        const Vec offset = point - from;
        return to + turned({offset.x, mirror ? -offset.y : offset.y}, turn);
    }
};

// Both take a linked region in units. Users keep ids, so the way that they are made must never change.
std::uint64_t figure_id(const Region& region);
std::vector<Motion> symmetries(const Region& region);  // the identity first

// Points that are one under a symmetry may differ by the errors of both and of the turn between them.
constexpr double SYMMETRY_TOLERANCE = 4 * TOLERANCE;

}  // namespace tansmith
