#include "trace/pixels.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <vector>

namespace tansmith::trace {

namespace {

constexpr float DIMMEST = 80;      // a darker ground counts as this bright, or its noise would look huge
constexpr float TINT_WEIGHT = 1.5;  // pale colours differ from paper in hue more than in brightness
constexpr float LEVEL = 0.02f;     // a slope ends where a step changes the contrast by less than this share
constexpr int LONGEST_SLOPE = 16;

// The contrast of a picture as a landscape.
struct Relief {
    std::vector<float> height;
    int columns, rows;

    struct End {
        int x, y, dx, dy;  // where a slope ends, and the last step towards it
    };

    bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < columns && y < rows; }
    size_t index(int x, int y) const { return size_t(y) * columns + x; }
    float at(int x, int y) const { return height[index(x, y)]; }

    // A quick test that spares most pixels the climb.
    bool is_level(int x, int y, float rise) const {
        if (x == 0 || y == 0 || x + 1 == columns || y + 1 == rows) return false;
        const float* here = &height[index(x, y)];
        return std::max(std::max(here[-1], here[1]), std::max(here[-columns], here[columns])) < *here + rise;
    }

    // Takes the steepest way up (sign 1) or down (-1) while each step gains more than `least`.
    End follow(int x, int y, float sign, float least) const {
        End end{x, y, 0, 0};
        for (int steps = 0; steps < LONGEST_SLOPE; ++steps) {
            const float here = at(end.x, end.y);
            float best = std::max(least, LEVEL * here);
            int best_x = 0, best_y = 0;
            for (int dy = -1; dy <= 1; ++dy)
                for (int dx = -1; dx <= 1; ++dx) {
                    if (!holds(end.x + dx, end.y + dy)) continue;
                    const float gain = sign * (at(end.x + dx, end.y + dy) - here) * (dx && dy ? 0.7071f : 1);
                    if (gain > best) best = gain, best_x = dx, best_y = dy;
                }
            if (!best_x && !best_y) break;
            end = {end.x + best_x, end.y + best_y, best_x, best_y};
        }
        return end;
    }
};

}  // namespace

int label(const bool* mask, int width, int height, int32_t* labels) {
    const int size = width * height;
    std::fill(labels, labels + size, 0);
    std::vector<int> todo;
    int count = 0;
    const auto visit = [&](int i) {
        if (mask[i] && !labels[i]) labels[i] = count, todo.push_back(i);
    };
    for (int seed = 0; seed < size; ++seed) {
        if (!mask[seed] || labels[seed]) continue;
        ++count;
        visit(seed);
        while (!todo.empty()) {
            const int i = todo.back(), x = i % width;
            todo.pop_back();
            if (i >= width) visit(i - width);
            if (i + width < size) visit(i + width);
            if (x > 0) visit(i - 1);
            if (x + 1 < width) visit(i + 1);
        }
    }
    return count;
}

// Average what is known into a picture half as wide, fill that in, and take what is missing from it.
void spread(uint8_t* colours, const bool* known, int width, int height) {
    if (std::all_of(known, known + width * height, [&](bool each) { return each == known[0]; })) return;
    const int columns = (width + 1) / 2, rows = (height + 1) / 2;
    std::vector<uint8_t> half(3 * columns * rows);
    const auto half_known = std::make_unique<bool[]>(columns * rows);
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) {
            int sums[3] = {}, count = 0;
            for (int y = 2 * row; y < std::min(2 * row + 2, height); ++y)
                for (int x = 2 * column; x < std::min(2 * column + 2, width); ++x) {
                    if (!known[y * width + x]) continue;
                    ++count;
                    for (int c = 0; c < 3; ++c) sums[c] += colours[3 * (y * width + x) + c];
                }
            const int i = row * columns + column;
            half_known[i] = count > 0;
            for (int c = 0; count && c < 3; ++c) half[3 * i + c] = uint8_t((sums[c] + count / 2) / count);
        }
    spread(half.data(), half_known.get(), columns, rows);
    const auto next = [](int at, int size) { return std::clamp(at / 2 + (at % 2 ? 1 : -1), 0, size - 1); };
    for (int y = 0; y < height; ++y) {
        const uint8_t *near = &half[3 * columns * (y / 2)], *far = &half[3 * columns * next(y, rows)];
        for (int x = 0; x < width; ++x) {
            if (known[y * width + x]) continue;
            for (int c = 0, a = 3 * (x / 2), b = 3 * next(x, columns); c < 3; ++c, ++a, ++b)
                colours[3 * (y * width + x) + c] = uint8_t((9 * near[a] + 3 * (near[b] + far[a]) + far[b] + 8) / 16);
        }
    }
}

void contrast(const uint8_t* colours, const uint8_t* grounds, size_t count, float* shade, float* tint) {
    for (size_t i = 0; i < count; ++i) {
        if (std::memcmp(colours + 3 * i, grounds + 3 * i, 3) == 0) {
            shade[i] = tint[i] = 0;
            continue;
        }
        float along = 0, square = 0, light = 0;
        for (size_t c = 3 * i; c < 3 * i + 3; ++c) {
            const float change = float(colours[c]) - grounds[c], ground = grounds[c] + 10.f;
            along += change * ground, square += change * change, light += ground * ground;
        }
        const float scale = 1 / std::max(light, 3 * DIMMEST * DIMMEST), shaded = along * along / light;
        shade[i] = std::copysign(std::sqrt(shaded * scale), along);
        tint[i] = TINT_WEIGHT * std::sqrt(std::max(0.f, square - shaded) * scale);
    }
}

void coverage(const float* shade, const float* tint, int width, int height, Paint least, float* cover) {
    const size_t size = size_t(width) * height;
    Relief relief{std::vector<float>(size), width, height};
    std::vector<float> paint(size);
    for (size_t i = 0; i < size; ++i) {
        relief.height[i] = std::sqrt(shade[i] * shade[i] + tint[i] * tint[i]);
        paint[i] = std::max(std::max(-shade[i] / least.darker, shade[i] / least.lighter), tint[i] / least.tint);
    }
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) {
            const size_t i = relief.index(x, y);
            cover[i] = std::min(1.f, paint[i] / 2);
            if (paint[i] < 0.2f) continue;
            const float here = relief.height[i];
            if (relief.is_level(x, y, 0.07f * here)) continue;
            const auto top = relief.follow(x, y, 1, 0.1f * here);
            if (!top.dx && !top.dy) continue;
            const auto peak = relief.follow(top.x, top.y, 1, 0);
            const float high = relief.at(peak.x, peak.y);
            const auto foot = relief.follow(x, y, -1, LEVEL * high);
            const float low = relief.at(foot.x, foot.y);
            // A slope may rise from a paler piece or a shadow, and not from the ground or out of a seam.
            const int far_x = foot.x + 2 * foot.dx, far_y = foot.y + 2 * foot.dy;
            const bool shelf = relief.holds(far_x, far_y) && relief.at(far_x, far_y) < low + (high - low) / 5;
            if (shelf && paint[relief.index(far_x, far_y)] > 1 && paint[relief.index(foot.x, foot.y)] > 0.5f)
                continue;
            const float base = shelf ? low : 0;
            cover[i] = std::min(cover[i], (here - base) / (high - base));
        }
}

}  // namespace tansmith::trace
