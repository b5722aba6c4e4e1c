#include "making/taste.hpp"

#include <algorithm>

#include "making/measures.hpp"

namespace tansmith::making {
namespace {

constexpr double MARGIN = 1.5, MOST_REACH = 12;  // of the tables, round the picture and in all

constexpr double MIRRORED = 0.93;  // a picture that shares this much with its image is symmetric
constexpr double GROUND = 0.2;     // what is this near its lowest point stands on the ground

// The charges, which were chosen by looking at results:
constexpr double NEGLECT = 2.5;                    // for the mean square distance from the picture's outline
constexpr double STRAY = 0.08, STRAY_STEP = 0.4;   // for the square distance to it, along each unit of the figure's
constexpr double SIDE = 0.005;                     // for each side
constexpr double PINCH = 0.06, PINCH_WIDTH = 0.4;  // for a corner that nearly meets a side, and less up to that width
constexpr double TOUCH = 0.03, HINGE = 0.5;  // for each contact at a point, unless that near one of the picture's own
constexpr double HOLE = 0.08;                // for a hole that is lost or added
constexpr double ASYMMETRY = 0.08,
                 LOPSIDED = 0.015;  // for any lack of symmetry, and for each unit that a corner is out
constexpr double LIMP = 0.08;       // for standing on too few feet

double square_to(Vec point, const Side& side) {
    const Vec at = unturned(point - side.a, side.along);
    const double past = std::max({-at.x, at.x - side.length, 0.0});
    return past * past + at.y * at.y;
}

}  // namespace

Taste::Taste(const Kit& kit, const Stances& stances, const Rings& given) : picture(kit, given), stances_(stances) {
    Rings rings;
    Box box;
    for (const Ring& ring : given)
        for (const Vec corner : rings.emplace_back(picture.frame.to_units(ring))) box.include(corner);
    origin_ = box.low - Vec{MARGIN, MARGIN};
    const Vec size = box.high + Vec{MARGIN, MARGIN} - origin_;
    width_ = int(std::min(size.x, 2 * MOST_REACH) * CELLS_PER_UNIT) + 1;
    height_ = int(std::min(size.y, 2 * MOST_REACH) * CELLS_PER_UNIT) + 1;
    cells_ = size_t(width_) * height_;
    worths_.assign(stances.all.size() * cells_, NAN), strays_.assign(BEARINGS * cells_, NAN);

    const Sides sides = sides_of(rings);
    const Vec centre = centroid_of(sides);
    for (const int across : {3, 1, 2, 0}) {  // an upright axis has the last word
        const Motion flip{centre, turned(BEARING[across], BEARING[across]) * -1, centre, true};
        if (shared_area(sides, sides, flip) > MIRRORED * SET_AREA) mirror = across;
    }
    for (const Side& side : sides) {
        if (side.a.y > box.high.y - GROUND) feet_.push_back(side.a.x);
        const auto meets = [&](const Side& other) { return square_to(side.a, other) < EXACT * EXACT; };
        if (std::count_if(sides.begin(), sides.end(), meets) > 2) hinges_.push_back(side.a);
    }
    std::sort(feet_.begin(), feet_.end());
}

Vec Taste::middle_of_cell(Vec at) const {
    const size_t cell = cell_of(at), row = cell / width_;
    return origin_ + Vec{double(cell % width_) + 0.5, double(row) + 0.5} * (1 / CELLS_PER_UNIT);
}

float Taste::worth_anew(int stance, Vec at) const {
    const Placement& lying = stances_.all[stance].lying;
    return float(picture.share_under(Placement(*lying.pose, lying.turn, lying.shift + middle_of_cell(at))));
}

double Taste::score(const Sketch& sketch, double bar) {
    double value = 0;
    for (const Spot& spot : sketch) value += worth(int(spot.stance - stances_.all.data()), spot.at);
    if (value < bar) return value;
    contour.trace(sketch);
    value -= SIDE * double(contour.sides.size()) + STRAY * straying() + LIMP * unsteadiness(sketch);
    if (value < bar) return value;
    value -= NEGLECT * picture.neglect(contour.sides);
    if (value < bar) return value;
    return value - blemishes() - (mirror < 0 ? 0 : lopsidedness(sketch));
}

// The reverse of neglect: how far the figure's outline runs from the picture's. It rules out stray spikes and notches.
double Taste::straying() {
    double sum = 0;
    for (size_t i = 0; i < contour.sides.size(); ++i) {
        const Side& side = contour.sides[i];
        const int steps = int(side.length / STRAY_STEP) + 1;
        const double step = side.length / steps;
        for (int k = 0; k < steps; ++k) {
            const Vec at = side.a + side.along * (step * (k + 0.5));
            float& known = strays_[contour.bearings[i] * cells_ + cell_of(at)];
            if (std::isnan(known)) known = picture.stray(middle_of_cell(at), side.along);
            sum += step * known;
        }
    }
    return sum;
}

// Cracks, thin necks and tiny steps all bring a corner near a side. The holes are counted by how far the outline turns.
double Taste::blemishes() const {
    const Sides& sides = contour.sides;
    double charge = 0;
    int turning = 0;
    for (size_t i = 0; i < sides.size(); ++i) {
        double nearest = PINCH_WIDTH * PINCH_WIDTH;
        int turn = -BEARINGS, arriving = 0, passing = 0;
        for (size_t j = 0; j < sides.size(); ++j) {
            const double square = square_to(sides[i].a, sides[j]), far = dot(sides[i].a - sides[j].a, sides[j].along);
            if (square > EXACT * EXACT) nearest = std::min(nearest, square);
            else if (far > sides[j].length - EXACT)
                ++arriving, turn = std::max(turn, (contour.bearings[i] - contour.bearings[j] + 12) % BEARINGS - 4);
            else passing += far > EXACT;
        }
        // Each of the corners that meet at a point bears its share of the contact.
        const double touches = passing + (arriving - 1.0) / std::max(arriving, 1);
        turning += 3 * turn - int(std::lround(3 * BEARINGS * (touches - (turn < 0 ? passing : 0))));
        const auto near = [&](Vec hinge) { return norm(hinge - sides[i].a) < HINGE; };
        if (touches > 0 && std::none_of(hinges_.begin(), hinges_.end(), near)) charge += TOUCH * touches;
        charge += PINCH * (1 - std::sqrt(nearest) / PINCH_WIDTH);
    }
    const int lost = picture.holes() - (1 - turning / (3 * BEARINGS));
    return charge + HOLE * std::abs(std::min(lost, 2));
}

// The eye forgives much, but not a figure that is nearly symmetric.
double Taste::lopsidedness(const Sketch& sketch) const {
    const double axis = middle_across(sketch, mirror);
    double sum = 0;
    for (const Side& side : contour.sides) {
        const Vec image = reflected(side.a, BEARING[mirror], axis);
        double nearest = 1;
        for (const Side& other : contour.sides) nearest = std::min(nearest, dot(other.a - image, other.a - image));
        sum += std::sqrt(nearest);
    }
    return sum > CLEAR ? ASYMMETRY + LOPSIDED * sum : 0;
}

// How much of the ground that the picture stands on lies outside the figure's own footing.
double Taste::unsteadiness(const Sketch& sketch) const {
    float ground = -INFINITY;
    for (const Spot& spot : sketch) ground = std::max(ground, spot.reach[2]);
    double left = INFINITY, right = -INFINITY;
    for (const Side& side : contour.sides)
        if (side.a.y > ground - CLEAR) left = std::min(left, side.a.x), right = std::max(right, side.a.x);
    return std::clamp(feet_.back() - feet_.front() - (right - left) - 1, 0.0, 1.0);
}

}  // namespace tansmith::making
