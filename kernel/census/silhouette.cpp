#include "census/silhouette.hpp"

#include <utility>

namespace tansmith::census {
namespace {

// One of the sixteen ways to look at a figure: direction `x` is to the right, and `way` is -1 in a mirror.
struct View {
    // Each side adds a random number for its start and line, and takes away that for its end. A seam is two
    // sides that run opposite ways, and a straight run is sides end to end, so only true corners are left.
    std::uint64_t hash(const Shape& shape, const Lanes& shift) const {
        const int y = x + 2 * way;
        const auto packed = [&](const Lanes& at) { return std::uint64_t(at[x] * std::int64_t(65536) + at[y]); };
        const std::uint64_t origin = packed(reach - shift);
        std::uint64_t sum = 0;
        for (const Side& side : shape.sides) {
            const std::uint64_t line = origin + (((side.facing - x) * way & 3) + 1) * 0x9e3779b97f4a7c15;
            sum += scrambled(line - packed(side.from)) - scrambled(line - packed(side.to));
        }
        return sum * way;  // a mirror reverses every side
    }

    Lanes reach;
    int x, way;
};

}  // namespace

std::uint64_t silhouette_hash(const Stock& stock, const Placements& placed, const Placement& last,
                              const Balance& balance) {
    // Only the views that start at the longest arm, and turn towards the longer of the next, are compared.
    const Lanes arms = balance.arms();
    const std::int16_t longest = *std::max_element(arms.at, arms.at + 8);
    std::uint64_t sum = 0;
    for (int x = 0; x < 8; ++x) {
        if (arms[x] != longest) continue;
        for (const int way : {1, -1}) {
            if (arms[x + way] < arms[x - way]) continue;
            const View view{balance.reach, x, way};
            std::uint64_t hash = view.hash(stock.shapes[last.shape], last.shift);
            for (const auto& [shift, shape] : placed) hash += view.hash(stock.shapes[shape], shift);
            sum += scrambled(hash);
        }
    }
    return sum;
}

Board::Board(const Stock& stock) {
    for (const Shape& shape : stock.shapes) {
        std::vector<Wedge>& wedges = wedges_.emplace_back();
        int before = shape.sides.back().facing;
        for (const Side& side : shape.sides) {
            const unsigned bits = ((1u << ((before + 4 - side.facing) & 7)) - 1) << side.facing;
            wedges.push_back({side.from[0] / ONE + side.from[2] / ONE * WIDTH, std::uint8_t(bits | bits >> 8)});
            before = side.facing;
        }
    }
    for (unsigned bits = 0; bits < 256; ++bits) {
        const unsigned twice = bits * 257;  // so that a wedge may pass the first direction
        for (int start = 1; start <= 8; ++start) {
            if ((twice >> (start - 1) & 3) != 2) continue;
            int eighths = 1;
            while (twice >> (start + eighths) & 1) ++eighths;
            ++corners_[bits].wedges;
            corners_[bits].sides += eighths != 4;
            corners_[bits].turning += 4 - eighths;
        }
    }
}

Outline Board::outline(const Member& member) {
    const auto each_wedge = [&](auto use) {
        for (const auto [shape, x, y] : member) {
            std::uint8_t* const origin = &covered_[x / ONE + WIDTH / 2 + (y / ONE + WIDTH / 2) * WIDTH];
            for (const Wedge wedge : wedges_[shape]) use(origin[wedge.point], wedge.eighths);
        }
    };
    each_wedge([](std::uint8_t& covered, std::uint8_t eighths) { covered |= eighths; });
    int sides = 0, turning = 0, wedges = 0;
    each_wedge([&](std::uint8_t& covered, std::uint8_t) {
        const Corner& corner = corners_[std::exchange(covered, 0)];
        sides += corner.sides;
        turning += corner.turning;
        wedges = std::max(wedges, corner.wedges);
    });
    return {sides, wedges == 1 && turning == 8};  // each hole undoes a whole turn
}

}  // namespace tansmith::census
