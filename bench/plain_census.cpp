// A second count of `connected`, and the baseline for it: Redelmeier's method as the textbook has it. It
// shares no code with the kernel. Overlaps are found in floating point, and a table holds what has been seen.
//
// The parallelogram stays still and face up. Half a turn about its middle pairs the arrangements off, for
// the medium triangle lets none be its own image. So that triangle takes only four of its eight turns.
//
//     c++ -O2 -std=c++17 bench/plain_census.cpp -o plain && ./plain LARGE SMALL SQUARE   (copies: 2 2 1)
//
// With `figures` as a last word it counts silhouettes, in 8 bytes of memory for each arrangement.
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <string>
#include <unordered_map>
#include <vector>

#include "plain_silhouettes.hpp"

using Point = std::complex<double>;
using Polygon = std::vector<Point>;

// A placement is a turned polygon, and where the mean of its corners is.
struct Placement {
    int shape;
    Point at;
    const silhouettes::Transform* transform = nullptr;
};
struct Shape {
    int kind;
    Polygon corners;
    std::vector<Placement> neighbours[5];  // by kind
};
struct Limit {  // two shapes are apart if one is this far from the other along the normal
    Point normal;
    double distance;
};

constexpr double NEAR = 1e-7;
std::vector<Shape> shapes;
std::vector<std::vector<std::vector<Limit>>> limits;
int left[5];
std::vector<Placement> placed;
std::uint64_t grown, seen[1 << 14];
constexpr int HALVES[] = {2, 2, 4, 1, 2};  // of a square, by kind
int all_halves;
silhouettes::Tally* tally;  // only when silhouettes are counted

double dot(Point a, Point b) { return a.real() * b.real() + a.imag() * b.imag(); }

bool overlap(const Placement& a, const Placement& b) {
    for (const Limit& limit : limits[a.shape][b.shape])
        if (dot(b.at - a.at, limit.normal) > limit.distance - NEAR) return false;
    return true;
}

// Places that differ do so by far more than this step.
std::uint64_t key(const Placement& p) {
    const auto step = [](double value) { return std::uint64_t(value * 16384 + 1000000.37); };
    return (step(p.at.real()) << 24 | step(p.at.imag())) << 8 | p.shape;
}

std::uint64_t& slot(std::uint64_t key) {
    size_t at = key * 0x9e3779b97f4a7c15 >> 50;
    while (seen[at] && seen[at] != key) at = (at + 1) % std::size(seen);
    return seen[at];
}

Placement transformed(Placement p) {
    static const silhouettes::Waves waves;
    static std::unordered_map<std::uint64_t, silhouettes::Transform> known;
    const Shape& shape = shapes[p.shape];
    const auto [entry, fresh] = known.try_emplace(key(p));
    if (fresh) entry->second = waves.of(shape.corners, p.at, HALVES[shape.kind], all_halves);
    p.transform = &entry->second;
    return p;
}

void grow(const std::vector<Placement>& before, size_t from, int to_place, silhouettes::Transform whole) {
    static std::vector<Placement> lists[7];
    static std::vector<std::uint64_t*> marks;
    std::vector<Placement>& untried = lists[to_place];
    untried.clear();
    const Placement newest = placed.back();
    for (size_t i = from; i < before.size(); ++i)
        if (left[shapes[before[i].shape].kind] && !overlap(newest, before[i])) untried.push_back(before[i]);
    const size_t mark = marks.size();
    for (int kind = 0; kind < 5; ++kind) {
        if (!left[kind]) continue;
        for (Placement next : shapes[newest.shape].neighbours[kind]) {
            next.at += newest.at;
            std::uint64_t& place = slot(key(next));
            if (place) continue;
            place = key(next);
            marks.push_back(&place);
            if (std::none_of(placed.begin(), placed.end(), [&](auto& p) { return overlap(p, next); }))
                untried.push_back(tally ? transformed(next) : next);
        }
    }
    if (to_place == 1) grown += untried.size();
    if (tally) whole = whole.with(*newest.transform);
    for (size_t i = 0; tally && to_place == 1 && i < untried.size(); ++i) tally->add(whole, *untried[i].transform);
    for (size_t i = 0; to_place > 1 && i < untried.size(); ++i) {
        placed.push_back(untried[i]);
        --left[shapes[untried[i].shape].kind];
        grow(untried, i + 1, to_place - 1, whole);
        ++left[shapes[untried[i].shape].kind];
        placed.pop_back();
    }
    for (; marks.size() > mark; marks.pop_back()) *marks.back() = 0;
}

void add_shapes(int kind, Polygon corners) {
    Point mean;
    for (const Point corner : corners) mean += corner / double(corners.size());
    for (Point& corner : corners) corner -= mean;
    const auto same = [](Point a, Point b) { return std::abs(a - b) < NEAR; };
    for (int view = 0; view < (kind == 1 ? 4 : 16); ++view) {
        const auto alike = [&](const Shape& shape) {
            const Polygon& known = shape.corners;
            return std::is_permutation(corners.begin(), corners.end(), known.begin(), known.end(), same);
        };
        if (std::none_of(shapes.begin(), shapes.end(), alike)) shapes.push_back({kind, corners, {}});
        for (Point& corner : corners) corner = view == 7 ? std::conj(corner) : corner * std::sqrt(Point(0, 1));
        if (view == 7) std::reverse(corners.begin(), corners.end());
    }
}

std::vector<std::array<Point, 2>> sides(int shape) {
    std::vector<std::array<Point, 2>> found;
    const Polygon& corners = shapes[shape].corners;
    found.reserve(corners.size());
    for (size_t i = 0; i < corners.size(); ++i) found.push_back({corners[i], corners[(i + 1) % corners.size()]});
    return found;
}

void relate(int a, int b) {
    for (const int owner : {0, 1})
        for (const auto [from, to] : sides(owner ? b : a)) {
            const Point normal = (to - from) * Point(0, owner ? 1 : -1);
            double distance = -INFINITY;
            for (const Point p : shapes[a].corners)
                for (const Point q : shapes[b].corners) distance = std::max(distance, dot(p - q, normal));
            limits[a][b].push_back({normal, distance});
        }
    for (const auto [p, q] : sides(a))
        for (const auto [r, s] : sides(b))
            if (std::abs(std::arg((q - p) / (r - s))) < NEAR)
                for (const Point at : {p - s, q - r}) shapes[a].neighbours[shapes[b].kind].push_back({b, at});
}

int main(int count, char** words) {
    if (count != 4 && count != 5) return std::puts("give the copies of large, small and square, as in: 2 2 1"), 2;
    add_shapes(0, {{0, 0}, {1, 0}, {2, 1}, {1, 1}});
    add_shapes(1, {{0, 0}, {2, 0}, {1, 1}});
    add_shapes(2, {{0, 0}, {2, 0}, {0, 2}});
    add_shapes(3, {{0, 0}, {1, 0}, {0, 1}});
    add_shapes(4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    limits.assign(shapes.size(), std::vector<std::vector<Limit>>(shapes.size()));
    for (size_t a = 0; a < shapes.size(); ++a)
        for (size_t b = 0; b < shapes.size(); ++b) relate(a, b);
    left[1] = 1;
    for (int kind = 2; kind < 5; ++kind) left[kind] = std::clamp(std::stoi(words[kind - 1]), 0, kind < 4 ? 2 : 1);
    all_halves = HALVES[0];
    for (int kind = 1; kind < 5; ++kind) all_halves += left[kind] * HALVES[kind];
    static silhouettes::Tally figures;
    if (count == 5) tally = &figures;
    placed.push_back(transformed({0, 0}));
    grow({}, 0, left[1] + left[2] + left[3] + left[4], {});
    std::puts(std::to_string(tally ? tally->different() : grown).c_str());
}
