#include "fit/layout.hpp"

#include <algorithm>
#include <utility>

namespace tansmith::fit {
namespace {

constexpr double DAMPING = 0.01, LONGEST_STEP = 0.25;
constexpr double NEIGHBOURLY = 0.3;  // parts further apart cannot meet in one step
constexpr double FACING = 0.85;      // the least cosine between the outline and a side that it belongs to
constexpr double EXACT = 1e-9;
constexpr double ALL_BUT_EXACT = TOLERANCE / 4;  // pinned pieces come with errors of their own

using Edges = std::vector<Pose::Edge>;

// The edge of one convex part that the other lies furthest outside, and how far.
std::pair<double, const Pose::Edge*> parting(const Edges& host, const Edges& guest) {
    std::pair<double, const Pose::Edge*> best{-INFINITY, nullptr};
    for (const Pose::Edge& edge : host) {
        double gap = INFINITY;
        for (const Pose::Edge& other : guest) gap = std::min(gap, cross(other.start - edge.start, edge.along));
        if (gap > best.first) best = {gap, &edge};
    }
    return best;
}

}  // namespace

Layout::Layout(const Target& target, Pieces laid, View view, bool slanted)
    : target(&target), pieces(std::move(laid)), view(view), slanted(slanted) {
    for (const Laid& piece : pieces) pinned_ |= piece.pinned >= 0;
}

// Each sample of the outline goes with the nearest side that runs its way.
std::vector<Layout::Match> Layout::matches(double reach) const {
    struct Side {
        Pose::Edge edge;
        double length;
        int piece;
    };
    std::vector<Side> sides;
    for (size_t p = 0; p < pieces.size(); ++p)
        for (size_t s = 0; s < pieces[p].corners.size(); ++s)
            sides.push_back({pieces[p].side(s), pieces[p].length(s), int(p)});

    const Projection seen = view.projection();
    const int terms = 3 * int(pieces.size());
    std::vector<Match> found;
    found.reserve(target->samples.size());
    for (const Sample& sample : target->samples) {
        const Vec point = seen(sample.at);
        const Side* nearest = nullptr;
        double least = reach;
        for (const Side& side : sides) {
            if (dot(side.edge.along, sample.along) < FACING) continue;
            const Vec local = unturned(point - side.edge.start, side.edge.along);
            const double distance = std::abs(local.y) + 2 * std::max({0.0, -local.x, local.x - side.length});
            if (distance < least) least = distance, nearest = &side;
        }
        if (!nearest) continue;
        const Vec in = left_of(nearest->edge.along), at = sample.at;
        Row row{dot(in, point - nearest->edge.start) + view.terms[View::SPREAD]};
        const Laid& piece = pieces[nearest->piece];
        if (piece.pinned < 0) row.add_motion(3 * nearest->piece, in * -1, point - piece.centre);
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
    if (pieces[piece].pinned < 0) row.add_motion(3 * piece, way, point - pieces[piece].centre);
    if (pieces[host].pinned < 0) row.add_motion(3 * host, way * -1, point - pieces[host].centre);
    return row;
}

Row Layout::row_of(const Tie& tie) const {
    const Pose::Edge own = pieces[tie.piece].side(tie.corner);
    const Pose::Edge side = tie.host < 0 ? Pose::Edge{{0, 0}, {1, 0}} : pieces[tie.host].side(tie.side);
    if (tie.kind == Tie::ACROSS) return offset(tie.piece, own.start, tie.host, side.start, left_of(side.along));
    if (tie.kind == Tie::ALONG)
        return offset(tie.piece, own.start, tie.host, side.start + side.along * tie.value, side.along);
    Row row{cross(turned(side.along, {std::cos(tie.value), std::sin(tie.value)}), own.along)};
    if (pieces[tie.piece].pinned < 0) row.add(3 * tie.piece + 2, 1);
    if (tie.host >= 0 && pieces[tie.host].pinned < 0) row.add(3 * tie.host + 2, -1);
    return row;
}

// Two convex parts are apart just when all of one lies outside some edge of the other.
std::vector<Row> Layout::clearances() const {
    std::vector<std::pair<int, Edges>> parts;
    for (size_t p = 0; p < pieces.size(); ++p) {
        for (const Edges& own : pieces[p].pose->parts) {
            Edges& edges = parts.emplace_back(int(p), own).second;
            for (Pose::Edge& edge : edges) edge = pieces[p].edge(edge);
        }
    }
    std::vector<Row> rows;
    for (size_t i = 0; i < parts.size(); ++i) {
        for (size_t j = 0; j < i; ++j) {
            const auto *host = &parts[i], *guest = &parts[j];
            if (host->first == guest->first) continue;
            if (pieces[host->first].pinned >= 0 && pieces[guest->first].pinned >= 0) continue;
            auto best = parting(host->second, guest->second);
            if (best.first > NEIGHBOURLY) continue;
            if (const auto other = parting(guest->second, host->second); other.first > best.first)
                best = other, std::swap(host, guest);
            const Vec outwards = left_of(best.second->along) * -1;
            for (const Pose::Edge& edge : guest->second)
                if (dot(outwards, edge.start - best.second->start) < NEIGHBOURLY)
                    rows.push_back(offset(guest->first, edge.start, host->first, best.second->start, outwards));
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
    double sum = 0, length = EXACT;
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
        problem.wish(area, target->perimeter * std::min(1.0, (usual + target->pixel / 4) / (std::abs(value) + EXACT)));
    }
    for (const Tie& tie : ties) problem.wish(row_of(tie), 1 / give);

    const std::vector<double> move = problem.solve(limits, give);
    double longest = LONGEST_STEP;
    for (const double value : move) longest = std::max(longest, std::abs(value));
    const double share = LONGEST_STEP / longest;
    for (size_t p = 0; p < pieces.size(); ++p)
        if (pieces[p].pinned < 0) pieces[p].move(Vec{move[3 * p], move[3 * p + 1]} * share, move[3 * p + 2] * share);
    for (int t = 0; t < View::TERMS; ++t) view.terms[t] += move[terms + t] * share;
}

bool Layout::polish(int steps, double reach) {
    std::vector<Match> matched;
    double before = INFINITY;
    for (int i = 0, stalls = 0; i < steps + 20 && stalls < 3; ++i) {
        const std::vector<Row> limits = clearances();
        const double fault = worst_fault(limits);
        if (i >= steps && fault <= EXACT) return true;
        stalls += i > steps && fault > 0.7 * before;
        before = fault;
        if (i < steps || i == 0) matched = matches(reach);
        // Ties that repeat each other disagree until they nearly hold, so they tighten as the faults shrink.
        step(matched, limits, i < steps, i < steps ? 1e-4 : std::clamp(fault / 100, 1e-9, 1e-4));
    }
    return worst_fault(clearances()) <= (pinned_ ? ALL_BUT_EXACT : 100 * EXACT);
}

double Layout::distance(double share) const {
    std::vector<std::pair<double, double>> distances;
    for (const Match& match : matches(NEIGHBOURLY)) distances.emplace_back(std::abs(match.row.value), match.length);
    std::sort(distances.begin(), distances.end());
    double left = 0;
    for (const Sample& sample : target->samples) left += share * sample.length;
    for (const auto& [distance, length] : distances)
        if ((left -= length) <= 0) return distance;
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
