#include "fit/fitter.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "fit/finalists.hpp"
#include "fit/heal.hpp"
#include "fit/slant.hpp"

namespace tansmith::fit {
namespace {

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

// The fixed pieces, and the view that gives them their true size.
std::pair<Pieces, View> pinned(const std::vector<Placed>& fixed, const Poses& poses, const Target& target) {
    double own = 0, given = 0;
    std::vector<Ring> rings;
    for (const Placed& piece : fixed) {
        own += poses.kinds[poses.kind_of.at(piece.piece)].area;
        rings.push_back(piece.corners);
    }
    rings = target.to_units(std::move(rings));
    for (const Ring& ring : rings) given += std::abs(signed_area(ring));
    View view;
    if (!fixed.empty()) view.terms[View::SCALE] = std::sqrt(own / given) - 1;
    rings = view.projection()(std::move(rings));
    Pieces pieces;
    for (size_t i = 0; i < rings.size(); ++i) pieces.push_back(pinned_at(poses, fixed[i].piece, rings[i]));
    return {std::move(pieces), view};
}

// The layout of a slanted photo, if that explains the figure far better than a flat one does.
std::optional<Layout> straightened(const Target& target, const Poses& poses, const Finalists& flat, Watch& watch) {
    Finalists slanted(target, poses, {}, true, watch);
    for (size_t i = 0; i < std::min<size_t>(3, flat.ranked.size()) && !slanted.crisp(); ++i)
        slanted.offer(flat.ranked[i].layout.pieces, flat.ranked[i].layout.view, 0.15);
    if (!slanted.crisp()) slanted.search(likely_slant(target));
    if (!slanted.crisp() && !slanted.ranked.empty()) slanted.search(slanted.best().view);
    const double loss = 1 - slanted.fit(), flat_loss = 1 - flat.fit();
    if (slanted.crisp() || (loss < 0.02 && loss < 0.4 * flat_loss)) return slanted.best();
    return {};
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

// Healing may cost some fit, but never the answer. A trace is itself a little off, so it keeps a margin.
Layout healed(Layout layout, const Poses& poses, double least_fit, Watch& watch) {
    const double fit = layout.fit(), margin = 0.002 + std::min(0.012, layout.target->pixel / 2);
    heal(layout, poses, fit < least_fit ? fit - 0.003 : std::min(least_fit + margin, (fit + least_fit) / 2), watch);
    return layout;
}

}  // namespace

Fitted Fitter::fit(const Request& request, Watch& watch) const {
    const Target target(request.rings, request.pixel);
    if (target.samples.empty()) return {};
    const auto [fixed, view] = pinned(request.fixed, poses_, target);
    Finalists flat(target, poses_, fixed, false, watch);
    flat.search(view);
    const bool photo = request.pixel > 0 && fixed.empty();
    std::optional<Layout> slanted;
    if (photo && !flat.crisp()) slanted = straightened(target, poses_, flat, watch);
    if (!slanted) {
        flat.search_loosely(view);
        if (photo && !flat.crisp() && flat.fit() < 0.98) slanted = straightened(target, poses_, flat, watch);
    }

    // The first of these that is an answer, and else the closest.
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
    if (slanted) {
        slanted = healed(*slanted, poses_, request.least_fit, watch);
        take(*slanted, true);
        // Pieces that are spread to cover a slanted photo no longer have the figure's true outline.
        if (request.counting) take(*slanted, false);
    }
    if (fitted.fit < request.least_fit && !flat.ranked.empty() && (!slanted || flat.fit() >= request.least_fit))
        take(healed(flat.best(), poses_, request.least_fit, watch), true);
    if (slanted) take(*slanted, false);
    fitted.finished = !watch.expired();
    return fitted;
}

}  // namespace tansmith::fit
