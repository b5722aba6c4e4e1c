// What the unused pieces can add up to, in area, in angle and in length. The search prunes with these.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "core/pieces.hpp"

namespace tansmith {

// Values are told apart by narrow bands, of which there are so many to a unit. Larger ones may all be sums.
constexpr int BANDS = 29 * 64;
constexpr double AREAS = BANDS / SET_AREA, ANGLES = BANDS / PI, LENGTHS = BANDS / 12.0;

struct Bands {  // where a value may lie
    Bands(double value, double slack, double scale) {
        const double from = (value - slack) * scale + 63, width = 2 * slack * scale + 3;
        anywhere = width >= 63 || from > BANDS;
        first = anywhere ? 0 : int(from), window = (std::uint64_t(1) << int(anywhere ? 0 : width)) - 1;
    }

    int first;
    std::uint64_t window;
    bool anywhere;
};

// A bit for each band. It may hold a value that is no sum, and never lacks one that is.
class SumSet {
public:
    // Whether the value, less so many bands, is a sum.
    bool has(const Bands& value, int less = 0) const {
        const unsigned first = std::max(value.first - less, 0), shift = first % 64;
        const std::uint64_t bits = words_[first / 64] >> shift | words_[first / 64 + 1] << 1 << (63 - shift);
        return value.anywhere | ((bits & value.window) != 0);
    }
    void include(const SumSet& others, double plus_bands);
    void include_everything() { std::fill(words_.begin() + 1, words_.end(), ~std::uint64_t(0)); }

private:
    static constexpr int WORDS = BANDS / 64 + 3;
    std::array<std::uint64_t, WORDS> words_{0, 1};  // the sum of nothing; the first word takes all below 0
};

struct Sums {
    SumSet areas, angles, lengths;
    mutable std::array<const Sums*, 32> without{};  // by kind, once looked up
};

// The bit of the first unused piece of a kind, or 0.
inline Mask first_of(const Kind& kind, Mask unused) {
    const Mask left = unused & kind.mask;
    return left & (~left + 1);
}

// Works sums out as they are first needed.
class SumTable {
public:
    explicit SumTable(const PieceSet& set);
    const Sums& of(Mask unused);
    const Sums& without(const Sums& sums, Mask unused, int kind) {
        const Sums*& known = sums.without[kind];
        if (!known) known = &of(unused ^ first_of(set_.kinds[kind], unused));
        return *known;
    }

    // Whether two sides of a kind lie on one line, as in a U. One such piece can meet a wall twice.
    bool has_split_runs(int kind) const { return terms_[kind].split; }

    // Call between searches, so that a set of many different pieces does not fill the table for good.
    void make_room();

private:
    struct Terms {
        std::vector<double> angles;  // of a kind's convex corners
        std::vector<double> runs;    // the lengths that it can lay along one straight line
        bool split = false;
    };

    const PieceSet& set_;
    std::vector<Terms> terms_;
    std::unordered_map<Mask, Sums> known_;
    Sums anything_;
};

}  // namespace tansmith
