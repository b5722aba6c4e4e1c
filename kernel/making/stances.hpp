// Convex pieces whose sides all run at multiples of 45°, as the tangram's do.
//
// Such a piece is known by how far it reaches in each of eight bearings. So eight sums tell whether two overlap,
// touch or lie apart, and a search can weigh many more arrangements than it can with a Layout.
#pragma once

#include <array>

#include "making/layout.hpp"

namespace tansmith::making {

constexpr int BEARINGS = 8;
constexpr double ROOT_HALF = 0.70710678118654752440;
constexpr Vec BEARING[BEARINGS] = {{1, 0},  {ROOT_HALF, ROOT_HALF},   {0, 1},  {-ROOT_HALF, ROOT_HALF},
                                   {-1, 0}, {-ROOT_HALF, -ROOT_HALF}, {0, -1}, {ROOT_HALF, -ROOT_HALF}};
using Reach = std::array<float, BEARINGS>;

inline Reach reach_of(Vec point) {
    const float x = float(point.x), y = float(point.y);
    const float up = float(ROOT_HALF) * (y + x), down = float(ROOT_HALF) * (y - x);
    return {x, up, y, down, -x, -up, -y, -down};
}

// A piece turned one way, with its middle at the origin.
struct Stance {
    Placement lying;
    Ring anchors;               // its corners, and then the middles of its sides
    std::vector<int> bearings;  // of its sides
    Reach reach, back;          // `back` is the reach in the opposite bearing
};

struct Stances {
    explicit Stances(const Kit& kit);  // throws std::invalid_argument unless they suit it
    static bool suit(const Kit& kit);

    std::vector<Stance> all;
    struct Flank {  // a side of a stance
        int stance;
        Vec start;
        double length;
    };
    std::vector<std::array<std::vector<Flank>, BEARINGS>> flanks;  // by kind and bearing
};

// A stance in its place.
struct Spot {
    Spot() = default;
    Spot(const Stance& stance, Vec at) : stance(&stance), at(at) {
        const Reach own = reach_of(at);
        for (int b = 0; b < BEARINGS; ++b) reach[b] = stance.reach[b] + own[b], back[b] = stance.back[b] - own[b];
    }

    // Negative where they overlap.
    float gap_to(const Spot& other) const {
        float depth[BEARINGS / 2];
        for (int b = 0; b < BEARINGS / 2; ++b) depth[b] = std::min(reach[b] + other.back[b], back[b] + other.reach[b]);
        return -std::min(std::min(depth[0], depth[1]), std::min(depth[2], depth[3]));
    }

    const Stance* stance = nullptr;
    Vec at{0, 0};
    Reach reach{}, back{};
};
using Sketch = std::vector<Spot>;  // in the order of the set

inline Vec reflected(Vec point, Vec across, double axis) { return point + across * (2 * (axis - dot(point, across))); }

double middle_across(const Sketch& sketch, int bearing);  // half way between its two ends
Mask touching(const Sketch& sketch, int piece);
bool hangs_together(const Sketch& sketch);
Layout layout_of(const Kit& kit, const Sketch& sketch);          // less any piece that breaks a rule
Sketch sketch_of(const Stances& stances, const Layout& layout);  // empty if it lies askew or breaks a rule

// The sides of a sketch that no other side covers, with straight runs merged. Its room is used again and again.
class Contour {
public:
    void trace(const Sketch& sketch, Mask pieces = ~Mask(0));

    Sides sides;
    std::vector<int> bearings;

private:
    struct Run {
        double line, from, to;  // across its bearing, and along it
    };
    void add(int bearing, Run run);

    std::array<std::vector<Run>, BEARINGS> runs_;
};

}  // namespace tansmith::making
