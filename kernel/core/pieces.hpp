// A set made ready for search, fitting, grading and making: its pieces in units, sorted into kinds, each
// posed face up, face down, and in every way that it can stand in a corner.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace tansmith {

using Mask = std::uint32_t;  // a bit for each piece
inline Mask bit(int piece) { return Mask(1) << piece; }

// The place of the lowest bit that is set.
inline int lowest(std::uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    return std::ilogb(double(bits & (~bits + 1)));
#endif
}

// How a ring of positive area runs over a piece's own corners.
struct Seat {
    int own(int i, int count) const { return (flipped ? corner + count - i : corner + i) % count; }

    int corner;  // the piece's, at the ring's first
    bool flipped;
};

struct Way {  // to lay a shape on a ring
    Seat seat;
    Motion motion;
};

// Both rings have positive area. Ways with the shape face down are given only if there is none face up.
std::vector<Way> ways_to_lay(const Ring& shape, const Ring& ring, double near, bool flips = true);

// A piece one way up, in a frame of its own.
struct Pose {
    struct Edge {
        Vec start, along;
        int corner;  // at its start
    };
    using Part = std::vector<Edge>;
    struct Disc {
        Vec centre;
        double radius;
    };

    // The least move that would take a side, given in the pose's frame, out of it; 0 if it is outside.
    double depth_of(Vec a, Vec b, Vec along) const {
        double deepest = 0;
        for (const Part& part : parts) {
            double depth = INFINITY, left = 0, right = 0;
            for (const Edge& edge : part) {
                depth = std::min(depth, std::max(cross(edge.along, a - edge.start), cross(edge.along, b - edge.start)));
                const double height = cross(along, edge.start - a);
                left = std::max(left, height);
                right = std::max(right, -height);
            }
            deepest = std::max(deepest, std::min(depth, std::min(left, right)));
        }
        for (const Disc& joint : joints)
            deepest = std::max(deepest, joint.radius - distance_to_side(joint.centre, a, b));
        return deepest;
    }
    int count() const { return int(corners.size()); }

    int piece, kind;
    Seat seat;
    double angle;  // at the first corner
    Box box;
    Ring corners;  // with positive area
    Sides sides;
    std::vector<double> headings;  // of the sides
    std::vector<Part> parts;       // convex, and together the piece
    std::vector<Disc> joints;      // inside it, on each cut: a side can run between two parts and enter neither
};

// Pieces that can stand in for each other.
struct Kind {
    std::vector<int> pieces;
    Mask mask = 0;
    double area = 0;
};

struct PieceSet {
    // `given` are simple rings of positive area at any one scale, at most 32 of them.
    PieceSet(const Rings& given, bool flips);
    PieceSet(const PieceSet&) = delete;  // placements point into it

    int size() const { return int(kind_of.size()); }

    double unit;  // in the set's own coordinates
    bool flips;
    bool mirrors = true;  // the mirror image of an answer is an answer
    Mask all = 0;
    size_t corner_count = 0;
    double finest = INFINITY;  // the shortest side, thinnest neck or narrowest notch of any piece

    std::vector<Kind> kinds;
    std::vector<int> kind_of;
    std::vector<Seat> twins;  // how the first piece of its kind runs over each piece

    // Each piece as it was given, with its corner 0 at the origin; and mirrored in the x axis.
    std::vector<std::array<Pose, 2>> faces;
    std::vector<const Pose*> unlike_faces;  // of each kind, as far as flips are allowed and make a difference

    // A convex corner at the origin, and the side that leaves it along the x axis. Equal poses are kept once,
    // and equal pieces share theirs, which is why the search meets each answer only once.
    std::vector<Pose> standing;
    Box reach;  // round all of them
};

}  // namespace tansmith
