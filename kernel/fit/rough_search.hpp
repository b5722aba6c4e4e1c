// Two ways to lay all the pieces roughly on a figure. They may still overlap a little.
#pragma once

#include <functional>
#include <vector>

#include "core/watch.hpp"
#include "fit/areas.hpp"

namespace tansmith::fit {

struct Board {
    const PieceSet& set;
    std::vector<Ring> rings;  // in the pieces' plane
    Placements laid;          // already
};

struct Round {
    double slack;  // how far a piece may lie from a wall and still be along it
    int skips;     // how many corners may be passed over as false
    long nodes;
};

// Takes the pieces and their waste: the area that sticks out or overlaps. Returns whether to go on.
using Found = std::function<bool(const Placements&, double waste)>;

// The corner search, with a budget for waste.
void search_corners(const Board& board, const Round& round, Watch& watch, const Found& found);

// A beam search that lays the largest piece first. It trusts no one corner, and always finds something.
void search_by_size(const Board& board, double slack, size_t width, Watch& watch, const Found& found);

}  // namespace tansmith::fit
