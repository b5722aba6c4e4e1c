#include "core/identity.hpp"

#include <algorithm>

namespace tansmith {
namespace {

// As 99/70 is so near √2, every coordinate (a + b√2)/2 falls well inside a cell, where noise cannot move
// it to the next.
constexpr double CELLS_PER_UNIT = 140;

std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

std::uint64_t cell(Vec point) {
    const auto index = [](double value) { return std::uint32_t(std::llround(value * CELLS_PER_UNIT)); };
    return std::uint64_t(index(point.x)) << 32 | index(point.y);
}

std::vector<const Side*> longest(const Sides& sides, double near) {
    double most = 0;
    for (const Side& side : sides) most = std::max(most, side.length);
    std::vector<const Side*> found;
    for (const Side& side : sides)
        if (side.length > most - near) found.push_back(&side);
    return found;
}

// The motion that lays `side` on a ray. A mirror reverses the boundary, so then its end goes first.
Motion laying(const Side& side, bool mirror, Vec start, Vec along) {
    if (mirror) return {side.b, unturned(along, {-side.along.x, side.along.y}), start, true};
    return {side.a, unturned(along, side.along), start, false};
}

std::pair<Vec, Vec> image(const Side& side, const Motion& motion) {
    const Vec a = motion(side.a), b = motion(side.b);
    return motion.mirror ? std::pair(b, a) : std::pair(a, b);
}

bool keeps(const Sides& sides, const Motion& motion, double near, double fits) {
    Ring points, goals;
    for (const Side& side : sides) {
        const auto ends = image(side, motion);
        const auto twin = std::find_if(sides.begin(), sides.end(), [&](const Side& other) {
            return same(ends.first, other.a, near) && same(ends.second, other.b, near);
        });
        if (twin == sides.end()) return false;
        if (fits < INFINITY)
            points.insert(points.end(), {ends.first, ends.second}), goals.insert(goals.end(), {twin->a, twin->b});
    }
    return points.empty() || best_motion(points, goals, false).second <= fits;
}

}  // namespace

std::vector<Motion> views_of(const Sides& sides, double near) {
    std::vector<Motion> views;
    for (const Side* side : longest(sides, near))
        for (const bool mirror : {false, true}) views.push_back(laying(*side, mirror, {0, 0}, {1, 0}));
    return views;
}

std::uint64_t figure_id(const Sides& sides) {
    std::uint64_t least = UINT64_MAX;
    for (const Motion& view : views_of(sides, SAME_SHAPE)) {
        std::uint64_t sum = 0;  // so that the order of the sides does not matter
        for (const Side& side : sides) {
            const auto [a, b] = image(side, view);
            sum += mixed(mixed(cell(a) + 0x9e3779b97f4a7c15) + cell(b));
        }
        least = std::min(least, sum);
    }
    return mixed(least);  // the least of several is not evenly spread
}

std::vector<Motion> symmetries(const Sides& sides, double near, double fits) {
    const std::vector<const Side*> bases = longest(sides, 2.5 * near);
    std::vector<Motion> found;
    for (const bool mirror : {false, true}) {
        for (const Side* base : bases) {
            const Motion motion = laying(*base, mirror, bases[0]->a, bases[0]->along);
            if (found.empty() || keeps(sides, motion, near, fits)) found.push_back(motion);
        }
    }
    return found;
}

}  // namespace tansmith
