// How well a sketch would pass for a designer's drawing of a picture.
//
// A Likeness asks for the picture's own shape. This asks for its features, drawn cleanly: each outline must
// follow the other, in few and bold sides, with the picture's symmetry and on its ground.
#pragma once

#include "making/likeness.hpp"
#include "making/stances.hpp"

namespace tansmith::making {

class Taste {
public:
    Taste(const Kit& kit, const Stances& stances, const Rings& picture);

    // At most about 1. It may stop early, with too high a score, once that is sure to be under `bar`.
    double score(const Sketch& sketch, double bar = -INFINITY);

    // The share of the picture's worth that one piece would cover.
    float worth(int stance, Vec at) {
        float& known = worths_[stance * cells_ + cell_of(at)];
        return std::isnan(known) ? known = worth_anew(stance, at) : known;
    }

    const Likeness picture;
    int mirror = -1;  // the bearing across the picture's mirror axis, if it has one
    Contour contour;  // of the last sketch that was scored in full

private:
    static constexpr double CELLS_PER_UNIT = 12;

    size_t cell_of(Vec at) const {
        const Vec from = (at - origin_) * CELLS_PER_UNIT;
        return size_t(std::clamp(int(from.y), 0, height_ - 1)) * width_ + std::clamp(int(from.x), 0, width_ - 1);
    }
    Vec middle_of_cell(Vec at) const;
    float worth_anew(int stance, Vec at) const;
    double straying();
    double blemishes() const;
    double lopsidedness(const Sketch& sketch) const;
    double unsteadiness(const Sketch& sketch) const;

    const Stances& stances_;
    Vec origin_;
    int width_, height_;
    size_t cells_;
    std::vector<float> worths_, strays_;  // for each stance or bearing in each cell, worked out when first asked for
    Ring hinges_;                         // where parts of the picture meet at a point
    std::vector<double> feet_;            // where the picture meets the ground, from left to right
};

}  // namespace tansmith::making
