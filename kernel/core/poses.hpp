// Every way to stand a piece in a corner: one of its convex corners at the origin, the side that leaves
// that corner along the x axis, and the piece above it. Equal ways are kept once, and equal pieces share
// theirs, which is why the search meets each answer only once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/region.hpp"

namespace tansmith {

struct Box {
    Vec low{INFINITY, INFINITY}, high{-INFINITY, -INFINITY};
    void include(Vec point);
    bool misses(const Box& other) const {
        return std::min(std::min(other.high.x - low.x, high.x - other.low.x),
                        std::min(other.high.y - low.y, high.y - other.low.y)) <= TOLERANCE;
    }
};

struct Pose {
    // Whether a segment, in the pose's own frame, passes through its inside.
    bool crossed_by(Vec a, Vec b, Vec along) const;

    struct Edge {
        Vec start, along;
    };
    struct Seat {  // how one piece of the kind takes this pose
        int corner;
        bool flipped;
    };

    int kind;
    double angle, first_side, last_side;   // at the origin
    Box box;
    Ring corners;                          // from the origin, with positive area
    std::vector<Bearing> bearings;         // of the sides
    std::vector<std::vector<Edge>> parts;  // convex, and together the piece
    std::vector<Vec> joints;               // the middle of each cut between parts
    std::vector<Seat> seats;               // for each of the kind's pieces
};

// Pieces that can stand in for each other.
struct Kind {
    std::vector<int> pieces;
    std::uint32_t mask = 0;  // a bit for each of them
    double area;
    std::vector<double> angles;  // of its convex corners
    std::vector<double> runs;    // the lengths that it can lay along one straight line
    bool split_runs;             // two of its sides lie on one line, as in a U
};

struct Poses {
    // `pieces` are simple rings of positive area at any one scale, at most 32 of them.
    Poses(const std::vector<Ring>& pieces, bool flips);

    std::vector<Kind> kinds;
    std::vector<int> kind_of;  // by piece
    std::vector<Pose> all;
    Box reach;  // round all of them
    size_t corner_count = 0;
    double shortest_side = INFINITY;
    bool mirrors;  // the mirror image of an answer is an answer
};

}  // namespace tansmith
