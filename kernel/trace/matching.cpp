#include "trace/matching.hpp"

namespace tansmith::trace {

std::pair<Ring, double> reduced(Ring ring, size_t count) {
    double changed = 0;
    while (ring.size() > std::max<size_t>(count, 3)) {
        const size_t n = ring.size();
        double least = INFINITY;
        size_t place = 0;
        Vec kept{0, 0};
        for (size_t k = 0; k < n; ++k) {
            const Vec a = ring[(k + n - 3) % n], b = ring[(k + n - 2) % n], c = ring[(k + n - 1) % n], d = ring[k];
            const auto offer = [&](Vec corner, double twice) {
                if (std::abs(twice) / 2 < least) least = std::abs(twice) / 2, place = k, kept = corner;
            };
            offer(b, cross(c - b, d - c));
            const double sine = cross(b - a, d - c), beyond = sine == 0 ? 0 : cross(c - b, d - c) / sine;
            if (const Vec tip = b + (b - a) * beyond; beyond > 0) offer(tip, cross(tip - b, c - b));
        }
        Ring fewer{kept};
        for (size_t k = 0; k + 2 < n; ++k) fewer.push_back(ring[(place + k) % n]);
        ring = std::move(fewer), changed += least;
    }
    return {std::move(ring), changed};
}

std::pair<double, Ring> laid_on(const Ring& piece, const Ring& ring, bool flips) {
    const size_t n = piece.size();
    const Vec middle = middle_of(ring);
    double spread = 0;
    for (const Vec corner : piece) spread += dot(corner, corner);
    std::pair<double, Ring> best{INFINITY, {}};
    for (int face = 0; face <= int(flips); ++face) {
        const auto own = [&](size_t i) { return Vec{piece[i].x, face ? -piece[i].y : piece[i].y}; };
        for (size_t k = 0; k < n; ++k) {
            const auto goal = [&](size_t i) { return ring[face ? n - 1 - (i + k) % n : (i + k) % n] - middle; };
            Vec turn{0, 0};
            for (size_t i = 0; i < n; ++i) turn = turn + unturned(goal(i), own(i)) * (1 / spread);
            double miss = 0;
            for (size_t i = 0; i < n; ++i) miss += norm(goal(i) - turned(own(i), turn)) / double(n);
            if (!(miss < best.first && norm(turn) > 0)) continue;
            best = {miss, Ring(n)};
            for (size_t i = 0; i < n; ++i) best.second[i] = turned(own(i), direction(turn));
        }
    }
    return best;
}

}  // namespace tansmith::trace
