#include "making/kit.hpp"

#include <algorithm>

namespace tansmith::making {

Kit::Kit(const Rings& pieces, Rules rules) : PieceSet(pieces, rules.flips), rules(rules) {
    bool slanted = false;
    for (const auto& [face, _] : faces)
        for (const Side& side : face.sides)
            slanted |= std::abs(dot(side.along, face.sides[0].along) * cross(side.along, face.sides[0].along)) > 0.01;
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

std::vector<Vec> Kit::grid_turns(const Pose& face) const {
    std::vector<Vec> turns;
    const double steps = face.sides[0].length / pitch;
    for (int x = -int(std::lround(steps)); x <= int(std::lround(steps)); ++x) {
        const double y = std::floor(std::sqrt(std::max(0.0, steps * steps - x * x)) + 0.5);
        if (x == 0 && y == 0) continue;
        for (const double side : {1.0, -1.0}) {
            const Vec turn = unturned(direction({double(x), side * y}), face.sides[0].along);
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
    for (const auto& [face, _] : faces)
        for (const Side& side : face.sides) shortest = std::min(shortest, side.length);
    for (int cells = 1; cells <= 100; ++cells) {
        pitch = shortest / std::sqrt(double(cells));
        if (pitch < 0.02) break;
        const auto held = [&](const auto& both) { return !grid_turns(both[0]).empty(); };
        if (std::all_of(faces.begin(), faces.end(), held)) return;
    }
    pitch = 0;
}

}  // namespace tansmith::making
