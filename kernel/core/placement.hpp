// A piece lying anywhere, and the two questions asked of it: does a side cut into it, and does another piece?
#pragma once

#include <optional>
#include <vector>

#include "core/pieces.hpp"

namespace tansmith {

struct Placement {
    Placement() = default;
    Placement(const Pose& pose, Vec turn, Vec shift) { lay(pose, turn, shift); }

    void lay(const Pose& as, Vec by, Vec to) {
        pose = &as, turn = by, shift = to;
        corners.resize(as.corners.size());
        Box bounds;
        Vec sum{0, 0};
        for (size_t i = 0; i < corners.size(); ++i) {
            const Vec corner = corners[i] = turned(as.corners[i], by) + to;
            bounds.include(corner);
            sum = sum + corner;
        }
        box = bounds, centre = sum * (1.0 / double(corners.size()));
    }
    void move(Vec step, double angle);  // by a small angle about the centre

    int count() const { return int(corners.size()); }
    Vec corner(int k) const { return corners[k < count() ? k : 0]; }
    Side side(int k) const {
        return {corners[k], corner(k + 1), turned(pose->sides[k].along, turn), pose->sides[k].length};
    }
    Pose::Edge edge(const Pose::Edge& own) const { return {corners[own.corner], turned(own.along, turn), own.corner}; }

    // The least move that would take the side out of the piece.
    double depth_of(const Side& side) const {
        return pose->depth_of(unturned(side.a - shift, turn), unturned(side.b - shift, turn),
                              unturned(side.along, turn));
    }
    // How far it must move, at the least, to be inside an outline. It stops looking once that is past `enough`.
    double sticks_out(const Sides& outline, double enough) const;

    // As the corners of one piece of its kind: corner k is that piece's own corner k.
    Ring corners_as(const PieceSet& set, int as) const;

    const Pose* pose = nullptr;
    Vec turn{1, 0}, shift{0, 0};
    int piece = -1;  // its place in the set, where that is settled and not only its kind

    // These follow from the rest.
    Ring corners;
    Vec centre{0, 0};
    Box box;
};

using Placements = std::vector<Placement>;

// The edge of a convex part that another lies furthest outside, and how far: less than 0 if no edge parts them.
// It stops looking at `enough`.
inline std::pair<double, const Pose::Edge*> parting(const Placement& host, const Pose::Part& part,
                                                    const Placement& guest, const Pose::Part& other,
                                                    double enough = INFINITY) {
    std::pair<double, const Pose::Edge*> best{-INFINITY, part.data()};
    for (const Pose::Edge& own : part) {
        const Pose::Edge edge = host.edge(own);
        double gap = INFINITY;
        for (const Pose::Edge& far : other)
            gap = std::min(gap, cross(guest.corners[far.corner] - edge.start, edge.along));
        if (gap > best.first) best = {gap, &own};
        if (gap >= enough) break;
    }
    return best;
}

// How deep two pieces overlap, if that is deeper than `least`; and otherwise 0.
double overlap(const Placement& one, const Placement& other, double least);

// The ways that a piece can lie on a ring in units, which may start at any corner and run either way.
Placements placements_on(const PieceSet& set, int piece, const Ring& ring, double near);

// A piece as the kernel's callers give it and get it back.
struct Placed {
    int piece;     // its place in the set
    Ring corners;  // in the figure's coordinates; in an answer, corner k is the piece's corner k
};

// The first of `placements_on`. Throws std::invalid_argument if there is none.
Placement placement_on(const PieceSet& set, int piece, const Ring& ring, double near);

}  // namespace tansmith
