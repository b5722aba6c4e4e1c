// A region of the plane, held as directed boundary segments with the inside on their left.
//
// Adding a ring adds its sides and cancels those that run back along the boundary. So a ring of positive
// area joins a piece on, and a ring of negative area takes one out. Points within the tolerance become
// one point, and sides are cut wherever a corner lies on them, so that cancelling compares indices only.
#pragma once

#include <vector>

#include "core/geometry.hpp"

namespace tansmith {

// A direction is carried along, not worked out again: what is left of a side may be too short to aim by.
struct Bearing {
    Vec along;       // a unit vector
    double heading;  // its angle
    double basis;    // the length that it was measured over
};

inline Bearing bearing_of(Vec side) { return {direction(side), std::atan2(side.y, side.x), norm(side)}; }

struct Segment {
    int from, to;  // indices of points
    Bearing bearing;
    double length;

    // Set by `link`.
    int previous = -1, next = -1;
    double angle = 0;  // of the inside, at `from`
};

class Region {
public:
    void add(const Ring& ring);  // in units; it must not touch itself

    // Join the segments into cycles that each go round one side of a touching point, and merge straight runs.
    void link();
    void pair_corners();  // the first half of that

    // The linked cycles as rings. One may touch itself where a hole meets the outside at a point.
    Rings rings() const;
    Sides sides() const;

    Vec start(const Segment& segment) const { return points[segment.from]; }
    Vec end(const Segment& segment) const { return points[segment.to]; }

    std::vector<Vec> points;
    std::vector<Segment> segments;

private:
    int point_at(Vec place, size_t old_segments);
    void cut_at_starts(size_t segment, size_t first, size_t last);
    void merge_straight_runs();
};

}  // namespace tansmith
