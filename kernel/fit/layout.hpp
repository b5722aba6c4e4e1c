// All the pieces on a figure, and the polish that moves them together.
//
// Each step draws the pieces' sides to the outline by least squares, while ties hold exactly and no two
// pieces overlap. The view is polished with them, so the scale need not be known.
#pragma once

#include <vector>

#include "core/quadratic.hpp"
#include "fit/target.hpp"

namespace tansmith::fit {

// One equation between a corner of a piece and a side of its host.
struct Tie {
    enum Kind {
        ACROSS,  // the corner is on the side's line
        ALONG,   // it is level with the point `value` along the side
        TURN,    // the side that leaves it is turned by `value` from the host's
    } kind;
    int piece, corner, host, side;  // a turn with no host (-1) is from the x axis
    double value = 0;
};

class Layout {
public:
    // With `slanted`, the view may take on the perspective of a photo.
    Layout(const Target& target, Placements pieces, View view, bool slanted);

    // Outline further than `reach` from every piece is left out. False if the ties cannot hold, or the
    // pieces cannot be parted.
    bool polish(int steps, double reach);

    // From now on, polish for the most area in common, not for the likeliest places under noise.
    void measure_by_area() { by_area_ = true, view.terms[View::SPREAD] = 0; }

    double error_of(const Tie& tie) const { return row_of(tie).value; }
    double fit() const { return fit_of(pieces, view.projection()(target->rings)); }

    // How far the outline is from the pieces: that share of its length is no further.
    double distance(double share) const;

    // How much larger the figure is than the pieces, as a width all round it. Gaps between pieces show
    // here, though the outline may not tell of them.
    double surplus() const;

    // The furthest that any corner lies from where it does in the other, on the figure.
    double moved_from(const Layout& other) const;

    const Target* target;
    Placements pieces;
    View view;
    bool slanted;
    std::vector<Tie> ties;

private:
    struct Match {
        Row row;
        double length;
    };

    std::vector<Match> matches(double reach) const;
    std::vector<Row> clearances() const;
    Row row_of(const Tie& tie) const;
    Row offset(int piece, Vec point, int host, Vec from, Vec way) const;
    void step(const std::vector<Match>& matches, const std::vector<Row>& limits, double pull, double give);
    double worst_fault(const std::vector<Row>& limits) const;

    bool pinned_ = false, by_area_ = false;
};

}  // namespace tansmith::fit
