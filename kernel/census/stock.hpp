// A set's pieces in every way that they can lie, and every way that one can join another.
//
// Two pieces join where a side of each lies along the other and they share an end. On the grid, pieces
// turn in quarters and each side is cut at every grid point, so the same rule joins them through any side.
#pragma once

#include <vector>

#include "census/lanes.hpp"

namespace tansmith::census {

struct Placement {
    Lanes shift;
    int shape;
};
using Placements = std::vector<Placement>;

struct Side {
    int facing;  // its outward direction
    Lanes from, to;
};

// One piece turned and perhaps flipped, with its least corner at the origin. A convex polygon with sides
// in the eight directions is known by its `reach` along each, and two overlap unless a direction parts them.
struct Shape {
    int kind;
    std::vector<Side> sides;   // anticlockwise
    std::vector<Lanes> parts;  // the reach of each convex part
    Lanes reach;
    Lanes area, moment;  // twice the area and six times the moment along each direction, modulo 2¹⁶
    Placement images[MOTIONS];
};

// A placement as it is saved. A member of a family is one for each piece, in any order.
struct Saved {
    std::int16_t shape, x, y;
};
using Member = std::vector<Saved>;

inline Saved saved(const Placement& placement) {
    return {std::int16_t(placement.shape), placement.shift[0], placement.shift[2]};
}

class Stock {
public:
    // Pieces are anticlockwise, and each comes with its convex parts. Throws std::invalid_argument if a
    // corner has no exact coordinates or a side lies askew, and std::length_error if they might overflow.
    Stock(const std::vector<Ring>& pieces, const std::vector<std::vector<Ring>>& parts, bool on_grid);

    int size() const { return int(pieces_.size()); }
    int kinds() const { return int(counts.size()); }
    int kind_of(int piece) const { return pieces_.at(piece).kind; }
    int first_shape(int kind) const { return first_shapes_[kind]; }
    int turns(int kind) const { return first_shapes_[kind + 1] - first_shapes_[kind]; }

    // The placements of one kind that join a shape at the origin.
    const Placements& neighbours(int shape, int kind) const { return neighbours_[shape * kinds() + kind]; }

    bool overlap(const Placement& a, const Placement& b) const {
        const Lanes apart = b.shift - a.shift;
        const size_t pair = a.shape * shapes.size() + b.shape;
        bool any = false;
        for (size_t i = first_clash_[pair]; i < first_clash_[pair + 1]; ++i) any |= in_all(above(clashes_[i], apart));
        return any;
    }

    Placement image(const Placement& placement, int motion) const {
        const Placement& own = shapes[placement.shape].images[motion];
        return {own.shift + moved(placement.shift, motion), own.shape};
    }

    // Of each piece, in its own order. Throws std::invalid_argument if the member is not of this set.
    std::vector<Ring> corners(Member member) const;

    const bool on_grid;
    const int step;  // between the motions that pieces may make
    std::vector<Shape> shapes;
    std::vector<int> counts;  // of each kind's pieces

private:
    using Points = std::vector<Lanes>;
    struct Piece {
        int kind;
        std::vector<Points> corners;  // in each shape of its kind
    };

    void add_piece(const Points& corners, const std::vector<Points>& parts);
    int shape_like(const Shape& shape) const;
    Shape shape_of(const Points& corners, const std::vector<Points>& parts, int motion) const;
    void list_clashes();
    Placements list_neighbours(int shape, int kind) const;

    std::vector<Piece> pieces_;
    std::vector<int> first_shapes_{0};
    std::vector<Lanes> clashes_;  // for two shapes and two of their parts, the shifts at which they overlap
    std::vector<size_t> first_clash_{0};
    std::vector<Placements> neighbours_;
};

}  // namespace tansmith::census
