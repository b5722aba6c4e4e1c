#include "grading/laid.hpp"

#include <algorithm>
#include <utility>

#include "core/convex_parts.hpp"

namespace tansmith::grading {
namespace {

using Convex = std::vector<Pose::Edge>;

bool crosses(const Convex& part, Vec a, Vec b, Vec along, double slack) {
    double left = 0, right = 0;
    for (const auto& edge : part) {
        if (std::max(cross(edge.along, a - edge.start), cross(edge.along, b - edge.start)) <= slack) return false;
        const double height = cross(along, edge.start - a);
        left = std::max(left, height);
        right = std::max(right, -height);
    }
    return std::min(left, right) > slack;
}

bool has_a_side_clear_of(const Convex& part, const Convex& other) {
    for (const auto& edge : part) {
        double depth = -INFINITY;
        for (const auto& corner : other) depth = std::max(depth, cross(edge.along, corner.start - edge.start));
        if (depth <= SLACK) return true;
    }
    return false;
}

}  // namespace

bool holds(const Region& region, Vec point) {
    bool inside = false;
    for (const Segment& segment : region.segments) {
        const Vec a = region.start(segment), b = region.end(segment);
        if ((a.y > point.y) != (b.y > point.y)) inside ^= (cross(b - a, point - a) > 0) == (b.y > a.y);
    }
    return inside;
}

Vec middle_of(const Ring& ring) {
    Vec sum{0, 0};
    for (const Vec corner : ring) sum = sum + corner;
    return sum * (1.0 / ring.size());
}

std::vector<Face> faces_of(const std::vector<Ring>& pieces, const Poses& poses) {
    const Frame frame(pieces);
    std::vector<Face> faces;
    for (int kind = 0; kind < int(poses.kinds.size()); ++kind) {
        const Ring ring = frame.to_units(pieces[poses.kinds[kind].pieces[0]]);
        Face face{kind, ring, convex_parts(ring).parts};
        faces.push_back(face);
        const auto face_down = [&](const Pose& pose) { return pose.kind == kind && pose.seats[0].flipped; };
        if (std::none_of(poses.all.begin(), poses.all.end(), face_down)) continue;
        for (Vec& corner : face.corners) corner.x = -corner.x;
        for (auto& part : face.parts) std::reverse(part.begin(), part.end());
        faces.push_back(face);
    }
    return faces;
}

Laid::Laid(int kind, Ring ring, const std::vector<std::vector<int>>& convex) : kind(kind), corners(std::move(ring)) {
    for (const Vec corner : corners) box.include(corner);
    for (const auto& part : convex) {
        Convex& edges = parts.emplace_back();
        edges.reserve(part.size());
        for (size_t i = 0; i < part.size(); ++i)
            edges.push_back({corners[part[i]], direction(corners[part[(i + 1) % part.size()]] - corners[part[i]])});
    }
}

// A convex part that no side of the region enters is wholly inside or wholly outside.
bool Laid::inside(const Region& region, double slack) const {
    for (const Convex& part : parts) {
        Vec sum{0, 0};
        for (const auto& edge : part) sum = sum + edge.start;
        if (!holds(region, sum * (1.0 / part.size()))) return false;
        for (const Segment& segment : region.segments)
            if (crosses(part, region.start(segment), region.end(segment), segment.bearing.along, slack)) return false;
    }
    return true;
}

bool Laid::overlaps(const Laid& other) const {
    if (box.misses(other.box)) return false;
    for (const Convex& mine : parts)
        for (const Convex& theirs : other.parts)
            if (!has_a_side_clear_of(mine, theirs) && !has_a_side_clear_of(theirs, mine)) return true;
    return false;
}

bool coincide(const Ring& corners, const Ring& other, double near) {
    const size_t n = corners.size();
    for (size_t first = 0; first < n && other.size() == n; ++first) {
        for (const size_t step : {size_t(1), n - 1}) {
            size_t i = 0;
            while (i < n && same(corners[i], other[(first + i * step) % n], near)) ++i;
            if (i == n) return true;
        }
    }
    return false;
}

}  // namespace tansmith::grading
