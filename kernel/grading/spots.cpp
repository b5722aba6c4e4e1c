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
    explicit Shelf(Placements& all) : all_(all) {}

    int find(int kind, const Ring& corners) const {
        const double key = key_of(kind, corners);
        for (auto it = index_.lower_bound(key - 4 * SLACK); it != index_.end() && it->first <= key + 4 * SLACK; ++it)
            if (all_[it->second].pose->kind == kind && coincide(all_[it->second].corners, corners, 2 * SLACK))
                return it->second;
        return -1;
    }
    int add(Placement laid) {
        index_.emplace(key_of(laid.pose->kind, laid.corners), int(all_.size()));
        all_.push_back(std::move(laid));
        return int(all_.size()) - 1;
    }

private:
    // A slant that no grid shares spreads the middles out.
    static double key_of(int kind, const Ring& corners) {
        return 1e3 * kind + dot(middle_of(corners), {0.9131, 0.4077});
    }

    Placements& all_;
    std::multimap<double, int> index_;
};

struct Span {  // from one corner of a face to another
    double length;
    const Pose* face;
    Vec middle, along;
    bool operator<(const Span& other) const { return length < other.length; }
};

std::vector<Span> spans_of(const PieceSet& set) {
    std::vector<Span> spans;
    for (const Pose* face : set.unlike_faces)
        for (const Vec a : face->corners)
            for (const Vec b : face->corners)
                if (!same(a, b)) spans.push_back({norm(b - a), face, (a + b) * 0.5, direction(b - a)});
    std::stable_sort(spans.begin(), spans.end());
    return spans;
}

// The one tolerance, and more for an outline saved with few digits, so that it loses no spots. Each of its
// corners should be a peg, and how far they miss tells how rough it is.
double slack_for(const Sides& outline, const std::vector<Vec>& pegs) {
    double roughness = 0;
    for (const Side& side : outline) {
        double nearest = TOLERANCE;
        for (const Vec peg : pegs) nearest = std::min(nearest, norm(peg - side.a));
        roughness = std::max(roughness, nearest);
    }
    return TOLERANCE + 4 * roughness;
}

// Most tries reach far past the figure, which a box shows quickly. A sharp tip may go many slacks past it.
Box room_round(const std::vector<Vec>& pegs, double slack) {
    const Vec margin{200 * slack, 200 * slack};
    Box room;
    for (const Vec peg : pegs) room.include(peg - margin), room.include(peg + margin);
    return room;
}

bool within(const Box& box, const Box& room) {
    return box.low.x >= room.low.x && box.low.y >= room.low.y && box.high.x <= room.high.x && box.high.y <= room.high.y;
}

using Mark = std::array<long, 2>;

// Coarse, and offset from the halves and quarters where corners like to lie.
Mark mark_of(Vec point) { return {std::lround(point.x * 20 + 0.1371), std::lround(point.y * 20 + 0.1371)}; }

// A way to lay the figure down that depends on its shape alone, up to its own symmetries.
Motion standard_view(const Sides& outline) {
    Motion best;
    std::vector<std::pair<Mark, Mark>> least;
    for (const Motion& view : views_of(outline, 2 * SLACK)) {
        std::vector<std::pair<Mark, Mark>> seen;
        for (const Side& side : outline) seen.emplace_back(std::minmax({mark_of(view(side.a)), mark_of(view(side.b))}));
        std::sort(seen.begin(), seen.end());
        if (least.empty() || seen < least) least = seen, best = view;
    }
    return best;
}

void put_in_order(Spots& spots, const Motion& view) {
    std::vector<std::tuple<bool, int, std::vector<Mark>, size_t>> keys;
    for (size_t s = 0; s < spots.all.size(); ++s) {
        std::vector<Mark> marks;
        for (const Vec corner : spots.all[s].corners) marks.push_back(mark_of(view(corner)));
        std::sort(marks.begin(), marks.end());
        keys.emplace_back(s >= spots.used, spots.all[s].pose->kind, std::move(marks), s);
    }
    std::sort(keys.begin(), keys.end());
    Placements sorted;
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

Spots::Spots(const PieceSet& set, const Figure& figure, const std::vector<Rings>& given, Watch& watch)
    : set(set), frame(figure.frame) {
    Shelf shelf(all);
    for (const auto& answer : given) {
        if (int(answer.size()) != set.size()) throw std::invalid_argument("an answer holds the whole set");
        finished = !watch.expired();
        if (!finished) return;
        auto& spots = answers.emplace_back();
        for (size_t piece = 0; piece < answer.size(); ++piece) {
            const Ring corners = frame.to_units(answer[piece]);
            const int kind = set.kind_of[piece], known = shelf.find(kind, corners);
            spots.push_back(known >= 0 ? known
                                       : shelf.add(placement_on(set, set.kinds[kind].pieces[0], corners, TRUE_SHAPE)));
        }
    }
    used = all.size();
    for (const Placement& spot : all)
        for (const Vec corner : spot.corners)
            if (std::none_of(pegs.begin(), pegs.end(), [&](Vec peg) { return same(peg, corner, SLACK); }))
                pegs.push_back(corner);

    const Sides outline = figure.outline().sides();
    const double slack = slack_for(outline, pegs);
    const std::vector<Span> spans = spans_of(set);
    const Box room = room_round(pegs, slack);
    Placement piece;
    for (size_t i = 0; i < pegs.size(); ++i) {
        for (size_t j = 0; j < i; ++j) {
            const Vec middle = (pegs[i] + pegs[j]) * 0.5, along = direction(pegs[i] - pegs[j]);
            const double length = norm(pegs[i] - pegs[j]);
            auto span = std::lower_bound(spans.begin(), spans.end(), Span{length - slack, nullptr, {}, {}});
            for (; span != spans.end() && span->length <= length + slack; ++span) {
                finished = !watch.expired();
                if (!finished) return;
                const Vec turn = unturned(along, span->along);
                piece.lay(*span->face, turn, middle - turned(span->middle, turn));
                if (!within(piece.box, room)) continue;
                if (shelf.find(span->face->kind, piece.corners) < 0 && piece.sticks_out(outline, slack) <= slack)
                    shelf.add(piece);
            }
        }
    }
    put_in_order(*this, standard_view(outline));
}

}  // namespace tansmith::grading
