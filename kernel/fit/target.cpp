#include "fit/target.hpp"

#include <algorithm>
#include <utility>

namespace tansmith::fit {
namespace {

constexpr double FINEST = 5e-4, SAMPLE_LENGTH = 0.15;
constexpr double LONGEST_OUTLINE = 300;  // ten times the sides of the tangram's pieces
constexpr size_t MOST_CORNERS = 2000;
constexpr double BLUR = 1.5;  // pixels from a traced corner that are rounded, and tell nothing of the side

size_t farthest_from(const Ring& ring, Vec point) {
    const auto nearer = [&](Vec a, Vec b) { return dot(a - point, a - point) < dot(b - point, b - point); };
    return std::max_element(ring.begin(), ring.end(), nearer) - ring.begin();
}

// Douglas and Peucker's method. Indices count on past the ring's end, and the last is the first again.
std::vector<size_t> bends_of(const Ring& ring, double slack) {
    const size_t n = ring.size(), start = farthest_from(ring, ring[0]);
    const auto worst_between = [&](size_t first, size_t last) {
        std::pair<double, size_t> worst{slack, first};
        for (size_t i = first + 1; i < last; ++i)
            worst = std::max(worst, {distance_to_side(ring[i % n], ring[first % n], ring[last % n]), i});
        return worst.second;
    };
    std::vector<size_t> bends{start}, ends{start + n};
    while (!ends.empty()) {
        if (const size_t worst = worst_between(bends.back(), ends.back()); worst != bends.back()) {
            ends.push_back(worst);
            continue;
        }
        // A chord parallel to a side cuts it anywhere; this joins the halves again.
        const size_t m = bends.size();
        if (m > 1 && worst_between(bends[m - 2], ends.back()) == bends[m - 2]) bends.pop_back();
        bends.push_back(ends.back());
        ends.pop_back();
    }
    return bends;
}

// The mean offset of a run from the line (start, along), between two distances along that line.
double mean_offset(const Ring& points, Vec start, Vec along, double from, double to) {
    double sum = 0, weight = 0;
    for (size_t i = 1; i < points.size(); ++i) {
        const Vec a = unturned(points[i - 1] - start, along), b = unturned(points[i] - start, along);
        const double low = std::max(from, a.x), high = std::min(to, b.x);
        if (high <= low) continue;
        sum += (high - low) * (a.y + (b.y - a.y) * ((low + high) / 2 - a.x) / (b.x - a.x));
        weight += high - low;
    }
    return weight > 0 ? sum / weight : 0;
}

// The line goes through the means of the run's two halves, leaving out the ends, where corners are cut.
Run run_through(Ring points) {
    const Vec start = points.front(), along = direction(points.back() - start);
    const double length = norm(points.back() - start);
    const double near = mean_offset(points, start, along, 0.1 * length, 0.5 * length);
    const double far = mean_offset(points, start, along, 0.5 * length, 0.9 * length);
    const double slope = (far - near) / (0.4 * length);
    return {std::move(points), start + left_of(along) * (near - 0.3 * length * slope),
            turned(direction({1, slope}), along), length};
}

Ring thinned(const Ring& ring, double slack) {
    const std::vector<size_t> bends = bends_of(ring, slack);
    Ring kept;
    for (size_t i = 1; i < bends.size(); ++i) kept.push_back(ring[bends[i] % ring.size()]);
    return kept;
}

Vec centre_of(const std::vector<Ring>& rings) {
    const Vec origin = rings[0][0];
    Vec moment{0, 0};
    for (const Ring& ring : rings) {
        for (size_t i = 0; i < ring.size(); ++i) {
            const Vec a = ring[i] - origin, b = ring[(i + 1) % ring.size()] - origin;
            moment = moment + (a + b) * (cross(a, b) / 6);
        }
    }
    return origin + moment * (1 / signed_area(rings));
}

}  // namespace

std::vector<Run> runs_of(const Ring& ring, double slack) {
    const std::vector<size_t> bends = bends_of(ring, slack);
    std::vector<Run> runs;
    for (size_t b = 1; b < bends.size(); ++b) {
        Ring points;
        for (size_t i = bends[b - 1]; i <= bends[b]; ++i) points.push_back(ring[i % ring.size()]);
        if (!same(points.front(), points.back())) runs.push_back(run_through(std::move(points)));
    }
    return runs;
}

Target::Target(const std::vector<Ring>& given, double given_pixel) {
    const Frame frame(given);
    std::vector<Ring> whole;
    whole.reserve(given.size());
    for (const Ring& ring : given) whole.push_back(frame.to_units(ring));
    const Vec centre = centre_of(whole);
    whole = Projection::similarity({1, 0}, centre * -1)(std::move(whole));
    to_units = Projection::similarity({1 / frame.unit, 0}, frame.from_units(centre) * (-1 / frame.unit));
    pixel = given_pixel / frame.unit;

    size_t corners = MOST_CORNERS + 1;
    for (double slack = std::max(FINEST, pixel / 20); corners > MOST_CORNERS; slack *= 2) {
        rings.clear();
        corners = 0;
        for (const Ring& ring : whole)
            if (Ring kept = thinned(ring, slack); kept.size() > 2)
                corners += rings.emplace_back(std::move(kept)).size();
    }

    for (const Ring& ring : rings) {
        const std::vector<Run> runs = runs_of(ring, std::clamp(pixel, 0.004, 0.03));
        for (size_t r = 0; r < runs.size(); ++r) {
            const Run &run = runs[r], &next = runs[(r + 1) % runs.size()];
            if (const double sine = cross(run.along, next.along); sine > 0.5 && std::min(run.length, next.length) > 0.3)
                tips.push_back(run.start + run.along * (cross(next.start - run.start, next.along) / sine));
            perimeter += run.length;
            if (perimeter > LONGEST_OUTLINE) {
                samples.clear();
                return;
            }
            const double trim = std::min(BLUR * pixel, run.length / 3), length = run.length - 2 * trim;
            const int count = 1 + int(length / SAMPLE_LENGTH);
            const double step = length / count;
            for (int i = 0; i < count; ++i) {
                const double from = trim + i * step;
                const double offset = mean_offset(run.points, run.start, run.along, from, from + step);
                samples.push_back({run.start + turned({from + step / 2, offset}, run.along), run.along, step});
            }
        }
    }
}

double fit_of(const Placements& pieces, const std::vector<Ring>& rings) {
    double common = 0;
    for (const Placement& piece : pieces) common += area_within(piece, rings);
    return common / (SET_AREA + signed_area(rings) - common);
}

}  // namespace tansmith::fit
