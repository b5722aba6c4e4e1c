// How much an arrangement looks like a picture, with the picture scaled to the area of the set.
//
// Shared area alone would trade a cat's ears for a fuller belly. So the plane has a worth: highest where the
// picture is thin, and lowest in its narrow gaps and far outside it. An arrangement scores the worth that it
// covers, less charges: chiefly for each stretch of the picture's outline that its own does not follow.
#pragma once

#include "making/layout.hpp"

namespace tansmith::making {

class Likeness {
public:
    // Outer rings have positive area and holes negative, at any scale.
    Likeness(const Kit& kit, const std::vector<Ring>& rings);

    // At most 1. It may stop early, with too high a score, once that is sure to be under `bar`.
    double score(const Layout& layout, double bar = -INFINITY) const;

    // A quick, rough worth of some of the donor's pieces if they were moved.
    double estimate(const Layout& donor, Mask pieces, const Motion& motion) const;

    double share_under(const Placement& piece) const;  // of the picture's worth
    double neglect(const Sides& outline) const;
    float stray(Vec point, Vec along) const;  // the square of a side's distance from the picture's outline
    int holes() const { return holes_; }

    Layout laid_on(const Kit& kit, Rings rings) const;  // which are in the picture's coordinates

    Frame frame;              // between the picture and units
    std::vector<Vec> inside;  // points spread over the picture

private:
    struct Probe {
        Vec at;
        double area;
    };
    static constexpr int MARKS = 96;
    struct Marks {  // evenly along the picture's outline, in arrays that the compiler can take four at a time
        Marks() = default;
        explicit Marks(const std::vector<Ring>& rings);
        float x[MARKS]{}, y[MARKS]{}, dx[MARKS]{}, dy[MARKS]{};
        double length = 0;
        float weight[MARKS]{};  // more where the outline bends; 1 in all
    };
    using Raster = std::vector<double>;

    Raster coverage(const std::vector<Ring>& rings) const;
    Raster blurred(Raster raster, double radius) const;
    Raster distances(const Raster& covered) const;
    double worth_under(const Placement& piece) const;

    Vec origin_;
    double per_unit_, full_worth_ = 0, fussiness_, hole_area_ = 0;
    int width_, height_, holes_ = 0;
    bool mirrored_;
    Marks marks_;
    std::vector<float> soft_;                 // the worth, blurred to the spacing of the probes
    Raster sums_;                             // of the worth along each row
    std::vector<std::vector<Probe>> probes_;  // for each piece, face up
};

}  // namespace tansmith::making
