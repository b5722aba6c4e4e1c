#include "fit/slant.hpp"

#include <algorithm>

namespace tansmith::fit {
namespace {

constexpr double MOST_STRETCH = 0.1;  // a page tilted by 35° is foreshortened by twice this
constexpr double MOST_TILT = 0.09, GRID = 0.025;
constexpr double WIDEST_SLIDE = 0.34;  // the stretch of a slide that is drawn twice as wide as it should be
constexpr size_t FEW_SIDES = 6, MOST_SIDES = 64;

std::vector<Run> long_sides(const Target& target) {
    std::vector<Run> sides;
    for (const Ring& ring : target.rings)
        for (Run& run : runs_of(ring, 0.04))
            if (run.length > 0.3 && sides.size() < MOST_SIDES) sides.push_back(std::move(run));
    return sides;
}

// The eighth power of a direction is the same for all that are 45° apart. Where a piece hangs at a free
// angle, its sides still agree with their neighbours.
double agreement(const std::vector<Run>& sides, const View& view) {
    const Projection seen = view.projection();
    Vec sum{0, 0}, last{0, 0};
    double length = 1e-9, neighbours = 0;
    for (const Run& side : sides) {
        Vec along = direction(seen(side.start + side.along * side.length) - seen(side.start));
        for (int i = 0; i < 3; ++i) along = turned(along, along);
        sum = sum + along * side.length;
        neighbours += dot(along, last) * side.length;
        length += side.length;
        last = along;
    }
    return (norm(sum) + neighbours) / (2 * length) - 0.05 * (view.stretch() + view.tilt());  // the milder of a tie
}

}  // namespace

View likely_slant(const Target& target) {
    const std::vector<Run> sides = long_sides(target);
    View best;
    double most = agreement(sides, best);
    for (double step = GRID; step > GRID / 10; step /= 2) {
        const View centre = best;
        const int reach = step == GRID ? 3 : 1, width = 2 * reach + 1;
        for (int cell = 0; cell < width * width * width * width; ++cell) {
            View view = centre;
            for (int term = View::STRETCH, rest = cell; term <= View::TILT_Y; ++term, rest /= width)
                view.terms[term] += step * (rest % width - reach);
            if (view.stretch() > MOST_STRETCH || view.tilt() > MOST_TILT) continue;
            if (const double score = agreement(sides, view); score > most) most = score, best = view;
        }
    }
    for (double stretch = -WIDEST_SLIDE; sides.size() > FEW_SIDES && stretch < WIDEST_SLIDE; stretch += GRID / 5) {
        View view;
        view.terms[View::STRETCH] = stretch;
        if (const double score = agreement(sides, view); score > most) most = score, best = view;
    }
    best.terms[View::SCALE] = std::sqrt(SET_AREA / signed_area(best.projection()(target.rings))) - 1;
    return best;
}

bool mild(const View& view, const Target& target) {
    const bool slide = std::abs(view.terms[View::SHEAR]) + view.tilt() < GRID;  // stretched along the page
    if (view.stretch() > (slide ? 1.1 * WIDEST_SLIDE : MOST_STRETCH) || view.tilt() > MOST_TILT) return false;
    return view.stretch() <= 0.01 + 3 * view.tilt() || long_sides(target).size() > FEW_SIDES;
}

}  // namespace tansmith::fit
