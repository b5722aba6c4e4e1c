// Upright figures after a picture, by simulated annealing. A step lifts a few pieces and puts each back at the best
// of many places, or slides a limb until it lines up with something, or shifts the whole figure.
#pragma once

#include <unordered_map>

#include "making/generator.hpp"
#include "making/random.hpp"
#include "making/taste.hpp"

namespace tansmith::making {

class Sketcher {
public:
    using Found = std::vector<std::pair<Made, double>>;  // in the picture's coordinates, with scores, the best first

    // No sketch shares more than `most_shared` of its area with the picture, which may be a figure not to be copied.
    Sketcher(const Kit& kit, const Rings& picture, double most_shared, std::uint64_t seed);
    Sketcher(const Sketcher&) = delete;

    // Each gives up to `count` of the best figures that it met in that many steps.
    Found sketch(int steps, int count);
    // The parent lies on the picture. A variant's score is within `slack` of the best.
    Found vary(const Rings& parent, int steps, int count, double slack);

private:
    void anneal(Sketch sketch, int steps, double heat, double slack);
    bool step(Sketch& sketch);
    bool slide(Sketch& sketch);
    bool put_back(Sketch& sketch, Mask lifted, double axis);
    bool put(Sketch& sketch, Mask placed, int piece, double axis, double noise);
    bool copies(const Sides& outline) const;
    void note(const Sketch& sketch, double score);
    Found best(int count);

    const Kit& kit_;
    const Stances stances_;
    Taste taste_;
    Random random_;
    const double most_shared_;
    Sides picture_;
    Ring landmarks_;  // these two are room for `put`
    Contour bare_;
    std::unordered_map<std::uint64_t, std::pair<double, Sketch>> met_;  // by their outlines
};

}  // namespace tansmith::making
