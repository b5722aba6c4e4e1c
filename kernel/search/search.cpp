#include "search/search.hpp"

#include <optional>

#include "core/identity.hpp"
#include "search/judge.hpp"

namespace tansmith {
namespace {

constexpr double FINER = 10;  // how much smaller the error is at each new attempt

// Whether a motion takes some pieces onto themselves.
bool keeps(const Motion& motion, const Placement* first, const Placement* last, double near) {
    return std::all_of(first, last, [&](const Placement& piece) {
        const Vec centre = motion(piece.centre);
        return std::any_of(first, last, [&](const Placement& other) {
            if (!same(centre, other.centre, near)) return false;
            Ring image = piece.corners;
            for (Vec& corner : image) corner = motion(corner);
            return coincide(image, other.corners, near);
        });
    });
}

}  // namespace

// One search of a figure, for one size of error.
class Solver::Attempt {
public:
    Attempt(Solver& solver, const Figure& figure, const Query& query, double error)
        : solver_(solver), set_(solver.set), search_(solver.corners_), path_(solver.path_), figure_(figure),
          query_(query), margins_(error), margin_(std::min(margins_.search, search_.widest())),
          crack_(std::min(margins_.doubt, margin_ / 8)), seam_(std::min(margins_.fits, crack_)) {
        outcome.error = error;
    }

    void run(Watch& watch) {
        if (!draw_figure()) return;
        Mask unused = set_.all;
        for (size_t i = 0; i < query_.fixed.size(); ++i) {
            const auto& [piece, corners] = query_.fixed[i];
            path_[i] = placement_on(set_, piece, figure_.frame.to_units(corners), Margins(figure_.error).search);
            unused &= ~bit(piece);
        }
        if (query_.distinct || set_.size() > 8) find_symmetries();
        Boundary& start = search_.start();
        for (size_t i = 0; i < query_.fixed.size(); ++i)
            start.take_out(path_[i], std::atan2(path_[i].turn.y, path_[i].turn.x), 1, 0);

        const auto exactly = [&] { return record(path_, 1); };
        const bool exact = query_.shortcuts && start.mismatch <= snug();
        double generosity = margin_ / margins_.search;
        if (exact && solver_.grid_.lay_out(start.walls, unused, snug())) {
            solver_.grid_.run(symmetries_, path_, watch, exactly);
        } else if (!exact || margins_.error != TOLERANCE ||
                   !solver_.compass_.run(start, unused, snug(), path_, watch, exactly)) {
            outcome.count = kept_by_symmetries_ = 0, outcome.corners.clear();
            search_.run(unused, margins_.search, path_, watch, [&](auto& left) { return judge(left); });
            generosity = search_.generosity;
        }
        bool ended = !watch.expired();
        if (!outcome.count) {
            Obstacle& obstacle = outcome.obstacle = search_.obstacle(unused, watch);
            obstacle.at = figure_.frame.from_units(obstacle.at), obstacle.to = figure_.frame.from_units(obstacle.to);
            ended |= obstacle.kind != Obstacle::NONE;
        }
        outcome.finished = ended || (!query_.all && outcome.count);
        outcome.distinct = kept_by_symmetries_ / symmetries_.size();
        if (!query_.all && outcome.count) return;
        // Narrow margins lose nothing from a figure whose answers show that it did not need wide ones.
        if (generosity < 1 && (!outcome.count || worst_answer_ > generosity * margins_.fits))
            outcome.doubt = Outcome::FINE_DETAIL;
        if (outcome.near_miss > 0 || (query_.distinct && kept_by_symmetries_ % symmetries_.size()))
            outcome.doubt = Outcome::NEAR_MISS;
    }

    // One arrangement fits far better than the error, and another needs it or more.
    bool too_coarse() const {
        return best_ <= margins_.fits / FINER / FINER && loosest > 0 && margins_.error > LEAST_ERROR;
    }

    Outcome outcome;
    double loosest = 0;  // the misfit of an arrangement that is within the doubt, but not snug

private:
    // A misfit so small that an answer needs no settling.
    double snug() const { return std::min(margins_.fits / FINER, seam_); }

    bool draw_figure() {
        // Every corner of a figure is some piece's corner, and at most two sides leave for each of those.
        size_t room = 2 * set_.corner_count;
        bool straightened = false;
        for (const Ring& given : figure_.rings) {
            const Ring& ring = plain_.emplace_back(simplified(given, 0.6 * seam_, room));
            if (ring.size() > room) return outcome.obstacle.kind = Obstacle::CORNERS, false;
            room -= ring.size();
            if (ring.size() < given.size()) straightened |= ring.size() < simplified(given, snug() / FINER).size();
        }
        search_.start().draw(plain_, margin_, crack_, true);
        search_.start().drop_short_walls();
        if (straightened) search_.start().mismatch = INFINITY;
        return true;
    }

    void find_symmetries() {
        const std::vector<Wall>& walls = search_.start().walls;
        if (walls.empty()) return;
        const std::vector<Motion> all = symmetries({walls.begin(), walls.end()}, margin_, seam_);
        for (size_t i = 1; i < all.size(); ++i)
            if ((!all[i].mirror || set_.mirrors) &&
                keeps(all[i], path_.data(), &path_[0] + query_.fixed.size(), margin_))
                symmetries_.push_back(all[i]);
    }

    bool judge(const Boundary& left) {
        const auto whole = [&](const Wall& wall) { return wall.length > 4 * left.margin; };
        if (std::any_of(left.walls.begin(), left.walls.end(), whole)) return true;
        double misfit = left.mismatch, scale = 1;
        const bool settles = !left.walls.empty() || misfit > snug();
        if (settles) {
            if (!judge_) judge_.emplace(detailed_rings(), margin_, crack_);
            settled_ = path_;
            const Judge::Verdict verdict = judge_->settle(settled_, left.margin, left.tilt(search_.vaguest, 0));
            misfit = verdict.misfit, scale = verdict.scale;
        }
        if (!(misfit <= margins_.doubt)) return true;
        best_ = std::min(best_, misfit);
        if (misfit > margins_.fits / FINER) loosest = misfit;
        if (misfit > margins_.fits) return outcome.near_miss = misfit, !too_coarse();
        worst_answer_ = std::max(worst_answer_, misfit);
        outcome.rough |= misfit > EXACT;
        return record(settles ? settled_ : path_, scale) && !too_coarse();
    }

    // The outline as it was given, unless it has more corners than any answer could account for.
    Rings detailed_rings() const {
        Rings rings;
        for (size_t i = 0; i < plain_.size(); ++i) {
            Ring ring = simplified(figure_.rings[i], snug() / FINER, 8 * set_.corner_count);
            rings.push_back(ring.size() > 8 * set_.corner_count ? plain_[i] : ring);
        }
        return rings;
    }

    bool record(const Placements& pieces, double scale) {
        // An answer that k of n symmetries keep is one of n/k alike, so these shares add up to `distinct`.
        ++kept_by_symmetries_;
        for (size_t i = 1; query_.distinct && i < symmetries_.size(); ++i)
            kept_by_symmetries_ += keeps(symmetries_[i], path_.data(), path_.data() + path_.size(), 2 * margin_);
        if (outcome.count++ >= query_.keep) return query_.all;

        std::array<const Placement*, 32> by_piece{};
        for (size_t i = 0; i < pieces.size(); ++i) {
            const int* piece =
                i < query_.fixed.size() ? &query_.fixed[i].piece : set_.kinds[pieces[i].pose->kind].pieces.data();
            while (by_piece[*piece]) ++piece;
            by_piece[*piece] = &pieces[i];
        }
        for (int piece = 0; piece < set_.size(); ++piece)
            for (const Vec corner : by_piece[piece]->corners_as(set_, piece))
                outcome.corners.push_back(figure_.frame.from_units(corner * (1 / scale)));
        return query_.all;
    }

    Solver& solver_;
    const PieceSet& set_;
    CornerSearch& search_;
    Placements& path_;
    const Figure& figure_;
    const Query& query_;
    const Margins margins_;
    const double margin_, crack_, seam_;

    Rings plain_;  // the outline without what the error could account for
    std::vector<Motion> symmetries_{Motion{}};
    std::uint64_t kept_by_symmetries_ = 0;
    std::optional<Judge> judge_;
    Placements settled_;
    double best_ = INFINITY, worst_answer_ = 0;
};

Outcome Solver::solve(const Figure& figure, const Query& query, Watch& watch) {
    double near_miss = 0, error = figure.error;
    while (true) {
        Attempt attempt(*this, figure, query, error);
        attempt.run(watch);
        if (!attempt.too_coarse()) {
            if (attempt.outcome.near_miss == 0) attempt.outcome.near_miss = near_miss;
            return std::move(attempt.outcome);
        }
        near_miss = attempt.loosest, error /= FINER;
    }
}

}  // namespace tansmith
