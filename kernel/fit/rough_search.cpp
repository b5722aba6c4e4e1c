#include "fit/rough_search.hpp"

#include <algorithm>
#include <utility>

#include "fit/walls.hpp"

namespace tansmith::fit {
namespace {

constexpr size_t MOST_WALLS = 150;  // past the pieces' own sides; more is noise, and slow to search
constexpr double ANGLE_SLACK = 0.3;
constexpr double SNUG = 0.1;  // the waste that a unit of contact is worth

double waste_of(const Placement& piece, const Board& board, const Placements& others) {
    double waste = board.set.kinds[piece.pose->kind].area - area_within(piece, board.rings);
    for (const Placement& other : others)
        if (piece.box.gap_to(other.box) < -TOLERANCE) waste += area_within(piece, other.corners);
    return waste;
}

// The direction of a pose that stands in a corner against the wall that leaves it, or the one that arrives.
Vec standing(const Pose& pose, const Walls& walls, const Corner& corner, bool on_out) {
    return on_out ? walls[corner.out].along : unturned(walls[corner.in].along, pose.sides.back().along);
}

Walls walls_of(const Board& board, double slack) {
    Walls walls(board.rings, slack);
    for (const Placement& piece : board.laid) walls.take_out(piece);
    return walls;
}

std::vector<int> unused_of(const Board& board) {
    std::vector<int> unused;
    unused.reserve(board.set.kinds.size());
    for (const Kind& kind : board.set.kinds) unused.push_back(int(kind.pieces.size()));
    for (const Placement& piece : board.laid) --unused[piece.pose->kind];
    return unused;
}

double narrowest_corner(const PieceSet& set) {
    double narrowest = PI;
    for (const Pose& pose : set.standing) narrowest = std::min(narrowest, pose.angle);
    return narrowest / 2;
}

class CornerSearch {
public:
    CornerSearch(const Board& board, const Round& round, Watch& watch, const Found& found)
        : board_(board), slack_(round.slack), skips_(round.skips), last_node_(round.nodes), watch_(watch),
          found_(found), laid_(board.laid), unused_(unused_of(board)), narrowest_(narrowest_corner(board.set)) {
        budget_ = slack_ * std::sqrt(5.0 * board.set.kind_of.size());
    }

    void run() {
        const Walls walls = walls_of(board_, slack_);
        if (walls.size() <= MOST_WALLS + board_.set.corner_count) visit(walls, 0);
    }

private:
    struct Choice {
        const Pose* pose;
        Vec along;
    };

    // Returns false when the whole search should stop.
    bool visit(const Walls& walls, double waste) {
        if (laid_.size() == board_.set.kind_of.size()) {
            if (!any_found_) last_node_ = std::min(last_node_, nodes_ + 1500);
            any_found_ = true;
            budget_ = std::min(budget_, 1.2 * waste + slack_ / 2);
            return found_(laid_, waste);
        }
        if (++nodes_ > last_node_ || watch_.expired()) return false;

        std::vector<Corner> corners = walls.corners(narrowest_);
        std::stable_sort(corners.begin(), corners.end(),
                         [](const Corner& a, const Corner& b) { return a.angle < b.angle; });
        const Corner* tightest = nullptr;
        std::vector<Choice> fewest, choices;
        double least = INFINITY;
        const size_t skipped = skipped_.size();
        for (const Corner& corner : corners) {
            const auto here = [&](Vec at) { return same(at, corner.at, slack_); };
            if (std::any_of(skipped_.begin(), skipped_.end(), here)) continue;
            list_choices(walls, corner, choices);
            // A corner between short walls is more often false, so it is taken only if it is far tighter.
            const double rank = choices.size() + 12 * slack_ / std::min(corner.before, corner.after);
            if (choices.empty()) skipped_.push_back(corner.at);
            else if (rank < least) least = rank, tightest = &corner, fewest.swap(choices);
            if (int(skipped_.size()) > skips_) break;
        }
        bool go_on = true;
        if (tightest && int(skipped_.size()) <= skips_) {
            go_on = branch(walls, *tightest, fewest, waste);
            skipped_.push_back(tightest->at);
            if (go_on && int(skipped_.size()) <= skips_) go_on = visit(walls, waste);
        }
        skipped_.resize(skipped);
        return go_on;
    }

    void list_choices(const Walls& walls, const Corner& corner, std::vector<Choice>& choices) const {
        const double in = walls[corner.in].basis * corner.before, out = walls[corner.out].basis * corner.after;
        const double basis = walls[out >= in ? corner.out : corner.in].basis;
        const double depth = slack_ * std::clamp(1.5 / basis, 1.3, 3.0);
        choices.clear();
        for (const Pose& pose : board_.set.standing) {
            if (!unused_[pose.kind] || pose.angle > corner.angle + ANGLE_SLACK || watch_.expired()) continue;
            const Vec along = standing(pose, walls, corner, out >= in);
            if (walls.clear_of(pose, corner.at, along, depth)) choices.push_back({&pose, along});
        }
    }

    bool branch(const Walls& walls, const Corner& corner, const std::vector<Choice>& choices, double waste) {
        struct Child {
            Placement piece;
            Walls rest;
            double waste, rank;
        };
        std::vector<Child> children;
        for (const Choice& choice : choices) {
            if (watch_.expired()) return false;
            Placement piece(*choice.pose, choice.along, corner.at);
            walls.settle(piece);
            const double own = waste_of(piece, board_, laid_);
            double perimeter = 0;
            for (const Side& side : piece.pose->sides) perimeter += side.length;
            if (own > 0.4 * slack_ * perimeter || waste + own > budget_) continue;
            Walls rest = walls;
            const double touching = rest.take_out(piece);
            children.push_back({std::move(piece), std::move(rest), waste + own, own - 0.2 * slack_ * touching});
        }
        std::stable_sort(children.begin(), children.end(),
                         [](const Child& a, const Child& b) { return a.rank < b.rank; });
        for (const Child& child : children) {
            if (child.waste > budget_) continue;
            laid_.push_back(child.piece);
            --unused_[child.piece.pose->kind];
            const bool go_on = visit(child.rest, child.waste);
            ++unused_[child.piece.pose->kind];
            laid_.pop_back();
            if (!go_on) return false;
        }
        return true;
    }

    const Board& board_;
    const double slack_;
    const int skips_;
    long last_node_, nodes_ = 0;
    Watch& watch_;
    const Found& found_;
    Placements laid_;
    std::vector<int> unused_;  // by kind
    std::vector<Vec> skipped_;
    double narrowest_, budget_;
    bool any_found_ = false;
};

struct Partial {
    Placements pieces;
    Walls walls;
    double waste, rank;
};

// Every way to stand one piece of a kind in a corner, or failing that at the start of a wall.
Placements places_for(const PieceSet& set, int kind, const Walls& walls, double slack, Watch& watch) {
    Placements places;
    const std::vector<Corner> corners = walls.corners(0.3);
    for (const double depth : {0.25 + slack, 0.6 + slack, double(INFINITY)}) {
        for (const Pose& pose : set.standing) {
            if (pose.kind != kind) continue;
            const auto offer = [&](Vec at, Vec along) {
                if (!watch.expired() && walls.clear_of(pose, at, along, depth)) places.emplace_back(pose, along, at);
            };
            for (const Corner& corner : corners) {
                offer(corner.at, standing(pose, walls, corner, true));
                if (std::abs(corner.angle - pose.angle) > 0.15) offer(corner.at, standing(pose, walls, corner, false));
            }
            for (int w = 0; places.size() < 12 && w < int(walls.size()); ++w) offer(walls[w].start, walls[w].along);
            if (depth == INFINITY && places.empty()) places.emplace_back(pose, Vec{1, 0}, Vec{0, 0});
        }
        if (places.size() >= 4) break;
    }
    return places;
}

}  // namespace

void search_corners(const Board& board, const Round& round, Watch& watch, const Found& found) {
    CornerSearch(board, round, watch, found).run();
}

void search_by_size(const Board& board, double slack, size_t width, Watch& watch, const Found& found) {
    std::vector<int> order;
    const std::vector<int> unused = unused_of(board);
    for (size_t kind = 0; kind < unused.size(); ++kind) order.insert(order.end(), unused[kind], int(kind));
    const auto& kinds = board.set.kinds;
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return kinds[a].area > kinds[b].area + 1e-9; });

    std::vector<Partial> beam{{board.laid, walls_of(board, slack), 0, 0}};
    if (beam[0].walls.size() > MOST_WALLS + board.set.corner_count)
        return search_by_size(board, 2 * slack, width, watch, found);
    for (const int kind : order) {
        struct Child {
            const Partial* parent;
            Placement piece;
            double waste, rank;
        };
        std::vector<Child> children;
        for (const Partial& partial : beam) {
            for (Placement& piece : places_for(board.set, kind, partial.walls, slack, watch)) {
                if (watch.expired()) return;
                partial.walls.settle(piece);
                const double waste = waste_of(piece, board, partial.pieces);
                // A snug piece leaves room that the others can use.
                const double rank = partial.rank + waste - SNUG * Walls(partial.walls).take_out(piece);
                children.push_back({&partial, std::move(piece), partial.waste + waste, rank});
            }
        }
        std::stable_sort(children.begin(), children.end(),
                         [](const Child& a, const Child& b) { return a.rank < b.rank; });
        std::vector<Partial> next;
        for (const Child& child : children) {
            Placements pieces = child.parent->pieces;
            pieces.push_back(child.piece);
            const auto repeats = [&](const Partial& other) { return alike(pieces, other.pieces, 0.2); };
            if (std::any_of(next.begin(), next.end(), repeats)) continue;
            next.push_back({std::move(pieces), child.parent->walls, child.waste, child.rank});
            next.back().walls.take_out(child.piece);
            if (next.size() == width) break;
        }
        beam = std::move(next);
    }
    for (const Partial& whole : beam)
        if (!found(whole.pieces, whole.waste)) return;
}

}  // namespace tansmith::fit
