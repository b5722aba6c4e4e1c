// Seeing a piece in a traced polygon. Rings have positive area.
#pragma once

#include <utility>

#include "core/geometry.hpp"

namespace tansmith::trace {

// With no more than so many corners, and the area that this changed. Each step cuts a corner off, or draws
// two sides out to meet over the one between them.
std::pair<Ring, double> reduced(Ring ring, size_t count);

// The closest way to lay a piece on a ring of as many corners, at any scale: the mean miss of the corners, and
// the piece's corners about its middle, so turned but at their own size. `piece` is given about its middle.
std::pair<double, Ring> laid_on(const Ring& piece, const Ring& ring, bool flips);

}  // namespace tansmith::trace
