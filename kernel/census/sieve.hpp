// Finds the neighbours of a new piece that neither overlap nor join an earlier one. A census spends most of
// its time here, so eight neighbours are tested at once, a lane each, with no branch that depends on them.
#pragma once

#include "census/stock.hpp"

namespace tansmith::census {

class Sieve {
public:
    explicit Sieve(const Stock& stock);

    void add(const Placement& earlier);
    void keep(size_t pieces);  // and forget those that were added after them

    // Writes those neighbours of one kind from `next` on, and returns their end. There must be room for all.
    Placement* pass(const Placement& newest, int kind, Placement* next);

private:
    struct Part {
        Lanes reach[8];
    };
    struct Edge {  // a side: its distance along the way that it faces, and its ends across that
        Lanes offset, from, to;
    };
    struct Layer {  // at most one side that faces each way
        Edge edges[8];
    };
    struct Eight {
        std::vector<Part> parts;
        std::vector<Layer> layers;
    };
    struct Wall {  // the side that would join an earlier piece, in every lane
        Edge edge;
        int facing;
    };

    Eight eight_of(const Placement* first, size_t count) const;
    Lanes barred(const Eight& eight, const Lanes (&shift)[8]) const;

    const Stock& stock_;
    std::vector<std::vector<Eight>> eights_;  // by shape and kind
    std::vector<Part> floors_;                // where each earlier part starts along each direction
    std::vector<Wall> walls_;
    std::vector<std::pair<size_t, size_t>> marks_;  // the sizes of those two before each piece was added
};

}  // namespace tansmith::census
