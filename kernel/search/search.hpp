// The corner search.
//
// A convex corner of the empty region must be filled by some piece with a corner there and a side along
// the boundary. So trying every pose at one such corner misses no answer and meets none twice. The search
// takes the corner with the fewest poses that fit, and gives a branch up as soon as an area, an angle or
// a side is no sum of the pieces that are left.
#pragma once

#include <cstdint>
#include <vector>

#include "core/identity.hpp"
#include "core/poses.hpp"
#include "search/sums.hpp"
#include "core/watch.hpp"

namespace tansmith {

struct Placed {
    int piece;     // its place in the set
    Ring corners;  // in the figure's coordinates; in an answer, corner k is the piece's corner k
};

struct Query {
    // The figure at any scale: outer rings with positive area, holes with negative, none touching itself.
    // Pieces that touch will do as well, since their seams cancel.
    std::vector<Ring> rings;
    std::vector<Placed> fixed;  // legal placements that every answer must keep
    bool all = true;            // go on after the first answer
    size_t keep = 0;            // how many answers to list; all are counted
    bool distinct = false;      // count the distinct ones too
};

// Why a figure has no answer, where that shows before any piece is tried.
struct Obstacle {
    enum Kind { NONE, CORNERS, AREA, ANGLE, SIDE, NO_FIT } kind = NONE;
    Vec at{}, to{};    // in the figure's coordinates; `to` is the far end of a side
    double value = 0;  // an area or a length in units, or an angle
};

struct Outcome {
    bool finished = true;  // false if time ran out
    std::uint64_t count = 0, distinct = 0, nodes = 0;
    std::vector<std::vector<Placed>> answers;  // without the fixed pieces
    Obstacle obstacle;
};

// Make one for a set and use it for many figures, from one thread at a time.
class Solver {
public:
    Solver(const std::vector<Ring>& pieces, bool flips) : poses_(pieces, flips), sums_(poses_) {}
    Solver(const Solver&) = delete;

    Outcome solve(const Query& query, Watch& watch);

private:
    class Search;

    Poses poses_;
    SumTable sums_;
    std::vector<Region> levels_;  // one for each depth, kept so that their memory is used again
};

}  // namespace tansmith
