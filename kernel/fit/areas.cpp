#include "fit/areas.hpp"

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

double area_within(const Placement& piece, const Ring& ring) {
    thread_local Ring scratch[2];
    Ring* const kept = scratch;
    double area = 0;
    for (const auto& part : piece.pose->parts) {
        const Ring* rest = &ring;
        for (size_t i = 0; i < part.size(); ++i) {
            keep_left(*rest, piece.edge(part[i]), kept[i % 2]);
            rest = &kept[i % 2];
        }
        area += signed_area(*rest);
    }
    return area;
}

double area_within(const Placement& piece, const Rings& rings) {
    double area = 0;
    for (const Ring& ring : rings) area += area_within(piece, ring);
    return area;
}

bool alike(const Placements& one, const Placements& other, double near) {
    const auto twins = [&](const Placement& a, const Placement& b) {
        return a.pose->kind == b.pose->kind && same(a.centre, b.centre, near) && coincide(a.corners, b.corners, near);
    };
    return std::all_of(one.begin(), one.end(), [&](const Placement& a) {
        return std::any_of(other.begin(), other.end(), [&](const Placement& b) { return twins(a, b); });
    });
}

}  // namespace tansmith::fit
