#include "grading/spots.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <tuple>

#include "core/identity.hpp"

namespace tansmith::grading {
namespace {

// Placements, each kept once.
class Shelf {
public:
    explicit Shelf(std::vector<Laid>& all) : all_(all) {}

    int find(int kind, const Ring& corners) const {
        const double key = key_of(kind, corners);
        for (auto it = index_.lower_bound(key - 4 * SLACK); it != index_.end() && it->first <= key + 4 * SLACK; ++it)
            if (all_[it->second].kind == kind && coincide(all_[it->second].corners, corners)) return it->second;
        return -1;
    }
    int add(Laid laid) {
        index_.emplace(key_of(laid.kind, laid.corners), int(all_.size()));
        all_.push_back(std::move(laid));
        return int(all_.size()) - 1;
    }

private:
    // A slant that no grid shares spreads the middles out.
    static double key_of(int kind, const Ring& corners) {
        return 1e3 * kind + dot(middle_of(corners), {0.9131, 0.4077});
    }

    std::vector<Laid>& all_;
    std::multimap<double, int> index_;
};

struct Span {  // from one corner of a face to another
    double length;
    const Face* face;
    Vec middle, along;
    bool operator<(const Span& other) const { return length < other.length; }
};

std::vector<Span> spans_of(const std::vector<Face>& faces) {
    std::vector<Span> spans;
    for (const Face& face : faces)
        for (const Vec a : face.corners)
            for (const Vec b : face.corners)
                if (!same(a, b)) spans.push_back({norm(b - a), &face, (a + b) * 0.5, direction(b - a)});
    std::stable_sort(spans.begin(), spans.end());
    return spans;
}

// The face of `kind` that lies as `corners` do, laid there with its own corner k as corner k.
Laid laid_on(const Ring& corners, int kind, const std::vector<Face>& faces) {
    const size_t n = corners.size();
    for (const Face& face : faces) {
        if (face.kind != kind || face.corners.size() != n) continue;
        const bool against = (signed_area(face.corners) > 0) != (signed_area(corners) > 0);
        for (size_t first = 0; first < n; ++first) {
            Ring ring;
            for (size_t i = 0; i < n; ++i) ring.push_back(corners[(first + (against ? n - i : i)) % n]);
            const Vec here = middle_of(ring), there = middle_of(face.corners);
            Vec turn{0, 0};
            for (size_t i = 0; i < n; ++i) turn = turn + unturned(ring[i] - here, face.corners[i] - there);
            size_t i = 0;
            while (i < n && same(ring[i], here + turned(face.corners[i] - there, direction(turn)), 2 * SLACK)) ++i;
            if (i == n) return Laid(kind, ring, face.parts);
        }
    }
    throw std::invalid_argument("an answer holds a shape that is not its piece");
}

// The one tolerance, and more for an outline saved with few digits, so that it loses no spots. Each of its
// corners should be a peg, and how far they miss tells how rough it is.
double slack_for(const Region& region, const std::vector<Vec>& pegs) {
    double roughness = 0;
    for (const Segment& segment : region.segments) {
        double nearest = TOLERANCE;
        for (const Vec peg : pegs) nearest = std::min(nearest, norm(peg - region.start(segment)));
        roughness = std::max(roughness, nearest);
    }
    return TOLERANCE + 4 * roughness;
}

using Mark = std::array<long, 2>;

// Coarse, and offset from the halves and quarters where corners like to lie.
Mark mark_of(Vec point) { return {std::lround(point.x * 20 + 0.1371), std::lround(point.y * 20 + 0.1371)}; }

// A way to lay the figure down that depends on its shape alone, up to its own symmetries.
Motion standard_view(const Region& region) {
    double longest = 0;
    for (const Segment& segment : region.segments) longest = std::max(longest, segment.length);
    Motion best{};
    std::vector<std::pair<Mark, Mark>> least;
    for (const Segment& base : region.segments) {
        if (base.length < longest - 2 * SLACK) continue;
        const Vec along = base.bearing.along;
        for (const Motion view : {Motion{region.start(base), {along.x, -along.y}, {0, 0}, false},
                                  Motion{region.end(base), along * -1, {0, 0}, true}}) {
            std::vector<std::pair<Mark, Mark>> seen;
            for (const Segment& side : region.segments)
                seen.emplace_back(std::minmax({mark_of(view(region.start(side))), mark_of(view(region.end(side)))}));
            std::sort(seen.begin(), seen.end());
            if (least.empty() || seen < least) least = seen, best = view;
        }
    }
    return best;
}

void put_in_order(Spots& spots, const Motion& view) {
    std::vector<std::tuple<bool, int, std::vector<Mark>, size_t>> keys;
    for (size_t s = 0; s < spots.all.size(); ++s) {
        std::vector<Mark> marks;
        for (const Vec corner : spots.all[s].corners) marks.push_back(mark_of(view(corner)));
        std::sort(marks.begin(), marks.end());
        keys.emplace_back(s >= spots.used, spots.all[s].kind, std::move(marks), s);
    }
    std::sort(keys.begin(), keys.end());
    std::vector<Laid> sorted;
    std::vector<int> moved_to(keys.size());
    for (const auto& key : keys) {
        moved_to[std::get<3>(key)] = int(sorted.size());
        sorted.push_back(std::move(spots.all[std::get<3>(key)]));
    }
    spots.all = std::move(sorted);
    for (auto& answer : spots.answers)
        for (int& spot : answer) spot = moved_to[spot];
}

}  // namespace

Spots::Spots(const std::vector<Ring>& pieces, bool flips, const std::vector<Ring>& rings,
             const std::vector<std::vector<Ring>>& given, Watch& watch)
    : poses(pieces, flips), frame(rings) {
    const std::vector<Face> faces = faces_of(pieces, poses);
    Shelf shelf(all);
    for (const auto& answer : given) {
        if (answer.size() != pieces.size()) throw std::invalid_argument("an answer holds the whole set");
        if (!(finished = !watch.expired())) return;
        auto& spots = answers.emplace_back();
        for (size_t piece = 0; piece < answer.size(); ++piece) {
            const Ring corners = frame.to_units(answer[piece]);
            const int kind = poses.kind_of[piece], known = shelf.find(kind, corners);
            spots.push_back(known >= 0 ? known : shelf.add(laid_on(corners, kind, faces)));
        }
    }
    used = all.size();
    for (const Laid& spot : all)
        for (const Vec corner : spot.corners)
            if (std::none_of(pegs.begin(), pegs.end(), [&](Vec peg) { return same(peg, corner, SLACK); }))
                pegs.push_back(corner);

    const Region region = outline(rings, frame);
    const double slack = slack_for(region, pegs);
    const std::vector<Span> spans = spans_of(faces);
    Ring corners;
    for (size_t i = 0; i < pegs.size(); ++i) {
        for (size_t j = 0; j < i; ++j) {
            const Vec middle = (pegs[i] + pegs[j]) * 0.5, along = direction(pegs[i] - pegs[j]);
            const double length = norm(pegs[i] - pegs[j]);
            auto span = std::lower_bound(spans.begin(), spans.end(), Span{length - slack, nullptr, {}, {}});
            for (; span != spans.end() && span->length <= length + slack; ++span) {
                if (!(finished = !watch.expired())) return;
                const Face& face = *span->face;
                const Vec turn = unturned(along, span->along);
                corners.clear();
                for (const Vec corner : face.corners) corners.push_back(middle + turned(corner - span->middle, turn));
                if (shelf.find(face.kind, corners) >= 0) continue;
                Laid laid(face.kind, corners, face.parts);
                if (laid.inside(region, slack)) shelf.add(std::move(laid));
            }
        }
    }
    put_in_order(*this, standard_view(region));
}

}  // namespace tansmith::grading
