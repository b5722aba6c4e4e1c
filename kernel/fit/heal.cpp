#include "fit/heal.hpp"

#include <algorithm>
#include <utility>

namespace tansmith::fit {
namespace {

constexpr double WIDEST_CRACK = 0.12, HOLDS = 1e-7;

struct Snap {
    double miss;  // how far it is from holding
    std::vector<Tie> ties;
    double narrowest = 0;  // of a crack
};
using Snaps = std::vector<Snap>;

// Calls `visit(piece, corner, host, side, local)`, where `local` is the corner as seen along the side.
template <typename Visit>
void each_corner_and_side(const Placements& pieces, Visit visit) {
    for (int h = 0; h < int(pieces.size()); ++h) {
        for (int s = 0; s < int(pieces[h].corners.size()); ++s) {
            const Side side = pieces[h].side(s);
            for (int p = 0; p < int(pieces.size()); ++p) {
                if (p == h || (is_pinned(pieces[p]) && is_pinned(pieces[h]))) continue;
                for (int c = 0; c < int(pieces[p].corners.size()); ++c)
                    visit(p, c, h, s, unturned(pieces[p].corners[c] - side.a, side.along));
            }
        }
    }
}

// Sides that face each other across a thin crack.
Snaps seams(const Placements& pieces, double near) {
    Snaps snaps;
    each_corner_and_side(pieces, [&](int p, int c, int h, int s, Vec start) {
        const Vec along = unturned(pieces[p].side(c).along, pieces[h].side(s).along);
        if (p > h || along.x > -0.98) return;
        const double from = std::max(0.0, start.x + along.x * pieces[p].side(c).length);
        const double to = std::min(pieces[h].side(s).length, start.x);
        const auto gap = [&](double x) { return std::abs(start.y + (x - start.x) * along.y / along.x); };
        const double miss = std::max({gap(from), gap(to), std::abs(along.y) / 2});
        if (to - from < 2 * near || miss > near) return;
        const int next = (c + 1) % int(pieces[p].corners.size());
        const double narrowest = std::min(gap(from), gap(to));
        snaps.push_back({miss, {{Tie::ACROSS, p, c, h, s}, {Tie::ACROSS, p, next, h, s}}, narrowest});
    });
    return snaps;
}

// Corners that meet, and corners that rest on a side.
Snaps touches(const Placements& pieces, double near) {
    Snaps snaps;
    each_corner_and_side(pieces, [&](int p, int c, int h, int s, Vec local) {
        if (p < h && norm(local) <= near)
            snaps.push_back({norm(local), {{Tie::ACROSS, p, c, h, s}, {Tie::ALONG, p, c, h, s}}});
        if (std::abs(local.y) <= near && local.x > near && local.x < pieces[h].side(s).length - near)
            snaps.push_back({std::abs(local.y), {{Tie::ACROSS, p, c, h, s}}});
    });
    return snaps;
}

// Turns by a multiple of 45°, from another piece or from the page.
Snaps turns(const Placements& pieces, double near) {
    Snaps snaps;
    for (int p = 0; p < int(pieces.size()); ++p) {
        for (int h = -1; h < p; ++h) {
            if (is_pinned(pieces[p]) && (h < 0 || is_pinned(pieces[h]))) continue;
            const Vec along = unturned(pieces[p].side(0).along, h < 0 ? Vec{1, 0} : pieces[h].side(0).along);
            const double turn = std::atan2(along.y, along.x), round = std::round(turn / (PI / 4)) * PI / 4;
            const double miss = std::abs(turn - round);
            if (miss <= near) snaps.push_back({h < 0 ? miss + near : miss, {{Tie::TURN, p, 0, h, 0, round}}});
        }
    }
    return snaps;
}

// Corners on a side that are one of the `stops` from either of its ends.
Snaps slides(const Placements& pieces, const std::vector<double>& stops, double near) {
    Snaps snaps;
    each_corner_and_side(pieces, [&](int p, int c, int h, int s, Vec local) {
        const double length = pieces[h].side(s).length;
        if (std::abs(local.y) > TOLERANCE || local.x < near || local.x > length - near) return;
        for (const double stop : stops)
            for (const double place : {stop, length - stop})
                if (const double miss = std::abs(local.x - place); miss <= near)
                    snaps.push_back({miss, {{Tie::ALONG, p, c, h, s, place}}});
    });
    return snaps;
}

std::vector<double> without_repeats(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    const auto equal = [](double a, double b) { return b - a < 1e-6; };
    values.erase(std::unique(values.begin(), values.end(), equal), values.end());
    return values;
}

// Where another answer's pieces would end along a side, and then where a piece would sit in the middle.
std::vector<std::vector<double>> stops_of(const PieceSet& set) {
    std::vector<double> sides, differences, halves;
    for (const Pose& pose : set.standing) sides.push_back(pose.sides[0].length);
    sides = without_repeats(sides);
    if (sides.size() > 8) return {sides};  // the rest would lie so thick that every place was near one
    for (const double a : sides) {
        halves.push_back(a / 2);
        for (const double b : sides)
            if (a > b) differences.push_back(a - b), halves.push_back((a - b) / 2);
    }
    return {sides, without_repeats(differences), without_repeats(halves)};
}

// How far the outline's tips are from the pieces' corners. Sides alone cannot tell an oblong from a square
// whose halves have slid along its diagonal.
double tip_miss(const Layout& layout) {
    const Projection seen = layout.view.projection();
    double worst = 0;
    for (const Vec tip : layout.target->tips) {
        double nearest = INFINITY;
        for (const Placement& piece : layout.pieces)
            for (const Vec corner : piece.corners) nearest = std::min(nearest, norm(corner - seen(tip)));
        if (nearest < WIDEST_CRACK) worst = std::max(worst, nearest);
    }
    return worst - 3 * std::abs(layout.view.terms[View::SPREAD]) - layout.target->pixel / 4;
}

class Healer {
public:
    Healer(Layout& layout, double least_fit, Watch& watch)
        : layout_(layout), unhealed_(layout), least_fit_(least_fit), watch_(watch) {}

    // How far the figure may be from what was meant.
    double roughness() const {
        std::vector<double> cracks;  // a wedge is no sign of roughness: a piece may hang at any angle
        for (const Snap& seam : seams(layout_.pieces, WIDEST_CRACK)) cracks.push_back(seam.narrowest);
        std::sort(cracks.begin(), cracks.end());
        const double crack = cracks.size() < 3 ? 0 : cracks[cracks.size() / 2];
        const double floor = std::max(0.003, 0.6 * layout_.target->pixel);
        const double misfit = std::max({4 * layout_.distance(0.9), 4 * layout_.surplus(), 2 * tip_miss(layout_)});
        return std::min(WIDEST_CRACK, std::max({floor, 2.5 * crack, misfit}));
    }

    void apply(Snaps snaps, double near) {
        std::stable_sort(snaps.begin(), snaps.end(), [](const Snap& a, const Snap& b) { return a.miss < b.miss; });
        furthest_ = std::max(furthest_, 1.5 * near);
        apply(snaps.data(), snaps.data() + snaps.size());
    }

private:
    bool faithful(const Layout& tried) const {
        return tried.moved_from(unhealed_) <= furthest_ && tried.fit() >= least_fit_;
    }

    // All at once as a rule, and else by halves, the surer half first.
    void apply(const Snap* first, const Snap* last) {
        if (first == last || watch_.expired()) return;
        Layout tried = layout_;
        double worst = 0;
        for (const Snap* snap = first; snap != last; ++snap)
            for (const Tie& tie : snap->ties) {
                tried.ties.push_back(tie);
                worst = std::max(worst, std::abs(layout_.error_of(tie)));
            }
        if (worst < HOLDS || (tried.polish(2, 0.2) && faithful(tried))) {
            layout_ = std::move(tried);
        } else if (last - first > 1) {
            apply(first, first + (last - first) / 2);
            apply(first + (last - first) / 2, last);
        }
    }

    Layout& layout_;
    const Layout unhealed_;
    const double least_fit_;
    Watch& watch_;
    double furthest_ = 0;
};

}  // namespace

void heal(Layout& layout, const PieceSet& set, double least_fit, Watch& watch) {
    Healer healer(layout, least_fit, watch);
    const Placements& pieces = layout.pieces;
    double near = 0;
    // Closing cracks shows how rough a drawing really is, which may call for a wider pass.
    for (int pass = 0; pass < 3; ++pass) {
        const double roughness = healer.roughness();
        if (roughness < 1.5 * near) break;
        near = roughness;
        healer.apply(seams(pieces, 2 * near), 2 * near);
        healer.apply(touches(pieces, 1.5 * near), 1.5 * near);
    }
    healer.apply(turns(pieces, near), near);
    healer.apply(touches(pieces, 1.5 * near), near);
    for (const std::vector<double>& stops : stops_of(set)) healer.apply(slides(pieces, stops, near), near);
}

}  // namespace tansmith::fit
