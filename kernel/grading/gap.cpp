#include "grading/gap.hpp"

#include <algorithm>

namespace tansmith::grading {
namespace {

void stand_in(Opening& opening, Vec along, bool leaving, const Face& face, const Region& region) {
    const size_t n = face.corners.size();
    const bool face_up = signed_area(face.corners) > 0;
    const size_t step = face_up == leaving ? 1 : n - 1;
    for (size_t k = 0; k < n; ++k) {
        const Vec corner = face.corners[k];
        const Vec turn = unturned(along, direction(face.corners[(k + step) % n] - corner));
        Ring ring;
        for (const Vec point : face.corners) ring.push_back(opening.at + turned(point - corner, turn));
        const auto known = [&](const auto& fit) { return fit.first == face.kind && coincide(fit.second, ring); };
        if (std::any_of(opening.fits.begin(), opening.fits.end(), known)) continue;
        if (Laid(face.kind, ring, face.parts).inside(region)) opening.fits.emplace_back(face.kind, ring);
    }
}

// A ray that only grazes the edge, or runs along it, goes on.
double reach_inside(const Region& region, Vec start, Vec along) {
    std::vector<double> meetings;
    for (const Segment& segment : region.segments) {
        const Vec a = unturned(region.start(segment) - start, along), b = unturned(region.end(segment) - start, along);
        if (std::abs(a.y) <= SLACK)
            meetings.push_back(a.x);
        else if (a.y * b.y < 0 && std::abs(b.y) > SLACK)
            meetings.push_back(a.x + (b.x - a.x) * a.y / (a.y - b.y));
    }
    std::sort(meetings.begin(), meetings.end());
    double reach = 0;
    for (const double next : meetings) {
        if (next <= reach + SLACK) continue;
        const Vec between = start + along * ((reach + next) / 2);
        const auto on = [&](const Segment& s) {
            return distance_to_side(between, region.start(s), region.end(s)) <= SLACK;
        };
        if (!holds(region, between) && std::none_of(region.segments.begin(), region.segments.end(), on)) break;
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

Gap::Gap(const std::vector<Ring>& pieces, bool flips, const std::vector<Ring>& rings) {
    const Poses poses(pieces, flips);
    kit = std::make_shared<const Kit>(Kit{poses, faces_of(pieces, poses)});
    for (const Ring& ring : rings) region.add(simplified(ring));
    region.link();
}

Gap Gap::without(Ring piece) const {
    if (signed_area(piece) > 0) std::reverse(piece.begin(), piece.end());
    Gap rest = *this;
    rest.region.add(piece);
    rest.region.link();
    return rest;
}

std::vector<Opening> Gap::fits(const std::vector<int>& kinds) const {
    std::vector<Opening> openings;
    for (const Segment& out : region.segments) {
        if (out.angle >= PI - 1e-3) continue;
        const Segment& in = region.segments[out.previous];
        for (const bool leaving : {true, false}) {
            Opening opening{region.start(out), leaving ? region.end(out) : region.start(in), out.angle, {}};
            const Vec along = leaving ? out.bearing.along : in.bearing.along * -1;
            for (const Face& face : kit->faces)
                if (std::count(kinds.begin(), kinds.end(), face.kind)) stand_in(opening, along, leaving, face, region);
            openings.push_back(std::move(opening));
        }
    }
    return openings;
}

std::vector<std::pair<Vec, Vec>> Gap::extension_lines() const {
    std::vector<std::pair<Vec, Vec>> lines;
    for (const Segment& out : region.segments) {
        if (out.angle <= PI + 1e-3) continue;
        const Vec corner = region.start(out);
        for (const Vec along : {region.segments[out.previous].bearing.along, out.bearing.along * -1})
            if (const double reach = reach_inside(region, corner, along))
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
