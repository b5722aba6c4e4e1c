#include "fit/layout.hpp"

#include <algorithm>
#include <utility>

namespace tansmith::fit {
namespace {

constexpr double DAMPING = 0.01, LONGEST_STEP = 0.25;
constexpr double NEIGHBOURLY = 0.3;  // parts further apart cannot meet in one step
constexpr double FACING = 0.85;      // the least cosine between the outline and a side that it belongs to
constexpr double NIL = 1e-9;

}  // namespace

Layout::Layout(const Target& target, Placements laid, View view, bool slanted)
    : target(&target), pieces(std::move(laid)), view(view), slanted(slanted) {
    for (const Placement& piece : pieces) pinned_ |= is_pinned(piece);
}

// Each sample of the outline goes with the nearest side that runs its way.
std::vector<Layout::Match> Layout::matches(double reach) const {
    struct Owned : Side {
        int piece;
    };
    std::vector<Owned> sides;
    for (int p = 0; p < int(pieces.size()); ++p)
        for (int s = 0; s < pieces[p].count(); ++s) sides.push_back({pieces[p].side(s), p});

    const Projection seen = view.projection();
    const int terms = 3 * int(pieces.size());
    std::vector<Match> found;
    found.reserve(target->samples.size());
    for (const Sample& sample : target->samples) {
        const Vec point = seen(sample.at);
        const Owned* nearest = nullptr;
        double least = reach;
        for (const Owned& side : sides) {
            if (dot(side.along, sample.along) < FACING) continue;
            const Vec local = unturned(point - side.a, side.along);
            const double distance = std::abs(local.y) + 2 * std::max({0.0, -local.x, local.x - side.length});
            if (distance < least) least = distance, nearest = &side;
        }
        if (!nearest) continue;
        const Vec in = left_of(nearest->along), at = sample.at;
        Row row{dot(in, point - nearest->a) + view.terms[View::SPREAD]};
        const Placement& piece = pieces[nearest->piece];
        if (!is_pinned(piece)) row.add_motion(3 * nearest->piece, in * -1, point - piece.centre);
        if (!pinned_) row.add(terms + View::SCALE, dot(in, at));
        if (target->pixel > 0 && !by_area_) row.add(terms + View::SPREAD, 1);
        if (slanted) {
            row.add(terms + View::STRETCH, in.x * at.x - in.y * at.y);
            row.add(terms + View::SHEAR, in.x * at.y + in.y * at.x);
            row.add(terms + View::TILT_X, -dot(in, point) * at.x);
            row.add(terms + View::TILT_Y, -dot(in, point) * at.y);
        }
        found.push_back({row, sample.length});
    }
    return found;
}

// How far a point of one piece lies from a point of its host, in a direction that turns with the host.
Row Layout::offset(int piece, Vec point, int host, Vec from, Vec way) const {
    Row row{dot(way, point - from)};
    if (!is_pinned(pieces[piece])) row.add_motion(3 * piece, way, point - pieces[piece].centre);
    if (!is_pinned(pieces[host])) row.add_motion(3 * host, way * -1, point - pieces[host].centre);
    return row;
}

Row Layout::row_of(const Tie& tie) const {
    const Side own = pieces[tie.piece].side(tie.corner);
    const Side side = tie.host < 0 ? side_of({0, 0}, {1, 0}) : pieces[tie.host].side(tie.side);
    if (tie.kind == Tie::ACROSS) return offset(tie.piece, own.a, tie.host, side.a, left_of(side.along));
    if (tie.kind == Tie::ALONG) return offset(tie.piece, own.a, tie.host, side.a + side.along * tie.value, side.along);
    Row row{cross(turned(side.along, {std::cos(tie.value), std::sin(tie.value)}), own.along)};
    if (!is_pinned(pieces[tie.piece])) row.add(3 * tie.piece + 2, 1);
    if (tie.host >= 0 && !is_pinned(pieces[tie.host])) row.add(3 * tie.host + 2, -1);
    return row;
}

// Two convex parts are apart just when all of one lies outside some edge of the other.
std::vector<Row> Layout::clearances() const {
    std::vector<std::pair<int, const Pose::Part*>> parts;
    for (int p = 0; p < int(pieces.size()); ++p)
        for (const Pose::Part& part : pieces[p].pose->parts) parts.emplace_back(p, &part);
    const auto parted = [&](const auto* host, const auto* guest) {
        return parting(pieces[host->first], *host->second, pieces[guest->first], *guest->second, NEIGHBOURLY);
    };
    std::vector<Row> rows;
    for (size_t i = 0; i < parts.size(); ++i) {
        for (size_t j = 0; j < i; ++j) {
            const auto *host = &parts[i], *guest = &parts[j];
            if (host->first == guest->first) continue;
            if (is_pinned(pieces[host->first]) && is_pinned(pieces[guest->first])) continue;
            auto best = parted(host, guest);
            if (best.first >= NEIGHBOURLY) continue;
            if (const auto other = parted(guest, host); other.first > best.first) best = other, std::swap(host, guest);
            const Pose::Edge edge = pieces[host->first].edge(*best.second);
            const Vec outwards = left_of(edge.along) * -1;
            for (const Pose::Edge& far : *guest->second)
                if (const Vec corner = pieces[guest->first].corners[far.corner];
                    dot(outwards, corner - edge.start) < NEIGHBOURLY)
                    rows.push_back(offset(guest->first, corner, host->first, edge.start, outwards));
        }
    }
    return rows;
}

double Layout::worst_fault(const std::vector<Row>& limits) const {
    double worst = 0;
    for (const Row& limit : limits) worst = std::max(worst, -limit.value);
    for (const Tie& tie : ties) worst = std::max(worst, std::abs(error_of(tie)));
    return worst;
}

// With a `pull` of 0 the outline only resists motion, and the step goes to the nearest legal layout.
void Layout::step(const std::vector<Match>& matches, const std::vector<Row>& limits, double pull, double give) {
    const int terms = 3 * int(pieces.size());
    Quadratic problem(terms + View::TERMS, DAMPING);
    double sum = 0, length = NIL;
    for (const Match& match : matches) sum += std::abs(match.row.value) * match.length, length += match.length;
    // Huber's weights: far outline pulls no harder than near, as befits a fit measured by area.
    const double usual = std::max((by_area_ ? 0.25 : 1) * sum / length, 1e-5);
    for (const Match& match : matches) {
        Row row = match.row;
        const double weight = match.length * usual / std::max(usual, std::abs(row.value));
        row.value *= pull;
        problem.wish(row, weight);
    }
    Row spread{pull * view.terms[View::SPREAD]};
    spread.add(terms + View::SPREAD, 1);
    problem.wish(spread, std::abs(view.terms[View::SPREAD]) > target->pixel ? 20 : 1);
    if (!pinned_ && !by_area_) {
        const double value = surplus();
        Row area{pull * value};
        area.add(terms + View::SCALE, 2 * SET_AREA / target->perimeter);
        if (target->pixel > 0) area.add(terms + View::SPREAD, -1);
        problem.wish(area, target->perimeter * std::min(1.0, (usual + target->pixel / 4) / (std::abs(value) + NIL)));
    }
    for (const Tie& tie : ties) problem.wish(row_of(tie), 1 / give);

    const std::vector<double> move = problem.solve(limits, give);
    double longest = LONGEST_STEP;
    for (const double value : move) longest = std::max(longest, std::abs(value));
    const double share = LONGEST_STEP / longest;
    for (size_t p = 0; p < pieces.size(); ++p)
        if (!is_pinned(pieces[p])) pieces[p].move(Vec{move[3 * p], move[3 * p + 1]} * share, move[3 * p + 2] * share);
    for (int t = 0; t < View::TERMS; ++t) view.terms[t] += move[terms + t] * share;
}

bool Layout::polish(int steps, double reach) {
    std::vector<Match> matched;
    double before = INFINITY;
    for (int i = 0, stalls = 0; i < steps + 20 && stalls < 3; ++i) {
        const std::vector<Row> limits = clearances();
        const double fault = worst_fault(limits);
        if (i >= steps && fault <= NIL) return true;
        stalls += i > steps && fault > 0.7 * before;
        before = fault;
        if (i < steps || i == 0) matched = matches(reach);
        // Ties that repeat each other disagree until they nearly hold, so they tighten as the faults shrink.
        step(matched, limits, i < steps, i < steps ? 1e-4 : std::clamp(fault / 100, 1e-9, 1e-4));
    }
    return worst_fault(clearances()) <= (pinned_ ? EXACT : 100 * NIL);  // pinned pieces come with errors of their own
}

double Layout::distance(double share) const {
    std::vector<std::pair<double, double>> distances;
    for (const Match& match : matches(NEIGHBOURLY)) distances.emplace_back(std::abs(match.row.value), match.length);
    std::sort(distances.begin(), distances.end());
    double left = 0;
    for (const Sample& sample : target->samples) left += share * sample.length;
    for (const auto& [distance, length] : distances) {
        left -= length;
        if (left <= 0) return distance;
    }
    return NEIGHBOURLY;
}

double Layout::surplus() const {
    return (signed_area(view.projection()(target->rings)) - SET_AREA) / target->perimeter - view.terms[View::SPREAD];
}

double Layout::moved_from(const Layout& other) const {
    const Projection here = view.projection().inverse(), there = other.view.projection().inverse();
    double furthest = 0;
    for (size_t p = 0; p < pieces.size(); ++p)
        for (size_t c = 0; c < pieces[p].corners.size(); ++c)
            furthest = std::max(furthest, norm(here(pieces[p].corners[c]) - there(other.pieces[p].corners[c])));
    return furthest;
}

}  // namespace tansmith::fit
