#include "making/stances.hpp"

#include <algorithm>
#include <stdexcept>

namespace tansmith::making {
namespace {

// -1 for a direction that is none of them.
int bearing_along(Vec along) {
    for (int b = 0; b < BEARINGS; ++b)
        if (same(BEARING[b], along, ROUNDING)) return b;
    return -1;
}

Stance stance_of(const Pose& face, int bearing) {
    const Vec turn = unturned(BEARING[bearing], face.sides[0].along);
    Stance stance{Placement(face, turn, turned(middle_of(face.corners), turn) * -1), {}, {}, {}, {}};
    stance.anchors = stance.lying.corners;
    stance.reach.fill(-INFINITY);
    for (int k = 0; k < face.count(); ++k) {
        const Side side = stance.lying.side(k);
        stance.anchors.push_back((side.a + side.b) * 0.5);
        stance.bearings.push_back(bearing_along(side.along));
        for (int b = 0; b < BEARINGS; ++b) stance.reach[b] = std::max(stance.reach[b], reach_of(side.a)[b]);
    }
    std::rotate_copy(stance.reach.begin(), stance.reach.begin() + BEARINGS / 2, stance.reach.end(),
                     stance.back.begin());
    return stance;
}

}  // namespace

bool Stances::suit(const Kit& kit) {
    for (const auto& [face, _] : kit.faces)
        for (const Side& side : face.sides)
            if (face.parts.size() > 1 || bearing_along(unturned(side.along, face.sides[0].along)) < 0) return false;
    return kit.size() > 1;
}

Stances::Stances(const Kit& kit) : flanks(kit.kinds.size()) {
    if (!suit(kit)) throw std::invalid_argument("the pieces must be convex, with angles in steps of 45°");
    for (const Pose* face : kit.unlike_faces) {
        for (int b = 0; b < BEARINGS; ++b) {
            const Stance stance = stance_of(*face, b);
            const auto twin = [&](const Stance& other) {
                return other.lying.pose->kind == face->kind &&
                       coincide(other.lying.corners, stance.lying.corners, EXACT);
            };
            if (std::any_of(all.begin(), all.end(), twin)) continue;
            for (int k = 0; k < face->count(); ++k)
                flanks[face->kind][stance.bearings[k]].push_back(
                    {int(all.size()), stance.lying.corners[k], face->sides[k].length});
            all.push_back(stance);
        }
    }
}

double middle_across(const Sketch& sketch, int bearing) {
    double low = INFINITY, high = -INFINITY;
    for (const Spot& spot : sketch) {
        for (const Vec corner : spot.stance->lying.corners) {
            const double far = dot(corner + spot.at, BEARING[bearing]);
            low = std::min(low, far), high = std::max(high, far);
        }
    }
    return (low + high) / 2;
}

Mask touching(const Sketch& sketch, int piece) {
    Mask found = 0;
    for (size_t other = 0; other < sketch.size(); ++other)
        found |= Mask(sketch[piece].gap_to(sketch[other]) < EXACT) << other;
    return found;
}

bool hangs_together(const Sketch& sketch) {
    Mask reached = 1;
    size_t count = 0;
    for (Mask done = 0; reached & ~done; ++count) {
        const int piece = lowest(reached & ~done);
        done |= bit(piece), reached |= touching(sketch, piece);
    }
    return count == sketch.size();
}

Layout layout_of(const Kit& kit, const Sketch& sketch) {
    Layout layout(kit);
    each(kit.all, [&](int piece) {
        const Placement& lying = sketch[piece].stance->lying;
        layout.pieces[piece].lay(*lying.pose, lying.turn, lying.shift + sketch[piece].at);
        layout.settle(piece);
    });
    return layout;
}

Sketch sketch_of(const Stances& stances, const Layout& layout) {
    if (!layout.whole()) return {};
    Sketch sketch;
    for (const Placement& piece : layout.pieces) {
        Ring corners = piece.corners;
        for (Vec& corner : corners) corner = corner - piece.centre;
        const auto fits = [&](const Stance& stance) { return coincide(stance.lying.corners, corners, EXACT); };
        const auto found = std::find_if(stances.all.begin(), stances.all.end(), fits);
        if (found == stances.all.end()) return {};
        sketch.emplace_back(*found, piece.centre);
    }
    return sketch;
}

void Contour::trace(const Sketch& sketch, Mask pieces) {
    for (auto& runs : runs_) runs.clear();
    for (int piece = 0; piece < int(sketch.size()); ++piece) {
        if (!(pieces & bit(piece))) continue;
        const Spot& spot = sketch[piece];
        const Placement& lying = spot.stance->lying;
        for (int k = 0; k < lying.count(); ++k) {
            const int bearing = spot.stance->bearings[k];
            const Vec start = unturned(lying.corners[k] + spot.at, BEARING[bearing]);
            add(bearing, {start.y, start.x, start.x + lying.pose->sides[k].length});
        }
    }
    sides.clear(), bearings.clear();
    for (int b = 0; b < BEARINGS; ++b) {
        for (const auto& [line, from, to] : runs_[b]) {
            for (double start = from; start < to - EXACT;) {
                double end = to, next = to;  // of the first stretch that a side running back covers
                for (const Run& other : runs_[b ^ 4])
                    if (std::abs(other.line + line) < EXACT && -other.from > start + EXACT && -other.to < end)
                        end = -other.to, next = -other.from;
                if (end > start + EXACT) {
                    sides.push_back(
                        {turned({start, line}, BEARING[b]), turned({end, line}, BEARING[b]), BEARING[b], end - start});
                    bearings.push_back(b);
                }
                start = next;
            }
        }
    }
}

void Contour::add(int bearing, Run run) {
    std::vector<Run>& runs = runs_[bearing];
    for (size_t i = runs.size(); i-- > 0;) {
        if (std::abs(runs[i].line - run.line) > EXACT) continue;
        if (runs[i].from > run.to + EXACT || runs[i].to < run.from - EXACT) continue;
        run.from = std::min(run.from, runs[i].from), run.to = std::max(run.to, runs[i].to);
        runs[i] = runs.back();
        runs.pop_back();
    }
    runs.push_back(run);
}

}  // namespace tansmith::making
