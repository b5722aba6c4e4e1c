// The corner search again, stripped down, for the usual case: convex pieces in an exact figure, with
// every side along one of the eight points of the compass.
//
// Such a piece or side is just its spans in x, y, x + y and x - y. Those are packed in two words, so that one
// subtraction tells whether two of them overlap. Nothing is allowed for error: whatever comes near must meet
// exactly, and at the first near miss the search gives up and leaves the figure to the general one.
#pragma once

#include <functional>

#include "core/watch.hpp"
#include "search/boundary.hpp"
#include "search/sums.hpp"

namespace tansmith {

class CompassSearch {
public:
    CompassSearch(const PieceSet& set, SumTable& table);

    // As CornerSearch::run, but false if it gave up. Points meet if they are within `snug`.
    bool run(const Boundary& start, Mask unused, double snug, Placements& path, Watch& watch,
             const std::function<bool()>& found);

private:
    using Word = std::uint64_t;
    struct Hull {
        Word low, high;
    };
    struct Edge {
        Vec a, b;
        double length;
        Word start, end;  // the spans of `a` and `b`
        Hull hull;
        Word choices;  // a bit for each option that may still stand at its start; 0 until they are listed
        int way;
        int in = 0, angle = 9;  // the corner at its start, in eighths of a turn
        bool stopped_ahead = false;
    };
    using Edges = std::vector<Edge>;
    struct Option {  // a standing pose
        const Pose* pose;
        int angle, first_side, last_side;  // the sides in bands
        std::vector<int> ways;
        std::array<Hull, 8> hulls;  // turned each way; a little too small
    };

    static Edge edge_of(Vec a, Vec b, int way, Word choices = 0);
    static Word meeting(const Edges& edges, Word low, Word high);
    bool visit(size_t depth, Mask unused, Word options, const Sums& sums, Hull piece);
    void add(Edges& edges, Vec a, Vec b, int way);
    void link(Edges& edges, Hull piece);
    bool adds_up(const Edges& edges, const Sums& sums) const;
    void list_choices(const Edges& edges, Edge& corner, Word options, Mask unused, const Sums& sums);
    bool clear(double distance);

    const PieceSet& set_;
    SumTable& table_;
    std::vector<Option> options_;  // none if the set is not of this sort
    std::vector<Word> of_kind_;
    std::array<Word, 4> within_{};  // by angle
    std::vector<Edges> levels_;

    std::array<std::pair<Vec, Vec>, 32> moves_{};  // the turn and place of each piece
    Motion to_figure_;
    double snug_ = 0;
    bool missed_ = false;
    Placement* path_ = nullptr;
    Watch* watch_ = nullptr;
    const std::function<bool()>* found_ = nullptr;
};

}  // namespace tansmith
