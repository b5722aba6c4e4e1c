// A set made ready for building: the rules for joining its pieces.
#pragma once

#include <vector>

#include "core/pieces.hpp"

namespace tansmith::making {

struct Rules {
    bool flips = true;
    bool points = false;  // a touching corner is a connection
    bool slides = false;  // sides may connect without sharing an end
    bool grid = false;    // all corners lie on one square grid
};

struct Kit : PieceSet {
    Kit(const std::vector<Ring>& pieces, Rules rules);

    bool on_grid(Vec point) const;
    // The turns that put a face's corners on the grid, if its first corner is on it.
    std::vector<Vec> grid_turns(const Pose& face) const;

    Rules rules;
    std::vector<Vec> swings;  // the turns between sides that hang from one point
    double pitch = 0;         // of the grid; 0 if none was asked for, or none holds the pieces

private:
    void find_pitch();
};

}  // namespace tansmith::making
