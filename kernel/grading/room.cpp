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

bool confined(const Pose& face, const Sides& outline, const std::vector<Ring>& places, Watch& watch) {
    const Vec centre = middle_of(face.corners);
    double radius = 0;
    for (const Vec corner : face.corners) radius = std::max(radius, norm(corner - centre));
    Box box;
    for (const Side& side : outline) box.include(side.a);
    Placement piece;

    std::vector<Range> ranges{{(box.low + box.high) * 0.5, (box.high - box.low) * 0.5, 0, PI}};
    for (int boxes = 0; !ranges.empty(); ++boxes) {
        if (boxes > MOST_BOXES || watch.expired()) return false;
        Range range = ranges.back();
        ranges.pop_back();
        const double reach = norm(range.half) + radius * range.half_angle;
        const Vec turn{std::cos(range.angle), std::sin(range.angle)};
        piece.lay(face, turn, range.middle - turned(centre, turn));

        const auto near = [&](const Ring& place) { return coincide(piece.corners, place, PLAY - reach); };
        if (reach < PLAY && std::any_of(places.begin(), places.end(), near)) continue;
        if (piece.sticks_out(outline, reach + SLACK) > reach + SLACK) continue;
        if (reach < FINEST) return false;

        Vec shift{0, 0};
        double twist = 0;
        if (radius * range.half_angle > std::max(range.half.x, range.half.y)) twist = range.half_angle /= 2;
        else if (range.half.x > range.half.y) shift.x = range.half.x /= 2;
        else shift.y = range.half.y /= 2;
        ranges.push_back({range.middle + shift, range.half, range.angle + twist, range.half_angle});
        ranges.push_back({range.middle - shift, range.half, range.angle - twist, range.half_angle});
    }
    return true;
}

}  // namespace

bool has_room_only_in(const Gap& gap, int kind, const std::vector<Ring>& places, Watch& watch) {
    if (gap.region.segments.empty()) return false;
    for (const Pose* face : gap.set->unlike_faces)
        if (face->kind == kind && !confined(*face, gap.region.sides(), places, watch)) return false;
    return true;
}

}  // namespace tansmith::grading
