// Join polygons that touch into one silhouette, with no false cracks.
//
// A corner that lies part-way along another side misses it by a rounding error. So corners within the
// tolerance first become one corner, and each side gains the corners that lie on it. Touching sides are then
// the very same segments run both ways, and cancel.
#pragma once

#include <vector>

#include "core/geometry.hpp"

namespace tansmith {

struct Welded {
    // Each an outer ring of positive area and then its holes. Rings touch only at corners that both have.
    std::vector<Rings> parts;
    // False if the polygons overlap, cross themselves or have too many corners to tell. `parts` are then the
    // polygons themselves, with close corners joined, for a general union to finish.
    bool done = false;
    double near = 0;   // the tolerance at their scale; 0 if they have no area
    double error = 0;  // what the last decimal of the corners tells, where that is more than the tolerance
};

// In either winding. Throws std::invalid_argument for a corner past FARTHEST, or a ring of fewer than three.
Welded weld(std::vector<Rings> polygons);

}  // namespace tansmith
