#include "census/lanes.hpp"

namespace tansmith::census {
namespace {

constexpr double ROOT = 1.41421356237309504880;
constexpr int UNDO_ROOT = 99;
static_assert(HALF_ROOT * UNDO_ROOT % HALF == 1);

}  // namespace

std::optional<int> code_of(double length) {
    if (!(std::abs(length) < 64)) return {};
    for (int b = -16; b <= 16; ++b) {
        const double a = 2 * length - b * ROOT;
        if (std::abs(a - std::round(a)) < 2 * TOLERANCE) return int(std::lround(a)) * HALF + b * HALF_ROOT;
    }
    return {};
}

int roots_in(int code) {
    const int b = (code * UNDO_ROOT % HALF + HALF) % HALF;
    return b > MOST_ROOTS ? b - HALF : b;
}

double length_of(int code) {
    const int b = roots_in(code);
    const int a = (code - b * HALF_ROOT) / HALF;
    return (a + b * ROOT) / 2;
}

}  // namespace tansmith::census
