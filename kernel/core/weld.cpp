#include "core/weld.hpp"

#include <bitset>
#include <stdexcept>
#include <utility>

#include "core/region.hpp"

namespace tansmith {
namespace {

constexpr size_t MOST_WELDED = 5000;  // corners; no set makes a figure of more, and the work is their square
constexpr size_t CROWD = 64;          // a ring with more corners may have runs of repeats, and is thinned first
constexpr double STRAY = 4;           // times near: how far a run of straight corners may wander from its side

using Loop = std::vector<int>;  // a ring, by the indices of points

// Rounding leaves many different digits in the last place. One odd number among round ones was meant as it is.
double rounding_of(const std::vector<Rings>& polygons, double unit) {
    const double place = std::pow(10, std::floor(std::log10(MOST_ERROR * unit * std::sqrt(2))));
    std::bitset<100> endings;
    for (const Rings& polygon : polygons) {
        for (const Ring& ring : polygon) {
            for (const Vec corner : ring) {
                for (const double steps : {std::abs(corner.x) / place, std::abs(corner.y) / place}) {
                    if (!(std::abs(steps - std::round(steps)) < 1e-6)) return 0;
                    if (const auto ending = size_t(std::fmod(std::round(steps), 100)); ending % 10) endings.set(ending);
                }
            }
        }
    }
    return endings.count() > 2 ? place / std::sqrt(2) : 0;
}

void drop_repeats(Ring& ring) {
    const auto equal = [](Vec a, Vec b) { return a.x == b.x && a.y == b.y; };
    const auto placed = [](Vec corner) { return std::abs(corner.x) <= FARTHEST && std::abs(corner.y) <= FARTHEST; };
    ring.erase(std::unique(ring.begin(), ring.end(), equal), ring.end());
    if (ring.size() > 1 && equal(ring.front(), ring.back())) ring.pop_back();
    if (ring.size() < 3 || !std::all_of(ring.begin(), ring.end(), placed)) throw std::invalid_argument("not a ring");
}

class Welder {
public:
    explicit Welder(double near) : near_(near) {}

    // Each corner becomes the first point that is near it.
    Loop joined(const Ring& ring) {
        Loop loop;
        for (const Vec corner : ring) {
            size_t point = 0;
            while (point < points_.size() && !same(points_[point], corner, near_)) ++point;
            if (point == points_.size()) points_.push_back(corner);
            loop.push_back(int(point));
        }
        return loop;
    }

    // The loop with every point that lies on one of its sides. Those sides join the outline, or cancel.
    Ring add(const Loop& loop) {
        Ring noded;
        for (size_t i = 0; i < loop.size(); ++i) {
            const int first = loop[i], last = loop[(i + 1) % loop.size()];
            if (first == last) continue;
            const Side side = side_of(points_[first], points_[last]);
            stops_.clear();
            for (int point = 0; point < int(points_.size()); ++point) {
                const Vec local = unturned(points_[point] - side.a, side.along);
                if (std::abs(local.y) <= near_ && local.x > 0 && local.x < side.length && point != last)
                    stops_.emplace_back(local.x, point);
            }
            std::sort(stops_.begin(), stops_.end());
            stops_.emplace_back(side.length, last);
            int from = first;
            for (const auto& stop : stops_) {
                noded.push_back(points_[from]);
                const auto back = std::find(edges_.begin(), edges_.end(), std::pair(stop.second, from));
                if (back == edges_.end()) edges_.emplace_back(from, stop.second);
                else edges_.erase(back);
                from = stop.second;
            }
        }
        return noded;
    }

    // Nothing if the outline does not wind once round all that it encloses.
    std::vector<Rings> parts() {
        if (!is_simple(edges_)) return {};
        const std::vector<Loop> loops = simple_loops();
        std::vector<int> visits(points_.size());
        for (const auto& edge : edges_) ++visits[edge.first];
        std::vector<Loop> plain;
        Edges edges;
        for (const Loop& loop : loops) {
            const Loop& kept = plain.emplace_back(bends_of(loop, visits));
            for (size_t i = 0; i < kept.size(); ++i) edges.emplace_back(kept[i], kept[(i + 1) % kept.size()]);
        }
        return nested(edges.size() == edges_.size() || is_simple(edges) ? plain : loops);
    }

private:
    using Edges = std::vector<std::pair<int, int>>;

    bool is_simple(const Edges& edges) const {
        for (const auto& edge : edges) {
            const Vec start = points_[edge.first], way = points_[edge.second] - start;
            int turns = 0;  // round a point just to the right of its middle
            for (const auto& other : edges) {
                if (&other == &edge) continue;
                const auto seen = [&](int point) {
                    return Vec{cross(points_[point] - start, way), dot(points_[point] - start, way) / dot(way, way)};
                };
                const Vec a = seen(other.first), b = seen(other.second);
                const bool meets = other.first == edge.second || other.second == edge.first ||
                                   other.first == edge.first || other.second == edge.second;
                if (other == edge) return false;
                if (!meets && a.x * b.x < 0 && std::abs(a.y + (b.y - a.y) * a.x / (a.x - b.x) - 0.5) < 0.5)
                    return false;
                turns += winding(a, b, {0, 0.5});
            }
            if (turns != 0) return false;
        }
        return true;
    }

    // A cycle that comes back to a point, as where a hole meets the outside, is cut in two there.
    std::vector<Loop> simple_loops() const {
        Region region;
        region.points = points_;
        for (const auto& [from, to] : edges_)
            region.segments.push_back({from, to, bearing_of(points_[to] - points_[from]), 0});
        region.pair_corners();
        std::vector<Loop> loops;
        std::vector<bool> seen(edges_.size());
        for (size_t first = 0; first < edges_.size(); ++first) {
            Loop open{edges_[first].first};
            for (size_t s = first; !seen[s]; s = region.segments[s].next) {
                seen[s] = true;
                const auto again = std::find(open.begin(), open.end(), edges_[s].second);
                if (again != open.end()) loops.emplace_back(again, open.end()), open.erase(again, open.end());
                open.push_back(edges_[s].second);
            }
        }
        return loops;
    }

    // Without the corners where it runs straight on, unless something touches it there.
    Loop bends_of(const Loop& loop, const std::vector<int>& visits) const {
        Loop kept;
        for (size_t i = 0, n = loop.size(); i < n; ++i) {
            const Vec a = points_[loop[(i + n - 1) % n]], b = points_[loop[i]], c = points_[loop[(i + 1) % n]];
            if (visits[loop[i]] > 1 || std::abs(cross(b - a, c - a)) > near_ * norm(c - a)) kept.push_back(loop[i]);
        }
        if (kept.size() == loop.size() || kept.size() < 3) return loop;
        // A gentle curve is straight at every corner; it keeps them all.
        const double lost = std::abs(signed_area(ring_of(kept)) - signed_area(ring_of(loop)));
        return lost < near_ * near_ / TOLERANCE && follows(loop, kept) ? kept : loop;
    }

    // Two corners a hair apart are each straight beside the other, and what two such pairs cut off may cancel.
    bool follows(const Loop& loop, const Loop& kept) const {
        size_t next = 0;
        for (const int point : loop) {
            if (point == kept[next]) {
                next = (next + 1) % kept.size();
                continue;
            }
            const Vec a = points_[kept[(next + kept.size() - 1) % kept.size()]], c = points_[kept[next]];
            if (std::abs(cross(points_[point] - a, c - a)) > STRAY * near_ * norm(c - a)) return false;
        }
        return true;
    }

    Ring ring_of(const Loop& loop) const {
        Ring ring(loop.size());
        for (size_t i = 0; i < loop.size(); ++i) ring[i] = points_[loop[i]];
        return ring;
    }

    std::vector<Rings> nested(const std::vector<Loop>& loops) const {
        std::vector<Rings> parts;
        Rings holes;
        for (const Loop& loop : loops) {
            Ring ring = ring_of(loop);
            (signed_area(ring) > 0 ? parts.emplace_back() : holes).push_back(std::move(ring));
        }
        for (Ring& hole : holes) {
            Rings* owner = nullptr;
            for (Rings& part : parts)
                if (encloses(part[0], (hole[0] + hole[1]) * 0.5) &&
                    (!owner || signed_area(part[0]) < signed_area(owner->front())))
                    owner = &part;
            if (!owner) return {};
            owner->push_back(std::move(hole));
        }
        return parts;
    }

    double near_;
    Ring points_;
    Edges edges_;
    std::vector<std::pair<double, int>> stops_;
};

}  // namespace

Welded weld(std::vector<Rings> polygons) {
    double area = 0;
    Box box;
    for (Rings& polygon : polygons) {
        for (Ring& ring : polygon) {
            drop_repeats(ring);
            if ((signed_area(ring) < 0) == (&ring == polygon.data())) std::reverse(ring.begin() + 1, ring.end());
            area += signed_area(ring);
            for (const Vec corner : ring) box.include(corner);
        }
    }
    const double reach = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
    if (!(area > 1e-12 * reach * reach)) return {polygons};
    const double unit = std::sqrt(area / SET_AREA), near = TOLERANCE * unit, error = rounding_of(polygons, unit);

    size_t corners = 0;
    for (Rings& polygon : polygons) {
        for (Ring& ring : polygon) {
            if (ring.size() > CROWD) ring = simplified(ring, near / 10, MOST_WELDED);
            corners += ring.size();
        }
    }
    if (corners > MOST_WELDED) return {polygons, false, near, error};

    Welder welder(near);
    std::vector<Loop> loops;
    for (const Rings& polygon : polygons)
        for (const Ring& ring : polygon) loops.push_back(welder.joined(ring));
    auto loop = loops.begin();
    for (Rings& polygon : polygons)
        for (Ring& ring : polygon) ring = welder.add(*loop++);
    std::vector<Rings> parts = welder.parts();
    const bool done = !parts.empty();
    return {std::move(done ? parts : polygons), done, near, error};
}

}  // namespace tansmith
