// The pictures of a data set. All three come from the same samples, so they always agree.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace tansmith::trace {

constexpr std::size_t MOST_PAINTED = 127;

using Colour = std::array<std::uint8_t, 3>;
using Bytes = std::vector<std::uint8_t>;

struct Look {
    Colour paper, ink;
    std::vector<Colour> fills;  // one for each piece
    double seam;                // the width of the lines between them
};

// Squares, stored as PNG has them: row by row, with a zero before each row.
struct Painted {
    Bytes silhouette, answer;  // RGB, with smooth edges
    Bytes mask;                // the number from 1 of the piece under each pixel's centre, or 0
};

// The pieces are in pixels, and there are at most MOST_PAINTED.
Painted painted(const Rings& pieces, const Look& look, int size);

}  // namespace tansmith::trace
