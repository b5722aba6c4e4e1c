// Pieces laid down in a figure, and the two questions asked of them: is it inside, and do two overlap?
#pragma once

#include <vector>

#include "core/poses.hpp"

namespace tansmith::grading {

// A piece laid on two pegs carries the errors of both, and of the turn between them.
constexpr double SLACK = 3 * TOLERANCE;

// A piece face up or face down.
struct Face {
    int kind;
    Ring corners;                         // corner k is the piece's corner k
    std::vector<std::vector<int>> parts;  // convex, each in the order of positive area
};

// Each kind face up, and also face down where that is allowed and makes a difference.
std::vector<Face> faces_of(const std::vector<Ring>& pieces, const Poses& poses);

struct Laid {
    Laid(int kind, Ring corners, const std::vector<std::vector<int>>& parts);

    bool inside(const Region& region, double slack = SLACK) const;
    bool overlaps(const Laid& other) const;

    int kind;
    Ring corners;
    Box box;
    std::vector<std::vector<Pose::Edge>> parts;
};

Vec middle_of(const Ring& ring);
bool holds(const Region& region, Vec point);

// Whether two pieces lie in the same place, whichever corner each starts at.
bool coincide(const Ring& corners, const Ring& other, double near = 2 * SLACK);

}  // namespace tansmith::grading
