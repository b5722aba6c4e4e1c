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

double signed_area(const std::vector<Ring>& rings) {
    double area = 0;
    for (const Ring& ring : rings) area += signed_area(ring);
    return area;
}

double distance_to_side(Vec point, Vec a, Vec b) {
    const double square = dot(b - a, b - a);
    const double t = square > 0 ? std::clamp(dot(point - a, b - a) / square, 0.0, 1.0) : 0;
    return norm(point - a - (b - a) * t);
}

// Douglas and Peucker's method, which unlike a test of each corner does not flatten a gentle curve.
Ring simplified(const Ring& ring, size_t most) {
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
        double farthest = TOLERANCE;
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
        if (distance_to_side(kept[i], kept[(i + m - 1) % m], kept[(i + 1) % m]) <= TOLERANCE)
            kept.erase(kept.begin() + i);
        else
            ++i;
    }
    return kept.size() > 2 ? kept : Ring{};
}

Frame::Frame(const std::vector<Ring>& rings) : origin{0, 0}, unit(std::sqrt(signed_area(rings) / SET_AREA)) {
    if (!(unit > 0) || !std::isfinite(unit) || rings[0].empty())
        throw std::invalid_argument("the rings enclose no area");
    origin = rings[0][0];
}

Ring Frame::to_units(Ring ring) const {
    for (Vec& corner : ring) corner = to_units(corner);
    return ring;
}

}  // namespace tansmith
