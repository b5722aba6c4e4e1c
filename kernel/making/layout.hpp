// An arrangement as it is built and changed: where each piece lies, and which pieces it connects to.
// A piece is first laid, and counts as placed only once it is settled, which checks it against the rules.
#pragma once

#include "core/identity.hpp"
#include "making/kit.hpp"
#include "core/poses.hpp"

namespace tansmith::making {

// Things are either EXACT or CLEAR apart. A near miss would be read one way here and another by the solver.
constexpr double EXACT = TOLERANCE / 4, CLEAR = 50 * TOLERANCE;

class Layout {
public:
    explicit Layout(const Kit& kit);  // with nothing placed, and every piece laid face up at the origin

    // The rings are the set's pieces in order, at any scale, from any corner and in either winding.
    // Pieces that break a rule are left unplaced.
    Layout(const Kit& kit, const std::vector<Ring>& rings);

    void lay(int piece, const Layout& donor, const Motion& motion);  // as it lies in the donor, moved
    void move(const Motion& motion);                                 // all that is placed
    bool settle(int piece);                                          // false if it breaks a rule
    void lift(Mask pieces);

    Mask connected_to(int piece, Mask within) const;
    bool whole() const { return placed == kit->all && connected_to(0, placed) == placed; }

    const Face& face(int piece) const { return kit->shapes[piece].faces[seats[piece].flipped]; }
    Vec corner(int piece, int k) const;
    Vec along(int piece, int k) const { return turned(face(piece).along[k], seats[piece].turn); }
    Vec middle(int piece) const;  // the mean of its corners
    Box box() const;

    Region outline() const;           // not yet linked
    std::vector<Ring> rings() const;  // in units, with corner k the piece's own corner k

    struct Seat {
        Vec turn, shift;
        bool flipped;
        Box box;
        Mask links;
    };
    const Kit* kit;
    std::vector<Seat> seats;
    std::vector<Vec> corners;
    Mask placed = 0;

private:
    struct Contact {
        bool broken = false, touching = false, joined = false;
    };
    void put(int piece, bool flipped, Vec turn, Vec shift);
    bool overlap(int a, int b) const;
    void meet(int a, int b, Contact& contact) const;
};

inline Vec Layout::corner(int piece, int k) const {
    const Shape& shape = kit->shapes[piece];
    return corners[shape.first + (k < shape.count ? k : 0)];
}

inline Motion shift_by(Vec step) { return {{0, 0}, {1, 0}, step, false}; }

// Calls `visit` with each piece of the mask.
template <class Visit>
void each(Mask pieces, Visit visit) {
    for (int piece = 0; pieces; ++piece, pieces >>= 1)
        if (pieces & 1) visit(piece);
}

}  // namespace tansmith::making
