// A set made ready for building: its pieces in units, face up and face down, and the rules for joining them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace tansmith::making {

using Mask = std::uint32_t;  // a bit for each piece
inline Mask bit(int piece) { return Mask(1) << piece; }

struct Rules {
    bool flips = true;
    bool points = false;  // a touching corner is a connection
    bool slides = false;  // sides may connect without sharing an end
    bool grid = false;    // all corners lie on one square grid
};

// Face down, a piece is mirrored in the x axis and its corners are reversed, so its area is still positive.
struct Face {
    struct Edge {
        int from, to;
        double length;
    };
    Ring corners;
    std::vector<Vec> along;                // the direction of each side
    std::vector<double> lengths;           // of each side
    std::vector<std::vector<Edge>> parts;  // convex, and together the piece
};

struct Shape {
    Face faces[2];
    int first, count;  // where its corners are among all the set's
    double area;
    int kind;  // the first piece that is equal to it
};

struct Kit {
    // `pieces` are simple rings of positive area at any one scale, at most 32 of them.
    Kit(const std::vector<Ring>& pieces, Rules rules);

    bool on_grid(Vec point) const;
    // The turns that put a face's corners on the grid, if its first corner is on it.
    std::vector<Vec> grid_turns(const Face& face) const;

    Rules rules;
    std::vector<Shape> shapes;
    std::vector<int> owner;   // of each corner, and of the side that leaves it
    std::vector<Vec> swings;  // the turns between sides that hang from one point
    Mask all = 0;
    double unit;       // in the set's own coordinates
    double pitch = 0;  // of the grid; 0 if none was asked for, or none holds the pieces

private:
    void find_pitch();
};

}  // namespace tansmith::making
