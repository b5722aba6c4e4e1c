// An arrangement as it is built and changed: where each piece lies, and which pieces it connects to.
// A piece is first laid, and counts as placed only once it is settled, which checks it against the rules.
#pragma once

#include "core/identity.hpp"
#include "core/placement.hpp"
#include "core/region.hpp"
#include "making/kit.hpp"

namespace tansmith::making {

class Layout {
public:
    explicit Layout(const Kit& kit);  // with nothing placed, and every piece laid face up at the origin

    // The rings are the set's pieces in order, at any scale, from any corner and in either winding.
    // Pieces that break a rule are left unplaced.
    Layout(const Kit& kit, const std::vector<Ring>& rings);

    void lay(int piece, const Layout& donor, const Motion& motion);  // as it lies in the donor, moved
    void move(const Motion& motion);                                 // all that is placed
    bool settle(int piece);                                          // false if it breaks a rule
    void lift(Mask lifted);

    Mask connected_to(int piece, Mask within) const;
    bool whole() const { return placed == kit->all && connected_to(0, placed) == placed; }

    Box box() const;

    Region outline() const;           // not yet linked
    std::vector<Ring> rings() const;  // in units, with corner k the piece's own corner k

    const Kit* kit;
    Placements pieces;
    std::vector<Mask> links;
    Mask placed = 0;

private:
    struct Contact {
        bool broken = false, touching = false, joined = false;
    };
    void meet(const Placement& a, const Placement& b, Contact& contact) const;
};

inline Motion shift_by(Vec step) { return {{0, 0}, {1, 0}, step, false}; }

// Calls `visit` with each piece of the mask.
template <class Visit>
void each(Mask pieces, Visit visit) {
    for (int piece = 0; pieces; ++piece, pieces >>= 1)
        if (pieces & 1) visit(piece);
}

}  // namespace tansmith::making
