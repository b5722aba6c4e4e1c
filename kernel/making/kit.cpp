#include "making/kit.hpp"

#include <algorithm>

#include "core/convex_parts.hpp"

namespace tansmith::making {
namespace {

Face face_of(const Ring& corners, const std::vector<std::vector<int>>& parts) {
    Face face{corners, {}, {}, {}};
    for (size_t i = 0; i < corners.size(); ++i) {
        const Vec side = corners[(i + 1) % corners.size()] - corners[i];
        face.along.push_back(direction(side));
        face.lengths.push_back(norm(side));
    }
    for (const auto& part : parts) {
        auto& edges = face.parts.emplace_back();
        for (size_t i = 0; i < part.size(); ++i) {
            const int from = part[i], to = part[(i + 1) % part.size()];
            edges.push_back({from, to, norm(corners[to] - corners[from])});
        }
    }
    return face;
}

bool equal(const Ring& a, const Ring& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](Vec p, Vec q) { return same(p, q); });
}

bool has_slanted_corner(const Face& face) {
    return std::any_of(face.along.begin(), face.along.end(), [&](Vec along) {
        return std::abs(dot(along, face.along[0]) * cross(along, face.along[0])) > 0.01;
    });
}

}  // namespace

Kit::Kit(const std::vector<Ring>& pieces, Rules rules) : rules(rules), unit(Frame(pieces).unit) {
    bool slanted = false;
    for (const Ring& piece : pieces) {
        const int index = int(shapes.size()), count = int(piece.size());
        Ring up, down;
        for (const Vec corner : piece) up.push_back((corner - piece[0]) * (1 / unit));
        for (int i = count - 1; i >= 0; --i) down.push_back({up[i].x, -up[i].y});
        const auto parts = convex_parts(up).parts;
        auto mirrored = parts;
        for (auto& part : mirrored) {
            std::reverse(part.begin(), part.end());
            for (int& corner : part) corner = count - 1 - corner;
        }
        shapes.push_back({{face_of(up, parts), face_of(down, mirrored)}, int(owner.size()), count, signed_area(up), 0});
        while (!equal(shapes[shapes[index].kind].faces[0].corners, up)) ++shapes[index].kind;
        owner.insert(owner.end(), count, index);
        all |= bit(index);
        slanted |= has_slanted_corner(shapes[index].faces[0]);
    }
    swings = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; slanted && i < 4; ++i) swings.push_back(turned(swings[i], {std::sqrt(0.5), std::sqrt(0.5)}));
    if (rules.grid) find_pitch();
}

bool Kit::on_grid(Vec point) const {
    const auto whole = [&](double value) {
        return std::abs(value - pitch * std::floor(value / pitch + 0.5)) < TOLERANCE;
    };
    return whole(point.x) && whole(point.y);
}

std::vector<Vec> Kit::grid_turns(const Face& face) const {
    std::vector<Vec> turns;
    const double steps = face.lengths[0] / pitch;
    for (int x = -int(steps + 0.5); x <= int(steps + 0.5); ++x) {
        const double y = std::floor(std::sqrt(std::max(0.0, steps * steps - x * x)) + 0.5);
        if (x == 0 && y == 0) continue;
        for (const double side : {1.0, -1.0}) {
            const Vec turn = unturned(direction({double(x), side * y}), face.along[0]);
            const auto held = [&](Vec corner) { return on_grid(turned(corner - face.corners[0], turn)); };
            if ((y > 0 || side > 0) && std::all_of(face.corners.begin(), face.corners.end(), held))
                turns.push_back(turn);
        }
    }
    return turns;
}

// The square of a side's length is a whole number of cells, so try the coarsest grid first.
void Kit::find_pitch() {
    double shortest = INFINITY;
    for (const Shape& shape : shapes)
        for (const double length : shape.faces[0].lengths) shortest = std::min(shortest, length);
    for (int cells = 1; cells <= 100; ++cells) {
        pitch = shortest / std::sqrt(double(cells));
        if (pitch < 0.02) break;
        const auto held = [&](const Shape& shape) { return !grid_turns(shape.faces[0]).empty(); };
        if (std::all_of(shapes.begin(), shapes.end(), held)) return;
    }
    pitch = 0;
}

}  // namespace tansmith::making
