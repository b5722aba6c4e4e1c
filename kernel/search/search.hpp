// Exact solving: search generously, and judge strictly.
//
// Whatever the search finds is settled against the whole outline. It is an answer if it then fits within the
// figure's error. One that misses by a little more leaves the outcome in doubt, unless another fits so much
// better as to show that the figure has next to no error; the search then starts again with a smaller one.
#pragma once

#include <cstdint>

#include "core/figure.hpp"
#include "search/compass.hpp"
#include "search/corners.hpp"
#include "search/grid.hpp"

namespace tansmith {

struct Query {
    std::vector<Placed> fixed;  // legal placements that every answer must keep
    bool all = true;            // go on after the first answer
    size_t keep = 0;            // how many answers to list; all are counted
    bool distinct = false;      // count the distinct ones too
    bool shortcuts = true;      // use the grid or the compass where they apply
};

struct Outcome {
    bool finished = true;  // false if time ran out
    std::uint64_t count = 0, distinct = 0;
    Ring corners;       // of each listed answer's pieces, in the set's order and the figure's coordinates
    Obstacle obstacle;  // in the figure's coordinates

    double error = 0;      // that was allowed for, in units
    bool rough = false;    // an answer fits only by virtue of it
    double near_miss = 0;  // the misfit of an arrangement that is no answer, but nearly; or 0
    enum Doubt { NONE, NEAR_MISS, FINE_DETAIL } doubt = NONE;  // why there may be more answers than were found
};

// Make one for a set and use it for many figures, from one thread at a time.
class Solver {
public:
    explicit Solver(const PieceSet& set)
        : set(set), table_(set), corners_(set, table_), compass_(set, table_), grid_(set), path_(set.size()) {}

    Outcome solve(const Figure& figure, const Query& query, Watch& watch);

    const PieceSet& set;

private:
    class Attempt;

    SumTable table_;
    CornerSearch corners_;
    CompassSearch compass_;
    GridSearch grid_;
    Placements path_;  // the fixed pieces first
};

}  // namespace tansmith
