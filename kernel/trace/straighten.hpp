// A traced contour as straight sides that meet in sharp corners.
#pragma once

#include "core/geometry.hpp"

namespace tansmith::trace {

// Lengths are in pixels. The contour may wander `wobble` from a side; `blur` is how far its corners have
// been rounded. A ring too small to have sides comes back empty.
Ring straightened(const Ring& contour, double wobble, double blur);

}  // namespace tansmith::trace
