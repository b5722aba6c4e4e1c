#include "core/region.hpp"

#include <algorithm>

namespace tansmith {
namespace {

constexpr int GONE = -1;

// Scratch space: the generator links a region for every figure, and must not allocate there.
thread_local std::vector<int> scratch;

}  // namespace

void Region::add(const Ring& ring) {
    const size_t n = ring.size(), old = segments.size();
    if (n < 3) return;
    const int first = point_at(ring[0], old);
    int from = first;
    for (size_t i = 0; i < n; ++i) {
        const size_t j = i + 1 < n ? i + 1 : 0;
        const int to = j ? point_at(ring[j], old) : first;
        if (from != to) {
            const Bearing bearing = bearing_of(ring[j] - ring[i]);
            segments.push_back({from, to, bearing, dot(points[to] - points[from], bearing.along)});
        }
        from = to;
    }

    // First the new sides, and then the old ones at every end that the new ones now have.
    for (size_t s = old; s < segments.size(); ++s) cut_at_starts(s, 0, old);
    const size_t sides = segments.size();
    for (size_t s = 0; s < old; ++s) cut_at_starts(s, old, sides);
    for (size_t s = sides; s < segments.size(); ++s) cut_at_starts(s, old, sides);

    for (size_t s = old; old && s < sides; ++s) {
        Segment& side = segments[s];
        for (Segment& other : segments) {
            if (((other.from ^ side.to) | (other.to ^ side.from)) == 0) {
                side.from = other.from = side.to = other.to = GONE;
                break;
            }
        }
    }
    const auto gone = [](const Segment& segment) { return segment.from == GONE; };
    segments.erase(std::remove_if(segments.begin(), segments.end(), gone), segments.end());
}

int Region::point_at(Vec place, size_t old_segments) {
    for (size_t s = 0; s < old_segments; ++s)
        if (same(start(segments[s]), place)) return segments[s].from;
    points.push_back(place);
    return int(points.size()) - 1;
}

// Each far part goes on the end of the list, and may need cutting again.
void Region::cut_at_starts(size_t segment, size_t first, size_t last) {
    const Vec origin = start(segments[segment]), along = segments[segment].bearing.along;
    double reach = segments[segment].length - TOLERANCE / 2;
    for (size_t other = first; other < last; ++other) {
        const int point = segments[other].from;
        const Vec local = unturned(points[point] - origin, along);
        // One branch that is seldom taken costs far less than three that are hard to foresee.
        if (std::max({std::abs(local.y) - TOLERANCE, TOLERANCE / 2 - local.x, local.x - reach}) > 0) continue;
        Segment& near = segments[segment];
        if (point == near.to) continue;
        const double length = local.x;
        reach = length - TOLERANCE / 2;
        const Segment far{point, near.to, near.bearing, near.length - length};
        near.to = point;
        near.length = length;
        segments.push_back(far);
    }
}

void Region::link() {
    pair_corners();
    merge_straight_runs();
}

// Where several segments arrive at one point, each leaving one takes the first that it meets turning left.
void Region::pair_corners() {
    const int n = int(segments.size());
    scratch.assign(points.size() + n, -1);
    int* arriving = scratch.data();
    int* also = arriving + points.size();
    for (int s = 0; s < n; ++s) {
        also[s] = arriving[segments[s].to];
        arriving[segments[s].to] = s;
        segments[s].next = -1;
    }
    for (int s = 0; s < n; ++s) {
        Segment& out = segments[s];
        out.angle = INFINITY;
        for (int in = arriving[out.from]; in >= 0; in = also[in]) {
            const double angle = wrapped(segments[in].bearing.heading + PI - out.bearing.heading);
            if (segments[in].next < 0 && angle < out.angle) out.angle = angle, out.previous = in;
        }
        segments[out.previous].next = s;
    }
}

void Region::merge_straight_runs() {
    for (int s = int(segments.size()) - 1; s >= 0; --s) {
        const Segment out = segments[s];
        if (std::abs(out.angle - PI) > 1) continue;
        Segment& in = segments[out.previous];
        const Vec chord = end(out) - start(in);
        const double length = in.length + out.length;
        if (std::abs(cross(chord, start(out) - start(in))) > TOLERANCE * length || in.from == out.to) continue;
        if (out.bearing.basis > in.bearing.basis) in.bearing = out.bearing;
        in.to = out.to;
        in.length = length;
        in.next = out.next;
        segments[out.next].previous = out.previous;

        const int last = int(segments.size()) - 1;
        if (s != last) {
            segments[s] = segments[last];
            segments[segments[s].previous].next = s;
            segments[segments[s].next].previous = s;
        }
        segments.pop_back();
    }
}

Rings Region::rings() const {
    Rings rings;
    std::vector<bool> seen(segments.size());
    for (size_t first = 0; first < segments.size(); ++first) {
        if (seen[first]) continue;
        rings.emplace_back();
        for (size_t s = first; !seen[s]; s = segments[s].next) {
            seen[s] = true;
            rings.back().push_back(start(segments[s]));
        }
    }
    return rings;
}

Sides Region::sides() const {
    Sides sides;
    sides.reserve(segments.size());
    for (const Segment& segment : segments)
        sides.push_back({start(segment), end(segment), segment.bearing.along, segment.length});
    return sides;
}

}  // namespace tansmith
