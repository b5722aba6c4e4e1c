#include "core/placement.hpp"

#include <stdexcept>

namespace tansmith {

void Placement::move(Vec step, double angle) {
    const Vec by = direction({1 - angle * angle / 4, angle});  // no sine, so every platform agrees
    lay(*pose, direction(turned(turn, by)), centre + step + turned(shift - centre, by));
}

double Placement::sticks_out(const Sides& outline, double enough) const {
    double most = 0;
    for (const Side& side : outline) {
        Box span;
        span.include(side.a), span.include(side.b);
        if (box.gap_to(span) >= 0) continue;
        if (most = std::max(most, depth_of(side)); most > enough) return most;
    }
    // A convex part that no side enters is wholly inside or wholly outside.
    for (const Pose::Part& part : pose->parts) {
        Vec middle{0, 0};
        for (const Pose::Edge& edge : part) middle = middle + corners[edge.corner] * (1.0 / double(part.size()));
        if (holds(outline, middle)) continue;
        double nearest = INFINITY;
        for (const Side& side : outline) nearest = std::min(nearest, distance_to_side(middle, side.a, side.b));
        most = std::max(most, nearest);
    }
    return most;
}

Ring Placement::corners_as(const PieceSet& set, int as) const {
    const int n = count();
    Ring ring(n);
    for (int i = 0; i < n; ++i) {
        const int own = pose->seat.own(i, n);
        ring[as == pose->piece ? own : set.twins[as].own(own, n)] = corners[i];
    }
    return ring;
}

double overlap(const Placement& one, const Placement& other, double least) {
    double deepest = least;
    if (one.box.gap_to(other.box) >= -least) return 0;
    for (const Pose::Part& mine : one.pose->parts) {
        for (const Pose::Part& theirs : other.pose->parts) {
            const double gap = parting(one, mine, other, theirs, -deepest).first;
            if (gap < -deepest)
                deepest = std::max(deepest, -std::max(gap, parting(other, theirs, one, mine, -deepest).first));
        }
    }
    return deepest > least ? deepest : 0;
}

Placements placements_on(const PieceSet& set, int piece, const Ring& ring, double near) {
    const auto& faces = set.faces.at(piece);
    Ring plain = wound_positively(ring);
    if (plain.size() > faces[0].corners.size()) plain = simplified(plain, SLACK);
    Placements found;
    for (const auto& [seat, motion] : ways_to_lay(faces[0].corners, plain, near))
        found.emplace_back(faces[seat.flipped], motion.turn, motion({0, 0})).piece = piece;
    return found;
}

Placement placement_on(const PieceSet& set, int piece, const Ring& ring, double near) {
    Placements found = placements_on(set, piece, ring, near);
    if (found.empty()) throw std::invalid_argument("a placed piece does not have its true shape");
    return std::move(found[0]);
}

}  // namespace tansmith
