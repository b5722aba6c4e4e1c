#include "core/pieces.hpp"

#include <stdexcept>

#include "core/convex_parts.hpp"

namespace tansmith {
namespace {

double finest_of(const Ring& ring) {
    double finest = INFINITY;
    for (size_t i = 0, n = ring.size(); i < n; ++i)
        for (size_t k = 2; k < n; ++k)
            finest = std::min(finest, distance_to_side(ring[(i + k) % n], ring[i], ring[(i + 1) % n]));
    return finest;
}

// A piece as it was given, and what all its poses share.
class Model {
public:
    Model(Ring given, int piece, int kind)
        : ring_(std::move(given)), convex_(convex_parts(ring_)), piece_(piece), kind_(kind) {
        const Sides sides = sides_of({ring_});
        for (const auto& [a, b] : convex_.cuts) {
            Pose::Disc& joint = joints_.emplace_back(Pose::Disc{(ring_[a] + ring_[b]) * 0.5, INFINITY});
            for (const Side& side : sides)
                joint.radius = std::min(joint.radius, distance_to_side(joint.centre, side.a, side.b));
        }
    }

    Pose face(bool down) const { return pose({down ? int(ring_.size()) - 1 : 0, down}, {{}, {1, 0}, {}, down}); }

    Pose standing(Seat seat) const {
        const Vec corner = ring_[seat.corner], along = direction(ring_[seat.own(1, int(ring_.size()))] - corner);
        return pose(seat, {corner, {along.x, seat.flipped ? along.y : -along.y}, {}, seat.flipped});
    }

private:
    Pose pose(Seat seat, const Motion& motion) const {
        const int n = int(ring_.size());
        Pose pose{piece_, kind_, seat, 0, {}, Ring(n), {}, {}, {}, joints_};
        std::vector<int> index(n);
        for (int i = 0; i < n; ++i) {
            index[seat.own(i, n)] = i;
            pose.box.include(pose.corners[i] = motion(ring_[seat.own(i, n)]));
        }
        pose.sides = sides_of({pose.corners});
        for (const Side& side : pose.sides) pose.headings.push_back(std::atan2(side.along.y, side.along.x));
        pose.angle = wrapped(pose.headings.back() + PI - pose.headings.front());
        for (std::vector<int> part : convex_.parts) {
            if (seat.flipped) std::reverse(part.begin(), part.end());
            Pose::Part& edges = pose.parts.emplace_back();
            for (size_t i = 0; i < part.size(); ++i) {
                const Vec a = pose.corners[index[part[i]]], b = pose.corners[index[part[(i + 1) % part.size()]]];
                edges.push_back({a, direction(b - a), index[part[i]]});
            }
        }
        for (Pose::Disc& joint : pose.joints) joint.centre = motion(joint.centre);
        return pose;
    }

    Ring ring_;
    ConvexParts convex_;
    std::vector<Pose::Disc> joints_;
    int piece_, kind_;
};

}  // namespace

std::vector<Way> ways_to_lay(const Ring& shape, const Ring& ring, double near, bool flips) {
    const int n = int(shape.size());
    std::vector<Way> ways;
    Ring points(n);
    for (int flipped = 0; flipped <= int(flips) && ways.empty() && shape.size() == ring.size(); ++flipped) {
        for (int start = 0; start < n; ++start) {
            const Seat seat{flipped ? (start + n - 1) % n : (n - start) % n, bool(flipped)};
            for (int i = 0; i < n; ++i) points[i] = shape[seat.own(i, n)];
            if (std::abs(norm(points[1] - points[0]) - norm(ring[1] - ring[0])) > 2 * near) continue;
            if (const auto [motion, miss] = best_motion(points, ring, flipped); miss <= near)
                ways.push_back({seat, motion});
        }
    }
    return ways;
}

PieceSet::PieceSet(const Rings& given, bool flips) : unit(Frame(given).unit), flips(flips) {
    if (given.size() > 32) throw std::invalid_argument("a set has from 1 to 32 pieces");
    Rings rings = given;
    for (Ring& ring : rings) {
        if (!(signed_area(ring) > 0)) throw std::invalid_argument("a piece must have a positive area");
        const Vec origin = ring[0];
        for (Vec& corner : ring) corner = (corner - origin) * (1 / unit);
        corner_count += ring.size();
        finest = std::min(finest, finest_of(ring));
    }
    const double alike = std::min(TOLERANCE, finest / 8);
    const auto kind_like = [&](const Ring& ring) {
        return std::find_if(kinds.begin(), kinds.end(), [&](const Kind& kind) {
            return !ways_to_lay(ring, rings[kind.pieces[0]], alike, flips).empty();
        });
    };

    faces.reserve(rings.size());
    for (int p = 0; p < int(rings.size()); ++p) {
        const int k = int(kind_like(rings[p]) - kinds.begin()), n = int(rings[p].size());
        if (k == int(kinds.size())) kinds.push_back({{}, 0, signed_area(rings[p])});
        kinds[k].pieces.push_back(p);
        kinds[k].mask |= bit(p);
        all |= bit(p);
        kind_of.push_back(k);
        twins.push_back(ways_to_lay(rings[p], rings[kinds[k].pieces[0]], alike, flips)[0].seat);
        const Model model(rings[p], p, k);
        const auto& [up, down] = faces.emplace_back(std::array{model.face(false), model.face(true)});
        if (kinds[k].pieces.size() > 1) continue;

        const bool two_faced = flips && ways_to_lay(up.corners, down.corners, alike, false).empty();
        const int period = n / int(ways_to_lay(up.corners, up.corners, alike, false).size());
        for (int flipped = 0; flipped <= int(two_faced); ++flipped) {
            unlike_faces.push_back(flipped ? &down : &up);
            for (int corner = 0; corner < period; ++corner)
                if (Pose pose = model.standing({corner, bool(flipped)}); pose.angle < PI)
                    standing.push_back(std::move(pose));
        }
    }
    for (const Pose& pose : standing) reach.include(pose.box.low), reach.include(pose.box.high);
    for (const Kind& kind : kinds) {
        const auto twin = kind_like(faces[kind.pieces[0]][1].corners);
        mirrors &= twin != kinds.end() && twin->pieces.size() == kind.pieces.size();
    }
}

}  // namespace tansmith
