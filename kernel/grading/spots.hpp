// The spots of a figure: placements wholly inside it with two or more corners on pegs.
//
// Two corners on two pegs fix a piece, face up or face down. So every pair of pegs is tried with every
// pair of corners that lie as far apart, whether they are the ends of a side or of a diagonal.
#pragma once

#include <vector>

#include "grading/laid.hpp"
#include "core/watch.hpp"

namespace tansmith::grading {

struct Spots {
    // `rings` are the figure, and `given` all its answers, each with the pieces in the set's order.
    Spots(const std::vector<Ring>& pieces, bool flips, const std::vector<Ring>& rings,
          const std::vector<std::vector<Ring>>& given, Watch& watch);

    Poses poses;
    Frame frame;
    bool finished = true;  // false if time ran out
    std::vector<Vec> pegs;
    // In units. The first `used` belong to answers. Their order does not depend on how the figure lies.
    std::vector<Laid> all;
    size_t used = 0;
    std::vector<std::vector<int>> answers;  // for each piece, its spot
};

}  // namespace tansmith::grading
