// What is still empty of a figure, as a list of walls with the empty side on their left.
//
// A piece is taken out by adding its sides backwards, which cancels the walls that they lie along. Nothing is
// ever moved to make ends meet: each wall keeps its own line, and what is left over, if it is shorter than the
// margin, is dropped. Which walls meet is then read off the geometry. So a near miss cannot tangle the boundary.
// At worst it leaves a corner that is not sure, and the search works from another.
#pragma once

#include <vector>

#include "core/placement.hpp"

namespace tansmith {

struct Wall : Side {
    double heading;  // the angle of `along`
    double vague;    // 1 over the length that its direction was measured on
    int born;        // the depth of the search at which the last of it appeared

    // The corner at its start, from `link`.
    int in = -1;                 // the wall that arrives there
    double angle = 0, miss = 0;  // `miss` is how far apart the two are
    bool convex = false;         // so some piece must have a corner here, and a side along this wall
    bool stopped = false;        // convex, and sure
    bool stopped_ahead = false;  // the same of the corner at its end

    // The search's list of the poses that fit at its start, which stays true of all that was born by `checked`.
    int checked = -1, first_choice = 0, choices = 0;
};

// Where a wall lies along a side: between two distances from the side's start, and how far to its left at each.
struct Contact {
    double from, to, gap_from, gap_to;

    // Whether they run the same way, no further apart than `near`, and within an angle of `tilt` or more if short.
    bool find(const Side& side, const Side& wall, double near, double tilt) {
        const Vec way = unturned(wall.along, side.along);
        if (way.x < 0.95) return false;
        const Vec a = unturned(wall.a - side.a, side.along), b = unturned(wall.b - side.a, side.along);
        from = std::max(0.0, a.x), to = std::min(side.length, b.x);
        const double slope = (b.y - a.y) / (b.x - a.x);
        gap_from = a.y + (from - a.x) * slope, gap_to = a.y + (to - a.x) * slope;
        const double length = to - from;
        return length > near / 16 && gap() < near && std::abs(way.y) * length <= tilt * length + near / 10;
    }
    double gap() const { return std::max(std::abs(gap_from), std::abs(gap_to)); }
};

class Boundary {
public:
    // An outline with its cracks closed, up to a width of `seam`. `straighten` joins sides that run straight on.
    void draw(const Rings& rings, double margin, double seam, bool straighten);
    void drop_short_walls();
    void take_out(const Placement& piece, double heading, double vague, int born);

    // Finds the corners. A wall that a corner touches is cut in two there.
    void link();

    // How far out the angle between two walls may be.
    double tilt(double vague, double other) const { return margin / 4 * (vague + other); }
    bool sure(const Wall& wall) const { return wall.miss <= margin / 8; }

    std::vector<Wall> walls;
    double margin = 0;
    double mismatch = 0;  // the most that has been passed over, as a gap or as a scrap of wall

private:
    void add(const Wall& wall, double near, double snug);
    void join(Wall wall, double snug);
    void remove(size_t wall);
    bool link(Wall& out);
};

}  // namespace tansmith
