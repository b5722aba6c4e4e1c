#include "search/corners.hpp"

#include <bitset>
#include <climits>
#include <utility>

namespace tansmith {

CornerSearch::CornerSearch(const PieceSet& set, SumTable& table) : set_(set), table_(table), levels_(set.size() + 1) {
    for (const Pose& pose : set.standing)
        options_.push_back({&pose, pose.angle, set.kinds[pose.kind].mask, pose.kind, int(pose.angle * ANGLES),
                            int(pose.sides.front().length * LENGTHS), int(pose.sides.back().length * LENGTHS),
                            table_.has_split_runs(pose.kind)});
    std::stable_sort(options_.begin(), options_.end(),
                     [](const Option& a, const Option& b) { return a.angle < b.angle; });
    options_.emplace_back().angle = INFINITY;
}

Obstacle CornerSearch::obstacle(Mask unused, Watch& watch) {
    table_.make_room();
    top_ = 0, obstacle_ = {}, watch_ = &watch;
    start().link();
    for (Wall& wall : start().walls) wall.checked = -1;
    if (unused && adds_up(start(), table_.of(unused))) tightest_corner(start(), 0, unused, table_.of(unused));
    return obstacle_;
}

void CornerSearch::run(Mask unused, double wanted, Placements& path, Watch& watch, const Found& found) {
    path_ = path.data() + path.size() - std::bitset<32>(unused).count(), found_ = &found;
    generosity = start().margin / wanted, vaguest = 0;
    if (obstacle(unused, watch).kind == Obstacle::NONE) visit(0, unused, table_.of(unused), wanted);
}

bool CornerSearch::visit(size_t depth, Mask unused, const Sums& sums, double wanted) {
    Boundary& boundary = levels_[depth];
    if (!unused) return (*found_)(boundary);
    if (watch_->expired()) return false;
    if (depth) boundary.link();
    if (depth && !adds_up(boundary, sums)) return true;

    const size_t mark = top_;
    Wall* corner = tightest_corner(boundary, int(depth), unused, sums);
    if (!corner) {
        corner = surest_corner(boundary, wanted);
        if (corner) list_choices(boundary, *corner, int(depth), unused, sums);
    }
    bool go_on = true;
    for (int i = 0; corner && go_on && i < corner->choices; ++i) {
        const Pose& pose = *choices_[corner->first_choice + i]->pose;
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
        if (wall.stopped &&
            !sums.angles.has({wall.angle, boundary.tilt(wall.vague, boundary.walls[wall.in].vague), ANGLES}))
            return blocked(Obstacle::ANGLE, wall, wall.angle);
    for (const Wall& wall : boundary.walls)
        if (wall.stopped && wall.stopped_ahead && !sums.lengths.has({wall.length, boundary.margin, LENGTHS}))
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
        if (!odd && !sums.areas.has({twice / 2, length * boundary.margin / 4, AREAS}))
            odd = &walls[first], odd_area = twice / 2;
    }
    return !odd || blocked(Obstacle::AREA, *odd, odd_area);
}

// New corners are listed afresh. Older ones are judged by the lists that they have, and only the best is checked.
Wall* CornerSearch::tightest_corner(Boundary& boundary, int depth, Mask unused, const Sums& sums) {
    Wall* best = nullptr;
    int fewest = INT_MAX;
    const double steady = 1 / std::min(STEADY, set_.finest);
    for (const bool fresh : {false, true}) {
        for (Wall& corner : boundary.walls) {
            if (!corner.stopped || corner.vague > steady || (corner.checked < 0) != fresh) continue;
            if (fewest <= (depth > 0)) break;
            if (fresh) list_choices(boundary, corner, depth, unused, sums);
            int choices = 0;
            for (int i = 0; i < corner.choices; ++i)
                choices += (unused & choices_[corner.first_choice + i]->pieces) != 0;
            if (choices < fewest + fresh) best = &corner, fewest = choices;
        }
    }
    if (best && best->checked < depth) list_choices(boundary, *best, depth, unused, sums);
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
    if (choices_.size() < top_ + options_.size()) choices_.resize(2 * (top_ + options_.size()));
    const Option** const list = choices_.data() + top_;
    const Option** end = list;
    const auto offer = [&](const Option* option) { *end = option, end += (unused & option->pieces) != 0; };
    for (int i = 0; listed && i < corner.choices; ++i) offer(choices_[corner.first_choice + i]);
    const double most = listed ? 0 : corner.stopped ? corner.angle + tilt : INFINITY;
    for (const Option* option = options_.data(); option->angle < most; ++option) offer(option);

    if (corner.stopped) {
        const Bands angle(corner.angle, tilt, ANGLES), ahead(corner.length, corner.stopped_ahead ? margin : 1, LENGTHS),
            behind(in.length, in.stopped ? margin : 1, LENGTHS);
        const Option** const last = std::exchange(end, list);
        for (const Option** each = list; each != last; ++each) {  // without branches: no processor could foresee them
            const Option& option = **each;
            const Sums& rest = table_.without(sums, unused, option.kind);
            const SumSet& lengths = option.split ? sums.lengths : rest.lengths;
            *end = &option;
            const bool fills = rest.angles.has(angle, option.angle_bands),
                       leads = lengths.has(ahead, option.first_side);
            const bool trails = lengths.has(behind, option.last_side);
            end += fills & leads & (trails | (corner.angle - option.angle >= tilt));
        }
    }

    for (const Wall& wall : boundary.walls) {
        if (wall.born <= corner.checked || &wall == &corner) continue;
        if (end == list) break;
        const Vec a = unturned(wall.a - corner.a, corner.along), b = unturned(wall.b - corner.a, corner.along);
        const Box box{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
        if (set_.reach.gap_to(box) >= -margin) continue;
        const Vec along = unturned(wall.along, corner.along);
        end = std::remove_if(list, end, [&](const Option* option) {
            const Pose& pose = *option->pose;
            return pose.box.gap_to(box) < -margin && (watch_->expired() || pose.depth_of(a, b, along) > margin);
        });
    }
    corner.checked = depth;
    corner.first_choice = int(top_);
    top_ += corner.choices = int(end - list);
}

}  // namespace tansmith
