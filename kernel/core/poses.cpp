#include "core/poses.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/convex_parts.hpp"

namespace tansmith {
namespace {

size_t index_from(size_t corner, size_t steps, bool flipped, size_t n) {
    return (flipped ? corner + n - steps : corner + steps) % n;
}

// The piece's corners, in their own order, when it stands on `corner`.
Ring standing(const Ring& piece, size_t corner, bool flipped) {
    const Vec along = direction(piece[index_from(corner, 1, flipped, piece.size())] - piece[corner]);
    Ring ring;
    for (const Vec point : piece) {
        const Vec local = unturned(point - piece[corner], along);
        ring.push_back({local.x, flipped ? -local.y : local.y});
    }
    return ring;
}

// Whether, and how, a piece can take the place of `corners`, which start at the origin along the x axis.
bool seat_for(const Ring& corners, const Ring& piece, bool flips, Pose::Seat& seat) {
    const size_t n = piece.size();
    if (corners.size() != n) return false;
    for (int flipped = 0; flipped <= int(flips); ++flipped) {
        for (size_t corner = 0; corner < n; ++corner) {
            const Ring ring = standing(piece, corner, flipped);
            size_t i = 0;
            while (i < n && same(corners[i], ring[index_from(corner, i, flipped, n)])) ++i;
            if (i == n) {
                seat = {int(corner), bool(flipped)};
                return true;
            }
        }
    }
    return false;
}

Pose pose_of(const Ring& piece, const ConvexParts& convex, size_t corner, bool flipped) {
    const size_t n = piece.size();
    const Ring ring = standing(piece, corner, flipped);
    Pose pose;
    for (size_t i = 0; i < n; ++i) {
        const Vec a = ring[index_from(corner, i, flipped, n)];
        const Vec side = ring[index_from(corner, (i + 1) % n, flipped, n)] - a;
        pose.corners.push_back(a);
        pose.bearings.push_back({direction(side), std::atan2(side.y, side.x), norm(side)});
        pose.box.include(a);
    }
    pose.angle = wrapped(pose.bearings.back().heading + PI);
    pose.first_side = pose.bearings.front().basis;
    pose.last_side = pose.bearings.back().basis;
    for (std::vector<int> part : convex.parts) {
        if (flipped) std::reverse(part.begin(), part.end());
        auto& edges = pose.parts.emplace_back();
        for (size_t i = 0; i < part.size(); ++i)
            edges.push_back({ring[part[i]], direction(ring[part[(i + 1) % part.size()]] - ring[part[i]])});
    }
    for (const auto& [a, b] : convex.cuts) pose.joints.push_back((ring[a] + ring[b]) * 0.5);
    return pose;
}

void note(std::vector<double>& values, double value) {
    const auto equal = [&](double old) { return std::abs(old - value) < 1e-9; };
    if (std::none_of(values.begin(), values.end(), equal)) values.push_back(value);
}

// A piece that lies along a straight side touches it with every one of its own sides on that line.
// Each choice among them is noted, since the side may end between two.
void note_runs(Kind& kind, const Pose& pose) {
    std::vector<std::pair<double, double>> sides;
    for (size_t i = 0; i < pose.corners.size(); ++i)
        if (std::abs(pose.corners[i].y) <= TOLERANCE && same(pose.bearings[i].along, {1, 0}))
            sides.emplace_back(pose.corners[i].x, pose.bearings[i].basis);
    std::sort(sides.begin(), sides.end());
    kind.split_runs |= sides.size() > 1;
    for (size_t first = 0; first < sides.size(); ++first) {
        double run = 0;
        for (size_t i = first; i < sides.size(); ++i) note(kind.runs, run += sides[i].second);
    }
}

}  // namespace

void Box::include(Vec point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
}

bool Pose::crossed_by(Vec a, Vec b, Vec along) const {
    for (const auto& edges : parts) {
        double depth = INFINITY, left = 0, right = 0;
        for (const Edge& edge : edges) {
            depth = std::min(depth, std::max(cross(edge.along, a - edge.start), cross(edge.along, b - edge.start)));
            const double height = cross(along, edge.start - a);
            left = std::max(left, height);
            right = std::max(right, -height);
        }
        if (std::min(depth, std::min(left, right)) > TOLERANCE) return true;
    }
    // A segment can also run exactly between two parts, and enter neither.
    for (const Vec joint : joints)
        if (std::abs(cross(along, joint - a)) <= 2 * TOLERANCE && dot(joint - a, joint - b) <= 0) return true;
    return false;
}

Poses::Poses(const std::vector<Ring>& given, bool flips) {
    if (given.empty() || given.size() > 32) throw std::invalid_argument("a set has from 1 to 32 pieces");
    const Frame frame(given);
    std::vector<Ring> pieces;
    for (const Ring& ring : given) {
        if (!(signed_area(ring) > 0)) throw std::invalid_argument("a piece must have a positive area");
        pieces.push_back(frame.to_units(ring));
        corner_count += ring.size();
    }

    Pose::Seat seat;
    const auto kind_like = [&](const Ring& corners) {
        size_t k = 0;
        while (k < kinds.size() && !seat_for(corners, pieces[kinds[k].pieces[0]], flips, seat)) ++k;
        return k;
    };
    for (size_t p = 0; p < pieces.size(); ++p) {
        const size_t k = kind_like(standing(pieces[p], 0, false));
        if (k == kinds.size()) kinds.push_back({{}, 0, signed_area(pieces[p]), {}, {}, false});
        kinds[k].pieces.push_back(int(p));
        kinds[k].mask |= 1u << p;
        kind_of.push_back(int(k));
    }

    mirrors = true;
    for (size_t k = 0; k < kinds.size(); ++k) {
        Kind& kind = kinds[k];
        const Ring& piece = pieces[kind.pieces[0]];
        const ConvexParts convex = convex_parts(piece);
        const size_t twin = kind_like(pose_of(piece, convex, 0, true).corners);
        mirrors &= twin < kinds.size() && kinds[twin].pieces.size() == kind.pieces.size();
        for (int flipped = 0; flipped <= int(flips); ++flipped) {
            for (size_t corner = 0; corner < piece.size(); ++corner) {
                Pose pose = pose_of(piece, convex, corner, flipped);
                note_runs(kind, pose);
                shortest_side = std::min(shortest_side, pose.first_side);
                seat_for(pose.corners, piece, flips, seat);
                const bool repeat = seat.corner != int(corner) || seat.flipped != bool(flipped);
                if (repeat || pose.angle >= PI) continue;
                pose.kind = int(k);
                for (const int p : kind.pieces) {
                    seat_for(pose.corners, pieces[p], flips, seat);
                    pose.seats.push_back(seat);
                }
                note(kind.angles, pose.angle);
                reach.include(pose.box.low);
                reach.include(pose.box.high);
                all.push_back(std::move(pose));
            }
        }
    }
}

}  // namespace tansmith
