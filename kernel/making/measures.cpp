#include "making/measures.hpp"

#include <algorithm>

#include "core/identity.hpp"

namespace tansmith::making {
namespace {

bool wants(Wanted wanted, std::initializer_list<Measure> any) {
    return std::any_of(any.begin(), any.end(), [&](Measure measure) { return wanted >> measure & 1; });
}

// Andrew's monotone chain.
double hull_area(const Region& region) {
    Ring points, hull;
    points.reserve(region.segments.size()), hull.reserve(region.segments.size() + 1);
    for (const Segment& segment : region.segments) points.push_back(region.start(segment));
    std::sort(points.begin(), points.end(), [](Vec a, Vec b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    for (int half = 0; half < 2; ++half) {
        const size_t floor = hull.size() + 1;
        for (const Vec point : points) {
            while (hull.size() > floor && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return signed_area(hull);
}

// A side as the roof of the strip below it. A region is the sum of its strips, each with its sign.
struct Roof {
    double left, right, height, slope, sign;
};

std::vector<Roof> roofs(const Sides& sides, const Motion& motion) {
    std::vector<Roof> found;
    found.reserve(sides.size());
    for (const Side& side : sides) {
        Vec a = motion(side.a), b = motion(side.b);
        const double sign = (a.x > b.x) != motion.mirror ? 1 : -1;
        if (a.x > b.x) std::swap(a, b);
        if (b.x - a.x > 1e-9) found.push_back({a.x, b.x, a.y, (b.y - a.y) / (b.x - a.x), sign});
    }
    return found;
}

// So the area that two regions share is a sum over pairs of strips, with no special cases where they touch.
double shared_area(const std::vector<Roof>& one, const std::vector<Roof>& other) {
    double area = 0;
    for (const Roof& a : one) {
        for (const Roof& b : other) {
            const double left = std::max(a.left, b.left), width = std::min(a.right, b.right) - left;
            if (width <= 0) continue;
            // The lower roof is the mean of the two less half their distance, and the means cancel in the sum.
            const double first = a.height + a.slope * (left - a.left) - b.height - b.slope * (left - b.left);
            const double last = first + (a.slope - b.slope) * width, both = std::abs(first) + std::abs(last);
            area -= a.sign * b.sign * width * (first * last >= 0 ? both : (first * first + last * last) / both) / 4;
        }
    }
    return area;
}

// A mirror axis must be an axis of inertia, and a turn must be about the centroid.
void measure_near_symmetry(const Region& region, Wanted wanted, Measures& measures) {
    const Sides sides = region.sides();
    const Vec centre = centroid_of(sides);
    Vec stretch{0, 0};
    for (const Side& side : sides) {
        const Vec a = side.a - centre, b = side.b - centre;
        stretch = stretch + (turned(a, a) + turned(a, b) + turned(b, b)) * cross(a, b);
    }
    const Vec doubled = norm(stretch) > 1e-3 ? direction(stretch) : Vec{1, 0};  // twice the axis's angle
    const auto own = roofs(sides, {centre, {1, 0}, centre, false});
    const auto share = [&](Vec turn, bool mirror) {
        return std::clamp(shared_area(own, roofs(sides, {centre, turn, centre, mirror})) / SET_AREA, 0.0, 1.0);
    };
    if (wants(wanted, {TURN_SHARE})) measures[TURN_SHARE] = share({-1, 0}, false);
    if (wants(wanted, {MIRROR_SHARE}))
        measures[MIRROR_SHARE] = measures[MIRRORS] ? 1 : std::max(share(doubled, true), share(doubled * -1, true));
}

// Holes are the bounded parts of the outside, so a gap that is closed off only by touching points is one.
void measure_holes(Region outside, Measures& measures) {
    std::vector<int> leaving(outside.points.size());
    for (Segment& segment : outside.segments) {
        measures[TOUCHES] += ++leaving[segment.from] == 2;
        std::swap(segment.from, segment.to);
        segment.bearing.along = segment.bearing.along * -1;
        segment.bearing.heading += PI;
    }
    outside.link();
    const std::vector<Ring> rings = outside.rings();
    for (const Ring& ring : rings) {
        const double area = signed_area(ring);
        const auto surrounds = [&](const Ring& hole) { return signed_area(hole) > -area && encloses(hole, ring[0]); };
        measures[HOLES] += area > 0;
        if (area > 0 || std::any_of(rings.begin(), rings.end(), surrounds)) measures[HOLE_AREA] += area;
    }
}

}  // namespace

Measures measure(Region& outline, Wanted wanted) {
    Measures measures{};
    if (wants(wanted, {HOLES, HOLE_AREA, TOUCHES})) measure_holes(outline, measures);
    outline.link();
    Box box;
    measures[CORNERS] = double(outline.segments.size());
    measures[SHORTEST_SIDE] = INFINITY;
    for (const Segment& segment : outline.segments) {
        box.include(outline.start(segment));
        measures[PERIMETER] += segment.length;
        measures[LONGEST_SIDE] = std::max(measures[LONGEST_SIDE], segment.length);
        measures[SHORTEST_SIDE] = std::min(measures[SHORTEST_SIDE], segment.length);
    }
    measures[WIDTH] = box.high.x - box.low.x;
    measures[HEIGHT] = box.high.y - box.low.y;
    if (wants(wanted, {HULL_SHARE})) measures[HULL_SHARE] = std::min(1.0, SET_AREA / hull_area(outline));
    if (wants(wanted, {MIRRORS, TURNS, MIRROR_SHARE}))
        for (const Motion& motion : symmetries(outline.sides())) ++measures[motion.mirror ? MIRRORS : TURNS];
    if (wants(wanted, {MIRROR_SHARE, TURN_SHARE})) measure_near_symmetry(outline, wanted, measures);
    if (wants(wanted, {PARTS}))
        for (const Ring& ring : outline.rings()) measures[PARTS] += signed_area(ring) > 0;
    return measures;
}

Vec centroid_of(const Sides& sides) {
    Vec centre{0, 0};
    for (const Side& side : sides) centre = centre + (side.a + side.b) * (cross(side.a, side.b) / 6 / SET_AREA);
    return centre;
}

double shared_area(const Sides& one, const Sides& other, const Motion& motion) {
    return shared_area(roofs(one, {}), roofs(other, motion));
}

double mirror_share(const std::vector<Ring>& rings) {
    Region thinned;  // a picture may have any number of corners, and is not noded, which this does not need
    size_t corners = 0;
    for (const Ring& ring : rings) corners += ring.size();
    for (const Ring& ring : rings) {
        const int first = int(thinned.points.size());
        for (size_t i = 0; i < ring.size(); i += corners / 1000 + 1) thinned.points.push_back(ring[i]);
        for (int i = first, end = int(thinned.points.size()); i < end; ++i)
            thinned.segments.push_back({i, i + 1 < end ? i + 1 : first, {}, 0});
    }
    Measures measures{};
    measure_near_symmetry(thinned, 1u << MIRROR_SHARE, measures);
    return measures[MIRROR_SHARE];
}

void measure_seams(const std::vector<Ring>& pieces, Measures& measures) {
    for (size_t a = 0; a < pieces.size(); ++a) {
        for (size_t b = 0; b < a; ++b) {
            const Ring &one = pieces[a], &other = pieces[b];
            for (size_t i = 0, n = one.size(), m = other.size(); i < n; ++i) {
                for (size_t j = 0; j < m; ++j) {
                    if (!same(one[i], other[j])) continue;
                    const Vec next = one[(i + 1) % n];
                    ++measures[MATCHED_CORNERS];
                    measures[MATCHED_SIDES] += same(next, other[(j + 1) % m]) || same(next, other[(j + m - 1) % m]);
                }
            }
        }
    }
}

Wanted Filter::wanted() const {
    Wanted wanted = symmetric ? 1u << MIRROR_SHARE | 1u << TURN_SHARE | 1u << TURNS : 0;
    for (const Limit& limit : limits) {
        wanted |= 1u << limit.measure;
        if (limit.measure == MIRRORS && limit.least > 0) wanted |= 1u << MIRROR_SHARE;
        if (limit.measure == TURNS && limit.least > 1) wanted |= 1u << TURN_SHARE;
    }
    return wanted;
}

double Filter::shortfall(const Measures& measures) const {
    // About how far one move of a piece changes each measure.
    static constexpr Measures STEP{2, 1.5, 0.6, 0.3, 0.05, 0.6, 0.6, 1, 1, 0.06, 0.06, 1, 1, 0.4, 1, 1, 2};
    const double unmirrored = (1 - measures[MIRROR_SHARE]) / STEP[MIRROR_SHARE];
    const double unturned = (1 - measures[TURN_SHARE]) / STEP[TURN_SHARE];
    double sum = 0;
    if (symmetric && measures[MIRRORS] + measures[TURNS] < 2) sum += 1 + std::min(unmirrored, unturned);
    for (const Limit& limit : limits) {
        const double value = measures[limit.measure], miss = std::max(limit.least - value, value - limit.most);
        if (miss <= 0) continue;
        sum += miss / STEP[limit.measure];
        // A figure is symmetric or it is not, so the way there is shown by how nearly it is.
        if (limit.measure == MIRRORS && value < limit.least) sum += unmirrored;
        if (limit.measure == TURNS && value < limit.least) sum += unturned;
    }
    return sum;
}

}  // namespace tansmith::making
