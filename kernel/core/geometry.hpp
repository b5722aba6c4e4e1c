// Points, sides and rings. Lengths are in units: every set is scaled to SET_AREA.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/margins.hpp"

namespace tansmith {

constexpr double SET_AREA = 8;
constexpr double FARTHEST = 1e100;  // of a coordinate, so that products stay finite
constexpr double PI = 3.14159265358979323846;

struct Vec {
    double x, y;
};
using Ring = std::vector<Vec>;  // closed, without repeating its first corner
using Rings = std::vector<Ring>;

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
inline Vec operator*(Vec a, double k) { return {a.x * k, a.y * k}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline double norm(Vec a) { return std::sqrt(dot(a, a)); }
inline Vec direction(Vec a) { return a * (1 / norm(a)); }
inline Vec left_of(Vec a) { return {-a.y, a.x}; }
inline bool same(Vec a, Vec b, double near = TOLERANCE) { return dot(a - b, a - b) <= near * near; }

// Turn `a` so that the x axis goes to the unit vector `to`; and the reverse.
inline Vec turned(Vec a, Vec to) { return {a.x * to.x - a.y * to.y, a.x * to.y + a.y * to.x}; }
inline Vec unturned(Vec a, Vec from) { return {dot(from, a), cross(from, a)}; }

// An angle brought into [0, 2π).
inline double wrapped(double angle) {
    while (angle < 0) angle += 2 * PI;
    while (angle >= 2 * PI) angle -= 2 * PI;
    return angle;
}

// From `a` to `b`, with the inside on its left.
struct Side {
    Vec a, b, along;
    double length;
};
using Sides = std::vector<Side>;

inline Side side_of(Vec a, Vec b) { return {a, b, direction(b - a), norm(b - a)}; }

// What a side adds to the number of times that an outline winds round a point.
inline int winding(Vec a, Vec b, Vec point) {
    const bool rises = b.y > point.y;
    if ((a.y > point.y) == rises || (cross(b - a, point - a) > 0) != rises) return 0;
    return rises ? 1 : -1;
}

template <class Outline>
bool holds(const Outline& sides, Vec point) {
    int turns = 0;
    for (const Side& side : sides) turns += winding(side.a, side.b, point);
    return turns != 0;
}

struct Box {
    void include(Vec point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    // Negative where they overlap.
    double gap_to(const Box& other) const {
        return std::max(std::max(low.x - other.high.x, other.low.x - high.x),
                        std::max(low.y - other.high.y, other.low.y - high.y));
    }

    Vec low{INFINITY, INFINITY}, high{-INFINITY, -INFINITY};
};

// A turn, perhaps after a mirror in the x axis, that takes the point `from` to the point `to`.
struct Motion {
    Vec operator()(Vec point) const {
        const Vec offset = point - from;
        return to + turned({offset.x, mirror ? -offset.y : offset.y}, turn);
    }

    Vec from{0, 0}, turn{1, 0}, to{0, 0};
    bool mirror = false;
};

// The motion that takes each point nearest to its goal, by least squares, and the worst miss that is left.
std::pair<Motion, double> best_motion(const Ring& points, const Ring& goals, bool mirror);

double signed_area(const Ring& ring);
double signed_area(const Rings& rings);
double distance_to_side(Vec point, Vec a, Vec b);
Vec middle_of(const Ring& ring);  // the mean of its corners
Ring wound_positively(Ring ring);
Sides sides_of(const Rings& rings);
bool encloses(const Ring& ring, Vec point);

// Whether two rings lie in the same place, whichever corner each starts at and whichever way it runs.
bool coincide(const Ring& one, const Ring& other, double near);

// The ring without corners that are `near` to being repeated or straight. It gives up, and returns more than
// `most` corners, as soon as it knows that there are that many.
Ring simplified(const Ring& ring, double near = TOLERANCE, size_t most = size_t(-1));

// The way between a figure's own coordinates and units.
struct Frame {
    explicit Frame(const Rings& rings);  // throws std::invalid_argument without a positive area
    Vec to_units(Vec point) const { return (point - origin) * (1 / unit); }
    Vec from_units(Vec point) const { return origin + point * unit; }
    Ring to_units(Ring ring) const;
    Ring from_units(Ring ring) const;

    Vec origin;
    double unit;
};

}  // namespace tansmith
