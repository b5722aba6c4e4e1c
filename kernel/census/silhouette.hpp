// What an arrangement's silhouette is, found by sums over its pieces, in which the seams cancel.
#pragma once

#include "census/stock.hpp"

namespace tansmith::census {

// How far a figure reaches from its centre of mass in each direction, scaled and modulo 2¹⁶. It costs a few
// instructions a piece, so it can decide which shard an arrangement belongs to.
class Balance {
public:
    void add(const Stock& stock, const Placement& placement) {
        const Shape& shape = stock.shapes[placement.shape];
        const Lanes weight = shape.area * all(3);
        reach = larger(reach, shape.reach + placement.shift);
        weight_ = weight_ + weight;
        moment_ = moment_ + shape.moment + weight * placement.shift;
    }

    Lanes arms() const { return weight_ * reach - moment_; }

    // The same however the figure lies.
    std::uint64_t digest() const {
        const Lanes lengths = arms();
        std::uint32_t sum = 0;
#pragma GCC unroll 1
        for (int k = 0; k < 8; ++k) sum += std::uint32_t(lengths.at[k] * lengths.at[k]);
        return scrambled(sum);
    }

    Lanes reach = all(INT16_MIN);

private:
    Lanes weight_{}, moment_{};
};

// Sixty-four bits that ignore seams, place, angle and mirroring. `balance` is that of all the placements.
std::uint64_t silhouette_hash(const Stock& stock, const Placements& placed, const Placement& last,
                              const Balance& balance);

struct Outline {
    int sides;
    bool simple;  // one closed curve that never touches itself
};

// Finds the outlines of connected pieces on the grid, from how much of a turn they cover round each point.
class Board {
public:
    explicit Board(const Stock& stock);
    Outline outline(const Member& member);

private:
    static constexpr int WIDTH = 128;  // no corner is half as far from the root

    struct Wedge {
        int point;
        std::uint8_t eighths;  // a bit for each
    };
    struct Corner {
        int wedges, sides, turning;
    };

    std::vector<std::vector<Wedge>> wedges_;  // by shape
    Corner corners_[256] = {};                // by what is covered
    std::vector<std::uint8_t> covered_ = std::vector<std::uint8_t>(WIDTH * WIDTH);
};

}  // namespace tansmith::census
