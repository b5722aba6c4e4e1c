// The measures of a contour of whole pixels. A layer of a printed page has thousands.
#pragma once

#include "trace/edges.hpp"

namespace tansmith::trace {

struct Measures {
    double area;
    Vec centre;
    double edged;     // the share of its pixels, away from the border, whose edge is at least the faintest
    double strength;  // and their mean edge
};

// `points` holds an x and a y for each of `count` pixels, all within `edges`.
Measures measures_of(const std::int32_t* points, size_t count, const Image& edges, double faintest);

}  // namespace tansmith::trace
