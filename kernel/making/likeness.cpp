#include "making/likeness.hpp"

#include <algorithm>

#include "making/measures.hpp"

namespace tansmith::making {
namespace {

constexpr double CELLS_PER_UNIT = 24, MOST_CELLS = 400, MARGIN = 2.5;

// These were chosen by looking at results. The worth of the plane:
constexpr double SHARPEN = 1.2, SHARPEN_RADIUS = 0.5;  // what makes thin parts and narrow gaps count
constexpr double STRAYING = 1;                         // lost for each unit away from the picture
// The charges:
constexpr double NEGLECT = 2.5;   // for the mean square distance from the picture's outline to the figure's
constexpr double TURNING = 0.3;   // what running at right angles adds to that square
constexpr double BENDS = 4;       // how much more a sharp bend of the outline counts
constexpr double RAGGED = 0.004;  // for each unit of perimeter
constexpr double SIDE = 0.006;    // for each side
constexpr double JAG = 0.06, JAG_LENGTH = 0.45;     // for the tiniest side, and less up to that length
constexpr double CRACK = 0.15, CRACK_WIDTH = 0.35;  // for each unit along the narrowest gap, and less up to that width
constexpr double TILT = 0.025;                      // for standing at an odd angle
constexpr double LOPSIDED = 0.5;                    // for lacking the picture's mirror symmetry
constexpr double HOLE = 0.15, LEAST_HOLE = 0.05;    // for a hole that is lost or added; smaller ones are specks
constexpr double TOUCH = 0.025;                     // for each place where it hangs by a point
// A true copy has the picture's own steps and cracks, so charges fade within this much of the full worth.
constexpr double COPY = 0.05;

void add_probes(Vec a, Vec b, Vec c, std::vector<Vec>& points, std::vector<double>& areas) {
    const double area = cross(b - a, c - a) / 2;
    if (area < 0.3) {
        points.push_back((a + b + c) * (1.0 / 3));
        areas.push_back(area);
    } else if (norm(b - a) < norm(c - b) || norm(b - a) < norm(a - c)) {
        add_probes(b, c, a, points, areas);
    } else {
        add_probes(a, (a + b) * 0.5, c, points, areas);
        add_probes((a + b) * 0.5, b, c, points, areas);
    }
}

// Needless corners, tiny steps, and gaps between sides that face each other: what no designer would draw.
double blemishes(const Region& outline) {
    double charge = 0;
    for (size_t i = 0; i < outline.segments.size(); ++i) {
        const Segment& side = outline.segments[i];
        charge += SIDE + JAG * std::max(0.0, 1 - side.length / JAG_LENGTH);
        for (size_t j = 0; j < i; ++j) {
            const Segment& other = outline.segments[j];
            if (dot(side.bearing.along, other.bearing.along) > -0.9) continue;
            const Vec from = unturned(outline.end(other) - outline.start(side), side.bearing.along);
            const Vec to = unturned(outline.start(other) - outline.start(side), side.bearing.along);
            const double width = -(from.y + to.y) / 2, run = std::min(to.x, side.length) - std::max(from.x, 0.0);
            if (width > 0 && width < CRACK_WIDTH && run > 0) charge += CRACK * run * (1 - width / CRACK_WIDTH);
        }
    }
    return charge;
}

}  // namespace

Likeness::Marks::Marks(const std::vector<Ring>& rings) {
    for (const Ring& ring : rings)
        for (size_t i = 0; i < ring.size(); ++i) length += norm(ring[(i + 1) % ring.size()] - ring[i]);
    double next = length / MARKS / 2, total = 0;
    int count = 0;
    for (const Ring& ring : rings) {
        Ring spaced;
        for (size_t i = 0; i < ring.size(); ++i) {
            const Vec side = ring[(i + 1) % ring.size()] - ring[i];
            for (; next < norm(side); next += length / MARKS) spaced.push_back(ring[i] + direction(side) * next);
            next -= norm(side);
        }
        const size_t n = spaced.size();
        for (size_t i = 0; n > 2 && i < n && count < MARKS; ++i, ++count) {
            const auto at = [&](int offset) { return spaced[(i + 3 * n + offset) % n]; };
            const Vec chord = at(1) - at(-1), along = chord * (1 / (norm(chord) + TOLERANCE));
            const double bend = norm(at(3) + at(-3) - at(0) * 2) / (6 * length / MARKS);
            x[count] = float(at(0).x), y[count] = float(at(0).y);
            dx[count] = float(along.x), dy[count] = float(along.y);
            total += weight[count] = float(1 + BENDS * bend);
        }
    }
    for (int i = 0; i < count; ++i) weight[i] = float(weight[i] / total);
}

Likeness::Likeness(const Kit& kit, const std::vector<Ring>& given) : frame(given) {
    std::vector<Ring> rings;
    Box box;
    for (const Ring& ring : given)
        for (const Vec corner : rings.emplace_back(frame.to_units(ring))) box.include(corner);
    origin_ = box.low - Vec{MARGIN, MARGIN};
    const Vec size = box.high + Vec{MARGIN, MARGIN} - origin_;
    per_unit_ = std::min(CELLS_PER_UNIT, MOST_CELLS / std::max(size.x, size.y));
    width_ = int(size.x * per_unit_) + 2, height_ = int(size.y * per_unit_) + 2;
    marks_ = Marks(rings);

    const Raster covered = coverage(rings), around = blurred(covered, SHARPEN_RADIUS), away = distances(covered);
    Raster worth(covered.size());
    for (int y = 0, cell = 0; y < height_; ++y) {
        sums_.push_back(0);
        for (int x = 0; x < width_; ++x, ++cell) {
            worth[cell] = covered[cell] + SHARPEN * (covered[cell] - around[cell]) - STRAYING * away[cell];
            sums_.push_back(sums_.back() + worth[cell]);
            full_worth_ += covered[cell] * worth[cell];
            if (covered[cell] > 0.5) inside.push_back(origin_ + Vec{x + 0.5, y + 0.5} * (1 / per_unit_));
        }
    }
    if (inside.empty()) inside = rings[0];
    // A plump picture has few features to follow, so there the shared area counts for more.
    fussiness_ = std::clamp((marks_.length - 10) / 4, 0.2, 1.0);
    for (const Ring& ring : rings)
        if (signed_area(ring) < -LEAST_HOLE) ++holes_, hole_area_ -= signed_area(ring);
    mirrored_ = mirror_share(rings) > 0.96;
    for (const double value : blurred(worth, 0.12)) soft_.push_back(float(value));

    for (const auto& [face, _] : kit.faces) {
        std::vector<Vec> points;
        std::vector<double> areas;
        for (const auto& part : face.parts)
            for (size_t i = 1; i + 1 < part.size(); ++i)
                add_probes(part[0].start, part[i].start, part[i + 1].start, points, areas);
        auto& probes = probes_.emplace_back();
        for (size_t i = 0; i < points.size(); ++i) probes.push_back({points[i] * per_unit_, areas[i]});
    }
}

// The share of each cell that is inside: every side adds to the winding of all that lies to its right.
Likeness::Raster Likeness::coverage(const std::vector<Ring>& rings) const {
    Raster cells(size_t(width_) * height_);
    for (const Ring& ring : rings) {
        for (size_t i = 0; i < ring.size(); ++i) {
            const Vec a = (ring[i] - origin_) * per_unit_, b = (ring[(i + 1) % ring.size()] - origin_) * per_unit_;
            if (a.y == b.y) continue;
            const double low = std::min(a.y, b.y), high = std::max(a.y, b.y), slope = (b.x - a.x) / (b.y - a.y);
            for (int row = int(low); row < high; ++row) {  // row by row, or a row's sides would not cancel
                const double top = std::max(low, double(row)), height = std::min(high, row + 1.0) - top;
                const int steps = int(2 * std::abs(slope) * height) + 1;
                for (int step = 0; step < steps; ++step) {
                    const double x = a.x + slope * (top + height * (step + 0.5) / steps - a.y), past = x - int(x);
                    const double rise = (a.y > b.y ? height : -height) / steps;
                    double* cell = &cells[row * width_ + int(x)];
                    cell[0] += rise * (1 - past), cell[1] += rise * past;
                }
            }
        }
    }
    for (int y = 0; y < height_; ++y) {
        double winding = 0;
        for (int x = 0; x < width_; ++x) cells[y * width_ + x] = std::clamp(winding += cells[y * width_ + x], 0.0, 1.0);
    }
    return cells;
}

// Two box blurs each way.
Likeness::Raster Likeness::blurred(Raster raster, double radius) const {
    const int reach = int(std::lround(radius * per_unit_ * 0.75));
    for (int pass = 0; pass < 4; ++pass) {
        const Raster old = raster;
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) {
                double sum = 0;
                for (int d = -reach; d <= reach; ++d)
                    sum += pass % 2 ? old[std::clamp(y + d, 0, height_ - 1) * width_ + x]
                                    : old[y * width_ + std::clamp(x + d, 0, width_ - 1)];
                raster[y * width_ + x] = sum / (2 * reach + 1);
            }
        }
    }
    return raster;
}

// From each cell to the picture, in units, by steps to its eight neighbours.
Likeness::Raster Likeness::distances(const Raster& covered) const {
    Raster away;
    for (const double share : covered) away.push_back(share > 0.25 ? 0 : MARGIN);
    const double straight = 1 / per_unit_, slant = std::sqrt(2.0) / per_unit_;
    for (int pass = 0; pass < 2; ++pass) {
        for (int y = 1; y < height_; ++y) {
            for (int x = 1; x + 1 < width_; ++x) {
                double* cell = &away[y * width_ + x];
                *cell = std::min({*cell, std::min(cell[-1], cell[-width_]) + straight,
                                  std::min(cell[-width_ - 1], cell[-width_ + 1]) + slant});
            }
        }
        std::reverse(away.begin(), away.end());
    }
    return away;
}

// By Green's theorem: in each row, the sum up to where the piece ends less the sum up to where it starts.
double Likeness::worth_under(const Placement& piece) const {
    double worth = 0;
    for (int k = 0; k < piece.count(); ++k) {
        Vec a = (piece.corner(k) - origin_) * per_unit_;
        Vec b = (piece.corner(k + 1) - origin_) * per_unit_;
        if (a.x < 0 || a.y < 0 || a.x >= width_ || a.y >= height_ || b.y < 0 || b.y >= height_)
            return -STRAYING * MARGIN * signed_area(piece.pose->corners) * per_unit_ * per_unit_;
        const double sign = a.y < b.y ? 1 : -1;
        if (a.y > b.y) std::swap(a, b);
        if (b.y - a.y < 1e-9) continue;
        const double slope = (b.x - a.x) / (b.y - a.y);
        for (int row = int(a.y); row <= int(b.y); ++row) {
            const double top = std::max(a.y, double(row)), bottom = std::min(b.y, row + 1.0);
            const double x = a.x + slope * ((top + bottom) / 2 - a.y);
            const int column = std::clamp(int(x), 0, width_ - 1);
            const double* sum = &sums_[row * (width_ + 1) + column];
            worth += sign * (bottom - top) * (sum[0] + (sum[1] - sum[0]) * (x - column));
        }
    }
    return worth;
}

double Likeness::share_under(const Placement& piece) const { return worth_under(piece) / std::max(full_worth_, 1.0); }

float Likeness::stray(Vec point, Vec along) const {
    float nearest = 1;
    for (int i = 0; i < MARKS; ++i) {
        const Vec apart = Vec{marks_.x[i], marks_.y[i]} - point;
        const double square = dot(apart, apart) + TURNING * (1 - dot(along, {marks_.dx[i], marks_.dy[i]}));
        if (marks_.weight[i] > 0) nearest = std::min(nearest, float(square));
    }
    return nearest;
}

Layout Likeness::laid_on(const Kit& kit, Rings rings) const {
    Layout layout(kit, rings);
    for (Ring& ring : rings) ring = wound_positively(ring);
    layout.move(shift_by(frame.to_units(Frame(rings).origin)));
    return layout;
}

// For each mark, the square of its distance from the nearest side, where a side that runs another way is farther.
double Likeness::neglect(const Sides& outline) const {
    float nearest[MARKS];
    std::fill_n(nearest, MARKS, 1.0f);
    for (const Side& side : outline) {
        const Vec middle = (side.a + side.b) * 0.5;
        const float x = float(middle.x), y = float(middle.y), half = float(side.length / 2), turning = float(TURNING);
        const float dx = float(side.along.x), dy = float(side.along.y);
        for (int i = 0; i < MARKS; ++i) {
            const float right = marks_.x[i] - x, down = marks_.y[i] - y, off = dx * down - dy * right;
            const float beyond = std::abs(dx * right + dy * down) - half, past = (beyond + std::abs(beyond)) / 2;
            const float square = past * past + off * off + turning * (1 - dx * marks_.dx[i] - dy * marks_.dy[i]);
            nearest[i] = square < nearest[i] ? square : nearest[i];
        }
    }
    double sum = 0;
    for (int i = 0; i < MARKS; ++i) sum += nearest[i] * marks_.weight[i];
    return sum;
}

double Likeness::score(const Layout& layout, double bar) const {
    double worth = 0, charge = 0;
    each(layout.placed, [&](int piece) { worth += worth_under(layout.pieces[piece]); });
    worth /= std::max(full_worth_, 1.0);
    const auto level = [&](Vec swing) { return std::abs(cross(swing, layout.pieces[0].side(0).along)) < EXACT; };
    if (std::none_of(layout.kit->swings.begin(), layout.kit->swings.end(), level)) charge += TILT;
    const double strictness = std::clamp((1 - worth) / COPY, 0.0, 1.0);
    const auto net = [&] { return std::min(worth, 1.0) - strictness * charge; };
    charge *= fussiness_;
    if (net() < bar) return net();

    Region outline = layout.outline();
    const Measures measures = measure(outline, Wanted(mirrored_) << MIRROR_SHARE | 1u << HOLES);
    charge += fussiness_ * (NEGLECT * neglect(outline.sides()) + RAGGED * measures[PERIMETER]) + blemishes(outline);
    if (mirrored_) charge += fussiness_ * LOPSIDED * (1 - measures[MIRROR_SHARE]);
    charge += HOLE * std::max(0.0, measures[HOLES] - holes_) + TOUCH * measures[TOUCHES];
    // Half the picture's own is enough, and any hole at all is a step towards that.
    const double kept = measures[HOLES] ? std::min(1.0, 0.3 + 1.4 * measures[HOLE_AREA] / (hole_area_ + EXACT)) : 0;
    if (holes_) charge += HOLE * (1.5 - kept - std::min(1.0, measures[HOLES] / holes_) / 2);
    return net();
}

double Likeness::estimate(const Layout& donor, Mask pieces, const Motion& motion) const {
    double worth = 0;
    each(pieces, [&](int piece) {
        const Placement& seat = donor.pieces[piece];
        const Vec turn = turned({seat.turn.x, motion.mirror ? -seat.turn.y : seat.turn.y}, motion.turn);
        const Vec shift = (motion(seat.shift) - origin_) * per_unit_;
        const double side = seat.pose->seat.flipped != motion.mirror ? -1 : 1;
        for (const Probe& probe : probes_[piece]) {
            const Vec at = turned({probe.at.x, side * probe.at.y}, turn) + shift;
            const int row = std::clamp(int(at.y), 0, height_ - 1), column = std::clamp(int(at.x), 0, width_ - 1);
            worth += probe.area * soft_[row * width_ + column];
        }
    });
    return worth;
}

}  // namespace tansmith::making
