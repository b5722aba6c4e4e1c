// The spots of a figure: placements wholly inside it with two or more corners on pegs.
//
// Two corners on two pegs fix a piece, face up or face down. So every pair of pegs is tried with every
// pair of corners that lie as far apart, whether they are the ends of a side or of a diagonal.
#pragma once

#include <vector>

#include "core/figure.hpp"
#include "core/placement.hpp"
#include "core/watch.hpp"

namespace tansmith::grading {

struct Spots {
    // `given` are all the figure's answers, each with the pieces in the set's order.
    Spots(const PieceSet& set, const Figure& figure, const std::vector<Rings>& given, Watch& watch);

    const PieceSet& set;
    Frame frame;
    bool finished = true;  // false if time ran out
    std::vector<Vec> pegs;
    // In units. The first `used` belong to answers. Their order does not depend on how the figure lies.
    Placements all;
    size_t used = 0;
    std::vector<std::vector<int>> answers;  // for each piece, its spot
};

}  // namespace tansmith::grading
