// Every meaning of "close", in units. All are derived from a figure's error: how far its corners may lie
// from where they were meant to be.
#pragma once

#include <algorithm>

namespace tansmith {

// No figure is assumed to be better than this: it covers four decimals, and is far below the near misses of
// real figures. Corners this close are one corner. Ids rest on it, so it never changes.
constexpr double TOLERANCE = 1e-4;
constexpr double MOST_ERROR = 1e-3;   // rougher outlines are fitted, since 7 and 5√2 would soon look alike
constexpr double LEAST_ERROR = 1e-8;  // for a figure that its answers show to be exact

constexpr double within_limits(double error) { return std::clamp(error, TOLERANCE, MOST_ERROR); }

struct Margins {
    constexpr explicit Margins(double error) : error(error) {}

    double error;
    // Two corners may each be out, and settling shares the error a little unevenly. An arrangement that
    // settles this close is an answer, and a crack this narrow is a seam.
    double fits = 2.5 * error;
    double forgiven = 3 * error;  // by the verifier, which so accepts every answer
    double doubt = 6 * error;     // a miss up to this is too near the error to tell
    // A piece stood on a side of STEADY length is turned by up to 8 errors a unit, over a chain 7 units long.
    double search = 60 * error;
};

constexpr double STEADY = 0.25;  // a shorter side is stood on only for want of another, with a wider margin

// For the figures of grading and making, which are exact or healed.
constexpr double SLACK = Margins(TOLERANCE).forgiven;  // between a piece and what it was laid by
constexpr double SYMMETRY_TOLERANCE = 4 * TOLERANCE;   // the errors of two points and of the turn between them
constexpr double ROUNDING = TOLERANCE / 100;           // what six decimals leave; a set this true is left as it is
constexpr double SAME_SHAPE = 10 * TOLERANCE;          // between two sides or pieces that were each worked out
constexpr double TRUE_SHAPE = 20 * TOLERANCE;          // between a saved piece and the piece that it is

// What the generator makes is either EXACT or CLEAR apart, so that no margin decides anything about it.
constexpr double EXACT = TOLERANCE / 4, CLEAR = 50 * TOLERANCE;

}  // namespace tansmith
