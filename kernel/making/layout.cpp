#include "making/layout.hpp"

#include <algorithm>
#include <stdexcept>

namespace tansmith::making {
namespace {

constexpr double SHORTEST_SEAM = 0.2;  // of a slid piece; less would look like a point

bool near_miss(double distance) { return std::abs(distance) > EXACT && std::abs(distance) < CLEAR; }

}  // namespace

Layout::Layout(const Kit& kit) : kit(&kit), links(kit.size()) {
    pieces.reserve(kit.size());
    for (const auto& [face, _] : kit.faces) pieces.emplace_back(face, Vec{1, 0}, Vec{0, 0});
}

Layout::Layout(const Kit& kit, const Rings& given) : Layout(kit) {
    if (given.size() != pieces.size()) throw std::invalid_argument("there must be a ring for each piece");
    Rings rings;
    for (const Ring& ring : given) rings.push_back(wound_positively(ring));
    const Frame frame(rings);
    each(kit.all, [&](int piece) {
        if (const Placements ways = placements_on(kit, piece, frame.to_units(rings[piece]), CLEAR); !ways.empty())
            pieces[piece] = ways[0], settle(piece);
    });
}

void Layout::lay(int piece, const Layout& donor, const Motion& motion) {
    const Placement& from = donor.pieces[piece];
    const Vec turn = turned({from.turn.x, motion.mirror ? -from.turn.y : from.turn.y}, motion.turn);
    const Pose& face = kit->faces[piece][from.pose->seat.flipped != motion.mirror];
    // One step of Newton's method keeps the turn of unit length over any number of generations.
    pieces[piece].lay(face, turn * (1.5 - dot(turn, turn) / 2), motion(from.shift));
}

void Layout::move(const Motion& motion) {
    each(placed, [&](int piece) { lay(piece, *this, motion); });
}

bool Layout::settle(int piece) {
    const Placement& own = pieces[piece];
    const int count = kit->size();
    Mask close = 0, linked = 0;
    for (int other = 0; other < count; ++other) {
        if (!(placed & bit(other))) continue;
        const double apart = own.box.gap_to(pieces[other].box);
        if (apart < -EXACT && overlap(own, pieces[other], EXACT) > 0) return false;
        if (apart < CLEAR) close |= bit(other);
    }
    for (int k = 0; kit->rules.grid && k < own.count(); ++k)
        if (!kit->on_grid(own.corners[k])) return false;
    for (int other = 0; other < count; ++other) {
        if (!(close & bit(other))) continue;
        Contact contact;
        meet(own, pieces[other], contact);
        meet(pieces[other], own, contact);
        if (contact.broken) return false;
        if (kit->rules.points ? contact.touching : contact.joined) linked |= bit(other);
    }
    each(linked, [&](int other) { links[other] |= bit(piece); });
    links[piece] = linked;
    placed |= bit(piece);
    return true;
}

void Layout::lift(Mask lifted) {
    placed &= ~lifted;
    for (Mask& linked : links) linked &= ~lifted;
}

// How the corners and sides of `b` lie against each side of `a`.
void Layout::meet(const Placement& a, const Placement& b, Contact& contact) const {
    for (int side = 0; side < a.count(); ++side) {
        const auto [start, _, way, length] = a.side(side);
        for (int k = 0; k < b.count(); ++k) {
            const Vec offset = b.corners[k] - start;
            const double off = std::abs(cross(way, offset));
            if (off >= CLEAR) continue;
            const double from = dot(way, offset);
            if (from > -CLEAR && from < length + CLEAR) {
                contact.touching = true;
                contact.broken |= off > EXACT || near_miss(from) || near_miss(from - length);
            }
            const Vec to = unturned(b.corner(k + 1) - start, way);  // a touching side runs backwards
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
        each(fresh, [&](int other) { next |= links[other]; });
        fresh = next & within & ~reached;
    }
    return reached;
}

Box Layout::box() const {
    Box whole;
    each(placed, [&](int piece) { whole.include(pieces[piece].box.low), whole.include(pieces[piece].box.high); });
    return whole;
}

Region Layout::outline() const {
    Region region;
    region.points.reserve(kit->corner_count);
    region.segments.reserve(2 * kit->corner_count);
    each(placed, [&](int piece) { region.add(pieces[piece].corners); });
    return region;
}

Rings Layout::rings() const {
    Rings rings;
    each(placed, [&](int piece) { rings.push_back(pieces[piece].corners_as(*kit, piece)); });
    return rings;
}

}  // namespace tansmith::making
