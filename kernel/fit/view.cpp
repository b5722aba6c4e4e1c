#include "fit/view.hpp"

namespace tansmith::fit {

Projection Projection::similarity(Vec by, Vec shift) {
    return {{{{by.x, -by.y, shift.x}, {by.y, by.x, shift.y}, {0, 0, 1}}}};
}

Vec Projection::operator()(Vec point) const {
    const auto row = [&](int i) { return rows[i][0] * point.x + rows[i][1] * point.y + rows[i][2]; };
    return Vec{row(0), row(1)} * (1 / row(2));
}

std::vector<Ring> Projection::operator()(std::vector<Ring> rings) const {
    for (Ring& ring : rings)
        for (Vec& corner : ring) corner = (*this)(corner);
    return rings;
}

Projection Projection::after(const Projection& first) const {
    Projection both{};
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j)
            for (int k = 0; k < 3; ++k) both.rows[i][j] += rows[i][k] * first.rows[k][j];
    return both;
}

// The adjugate will do, since a multiple of a projection is the same projection.
Projection Projection::inverse() const {
    Projection back;
    for (int i = 0; i < 3; ++i) {
        const auto &a = rows[(i + 1) % 3], &b = rows[(i + 2) % 3];
        for (int j = 0; j < 3; ++j) back.rows[j][i] = a[(j + 1) % 3] * b[(j + 2) % 3] - a[(j + 2) % 3] * b[(j + 1) % 3];
    }
    return back;
}

Projection View::projection() const {
    const double scale = 1 + terms[SCALE];
    return {{{{scale + terms[STRETCH], terms[SHEAR], 0},
              {terms[SHEAR], scale - terms[STRETCH], 0},
              {terms[TILT_X], terms[TILT_Y], 1}}}};
}

}  // namespace tansmith::fit
