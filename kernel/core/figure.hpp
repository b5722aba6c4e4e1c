// A figure as the kernel holds it: in units, with its error.
#pragma once

#include "core/region.hpp"

namespace tansmith {

struct Figure {
    // At any scale: outer rings with positive area and holes with negative, none touching itself. Pieces that
    // touch will do as well, since their seams cancel. `error` is at the same scale.
    explicit Figure(const Rings& given, double error = 0) : frame(given), error(within_limits(error / frame.unit)) {
        for (const Ring& ring : given) rings.push_back(frame.to_units(ring));
    }

    // Not yet linked.
    Region region() const {
        Region region;
        for (const Ring& ring : rings) region.add(simplified(ring));
        return region;
    }
    Region outline() const {
        Region outline = region();
        outline.link();
        return outline;
    }

    Frame frame;
    double error;
    Rings rings;
};

}  // namespace tansmith
