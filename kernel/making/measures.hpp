// The measures of a figure, and limits on them. Lengths are in units. docs/making.md defines each.
#pragma once

#include <array>
#include <vector>

#include "core/region.hpp"

namespace tansmith::making {

// In the order of the fields of Measures in src/tansmith/making/measures.py.
enum Measure {
    CORNERS,
    PERIMETER,
    LONGEST_SIDE,
    SHORTEST_SIDE,
    HULL_SHARE,
    WIDTH,
    HEIGHT,
    MIRRORS,
    TURNS,
    MIRROR_SHARE,
    TURN_SHARE,
    PARTS,
    HOLES,
    HOLE_AREA,
    TOUCHES,
    MATCHED_SIDES,
    MATCHED_CORNERS,
    MEASURE_COUNT
};
using Measures = std::array<double, MEASURE_COUNT>;
using Wanted = unsigned;  // a bit for each measure; the others may be left at 0
constexpr Wanted EVERY_MEASURE = (1u << MEASURE_COUNT) - 1, SEAM_MEASURES = 1u << MATCHED_SIDES | 1u << MATCHED_CORNERS;

// `outline` holds rings that are added but not yet linked, and is left linked.
Measures measure(Region& outline, Wanted wanted);
Vec centroid_of(const Sides& sides);                                                  // which enclose the area of a set
double shared_area(const Sides& one, const Sides& other, const Motion& motion = {});  // once the other is moved
double mirror_share(const std::vector<Ring>& rings);  // in units; quick for any number of corners
void measure_seams(const std::vector<Ring>& pieces, Measures& measures);

struct Limit {
    int measure;
    double least, most;
};

struct Filter {
    Wanted wanted() const;
    // 0 if every limit is met, and otherwise smaller the nearer that is.
    double shortfall(const Measures& measures) const;

    std::vector<Limit> limits;
    bool symmetric = false;  // by a mirror or by a turn
};

}  // namespace tansmith::making
