#include "search/compass.hpp"

namespace tansmith {
namespace {

using Word = std::uint64_t;
constexpr double HALF = 0.70710678118654752440;
constexpr Vec WAYS[] = {{1, 0}, {HALF, HALF}, {0, 1}, {-HALF, HALF}, {-1, 0}, {-HALF, -HALF}, {0, -1}, {HALF, -HALF}};

// A span has 15 bits, and is out by up to two steps. An overlap that passes for none is still a near miss.
constexpr double STEPS = 640, ROOM = 8192 / STEPS, NEAR = 12 / STEPS;
constexpr Word EACH = 0x0001000100010001, GUARDS = EACH << 15, SHALLOW = 4 * EACH, WIDE = 9 * EACH;

Word spans_of(Vec point) {
    const auto x = Word(std::int64_t(point.x * STEPS + 8192.5)), y = Word(std::int64_t(point.y * STEPS + 8192.5));
    return x | y << 16 | (x + y) << 32 | (x - y + 16384) << 48;
}

// All ones in each span where the first is the larger.
Word larger(Word one, Word other) { return ((((one | GUARDS) - other) & GUARDS) >> 15) * 0xffff; }

template <class Hull>
void include(Hull& hull, Word point) {
    hull.low ^= (hull.low ^ point) & larger(hull.low, point);
    hull.high ^= (hull.high ^ point) & larger(point, hull.high);
}

bool overlap(Word low, Word high, Word other_low, Word other_high) {
    return ((high + GUARDS - other_low) & (other_high + GUARDS - low) & GUARDS) == GUARDS;
}

int way_of(Vec along) { return int(std::lround(std::atan2(along.y, along.x) * 4 / PI)) & 7; }

// There are few, and without a special instruction this is the quickest way.
int ones(Word word) {
    int count = 0;
    for (; word; word &= word - 1) ++count;
    return count;
}

}  // namespace

CompassSearch::CompassSearch(const PieceSet& set, SumTable& table)
    : set_(set), table_(table), of_kind_(set.kinds.size()), levels_(set.size() + 1) {
    bool suits = set.standing.size() <= 64 && set.finest > 8 * NEAR;
    for (size_t i = 0; suits && i < set.standing.size(); ++i) {
        const Pose& pose = set.standing[i];
        Option option{&pose,
                      int(std::lround(pose.angle * 4 / PI)),
                      int(pose.sides.front().length * LENGTHS),
                      int(pose.sides.back().length * LENGTHS),
                      {},
                      {}};
        for (const Side& side : pose.sides) {
            option.ways.push_back(way_of(side.along));
            suits &= pose.parts.size() == 1 && same(side.along, WAYS[option.ways.back()], LEAST_ERROR) &&
                     norm(side.a) < ROOM / 3;
        }
        for (int way = 0; suits && way < 8; ++way) {
            const Word origin = spans_of({0, 0});
            Hull hull{origin, origin};
            for (const Vec corner : pose.corners) include(hull, spans_of(turned(corner, WAYS[way])));
            option.hulls[way] = {hull.low + SHALLOW - origin, hull.high - SHALLOW - origin};
        }
        of_kind_[pose.kind] |= Word(1) << i;
        for (int angle = option.angle; angle < 4; ++angle) within_[angle] |= Word(1) << i;
        options_.push_back(option);
    }
    if (!suits) options_.clear();
}

bool CompassSearch::run(const Boundary& start, Mask unused, double snug, Placements& path, Watch& watch,
                        const std::function<bool()>& found) {
    if (options_.empty() || start.walls.empty() || start.walls.size() > 48 || start.mismatch > snug) return false;
    path_ = path.data() + path.size() - ones(unused), watch_ = &watch, found_ = &found, snug_ = snug, missed_ = false;
    const auto shorter = [](const Wall& a, const Wall& b) { return a.length < b.length; };
    const Wall& base = *std::max_element(start.walls.begin(), start.walls.end(), shorter);
    to_figure_ = {{0, 0}, base.along, (base.a + base.b) * 0.5};
    levels_[0].clear();
    for (const Wall& wall : start.walls) {
        const Vec a = unturned(wall.a - to_figure_.to, base.along), b = unturned(wall.b - to_figure_.to, base.along);
        const int way = int((wall.heading - base.heading) * 4 / PI + 1024.5) & 7;
        if (std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y)}) > ROOM * 2 / 3 ||
            !same(a + WAYS[way] * wall.length, b, snug) || wall.length < NEAR)
            return false;
        levels_[0].push_back(edge_of(a, b, way));
    }
    Word options = 0;
    for (size_t kind = 0; kind < of_kind_.size(); ++kind)
        options |= unused & set_.kinds[kind].mask ? of_kind_[kind] : 0;
    table_.make_room();
    visit(0, unused, options, table_.of(unused), {});
    return !missed_;
}

bool CompassSearch::visit(size_t depth, Mask unused, Word options, const Sums& sums, Hull piece) {
    Edges& edges = levels_[depth];
    if (unused && !missed_) link(edges, piece);
    missed_ |= !unused && !edges.empty();
    if (missed_ || watch_->expired()) return false;
    if (!unused) {
        for (size_t i = 0; i < depth; ++i)
            path_[i].lay(*path_[i].pose, turned(moves_[i].first, to_figure_.turn), to_figure_(moves_[i].second));
        return (*found_)();
    }
    if (!adds_up(edges, sums)) return true;

    Edge* corner = nullptr;
    int fewest = 65;
    for (Edge& edge : edges)
        if (edge.choices && ones(edge.choices & options) < fewest)
            corner = &edge, fewest = ones(edge.choices & options);
    const Edge* const stale = corner;
    for (auto edge = edges.begin(); fewest > 1 && edge != edges.end(); ++edge) {
        if (edge->choices || edge->angle >= 4) continue;
        list_choices(edges, *edge, options, unused, sums);
        if (ones(edge->choices) <= fewest) corner = &*edge, fewest = ones(edge->choices);
    }
    if (!corner) return !(missed_ = true);
    if (corner == stale) list_choices(edges, *corner, options & corner->choices, unused, sums);

    for (Word left = corner->choices; left; left &= left - 1) {
        const Option& option = options_[lowest(left)];
        const Pose& pose = *option.pose;
        Edges& rest = levels_[depth + 1] = edges;
        const Hull& hull = option.hulls[corner->way];
        const Hull around{hull.low + corner->start - 2 * WIDE, hull.high + corner->start + 2 * WIDE};
        Vec from = corner->a;
        for (int k = 0; k < pose.count(); ++k) {
            const Vec to = corner->a + turned(pose.sides[k].b, WAYS[corner->way]);
            add(rest, to, from, (corner->way + option.ways[k] + 4) & 7);
            from = to;
        }
        path_[depth].pose = &pose, moves_[depth] = {WAYS[corner->way], corner->a};
        const Mask others = unused ^ first_of(set_.kinds[pose.kind], unused);
        const Word spent = others & set_.kinds[pose.kind].mask ? 0 : of_kind_[pose.kind];
        if (!visit(depth + 1, others, options & ~spent, table_.without(sums, unused, pose.kind), around)) return false;
    }
    return true;
}

inline CompassSearch::Edge CompassSearch::edge_of(Vec a, Vec b, int way, Word choices) {
    const Word start = spans_of(a), end = spans_of(b), swap = (start ^ end) & larger(start, end);
    return {a, b, dot(b - a, WAYS[way]), start, end, {start ^ swap, end ^ swap}, choices, way};
}

// A bit for each edge that meets these spans.
inline CompassSearch::Word CompassSearch::meeting(const Edges& edges, Word low, Word high) {
    const Word up = high + GUARDS, down = GUARDS - low;
    Word met = 0;
    for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge)
        met = 2 * met + ((~((up - edge->hull.low) & (down + edge->hull.high)) & GUARDS) == 0);
    return met;
}

// Whether a distance is more than nothing. It must not be nearly nothing.
inline bool CompassSearch::clear(double distance) {
    missed_ |= std::abs(std::abs(distance) - NEAR / 2) < NEAR / 2 - snug_;
    return distance > snug_;
}

// An edge that runs back along it cancels a stretch, and one that carries straight on becomes part of it.
void CompassSearch::add(Edges& edges, Vec a, Vec b, int way) {
    Edge edge = edge_of(a, b, way);
    const Vec along = WAYS[way];
    int joined[2] = {}, joins = 0;
    for (Word left = meeting(edges, edge.hull.low - WIDE, edge.hull.high + WIDE); left; left &= left - 1) {
        Edge& other = edges[lowest(left)];
        if ((other.way ^ way) & 3) continue;
        missed_ |= std::abs(cross(along, other.a - a)) > snug_;
        if (other.way == way) {
            joined[joins++ & 1] = lowest(left);
            continue;
        }
        const double from = dot(along, other.b - a), to = dot(along, b - other.a);
        if (std::max(from, to) > edge.length - snug_) continue;
        const Vec start = other.a, end = other.b;
        if (clear(-to)) other = edge_of(start, b, other.way, other.choices);
        else other = edges.back(), edges.pop_back();
        if (clear(-from)) edges.push_back(edge_of(a, end, way ^ 4));
        if (from > snug_) add(edges, a, end, way);
        if (to > snug_) add(edges, start, b, way);
        return;
    }
    for (joins = std::min(joins, 2); joins--;) {
        Edge& other = edges[joined[joins]];
        if (same(other.b, edge.a, snug_)) edge = edge_of(other.a, edge.b, way, other.choices);
        else if (same(other.a, edge.b, snug_)) edge = edge_of(edge.a, other.b, way, edge.choices);
        else continue;
        other = edges.back(), edges.pop_back();
    }
    edges.push_back(edge);
    missed_ |= edges.size() > 56;
}

// As Boundary::link.
void CompassSearch::link(Edges& edges, Hull piece) {
    for (int e = 0, count = int(edges.size()); e < count; ++e) {
        Edge& out = edges[e];
        // A corner that the new piece does not touch stays as it was, unless its edges were renumbered.
        if (out.in < count && edges[out.in].end == out.start && ((edges[out.in].way + 4 - out.way) & 7) == out.angle &&
            !overlap(out.start, out.start, piece.low, piece.high))
            continue;
        Word near = meeting(edges, out.start - WIDE, out.start + WIDE);
        int angle = 9;
        bool touches = false;
        for (near ^= Word(1) << e; near; near &= near - 1) {
            const Edge& in = edges[lowest(near)];
            const Vec local = unturned(out.a - in.a, WAYS[in.way]);
            const int turn = ((in.way + 3 - out.way) & 7) + 1;
            const bool beyond = clear(in.length - local.x);
            missed_ |= std::abs(local.y) > snug_;
            if (clear(local.x) && turn < angle) angle = turn, out.in = lowest(near), touches = beyond;
        }
        out.angle = angle, missed_ |= angle > 7 || count > 56;
        if (!touches || missed_) continue;
        const Edge in = edges[out.in];
        edges[out.in] = edge_of(in.a, out.a, in.way, in.choices);
        edges.push_back(edge_of(out.a, in.b, in.way));
        return link(edges, piece);
    }
    for (const Edge& edge : edges) edges[edge.in].stopped_ahead = edge.angle < 4;
}

bool CompassSearch::adds_up(const Edges& edges, const Sums& sums) const {
    for (const Edge& edge : edges)
        if (!sums.lengths.has({edge.length, SAME_SHAPE, LENGTHS}) & (edge.angle < 4) & edge.stopped_ahead) return false;
    bool sum = true;
    for (Word left = ~Word(0) >> (64 - edges.size()); left;) {
        double twice = 0;
        for (int e = lowest(left); left >> e & 1; e = edges[e].in)
            left ^= Word(1) << e, twice += cross(edges[e].a, edges[e].b);
        if (twice <= 0) return true;  // a hole hides the area of its part
        sum &= sums.areas.has({twice / 2, NEAR, AREAS});
    }
    return sum;
}

void CompassSearch::list_choices(const Edges& edges, Edge& corner, Word options, Mask unused, const Sums& sums) {
    const Edge& in = edges[corner.in];
    const Bands ahead(corner.length, corner.stopped_ahead ? SAME_SHAPE : 1, LENGTHS),
        behind(in.length, in.angle < 4 ? SAME_SHAPE : 1, LENGTHS);
    Word choices = 0;
    for (Word left = options & within_[corner.angle]; left; left &= left - 1) {
        const Option& option = options_[lowest(left)];
        const SumSet& lengths = table_.without(sums, unused, option.pose->kind).lengths;
        const bool leads = lengths.has(ahead, option.first_side), trails = lengths.has(behind, option.last_side);
        if (!(leads & (trails | (option.angle < corner.angle)))) continue;
        const Word low = option.hulls[corner.way].low + corner.start,
                   high = option.hulls[corner.way].high + corner.start;
        choices |= Word(!meeting(edges, low, high)) << lowest(left);
    }
    corner.choices = choices;
}

}  // namespace tansmith
