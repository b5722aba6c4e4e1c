// Exact coordinates, for pieces that turn in eighths.
//
// How far a corner lies along each of the eight directions is a number (a + b√2)/2 with whole a and b. It
// is kept as the one integer 169a + 239b. Sums stay exact, and since no fraction with a smaller
// denominator is as near √2 as 239/169, so does every comparison while b differs by less than 169. A point
// is then eight small integers: one machine vector, which an eighth of a turn merely rotates.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>

#include "core/geometry.hpp"

namespace tansmith::census {

constexpr int HALF = 169, HALF_ROOT = 239;  // the codes of 1/2 and √2/2
constexpr int ONE = 2 * HALF;
constexpr int MOST_ROOTS = HALF / 2;  // a code gives back its a and b while b is no larger than this
constexpr int MOTIONS = 16;           // eight turns, then eight mirrors

std::optional<int> code_of(double length);  // nothing if it is no small (a + b√2)/2
int roots_in(int code);                     // its b
double length_of(int code);

struct alignas(16) Lanes {
    std::int16_t at[8];

    // Direction k is k eighths of a turn from the x axis, for any k.
    std::int16_t operator[](int k) const { return at[k & 7]; }
    std::uint32_t key() const { return std::uint32_t(std::uint16_t(at[0])) << 16 | std::uint16_t(at[2]); }
    Vec point() const { return {length_of(at[0]), length_of(at[2])}; }
};

template <class Rule>
inline Lanes lanes(Rule rule) {
    Lanes made;
    // Left as a loop it becomes one vector instruction; unrolled, it often stays eight.
#pragma GCC unroll 1
    for (int k = 0; k < 8; ++k) made.at[k] = std::int16_t(rule(k));
    return made;
}

inline Lanes operator+(const Lanes& a, const Lanes& b) {
    return lanes([&](int k) { return a.at[k] + b.at[k]; });
}
inline Lanes operator-(const Lanes& a, const Lanes& b) {
    return lanes([&](int k) { return a.at[k] - b.at[k]; });
}
inline Lanes operator*(const Lanes& a, const Lanes& b) {
    return lanes([&](int k) { return a.at[k] * b.at[k]; });
}
inline Lanes operator&(const Lanes& a, const Lanes& b) {
    return lanes([&](int k) { return a.at[k] & b.at[k]; });
}
inline Lanes operator|(const Lanes& a, const Lanes& b) {
    return lanes([&](int k) { return a.at[k] | b.at[k]; });
}
inline Lanes all(int value) {
    return lanes([&](int) { return value; });
}
inline Lanes larger(const Lanes& a, const Lanes& b) {
    return lanes([&](int k) { return a.at[k] > b.at[k] ? a.at[k] : b.at[k]; });
}
inline Lanes smaller(const Lanes& a, const Lanes& b) {
    return lanes([&](int k) { return a.at[k] < b.at[k] ? a.at[k] : b.at[k]; });
}

// Comparisons give -1 in the lanes where they hold, and 0 elsewhere.
inline Lanes above(const Lanes& a, const Lanes& b) {
    return lanes([&](int k) { return a.at[k] > b.at[k] ? std::int16_t(-1) : std::int16_t(0); });
}
inline Lanes level(const Lanes& a, const Lanes& b) {
    return lanes([&](int k) { return a.at[k] == b.at[k] ? std::int16_t(-1) : std::int16_t(0); });
}
inline bool in_all(const Lanes& truths) {
    std::uint64_t halves[2];
    std::memcpy(halves, truths.at, sizeof halves);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

inline Lanes moved(const Lanes& point, int motion) {
    return lanes([&](int k) { return point[motion < 8 ? k - motion : motion - k]; });
}

inline std::uint64_t scrambled(std::uint64_t bits) {  // SplitMix64's finaliser
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

}  // namespace tansmith::census
