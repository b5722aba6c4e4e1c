#include "search/grid.hpp"

#include <numeric>
#include <set>
#include <unordered_map>

#include "search/sums.hpp"

namespace tansmith {
namespace {

bool on_grid(const Side& side, Vec origin, Vec along, double pitch, double near) {
    const Vec a = unturned(side.a - origin, along), b = unturned(side.b - origin, along);
    const auto whole = [&](double value) { return std::abs(std::remainder(value, pitch)) <= near; };
    return whole(a.x) && whole(a.y) && whole(b.x) && whole(b.y) &&
           std::min(std::abs(a.x - b.x), std::abs(a.y - b.y)) <= 2 * near;
}

// The middles of the cells inside an outline on the grid of its first side, by spreading out from its sides.
template <class Outline>
std::set<std::pair<long, long>> cells_in(const Outline& sides, double pitch) {
    const Vec origin = sides[0].a, along = sides[0].along;
    std::set<std::pair<long, long>> cells;
    Ring todo;
    for (const Side& side : sides) todo.push_back(side.a + turned({pitch / 2, pitch / 2}, side.along));
    while (!todo.empty()) {
        const Vec middle = todo.back(), local = unturned(middle - origin, along) * (1 / pitch);
        todo.pop_back();
        if (!holds(sides, middle) || !cells.emplace(std::lround(local.x - 0.5), std::lround(local.y - 0.5)).second)
            continue;
        for (const Vec step : {along, left_of(along)})
            todo.insert(todo.end(), {middle + step * pitch, middle - step * pitch});
    }
    return cells;
}

Vec middle_of(std::pair<long, long> cell, Vec origin, Vec along, double pitch) {
    return origin + turned(Vec{double(cell.first) + 0.5, double(cell.second) + 0.5} * pitch, along);
}

}  // namespace

GridSearch::GridSearch(const PieceSet& set) : set_(set) {
    for (size_t cells = set.size(); cells <= MOST_CELLS && pitch_ == 0; ++cells) {
        const double pitch = std::sqrt(SET_AREA / double(cells));
        const auto polyomino = [&](const Pose* face) {
            const auto held = [&](const Side& side) {
                return on_grid(side, face->sides[0].a, face->sides[0].along, pitch, LEAST_ERROR);
            };
            return std::all_of(face->sides.begin(), face->sides.end(), held);
        };
        if (std::all_of(set.unlike_faces.begin(), set.unlike_faces.end(), polyomino)) pitch_ = pitch;
    }
}

int GridSearch::cell_at(Vec point) const {
    const Vec local = unturned(point - origin_, along_) * (1 / pitch_);
    const std::pair cell(std::lround(local.x - 0.5), std::lround(local.y - 0.5));
    const auto found = std::lower_bound(cells_.begin(), cells_.end(), cell);
    return found != cells_.end() && *found == cell ? int(found - cells_.begin()) : -1;
}

bool GridSearch::lay_out(const std::vector<Wall>& walls, Mask unused, double near) {
    if (pitch_ == 0 || walls.empty()) return false;
    origin_ = walls[0].a, along_ = walls[0].along, unused_ = unused;
    const auto held = [&](const Wall& wall) { return on_grid(wall, origin_, along_, pitch_, near); };
    if (!std::all_of(walls.begin(), walls.end(), held)) return false;
    const auto cells = cells_in(walls, pitch_);
    cells_.assign(cells.begin(), cells.end());

    moves_.clear();
    std::vector<std::unordered_map<Cells, int>> known(set_.kinds.size());
    for (const Pose* face : set_.unlike_faces) {
        if (!(unused & set_.kinds[face->kind].mask)) continue;
        Ring middles;
        for (const auto& cell : cells_in(face->sides, pitch_))
            middles.push_back(middle_of(cell, face->sides[0].a, face->sides[0].along, pitch_));
        Vec turn = unturned(along_, face->sides[0].along);
        for (int quarter = 0; quarter < 4; ++quarter, turn = left_of(turn)) {
            for (const auto& first : cells_) {
                const Vec shift = middle_of(first, origin_, along_, pitch_) - turned(middles[0], turn);
                Cells covered;
                for (const Vec middle : middles)
                    if (const int cell = cell_at(turned(middle, turn) + shift); cell >= 0) covered.set(cell);
                if (covered.count() == middles.size() && known[face->kind].emplace(covered, 0).second)
                    moves_.push_back({covered, Placement(*face, turn, shift)});
            }
        }
    }
    return true;
}

// The next cell is always the one that the fewest moves could fill, were the earlier ones full. That starts in
// dead ends, and sweeps a rectangle along its short side.
std::vector<std::vector<int>> GridSearch::options_in_order() const {
    std::vector<int> left(moves_.size()), cells(cells_.size());
    std::iota(left.begin(), left.end(), 0), std::iota(cells.begin(), cells.end(), 0);
    std::vector<int> ways(cells_.size());
    const auto tally = [&](int move, int step) {
        for (size_t cell = 0; cell < ways.size(); ++cell) ways[cell] += step * moves_[move].cells[cell];
    };
    for (const int move : left) tally(move, 1);
    std::vector<std::vector<int>> order;
    while (!cells.empty()) {
        const auto next = std::min_element(cells.begin(), cells.end(), [&](int a, int b) { return ways[a] < ways[b]; });
        const auto others = [&](int move) { return !moves_[move].cells[*next]; };
        const auto filling = std::stable_partition(left.begin(), left.end(), others);
        std::for_each(filling, left.end(), [&](int move) { tally(move, -1); });
        order.emplace_back(filling, left.end()).push_back(*next);
        left.erase(filling, left.end()), cells.erase(next);
    }
    return order;
}

// Empty if the motion takes some piece to one of another kind.
std::vector<int> GridSearch::images_of(const Motion& motion) const {
    std::vector<int> cell_images, images;
    for (const auto& cell : cells_) cell_images.push_back(cell_at(motion(middle_of(cell, origin_, along_, pitch_))));
    std::vector<std::unordered_map<Cells, int>> known(set_.kinds.size());
    for (size_t m = 0; m < moves_.size(); ++m) known[moves_[m].placement.pose->kind][moves_[m].cells] = int(m);
    for (const Move& move : moves_) {
        Cells image;
        for (size_t cell = 0; cell < cells_.size(); ++cell)
            if (move.cells[cell] && cell_images[cell] >= 0) image.set(cell_images[cell]);
        const auto& kin = known[move.placement.pose->kind];
        if (!kin.count(image)) return {};
        images.push_back(kin.at(image));
    }
    return images;
}

void GridSearch::run(const std::vector<Motion>& symmetries, Placements& path, Watch& watch,
                     const std::function<bool()>& found) {
    path_ = &path, watch_ = &watch, found_ = &found;
    const size_t kinds = set_.kinds.size();
    const std::vector<std::vector<int>> order = options_in_order();
    std::vector<Cells> ordered(moves_.size());  // the moves' cells, numbered as they are filled
    std::vector<int> ways(kinds);
    options_.assign(order.size() * kinds, {});
    for (size_t place = 0; place < order.size(); ++place)
        for (size_t m = 0; m < moves_.size(); ++m) ordered[m][place] = moves_[m].cells[order[place].back()];
    for (size_t place = 0; place < order.size(); ++place) {
        for (auto move = order[place].begin(); move + 1 != order[place].end(); ++move) {
            const int kind = moves_[*move].placement.pose->kind;
            options_[place * kinds + kind].push_back(
                {(ordered[*move] << 64 >> 64).to_ullong(), (ordered[*move] >> 64).to_ullong(), *move, kind});
            ++ways[kind];
        }
    }

    std::vector<std::vector<int>> images;
    for (const Motion& motion : symmetries)
        if (std::vector<int> image = images_of(motion); !image.empty()) images.push_back(std::move(image));
    int lone = -1;  // of the pieces that have no twin, the kind with the fewest moves
    for (int kind = 0; kind < int(kinds); ++kind)
        if (std::bitset<32>(unused_ & set_.kinds[kind].mask).count() == 1 && (lone < 0 || ways[kind] < ways[lone]))
            lone = kind;
    made_.clear();
    std::vector<const Option*> stack(moves_.size() + 1);
    if (images.size() < 2 || lone < 0) {
        copies_.assign(1, images[0]);
        fill(0, 0, unused_, stack.data());
        return;
    }

    std::set<int> met;
    for (size_t place = 0; place < order.size(); ++place) {  // the image nearest the start rules out most
        for (const auto& [low, high, move, kind] : options_[place * kinds + lone]) {
            copies_.clear();
            for (const std::vector<int>& image : images)
                if (met.insert(image[move]).second) copies_.push_back(image);
            made_.assign(1, move);
            if (!copies_.empty() && !fill(low, high, unused_ & ~set_.kinds[kind].mask, stack.data())) return;
        }
    }
}

bool GridSearch::fill(std::uint64_t low, std::uint64_t high, Mask unused, const Option** fits) {
    if (!unused) return report();
    if (watch_->expired()) return false;
    const auto* const by_kind = &options_[(~low ? lowest(~low) : 64 + lowest(~high)) * set_.kinds.size()];
    const Option** end = fits;
    for (Mask left = unused; left;) {
        const int kind = set_.kind_of[lowest(left)];
        left &= ~set_.kinds[kind].mask;
        for (const Option& option : by_kind[kind]) *end = &option, end += !((option.low & low) | (option.high & high));
    }
    for (; fits != end; ++fits) {
        const Option& option = **fits;
        made_.push_back(option.move);
        if (!fill(low | option.low, high | option.high, unused ^ first_of(set_.kinds[option.kind], unused), end))
            return false;
        made_.pop_back();
    }
    return true;
}

bool GridSearch::report() {
    return std::all_of(copies_.begin(), copies_.end(), [&](const std::vector<int>& image) {
        auto piece = path_->end() - std::ptrdiff_t(made_.size());
        for (const int move : made_) *piece++ = moves_[image[move]].placement;
        return (*found_)();
    });
}

}  // namespace tansmith
