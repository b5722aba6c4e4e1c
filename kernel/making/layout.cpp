#include "making/layout.hpp"

#include <algorithm>
#include <stdexcept>

namespace tansmith::making {
namespace {

constexpr double SHORTEST_SEAM = 0.2;  // of a slid piece; less would look like a point

bool near_miss(double distance) { return std::abs(distance) > EXACT && std::abs(distance) < CLEAR; }

// Whether all of the convex part `b` is beyond some edge of the convex part `a`.
bool beyond(const std::vector<Face::Edge>& a, const Vec* a_corners, const std::vector<Face::Edge>& b,
            const Vec* b_corners) {
    for (const Face::Edge& edge : a) {
        const Vec start = a_corners[edge.from], side = a_corners[edge.to] - start;
        double deepest = -INFINITY;
        for (const Face::Edge& other : b) deepest = std::max(deepest, cross(side, b_corners[other.from] - start));
        if (deepest <= EXACT * edge.length) return true;
    }
    return false;
}

double gap(const Box& a, const Box& b) {
    return std::max(std::max(a.low.x - b.high.x, b.low.x - a.high.x), std::max(a.low.y - b.high.y, b.low.y - a.high.y));
}

}  // namespace

Layout::Layout(const Kit& kit) : kit(&kit), seats(kit.shapes.size()), corners(kit.owner.size()) {
    each(kit.all, [&](int piece) { put(piece, false, {1, 0}, {0, 0}); });
}

Layout::Layout(const Kit& kit, const std::vector<Ring>& given) : Layout(kit) {
    if (given.size() != seats.size()) throw std::invalid_argument("there must be a ring for each piece");
    std::vector<Ring> rings = given;
    for (Ring& ring : rings)
        if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
    const Frame frame(rings);
    each(kit.all, [&](int piece) {
        const Ring ring = simplified(frame.to_units(rings[piece]));
        const int count = kit.shapes[piece].count;
        for (int way = 0; int(ring.size()) == count && way < 2 * count; ++way) {
            const Face& face = kit.shapes[piece].faces[way / count];
            const Vec start = ring[way % count];
            const Vec turn = unturned(direction(ring[(way + 1) % count] - start), face.along[0]);
            put(piece, way >= count, turn, start - turned(face.corners[0], turn));
            bool lies_there = true;
            for (int k = 0; k < count; ++k) lies_there &= same(corner(piece, k), ring[(way + k) % count], CLEAR);
            if (lies_there && settle(piece)) break;
        }
    });
}

void Layout::put(int piece, bool flipped, Vec turn, Vec shift) {
    const Shape& shape = kit->shapes[piece];
    Seat& seat = seats[piece];
    seat.flipped = flipped, seat.turn = turn, seat.shift = shift;
    Vec low{INFINITY, INFINITY}, high{-INFINITY, -INFINITY};
    for (int k = 0; k < shape.count; ++k) {
        const Vec point = corners[shape.first + k] = turned(shape.faces[flipped].corners[k], turn) + shift;
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    seat.box = {low, high};
}

void Layout::lay(int piece, const Layout& donor, const Motion& motion) {
    const Seat& from = donor.seats[piece];
    const Vec turn = turned({from.turn.x, motion.mirror ? -from.turn.y : from.turn.y}, motion.turn);
    // One step of Newton's method keeps the turn of unit length over any number of generations.
    put(piece, from.flipped != motion.mirror, turn * (1.5 - dot(turn, turn) / 2), motion(from.shift));
}

void Layout::move(const Motion& motion) {
    each(placed, [&](int piece) { lay(piece, *this, motion); });
}

bool Layout::settle(int piece) {
    const int count = int(seats.size());
    Mask close = 0, links = 0;
    for (int other = 0; other < count; ++other) {
        if (!(placed & bit(other))) continue;
        const double apart = gap(seats[piece].box, seats[other].box);
        if (apart < -EXACT && overlap(piece, other)) return false;
        if (apart < CLEAR) close |= bit(other);
    }
    for (int k = 0; kit->rules.grid && k < kit->shapes[piece].count; ++k)
        if (!kit->on_grid(corner(piece, k))) return false;
    for (int other = 0; other < count; ++other) {
        if (!(close & bit(other))) continue;
        Contact contact;
        meet(piece, other, contact);
        meet(other, piece, contact);
        if (contact.broken) return false;
        if (kit->rules.points ? contact.touching : contact.joined) links |= bit(other);
    }
    each(links, [&](int other) { seats[other].links |= bit(piece); });
    seats[piece].links = links;
    placed |= bit(piece);
    return true;
}

void Layout::lift(Mask pieces) {
    placed &= ~pieces;
    for (Seat& seat : seats) seat.links &= ~pieces;
}

bool Layout::overlap(int a, int b) const {
    const Vec *of_a = &corners[kit->shapes[a].first], *of_b = &corners[kit->shapes[b].first];
    for (const auto& one : face(a).parts)
        for (const auto& other : face(b).parts)
            if (!beyond(one, of_a, other, of_b) && !beyond(other, of_b, one, of_a)) return true;
    return false;
}

// How the corners and sides of `b` lie against each side of `a`.
void Layout::meet(int a, int b, Contact& contact) const {
    for (int side = 0; side < kit->shapes[a].count; ++side) {
        const Vec start = corner(a, side), way = along(a, side);
        const double length = face(a).lengths[side];
        for (int k = 0; k < kit->shapes[b].count; ++k) {
            const Vec offset = corner(b, k) - start;
            const double off = std::abs(cross(way, offset));
            if (off >= CLEAR) continue;
            const double from = dot(way, offset);
            if (from > -CLEAR && from < length + CLEAR) {
                contact.touching = true;
                contact.broken |= off > EXACT || near_miss(from) || near_miss(from - length);
            }
            const Vec to = unturned(corner(b, k + 1) - start, way);  // a touching side runs backwards
            const double seam = std::min(from, length) - std::max(to.x, 0.0);
            if (std::abs(to.y) >= CLEAR || seam < CLEAR) continue;
            const bool shared_end = std::abs(to.x) < CLEAR || std::abs(from - length) < CLEAR;
            contact.joined |= shared_end || seam > SHORTEST_SEAM;
            contact.broken |= !shared_end && !kit->rules.slides;
        }
    }
}

Mask Layout::connected_to(int piece, Mask within) const {
    Mask reached = 0;
    for (Mask fresh = bit(piece); fresh;) {
        reached |= fresh;
        Mask next = 0;
        each(fresh, [&](int other) { next |= seats[other].links; });
        fresh = next & within & ~reached;
    }
    return reached;
}

Vec Layout::middle(int piece) const {
    const int count = kit->shapes[piece].count;
    Vec sum{0, 0};
    for (int k = 0; k < count; ++k) sum = sum + corner(piece, k);
    return sum * (1.0 / count);
}

Box Layout::box() const {
    Box whole;
    each(placed, [&](int piece) { whole.include(seats[piece].box.low), whole.include(seats[piece].box.high); });
    return whole;
}

Region Layout::outline() const {
    Region region;
    region.points.reserve(corners.size());
    region.segments.reserve(2 * corners.size());
    Ring ring;
    each(placed, [&](int piece) {
        const auto first = corners.begin() + kit->shapes[piece].first;
        ring.assign(first, first + kit->shapes[piece].count);
        region.add(ring);
    });
    return region;
}

std::vector<Ring> Layout::rings() const {
    std::vector<Ring> rings;
    each(placed, [&](int piece) {
        const auto first = corners.begin() + kit->shapes[piece].first;
        Ring& ring = rings.emplace_back(first, first + kit->shapes[piece].count);
        if (seats[piece].flipped) std::reverse(ring.begin(), ring.end());
    });
    return rings;
}

}  // namespace tansmith::making
