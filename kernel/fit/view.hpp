// How a figure is seen: the way from its own plane to the plane of the true pieces.
#pragma once

#include <array>
#include <vector>

#include "core/geometry.hpp"

namespace tansmith::fit {

// A map of homogeneous points, by rows.
struct Projection {
    static Projection similarity(Vec turn_and_scale, Vec shift);

    Vec operator()(Vec point) const;
    std::vector<Ring> operator()(std::vector<Ring> rings) const;
    Projection after(const Projection& first) const;
    Projection inverse() const;

    std::array<std::array<double, 3>, 3> rows;
};

// It has no shift or turn, since the pieces have their own. All terms are 0 for a figure seen as it is.
struct View {
    // SPREAD is how far ink or blur has pushed the outline outwards.
    enum Term { SCALE, STRETCH, SHEAR, TILT_X, TILT_Y, SPREAD, TERMS };

    Projection projection() const;
    double stretch() const { return norm({terms[STRETCH], terms[SHEAR]}); }
    double tilt() const { return norm({terms[TILT_X], terms[TILT_Y]}); }

    std::array<double, TERMS> terms{};
};

}  // namespace tansmith::fit
