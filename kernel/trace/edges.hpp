// Where edges lie, to a fraction of a pixel. The first pixel covers the square from (0, 0) to (1, 1).
#pragma once

#include <cstdint>

#include "core/geometry.hpp"

namespace tansmith::trace {

// Stored row by row.
struct Image {
    const std::uint8_t* values;
    int width, height;
};

// Where a plane falls through `level`, beside each of the pixels that rim a region above that level.
Ring crossings(const Ring& rim, const Image& plane, double level);

// Moves each side out by `inset`, and then by up to about `reach` to where the RGB colour changes fastest.
// It reads the whole length of a side at once, so grain and the gaps in a dotted line do no harm.
// The innermost edge is taken whose strength is `enough`, as a share of the strongest.
Ring on_edges(const Ring& ring, const Image& colours, double inset, double reach, double enough);

}  // namespace tansmith::trace
