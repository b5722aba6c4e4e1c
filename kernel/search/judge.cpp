#include "search/judge.hpp"

#include "core/quadratic.hpp"

namespace tansmith {
namespace {

constexpr double SEAM_WEIGHT = 1e4, DAMPING = 1e-6;
constexpr int STEPS = 3;  // each squares the error of the last

struct Touch {  // a point that should lie on the line of a piece's side
    int piece, side;
    int host;   // the piece that the point moves with, or -1 for the figure
    Vec point;  // in the host's own frame
};

std::vector<Touch> touches_of(const Placements& pieces, const Sides& outline, double margin, double tilt) {
    std::vector<Touch> touches;
    const auto on_outline = [&](Vec point) {
        return std::any_of(outline.begin(), outline.end(),
                           [&](const Side& side) { return distance_to_side(point, side.a, side.b) <= margin / 2; });
    };
    for (int p = 0; p < int(pieces.size()); ++p) {
        for (int s = 0; s < pieces[p].count(); ++s) {
            const Side side = pieces[p].side(s);
            const auto meet = [&](const Side& wall, int host) {
                Contact contact;
                if (!contact.find(side, wall, margin, tilt + margin / 4 / wall.length)) return;
                const Vec from = side.a + turned({contact.from, contact.gap_from}, side.along);
                const Vec to = side.a + turned({contact.to, contact.gap_to}, side.along);
                // Pieces on the two banks of a crack follow the outline, and need not meet.
                if (contact.to - contact.from <= margin || (host >= 0 && on_outline((from + to) * 0.5))) return;
                const Vec between = (from + to) * 0.5 - left_of(side.along) * ((contact.gap_from + contact.gap_to) / 4);
                for (int other = 0; other < int(pieces.size()); ++other)  // whose tip would part them
                    if (other != p && other != host && encloses(pieces[other].corners, between)) return;
                for (const Vec end : {from, to})
                    touches.push_back(
                        {p, s, host, host < 0 ? end : unturned(end - pieces[host].shift, pieces[host].turn)});
            };
            for (const Side& wall : outline) meet(wall, -1);
            for (int host = 0; host < p; ++host) {
                for (int k = 0; k < pieces[host].count() && pieces[host].box.gap_to(pieces[p].box) <= margin; ++k) {
                    const Side wall = pieces[host].side(k);
                    meet({wall.b, wall.a, wall.along * -1, wall.length}, host);
                }
            }
        }
    }
    return touches;
}

// How far the point is inside the side. The unknowns are the motion of each piece, and then the scale.
Row row_of(const Touch& touch, const Placements& pieces, double scale) {
    const Placement& piece = pieces[touch.piece];
    const Side side = piece.side(touch.side);
    const Vec in = left_of(side.along);
    const Placement* const host = touch.host < 0 ? nullptr : &pieces[touch.host];
    const Vec point = host ? turned(touch.point, host->turn) + host->shift : touch.point * scale;
    Row row{dot(in, point - side.a)};
    row.add_motion(3 * touch.piece, in * -1, point - piece.centre);
    if (host) row.add_motion(3 * touch.host, in, point - host->centre);
    else row.add(3 * int(pieces.size()), dot(in, touch.point));
    return row;
}

}  // namespace

Judge::Judge(const Rings& rings, double margin, double crack) : sides_(sides_of(rings)) {
    for (; crack > LEAST_ERROR; crack = closed_.back().mismatch * 0.9)
        closed_.emplace_back().draw(rings, margin, crack, false);
}

Judge::Verdict Judge::settle(Placements& pieces, double margin, double tilt) const {
    const std::vector<Touch> touches = touches_of(pieces, sides_, margin, tilt);
    double scale = 1;
    for (int step = 0; step < STEPS; ++step) {
        Quadratic problem(3 * int(pieces.size()) + 1, DAMPING);
        for (const Touch& touch : touches) problem.wish(row_of(touch, pieces, scale), touch.host < 0 ? 1 : SEAM_WEIGHT);
        const std::vector<double> move = problem.solve();
        for (size_t p = 0; p < pieces.size(); ++p) pieces[p].move({move[3 * p], move[3 * p + 1]}, move[3 * p + 2]);
        scale += move.back();
    }
    double misfit = INFINITY;
    for (const Boundary& outline : closed_) misfit = std::min(misfit, worst_fault(outline, pieces, scale));
    for (size_t p = 0; p < pieces.size(); ++p)
        for (size_t q = 0; q < p; ++q) misfit = std::max(misfit, overlap(pieces[p], pieces[q], misfit));
    for (const Touch& touch : touches) misfit = std::max(misfit, std::abs(row_of(touch, pieces, scale).value));
    return {misfit, scale};
}

// What long contacts cannot show: a tip that pokes out, and a corner that is left bare.
double Judge::worst_fault(const Boundary& outline, const Placements& pieces, double scale) {
    double worst = outline.mismatch;
    for (const Wall& wall : outline.walls) {
        const Side side{wall.a * scale, wall.b * scale, wall.along, wall.length};
        double bare = INFINITY;
        for (const Placement& piece : pieces) {
            worst = std::max(worst, piece.depth_of(side));
            for (int k = 0; k < piece.count(); ++k)
                bare = std::min(bare, distance_to_side(side.a, piece.corner(k), piece.corner(k + 1)));
        }
        worst = std::max(worst, bare);
    }
    return worst;
}

}  // namespace tansmith
