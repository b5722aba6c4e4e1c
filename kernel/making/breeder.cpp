#include "making/breeder.hpp"

#include <algorithm>

namespace tansmith::making {
namespace {

constexpr int MOST_TRIES = 60;                      // to graft at random
constexpr int LOOKS = 400;                          // at most about this many grafts are weighed against a picture
constexpr double SLIDE_STEP = 0.1;                  // in units; slides come in steps, so that figures can be met again
constexpr double POINT_CHANCE = 0.25;               // that a graft hangs from a corner, where that is allowed
constexpr double SLIDING = 0.15, GRAFTING = 0.2;    // shares of the mutations; the rest regrow a few pieces
constexpr double SNAPPING = 0.6, SNAP_REACH = 0.6;  // against a picture, the share of slides that go until they meet

void list_sides(const Kit& kit, Mask pieces, std::vector<std::pair<int, int>>& sides) {
    sides.clear();
    each(pieces, [&](int piece) {
        for (int k = 0; k < kit.faces[piece][0].count(); ++k) sides.emplace_back(piece, k);
    });
}

}  // namespace

Breeder::Breeder(const Kit& kit, Random& random, const Likeness* picture)
    : kit_(kit), random_(random), picture_(picture), loose_(kit) {}

bool Breeder::grow(Layout& child) {
    child.lift(kit_.all);
    const int piece = random_.among(kit_.all);
    Motion best = opening(piece);
    for (int i = 0; picture_ && i < 30; ++i) {
        const Motion other = opening(piece);
        if (picture_->estimate(loose_, bit(piece), other) > picture_->estimate(loose_, bit(piece), best)) best = other;
    }
    return fit_in(child, loose_, bit(piece), best) && fill(child);
}

bool Breeder::mutate(const Layout& parent, Layout& child) {
    child = parent;
    const double way = random_.share();
    if (picture_ && kit_.rules.slides && random_.chance(SLIDING) && parent.whole()) return slide(parent, child);
    if (way < SLIDING && kit_.rules.slides && parent.placed == kit_.all) return slide(parent, child);
    if (way < SLIDING + GRAFTING) {
        child.lift(cluster(parent, 1 + random_.below(kit_.size() / 2 + 1)));
        keep_connected(child);
        return child.placed && graft_rest(child, parent);
    }
    const int size = 1 + random_.below(picture_ ? 4 : 2);
    if (random_.chance(0.5)) child.lift(cluster(parent, size));
    else
        for (int i = 0; i < size; ++i) child.lift(bit(random_.among(kit_.all)));
    keep_connected(child);
    return child.placed ? fill(child) : grow(child);
}

bool Breeder::cross(const Layout& mother, const Layout& father, Layout& child) {
    child = mother;
    child.lift(~cluster(mother, kit_.size() / 3 + 1 + random_.below(kit_.size() / 3 + 1)));
    return graft_rest(child, father);
}

bool Breeder::nudge(const Layout& parent, Layout& child) {
    child = parent;
    const double reach = random_.chance(0.5) ? 0.04 : 0.15;
    const Vec centre = parent.pieces[random_.among(parent.placed)].centre;
    const Vec step{random_.about(reach), random_.about(reach)};  // braces, unlike a call, fix the order
    Vec turn{1, 0};
    if (const double way = random_.share(); way < 0.25) {
        turn = direction({1, random_.about(reach / 2)});
    } else if (way < 0.4) {  // set it straight
        const Vec own = parent.pieces[0].side(0).along;
        const auto farther = [&](Vec a, Vec b) { return dot(a, own) < dot(b, own); };
        turn = unturned(*std::max_element(kit_.swings.begin(), kit_.swings.end(), farther), own);
    }
    child.move({centre, turn, centre + step, false});
    return !kit_.rules.grid;
}

// Where the first piece goes: with a side level or upright, or on the grid.
Motion Breeder::opening(int piece) {
    const bool mirror = kit_.rules.flips && random_.chance(0.5);
    const Pose& face = kit_.faces[piece][mirror];
    Vec turn = kit_.swings[random_.below(4)], to{0, 0};
    turn = unturned(turn, face.sides[random_.below(face.sides.size())].along);
    if (picture_) to = picture_->inside[random_.below(picture_->inside.size())];
    if (kit_.rules.grid) {
        const std::vector<Vec> turns = kit_.grid_turns(face);
        if (!turns.empty()) turn = turns[random_.below(turns.size())];
        return {{0, 0}, turn, Vec{std::floor(to.x / kit_.pitch), std::floor(to.y / kit_.pitch)} * kit_.pitch, mirror};
    }
    if (!picture_) return {{0, 0}, turn, to, mirror};
    if (random_.chance(0.5)) turn = turned(turn, direction({1, random_.about(0.5)}));
    return {loose_.pieces[piece].centre, turn, to, mirror};
}

// A random way to bring a side of the group to a placed side, with an end in common.
Motion Breeder::joint(const Layout& child, const Layout& donor) {
    const auto [a, i] = hosts_[random_.below(hosts_.size())];
    const auto [b, j] = guests_[random_.below(guests_.size())];
    const Side host = child.pieces[a].side(i), guest = donor.pieces[b].side(j);
    const int coins = random_.below(4);
    const bool at_end = coins & 1, mirror = kit_.rules.flips && coins & 2;
    const Vec along = host.along, own = guest.along;
    // Touching sides run against each other, and a mirror reverses one of them.
    Motion motion{at_end == mirror ? guest.b : guest.a, unturned(along, {mirror ? own.x : -own.x, -own.y}),
                  at_end ? host.b : host.a, mirror};
    if (kit_.rules.points && random_.chance(POINT_CHANCE)) {
        motion.turn = turned(motion.turn, kit_.swings[random_.below(kit_.swings.size())]);
    } else if (kit_.rules.slides && random_.chance(0.5)) {
        const double step = kit_.rules.grid ? kit_.pitch : SLIDE_STEP;
        const double room = host.length, length = guest.length;
        const double steps = std::floor(random_.about(0.8) * std::max(room, length) / step + 0.5);
        const double to_middle = (at_end ? length - room : room - length) / 2;
        motion.to = motion.to + along * (random_.chance(0.15) ? to_middle : step * steps);
    }
    return motion;
}

bool Breeder::fit_in(Layout& child, const Layout& donor, Mask group, const Motion& motion) {
    const Mask before = child.placed;
    bool legal = true, connected = !before;
    each(group, [&](int piece) {
        if (legal) child.lay(piece, donor, motion);
        legal = legal && child.settle(piece);
        connected |= legal && child.links[piece] & before;
    });
    if (child.placed != before && !(legal && connected)) child.lift(group);
    return legal && connected;
}

bool Breeder::graft(Layout& child, const Layout& donor, Mask group) {
    list_sides(kit_, child.placed, hosts_);
    list_sides(kit_, group, guests_);
    if (!picture_) {
        for (int i = 0; i < MOST_TRIES; ++i)
            if (fit_in(child, donor, group, joint(child, donor))) return true;
        return false;
    }
    bool found = false;
    double most = -INFINITY;
    Motion best{};
    for (int left = LOOKS / 10 + random_.below(LOOKS); left > 0; --left) {
        const Motion motion = joint(child, donor);
        const double worth = picture_->estimate(donor, group, motion);
        if (worth <= most || !fit_in(child, donor, group, motion)) continue;
        child.lift(group);
        found = true, most = worth, best = motion;
    }
    return found && fit_in(child, donor, group, best);
}

// The pieces that are missing come in the groups that they form in the donor.
bool Breeder::graft_rest(Layout& child, const Layout& donor) {
    for (Mask left = donor.placed & ~child.placed; left;) {
        const Mask group = donor.connected_to(random_.among(left), left);
        graft(child, donor, group);
        left &= ~group;
    }
    return fill(child);
}

bool Breeder::fill(Layout& child) {
    while (child.placed != kit_.all)
        if (!graft(child, loose_, bit(random_.among(kit_.all & ~child.placed)))) return false;
    return true;
}

bool Breeder::slide(const Layout& parent, Layout& child) {
    const Mask group = cluster(parent, 1 + random_.below(kit_.size() / 2 + 1));
    const int piece = random_.among(group);
    const Vec along = parent.pieces[piece].side(random_.below(parent.pieces[piece].count())).along;
    const double steps = random_.below(4) - 2;
    child.lift(group);
    const bool snaps = picture_ && random_.chance(SNAPPING);
    const double way = snaps ? stop(parent, group, along) : SLIDE_STEP * (steps < 0 ? steps : steps + 1);
    return way != 0 && fit_in(child, parent, group, shift_by(along * way)) && child.whole();
}

// How far the group may slide for a corner to meet a side, one of the two being its own; 0 if none is near.
// Steps of one size never quite shut a crack, level a step or close a ring.
double Breeder::stop(const Layout& layout, Mask group, Vec along) {
    double chosen = 0;
    int met = 0;
    const auto meet = [&](const Placement& corners, const Placement& sides, double sign) {
        for (int k = 0; k < sides.count(); ++k) {
            const Side side = sides.side(k);
            const Vec way = unturned(along, side.along);
            if (std::abs(way.y) < CLEAR) continue;
            for (const Vec corner : corners.corners) {
                const Vec at = unturned(corner - side.a, side.along);
                const double far = -at.y / way.y, reached = at.x + far * way.x;
                if (std::abs(far) < CLEAR || std::abs(far) > SNAP_REACH) continue;
                if (reached > -EXACT && reached < side.length + EXACT && !random_.below(++met)) chosen = sign * far;
            }
        }
    };
    each(group, [&](int own) {
        each(layout.placed & ~group, [&](int other) {
            meet(layout.pieces[own], layout.pieces[other], 1);
            meet(layout.pieces[other], layout.pieces[own], -1);
        });
    });
    return chosen;
}

// Up to that many placed pieces that hang together.
Mask Breeder::cluster(const Layout& layout, int size) {
    Mask group = 0, reach = 0;
    for (Mask next = layout.placed; next && size > 0; next = reach & ~group, --size) {
        const int piece = random_.among(next);
        group |= bit(piece);
        reach |= layout.links[piece];
    }
    return group;
}

void Breeder::keep_connected(Layout& layout) {
    if (layout.placed) layout.lift(~layout.connected_to(random_.among(layout.placed), layout.placed));
}

}  // namespace tansmith::making
