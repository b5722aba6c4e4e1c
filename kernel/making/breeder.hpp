// Growing, mutating and crossing arrangements. All three are one step repeated: take a connected group of
// pieces as they lie in some donor, and graft it on what is placed so far, a side along a side.
// Every piece is checked as it is settled, so whatever comes out is legal.
#pragma once

#include "making/layout.hpp"
#include "making/likeness.hpp"
#include "making/random.hpp"

namespace tansmith::making {

class Breeder {
public:
    // With a picture, each graft is the likest of several, and arrangements lie on the picture.
    Breeder(const Kit& kit, Random& random, const Likeness* picture = nullptr);

    // Each returns false if it came to a dead end, and then the child is of no use.
    bool grow(Layout& child);
    bool mutate(const Layout& parent, Layout& child);
    bool cross(const Layout& mother, const Layout& father, Layout& child);
    bool nudge(const Layout& parent, Layout& child);  // the same figure, moved a little

private:
    Motion opening(int piece);
    Motion joint(const Layout& child, const Layout& donor);
    bool fit_in(Layout& child, const Layout& donor, Mask group, const Motion& motion);
    bool graft(Layout& child, const Layout& donor, Mask group);
    bool graft_rest(Layout& child, const Layout& donor);
    bool fill(Layout& child);
    bool slide(const Layout& parent, Layout& child);
    double stop(const Layout& layout, Mask group, Vec along);
    Mask cluster(const Layout& layout, int size);
    void keep_connected(Layout& layout);

    const Kit& kit_;
    Random& random_;
    const Likeness* picture_;
    const Layout loose_;                               // the donor of single pieces
    std::vector<std::pair<int, int>> hosts_, guests_;  // each piece and side that a graft may join
};

}  // namespace tansmith::making
