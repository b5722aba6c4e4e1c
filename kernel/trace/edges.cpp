#include "trace/edges.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace tansmith::trace {
namespace {

constexpr double STEP = 0.5;    // pixels between the readings across a side
constexpr int MOST_STEPS = 36;  // each way: a longer reach takes longer steps
constexpr double ENDS = 0.15;   // the share of a side at each end that its corners disturb
constexpr int READINGS = 12;    // along each half of a side
constexpr double FLATTEST = 1;  // levels a step: a gentler slope is no edge

using Colour = std::array<double, 3>;
using Slopes = std::vector<Colour>;

double inner(const Colour& a, const Colour& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Colour colour_at(const Image& image, Vec at) {
    const double x = std::clamp(at.x - 0.5, 0.0, image.width - 1.001);
    const double y = std::clamp(at.y - 0.5, 0.0, image.height - 1.001);
    const double right = x - int(x), down = y - int(y);
    const std::uint8_t* above = image.values + 3 * (size_t(y) * image.width + size_t(x));
    const std::uint8_t* below = above + 3 * image.width;
    Colour colour;
    for (int c = 0; c < 3; ++c)
        colour[c] = (1 - down) * ((1 - right) * above[c] + right * above[c + 3]) +
                    down * ((1 - right) * below[c] + right * below[c + 3]);
    return colour;
}

// How the mean colour along `run` changes with each step outwards, from `steps` inside to as many outside.
Slopes slopes_across(const Image& image, Vec start, Vec run, Vec outwards, int steps, double step) {
    Slopes slopes(2 * steps);
    for (int r = 0; r < READINGS; ++r) {
        const Vec from = start + run * ((r + 0.5) / READINGS) - outwards * (steps * step);
        Colour last = colour_at(image, from);
        for (int s = 0; s < 2 * steps; ++s) {
            const Colour next = colour_at(image, from + outwards * ((s + 1) * step));
            for (int c = 0; c < 3; ++c) slopes[s][c] += (next[c] - last[c]) / READINGS;
            last = next;
        }
    }
    return slopes;
}

// How far out the edge is, by each half of a side.
std::optional<std::array<double, 2>> edge_of(const Image& image, Vec start, Vec run, Vec outwards, double reach,
                                             double enough) {
    const double step = std::max(STEP, 1.5 * reach / MOST_STEPS);
    const int steps = int(1.5 * reach / step);
    const Vec half = run * (0.5 - ENDS);
    const Slopes halves[] = {slopes_across(image, start + run * ENDS, half, outwards, steps, step),
                             slopes_across(image, start + run * 0.5, half, outwards, steps, step)};
    const auto depth = [&](int s) { return (s + 0.5 - steps) * step; };
    Slopes both(2 * steps);
    std::vector<double> scores(2 * steps);
    for (int s = 0; s < 2 * steps; ++s) {
        for (int c = 0; c < 3; ++c) both[s][c] = halves[0][s][c] + halves[1][s][c];
        scores[s] = std::sqrt(inner(both[s], both[s])) * std::exp(-std::pow(depth(s) / reach, 2));
    }
    const double most = *std::max_element(scores.begin(), scores.end());
    int nearest = 0;
    // A thin line's far edge follows at once, but slopes the other way.
    const auto rises = [&](int s) {
        return s + 1 < 2 * steps && scores[s + 1] > scores[s] && inner(both[s], both[s + 1]) > 0;
    };
    while (scores[nearest] < enough * most || rises(nearest)) ++nearest;
    const Colour way = both[nearest];
    // Only the slope that runs that way counts, since a thin line has another just beside it.
    std::array<double, 2> depths;
    for (int h = 0; h < 2; ++h) {
        const auto slope = [&](int s) {
            return std::abs(s - nearest) * step > reach ? 0 : inner(halves[h][s], way) / std::sqrt(inner(way, way));
        };
        double top = 0, moment = 0, sum = 0;
        for (int s = 0; most > 0 && s < 2 * steps; ++s) top = std::max(top, slope(s));
        if (top < FLATTEST) return {};
        for (int s = 0; s < 2 * steps; ++s)
            if (const double weight = slope(s) - top / 3; weight > 0) moment += weight * depth(s), sum += weight;
        depths[h] = moment / sum;
    }
    return depths;
}

}  // namespace

Ring crossings(const Ring& rim, const Image& plane, double level) {
    Ring ring;
    for (const Vec pixel : rim) {
        const double here = plane.values[size_t(pixel.y) * plane.width + size_t(pixel.x)];
        Vec sum{0, 0};
        int count = 0;
        for (const Vec way : {Vec{1, 0}, Vec{-1, 0}, Vec{0, 1}, Vec{0, -1}}) {
            const Vec next = pixel + way;
            const bool beyond = next.x < 0 || next.y < 0 || next.x >= plane.width || next.y >= plane.height;
            const double there = beyond ? 0 : plane.values[size_t(next.y) * plane.width + size_t(next.x)];
            if (there > level) continue;
            sum = sum + way * (beyond ? 0.5 : (here - level) / std::max(here - there, 1.0));
            ++count;
        }
        ring.push_back(pixel + Vec{0.5, 0.5} + sum * (1.0 / std::max(count, 1)));
    }
    return ring;
}

Ring on_edges(const Ring& ring, const Image& colours, double inset, double reach, double enough) {
    struct Side {
        Vec start, end, outwards;
        std::optional<double> move;
        double tilt = 0;
    };
    std::vector<Side> sides;
    double moved = 0, length = 1e-9;
    for (size_t i = 0; i < ring.size(); ++i) {
        const Vec start = ring[i], run = ring[(i + 1) % ring.size()] - start;
        if (norm(run) < 1e-9) continue;
        const Vec outwards = direction({run.y, -run.x});
        Side& side = sides.emplace_back(Side{start, start + run, outwards, {}});
        if (norm(run) < 2 * reach) continue;
        if (const auto depths = edge_of(colours, start + outwards * inset, run, outwards, reach, enough)) {
            side.move = ((*depths)[0] + (*depths)[1]) / 2;
            if (norm(run) > 8 * reach) side.tilt = ((*depths)[1] - (*depths)[0]) / (0.5 - ENDS);
            moved += *side.move * norm(run), length += norm(run);
        }
    }
    for (Side& side : sides) {
        side.move = inset + side.move.value_or(moved / length);  // a short side goes with the rest
        side.start = side.start + side.outwards * (*side.move - side.tilt / 2);
        side.end = side.end + side.outwards * (*side.move + side.tilt / 2);
    }
    Ring corners;
    for (size_t i = 0; i < sides.size(); ++i) {
        const Side &a = sides[(i + sides.size() - 1) % sides.size()], &b = sides[i];
        const Vec along = a.end - a.start, next = b.end - b.start;
        const Vec crossing = a.end + along * (cross(b.start - a.end, next) / cross(along, next));
        const bool near =
            norm(crossing - b.start) < 3 * (std::abs(a.move.value_or(0)) + std::abs(b.move.value_or(0))) + 1;
        corners.push_back(near ? crossing : (a.end + b.start) * 0.5);
    }
    return corners;
}

}  // namespace tansmith::trace
