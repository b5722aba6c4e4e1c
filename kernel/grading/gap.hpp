// The gap: what is still empty of a figure while a person solves it. All is in units.
#pragma once

#include <utility>
#include <vector>

#include "core/figure.hpp"
#include "core/placement.hpp"
#include "core/watch.hpp"

namespace tansmith::grading {

// A convex corner of the gap and one of its two sides. Some piece must have a corner there and lie along
// that side; `fits` are all that can, each a kind and its corners.
struct Opening {
    Vec at, to;
    double angle;
    std::vector<std::pair<int, Ring>> fits;
};

struct Gap {
    Gap(const PieceSet& set, const Figure& figure) : set(&set), region(figure.outline()) {}

    Gap without(const Ring& piece) const;
    std::vector<Opening> fits(const std::vector<int>& kinds, Watch& watch) const;  // none if time runs out

    // The sides at each inward corner, carried on until they would leave the gap.
    std::vector<std::pair<Vec, Vec>> extension_lines(Watch& watch) const;

    const PieceSet* set;
    Region region;
};

// For each side of each ring, the share of its length that runs along the lines: exactly 1 for all of it,
// and exactly 0 for none.
std::vector<std::vector<double>> shares_along(const std::vector<Ring>& rings,
                                              const std::vector<std::pair<Vec, Vec>>& lines);

}  // namespace tansmith::grading
