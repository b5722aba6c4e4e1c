// Exact cover on a bitboard, for polyominoes in a figure that lies on their grid.
//
// Each corner of such a figure holds a piece on the grid, and taking that out leaves another such figure. So
// every answer lies on the grid, and a placement is just a set of cells. The search fills the first empty cell.
// Where the figure is symmetric, one piece is tried only once among its images, and the rest are copies.
#pragma once

#include <bitset>
#include <functional>

#include "core/watch.hpp"
#include "search/boundary.hpp"

namespace tansmith {

class GridSearch {
public:
    explicit GridSearch(const PieceSet& set);

    // False unless the pieces are polyominoes and all the walls lie within `near` of one grid of their cells.
    bool lay_out(const std::vector<Wall>& walls, Mask unused, double near);

    // As CornerSearch::run. Each of the symmetries must take answers to answers.
    void run(const std::vector<Motion>& symmetries, Placements& path, Watch& watch, const std::function<bool()>& found);

private:
    static constexpr size_t MOST_CELLS = 128;
    using Cells = std::bitset<MOST_CELLS>;
    struct Move {
        Cells cells;
        Placement placement;
    };
    struct Option {
        std::uint64_t low, high;  // its cells, numbered as they are filled
        int move, kind;
    };

    int cell_at(Vec point) const;
    std::vector<std::vector<int>> options_in_order() const;
    std::vector<int> images_of(const Motion& motion) const;
    bool fill(std::uint64_t low, std::uint64_t high, Mask unused, const Option** fits);
    bool report();

    const PieceSet& set_;
    double pitch_ = 0;  // 0 if the pieces are no polyominoes
    Mask unused_ = 0;
    Vec origin_{}, along_{};
    std::vector<std::pair<long, long>> cells_;  // sorted
    std::vector<Move> moves_;

    std::vector<std::vector<Option>> options_;  // by the first cell that they fill, and then by kind
    std::vector<std::vector<int>> copies_;      // for each copy that an answer stands for, the image of each move
    std::vector<int> made_;
    Placements* path_ = nullptr;
    Watch* watch_ = nullptr;
    const std::function<bool()>* found_ = nullptr;
};

}  // namespace tansmith
