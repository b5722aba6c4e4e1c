#include "search/search.hpp"

#include <algorithm>
#include <bitset>

namespace tansmith {
namespace {

// A side measured over less than this many units points too vaguely to stand a long piece on.
constexpr double STEADY = 0.25;
constexpr double ANGLE_SLACK = PI / SumSet::BANDS;
constexpr double ALL_BUT_STRAIGHT = PI - 0.01;

bool same_corners(const Ring& a, const Ring& b, const Motion& motion) {
    if (a.size() != b.size()) return false;
    const size_t n = a.size();
    const Vec first = motion(a[0]);
    for (size_t start = 0; start < n; ++start) {
        if (!same(first, b[start], 2 * SYMMETRY_TOLERANCE)) continue;
        size_t i = 1;
        while (i < n && same(motion(a[i]), b[(motion.mirror ? start + n - i : start + i) % n], 2 * SYMMETRY_TOLERANCE))
            ++i;
        return i == n;
    }
    return false;
}

// Whether a motion takes pieces, all wound the same way, onto themselves.
bool keeps_pieces(const Motion& motion, const std::vector<Ring>& pieces) {
    return std::all_of(pieces.begin(), pieces.end(), [&](const Ring& a) {
        return std::any_of(pieces.begin(), pieces.end(), [&](const Ring& b) { return same_corners(a, b, motion); });
    });
}

bool encloses(const Region& region, int cycle, Vec point) {
    bool inside = false;
    int s = cycle;
    do {
        const Vec a = region.start(region.segments[s]), b = region.end(region.segments[s]);
        if ((a.y > point.y) != (b.y > point.y) && (cross(b - a, point - a) > 0) == (b.y > a.y)) inside = !inside;
        s = region.segments[s].next;
    } while (s != cycle);
    return inside;
}

}  // namespace

class Solver::Search {
public:
    Search(Solver& solver, const Query& query, Watch& watch)
        : poses_(solver.poses_), table_(solver.sums_), levels_(solver.levels_), query_(query), watch_(watch),
          frame_(query.rings), steady_(std::min(STEADY, 0.9 * poses_.shortest_side)) {}

    Outcome run() {
        std::uint32_t unused = 0;
        for (const Kind& kind : poses_.kinds) unused |= kind.mask;
        for (const Placed& placed : query_.fixed) unused &= ~(1u << placed.piece);
        const size_t depth = std::bitset<32>(unused).count();
        levels_.resize(std::max(levels_.size(), depth + 1));
        path_.resize(depth);
        taken_.resize(depth);
        if (!lay_out(levels_[0])) return outcome_;

        table_.make_room();
        visit(0, unused, table_.of(unused));
        if (query_.distinct) outcome_.distinct = kept_by_symmetries_ / symmetries_.size();
        return std::move(outcome_);
    }

private:
    struct Step {
        const Pose* pose;
        std::uint32_t piece;  // its bit
    };
    struct Wall {  // a boundary segment as seen from a corner
        Vec a, b, along;
        Box box;
    };
    struct Cycle {
        int first;
        double area, holes;
    };

    bool lay_out(Region& region) {
        // Every corner of a figure is some piece's corner, and at most two sides leave for each of those.
        size_t room = 2 * poses_.corner_count;
        region.points.clear();
        region.segments.clear();
        region.added = 0;
        for (const Ring& given : query_.rings) {
            const Ring ring = simplified(frame_.to_units(given), room);
            if (ring.size() > room) {
                outcome_.obstacle.kind = Obstacle::CORNERS;
                return false;
            }
            room -= ring.size();
            region.add(ring);
        }
        region.link();

        std::vector<Ring> fixed;
        for (const Placed& placed : query_.fixed) {
            Ring& ring = fixed.emplace_back(simplified(frame_.to_units(placed.corners)));
            if (signed_area(ring) > 0) std::reverse(ring.begin(), ring.end());
        }
        symmetries_.assign(1, Motion{});  // the identity is counted, never applied
        if (query_.distinct) {
            const std::vector<Motion> all = symmetries(region);
            for (size_t i = 1; i < all.size(); ++i)
                if ((!all[i].mirror || poses_.mirrors) && keeps_pieces(all[i], fixed)) symmetries_.push_back(all[i]);
        }
        for (const Ring& ring : fixed) region.add(ring);
        if (!fixed.empty()) region.link();
        return true;
    }

    // Returns false when the whole search should stop.
    bool visit(size_t depth, std::uint32_t unused, const Sums& sums) {
        ++outcome_.nodes;
        Region& region = levels_[depth];
        if (!unused) return region.segments.empty() ? record() : true;
        if (watch_.expired()) return outcome_.finished = false;
        if (!areas_add_up(region, sums) || !corners_add_up(region, sums)) return true;

        const size_t mark = choices_.size();
        bool go_on = true;
        if (const Segment* corner = tightest_corner(region, unused, sums)) {
            for (int i = 0; go_on && i < corner->choices; ++i) {
                const Pose& pose = poses_.all[choices_[corner->first_choice + i]];
                const std::uint32_t piece = first_of(poses_.kinds[pose.kind], unused);
                path_[depth] = {&pose, piece};
                place(depth, *corner, pose);
                go_on = visit(depth + 1, unused ^ piece, table_.without(sums, unused, pose.kind));
            }
        }
        choices_.resize(mark);
        return go_on;
    }

    // Takes the piece out of the region by adding its sides backwards.
    void place(size_t depth, const Segment& corner, const Pose& pose) {
        const size_t n = pose.corners.size();
        const Vec origin = levels_[depth].start(corner);
        const Bearing& base = corner.bearing;
        Ring& ring = taken_[depth];
        ring.resize(n);
        bearings_.resize(n);
        for (size_t i = 0; i < n; ++i) {
            const Bearing& side = pose.bearings[n - 1 - i];
            ring[i] = origin + turned(pose.corners[i ? n - i : 0], base.along);
            bearings_[i] = {turned(side.along, base.along) * -1, wrapped(side.heading + base.heading + PI), base.basis};
        }
        Region& rest = levels_[depth + 1] = levels_[depth];
        rest.add(ring, bearings_.data());
        rest.link();
    }

    bool record() {
        ++outcome_.count;
        // An answer that k of n symmetries keep is one of n/k alike, so these shares add up to `distinct`.
        ++kept_by_symmetries_;
        for (size_t i = 1; i < symmetries_.size(); ++i) kept_by_symmetries_ += keeps_pieces(symmetries_[i], taken_);
        if (outcome_.answers.size() < query_.keep) outcome_.answers.push_back(answer());
        return query_.all;
    }

    std::vector<Placed> answer() const {
        std::vector<Placed> pieces;
        for (size_t depth = 0; depth < path_.size(); ++depth) {
            const auto [pose, bit] = path_[depth];
            const Kind& kind = poses_.kinds[pose->kind];
            const size_t nth = std::bitset<32>(kind.mask & (bit - 1)).count(), n = taken_[depth].size();
            const Pose::Seat seat = pose->seats[nth];
            Placed& placed = pieces.emplace_back(Placed{kind.pieces[nth], Ring(n)});
            for (size_t i = 0; i < n; ++i)
                placed.corners[(seat.flipped ? seat.corner + i : seat.corner + n - i) % n] =
                    frame_.from_units(taken_[depth][i]);
        }
        std::sort(pieces.begin(), pieces.end(), [](const Placed& a, const Placed& b) { return a.piece < b.piece; });
        return pieces;
    }

    bool blocked(Obstacle::Kind kind, const Region& region, const Segment& segment, double value) {
        if (outcome_.nodes == 1)
            outcome_.obstacle = {kind, frame_.from_units(region.start(segment)),
                                 frame_.from_units(region.end(segment)), value};
        return false;
    }

    bool areas_add_up(const Region& region, const Sums& sums) {
        const auto& segments = region.segments;
        cycles_.clear();
        seen_.assign(segments.size(), 0);
        for (int first = 0; first < int(segments.size()); ++first) {
            if (seen_[first]) continue;
            double twice = 0;
            for (int s = first; !seen_[s]; s = segments[s].next) {
                seen_[s] = 1;
                twice += cross(region.start(segments[s]), region.end(segments[s]));
            }
            cycles_.push_back({first, twice / 2, 0});
        }
        for (const Cycle& hole : cycles_) {
            if (hole.area >= 0) continue;
            const Vec point = (region.start(segments[hole.first]) + region.end(segments[hole.first])) * 0.5;
            Cycle* owner = nullptr;
            for (Cycle& part : cycles_)
                if (part.area > -hole.area && (!owner || part.area < owner->area) && encloses(region, part.first, point))
                    owner = &part;
            if (!owner) return true;
            owner->holes += hole.area;
        }
        for (const Cycle& part : cycles_)
            if (part.area > 0 && !sums.areas.has(part.area + part.holes))
                return blocked(Obstacle::AREA, region, segments[part.first], part.area + part.holes);
        return true;
    }

    static bool convex(const Region& region, const Segment& out) {
        const double basis = std::min(out.bearing.basis, region.segments[out.previous].bearing.basis);
        return (ALL_BUT_STRAIGHT - out.angle) * basis > 2 * TOLERANCE;
    }

    bool steady(const Segment& segment) const { return segment.bearing.basis >= steady_; }

    bool corners_add_up(const Region& region, const Sums& sums) {
        const auto& segments = region.segments;
        for (const Segment& out : segments)
            if (convex(region, out) && steady(out) && steady(segments[out.previous]) && !sums.angles.has(out.angle))
                return blocked(Obstacle::ANGLE, region, out, out.angle);
        for (const Segment& out : segments)
            if (convex(region, out) && convex(region, segments[out.next]) && !sums.lengths.has(out.length))
                return blocked(Obstacle::SIDE, region, out, out.length);
        return true;
    }

    // Null if some corner has no choice at all.
    const Segment* tightest_corner(Region& region, std::uint32_t unused, const Sums& sums) {
        Segment *best = nullptr, *vague = nullptr;
        for (Segment& corner : region.segments) {
            if (!convex(region, corner)) continue;
            if (!steady(corner)) {
                if (!vague || corner.bearing.basis > vague->bearing.basis) vague = &corner;
                continue;
            }
            list_choices(region, corner, unused, sums);
            if (corner.choices == 0) {
                blocked(Obstacle::NO_FIT, region, corner, corner.angle);
                return nullptr;
            }
            if (!best || corner.choices < best->choices) best = &corner;
            if (best->choices == 1 && outcome_.nodes > 1) break;  // at the root, look on for a plain reason
        }
        if (best || !vague) return best;
        list_choices(region, *vague, unused, sums);
        return vague;
    }

    // A pose that was ruled out stays ruled out, and one that fitted need only be tried against newer sides.
    void list_choices(const Region& region, Segment& corner, std::uint32_t unused, const Sums& sums) {
        const Segment& in = region.segments[corner.previous];
        const bool exact = steady(corner) && steady(in);
        const bool stops_ahead = convex(region, region.segments[corner.next]), stops_behind = convex(region, in);
        const bool listed = corner.checked >= 0;
        const int first = int(choices_.size()), candidates = listed ? corner.choices : int(poses_.all.size());
        choices_.resize(first + candidates);
        int* const list = choices_.data() + first;
        int kept = 0;
        for (int i = 0; i < candidates; ++i) {  // without branches: no processor could foresee them
            const int index = listed ? choices_[corner.first_choice + i] : i;
            list[kept] = index;
            kept += (unused & poses_.kinds[poses_.all[index].kind].mask) != 0;
        }
        int likely = 0;
        for (int i = 0; i < kept; ++i) {
            const Pose& pose = poses_.all[list[i]];
            const Sums& rest = table_.without(sums, unused, pose.kind);
            const SumSet& lengths = poses_.kinds[pose.kind].split_runs ? sums.lengths : rest.lengths;
            const double spare = corner.angle - pose.angle;
            const bool ahead = stops_ahead & !lengths.has(corner.length - pose.first_side);
            const bool behind = stops_behind & (spare < ANGLE_SLACK) & !lengths.has(in.length - pose.last_side);
            list[likely] = list[i];
            likely += !(ahead | (exact & (behind | !rest.angles.has(spare))));
        }
        if (likely) gather_walls(region, corner);
        const auto crossed = [&](int index) { return !clear_of_walls(poses_.all[index]); };
        choices_.resize(std::remove_if(list, list + likely, crossed) - choices_.data());
        corner.checked = region.added;
        corner.first_choice = first;
        corner.choices = int(choices_.size()) - first;
    }

    void gather_walls(const Region& region, const Segment& corner) {
        const Vec origin = region.start(corner), along = corner.bearing.along;
        if (walls_.size() < region.segments.size()) walls_.resize(region.segments.size());
        wall_count_ = 0;
        for (const Segment& segment : region.segments) {
            if (segment.born <= corner.checked) continue;
            const Vec a = unturned(region.start(segment) - origin, along);
            const Vec b = unturned(region.end(segment) - origin, along);
            const Box box{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
            walls_[wall_count_] = {a, b, unturned(segment.bearing.along, along), box};
            wall_count_ += !poses_.reach.misses(box);
        }
    }

    bool clear_of_walls(const Pose& pose) {
        for (size_t w = 0; w < wall_count_; ++w) {
            Wall& wall = walls_[w];
            if (pose.box.misses(wall.box) || !pose.crossed_by(wall.a, wall.b, wall.along)) continue;
            std::swap(wall, walls_[0]);  // what stopped this pose is likely to stop the next
            return false;
        }
        return true;
    }

    const Poses& poses_;
    SumTable& table_;
    std::vector<Region>& levels_;
    const Query& query_;
    Watch& watch_;
    const Frame frame_;
    const double steady_;

    Outcome outcome_;
    std::vector<Motion> symmetries_;
    std::uint64_t kept_by_symmetries_ = 0;
    std::vector<Step> path_;
    std::vector<Ring> taken_;   // the pieces on the path, wound backwards
    std::vector<int> choices_;  // a stack of lists of poses, which segments point into
    std::vector<Bearing> bearings_;
    std::vector<Wall> walls_;
    size_t wall_count_ = 0;
    std::vector<Cycle> cycles_;
    std::vector<char> seen_;
};

Outcome Solver::solve(const Query& query, Watch& watch) { return Search(*this, query, watch).run(); }

}  // namespace tansmith
