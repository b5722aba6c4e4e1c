// The corner search.
//
// A convex corner of the empty region must be filled by some piece with a corner there and a side along
// the boundary. So trying every pose at one such corner misses no answer and meets none twice. The search
// takes the corner with the fewest poses that fit, and gives a branch up as soon as an area, an angle or
// a side is no sum of the pieces that are left. It is generous: what it finds has still to be judged.
#pragma once

#include <functional>

#include "core/watch.hpp"
#include "search/boundary.hpp"
#include "search/sums.hpp"

namespace tansmith {

// Why a figure has no answer, where that shows before any piece is tried.
struct Obstacle {
    enum Kind { NONE, CORNERS, AREA, ANGLE, SIDE, NO_FIT } kind = NONE;
    Vec at{}, to{};    // `to` is the far end of a side
    double value = 0;  // an area or a length in units, or an angle
};

// Takes what is left of the boundary once every piece is laid. Returns whether to go on.
using Found = std::function<bool(const Boundary&)>;

// It keeps its memory and its tables from one figure to the next.
class CornerSearch {
public:
    CornerSearch(const PieceSet& set, SumTable& table);

    // Draw the figure here, and take out any pieces that are already placed.
    Boundary& start() { return levels_[0]; }
    // What rules it out before any piece is tried.
    Obstacle obstacle(Mask unused, Watch& watch);

    // The last placements of `path` are the search's own, one for each unused piece.
    // `wanted` is the margin that the figure's error calls for.
    void run(Mask unused, double wanted, Placements& path, Watch& watch, const Found& found);

    // Margins never grow so wide that a piece's finest feature could be lost in them.
    double widest() const { return set_.finest / 4; }

    double generosity = 1;  // the least share of the wanted margin that the last run had anywhere
    double vaguest = 0;     // of the walls that it stood a piece on

private:
    struct Option {  // a standing pose, with what the sums ask of it
        const Pose* pose;
        double angle;
        Mask pieces;
        int kind, angle_bands, first_side, last_side;
        bool split;
    };

    bool visit(size_t depth, Mask unused, const Sums& sums, double wanted);
    bool adds_up(const Boundary& boundary, const Sums& sums);
    bool areas_add_up(const Boundary& boundary, const Sums& sums);
    Wall* tightest_corner(Boundary& boundary, int depth, Mask unused, const Sums& sums);
    Wall* surest_corner(Boundary& boundary, double& wanted);
    void list_choices(const Boundary& boundary, Wall& corner, int depth, Mask unused, const Sums& sums);
    bool blocked(Obstacle::Kind kind, const Wall& wall, double value);

    const PieceSet& set_;
    SumTable& table_;
    std::vector<Boundary> levels_;
    std::vector<Option> options_;         // by angle, and then one that fits nowhere
    std::vector<const Option*> choices_;  // a stack of lists, which walls point into
    size_t top_ = 0;
    std::vector<char> seen_;
    Obstacle obstacle_;

    Placement* path_ = nullptr;
    Watch* watch_ = nullptr;
    const Found* found_ = nullptr;
};

}  // namespace tansmith
