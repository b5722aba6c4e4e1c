// What is left of a rough figure, as a loose list of directed walls with the empty side on their left.
//
// Taking a piece out cancels the walls that its sides lie along, within a slack, and so shaves off the
// slivers between them. Corners are read off as crossings of walls. Nothing need join up, since walls only
// suggest where a piece might go; true areas judge it.
#pragma once

#include <vector>

#include "fit/areas.hpp"

namespace tansmith::fit {

struct Wall {
    Vec at(double distance) const { return start + along * distance; }

    Vec start, along;
    double length;
    double basis;  // the length that its direction was measured over
};

struct Corner {
    Vec at;
    int in, out;  // walls
    double angle;
    double before, after;  // how far each wall runs from it
};

class Walls {
public:
    Walls(const std::vector<Ring>& rings, double slack);

    // Returns the length of the piece's sides that lay along walls.
    double take_out(const Placement& piece);

    // The convex corners that are at least this wide.
    std::vector<Corner> corners(double narrowest) const;

    // Whether no wall cuts deeper than `depth` into a pose that stands at `origin`.
    bool clear_of(const Pose& pose, Vec origin, Vec along, double depth) const;

    // Nudges a piece to lie along the walls near it, so that one piece's error is not handed to the next.
    void settle(Placement& piece) const;

    const Wall& operator[](int index) const { return walls_[index]; }
    size_t size() const { return walls_.size(); }

private:
    struct Contact {  // along a side: from, to, and how far the wall is to its left at each
        double from, to, gap_from, gap_to;
    };
    static bool beside(const Side& side, const Wall& wall, double reach, Contact& contact);
    void add(Wall wall);

    std::vector<Wall> walls_;
    double slack_;
    mutable size_t culprit_ = 0;  // the wall that cut the last pose, and will likely cut the next
};

}  // namespace tansmith::fit
