#include "fit/fitter.hpp"

#include <algorithm>
#include <utility>

#include "fit/finalists.hpp"
#include "fit/heal.hpp"
#include "fit/slant.hpp"

namespace tansmith::fit {
namespace {

constexpr double PLAIN_SLANT = 0.05;  // a quick fit does not search again under a milder view
constexpr double GOOD = 0.965;        // a picture that fits so well is searched further only for a count
constexpr double FLAT = 0.975;        // so close a fit is straightened only for a count
constexpr double SPARE = 0.008;       // the fit that healing may need
constexpr double TRACING = 0.22;      // pixels by which a fair trace is off, on average

// Whether a picture's fit is past `close`, or is an answer and as close as its pixels can show.
bool will_do(double fit, double close, const Target& target, const Request& request) {
    const double untraceable = TRACING * target.pixel * target.perimeter / SET_AREA;
    return !request.counting && fit > std::min(close, std::max(1 - untraceable, request.least_fit + SPARE));
}

// The fixed pieces, and the view that gives them their true size.
std::pair<Placements, View> pinned(const std::vector<Placed>& fixed, const PieceSet& set, const Target& target) {
    double own = 0, given = 0;
    std::vector<Ring> rings;
    for (const Placed& piece : fixed) {
        own += set.kinds[set.kind_of.at(piece.piece)].area;
        rings.push_back(piece.corners);
    }
    rings = target.to_units(std::move(rings));
    for (const Ring& ring : rings) given += std::abs(signed_area(ring));
    View view;
    if (!fixed.empty()) view.terms[View::SCALE] = std::sqrt(own / given) - 1;
    rings = view.projection()(std::move(rings));
    Placements pieces;
    for (size_t i = 0; i < rings.size(); ++i) pieces.push_back(placement_on(set, fixed[i].piece, rings[i], TRUE_SHAPE));
    return {std::move(pieces), view};
}

// The layout of a slanted photo, if that explains the figure far better than a flat one does.
std::optional<Layout> straightened(const Target& target, const PieceSet& set, const Finalists& flat,
                                   const Request& request, Watch& watch) {
    if (request.quick ? flat.fit() >= request.least_fit : will_do(flat.fit(), FLAT, target, request)) return {};
    Finalists slanted(target, set, {}, true, watch);
    for (size_t i = 0; i < std::min<size_t>(request.quick ? 1 : 3, flat.ranked.size()) && !slanted.crisp(); ++i)
        slanted.offer(flat.ranked[i].layout.pieces, flat.ranked[i].layout.view, 0.15);
    if (request.seen.empty() && !slanted.crisp()) {
        const View likely = likely_slant(target);
        if (!request.quick || likely.stretch() + likely.tilt() > PLAIN_SLANT) slanted.search(likely, request.quick);
        if (!request.quick && !slanted.crisp() && !slanted.ranked.empty()) slanted.search(slanted.best().view, false);
    }
    const double loss = 1 - slanted.fit(), flat_loss = 1 - flat.fit();
    if (slanted.crisp() || (loss < 0.035 && loss < 0.4 * flat_loss)) return slanted.best();
    return {};
}

// The similarity that lays the pieces closest to where the view puts them on the figure.
Projection flattened(const Layout& layout) {
    const Projection back = layout.view.projection().inverse();
    std::vector<std::pair<Vec, Vec>> pairs;
    for (const Placement& piece : layout.pieces)
        for (const Vec corner : piece.corners) pairs.emplace_back(corner, back(corner));
    Vec from{0, 0}, to{0, 0}, by{0, 0};
    for (const auto& [a, b] : pairs) from = from + a * (1.0 / pairs.size()), to = to + b * (1.0 / pairs.size());
    double spread = 0;
    for (const auto& [a, b] : pairs) by = by + unturned(b - to, a - from), spread += dot(a - from, a - from);
    by = by * (1 / spread);
    if (!layout.slanted) by.y = 0;
    return Projection::similarity(by, to - turned(from, by));
}

std::vector<Placed> placed(const Placements& pieces, const PieceSet& set, const Projection& to_figure) {
    std::vector<Placed> all(pieces.size());
    std::vector<bool> taken(pieces.size());
    for (const Placement& laid : pieces) {  // the pinned ones come first
        const Kind& kind = set.kinds[laid.pose->kind];
        size_t nth = 0;
        while (is_pinned(laid) ? kind.pieces[nth] != laid.piece : taken[kind.pieces[nth]]) ++nth;
        Ring corners = laid.corners_as(set, kind.pieces[nth]);
        for (Vec& corner : corners) corner = to_figure(corner);
        taken[kind.pieces[nth]] = true;
        all[kind.pieces[nth]] = {kind.pieces[nth], std::move(corners)};
    }
    return all;
}

// Healing may cost some fit, but never the answer. A trace is itself a little off, so it keeps a margin.
Layout healed(Layout layout, const PieceSet& set, const Request& request, Watch& watch) {
    if (request.quick) return layout;
    const double least_fit = request.least_fit;
    const double fit = layout.fit(), margin = 0.002 + std::min(0.012, layout.target->pixel / 2);
    heal(layout, set, fit < least_fit ? fit - 0.003 : std::min(least_fit + margin, (fit + least_fit) / 2), watch);
    return layout;
}

}  // namespace

Fitted best_fit(const PieceSet& set, const Request& request, Watch& watch) {
    const Target target(request.rings, request.pixel);
    if (target.samples.empty()) return {};
    const auto [fixed, view] = pinned(request.fixed, set, target);
    Finalists flat(target, set, fixed, false, watch);
    const bool seek = request.seen.empty();
    if (seek) {
        flat.search(view, request.quick);
    } else {
        auto [seen, scale] = pinned(request.seen, set, target);
        for (Placement& piece : seen) piece.piece = -1;
        flat.offer(std::move(seen), scale, 0.1);
    }
    const bool photo = request.pixel > 0 && fixed.empty();
    std::optional<Layout> slanted;
    if (photo && !flat.crisp()) slanted = straightened(target, set, flat, request, watch);
    const bool enough = request.quick || (photo && will_do(flat.fit(), GOOD, target, request));
    if (!slanted && seek && !enough) {
        flat.search_loosely(view);
        if (photo && !flat.crisp() && flat.fit() < 0.98) slanted = straightened(target, set, flat, request, watch);
    }

    // The first of these that is an answer, and else the closest.
    Fitted fitted;
    const std::vector<Ring> whole = target.to_units(request.rings);
    const auto take = [&](const Layout& layout, bool on_pixels) {
        const Projection lay = flattened(layout), seen = layout.view.projection();
        const Projection to_figure = target.to_units.inverse().after(lay);
        const double fit = fit_of(layout.pieces, (on_pixels ? lay.inverse() : seen)(whole));
        if (fitted.fit >= request.least_fit || fit <= fitted.fit) return;
        fitted = {true, placed(layout.pieces, set, to_figure), fit, {}};
        if (!on_pixels) fitted.perspective = target.to_units.inverse().after(seen.inverse()).after(to_figure.inverse());
    };
    if (slanted) {
        slanted = healed(*slanted, set, request, watch);
        take(*slanted, true);
        // Pieces that are spread to cover a slanted photo no longer have the figure's true outline.
        if (request.counting) take(*slanted, false);
    }
    if (fitted.fit < request.least_fit && !flat.ranked.empty() && (!slanted || flat.fit() >= request.least_fit))
        take(healed(flat.best(), set, request, watch), true);
    if (slanted) take(*slanted, false);
    fitted.finished = !watch.expired();
    return fitted;
}

}  // namespace tansmith::fit
