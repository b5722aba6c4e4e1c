// The loops over pixels that tracing needs. Pictures are stored row by row.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tansmith::trace {

// Numbers the regions of a mask from 1, joining pixels that share a side. Returns how many there are.
int label(const bool* mask, int width, int height, int32_t* labels);

// Gives each RGB pixel that is not known a blend of the nearest that are.
void spread(uint8_t* colours, const bool* known, int width, int height);

// How each RGB colour differs from its ground, as a share of the ground's brightness. `shade` is the part
// that more or less light could explain, and is negative where darker; `tint` is the rest.
void contrast(const uint8_t* colours, const uint8_t* grounds, size_t count, float* shade, float* tint);

// The least contrast, of each kind, that is paint rather than shadow or stain. All are positive.
struct Paint {
    float darker, lighter, tint;
};

// How much of each pixel the figure covers, so that its outline is the contour at one half.
//
// An edge lies halfway up its own slope, whose top is found by climbing the contrast, so pale and dark
// pieces are both traced without bias.
void coverage(const float* shade, const float* tint, int width, int height, Paint least, float* cover);

}  // namespace tansmith::trace
