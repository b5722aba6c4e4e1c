#include "trace/contours.hpp"

namespace tansmith::trace {

Measures measures_of(const std::int32_t* points, size_t count, const Image& edges, double faintest) {
    Vec last{double(points[2 * count - 2]), double(points[2 * count - 1])}, moment{0, 0};
    double twice = 0;
    long inside = 0, edged = 0, total = 0;
    for (size_t i = 0; i < count; ++i) {
        const int x = points[2 * i], y = points[2 * i + 1];
        const Vec here{double(x), double(y)};
        twice += cross(last, here);
        moment = moment + (last + here) * cross(last, here);
        last = here;
        if (x <= 0 || y <= 0 || x >= edges.width - 1 || y >= edges.height - 1) continue;
        const int edge = edges.values[size_t(y) * edges.width + x];
        ++inside, edged += edge >= faintest, total += edge;
    }
    const double length = double(std::max(inside, 1L));
    return {std::abs(twice) / 2, twice == 0 ? last : moment * (1 / (3 * twice)), double(edged) / length,
            double(total) / length};
}

}  // namespace tansmith::trace
