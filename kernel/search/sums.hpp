// What the unused pieces can add up to, in area, in angle and in length. The search prunes with these.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "core/pieces.hpp"

namespace tansmith {

// A bit for each narrow band of values. It may hold a value that is no sum, and never lacks one that is.
class SumSet {
public:
    // The sums of nothing, for values up to `most`. Larger ones are all taken to be sums.
    explicit SumSet(double most) : per_band_((BANDS - 3 * 64) / most) { words_[1] = 1, words_[WORDS - 1] = FULL; }

    // The first word takes all that is negative and the last all that is too large, so little branches.
    bool has(double value, double slack) const {
        const int first = int(std::clamp((value - slack) * per_band_ + 64, 0.0, BANDS - 65.0));
        const int width = int(2 * slack * per_band_) + 2, shift = first % 64;
        const std::uint64_t window = words_[first / 64] >> shift | words_[first / 64 + 1] << 1 << (63 - shift);
        return width >= 64 || window << (64 - width) != 0;
    }
    void include(const SumSet& others, double plus);
    void include_everything() { std::fill(words_.begin() + 1, words_.end(), FULL); }

private:
    static constexpr int WORDS = 32, BANDS = 64 * WORDS;
    static constexpr std::uint64_t FULL = ~std::uint64_t(0);

    double per_band_;
    std::array<std::uint64_t, WORDS> words_{};
};

struct Sums {
    SumSet areas{SET_AREA}, angles{PI}, lengths{12};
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
