#include "search/boundary.hpp"

namespace tansmith {
namespace {

Vec point_at(const Side& side, double distance) { return side.a + (side.b - side.a) * (distance / side.length); }

// A bend near the end of a wall, or a thin wedge, may have been lost in the error. So a short one is never sure.
void shorten(Wall& wall, double length) { wall.length = length, wall.vague = std::max(wall.vague, 0.4 / length); }

void keep_start(Wall& wall, double length) { wall.b = point_at(wall, length), shorten(wall, length); }

void keep_end(Wall& wall, double length) {
    wall.a = point_at(wall, wall.length - length), shorten(wall, length), wall.checked = -1;
}

}  // namespace

void Boundary::draw(const Rings& rings, double wide, double seam, bool straighten) {
    walls.clear();
    margin = wide, mismatch = 0;
    for (const Ring& ring : rings) {
        for (size_t i = 0; i < ring.size(); ++i) {
            const Side side = side_of(ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]);
            add({side, std::atan2(side.along.y, side.along.x), 1 / side.length, 0}, seam, straighten ? seam : -1);
        }
    }
}

void Boundary::drop_short_walls() {
    for (size_t w = walls.size(); w--;)
        if (walls[w].length <= margin) mismatch = std::max(mismatch, walls[w].length), remove(w);
}

void Boundary::take_out(const Placement& piece, double heading, double vague, int born) {
    for (int k = 0; k < piece.count(); ++k) {
        const Side side = piece.side(k);
        const Side backwards{side.b, side.a, side.along * -1, side.length};
        add({backwards, heading + piece.pose->headings[k] + PI, vague, born}, margin, margin / 16);
    }
}

void Boundary::remove(size_t wall) {
    walls[wall] = walls.back();
    walls.pop_back();
}

// The first wall that it runs back along cancels a stretch of it, and what is left at either end is added in turn.
void Boundary::add(const Wall& wall, double near, double snug) {
    const auto matters = [&](double length) {
        if (length <= near) mismatch = std::max(mismatch, length);
        return length > near;
    };
    if (!matters(wall.length)) return;
    const Side side{wall.b, wall.a, wall.along * -1, wall.length};
    for (size_t w = 0; w < walls.size(); ++w) {
        Contact contact;
        if (!contact.find(side, walls[w], near, tilt(wall.vague, walls[w].vague))) continue;
        mismatch = std::max(mismatch, contact.gap());
        const double before = dot(side.a - walls[w].a, walls[w].along),
                     after = dot(walls[w].b - side.b, walls[w].along);
        const bool starts = matters(before), ends = matters(after);
        if (starts && ends) walls.push_back(walls[w]), keep_end(walls.back(), after);
        if (starts) keep_start(walls[w], before);
        else if (ends) keep_end(walls[w], after);
        else remove(w);
        if (Wall rest = wall; matters(contact.from)) keep_end(rest, contact.from), add(rest, near, snug);
        if (const double left = wall.length - contact.to; matters(left)) {
            Wall rest = wall;
            keep_start(rest, left), add(rest, near, snug);
        }
        return;
    }
    join(wall, snug);
}

// A wall that carries straight on from another becomes part of it, and takes the surer direction.
void Boundary::join(Wall wall, double snug) {
    for (size_t w = walls.size(); snug > 0 && w--;) {
        const Wall& other = walls[w];
        const Vec way = unturned(other.along, wall.along);
        if (std::max(std::abs(way.y) - tilt(wall.vague, other.vague) / 5, 0.5 - way.x) > 0) continue;
        const bool leads = same(wall.b, other.a, snug);
        if (!leads && !same(other.b, wall.a, snug)) continue;
        const Wall &first = leads ? wall : other, &second = leads ? other : wall;
        const Wall& surer = wall.vague < other.vague ? wall : other;
        Wall both = first;
        both.b = second.b, both.length = first.length + second.length, both.born = std::max(wall.born, other.born);
        both.along = surer.along, both.heading = surer.heading, both.vague = surer.vague;
        const double bend = std::abs(way.y) * std::min(wall.length, other.length);
        mismatch = std::max({mismatch, norm(first.b - second.a), bend});
        wall = both;
        remove(w);
    }
    walls.push_back(wall);
}

void Boundary::link() {
    for (size_t w = 0; w < walls.size();) w = link(walls[w]) ? w + 1 : 0;
    for (Wall& wall : walls) wall.stopped_ahead = false;
    for (const Wall& wall : walls)
        if (wall.stopped) walls[wall.in].stopped_ahead = true;
}

// Of the walls that come near its start, it takes the first that it meets turning left. False if one was cut.
bool Boundary::link(Wall& out) {
    out.in = -1, out.angle = out.miss = INFINITY, out.convex = out.stopped = false;
    const double reach = 2 * margin;
    Vec where{};
    for (size_t w = 0; w < walls.size(); ++w) {
        const Wall& in = walls[w];
        const Vec local = unturned(out.a - in.a, in.along);
        // One branch that is seldom taken costs far less than three that are hard to foresee.
        if (std::max(std::abs(local.y), std::max(local.x - in.length, 2.5 * margin - local.x)) > reach) continue;
        double angle = in.heading + PI - out.heading;
        angle -= 2 * PI * double(int(angle / (2 * PI) + 1024) - 1024);
        if (angle < tilt(in.vague, out.vague)) angle += 2 * PI;  // the far bank of a crack
        if (angle < out.angle) out.in = int(w), out.angle = angle, where = local;
    }
    if (out.in < 0) return true;
    Wall& in = walls[out.in];
    const double beyond = in.length - where.x, rise = cross(in.along, out.along);
    out.convex = out.angle < PI && rise > tilt(in.vague, out.vague) && rise * where.x > margin;
    out.miss = std::max(std::abs(where.y), beyond > margin && out.convex ? 0 : std::abs(beyond));
    out.stopped = out.convex && sure(out);
    if (!out.stopped || beyond <= margin) return true;
    Wall rest = in;
    keep_start(in, where.x), keep_end(rest, beyond);
    walls.push_back(rest);
    return false;
}

}  // namespace tansmith
