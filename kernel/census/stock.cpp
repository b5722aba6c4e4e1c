#include "census/stock.hpp"

#include <stdexcept>
#include <tuple>

namespace tansmith::census {
namespace {

using Points = std::vector<Lanes>;

Points exact(const Ring& ring) {
    Points points;
    for (const Vec corner : ring)
        points.push_back(lanes([&](int k) {
            const auto code = code_of(dot(corner, {std::cos(k * PI / 4), std::sin(k * PI / 4)}));
            if (!code) throw std::invalid_argument("a corner has no exact coordinates");
            return *code;
        }));
    return points;
}

Points moved(Points points, int motion, const Lanes& origin = {}) {
    for (Lanes& point : points) point = moved(point, motion) - origin;
    return points;
}

Lanes least(const Points& points) {
    const auto before = [](const Lanes& a, const Lanes& b) { return std::pair(a[0], a[2]) < std::pair(b[0], b[2]); };
    return *std::min_element(points.begin(), points.end(), before);
}

Lanes reach_of(const Points& points) {
    Lanes reach = points.at(0);
    for (const Lanes& point : points) reach = larger(reach, point);
    return reach;
}

int facing(const Lanes& run) {
    for (int k = 0; k < 8; ++k)
        if (run[k] == 0 && run[k + 2] > 0) return k;
    throw std::invalid_argument("a side lies askew");
}

Points starts(const Shape& shape) {
    Points points;
    for (const Side& side : shape.sides) points.push_back(side.from);
    return points;
}

// No two corners of an arrangement are further apart than all the pieces end to end.
void check_range(const std::vector<Points>& pieces) {
    int length = 0, roots = 0;
    for (const Points& corners : pieces) {
        int own_length = 0, own_roots = 0;
        for (const Lanes& a : corners)
            for (const Lanes& b : corners)
                for (int k = 0; k < 4; ++k) {
                    own_length = std::max(own_length, a[k] - b[k]);
                    own_roots = std::max(own_roots, roots_in(a[k] - b[k]));
                }
        length += own_length;
        roots += own_roots;
    }
    if (length > INT16_MAX / 2 || roots > MOST_ROOTS) throw std::length_error("the pieces reach too far");
}

}  // namespace

Stock::Stock(const std::vector<Ring>& pieces, const std::vector<std::vector<Ring>>& parts, bool on_grid)
    : on_grid(on_grid), step(on_grid ? 2 : 1) {
    std::vector<Points> corners;
    corners.reserve(pieces.size());
    for (const Ring& piece : pieces) corners.push_back(exact(piece));
    check_range(corners);
    for (size_t i = 0; i < pieces.size(); ++i) {
        std::vector<Points> own_parts;
        for (const Ring& part : parts.at(i)) own_parts.push_back(exact(part));
        add_piece(corners[i], own_parts);
    }
    for (Shape& shape : shapes)
        for (int motion = 0; motion < MOTIONS; motion += step) {
            const Points ring = starts(shape);
            shape.images[motion] = {least(moved(ring, motion)), shape_like(shape_of(ring, {}, motion))};
        }
    list_clashes();
    for (int shape = 0; shape < int(shapes.size()); ++shape)
        for (int kind = 0; kind < kinds(); ++kind) neighbours_.push_back(list_neighbours(shape, kind));
}

void Stock::add_piece(const Points& corners, const std::vector<Points>& parts) {
    const int known = shape_like(shape_of(corners, parts, 0));
    const int kind = known < 0 ? kinds() : shapes[known].kind;
    Piece piece{kind, std::vector<Points>(MOTIONS)};
    for (int motion = 0; motion < MOTIONS; motion += step) {
        Shape shape = shape_of(corners, parts, motion);
        shape.kind = kind;
        if (shape_like(shape) < 0) shapes.push_back(shape);
        Points& own = piece.corners[shape_like(shape) - first_shapes_[kind]];
        if (own.empty()) own = moved(corners, motion, least(moved(corners, motion)));
    }
    if (known < 0) {
        counts.push_back(0);
        first_shapes_.push_back(int(shapes.size()));
    }
    ++counts[kind];
    pieces_.push_back(piece);
}

int Stock::shape_like(const Shape& shape) const {
    const auto same_start = [](const Side& a, const Side& b) { return a.from.key() == b.from.key(); };
    for (size_t i = 0; i < shapes.size(); ++i) {
        const auto& sides = shapes[i].sides;
        if (std::equal(sides.begin(), sides.end(), shape.sides.begin(), shape.sides.end(), same_start)) return int(i);
    }
    return -1;
}

Shape Stock::shape_of(const Points& corners, const std::vector<Points>& parts, int motion) const {
    const Lanes origin = least(moved(corners, motion));
    Points ring = moved(corners, motion, origin);
    if (motion >= 8) std::reverse(ring.begin(), ring.end());
    const auto at_origin = [](const Lanes& point) { return point.key() == 0; };
    std::rotate(ring.begin(), std::find_if(ring.begin(), ring.end(), at_origin), ring.end());

    Shape shape{};
    shape.reach = reach_of(ring);
    for (const Points& part : parts) shape.parts.push_back(reach_of(moved(part, motion, origin)));
    for (size_t i = 0; i < ring.size(); ++i) {
        const Lanes from = ring[i], to = ring[(i + 1) % ring.size()], run = to - from, rise = moved(run, 6);
        shape.area = shape.area + rise * (from + to);
        shape.moment = shape.moment + rise * (from * from + from * to + to * to);
        const int cells = on_grid ? std::max(std::abs(run[0]), std::abs(run[2])) / ONE : 1;
        const auto along = [&](int cell) { return from + lanes([&](int k) { return run[k] * cell / cells; }); };
        for (int cell = 0; cell < cells; ++cell) shape.sides.push_back({facing(run), along(cell), along(cell + 1)});
    }
    return shape;
}

void Stock::list_clashes() {
    for (const Shape& a : shapes)
        for (const Shape& b : shapes) {
            for (const Lanes& part : a.parts)
                for (const Lanes& other : b.parts) clashes_.push_back(part + moved(other, 4));
            first_clash_.push_back(clashes_.size());
        }
}

Placements Stock::list_neighbours(int shape, int kind) const {
    Placements found;
    for (int other = first_shapes_[kind]; other < first_shapes_[kind + 1]; ++other)
        for (const Side& side : shapes[shape].sides)
            for (const Side& against : shapes[other].sides) {
                if (against.facing != (side.facing + 4) % 8) continue;
                for (const Lanes& shift : {side.from - against.to, side.to - against.from}) {
                    const auto alike = [&](const Placement& known) {
                        return known.shape == other && known.shift.key() == shift.key();
                    };
                    if (!overlap({{}, shape}, {shift, other}) && std::none_of(found.begin(), found.end(), alike))
                        found.push_back({shift, other});
                }
            }
    return found;
}

std::vector<Ring> Stock::corners(Member member) const {
    std::vector<Ring> rings;
    for (const Piece& piece : pieces_) {
        const int first = first_shape(piece.kind), end = first + turns(piece.kind);
        const auto of_kind = [&](Saved placement) { return first <= placement.shape && placement.shape < end; };
        const auto own = std::find_if(member.begin(), member.end(), of_kind);
        if (own == member.end()) throw std::invalid_argument("a member lacks a piece");
        Ring& ring = rings.emplace_back();
        for (const Lanes& corner : piece.corners[own->shape - first])
            ring.push_back({length_of(corner[0] + own->x), length_of(corner[2] + own->y)});
        member.erase(own);
    }
    return rings;
}

}  // namespace tansmith::census
