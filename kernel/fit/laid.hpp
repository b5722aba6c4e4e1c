// A piece lying anywhere, and the areas that it shares with other shapes.
#pragma once

#include <vector>

#include "core/poses.hpp"

namespace tansmith::fit {

inline Vec left_of(Vec a) { return {-a.y, a.x}; }

struct Laid {
    Laid(const Pose& pose, Vec origin, Vec along);

    Vec at(Vec own) const { return origin + turned(own, along); }
    Pose::Edge edge(const Pose::Edge& own) const { return {at(own.start), turned(own.along, along)}; }
    Pose::Edge side(size_t i) const { return {corners[i], turned(pose->bearings[i].along, along)}; }
    double length(size_t side) const { return pose->bearings[side].basis; }
    double perimeter() const;

    void move(Vec shift, double turn);  // the turn is about the centre

    // Exact for any rings, convex or not; a hole counts against.
    double area_within(const Ring& ring) const;
    double area_within(const std::vector<Ring>& rings) const;
    double area_within(const Laid& other) const { return box.misses(other.box) ? 0 : area_within(other.corners); }

    const Pose* pose;
    Vec origin, along;
    int pinned = -1;  // the piece's place in the set, if the caller put it here and it may not move

    // These follow from the rest.
    Ring corners;
    Vec centre;
    Box box;

private:
    void lay();
};

using Pieces = std::vector<Laid>;

// Whether each piece of one has a piece of the same kind within `near` in the other.
bool alike(const Pieces& one, const Pieces& other, double near);

}  // namespace tansmith::fit
