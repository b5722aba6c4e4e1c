// What the unused pieces can add up to, in area, in angle and in length. The search prunes with these.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <unordered_map>

#include "poses.hpp"

namespace tansmith {

// A bit for each narrow band of values. It may hold a value that is no sum, and never lacks one that is.
class SumSet {
public:
    static constexpr int BANDS = 2048;

    // The sums of nothing, for values up to `most`. Larger ones are all taken to be sums.
    explicit SumSet(double most) : per_band_((BANDS - 2) / most) { bands_ = 0b111; }

    bool has(double value) const {
        const double band = value * per_band_ + 1;
        return band >= BANDS || (band >= 0 && bands_[size_t(band)]);
    }
    void include(const SumSet& others, double plus) {
        const auto shifted = others.bands_ << size_t(plus * per_band_);
        bands_ |= shifted | shifted << 1;
    }
    void include_everything() { bands_.set(); }

private:
    std::bitset<BANDS> bands_;
    double per_band_;
};

struct Sums {
    SumSet areas{SET_AREA}, angles{PI}, lengths{12};
    std::array<const Sums*, 32> without{};  // by kind, once looked up
};

// Works sums out as they are first needed. `unused` has a bit for each piece.
class SumTable {
public:
    explicit SumTable(const Poses& poses);
    const Sums& of(std::uint32_t unused);
    const Sums& without(const Sums& sums, std::uint32_t unused, int kind);

    // Call between searches, so that a set of many different pieces does not fill the table for good.
    void make_room();

private:
    const Poses& poses_;
    std::unordered_map<std::uint32_t, Sums> known_;
    Sums anything_;
};

// The bit of the first unused piece of a kind, or 0.
inline std::uint32_t first_of(const Kind& kind, std::uint32_t unused) {
    const std::uint32_t left = unused & kind.mask;
    return left & (~left + 1);
}

}  // namespace tansmith
