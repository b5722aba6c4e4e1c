#include "census/sieve.hpp"

namespace tansmith::census {
namespace {

constexpr int NOWHERE = INT16_MIN;  // further than any two pieces are apart

}  // namespace

Sieve::Sieve(const Stock& stock) : stock_(stock) {
    for (int shape = 0; shape < int(stock.shapes.size()); ++shape)
        for (int kind = 0; kind < stock.kinds(); ++kind) {
            const Placements& neighbours = stock.neighbours(shape, kind);
            std::vector<Eight>& eights = eights_.emplace_back();
            for (size_t first = 0; first < neighbours.size(); first += 8)
                eights.push_back(eight_of(&neighbours[first], std::min<size_t>(8, neighbours.size() - first)));
        }
}

Sieve::Eight Sieve::eight_of(const Placement* first, size_t count) const {
    Eight eight;
    for (size_t lane = 0; lane < count; ++lane) {
        const Lanes& shift = first[lane].shift;
        const Shape& shape = stock_.shapes[first[lane].shape];
        eight.parts.resize(shape.parts.size());
        for (size_t part = 0; part < shape.parts.size(); ++part)
            for (int k = 0; k < 8; ++k) eight.parts[part].reach[k].at[lane] = (shape.parts[part] + shift)[k];
        size_t used[8] = {};
        for (const auto& [k, from, to] : shape.sides) {
            if (used[k] == eight.layers.size())
                for (Edge& edge : eight.layers.emplace_back().edges) edge.offset = all(NOWHERE);
            Edge& edge = eight.layers[used[k]++].edges[k];
            edge.offset.at[lane] = (from + shift)[k];
            edge.from.at[lane] = (from + shift)[k + 2];
            edge.to.at[lane] = (to + shift)[k + 2];
        }
    }
    return eight;
}

void Sieve::add(const Placement& earlier) {
    marks_.emplace_back(floors_.size(), walls_.size());
    const Shape& shape = stock_.shapes[earlier.shape];
    for (const Lanes& part : shape.parts) {
        const Lanes reach = part + earlier.shift;
        Part& floor = floors_.emplace_back();
        for (int k = 0; k < 8; ++k) floor.reach[k] = all(-reach[k + 4]);
    }
    for (const Side& side : shape.sides) {
        const int k = (side.facing + 4) % 8;
        const Lanes from = side.to + earlier.shift, to = side.from + earlier.shift;
        walls_.push_back({{all(from[k]), all(from[k + 2]), all(to[k + 2])}, k});
    }
}

void Sieve::keep(size_t pieces) {
    if (pieces >= marks_.size()) return;
    floors_.resize(marks_[pieces].first);
    walls_.resize(marks_[pieces].second);
    marks_.resize(pieces);
}

inline Lanes Sieve::barred(const Eight& eight, const Lanes (&shift)[8]) const {
    Lanes found{};
    for (const Part& part : eight.parts) {
        Lanes reach[8];
        for (int k = 0; k < 8; ++k) reach[k] = part.reach[k] + shift[k];
        for (const Part& floor : floors_) {
            const auto depth = [&](int k) { return reach[k] - floor.reach[k]; };
            const auto both_ways = [&](int k) { return smaller(depth(k), depth(k + 4)); };
            const Lanes least = smaller(smaller(both_ways(0), both_ways(1)), smaller(both_ways(2), both_ways(3)));
            found = found | above(least, {});
        }
    }
    for (const Layer& layer : eight.layers)
        for (const auto& [wall, k] : walls_) {
            const Edge& edge = layer.edges[k];
            const Lanes& across = shift[(k + 2) & 7];
            const Lanes ends = level(edge.from + across, wall.from) | level(edge.to + across, wall.to);
            found = found | (level(edge.offset + shift[k], wall.offset) & ends);
        }
    return found;
}

Placement* Sieve::pass(const Placement& newest, int kind, Placement* next) {
    Lanes shift[8];
    for (int k = 0; k < 8; ++k) shift[k] = all(newest.shift[k]);
    const Placements& neighbours = stock_.neighbours(newest.shape, kind);
    const Placement *neighbour = neighbours.data(), *const end = neighbour + neighbours.size();
    for (const Eight& eight : eights_[newest.shape * stock_.kinds() + kind]) {
        const Lanes out = barred(eight, shift);
        for (int lane = 0; lane < 8 && neighbour != end; ++lane, ++neighbour) {
            *next = {neighbour->shift + newest.shift, neighbour->shape};
            next += 1 + out.at[lane];
        }
    }
    return next;
}

}  // namespace tansmith::census
