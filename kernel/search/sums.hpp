// What the unused pieces can add up to, in area, in angle and in length. The search prunes with these.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <unordered_map>

#include "core/poses.hpp"

namespace tansmith {

// A bit for each narrow band of values. It may hold a value that is no sum, and never lacks one that is.
class SumSet {
public:
    static constexpr int BANDS = 2048;

    // The sums of nothing, for values up to `most`. Larger ones are all taken to be sums.
    explicit SumSet(double most) : per_band_((BANDS - 4) / most), bands_(0b1110) { bands_.set(BANDS - 1); }

    // The first band takes all that is negative and the last all that is too large, so nothing branches.
    bool has(double value) const { return bands_[int(std::clamp(value * per_band_ + 2, 0.0, BANDS - 1.0))]; }
    void include(const SumSet& others, double plus) {
        const auto shifted = others.bands_ << size_t(plus * per_band_);
        bands_ |= shifted | shifted << 1;
    }
    void include_everything() { bands_.set().reset(0); }

private:
    double per_band_;
    std::bitset<BANDS> bands_;
};

struct Sums {
    SumSet areas{SET_AREA}, angles{PI}, lengths{12};
    mutable std::array<const Sums*, 32> without{};  // by kind, once looked up
};

// The bit of the first unused piece of a kind, or 0.
inline std::uint32_t first_of(const Kind& kind, std::uint32_t unused) {
    const std::uint32_t left = unused & kind.mask;
    return left & (~left + 1);
}

// Works sums out as they are first needed. `unused` has a bit for each piece.
class SumTable {
public:
    explicit SumTable(const Poses& poses);
    const Sums& of(std::uint32_t unused);
    const Sums& without(const Sums& sums, std::uint32_t unused, int kind) {
        const Sums*& known = sums.without[kind];
        if (!known) known = &of(unused ^ first_of(poses_.kinds[kind], unused));
        return *known;
    }

    // Call between searches, so that a set of many different pieces does not fill the table for good.
    void make_room();

private:
    const Poses& poses_;
    std::unordered_map<std::uint32_t, Sums> known_;
    Sums anything_;
};

}  // namespace tansmith
