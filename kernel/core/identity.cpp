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

std::vector<const Segment*> longest_sides(const Region& region) {
    double most = 0;
    for (const Segment& segment : region.segments) most = std::max(most, segment.length);
    std::vector<const Segment*> sides;
    for (const Segment& segment : region.segments)
        if (segment.length > most - 10 * TOLERANCE) sides.push_back(&segment);
    return sides;
}

// The motion that lays `side` on a ray. A mirror reverses the boundary, so then its end goes first.
Motion laying(const Region& region, const Segment& side, bool mirror, Vec start, Vec along) {
    const Vec own = side.bearing.along;
    if (mirror) return {region.end(side), unturned(along, {-own.x, own.y}), start, true};
    return {region.start(side), unturned(along, own), start, false};
}

std::pair<Vec, Vec> image(const Region& region, const Segment& segment, const Motion& motion) {
    const Vec a = motion(region.start(segment)), b = motion(region.end(segment));
    return motion.mirror ? std::pair(b, a) : std::pair(a, b);
}

bool keeps(const Region& region, const Motion& motion) {
    const auto& all = region.segments;
    return std::all_of(all.begin(), all.end(), [&](const Segment& segment) {
        const auto ends = image(region, segment, motion);
        return std::any_of(all.begin(), all.end(), [&](const Segment& other) {
            return same(ends.first, region.start(other), SYMMETRY_TOLERANCE) &&
                   same(ends.second, region.end(other), SYMMETRY_TOLERANCE);
        });
    });
}

}  // namespace

std::uint64_t figure_id(const Region& region) {
    std::uint64_t least = UINT64_MAX;
    for (const Segment* side : longest_sides(region)) {
        for (const bool mirror : {false, true}) {
            const Motion motion = laying(region, *side, mirror, {0, 0}, {1, 0});
            std::uint64_t sum = 0;  // so that the order of the segments does not matter
            for (const Segment& segment : region.segments) {
                const auto [a, b] = image(region, segment, motion);
                sum += mixed(mixed(cell(a) + 0x9e3779b97f4a7c15) + cell(b));
            }
            least = std::min(least, sum);
        }
    }
    return mixed(least);  // the least of several is not evenly spread
}

std::vector<Motion> symmetries(const Region& region) {
    const std::vector<const Segment*> sides = longest_sides(region);
    std::vector<Motion> found;
    for (const bool mirror : {false, true}) {
        for (const Segment* side : sides) {
            const Motion motion = laying(region, *side, mirror, region.start(*sides[0]), sides[0]->bearing.along);
            if (found.empty() || keeps(region, motion)) found.push_back(motion);
        }
    }
    return found;
}

}  // namespace tansmith
