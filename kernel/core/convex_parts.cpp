#include "core/convex_parts.hpp"

#include <algorithm>
#include <numeric>

namespace tansmith {
namespace {

using Part = std::vector<int>;
constexpr double FLAT = 1e-10;

double bend(Vec a, Vec b, Vec c) { return cross(b - a, c - a); }

Part corner_of(const Part& part, size_t i) {
    return {part[(i + part.size() - 1) % part.size()], part[i], part[(i + 1) % part.size()]};
}

bool is_convex(const Ring& ring, const Part& part) {
    for (size_t i = 0; i < part.size(); ++i) {
        const Part corner = corner_of(part, i);
        if (bend(ring[corner[0]], ring[corner[1]], ring[corner[2]]) < -FLAT) return false;
    }
    return true;
}

bool is_ear(const Ring& ring, const Part& rest, const Part& corner) {
    const Vec a = ring[corner[0]], b = ring[corner[1]], c = ring[corner[2]];
    return bend(a, b, c) > FLAT && std::none_of(rest.begin(), rest.end(), [&](int i) {
               const Vec p = ring[i];
               return std::count(corner.begin(), corner.end(), i) == 0 &&
                      std::min({bend(a, b, p), bend(b, c, p), bend(c, a, p)}) >= -FLAT;
           });
}

// The part with the side from a to b, turned to start at b and so to end at a.
std::vector<Part>::iterator opened_at(std::vector<Part>& parts, int a, int b) {
    return std::find_if(parts.begin(), parts.end(), [&](Part& part) {
        const auto at = std::find(part.begin(), part.end(), b);
        if (at != part.end()) std::rotate(part.begin(), at, part.end());
        return part.front() == b && part.back() == a;
    });
}

}  // namespace

ConvexParts convex_parts(const Ring& ring) {
    ConvexParts found;
    std::vector<std::pair<int, int>> cuts;
    Part rest(ring.size());
    std::iota(rest.begin(), rest.end(), 0);
    for (size_t i = 0; i < rest.size() && !is_convex(ring, rest); ++i) {
        const Part corner = corner_of(rest, i);
        if (!is_ear(ring, rest, corner)) continue;
        found.parts.push_back(corner);
        cuts.emplace_back(corner[0], corner[2]);
        rest.erase(rest.begin() + i);
        i = size_t(-1);
    }
    found.parts.push_back(rest);

    for (const auto& [a, b] : cuts) {
        const auto one = opened_at(found.parts, a, b);
        Part joined = *one;
        const auto other = opened_at(found.parts, b, a);
        joined.insert(joined.end(), other->begin() + 1, other->end() - 1);
        if (is_convex(ring, joined)) {
            *one = joined;
            found.parts.erase(other);
        } else {
            found.cuts.emplace_back(a, b);
        }
    }
    return found;
}

}  // namespace tansmith
