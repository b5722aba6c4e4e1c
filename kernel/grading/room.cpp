#include "grading/room.hpp"

#include <algorithm>

namespace tansmith::grading {
namespace {

constexpr int MOST_BOXES = 200'000;
constexpr double FINEST = 1e-3;

struct Range {
    Vec middle, half;
    double angle, half_angle;
};

// How far the piece must move, at the least, to be inside. It stops looking once that is past `enough`.
double sticks_out(const Laid& laid, const Region& region, double enough) {
    double most = 0;
    for (const auto& part : laid.parts) {
        Vec middle{0, 0};
        for (const auto& edge : part) middle = middle + edge.start * (1.0 / part.size());
        for (const Segment& segment : region.segments) {
            const Vec a = region.start(segment), b = region.end(segment);
            double depth = INFINITY, left = -INFINITY, right = -INFINITY;
            for (const auto& edge : part) {
                depth = std::min(depth, std::max(cross(edge.along, a - edge.start), cross(edge.along, b - edge.start)));
                const double height = cross(segment.bearing.along, edge.start - a);
                left = std::max(left, height);
                right = std::max(right, -height);
            }
            most = std::max(most, std::min({depth, left, right}));
            if (most > enough) return most;
        }
        if (holds(region, middle)) continue;
        double nearest = INFINITY;
        for (const Segment& segment : region.segments)
            nearest = std::min(nearest, distance_to_side(middle, region.start(segment), region.end(segment)));
        most = std::max(most, nearest);
    }
    return most;
}

bool confined(const Face& face, const Region& region, const std::vector<Ring>& places, Watch& watch) {
    const Vec centre = middle_of(face.corners);
    double radius = 0;
    for (const Vec corner : face.corners) radius = std::max(radius, norm(corner - centre));
    Box box;
    for (const Segment& segment : region.segments) box.include(region.start(segment));

    std::vector<Range> ranges{{(box.low + box.high) * 0.5, (box.high - box.low) * 0.5, 0, PI}};
    for (int boxes = 0; !ranges.empty(); ++boxes) {
        if (boxes > MOST_BOXES || watch.expired()) return false;
        Range range = ranges.back();
        ranges.pop_back();
        const double reach = norm(range.half) + radius * range.half_angle;
        const Vec turn{std::cos(range.angle), std::sin(range.angle)};
        Ring ring = face.corners;
        for (Vec& corner : ring) corner = range.middle + turned(corner - centre, turn);

        const auto near = [&](const Ring& place) { return coincide(ring, place, PLAY - reach); };
        if (reach < PLAY && std::any_of(places.begin(), places.end(), near)) continue;
        if (sticks_out(Laid(face.kind, ring, face.parts), region, reach + SLACK) > reach + SLACK) continue;
        if (reach < FINEST) return false;

        Vec shift{0, 0};
        double twist = 0;
        if (radius * range.half_angle > std::max(range.half.x, range.half.y))
            twist = range.half_angle /= 2;
        else if (range.half.x > range.half.y)
            shift.x = range.half.x /= 2;
        else
            shift.y = range.half.y /= 2;
        ranges.push_back({range.middle + shift, range.half, range.angle + twist, range.half_angle});
        ranges.push_back({range.middle - shift, range.half, range.angle - twist, range.half_angle});
    }
    return true;
}

}  // namespace

bool has_room_only_in(const Gap& gap, int kind, const std::vector<Ring>& places, Watch& watch) {
    if (gap.region.segments.empty()) return false;
    for (const Face& face : gap.kit->faces)
        if (face.kind == kind && !confined(face, gap.region, places, watch)) return false;
    return true;
}

}  // namespace tansmith::grading
