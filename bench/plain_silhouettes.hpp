// A second count of the silhouettes of `connected`, by their Fourier transforms in a finite field.
//
// Corners lie in a lattice with four generators, so four random numbers modulo a prime define a wave on it: a
// map that turns sums of points into products. A polygon's transform adds up over its pieces and ignores their
// seams, and moving the polygon multiplies it by the wave at that step. So the transform about the centre of
// mass, taken in each of the 16 views, depends on nothing but the silhouette.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <map>
#include <random>
#include <vector>

namespace silhouettes {

using Point = std::complex<double>;
using Number = std::uint64_t;
constexpr Number PRIME = (Number(1) << 61) - 1;
constexpr int VIEWS = 16, REACH = 1 << 13, BINS = 1 << 12;

inline Number plus(Number a, Number b) { return a + b >= PRIME ? a + b - PRIME : a + b; }

inline Number times(Number a, Number b) {
    const __uint128_t product = __uint128_t(a) * b;
    return plus(Number(product) & PRIME, Number(product >> 61));
}

// Of one piece or of several: the transform, and the wave at minus their share of the centre of mass.
struct Transform {
    std::array<Number, VIEWS> sum{}, shift{};

    Transform() { shift.fill(1); }
    Transform with(const Transform& other) const {
        Transform both;
        for (int v = 0; v < VIEWS; ++v)
            both.sum[v] = plus(sum[v], other.sum[v]), both.shift[v] = times(shift[v], other.shift[v]);
        return both;
    }
};

class Waves {
public:
    Waves() {
        std::mt19937_64 random(1942);  // NOLINT(bugprone-random-generator-seed): a run can be repeated
        for (Number& weight : by_direction_) weight = random() % PRIME;
        for (auto& powers : powers_) {
            const Number base = random() % PRIME;
            powers.assign(size_t(2) * REACH + 1, 1);
            Number inverse = 1;
            for (int bit = 60; bit >= 0; --bit)
                inverse = times(times(inverse, inverse), (PRIME - 2) >> bit & 1 ? base : 1);
            for (int k = 1; k <= REACH; ++k) {
                powers[REACH + k] = times(powers[REACH + k - 1], base);
                powers[REACH - k] = times(powers[REACH - k + 1], inverse);
            }
        }
    }

    // A piece with these corners about `centre`, among pieces of so many half squares in all.
    Transform of(const std::vector<Point>& corners, Point centre, int halves, int all_halves) const {
        Transform piece;
        for (int view = 0; view < VIEWS; ++view) {
            const auto seen = [&](Point p) {
                return (view < 8 ? p : std::conj(p)) * std::polar(1.0, view * std::atan(1.0));
            };
            for (size_t i = 0; i < corners.size(); ++i) {
                Point from = seen(centre + corners[i]), to = seen(centre + corners[(i + 1) % corners.size()]);
                if (view >= 8) std::swap(from, to);
                const Number weight = by_direction_[std::lround(std::arg(to - from) / std::atan(1.0)) & 3];
                const Number change = plus(at(to, all_halves), PRIME - at(from, all_halves));
                piece.sum[view] = plus(piece.sum[view], times(weight, change));
            }
            piece.shift[view] = at(seen(centre), -halves);
        }
        return piece;
    }

private:
    // A mean of three or four corners is (a + b/√2)/12 each way, for whole a and b.
    static std::array<long, 2> exactly(double value) {
        static std::map<double, std::array<long, 2>> known;
        const auto near = known.lower_bound(value - 1e-8);
        if (near != known.end() && near->first < value + 1e-8) return near->second;
        const auto left = [&](int b) { return 12 * value - b * std::sqrt(0.5); };
        int b = 0;
        while (std::abs(left(b) - std::round(left(b))) > 1e-7) b = b > 0 ? -b : 1 - b;
        return known[value] = {std::lround(left(b)), b};
    }

    // The wave at a multiple of a point.
    Number at(Point point, int multiple) const {
        const auto x = exactly(point.real()), y = exactly(point.imag());
        const auto power = [&](int base, long steps) { return powers_[base].at(REACH + multiple * steps); };
        return times(times(power(0, x[0]), power(1, x[1])), times(power(2, y[0]), power(3, y[1])));
    }

    std::array<Number, 4> by_direction_{};
    std::array<std::vector<Number>, 4> powers_;
};

// Keeps 76 bits for each arrangement: 64 in a bin that 12 more choose.
class Tally {
public:
    void add(const Transform& most, const Transform& last) {
        Number kept = 0, bin = 0;
        for (int v = 0; v < VIEWS; ++v) {
            const Number value = times(plus(most.sum[v], last.sum[v]), times(most.shift[v], last.shift[v]));
            const __uint128_t square = __uint128_t(value) * (value ^ 0x9e3779b97f4a7c15);
            kept += Number(square) ^ Number(square >> 64), bin += Number(square >> 64);
        }
        bins_[bin % BINS].push_back(kept);
    }

    std::uint64_t different() const {
        std::uint64_t count = 0;
        for (const auto& bin : bins_) {
            std::vector<Number> sorted(bin.begin(), bin.end());
            std::sort(sorted.begin(), sorted.end());
            count += std::unique(sorted.begin(), sorted.end()) - sorted.begin();
        }
        return count;
    }

private:
    std::vector<std::deque<Number>> bins_{BINS};
};

}  // namespace silhouettes
