// The figure to be fitted: in units about its own centre, and read as straight runs.
#pragma once

#include <vector>

#include "fit/areas.hpp"
#include "fit/view.hpp"

namespace tansmith::fit {

// A stretch of a ring that is all but straight, and the line that fits it best.
struct Run {
    Ring points;
    Vec start, along;  // on that line, level with the first point
    double length;
};

// No point of a run is further than `slack` from its chord.
std::vector<Run> runs_of(const Ring& ring, double slack);

struct Sample {
    Vec at, along;
    double length;  // of the outline that it stands for
};

struct Target {
    // `pixel` is the size of one in a traced figure's own coordinates, and 0 for a vector figure.
    Target(const std::vector<Ring>& given, double pixel);

    Projection to_units;
    std::vector<Ring> rings;      // without detail far too fine to matter
    std::vector<Sample> samples;  // none if the figure is dust or a thread
    Ring tips;                    // where long sides make a clear convex corner
    double pixel, perimeter = 0;
};

// Intersection over union, for pieces that do not overlap.
double fit_of(const Placements& pieces, const std::vector<Ring>& rings);

}  // namespace tansmith::fit
