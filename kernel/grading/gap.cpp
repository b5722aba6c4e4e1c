#include "grading/gap.hpp"

#include <algorithm>

namespace tansmith::grading {
namespace {

void stand_in(Opening& opening, Vec along, bool leaving, const Pose& face, const PieceSet& set, const Sides& outline,
              Watch& watch) {
    for (const Side& side : face.sides) {
        if (watch.expired()) return;
        const Vec turn = unturned(along, leaving ? side.along : side.along * -1);
        const Placement piece(face, turn, opening.at - turned(leaving ? side.a : side.b, turn));
        const auto known = [&](const auto& fit) {
            return fit.first == face.kind && coincide(fit.second, piece.corners, 2 * SLACK);
        };
        if (std::none_of(opening.fits.begin(), opening.fits.end(), known) && piece.sticks_out(outline, SLACK) <= SLACK)
            opening.fits.emplace_back(face.kind, piece.corners_as(set, face.piece));
    }
}

// A ray that only grazes the edge, or runs along it, goes on.
double reach_inside(const Sides& outline, Vec start, Vec along) {
    std::vector<double> meetings;
    for (const Side& side : outline) {
        const Vec a = unturned(side.a - start, along), b = unturned(side.b - start, along);
        if (std::abs(a.y) <= SLACK) meetings.push_back(a.x);
        else if (a.y * b.y < 0 && std::abs(b.y) > SLACK) meetings.push_back(a.x + (b.x - a.x) * a.y / (a.y - b.y));
    }
    std::sort(meetings.begin(), meetings.end());
    double reach = 0;
    for (const double next : meetings) {
        if (next <= reach + SLACK) continue;
        const Vec between = start + along * ((reach + next) / 2);
        const auto on = [&](const Side& side) { return distance_to_side(between, side.a, side.b) <= SLACK; };
        if (!holds(outline, between) && std::none_of(outline.begin(), outline.end(), on)) break;
        reach = next;
    }
    return reach;
}

double share_along(Vec a, Vec b, const std::vector<std::pair<Vec, Vec>>& lines) {
    const double length = norm(b - a);
    const Vec along = direction(b - a);
    std::vector<std::pair<double, double>> runs;
    for (const auto& line : lines) {
        Vec from = unturned(line.first - a, along), to = unturned(line.second - a, along);
        if (from.x > to.x) std::swap(from, to);
        const double start = std::max(from.x, 0.0), end = std::min(to.x, length);
        if (end - start <= 2 * SLACK) continue;
        const double slope = (to.y - from.y) / (to.x - from.x);
        const auto height = [&](double x) { return std::abs(from.y + slope * (x - from.x)); };
        if (std::max(height(start), height(end)) <= SLACK) runs.emplace_back(start, end);
    }
    std::sort(runs.begin(), runs.end());
    double covered = 0, reached = 0;
    for (const auto& [start, end] : runs) {
        covered += std::max(0.0, end - std::max(start, reached));
        reached = std::max(reached, end);
    }
    return covered > length - 4 * SLACK ? 1 : covered / length;
}

}  // namespace

Gap Gap::without(const Ring& piece) const {
    const Ring ring = wound_positively(piece);
    Gap rest = *this;
    rest.region.add({ring.rbegin(), ring.rend()});
    rest.region.link();
    return rest;
}

std::vector<Opening> Gap::fits(const std::vector<int>& kinds, Watch& watch) const {
    const Sides outline = region.sides();
    std::vector<Opening> openings;
    for (const Segment& out : region.segments) {
        if (out.angle >= PI - SAME_SHAPE) continue;
        const Segment& in = region.segments[out.previous];
        for (const bool leaving : {true, false}) {
            Opening opening{region.start(out), leaving ? region.end(out) : region.start(in), out.angle, {}};
            const Vec along = leaving ? out.bearing.along : in.bearing.along * -1;
            for (const Pose* face : set->unlike_faces) {
                if (std::count(kinds.begin(), kinds.end(), face->kind))
                    stand_in(opening, along, leaving, *face, *set, outline, watch);
            }
            if (watch.expired()) return {};
            openings.push_back(std::move(opening));
        }
    }
    return openings;
}

std::vector<std::pair<Vec, Vec>> Gap::extension_lines(Watch& watch) const {
    const Sides outline = region.sides();
    std::vector<std::pair<Vec, Vec>> lines;
    for (const Segment& out : region.segments) {
        if (out.angle <= PI + SAME_SHAPE || watch.expired()) continue;
        const Vec corner = region.start(out);
        for (const Vec along : {region.segments[out.previous].bearing.along, out.bearing.along * -1})
            if (const double reach = reach_inside(outline, corner, along))
                lines.emplace_back(corner, corner + along * reach);
    }
    return lines;
}

std::vector<std::vector<double>> shares_along(const std::vector<Ring>& rings,
                                              const std::vector<std::pair<Vec, Vec>>& lines) {
    std::vector<std::vector<double>> all;
    for (const Ring& ring : rings) {
        auto& shares = all.emplace_back();
        for (size_t i = 0; i < ring.size(); ++i)
            shares.push_back(share_along(ring[i], ring[(i + 1) % ring.size()], lines));
    }
    return all;
}

}  // namespace tansmith::grading
