// The strict judge of what the generous search finds.
//
// An answer is an arrangement whose pieces meet exactly, and whose outline lies within the error of the
// figure's. So all the pieces are settled together, by least squares: seams are held shut, and the outer sides
// are drawn to the figure's, whose scale is as unsure as its corners. What still misses is the misfit. It does
// not depend on the order in which the search laid the pieces, nor on how the figure lies.
#pragma once

#include "search/boundary.hpp"

namespace tansmith {

class Judge {
public:
    // `rings` are in units. A piece may cover a crack up to `crack` wide, which then counts as a misfit.
    Judge(const Rings& rings, double margin, double crack);

    struct Verdict {
        double misfit;
        double scale;  // of the figure, to suit the pieces
    };
    // Moves the pieces, which lie within `margin` and `tilt` of all that they should touch.
    Verdict settle(Placements& pieces, double margin, double tilt) const;

private:
    static double worst_fault(const Boundary& outline, const Placements& pieces, double scale);

    Sides sides_;
    std::vector<Boundary> closed_;  // the outline with ever fewer of its cracks closed
};

}  // namespace tansmith
