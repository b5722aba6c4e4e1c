#include "fit/laid.hpp"

#include <algorithm>

namespace tansmith::fit {
namespace {

// Sutherland and Hodgman's step. A ring that is not convex gains sides of no area, which do no harm.
void keep_left(const Ring& ring, const Pose::Edge& edge, Ring& kept) {
    kept.clear();
    if (ring.empty()) return;
    Vec a = ring.back();
    double from = cross(edge.along, a - edge.start);
    for (const Vec b : ring) {
        const double to = cross(edge.along, b - edge.start);
        if ((from > 0) != (to > 0)) kept.push_back(a + (b - a) * (from / (from - to)));
        if (to > 0) kept.push_back(b);
        a = b, from = to;
    }
}

}  // namespace

Laid::Laid(const Pose& pose, Vec origin, Vec along)
    : pose(&pose), origin(origin), along(along), corners(pose.corners.size()) {
    lay();
}

void Laid::lay() {
    centre = {0, 0};
    box = {};
    for (size_t i = 0; i < corners.size(); ++i) {
        corners[i] = at(pose->corners[i]);
        centre = centre + corners[i] * (1.0 / corners.size());
        box.include(corners[i]);
    }
}

double Laid::perimeter() const {
    double sum = 0;
    for (size_t i = 0; i < corners.size(); ++i) sum += length(i);
    return sum;
}

void Laid::move(Vec shift, double turn) {
    const Vec by = direction({1 - turn * turn / 4, turn});  // no sine, so every platform agrees
    origin = centre + shift + turned(origin - centre, by);
    along = direction(turned(along, by));
    lay();
}

double Laid::area_within(const Ring& ring) const {
    thread_local Ring scratch[2];
    Ring* const kept = scratch;
    double area = 0;
    for (const auto& part : pose->parts) {
        const Ring* rest = &ring;
        for (size_t i = 0; i < part.size(); ++i) {
            keep_left(*rest, edge(part[i]), kept[i % 2]);
            rest = &kept[i % 2];
        }
        area += signed_area(*rest);
    }
    return area;
}

double Laid::area_within(const std::vector<Ring>& rings) const {
    double area = 0;
    for (const Ring& ring : rings) area += area_within(ring);
    return area;
}

bool alike(const Pieces& one, const Pieces& other, double near) {
    const auto twins = [&](const Laid& a, const Laid& b) {
        if (a.pose->kind != b.pose->kind || !same(a.centre, b.centre, near)) return false;
        return std::all_of(a.corners.begin(), a.corners.end(), [&](Vec p) {
            return std::any_of(b.corners.begin(), b.corners.end(), [&](Vec q) { return same(p, q, near); });
        });
    };
    return std::all_of(one.begin(), one.end(), [&](const Laid& a) {
        return std::any_of(other.begin(), other.end(), [&](const Laid& b) { return twins(a, b); });
    });
}

}  // namespace tansmith::fit
