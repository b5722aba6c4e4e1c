// Points, rings and the one tolerance. Lengths are in units: every set is scaled to SET_AREA.
#pragma once

#include <cmath>
#include <vector>

namespace tansmith {

// Wide enough for files saved with seven digits, far below the near misses of real figures.
constexpr double TOLERANCE = 1e-4;
constexpr double SET_AREA = 8;
constexpr double PI = 3.14159265358979323846;

struct Vec {
    double x, y;
};
using Ring = std::vector<Vec>;  // closed, without repeating its first corner

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
inline Vec operator*(Vec a, double k) { return {a.x * k, a.y * k}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline double norm(Vec a) { return std::sqrt(dot(a, a)); }
inline Vec direction(Vec a) { return a * (1 / norm(a)); }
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

double signed_area(const Ring& ring);
double signed_area(const std::vector<Ring>& rings);
double distance_to_side(Vec point, Vec a, Vec b);

// The ring without repeated or collinear corners. It gives up, and returns more than `most` corners, as
// soon as it knows that there are that many.
Ring simplified(const Ring& ring, size_t most = size_t(-1));

// The way between a figure's own coordinates and units.
struct Frame {
    explicit Frame(const std::vector<Ring>& rings);  // throws std::invalid_argument without a positive area
    Vec to_units(Vec point) const { return (point - origin) * (1 / unit); }
    Vec from_units(Vec point) const { return origin + point * unit; }
    Ring to_units(Ring ring) const;

    Vec origin;
    double unit;
};

}  // namespace tansmith
