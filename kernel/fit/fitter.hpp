// Fitting: the legal arrangement of true pieces that comes closest to a rough figure.
//
// The corner search runs with more and more slack until its polished result is as close as the figure's
// own noise allows. A picture that is still not matched may be a slanted photo, so it is straightened by
// the best layout so far and searched again. The winner is healed. Work is counted in nodes, not seconds,
// so every run gives the same result.
#pragma once

#include <optional>
#include <vector>

#include "core/placement.hpp"
#include "core/watch.hpp"
#include "fit/view.hpp"

namespace tansmith::fit {

struct Request {
    std::vector<Ring> rings;    // outer rings with positive area, holes with negative
    std::vector<Placed> fixed;  // true pieces at one scale, which stay where they are
    double pixel = 0;           // the size of one, if the figure was traced
    double least_fit = 0;       // what counts as an answer, which healing must not lose
    bool counting = false;      // the true outline matters more than lying on a slanted photo's pixels
    bool quick = false;         // only to tell whether it is a figure at all: no closest try, and no healing
    std::vector<Placed> seen;   // all the pieces, true and at one scale: they are polished, and none is sought
};

struct Fitted {
    bool finished = true;        // false if time ran out; the pieces are then the best so far
    std::vector<Placed> pieces;  // all of them in the set's order, or none
    double fit = 0;
    std::optional<Projection> perspective;  // from the pieces to the figure, if they could not lie on it
};

Fitted best_fit(const PieceSet& set, const Request& request, Watch& watch);

}  // namespace tansmith::fit
