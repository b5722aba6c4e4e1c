#include "fit/walls.hpp"

#include <algorithm>
#include <utility>

#include "core/quadratic.hpp"
#include "fit/target.hpp"

namespace tansmith::fit {
namespace {

constexpr double PARALLEL = 0.94;  // the cosine of 20°
constexpr double WIDEST = 2.75;    // radians; a corner any flatter may be a bent side

}  // namespace

Walls::Walls(const std::vector<Ring>& rings, double slack) : slack_(slack) {
    for (const Ring& ring : rings)
        for (const Run& run : runs_of(ring, 0.6 * slack))
            if (run.length > slack) walls_.push_back({run.start, run.along, run.length, run.length});
}

bool Walls::beside(const Side& side, const Wall& wall, double reach, Contact& contact) {
    const Vec along = unturned(wall.along, side.along);
    if (along.x < PARALLEL) return false;
    const Vec start = unturned(wall.start - side.a, side.along);
    const double from = std::max(0.0, start.x), to = std::min(side.length, start.x + along.x * wall.length);
    const double slope = along.y / along.x;
    contact = {from, to, start.y + (from - start.x) * slope, start.y + (to - start.x) * slope};
    return to > from && std::abs(contact.gap_from + contact.gap_to) <= 2 * reach &&
           std::abs(contact.gap_from - contact.gap_to) <= 2.5 * reach;
}

double Walls::take_out(const Placement& piece) {
    std::vector<Wall> bare;
    std::vector<std::pair<double, double>> covered;
    double touching = 0;
    for (int s = 0; s < piece.count(); ++s) {
        const Side side = piece.side(s);
        const double length = side.length;
        covered.assign(1, {length, length});
        Contact contact;
        for (size_t w = walls_.size(); w--;) {
            const Wall wall = walls_[w];
            if (!beside(side, wall, slack_, contact)) continue;
            covered.emplace_back(contact.from, contact.to);
            touching += contact.to - contact.from;
            const double from = dot(side.a + side.along * contact.from - wall.start, wall.along);
            const double to = dot(side.a + side.along * contact.to - wall.start, wall.along);
            walls_[w] = walls_.back();
            walls_.pop_back();
            if (from > slack_) walls_.push_back({wall.start, wall.along, from, wall.basis});
            if (wall.length - to > slack_) walls_.push_back({wall.at(to), wall.along, wall.length - to, wall.basis});
        }
        std::sort(covered.begin(), covered.end());
        double reached = 0;
        for (const auto& [from, to] : covered) {
            if (from - reached > slack_)
                bare.push_back({side.a + side.along * from, side.along * -1, from - reached, length});
            reached = std::max(reached, to);
        }
    }
    for (const Wall& wall : bare) add(wall);
    return touching;
}

// A wall that carries straight on from another joins it.
void Walls::add(Wall wall) {
    for (size_t w = walls_.size(); w--;) {
        const Wall& other = walls_[w];
        if (dot(wall.along, other.along) < PARALLEL) continue;
        const bool leads = same(wall.at(wall.length), other.start, slack_);
        if (!leads && !same(other.at(other.length), wall.start, slack_)) continue;
        const Wall &first = leads ? wall : other, &second = leads ? other : wall;
        const Wall& surer = wall.basis * wall.length > other.basis * other.length ? wall : other;
        const Vec start = unturned(first.start - surer.start, surer.along);
        const Vec end = unturned(second.at(second.length) - surer.start, surer.along);
        if (std::max(std::abs(start.y), std::abs(end.y)) > slack_ / 2) continue;
        wall = {surer.at(start.x), surer.along, end.x - start.x, surer.basis};
        walls_[w] = walls_.back();
        walls_.pop_back();
    }
    walls_.push_back(wall);
}

// A crossing may lie part-way along a wall, where a piece's corner has come to rest on it.
std::vector<Corner> Walls::corners(double narrowest) const {
    std::vector<Corner> found;
    const double least = 2 * slack_, far = 4 * slack_;
    for (int i = 0; i < int(walls_.size()); ++i) {
        const Wall& in = walls_[i];
        for (int o = 0; o < int(walls_.size()); ++o) {
            const Wall& out = walls_[o];
            const double sine = cross(in.along, out.along);
            if (sine < 0.05) continue;
            const Vec between = out.start - in.start;
            const double ahead = cross(between, out.along), past = cross(between, in.along);
            // Most crossings are far off, which shows before any division.
            if (std::min(std::min(ahead, (in.length + far) * sine - ahead),
                         std::min(past + far * sine, out.length * sine - past)) < 0)
                continue;
            const double before = ahead / sine, start = past / sine;
            const double short_by = 1.5 * slack_ / std::max(sine, 0.4), after = out.length - start;
            if (before < least || after < least || before > in.length + short_by || start < -short_by) continue;
            const double angle = std::atan2(sine, -dot(in.along, out.along));
            if (angle >= narrowest && angle <= WIDEST) found.push_back({in.at(before), i, o, angle, before, after});
        }
    }
    // Where parts touch, a wall makes its corner with the first wall that it meets turning inwards.
    std::vector<Corner> kept;
    for (const Corner& corner : found) {
        const auto inside = [&](const Corner& other) {
            return (other.in == corner.in || other.out == corner.out) && other.angle < corner.angle - 0.1 &&
                   same(other.at, corner.at, 4 * slack_);
        };
        if (std::none_of(found.begin(), found.end(), inside)) kept.push_back(corner);
    }
    return kept;
}

bool Walls::clear_of(const Pose& pose, Vec origin, Vec along, double depth) const {
    const auto cuts = [&](const Wall& wall) {
        const Vec a = unturned(wall.start - origin, along), heading = unturned(wall.along, along);
        const Vec b = a + heading * wall.length;
        const double within =
            std::min(std::min(std::max(a.x, b.x) - pose.box.low.x, pose.box.high.x - std::min(a.x, b.x)),
                     std::min(std::max(a.y, b.y) - pose.box.low.y, pose.box.high.y - std::min(a.y, b.y)));
        return within > depth && pose.depth_of(a, b, heading) > depth;
    };
    if (culprit_ < walls_.size() && cuts(walls_[culprit_])) return false;
    const auto first = std::find_if(walls_.begin(), walls_.end(), cuts);
    if (first != walls_.end()) culprit_ = first - walls_.begin();
    return first == walls_.end();
}

void Walls::settle(Placement& piece) const {
    for (const double reach : {1.5 * slack_, 0.7 * slack_}) {
        Quadratic step(3, 0.02);
        Contact contact;
        for (int s = 0; s < piece.count(); ++s) {
            const Side side = piece.side(s);
            const Vec inwards = left_of(side.along);
            for (const Wall& wall : walls_) {
                if (!beside(side, wall, reach, contact)) continue;
                for (const double share : {0.21, 0.79}) {  // Gauss's points
                    const double span = contact.to - contact.from;
                    const double gap = contact.gap_from + (contact.gap_to - contact.gap_from) * share;
                    const Vec point = side.a + side.along * (contact.from + span * share);
                    Row row{-gap};
                    row.add_motion(0, inwards, point - piece.centre);
                    step.wish(row, span / (2 + 18 * gap * gap / (reach * reach)));
                }
            }
        }
        const std::vector<double> move = step.solve();
        piece.move({move[0], move[1]}, move[2]);
    }
}

}  // namespace tansmith::fit
