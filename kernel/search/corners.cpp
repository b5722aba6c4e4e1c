#include "search/corners.hpp"

#include <bitset>

namespace tansmith {

CornerSearch::CornerSearch(const PieceSet& set) : set_(set), table_(set), levels_(set.size() + 1) {}

Obstacle CornerSearch::obstacle(Mask unused, Watch& watch) {
    table_.make_room();
    top_ = 0, obstacle_ = {}, watch_ = &watch;
    start().link();
    if (unused && adds_up(start(), table_.of(unused))) tightest_corner(start(), 0, unused, table_.of(unused), 0);
    return obstacle_;
}

bool CornerSearch::run(Mask unused, double wanted, Placements& path, const Found& found) {
    path_ = path.data() + path.size() - std::bitset<32>(unused).count(), found_ = &found;
    generosity = start().margin / wanted, vaguest = 0;
    return visit(0, unused, table_.of(unused), wanted) && !watch_->expired();
}

bool CornerSearch::visit(size_t depth, Mask unused, const Sums& sums, double wanted) {
    Boundary& boundary = levels_[depth];
    if (!unused) return (*found_)(boundary);
    if (watch_->expired()) return false;
    if (depth) boundary.link();
    if (depth && !adds_up(boundary, sums)) return true;

    const size_t mark = top_;
    Wall* corner = tightest_corner(boundary, int(depth), unused, sums, 1);
    if (!corner) {
        corner = surest_corner(boundary, wanted);
        if (corner) list_choices(boundary, *corner, int(depth), unused, sums);
    }
    bool go_on = true;
    for (int i = 0; corner && go_on && i < corner->choices; ++i) {
        const Pose& pose = set_.standing[choices_[corner->first_choice + i]];
        vaguest = std::max(vaguest, corner->vague);
        path_[depth].lay(pose, corner->along, corner->a);
        levels_[depth + 1] = boundary;
        levels_[depth + 1].take_out(path_[depth], corner->heading, corner->vague, int(depth) + 1);
        const Mask rest = unused ^ first_of(set_.kinds[pose.kind], unused);
        go_on = visit(depth + 1, rest, table_.without(sums, unused, pose.kind), wanted);
    }
    top_ = mark;
    return go_on;
}

bool CornerSearch::blocked(Obstacle::Kind kind, const Wall& wall, double value) {
    obstacle_ = {kind, wall.a, wall.b, value};
    return false;
}

bool CornerSearch::adds_up(const Boundary& boundary, const Sums& sums) {
    if (!areas_add_up(boundary, sums)) return false;
    for (const Wall& wall : boundary.walls)
        if (wall.stopped && !sums.angles.has(wall.angle, boundary.tilt(wall.vague, boundary.walls[wall.in].vague)))
            return blocked(Obstacle::ANGLE, wall, wall.angle);
    for (const Wall& wall : boundary.walls)
        if (wall.stopped && wall.stopped_ahead && !sums.lengths.has(wall.length, boundary.margin))
            return blocked(Obstacle::SIDE, wall, wall.length);
    return true;
}

// Parts that meet at a point are separate. Only sure corners show where a part ends, and a hole hides its area.
bool CornerSearch::areas_add_up(const Boundary& boundary, const Sums& sums) {
    const auto& walls = boundary.walls;
    seen_.assign(walls.size(), 0);
    const Wall* odd = nullptr;
    double odd_area = 0;
    for (int first = 0; first < int(walls.size()); ++first) {
        if (seen_[first]) continue;
        double twice = 0, length = 0;
        int w = first;
        for (; !seen_[w]; w = walls[w].in) {
            if (!boundary.sure(walls[w])) return true;
            seen_[w] = 1;
            twice += cross(walls[walls[w].in].a - walls[first].a, walls[w].a - walls[first].a);
            length += walls[w].length;
        }
        if (w != first || twice <= 0) return true;
        if (!odd && !sums.areas.has(twice / 2, length * boundary.margin / 4)) odd = &walls[first], odd_area = twice / 2;
    }
    return !odd || blocked(Obstacle::AREA, *odd, odd_area);
}

// It looks no further once a corner has only `enough` choices.
Wall* CornerSearch::tightest_corner(Boundary& boundary, int depth, Mask unused, const Sums& sums, int enough) {
    Wall* best = nullptr;
    for (Wall& corner : boundary.walls) {
        if (!corner.stopped || corner.vague > 1 / std::min(STEADY, set_.finest)) continue;
        list_choices(boundary, corner, depth, unused, sums);
        if (!best || corner.choices < best->choices) best = &corner;
        if (best->choices <= enough) break;
    }
    if (best && !best->choices && !watch_->expired()) blocked(Obstacle::NO_FIT, *best, best->angle);
    return best;
}

// With no corner both sure and steady, it takes the one that needs the least more margin, and widens that.
Wall* CornerSearch::surest_corner(Boundary& boundary, double& wanted) {
    const auto need = [&](const Wall& wall) { return wanted * std::max(1.0, STEADY * wall.vague) + 3 * wall.miss; };
    Wall* best = nullptr;
    for (Wall& corner : boundary.walls) {
        corner.checked = -1;
        if (corner.convex && (!best || need(corner) < need(*best))) best = &corner;
    }
    wanted = best ? need(*best) : INFINITY;
    boundary.margin = std::min(wanted, widest());
    generosity = std::min(generosity, boundary.margin / wanted);
    return best;
}

// A pose that was ruled out stays ruled out, and one that fitted need only be tried against newer walls.
void CornerSearch::list_choices(const Boundary& boundary, Wall& corner, int depth, Mask unused, const Sums& sums) {
    const Wall& in = boundary.walls[corner.in];
    const double margin = boundary.margin, tilt = boundary.tilt(corner.vague, in.vague);
    const bool listed = corner.checked >= 0;
    const int candidates = listed ? corner.choices : int(set_.standing.size());
    if (choices_.size() < top_ + candidates) choices_.resize(2 * (top_ + candidates));
    int* const list = choices_.data() + top_;
    int kept = 0;
    for (int i = 0; i < candidates; ++i) {  // without branches: no processor could foresee them
        const int index = list[kept] = listed ? choices_[corner.first_choice + i] : i;
        kept += (unused & set_.kinds[set_.standing[index].kind].mask) != 0;
    }
    int likely = corner.stopped ? 0 : kept;
    for (int i = likely; i < kept; ++i) {
        const Pose& pose = set_.standing[list[i]];
        const Sums& rest = table_.without(sums, unused, pose.kind);
        const SumSet& lengths = table_.has_split_runs(pose.kind) ? sums.lengths : rest.lengths;
        const double spare = corner.angle - pose.angle;
        const bool ahead = corner.stopped_ahead & !lengths.has(corner.length - pose.sides.front().length, margin);
        const bool behind = in.stopped & (spare < tilt) & !lengths.has(in.length - pose.sides.back().length, margin);
        list[likely] = list[i];
        likely += !(ahead | behind | !rest.angles.has(spare, tilt));
    }

    size_t count = 0;
    if (near_.size() < boundary.walls.size()) near_.resize(boundary.walls.size());
    for (const Wall& wall : boundary.walls) {
        if (!likely || wall.born <= corner.checked) continue;
        const Vec a = unturned(wall.a - corner.a, corner.along), b = unturned(wall.b - corner.a, corner.along);
        const Box box{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
        near_[count] = {a, b, unturned(wall.along, corner.along), box};
        count += set_.reach.gap_to(box) < -margin;
    }
    const auto crossed = [&](int index) {
        if (watch_->expired()) return true;
        const Pose& pose = set_.standing[index];
        for (size_t w = 0; w < count; ++w) {
            Near& wall = near_[w];
            if (pose.box.gap_to(wall.box) >= -margin || pose.depth_of(wall.a, wall.b, wall.along) <= margin) continue;
            std::swap(wall, near_[0]);  // what stopped this pose is likely to stop the next
            return true;
        }
        return false;
    };
    corner.checked = depth;
    corner.first_choice = int(top_);
    top_ += corner.choices = int(std::remove_if(list, list + likely, crossed) - list);
}

}  // namespace tansmith
