#include "core/geometry.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace tansmith {

double signed_area(const Ring& ring) {
    double twice = 0;
    for (size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

double signed_area(const Rings& rings) {
    double area = 0;
    for (const Ring& ring : rings) area += signed_area(ring);
    return area;
}

double distance_to_side(Vec point, Vec a, Vec b) {
    const double square = dot(b - a, b - a);
    const double t = square > 0 ? std::clamp(dot(point - a, b - a) / square, 0.0, 1.0) : 0;
    return norm(point - a - (b - a) * t);
}

Vec middle_of(const Ring& ring) {
    Vec sum{0, 0};
    for (const Vec corner : ring) sum = sum + corner;
    return sum * (1.0 / double(ring.size()));
}

Ring wound_positively(Ring ring) {
    if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
    return ring;
}

Sides sides_of(const Rings& rings) {
    Sides sides;
    for (const Ring& ring : rings)
        for (size_t i = 0; i < ring.size(); ++i) sides.push_back(side_of(ring[i], ring[(i + 1) % ring.size()]));
    return sides;
}

bool encloses(const Ring& ring, Vec point) {
    int turns = 0;
    for (size_t i = 0; i < ring.size(); ++i) turns += winding(ring[i], ring[(i + 1) % ring.size()], point);
    return turns != 0;
}

bool coincide(const Ring& one, const Ring& other, double near) {
    const size_t n = one.size();
    for (size_t first = 0; first < n && other.size() == n; ++first) {
        for (const size_t step : {size_t(1), n - 1}) {
            size_t i = 0;
            while (i < n && same(one[i], other[(first + i * step) % n], near)) ++i;
            if (i == n) return true;
        }
    }
    return false;
}

std::pair<Motion, double> best_motion(const Ring& points, const Ring& goals, bool mirror) {
    Motion motion{middle_of(points), {1, 0}, {0, 0}, mirror};
    const Vec to = middle_of(goals);
    Vec turn{0, 0};
    for (size_t i = 0; i < points.size(); ++i) turn = turn + unturned(goals[i] - to, motion(points[i]));
    if (norm(turn) > 0) motion.turn = direction(turn);
    motion.to = to;
    double miss = 0;
    for (size_t i = 0; i < points.size(); ++i) miss = std::max(miss, norm(motion(points[i]) - goals[i]));
    return {motion, miss};
}

// Douglas and Peucker's method, which unlike a test of each corner does not flatten a gentle curve.
Ring simplified(const Ring& ring, double near, size_t most) {
    const size_t n = ring.size();
    if (n < 3) return {};
    Ring kept;
    kept.reserve(std::min(n, most));
    std::vector<std::pair<size_t, size_t>> spans{{0, n}};
    while (!spans.empty()) {
        if (most != size_t(-1) && kept.size() + spans.size() > 2 * most + 2) return ring;
        const auto [first, last] = spans.back();
        spans.pop_back();
        size_t worst = first;
        double farthest = near;
        for (size_t i = first + 1; i < last; ++i) {
            const double distance = distance_to_side(ring[i], ring[first], ring[last % n]);
            if (distance > farthest) farthest = distance, worst = i;
        }
        if (worst == first) {
            kept.push_back(ring[first]);
        } else {
            spans.emplace_back(worst, last);
            spans.emplace_back(first, worst);
        }
    }
    // The starting corner, and one on a side parallel to a chord, may still be straight.
    for (size_t i = 0; i < kept.size() && kept.size() > 2;) {
        const size_t m = kept.size();
        if (distance_to_side(kept[i], kept[(i + m - 1) % m], kept[(i + 1) % m]) <= near) kept.erase(kept.begin() + i);
        else ++i;
    }
    return kept.size() > 2 ? kept : Ring{};
}

Frame::Frame(const Rings& rings) : origin{0, 0}, unit(std::sqrt(signed_area(rings) / SET_AREA)) {
    if (!(unit > 0) || !std::isfinite(unit) || rings[0].empty())
        throw std::invalid_argument("the rings enclose no area");
    origin = rings[0][0];
}

Ring Frame::to_units(Ring ring) const {
    for (Vec& corner : ring) corner = to_units(corner);
    return ring;
}

Ring Frame::from_units(Ring ring) const {
    for (Vec& corner : ring) corner = from_units(corner);
    return ring;
}

}  // namespace tansmith
