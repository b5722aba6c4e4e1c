#include "fit/fitter.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "fit/heal.hpp"
#include "fit/rough_search.hpp"

namespace tansmith::fit {
namespace {

constexpr Round ROUNDS[] = {{0.03, 0, 1500}, {0.06, 1, 1500}, {0.11, 1, 1500}, {0.18, 2, 1500}};
constexpr size_t POLISHED = 4;  // of each round's finds

// A page tilted by 30° is foreshortened by twice this.
constexpr double MOST_STRETCH = 0.08, MOST_TILT = 0.09;

// The best legal layouts that any search has led to.
class Finalists {
public:
    Finalists(const Target& target, const Board& board, View view, bool slanted, Watch& watch)
        : target_(target), board_(board), view_(view), slanted_(slanted), watch_(watch) {}

    void search(size_t rounds, bool by_size) {
        const double pieces = double(board_.poses.kind_of.size());
        const double size = std::min(1.0, std::sqrt(7 / pieces));
        for (size_t r = 0; r < rounds && !settled(r); ++r) {
            Round round = ROUNDS[r];
            if (r + 1 < rounds && ROUNDS[r + 1].slack * size < 1.5 * target_.pixel) continue;
            round.slack *= size;
            if (pieces > 8) round.nodes *= r ? 5 : 50;
            gather(round.slack, [&](const Found& found) {
                search_corners(board_, round, watch_, found);
            });
        }
        for (const double slack : {0.1, 0.2})
            if (by_size && fit() < 0.97)
                gather(slack, [&](const Found& found) { search_by_size(board_, slack * size, 24, watch_, found); });
    }

    void offer(Pieces pieces, View view, double slack) {
        Layout layout(target_, std::move(pieces), view, slanted_);
        layout.polish(slanted_ ? 4 : 2, std::max(0.15, 3 * slack));
        if (!layout.polish(3, std::max(0.1, 2 * slack))) return;
        if (layout.view.stretch() > MOST_STRETCH || layout.view.tilt() > MOST_TILT) return;
        const double fit = layout.fit();
        const auto worse = [&](const auto& other) { return other.first < fit; };
        ranked.emplace(std::find_if(ranked.begin(), ranked.end(), worse), fit, std::move(layout));
    }

    double fit() const { return ranked.empty() ? 0 : ranked[0].first; }
    const Layout& best() const { return ranked[0].second; }

    // Whether nothing could match the figure better, given its noise.
    bool crisp() const { return fit() > 0.9 && best().distance(0.97) < std::max(0.003, 0.45 * target_.pixel); }

    std::vector<std::pair<double, Layout>> ranked;  // by fit

private:
    // A wider round finds only what wastes more than a narrower one allowed.
    bool settled(size_t round) const { return crisp() || (round && 1 - fit() < 0.25 * ROUNDS[round - 1].slack); }

    template <typename Search>
    void gather(double slack, Search search) {
        std::vector<std::pair<double, Pieces>> finds;
        double least = INFINITY;
        search([&](const Pieces& pieces, double waste) {
            if (waste > 0.6 * least) {
                finds.emplace_back(waste, pieces);
                return true;
            }
            least = std::max(waste, 0.0);
            offer(pieces, view_, slack);
            return !crisp();
        });
        std::stable_sort(finds.begin(), finds.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
        size_t polished = 0;
        for (auto& [waste, pieces] : finds) {
            const auto known = [&, &pieces = pieces](const auto& old) { return alike(pieces, old.second.pieces, 0.2); };
            if (std::any_of(ranked.begin(), ranked.end(), known)) continue;
            if (polished++ == POLISHED || crisp()) break;
            offer(std::move(pieces), view_, slack);
        }
    }

    const Target& target_;
    const Board& board_;
    const View view_;
    const bool slanted_;
    Watch& watch_;
};

Laid pinned_at(const Poses& poses, int piece, Ring corners) {
    if (signed_area(corners) < 0) std::reverse(corners.begin(), corners.end());
    corners = simplified(corners);
    for (size_t start = 0; start < corners.size(); ++start) {
        for (const Pose& pose : poses.all) {
            if (pose.kind != poses.kind_of.at(piece) || pose.corners.size() != corners.size()) continue;
            Laid laid(pose, corners[0], direction(corners[1] - corners[0]));
            laid.pinned = piece;
            const auto near = [](Vec a, Vec b) { return same(a, b, 30 * TOLERANCE); };
            if (std::equal(corners.begin(), corners.end(), laid.corners.begin(), near)) return laid;
        }
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    }
    throw std::invalid_argument("a fixed piece does not have its true shape");
}

// The layout of a slanted photo, if that explains the figure far better than the flat one does.
std::optional<Layout> straightened(const Target& target, const Poses& poses, const Finalists& flat, Watch& watch) {
    std::optional<Layout> best;
    double fit = 0;
    const Board plain{poses, target.rings, {}};
    Finalists first(target, plain, {}, true, watch);
    for (size_t i = 0; i < std::min(POLISHED, flat.ranked.size()); ++i)
        first.offer(flat.ranked[i].second.pieces, flat.ranked[i].second.view, 0.15);
    if (first.ranked.empty()) return {};
    best = first.best(), fit = first.fit();
    bool crisp = first.crisp();
    for (int pass = 0; pass < 2 && !crisp && best->view.stretch() + best->view.tilt() > 0.01; ++pass) {
        const Board board{poses, best->view.projection()(target.rings), {}};
        Finalists again(target, board, best->view, true, watch);
        again.search(3, false);
        if (again.fit() <= fit + 0.002) break;
        best = again.best(), fit = again.fit(), crisp = again.crisp();
    }
    if (!crisp && (fit < 0.98 || 1 - fit > 0.4 * (1 - flat.fit()))) return {};
    return best;
}

// The similarity that lays the pieces closest to where the view puts them on the figure.
Projection flattened(const Layout& layout) {
    const Projection back = layout.view.projection().inverse();
    std::vector<std::pair<Vec, Vec>> pairs;
    for (const Laid& piece : layout.pieces)
        for (const Vec corner : piece.corners) pairs.emplace_back(corner, back(corner));
    Vec from{0, 0}, to{0, 0}, by{0, 0};
    for (const auto& [a, b] : pairs) from = from + a * (1.0 / pairs.size()), to = to + b * (1.0 / pairs.size());
    double spread = 0;
    for (const auto& [a, b] : pairs) by = by + unturned(b - to, a - from), spread += dot(a - from, a - from);
    by = by * (1 / spread);
    if (!layout.slanted) by.y = 0;
    return Projection::similarity(by, to - turned(from, by));
}

std::vector<Placed> placed(const Pieces& pieces, const Poses& poses, const Projection& to_figure) {
    std::vector<Placed> all(pieces.size());
    std::vector<bool> taken(pieces.size());
    for (const Laid& laid : pieces) {  // the pinned ones come first
        const Kind& kind = poses.kinds[laid.pose->kind];
        size_t nth = 0;
        while (laid.pinned >= 0 ? kind.pieces[nth] != laid.pinned : taken[kind.pieces[nth]]) ++nth;
        const Pose::Seat seat = laid.pose->seats[nth];
        const size_t n = laid.corners.size();
        Ring corners(n);
        for (size_t i = 0; i < n; ++i)
            corners[(seat.flipped ? seat.corner + n - i : seat.corner + i) % n] = to_figure(laid.corners[i]);
        taken[kind.pieces[nth]] = true;
        all[kind.pieces[nth]] = {kind.pieces[nth], std::move(corners)};
    }
    return all;
}

// Healing may cost some fit, but never the answer.
Layout healed(Layout layout, const Poses& poses, double least_fit, Watch& watch) {
    const double fit = layout.fit();
    heal(layout, poses, fit < least_fit ? fit - 0.005 : std::min(least_fit + 0.015, (fit + least_fit) / 2), watch);
    return layout;
}

}  // namespace

Fitted Fitter::fit(const Request& request, Watch& watch) const {
    const Target target(request.rings, request.pixel);
    View view;
    Pieces pinned;
    if (!request.fixed.empty()) {
        double own = 0, given = 0;
        std::vector<Ring> rings;
        for (const Placed& fixed : request.fixed) rings.push_back(fixed.corners);
        for (const Placed& fixed : request.fixed) own += poses_.kinds[poses_.kind_of.at(fixed.piece)].area;
        rings = target.to_units(std::move(rings));
        for (const Ring& ring : rings) given += std::abs(signed_area(ring));
        view.terms[View::SCALE] = std::sqrt(own / given) - 1;
        rings = view.projection()(std::move(rings));
        for (size_t i = 0; i < rings.size(); ++i) pinned.push_back(pinned_at(poses_, request.fixed[i].piece, rings[i]));
    }
    const Board board{poses_, view.projection()(target.rings), pinned};
    Finalists flat(target, board, view, false, watch);
    flat.search(std::size(ROUNDS), true);

    Fitted fitted;
    const std::vector<Ring> whole = target.to_units(request.rings);
    const auto take = [&](const Layout& layout, bool on_pixels) {
        const Projection lay = flattened(layout), seen = layout.view.projection();
        const Projection to_figure = target.to_units.inverse().after(lay);
        const double fit = fit_of(layout.pieces, (on_pixels ? lay.inverse() : seen)(whole));
        if (fitted.fit >= request.least_fit || fit <= fitted.fit) return;
        fitted = {true, placed(layout.pieces, poses_, to_figure), fit, {}};
        if (!on_pixels) fitted.perspective = target.to_units.inverse().after(seen.inverse()).after(to_figure.inverse());
    };
    std::optional<Layout> slanted;
    if (request.pixel > 0 && pinned.empty() && !flat.crisp()) slanted = straightened(target, poses_, flat, watch);
    if (slanted) take(*(slanted = healed(*slanted, poses_, request.least_fit, watch)), true);
    if (fitted.fit < request.least_fit && !flat.ranked.empty())
        take(healed(flat.best(), poses_, request.least_fit, watch), true);
    if (slanted) take(*slanted, false);
    fitted.finished = !watch.expired();
    return fitted;
}

}  // namespace tansmith::fit
